"""Running suites: ask, judge, group failures by symptom, and shrink one of each group."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import compress, count, islice
from typing import Any, NamedTuple

from imsets.conformance.answers import Malformed
from imsets.conformance.cases import Case, Json
from imsets.conformance.declaring import Names, listed, selection, suites_of
from imsets.conformance.implementation import Program, load
from imsets.conformance.protocol import FATAL, START_FACTOR, Connection, Reply, encode, excerpt
from imsets.conformance.report import Report
from imsets.conformance.results import Failure, Suite
from imsets.conformance.shrinking import minimal
from imsets.conformance.tasks import BATCH, RANDOM, TASKS, Settings
from imsets.runtime.errors import InputError
from imsets.runtime.files import FilePath
from imsets.runtime.progress import track

TIMEOUT = 2.0  # seconds for one case, which is small enough to take milliseconds
LOAD_SECONDS = 120  # for a Python library to be imported, perhaps from a cold disk
MOST_HANGS = 3  # a suite stops at this many, as each costs a time-out
MOST_RESTARTS = 20  # and at this many, as each costs a new process
_HASTE = 8  # a hang is first shrunk with a time-out this many times shorter
_EXCEPTION = re.compile(r"[\w.]*(Error|Exception)\b|([A-Z]+[a-z]+){2,}(?=:)")
_SYMPTOMS = {"hang": "hangs", "crash": "crashes or exits", "noise": "prints noise"}


class _Group(NamedTuple):
    """The first failure with some symptom, and the case that was asked before it."""

    first: Failure
    previous: Case | None


def conform(
    implementation: Any,
    task: Names | None = None,
    classes: Names | None = None,
    *,
    seed: int = 0,
    max_n: int | None = None,
    random: int = RANDOM,
    timeout: float = TIMEOUT,
    python: FilePath | None = None,
) -> Report:
    """Test an implementation on the tasks and classes that it declares, or on those named.

    It is a built-in adapter's name, a `Program`, a function for one task, or functions marked
    with `implements`: one, a list, a module, or the name of a module or file. Cases are
    exhaustive up to `max_n` vertices, and `random` larger graphs follow. `timeout` is in seconds
    for each case. What is given by name runs in the interpreter `python`, if there is one. It is an
    `InputError` if nothing failed, but no case was run of some task or class that is named.

    >>> report = conform(lambda graph: True, "chordality")
    >>> bool(report), str(report.failures[0].case.graphs[0])
    (False, 'a -- b; a -- ...')
    """
    settings = Settings(seed, max_n, random)
    if not timeout > 0:
        raise InputError(f"the time-out must be positive, not {timeout}")
    tasks, variants = listed(task), listed(classes)
    subject = load(implementation, tasks, variants, python)
    chosen = selection(tasks, variants)
    wanted = [selection([t], variants) for t in tasks] + [selection(tasks, [v]) for v in variants]
    wanted += [[each] for each in chosen] if tasks and variants else [chosen]
    wait = max(START_FACTOR * timeout, 0 if isinstance(subject, Program) else LOAD_SECONDS)
    connection = Connection(subject.start, subject.name, timeout, wait, subject.built_in)
    try:
        declaration = connection.start()
        declared = _declared(declaration, subject.name)
        report = Report(excerpt(declaration.get("name", subject.name)), seed)
        for each in selection(tasks, ()):
            report.suites.append(suite := Suite(*each))
            if each not in declared or each not in chosen:
                suite.note = "not selected" if each in declared else "not declared"
                continue
            for group in _run(connection, suite, settings.cases(*each)):
                failure = _failure(connection, group)
                failure.snippet = subject.snippet(failure.case, declaration)
                _file(report, failure)
        connection.close(gently=True)
    finally:
        connection.close()
    for choices in wanted if report else ():  # a pass must rest on some case of each
        suites = [suite for suite in report.suites if (suite.task, suite.variant) in choices]
        if not any(suite.passed for suite in suites):
            refusals = [f"skipped every case of {s.task} ({s.note})" for s in suites if s.skipped]
            reason = refusals[0] if refusals else f"declares {_listing(declared)}"
            what = f" of {_listing(choices)}" if report.cases else ""
            raise InputError(f"nothing could be run{what}: {report.implementation} {reason}")
    return report


def _listing(suites: list[tuple[str, str]]) -> str:
    return ", ".join(f"{task} ({variant})" for task, variant in suites) or "no task"


def _declared(declaration: dict[str, Json], name: str) -> list[tuple[str, str]]:
    tasks = declaration.get("tasks")
    try:
        if not isinstance(tasks, dict) or not all(
            isinstance(v, list | str) for v in tasks.values()
        ):
            raise InputError('"tasks" must be like {"separation": ["dag", "undirected"]}')
        return [s for task, named in tasks.items() for s in suites_of(task, listed(named))]
    except InputError as error:
        raise InputError(f"in the declaration of {name}: {error}") from None


def _judge(case: Case, reply: Reply, expected: Json) -> Failure | None:
    kind, value, stderr = reply
    if kind == "answer":
        form = TASKS[case.task].form
        try:
            value = form.read(value)
            kind, symptom = "wrong", form.symptom(case, value, expected)
        except Malformed:
            kind, symptom = "malformed", "gives a malformed answer"
            value = f"{excerpt(encode(value))}, which is not {form.shape}"
    elif kind == "error":
        symptom = f"raises {found[0]}" if (found := _EXCEPTION.match(value)) else "reports an error"
    else:
        symptom = _SYMPTOMS.get(kind)
    return (
        Failure(case, [case.variant], kind, symptom, value, expected, stderr) if symptom else None
    )


def _exchanges(connection: Connection, cases: Iterator[Case]) -> Iterator[tuple[Case, Reply, Json]]:
    """Each case, its reply and the right answer. The first goes alone, with time to warm up."""
    connection.warm_up = None
    size, timeout = 1, connection.first_timeout
    while batch := list(islice(cases, size)):
        replies, right = connection.ask(batch, timeout), TASKS[batch[0].task].answers(batch)
        for case, reply, expected in zip(batch, replies, right, strict=True):
            if size == 1 and reply.kind not in FATAL:
                connection.warm_up = case
            yield case, reply, expected
        size, timeout = BATCH, connection.timeout


def _run(connection: Connection, suite: Suite, cases: Iterator[Case]) -> list[_Group]:
    """Fill in the suite's counts, and return its groups of faults."""
    groups: dict[str, _Group] = {}
    previous, hangs, restarts, drawn = None, 0, 0, count(1)
    exchanges = _exchanges(connection, compress(cases, drawn))  # which counts the cases it passes
    for case, reply, expected in track(exchanges, f"{suite.task} ({suite.variant})"):
        if fault := _judge(case, reply, expected):
            suite.failed += 1
            groups.setdefault(fault.symptom, _Group(fault, previous)).first.count += 1
            hangs, restarts = hangs + (fault.kind == "hang"), restarts + (fault.kind in FATAL)
            if hangs == MOST_HANGS or restarts == MOST_RESTARTS:
                cause = f"{hangs} hangs" if hangs == MOST_HANGS else f"{restarts} restarts"
                suite.note = f"stopped after {cause}"
                break
        elif reply.kind == "skip":
            suite.note = suite.note or reply.value
        else:
            suite.passed += 1
        previous = case
    suite.skipped = next(drawn) - 1 + sum(1 for _ in cases) - suite.passed - suite.failed
    return list(groups.values())


def _failure(connection: Connection, group: _Group) -> Failure:
    """Shrink a group's first fault, and confirm the result in a new process."""
    first, task = group.first, TASKS[group.first.case.task]

    def retry(case: Case, timeout: float | None = None) -> Failure | None:
        # Noise that follows a reply shows only on the next one, so the case is then asked twice.
        (expected,) = task.answers([case])
        for reply in connection.ask([case] * (1 + (first.kind == "noise")), timeout):
            if reply.kind in FATAL:
                break
        fault = _judge(case, reply, expected)
        return fault if fault and fault.symptom == first.symptom else None

    def confirmed(case: Case) -> Failure | None:
        connection.stop()
        return retry(case)

    start = first.case
    if first.kind == "noise" and group.previous and not confirmed(start):
        start = group.previous if confirmed(group.previous) else start
    # Each step towards a smaller hang waits out the time-out, so a short one is tried first.
    haste = connection.timeout / _HASTE if first.kind == "hang" else None
    again = confirmed(minimal(start, lambda case: retry(case, haste) is not None))
    if not again and confirmed(start):
        again = confirmed(minimal(start, lambda case: confirmed(case) is not None))
    shown = again or first
    certificate = task.form.refutation(shown.case, shown.answer) if shown.kind == "wrong" else None
    if certificate is None:
        certificate = task.solve(shown.case)[1]
    else:
        certificate.self_check()
    return replace(shown, count=first.count, reproducible=bool(again), certificate=certificate)


def _file(report: Report, failure: Failure) -> None:
    """Add a failure, or merge it with the same one from another class."""
    for old in report.failures:
        same = old.case._replace(variant=failure.case.variant) == failure.case
        if same and old.symptom == failure.symptom:
            old.classes += failure.classes
            old.count += failure.count
            return
    report.failures.append(failure)
