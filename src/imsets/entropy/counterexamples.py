"""Distributions that obey some premises and break a goal."""

from collections.abc import Iterable

from imsets.algebra.triplets import Triplet
from imsets.algebra.witnesses import Counterexample
from imsets.cone.fair_bits import one_bit, several_bits
from imsets.cone.reduction import Reduction
from imsets.runtime.budget import Budget


def find(
    n: int, premises: Iterable[Triplet], goal: Triplet, budget: Budget, effort: int = 0
) -> Counterexample | None:
    """A counterexample on n variables, or None. `effort` counts from 0; more searches longer."""
    reduction = Reduction(premises, goal)
    problem = reduction.problem
    found = one_bit(problem, budget) or several_bits(problem, 3 + min(effort, 2), 2_000, budget)
    return found and found.renamed(reduction.twins.firsts)
