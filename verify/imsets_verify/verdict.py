"""What a valid certificate has proved, and its comparison with a claim given separately."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from .question import Claim, obvious_kind, require_one_reading
from .reading import Rejected, Unreadable
from .text import Matcher


class Verdict(NamedTuple):
    """`outcomes` has one verdict for each statement of the claim; most claims have one.

    `describe()` states the whole claim, and `matchers` has a test for each of its parts. Whoever
    gives one of the `premises` gives them all, so that a proof cannot lean on the others. `check`
    adds the `kind`, and `recheck`, which checks the certificate again.
    """

    outcomes: tuple[bool, ...]
    describe: Callable[[], list[str]]
    matchers: Mapping[str, Matcher]
    premises: frozenset[str] = frozenset()
    kind: str = ""
    recheck: Callable[[], Any] | None = None

    @property
    def holds(self) -> bool:
        """Whether every statement of the claim holds."""
        return all(self.outcomes)

    def require(self, claim: Claim, expect: str | None = None, kind: str | None = None) -> None:
        """Raise `Rejected` unless this is the given claim, with the expected outcome throughout.

        The claim is of its obvious kind, unless `kind` names another. Text that has two readings
        is `Unreadable`.
        """
        self.compare(claim, expect, kind)
        require_one_reading(claim)

    def compare(self, claim: Claim, expect: str | None, kind: str | None) -> None:
        """`require`, for text that a program wrote, in which each word is surely one name."""
        if expect not in (None, "holds", "fails"):
            raise Unreadable(f"expect must be 'holds' or 'fails', not {expect!r}")
        if kind is not None and kind != self.kind:
            raise Rejected(f"claim mismatch: the certificate's kind is {self.kind}, not {kind:.60}")
        for option, texts in claim.items():
            if option not in self.matchers:
                raise Rejected(f"claim mismatch: this kind of certificate has no {option}")
            self.matchers[option](texts)
        if self.premises & claim.keys() and (unnamed := self.premises - claim.keys()):
            raise Rejected(f"claim mismatch: the certificate's premises include --{min(unnamed)}")
        if claim and kind is None and (asked := obvious_kind(claim)) != self.kind:
            raise Rejected(
                f"claim mismatch: these options ask for the kind {asked}, and the certificate's is "
                f"{self.kind}; if you mean that, add --kind {self.kind}"
            )
        if expect is not None and set(self.outcomes) != {expect == "holds"}:
            raise Rejected(f"claim mismatch: the certificate does not show that it {expect}")

    def __reduce__(self) -> tuple[Any, ...]:
        """A verdict is pickled as its certificate, which is checked as it is unpickled."""
        return self.recheck, ()

    def __repr__(self) -> str:
        return f"<Verdict valid, holds={self.holds}>"
