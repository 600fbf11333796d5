"""Rules about the best DAG of a family, for a sum of local scores. Sets are bit masks.

Cover: each parent set that a node may have scores no more than the value of a listed one that can
stand in for it. Bound: no acyclic pick of listed sets has values that add up to more than a target.
"""

from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from . import NEW, Budget, Rejected
from .scores import ONE, Score, members

Values = Mapping[int, int]  # for the parent sets of one node
Cut = tuple[int, int]  # (C, k): at most |C| - k members of C have k or more parents in C


class Family(NamedTuple):
    """For each node: its own tier, the parents that it must have, and those that it may have."""

    tiers: list[int]
    fixed: list[int]
    allowed: list[int]
    most: int

    def admits(self, v: int, parents: int) -> bool:
        """Whether v may have these parents."""
        within = not self.fixed[v] & ~parents and not parents & ~self.allowed[v]
        return within and parents.bit_count() <= self.most


class Split(NamedTuple):
    """The case without this arrow comes first, and then the case with it."""

    parent: int
    child: int


class Bound(NamedTuple):
    """Positive weights on cuts. They drop parent sets from a case, or close it."""

    weights: list[tuple[Cut, int]]
    closes: bool


Step = Split | Bound | None  # None closes a case by trying all orders


def require_member(family: Family, dag: list[int], budget: Budget) -> None:
    """The parent sets meet the constraints, and make no cycle."""
    for v, parents in enumerate(dag):
        if not family.admits(v, parents):
            raise Rejected("the parents of {} break the family's constraints", {v})
    left = (1 << len(dag)) - 1
    while ready := sum(1 << v for v in members(left) if not dag[v] & left):
        budget.spend(left.bit_count())
        left ^= ready
    if left:
        raise Rejected("the graph has a cycle among {}", members(left))


class _StandIns:
    """A listed set can stand in for S if those of its members that share the node's tier are in S.

    Parents in earlier tiers lie on no cycle. Sets of listed sets are masks, by rising value.
    """

    def __init__(self, family: Family, v: int, listed: Values, budget: Budget) -> None:
        budget.spend(len(listed) * (NEW + len(listed) // 1000))
        ranked = sorted(listed, key=listed.__getitem__)
        self.v, self.values = v, [listed[parents] for parents in ranked]
        self.all = (1 << len(ranked)) - 1
        self.needing: dict[int, int] = {}
        for rank, parents in enumerate(ranked):
            if not family.admits(v, parents):
                raise Rejected("{} is listed for {}, which cannot have it", members(parents), {v})
            for u in members(parents & family.tiers[v] & ~family.fixed[v]):
                self.needing[u] = self.needing.get(u, 0) | 1 << rank

    def refusal(self, parents: int) -> Rejected:
        """The error for a set that is better than all that can stand in for it."""
        cause = "the parents {} of {} may score more than any listed set that can stand in for them"
        return Rejected(cause, members(parents), {self.v})


def require_listed_cover(
    family: Family, v: int, listed: Values, scores: Values, budget: Budget
) -> None:
    """Each set that has one of these scores, and that v may have, is covered."""
    stand_ins = _StandIns(family, v, listed, budget)
    budget.spend(len(scores) * len(stand_ins.needing) * (1 + len(listed) // 1000))
    for parents, score in scores.items():
        usable = stand_ins.all
        for u, sets in stand_ins.needing.items():
            usable &= -1 if parents >> u & 1 else ~sets
        covered = usable and stand_ins.values[usable.bit_length() - 1] >= score
        if family.admits(v, parents) and not covered:
            raise stand_ins.refusal(parents)


def require_cover(
    family: Family, v: int, listed: Values, score: Score, units: int, budget: Budget
) -> None:
    """Each set that v may have is covered, with values in 1/units.

    Sets grow by later and later members. Where the ceiling less the penalty is covered, so is each
    superset: its fit is no higher, its penalty no lower, and the same set can stand in for it.
    """
    stand_ins = _StandIns(family, v, listed, budget)
    values = [value * ONE // units - score.error for value in stand_ins.values]
    free = members(family.allowed[v] & ~family.fixed[v])
    lacking = [stand_ins.all & ~stand_ins.needing.get(u, 0) for u in free]
    lacking_all = [stand_ins.all]  # at i, the listed sets that need none of free[i:]
    for sets in reversed(lacking):
        lacking_all.insert(0, lacking_all[0] & sets)
    ceiling, steps = score.ceiling(v, family.allowed[v]), 4 + len(listed) // 1000
    budget.spend(NEW * len(free))
    # A set, where its later members start, and the listed sets that need none that it passed over.
    waiting = [(family.fixed[v], 0, stand_ins.all)]
    while waiting:
        parents, start, possible = waiting.pop()
        if not (usable := possible & lacking_all[start]):
            raise stand_ins.refusal(parents)
        most = values[usable.bit_length() - 1] + score.least_penalty(v, parents)
        if ceiling <= most:
            continue
        if score.fit(v, parents) > most:
            raise stand_ins.refusal(parents)
        if parents.bit_count() < family.most:
            budget.spend(steps * (len(free) - start))
            for i in range(start, len(free)):
                waiting.append((parents | 1 << free[i], i + 1, possible))
                possible &= lacking[i]


def _size(case: Sequence[Values]) -> int:
    return sum(map(len, case), len(case))


def _longest(case: Sequence[Values]) -> int:
    return max((x.bit_length() for row in case for x in row.values()), default=0)


def _words(bits: int) -> int:
    return 1 + bits // 500


def best_worth(case: list[dict[int, int]], budget: Budget) -> int | None:
    """The worth of the best acyclic pick, if there is one.

    The best pick on a set of nodes puts one of them last, with its best parents among the others.
    """
    n, half = len(case), len(case) // 2
    words = 1 + (max(map(len, case)) + _longest(case)) // 2000
    budget.spend(words * (n << n) // 2 + NEW * sum(map(len, case)) * n, held=words << n + 2)
    nodes = []
    for v, row in enumerate(case):
        ranked = sorted(row, key=row.__getitem__)
        # For each half of the nodes and each subset, the ranked sets that need no more of the half.
        low, high = [(1 << len(ranked)) - 1], [(1 << len(ranked)) - 1]
        for u in range(n):
            table = low if u < half else high
            lacking = sum(1 << rank for rank, s in enumerate(ranked) if not s >> u & 1)
            table[:0] = [sets & lacking for sets in table]
        nodes.append((1 << v, low, high, [0, *map(row.__getitem__, ranked)]))
    best: list[int | None] = [0, *[None] * ((1 << n) - 1)]
    for done, worth in enumerate(best):
        upper, lower = divmod(done, 1 << half)
        for bit, low, high, values in nodes if worth is not None else ():
            if not done & bit and (rank := (low[lower] & high[upper]).bit_length()):
                new, old = (worth or 0) + values[rank], best[done | bit]
                if old is None or new > old:
                    best[done | bit] = new
    return best[-1]


def require_bound(
    lists: list[Values], target: int, steps: Iterable[Step], scale: int, budget: Budget
) -> None:
    """No acyclic pick is worth more than the target. Weights are in 1/scale of a unit of value.

    Charge each set the weights of the cuts in which it counts. An acyclic pick is worth at most
    Σ weight·(|C| - k) more than its charged values, as the first k of C in its order do not count.
    """
    bits = len(lists) + scale.bit_length() + _longest(lists)  # of a set with its value
    budget.spend(0, held=(held := _size(lists)) * _words(bits))  # `held` is for all open cases
    cases = [[{s: value * scale for s, value in row.items()} for row in lists]]
    nodes_of = lru_cache(1 << 12)(members)
    for step in steps:
        if not cases:
            raise Rejected("the proof goes on after its last case")
        case = cases.pop()
        budget.spend((size := _size(case)) * _words(bits), held)
        held -= size
        if step is None:
            if (best := best_worth(case, budget)) is not None and best > target * scale:
                raise Rejected("an order of the nodes gives a better DAG")
            continue
        if isinstance(step, Split):
            u, v = step
            for side in 1, 0:
                half = {s: value for s, value in case[v].items() if s >> u & 1 == side}
                cases.append([*case[:v], half, *case[v + 1 :]])
                held += _size(cases[-1])
            continue
        charged, bound = list(map(dict, case)), 0
        words = _words(bits + sum(weight for _, weight in step.weights).bit_length())
        budget.spend(0, held=size * words)
        for (nodes, k), weight in step.weights:
            bound += weight * (nodes.bit_count() - k)
            budget.spend(words * sum(len(case[v]) + 1 for v in nodes_of(nodes)) // 2)
            for v in nodes_of(nodes):
                row = charged[v]
                for s in [s for s in row if (s & nodes).bit_count() >= k]:
                    row[s] -= weight
        tops = [max(row.values(), default=0) for row in charged]
        excess = bound + sum(tops) - (target + 1) * scale  # a pick's worth is a whole number
        if not step.closes:
            rows = zip(case, charged, tops, strict=True)
            cases.append([{s: r[s] for s in r if top - c[s] <= excess} for r, c, top in rows])
            held += _size(cases[-1])
        elif excess >= 0 and all(case):
            raise Rejected("the weights on the cuts do not close a case")
    if cases:
        raise Rejected("the proof leaves a case open")
