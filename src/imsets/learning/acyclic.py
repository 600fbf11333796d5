"""The best acyclic pick of parent sets, as a model for branch and cut.

In a set C of nodes, the first k in a topological order have fewer than k parents in C. So at most
|C| - k members have k or more: the cut (C, k). For k = 1 it is the cluster cut of Jaakkola and
others (2010), and for k = |C| - 1 it says that the characteristic imset is at most 1 on C.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations

import numpy as np

from imsets.algebra.bits import mask_of, members
from imsets.solvers.cutting import Model
from imsets.solvers.relaxation import Cut, Flags, Floats

_BROKEN = 0.02  # a cut that is broken by less is not worth a row
_MOST_CUTS = 40  # of each sort, in a round
_MOVES, _TENURE = 30, 7  # of the tabu search for clusters


class Cyclic(Exception):
    """Every pick has a cycle among the nodes of `args[0]`."""


class Acyclic(Model):
    """`lists[v]` maps masks of parents to values. A feature is an arrow, (parent, child)."""

    def __init__(self, lists: Sequence[Mapping[int, int]]) -> None:
        ranked = [sorted(row, key=lambda s: (-row[s], s.bit_count(), s)) for row in lists]
        self.sets = [parents for row in ranked for parents in row]
        self.groups = np.repeat(np.arange(len(lists)), list(map(len, lists)))
        self.values = [lists[v][s] for v, row in enumerate(ranked) for s in row]
        self._starts = np.searchsorted(self.groups, np.arange(len(lists))).tolist()
        self._parents = np.zeros((len(self.sets), len(lists)), bool, order="F")
        having: dict[tuple[int, int], list[int]] = defaultdict(list)
        # For each node and each of its possible parents, the ranks of the sets with that parent.
        self._ranks: list[dict[int, int]] = [defaultdict(int) for _ in lists]
        for j, (v, parents) in enumerate(zip(self.groups.tolist(), self.sets, strict=True)):
            for u in members(parents):
                having[u, v].append(j)
                self._ranks[v][u] |= 1 << j - self._starts[v]
        self._sizes = list(map(len, lists))
        self.arrows, self.features = list(having), list(map(np.array, having.values()))
        for (u, _), columns in having.items():
            self._parents[columns, u] = True
        self._seen: set[tuple[int, ...]] = set()

    def cuts(self, x: Floats) -> Iterator[Cut]:
        support = np.flatnonzero(x)
        for nodes in self._cliques(x):
            yield self._cut(nodes, nodes.bit_count() - 1)
        parents, children = self._parents[support].astype(float), self.groups[support]
        for nodes in _clusters(parents, children, x[support]):
            yield self._cut(nodes, 1)

    def _cut(self, nodes: int, k: int) -> Cut:
        inside = np.zeros(len(self._sizes), bool)
        inside[members(nodes)] = True
        flags = inside[self.groups] & (self._parents[:, inside].sum(axis=1) >= k)
        return Cut((nodes, k), flags, nodes.bit_count() - k)

    def _cliques(self, x: Floats) -> list[int]:
        """The sets of up to four nodes on which the characteristic imset of x is above 1."""
        imset: dict[int, float] = defaultdict(float)
        for j in np.flatnonzero(x).tolist():
            child, share = 1 << int(self.groups[j]), float(x[j])
            bits = [1 << u for u in members(self.sets[j])]
            for part in (part for size in (1, 2, 3) for part in combinations(bits, size)):
                imset[child + sum(part)] += share
        broken = [nodes for nodes, value in imset.items() if value > 1 + _BROKEN]
        return sorted(broken, key=imset.__getitem__, reverse=True)[:_MOST_CUTS]

    def pick(self, x: Floats) -> list[int]:
        """Order the nodes as x suggests, and move single nodes while that gains."""
        order = self._order(x)
        if len(self.sets) > len(order) and tuple(order) not in self._seen:
            self._seen.add(tuple(order))
            while sum(self._move(order, v) for v in list(order)):
                pass
        before, picked = 0, {}
        for v in order:
            picked[v], before = self._best(v, before), before | 1 << v
        return [picked[v] for v in sorted(picked)]

    def _best(self, v: int, before: int) -> int:
        """The best column of v with its parents among these nodes, or -1."""
        ruled_out = 0
        for u, ranks in self._ranks[v].items():
            if not before >> u & 1:
                ruled_out |= ranks
        rank = (~ruled_out & ruled_out + 1).bit_length() - 1
        return self._starts[v] + rank if rank < self._sizes[v] else -1

    def _order(self, x: Floats) -> list[int]:
        """Next comes the node that has most of its share of x on parents that are placed."""
        support = np.flatnonzero(x)
        parents, children = self._parents[support], self.groups[support]
        waiting, before = np.ones(len(self._sizes), bool), 0
        order: list[int] = []
        while len(order) < len(waiting):
            ready = np.bincount(children, x[support] * ~(parents @ waiting), len(waiting))
            likely = np.flatnonzero(waiting)[np.argsort(-ready[waiting], kind="stable")].tolist()
            if (v := next((v for v in likely if self._best(v, before) >= 0), None)) is None:
                raise Cyclic(sorted(likely))
            order.append(v)
            waiting[v], before = False, before | 1 << v
        return order

    def _move(self, order: list[int], v: int) -> bool:
        """Put v in its best place, and return whether that gains."""
        start = order.index(v)
        del order[start]
        before, own = 0, self._best(v, 0)
        stuck, total = int(own < 0), 0  # against v first: the nodes with no set, and the gain
        worth = [(-stuck, total)]
        for u in order:
            changes = []
            if v in self._ranks[u]:
                changes.append((self._best(u, before | 1 << v), self._best(u, before)))
            before |= 1 << u
            if u in self._ranks[v]:
                changes.append((own, own := self._best(v, before)))
            for old, new in changes:
                stuck += (new < 0) - (old < 0)
                total += (new >= 0) * self.values[new] - (old >= 0) * self.values[old]
            worth.append((-stuck, total))
        place = start if worth[start] == max(worth) else worth.index(max(worth))
        order.insert(place, v)
        return place != start


def _clusters(parents: Floats, children: np.ndarray, x: Floats) -> list[int]:
    """Sets whose members have, in all, a share below 1 of x with no parent in the set.

    A tabu search starts from each node. One more start is the nodes on or below a cycle.
    """
    n = parents.shape[1]
    own = np.eye(n)[children]
    inside: Flags = np.vstack([np.eye(n, dtype=bool), _unordered(parents, children, x)])
    starts, free_at = np.arange(n + 1), np.zeros((n + 1, n))
    found: dict[bytes, tuple[float, Flags]] = {}
    for move in range(min(_MOVES, 2 * n)):
        hits, counted, sizes = inside @ parents.T, inside[:, children] * x, inside.sum(axis=1)
        outside = hits == 0
        shares = (counted * outside).sum(axis=1)
        for i in np.flatnonzero((shares < 1 - _BROKEN) & (sizes > 1)):
            found[inside[i].tobytes()] = (shares[i] - 1) / sizes[i] ** 0.5, inside[i].copy()
        alone = (outside * x) @ own
        joining = alone - (counted * outside) @ parents
        leaving = (counted * (hits == 1)) @ parents - alone + n * (sizes <= 2)[:, None]
        flip = (np.where(inside, leaving, joining) + n * (free_at > move)).argmin(axis=1)
        inside[starts, flip] ^= True
        free_at[starts, flip] = move + _TENURE
    best = sorted(found.values(), key=lambda pair: pair[0])[:_MOST_CUTS]
    return [mask_of(np.flatnonzero(nodes).tolist()) for _, nodes in best]


def _unordered(parents: Floats, children: np.ndarray, x: Floats) -> Flags:
    """What is left when nodes that have a share of x with no parent left are taken away."""
    left = np.ones(parents.shape[1], bool)
    while len(ready := children[left[children] & (parents @ left == 0) & (x > _BROKEN)]):
        left[ready] = False
    return left
