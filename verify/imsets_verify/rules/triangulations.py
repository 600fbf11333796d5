"""The sum of the standard imsets of all minimal triangulations of a connected graph.

Vertex sets are bit masks, and N(D) is the set of neighbours of D. A component D of G - X is full
if N(D) = X. SPEC.md, section 6, proves what is used here.
"""

from collections.abc import Iterator
from functools import lru_cache
from math import prod

from . import BULK, NEW, Budget

Components = list[tuple[int, int]]  # each component D, with N(D)

_REGIONS = 100_000  # whose components are remembered, which bounds that memory


def bits(mask: int) -> Iterator[int]:
    """The members of a mask, each as a mask."""
    while mask:
        yield mask & -mask
        mask &= mask - 1


class Connected:
    """A connected graph in which each vertex but the first has a neighbour before it."""

    def __init__(self, rows: list[int], budget: Budget) -> None:
        self.budget = budget
        self.row = {1 << v: row for v, row in enumerate(rows)}
        self.whole = (1 << len(rows)) - 1
        self.components = lru_cache(_REGIONS)(self._components)

    def _components(self, region: int) -> Components:
        """The components of the subgraph on a region, with their neighbours in the whole graph."""
        found, rest, row = [], region, self.row
        while rest:
            part = todo = rest & -rest
            around = 0
            while todo:
                vertex = todo & -todo
                around |= row[vertex]
                part |= vertex
                todo = around & rest & ~part
            found.append((part, around & ~region))
            rest ^= part
        self.budget.spend(2 * region.bit_count() + len(found) * (5 + len(row) // BULK))
        return found

    def is_clique(self, vertices: int) -> bool:
        """Whether every two of these vertices are adjacent."""
        return all(vertices & ~self.row[v] == v for v in bits(vertices))

    def full(self, separator: int, within: int) -> list[int]:
        """The full components of a set, in the subgraph on `within`."""
        parts = self.components(within & ~separator)
        return [part for part, around in parts if around & within == separator]

    def minimal_separators(self) -> Iterator[int]:
        """Each set with two full components, once (Berry, Bordat and Cogis 2000)."""
        found = set()
        removals = [v | row for v, row in self.row.items()]
        removals.insert(0, removals[len(removals) // 2])  # so that a first clique splits evenly
        for removed in removals:
            for _, separator in self.components(self.whole & ~removed):
                if separator not in found:
                    found.add(separator)
                    yield separator
                    removals += [separator | self.row[v] for v in bits(separator)]

    def is_pmc(self, clique: int, components: Components) -> bool:
        """Whether no component is full, and each non-adjacent pair lies in some N(D)."""
        self.budget.spend(clique.bit_count() * len(components))
        borders = {around & clique for _, around in components}
        for v in bits(clique):
            joined = v | self.row[v]
            for border in borders:
                if border & v:
                    joined |= border
            if clique & ~joined:
                return False
        return clique not in borders

    def pmcs(self, separators: list[int]) -> dict[int, Components]:
        """The potential maximal cliques with their components. The vertices are added in turn."""
        levels = [set(separators)]  # the minimal separators of ever shorter prefixes
        for a in list(self.row)[:0:-1]:
            shrunk = {s & ~a for s in levels[-1]}
            levels.append({s for s in shrunk if len(self.full(s, a - 1)) > 1})
        found: dict[int, Components] = {1: []}
        for a in list(self.row)[1:]:
            old = {t: self.components(a - 1 & ~t) for t in levels.pop()}
            size = sum(map(len, found.values()))
            self.budget.spend(3 * size, held=3 * size)
            found = dict(self._grown(clique, parts, a) for clique, parts in found.items())
            for s in levels[-1]:
                if not s & a:
                    if self.is_pmc(s | a, parts := self.components(a - 1 & ~s)):
                        found[s | a] = parts
                    if s not in old:
                        found.update(self._crossed(s, a, old))
                        self.budget.spend(len(old), held=NEW * len(found))
        return found

    def _grown(self, clique: int, parts: Components, a: int) -> tuple[int, Components]:
        """A PMC K stays one as a is added, unless a's component is full, and then K + a is one."""
        joined, around = a, self.row[a]
        for part, border in parts:
            if border & a:
                joined, around = joined | part, around | border
        if not clique & ~around:
            return clique | a, parts
        return clique, [*[p for p in parts if not p[1] & a], (joined, around & ~joined)]

    def _crossed(self, s: int, a: int, old: dict[int, Components]) -> dict[int, Components]:
        """The PMCs S ∪ T, where T is an old separator inside S and its full component without a."""
        within = 2 * a - 1
        side = next(part for part in self.full(s, within) if not part & a)
        beyond = within & ~(s | side)
        outer, found = self.components(beyond), {}
        for t in [t for t in old if not t & beyond]:
            if sum([part & s != 0 for part, _ in old[t]]) > 1:  # T separates two vertices of S
                parts = outer + [c for part, _ in old[t] for c in self.components(part & side)]
                if self.is_pmc(s | t, parts):
                    found[s | t] = parts
        return found

    def triangulation_sum(self, separators: list[int]) -> dict[int, int]:
        """The sum, by mask. A clique tree has one more node than edges, which gives the count."""
        signed = [(clique, 1, parts) for clique, parts in self.pmcs(separators).items()]
        for s in separators:
            signed.append((s, 1 - len(self.full(s, self.whole)), self.components(self.whole & ~s)))
        fitting: dict[int, list[tuple[int, list[int]]]] = {}
        for x, sign, parts in signed:
            for border in {around for _, around in parts} - {x}:
                self.budget.spend(2 * len(parts))
                # The piece is the component of G - border that holds the rest of X.
                piece, below = x & ~border, []
                for part, around in parts:
                    if around & ~border:
                        piece |= part
                        below.append(part)
                fitting.setdefault(piece, []).append((sign, below))
        count: dict[int, int] = {}
        for piece in sorted(fitting, key=int.bit_count):
            count[piece] = sum(
                sign * prod([count[p] for p in below]) for sign, below in fitting[piece]
            )
        values = {x: -sign * prod([count[part] for part, _ in parts]) for x, sign, parts in signed}
        values[self.whole] = values.get(self.whole, 0) - sum(values.values())
        return values
