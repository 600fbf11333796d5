"""Cutting a sweep into shards, and running one.

A stage is one size of one family. Its shards depend on nothing but the stage, and their answers are
plain counts, so any process on any machine gives the same.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from math import isqrt
from random import Random
from typing import Any, Literal, NamedTuple

from imsets.runtime.errors import InputError
from imsets.theorems.conjecture import Conjecture, Refutation
from imsets.theorems.families import Family, Group

_LARGEST_GROUP = 16  # in units of a shard's usual length


@dataclass(frozen=True)
class Stage:
    """All cases of size n, or if `samples` is not None, that many drawn from the seed."""

    family: Family[Any]
    n: int
    samples: int | None = None
    seed: int = 0

    def total(self) -> int:
        """The number of cases to run."""
        return self.family.total(self.n) if self.samples is None else self.samples

    def shards(self, total: int) -> Iterator[Group]:
        """The cases in order, in runs of about the square root of their number."""
        length = max(4, isqrt(total) // 2)
        most = _LARGEST_GROUP * length
        groups = (([k], [1]) for k in range(total))
        names: list[int] = []
        weights: list[int] = []
        for more, sizes in self.family.groups(self.n) if self.samples is None else groups:
            for start in range(0, len(more), most):
                names += more[start : start + most]
                weights += sizes[start : start + most]
                if len(names) >= length:
                    yield names, weights
                    names, weights = [], []
        if names:
            yield names, weights

    def case(self, name: int) -> Any:
        """The case with this name."""
        if self.samples is not None and (sample := self.family.sampler()):
            return sample(self.n, Random(f"{self.seed} {self.n} {name}"))
        return self.family.build(self.n, name)

    def examine(self, conjecture: Conjecture, case: Any) -> Literal[True] | Refutation | None:
        """Evaluate a case, and make sure that it may stand for its class."""
        outcome = conjecture.evaluate(case)
        if self.samples is None and not isinstance(outcome, Refutation):
            for twin in self.family.twins(case):
                if conjecture.evaluate(twin) is not outcome:
                    raise InputError(
                        f"{conjecture.name} tells [{case}] from [{twin}], which are in one class, "
                        "so one case cannot stand for a class: leave out up_to"
                    )
        return outcome


@dataclass(frozen=True)
class Shard:
    """Some cases of a stage, and the conjectures to try on them."""

    stage: Stage
    conjectures: Sequence[Conjecture]
    names: list[int]
    weights: list[int]


class Tally(NamedTuple):
    """The counts of one conjecture, and the name of the case at which it stopped, if it did."""

    cases: int = 0
    evaluated: int = 0
    stop: int | None = None
    error: str | None = None


def run_shard(shard: Shard) -> list[Tally]:
    """Try each conjecture on each case, up to its first counterexample or error.

    The driver repeats that one case itself, so no user's object or exception has to travel back.
    """
    tallies = [Tally()] * len(shard.conjectures)
    for name, weight in zip(shard.names, shard.weights, strict=True):
        case = shard.stage.case(name)
        for k, (cases, evaluated, stop, _) in enumerate(tallies):
            if stop is not None:
                continue
            try:
                outcome = shard.stage.examine(shard.conjectures[k], case)
            except Exception as error:
                tallies[k] = Tally(cases, evaluated, name, repr(error))
                continue
            if outcome is not None:
                tallies[k] = Tally(cases + weight, evaluated + 1, None if outcome else name)
        if all(tally.stop is not None for tally in tallies):
            break
    return tallies
