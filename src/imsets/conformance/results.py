"""What a run found, and its JSON form."""

from dataclasses import dataclass, field
from typing import Any

from imsets.certificates.certificate import Certificate
from imsets.conformance.cases import Case, Json

FORMAT = "imsets-conformance-report"
VERSION = 1


@dataclass
class Failure:
    """A group of like failures, shown by one shrunk case.

    `kind` is "wrong", "malformed", "error", "hang", "crash" or "noise". `answer` is a value for
    the first, and otherwise text that says what happened.
    """

    case: Case
    classes: list[str]
    kind: str
    symptom: str
    count: int
    answer: Json
    expected: Json
    stderr: str
    reproducible: bool
    snippet: str
    certificate: Certificate | None

    @property
    def task(self) -> str:
        """The task's name."""
        return self.case.task

    def to_json(self) -> dict[str, Any]:
        """The fields, with the case as `input` and the certificate whole."""
        fields = {"task": self.task, "input": self.case.input(), **vars(self)}
        del fields["case"]
        return fields | {
            "certificate": None if self.certificate is None else self.certificate.document
        }


@dataclass
class Suite:
    """The cases of one task and class. `note` says why any were skipped."""

    task: str
    variant: str
    passed: int = 0
    failed: int = 0
    skipped: int = 0
    note: str = ""

    @property
    def status(self) -> str:
        """One of "passed", "failed" and, if no case was judged, "skipped"."""
        return "failed" if self.failed else "passed" if self.passed else "skipped"

    def to_json(self) -> dict[str, Any]:
        """The fields and the status."""
        fields = {"class" if key == "variant" else key: v for key, v in vars(self).items()}
        return fields | {"status": self.status}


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
        """JUnit XML, with one test for each suite."""
        from imsets.conformance.rendering import junit

        return junit(self)

    def __str__(self) -> str:
        from imsets.conformance.rendering import report_lines

        return "\n".join(report_lines(self))

    def __repr__(self) -> str:
        return f"<Report {self.implementation}: {self.cases} cases, {len(self.failures)} faults>"
