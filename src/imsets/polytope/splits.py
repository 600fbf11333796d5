"""The maximum of a linear function over an ordered family, by a case split at each node.

At node v the function is a polynomial in the indicators of v's optional parents. A case takes some
of them and leaves others. With room for r more, at most C(r, j) terms of degree j can be 1, so the
constant plus the largest C(r, j) positive coefficients of each degree bounds the case. A case is
split on one more parent until its bound is low enough. The split is the proof of the maximum.
"""

from collections.abc import Callable, Iterable, Mapping
from math import comb
from typing import NamedTuple

from imsets.algebra.bits import members
from imsets.polytope.family import OrderedFamily
from imsets.polytope.linear import Coordinate, by_last_node
from imsets.runtime.budget import DEFAULT_TIME_LIMIT, Budget
from imsets.runtime.progress import track

# A tree in preorder: a parent, then the case that takes it, then the other case; None is a leaf.
SplitTree = list[int | None]


class _Case(NamedTuple):
    terms: dict[int, int]  # keyed by masks of undecided parents; the constant is at 0
    chosen: int
    undecided: int
    room: int

    def restricted(self, taken: int, left: int) -> "_Case":
        """The same polynomial, once some more parents are taken and others are left."""
        undecided = self.undecided & ~taken & ~left
        room = self.room - (taken & self.undecided).bit_count()
        keep, dead = ~taken, ~(undecided | taken)
        terms = {0: 0}
        for t, value in self.terms.items():
            if not t & dead and (t := t & keep).bit_count() <= room:
                terms[t] = terms.get(t, 0) + value
        return _Case(terms, self.chosen | taken, undecided, room)

    def bound(self) -> int:
        gains: dict[int, list[int]] = {}
        for t, value in self.terms.items():
            if value > 0 and t:
                gains.setdefault(t.bit_count(), []).append(value)
        best = (sorted(row, reverse=True)[: comb(self.room, j)] for j, row in gains.items())
        return self.terms[0] + sum(map(sum, best))

    def gainers(self) -> list[int]:
        """The parents with a positive term of their own, best first."""
        singles = [t for t, value in self.terms.items() if value > 0 and t.bit_count() == 1]
        return sorted(singles, key=lambda t: (-self.terms[t], t))

    def only(self) -> int | None:
        """The one parent set that can reach the bound, if the terms of degree 1 determine it."""
        singles = sum(t for t, value in self.terms.items() if value and t.bit_count() == 1)
        gainers = self.gainers()
        if not self.room or (singles == self.undecided and len(gainers) <= self.room):
            return self.chosen | sum(gainers)
        return None

    def next_parent(self) -> int:
        """The parent with the most weight in terms of higher degree, or else an unsettled one."""
        weight: dict[int, int] = {}
        for t, value in self.terms.items():
            if value and t & t - 1:
                for a in members(t):
                    weight[a] = weight.get(a, 0) + abs(value)
        if weight:
            return max(weight, key=weight.__getitem__)
        neutral = [a for a in members(self.undecided) if not self.terms.get(1 << a)]
        return neutral[0] if neutral else self.gainers()[0].bit_length() - 1


def _value(terms: Mapping[int, int], parents: int) -> int:
    return sum(value for t, value in terms.items() if t & parents == t)


def _roots(family: OrderedFamily, cost: Mapping[Coordinate, int]) -> Iterable[_Case]:
    for v, terms in enumerate(track(by_last_node(family.variables, cost), "nodes")):
        yield _Case(terms, 0, family.optional(v), family.room(v)).restricted(family.fixed[v], 0)


def _split(root: _Case, closed: Callable[[_Case], bool], budget: Budget) -> SplitTree:
    split: SplitTree = []
    pending = [(root, 0, 0)]
    while pending:
        budget.check()
        above, taken, left = pending.pop()
        case = above.restricted(taken, left)
        a = None if closed(case) else case.next_parent()
        split.append(a)
        if a is not None:
            pending += [(case, 0, 1 << a), (case, 1 << a, 0)]
    return split


def _best(root: _Case, budget: Budget) -> tuple[int, SplitTree]:
    best, record = root.chosen, root.terms[0]

    def closed(case: _Case) -> bool:
        nonlocal best, record
        greedy = sum(case.gainers()[: case.room])
        if (value := _value(case.terms, greedy)) > record:
            best, record = case.chosen | greedy, value
        return case.bound() <= record

    split = _split(root, closed, budget)
    return best, split


def maximum(
    family: OrderedFamily, cost: Mapping[Coordinate, int], time_limit: float = DEFAULT_TIME_LIMIT
) -> tuple[list[int], list[SplitTree]]:
    """The parent sets of a DAG with the largest cost, and each node's split that proves it.

    >>> maximum(OrderedFamily("abc"), {("a", "c"): 2, ("b", "c"): 3, ("a", "b", "c"): -4})
    ([0, 0, 2], [[None], [None], [0, None, None]])
    """
    budget = Budget(time_limit)
    found = [_best(root, budget) for root in _roots(family, cost)]
    return [parents for parents, _ in found], [split for _, split in found]


def _exposed(root: _Case, winners: tuple[int, int], budget: Budget) -> SplitTree:
    top = _value(root.terms, winners[0])

    def closed(case: _Case) -> bool:
        bound = case.bound()
        return bound < top or (bound == top and case.only() in winners)

    return _split(root, closed, budget)


def exposing_splits(
    family: OrderedFamily,
    cost: Mapping[Coordinate, int],
    winners: Iterable[tuple[int, int]],
    time_limit: float = DEFAULT_TIME_LIMIT,
) -> list[SplitTree]:
    """Splits that show that each node's cost is largest at its two given parent sets alone."""
    budget = Budget(time_limit)
    nodes = zip(_roots(family, cost), winners, strict=True)
    return [_exposed(root, pair, budget) for root, pair in nodes]
