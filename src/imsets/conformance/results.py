"""What a run found, and its JSON form."""

from dataclasses import dataclass
from typing import Any

from imsets.certificates.certificate import Certificate
from imsets.conformance.cases import Case, Json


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
    answer: Json
    expected: Json
    stderr: str
    count: int = 0
    reproducible: bool = False
    snippet: str = ""
    certificate: Certificate | None = None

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
