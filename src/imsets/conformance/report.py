"""A report as JSON, for the terminal, and as JUnit XML. The last two escape foreign text."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any
from xml.etree import ElementTree

from imsets.conformance.results import Failure, Suite
from imsets.conformance.tasks import TASKS
from imsets_verify.reading import printable

FORMAT = "imsets-conformance-report"
VERSION = 1


@dataclass(repr=False)
class Report:
    """The outcome of `conform`. It is true if nothing failed, and `str` gives the whole text."""

    implementation: str
    seed: int
    suites: list[Suite] = field(default_factory=list)
    failures: list[Failure] = field(default_factory=list)

    @property
    def cases(self) -> int:
        """How many cases were judged. Skipped ones are not among them."""
        return sum(suite.passed + suite.failed for suite in self.suites)

    def __bool__(self) -> bool:
        return not self.failures

    def to_json(self) -> dict[str, Any]:
        """What `imsets conform --json` prints."""
        return {
            "format": FORMAT,
            "version": VERSION,
            "implementation": self.implementation,
            "seed": self.seed,
            "conforms": bool(self),
            "cases": self.cases,
            "suites": [suite.to_json() for suite in self.suites],
            "failures": [failure.to_json() for failure in self.failures],
        }

    def to_junit(self) -> str:
        """JUnit XML: a `testcase` for each suite, whose one `failure` holds all its groups."""
        statuses = [suite.status for suite in self.suites]
        root = ElementTree.Element("testsuites")
        parent = ElementTree.SubElement(
            root,
            "testsuite",
            name=f"imsets conform {printable(self.implementation)}",
            tests=str(len(statuses)),
            failures=str(statuses.count("failed")),
            errors="0",
            skipped=str(statuses.count("skipped")),
        )
        for suite in self.suites:
            test = ElementTree.SubElement(
                parent, "testcase", classname=suite.task, name=suite.variant
            )
            if suite.status == "skipped":
                ElementTree.SubElement(test, "skipped", message=printable(suite.note))
                continue
            groups = [
                f for f in self.failures if f.task == suite.task and suite.variant in f.classes
            ]
            if groups:
                message = printable("; ".join(failure.symptom for failure in groups))
                element = ElementTree.SubElement(
                    test, "failure", message=message, type=groups[0].kind
                )
                element.text = "\n\n".join("\n".join(_failure_lines(failure)) for failure in groups)
            ElementTree.SubElement(test, "system-out").text = _tally(suite)
        ElementTree.indent(root)
        return ElementTree.tostring(root, "utf-8", xml_declaration=True).decode() + "\n"  # type: ignore[no-any-return]

    def __str__(self) -> str:
        return "\n".join(_report_lines(self))

    def __repr__(self) -> str:
        return f"<Report {self.implementation}: {self.cases} cases, {len(self.failures)} faults>"


def _count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"


def _tally(suite: Suite) -> str:
    counts = {"passed": suite.passed, "FAILED": suite.failed, "skipped": suite.skipped}
    text = ", ".join(f"{number:,} {word}" for word, number in counts.items() if number)
    return (text or "skipped") + (f" ({printable(suite.note)})" if suite.note else "")


def _note(failure: Failure) -> str:
    if not failure.reproducible:
        return "not shrunk, as it did not fail again in a new process"
    if failure.case != failure.case.arranged(sorted):
        return "the order matters: see the lists below"
    return ""


def _failure_lines(failure: Failure) -> Iterator[str]:
    form = TASKS[failure.task].form
    rows = [
        *failure.case.described(),
        ("answer", form.text(failure.answer) if failure.kind == "wrong" else failure.answer),
        ("expected", form.expectation(failure.expected)),
        ("stderr", failure.stderr),
        ("proof", "" if failure.certificate is None else failure.certificate.explain()),
        ("note", _note(failure)),
        ("reproduce", failure.snippet),
    ]
    classes, count = ", ".join(failure.classes), _count(failure.count, "case")
    yield f"{failure.task} ({classes}): {printable(failure.symptom)}, in {count}"
    for label, text in rows:
        for k, line in enumerate(text.splitlines()):
            yield f"   {'' if k else label:<11}{printable(line)}"


def _report_lines(report: Report) -> Iterator[str]:
    """The suites, then each group of failures, then the verdict."""
    name, undeclared = printable(report.implementation), dict[str, list[str]]()
    yield f"{name}, seed {report.seed}"
    for suite in report.suites:
        if suite.status == "skipped" and not suite.skipped:
            undeclared.setdefault(suite.task, []).append(suite.variant)
        else:
            yield f"   {suite.task:<23}{suite.variant:<14}{_tally(suite)}"
    for task, classes in undeclared.items():
        yield f"   {task:<23}skipped: {', '.join(classes)}"
    for number, failure in enumerate(report.failures, 1):
        title, *lines = _failure_lines(failure)
        yield from ("", f"{number}. {title}", *lines)
    yield ""
    cases = _count(report.cases, "case")
    if report:
        yield f"{name} conforms on {cases}."
    else:
        failed, groups = sum(s.failed for s in report.suites), _count(len(report.failures), "group")
        yield f"{name} fails {failed:,} of {cases}, in {groups}."
