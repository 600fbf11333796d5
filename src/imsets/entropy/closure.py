"""All the elementary statements that premises imply for finite distributions."""

from collections.abc import Iterable
from contextlib import suppress
from typing import NamedTuple

from imsets.algebra.triplets import Triplet, elementary_triplets
from imsets.algebra.witnesses import Counterexample
from imsets.entropy.counterexamples import find
from imsets.entropy.derivation import SIZES, Derivation, windows
from imsets.entropy.implication import obeys
from imsets.entropy.steps import Step, Window
from imsets.runtime.budget import Budget
from imsets.runtime.errors import Undecided

MAX_VARIABLES = 10  # each of the 11,520 statements has its own step or is tested on each witness


class Closure(NamedTuple):
    """Each elementary statement is proved by the steps, broken by a counterexample, or open."""

    proved: list[Triplet]
    open: list[Triplet]
    steps: list[Step]
    counterexamples: list[Counterexample]


def probabilistic_closure(n: int, premises: Iterable[Triplet], budget: Budget) -> Closure:
    """Nothing stays open on four variables, unless the time runs out.

    >>> probabilistic_closure(3, [(1, 6, 0)], Budget())[:2]
    ([(1, 2, 0), (1, 2, 4), (1, 4, 0), (1, 4, 2)], [])
    """
    given = list(premises)
    derivation, whole = Derivation(given, budget), Window(tuple(1 << v for v in range(n)))
    left = dict.fromkeys(elementary_triplets(n))
    proved: list[Triplet] = []
    counterexamples: list[Counterexample] = []

    def prove() -> None:
        for t in list(left):
            if derivation.follows(t):
                proved.append(t)
                del left[t]

    def refute(effort: int) -> None:
        for t in list(left):
            if t in left and (found := find(n, derivation.facts, t, budget, effort)):
                counterexamples.append(found)
                for broken in [other for other in left if not obeys(found, other)]:
                    del left[broken]

    with suppress(Undecided):  # what is left stays open
        prove()
        for effort, size in enumerate(SIZES):
            refute(effort)
            if left:
                derivation.reach(list(left), windows(whole, given, size, budget))
                prove()
        refute(len(SIZES))
    proved.sort()
    return Closure(proved, list(left), derivation.proof(proved), counterexamples)
