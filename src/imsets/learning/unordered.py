"""The optimal DAG with no order: list each node's useful parent sets, then branch and cut.

Scores become integers for the search. Listed scores are multiplied by their common denominator,
and lose nothing. Others are rounded up to units of 10^-12, and the search ends when no DAG can be
better by more than the tolerance.
"""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import replace
from fractions import Fraction
from math import inf, lcm

from imsets.algebra.bits import members
from imsets.learning.acyclic import Acyclic, Cyclic
from imsets.learning.exact import Exact
from imsets.learning.front import Choice, Front, OutOfTime
from imsets.learning.orders import best_pick, patience
from imsets.learning.problem import Learned, Problem
from imsets.learning.scores import TableScore, exact
from imsets.runtime.errors import InputError, Undecided
from imsets.solvers.cutting import BranchAndCut

UNITS = 10**12
TOLERANCE = Fraction(1, 10**6)


class Selection:
    """The search for one parent set from each front. Nodes are numbered by place in the order."""

    def __init__(self, problem: Problem, fronts: Mapping[int, Front]) -> None:
        self.problem, self.fronts = problem, [fronts[v] for v in problem.nodes]
        problem.require_choices(self.fronts)
        score, self.units, self.exact = problem.score, UNITS, False
        if isinstance(score, TableScore):
            listed = [exact(value) for table in score.tables for value in table.values()]
            if not any(value.logs for value in listed):
                self.units, self.exact = lcm(*(x.rational.denominator for x in listed)), True
        self._choices = [{c.code: c for c in front.choices} for front in self.fronts]
        self.lists = [self._useful(front) for front in self.fronts]
        self.model = Acyclic(self.lists)
        self.by_orders = False  # whether the recursion over orders took over from the search
        slack = 0 if self.exact else int(TOLERANCE * UNITS) // 2  # half is left for rounding
        try:
            self.search = BranchAndCut(self.model, slack, problem.budget)
        except Cyclic as error:
            if not all(front.finished for front in self.fronts):
                raise problem.late() from None
            variables = problem.listed.variables
            named = variables.text(variables.named(error.args[0]))
            cause = f"the parent sets that have scores make no acyclic graph on {named}"
            raise InputError(cause) from None

    def _value(self, score: Exact) -> int:
        """Unless it is exact, this is above the score by one to two units."""
        if self.exact:
            return int(score.rational * self.units)
        mantissa, exponent = map(int, score.ball.mid().man_exp())
        return ((mantissa * self.units << max(exponent, 0)) >> max(-exponent, 0)) + 2

    def _useful(self, front: Front) -> dict[int, int]:
        """The values of the sets for which no subset is as good."""
        ranked = sorted((-self._value(c.score), c.code.bit_count(), c.code) for c in front.choices)
        kept: dict[int, int] = {}
        having: dict[int, int] = defaultdict(int)  # for each parent, the kept sets with it
        for loss, _, code in ranked:
            not_subsets = 0
            for u, sets in having.items():
                if not code >> u & 1:
                    not_subsets |= sets
            if not_subsets.bit_count() == len(kept):
                for u in members(code):
                    having[u] |= 1 << len(kept)
                kept[code] = -loss
        return kept

    def best(self) -> Learned:
        """Search. At the time limit, or with lists cut short, `OutOfTime` has the best graph."""
        unfinished = [front for front in self.fronts if not front.finished]
        try:
            self.by_orders = not self.search.run(patience(self.model))
            error = OutOfTime("there were too many parent sets to score them all")
            pick = best_pick(self.model) if self.by_orders else self.search.best
            if not unfinished:
                return self.problem.result(self._choices_of(pick), True)
        except Undecided:
            error, pick = self.problem.late(), self.search.best
        excess = 0 if self.by_orders else self.search.bound - self.search.value
        rounding = 0 if self.exact else 2 * len(self.fronts)
        gap = (excess + rounding) / self.units + sum(front.beyond for front in unfinished)
        found = self.problem.result(self._choices_of(pick), False, self.problem.nodes)
        error.best = replace(found, gap=gap * (1 + 1e-9) if gap < inf else None)
        raise error

    def _choices_of(self, pick: list[int]) -> dict[int, Choice]:
        picks = zip(self.problem.nodes, self._choices, pick, strict=True)
        return {v: choices[self.model.sets[j]] for v, choices, j in picks}
