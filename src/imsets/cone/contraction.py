"""Semigraphoid derivations on whole statements, for any number of variables.

Only statements that no other dominates are kept, and one rule joins them. If C1 ⊆ A2·B2·C2 and
C2 ⊆ A1·B1·C1, then with X = A1 ∩ A2, Z = C1 ∪ (A1 ∩ C2), Y = B1 ∩ A2·B2·C2 and W = B2 - YZ, the
first statement weakens to X ⊥ Y | Z and the second to X ⊥ W | YZ. Contraction gives X ⊥ YW | Z.
"""

from collections.abc import Iterator, Mapping
from heapq import heappop, heappush

from imsets.algebra.bits import add
from imsets.algebra.triplets import Triplet, Weights, dominates, normal, weakening
from imsets.cone.reduction import Implication
from imsets.runtime.budget import Budget

# The two statements that were joined, and the masks X, Y, W and Z.
_Step = tuple[Triplet, Triplet, int, int, int, int]


class Derivations:
    """A search that takes in turn the statement nearest to the goal and the strongest one."""

    def __init__(self, problem: Implication) -> None:
        self.goal = problem.goal
        self.kept: list[Triplet] = []
        self._steps: dict[Triplet, _Step | None] = dict.fromkeys(problem.premises)
        self._waiting = set(problem.premises)
        self._queues = [sorted((-problem.n - 1, 0, p) for p in problem.premises) for _ in range(2)]

    def advance(self, work: int, budget: Budget) -> Weights | None:
        """Go on for about `work` comparisons of two statements. A balance proves the goal."""
        goal, steps = self.goal, self._steps
        nearest, strongest = self._queues
        while self._waiting and work > 0:
            budget.tick()
            new = heappop(self._queues[len(self.kept) % 2])[2]
            if new not in self._waiting:
                continue
            self._waiting.remove(new)
            if dominates(new, goal):
                return self.pay({goal: -1}, {goal: new})
            work -= len(self.kept) + 1
            if any(dominates(old, new) for old in self.kept):
                continue
            self.kept = [old for old in self.kept if not dominates(new, old)]
            for step in _joins(new, self.kept):
                _, _, x, y, w, z = step
                if (joined := normal(x, y | w, z)) not in steps:
                    steps[joined] = step
                    if dominates(joined, goal):
                        return self.pay({goal: -1}, {goal: joined})
                    self._waiting.add(joined)
                    heappush(nearest, (self._distance(joined), len(steps), joined))
                    strength = (x | y | w).bit_count() - z.bit_count()
                    heappush(strongest, (-strength, len(steps), joined))
                    work -= 10  # a new statement costs about as much as ten comparisons
            self.kept.append(new)
        return None

    def _distance(self, triplet: Triplet) -> int:
        """How many variables keep a statement from dominating the goal."""
        (a, b, c), (x, y, z) = triplet, self.goal
        astray = min((x & ~a | y & ~b).bit_count(), (x & ~b | y & ~a).bit_count())
        return astray + (c & ~z | z & ~(a | b | c)).bit_count()

    def pay(self, balance: Weights, sources: Mapping[Triplet, Triplet]) -> Weights:
        """Move each debt to its source, a statement here that dominates it, and on to premises."""
        for triplet, weight in list(balance.items()):
            if weight < 0:
                add(balance, weakening(sources[triplet], triplet), -weight)
        for triplet, step in reversed(self._steps.items()):
            if step and (debt := -balance.get(triplet, 0)) > 0:
                first, second, x, y, w, z = step
                parts = normal(x, y, z), normal(x, w, y | z)
                add(balance, [(triplet, 1), (parts[0], -1), (parts[1], -1)], debt)
                add(balance, weakening(first, parts[0]) + weakening(second, parts[1]), debt)
        return balance


def _joins(new: Triplet, others: list[Triplet]) -> Iterator[_Step]:
    outside, given = ~(new[0] | new[1] | new[2]), new[2]
    for old in others:
        if old[2] & outside or given & ~(old[0] | old[1] | old[2]):
            continue
        for first, second in ((new, old), (old, new)):
            span = second[0] | second[1] | second[2]
            for a1, b1 in (first[:2], first[1::-1]):
                z, y = first[2] | a1 & second[2], b1 & span
                for a2, b2 in (second[:2], second[1::-1]):
                    # The last two tests leave out what one of the two dominates.
                    if y and a1 & a2 and b2 & ~(b1 | z) and y & ~b2:
                        yield first, second, a1 & a2, y, b2 & ~(y | z), z
