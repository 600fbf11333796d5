"""Decide a relation between entropies: proofs and counterexamples take turns, cheapest first."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from fractions import Fraction

from imsets.algebra.information import Quantity, Relation
from imsets.algebra.witnesses import Counterexample
from imsets.entropy.shannon import Conditions, Goal, Polymatroid, Sum
from imsets.entropy.violations import Violations
from imsets.runtime.errors import Undecided

Test = Callable[[Counterexample], bool]  # exact, for what floating point proposes


def by_shannon(
    conditions: Conditions, relation: Relation
) -> list[Sum] | Counterexample | Polymatroid:
    """A sum for each direction of the relation, or a witness that there is none."""
    goals = list(map(Goal, relation.directions()))
    searches = [Violations(conditions, goal) for goal in goals]
    for search in searches:
        if bits := search.simple():
            return bits
    balanced = not conditions.plain or any(0 in goal.form for goal in goals)
    _require_consistent(conditions)
    sums = []
    for goal, search in zip(goals, searches, strict=True):
        found: Sum | Polymatroid | None = conditions.attempt(goal)
        if found is None and balanced and (bits := search.mixed()):
            return bits
        if found is None and not search.sees_all and (bits := search.dependent()):
            return bits
        if isinstance(found := conditions.decide(goal) if found is None else found, Polymatroid):
            return found
        sums.append(found)
    return sums


def _require_consistent(conditions: Conditions) -> None:
    """Past the limit on the lattice, a contradiction goes unnoticed. A proof is still right."""
    if any(use.form.get(0, 0) < 0 for use in conditions.given):
        search = Violations(conditions, Goal([Quantity(Fraction(-1))]))
        if not (search.simple() or search.mixed()):
            with suppress(Undecided):
                conditions.feasible()


def counterexample(
    conditions: Conditions, goals: Sequence[Goal], h: Polymatroid, test: Test
) -> Counterexample | None:
    """A distribution against a goal that the polymatroid h breaks."""
    for search in (Violations(conditions, goal) for goal in goals):
        for candidates in (search.stored(), search.coded(h)):
            if found := next(filter(test, candidates), None):
                return found
    return None
