"""Test vectors: a run's requests with their right answers, for projects that do not use imsets."""

from collections.abc import Iterator
from itertools import count, islice

from imsets.conformance.cases import Case, Json
from imsets.conformance.declaring import Names, listed, selection
from imsets.conformance.protocol import encode
from imsets.conformance.tasks import BATCH, RANDOM, TASKS, Settings
from imsets.runtime.errors import InputError
from imsets.runtime.files import FilePath, replacing
from imsets.runtime.progress import track

FORMAT = "imsets-vectors"
VERSION = 1


def export_vectors(
    path: FilePath,
    task: Names | None = None,
    classes: Names | None = None,
    *,
    seed: int = 0,
    max_n: int | None = None,
    random: int = RANDOM,
) -> int:
    """Write the cases of `conform` as JSON lines, after a header, and return their number.

    The class "mixed" is written only if it is named.

    >>> import os
    >>> export_vectors(os.devnull, "chordality", max_n=2, random=0)
    13
    """
    settings, suites = Settings(seed, max_n, random), selection(listed(task), listed(classes))
    if not listed(classes):  # a reader that knows no bidirected edges would misread these
        suites = [suite for suite in suites if suite[1] != "mixed"]
    header = {"format": FORMAT, "version": VERSION, **vars(settings), "suites": suites}
    numbers = count(1)
    with replacing(path) as file:
        file.write(f"{encode(header)}\n".encode())
        for name, variant in suites:
            for case, answers in track(_solved(settings.cases(name, variant)), name):
                line = encode({**case.request(next(numbers)), "answers": answers})
                file.write(f"{line}\n".encode())
        if not (written := next(numbers) - 1):  # a test that read no cases would always pass
            raise InputError("there are no cases of that size; raise --max-n or --random")
    return written


def _solved(cases: Iterator[Case]) -> Iterator[tuple[Case, list[Json]]]:
    """Each case with all of its right answers."""
    while batch := list(islice(cases, BATCH)):
        task = TASKS[batch[0].task]
        for case, answer in zip(batch, task.answers(batch), strict=True):
            yield case, list(map(task.form.read, task.every(case))) if task.every else [answer]
