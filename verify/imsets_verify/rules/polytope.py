"""Rules about the hull of the characteristic imsets c_G of ordered DAGs.

Mixture: a weighted mean of the family's c_G is in the polytope.
Bound: <w, c_G> is a sum of one polynomial for each node, and a case split bounds each of them.
No theorem about the polytope is used.
"""

from collections.abc import Iterator
from heapq import nlargest
from math import comb
from typing import NamedTuple

from . import NEW, Budget, Rejected, Set
from .sums import Imset, add

Dag = list[Set]  # each node's parents
Cost = list[Imset]  # for each node, the values at the sets that end in it, keyed by the rest
Mixture = list[tuple[int, Dag]]  # with positive weights
Splits = list[Iterator[int | None]]  # a tree for each node, as `cases` reads it

_MOST_CHOSEN = 64  # C(r, j) = C(r, r - j), and past this j it is more than any file has terms


class Family(NamedTuple):
    """The DAGs whose arrows follow the variables' order, under three constraints."""

    fixed: Dag
    forbidden: Dag
    most: int


class Point(NamedTuple):
    """Rational coordinates with a common denominator."""

    denominator: int
    parts: Cost


def require_member(family: Family, dag: Dag) -> None:
    """The DAG, whose arrows follow the order, meets the constraints."""
    for v, row in enumerate(dag):
        if not family.fixed[v] <= row or row & family.forbidden[v] or len(row) > family.most:
            raise Rejected("the parents of {} break the family's constraints", {v})


def require_mean(mixture: Mixture, point: Point, budget: Budget) -> None:
    """Reject unless the weighted mean of the c_G is the point."""
    total = sum(weight for weight, _ in mixture)
    for v, part in enumerate(point.parts):
        sums: Imset = {}
        for weight, dag in mixture:
            add(sums, dag[v], weight)
        if 2 ** max(map(len, sums)) > len(part) + 1:  # the mean is positive on all their subsets
            raise Rejected(f"the mixture is not the point: node {v} has too many parents")
        for a in set().union(*sums):  # afterwards, sums[t] is the weight of t ⊆ pa(v)
            budget.spend(len(sums), held=NEW * len(sums))
            for t in [t for t in sums if a in t]:
                add(sums, t - {a}, sums[t])
        left = {t: weight * point.denominator for t, weight in sums.items() if t}
        if left != {t: value * total for t, value in part.items()}:
            raise Rejected(f"the mixture is not the point at the sets that end in node {v}")


def value_at(part: Imset, parents: Set) -> int:
    """One node's share of <w, c_G>."""
    return sum(value for t, value in part.items() if t <= parents)


def cases(
    family: Family, parts: Cost, splits: Splits, budget: Budget
) -> Iterator[tuple[int, int, Set | None]]:
    """For each case: its node, a bound on the node's share, and the only set that may reach it.

    A split is a tree in preorder: a parent, the case that takes it, the case that leaves it.
    None is a case that is not split.
    """
    for v, split in enumerate(splits):
        pending = [(parts[v], family.fixed[v], family.fixed[v] | family.forbidden[v])]
        for a in split:
            if not pending:
                raise Rejected(f"the split of node {v} goes on after its last case")
            above, taken, decided = pending.pop()
            size = len(above) + sum(map(len, above)) + len(decided)
            budget.spend(size, held=size * len(pending))
            room = family.most - len(taken)
            terms: Imset = {}
            for t, value in above.items():
                rest = t if t.isdisjoint(taken) else t - taken  # the test only saves a copy
                if len(rest) <= room and rest.isdisjoint(decided):
                    terms[rest] = terms.get(rest, 0) + value
            if a is None:
                yield v, *_bound(terms, taken, v - len(decided), room)
                continue
            if not 0 <= a < v or a in decided or not room:
                raise Rejected(f"node {v} is split on {a}, which is not an open choice")
            pending += [(terms, taken, decided | {a}), (terms, taken | {a}, decided | {a})]
        if pending:
            raise Rejected(f"the split of node {v} misses a case")


def _bound(terms: Imset, taken: Set, undecided: int, room: int) -> tuple[int, Set | None]:
    """With room for r more parents, at most C(r, j) terms of j parents count."""
    gains: dict[int, list[int]] = {}
    for t, value in terms.items():
        if value > 0 or not t:
            gains.setdefault(len(t), []).append(value)
    counts = {j: comb(room, min(j, room - j, _MOST_CHOSEN)) for j in gains}
    bound = sum(sum(nlargest(counts[j], values)) for j, values in gains.items())
    singles = [t for t, value in terms.items() if len(t) == 1 and value]
    if not room or (len(singles) == undecided and len(gains.get(1, ())) <= room):
        return bound, taken.union(*[t for t in singles if terms[t] > 0])
    return bound, None


def _upper_bound(family: Family, parts: Cost, splits: Splits, budget: Budget) -> int:
    """A number that <w, c_G> does not exceed on the family."""
    tops: dict[int, int] = {}
    for v, bound, _ in cases(family, parts, splits, budget):
        tops[v] = max(bound, tops.get(v, bound))
    return sum(tops.values())


def require_edge(
    family: Family, g: Dag, h: Dag, parts: Cost, splits: Splits, budget: Budget
) -> None:
    """Two vertices form an edge if a cost is largest at them alone."""
    tops = list(map(value_at, parts, g))
    if tops != list(map(value_at, parts, h)) or sum(map(frozenset.__ne__, g, h)) != 1:
        raise Rejected("the graphs must differ at one node only, and have the same cost")
    for v, bound, only in cases(family, parts, splits, budget):
        if bound > tops[v] or (bound == tops[v] and only not in (g[v], h[v])):
            raise Rejected(f"another parent set of node {v} may cost as much")


def require_no_edge(g: Dag, h: Dag, mixture: Mixture) -> None:
    """They do not if their midpoint is also that of two other vertices."""
    (first, p), (second, q) = mixture
    if first != second or any({a, b} != {c, d} for a, b, c, d in zip(g, h, p, q, strict=True)):
        raise Rejected("the mixture is not the midpoint of the two graphs")
    if p in (g, h):
        raise Rejected("the mixture has no other vertex")


def require_outside(
    family: Family, point: Point, parts: Cost, bound: int, splits: Splits, budget: Budget
) -> None:
    """The point costs more than every vertex."""
    if _upper_bound(family, parts, splits, budget) > bound:
        raise Rejected("the splits do not show that every graph obeys the inequality")
    pairs = zip(parts, point.parts, strict=True)
    at_point = sum(value * x.get(t, 0) for w, x in pairs for t, value in w.items())
    if at_point <= bound * point.denominator:
        raise Rejected("the point does not violate the inequality")


def require_optimal(family: Family, parts: Cost, g: Dag, splits: Splits, budget: Budget) -> None:
    """The graph's value is a bound on the family."""
    if _upper_bound(family, parts, splits, budget) > sum(map(value_at, parts, g)):
        raise Rejected("the splits do not show that no graph does better")


def require_better(parts: Cost, g: Dag, other: Dag) -> None:
    """The other graph has a greater value."""
    if sum(map(value_at, parts, other)) <= sum(map(value_at, parts, g)):
        raise Rejected("the other graph does no better")
