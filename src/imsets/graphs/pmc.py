"""Minimal separators and potential maximal cliques (PMCs) of a connected graph, as bit masks.

A component D of G - S is full if N(D) = S, and S is a minimal separator if two components are.
K is a PMC, that is, a maximal clique of some minimal triangulation, exactly when no component is
full and each non-adjacent pair of K lies in some N(D) (Bouchitté and Todinca 2001).
docs/mathematics.md proves that the candidates tried here include every PMC.
"""

from collections.abc import Iterator, Sequence

from imsets.algebra.bits import members
from imsets.runtime.progress import track

# The components of the rest of the graph, each with its neighbours.
Components = Sequence[tuple[int, int]]


class TooMany(Exception):
    """There are more minimal separators or PMCs than the caller allows."""


class _Splitter(dict[int, Components]):
    """`split[region]` is the components of a region, with their neighbours in the whole graph."""

    def __init__(self, adjacency: Sequence[int]) -> None:
        super().__init__()
        self.row = {1 << v: row for v, row in enumerate(adjacency)}

    def __missing__(self, region: int) -> Components:
        found, rest, row = [], region, self.row
        while rest:
            front, before, around = rest & -rest, rest, 0
            while front:
                rest ^= front
                while front:
                    bit = front & -front
                    front ^= bit
                    around |= row[bit]
                front = around & rest
            found.append((before ^ rest, around & ~region))
        if len(self) > 200_000:
            self.clear()
        self[region] = found
        return found


def _minimal_separators(
    adjacency: Sequence[int], split: _Splitter, most: int
) -> dict[int, Components]:
    """The closure of Berry, Bordat and Cogis (2000): from S, remove S and N(v) for each v in S."""
    everything = (1 << len(adjacency)) - 1
    found: dict[int, None] = {}
    queue: list[int] = []

    def regions() -> Iterator[int]:
        yield from (everything & ~row & ~(1 << v) for v, row in enumerate(adjacency))
        for separator in queue:
            yield from (everything & ~(separator | adjacency[v]) for v in members(separator))

    for region in track(regions(), "minimal separators"):
        for _, separator in split[region]:
            if separator not in found:
                found[separator] = None
                queue.append(separator)
        if len(found) > most:
            raise TooMany(f"has more than {most:,} minimal separators")
    return {separator: split[everything ^ separator] for separator in queue}


def count_separators(adjacency: Sequence[int], most: int) -> int:
    """The number of minimal separators, or `TooMany` as soon as it passes `most`."""
    return len(_minimal_separators(adjacency, _Splitter(adjacency), most))


def _without(
    separators: dict[int, Components], bit: int, split: _Splitter
) -> dict[int, Components]:
    """The minimal separators once the last vertex is deleted: each is an old one, less it."""
    smaller: dict[int, Components] = {}
    for separator, components in separators.items():
        separator &= ~bit
        parts = [p for c in components for p in (split[c[0] ^ bit] if c[0] & bit else [c])]
        if sum(around & separator == separator for _, around in parts) > 1:
            smaller[separator] = parts
    return smaller


def _is_pmc(adjacency: Sequence[int], clique: int, components: Components) -> bool:
    borders = {around & clique for _, around in components}
    if clique in borders:
        return False
    rest = clique
    while rest:
        bit = rest & -rest
        rest ^= bit
        missing = rest & ~adjacency[bit.bit_length() - 1]
        for border in borders:
            if border & bit:
                missing &= ~border
        if missing:
            return False
    return True


def _candidates(
    old: dict[int, Components], new: dict[int, Components], bit: int, split: _Splitter
) -> Iterator[tuple[int, Components]]:
    """The sets that may become PMCs when the vertex `bit` is added, with their components."""
    tried = set()
    for separator, components in track(new.items(), "potential maximal cliques"):
        if separator & bit:
            continue
        home = next(part for part, _ in components if part & bit)
        yield separator | bit, [*(c for c in components if c[0] != home), *split[home ^ bit]]
        if separator in old:
            continue
        full = next(d for d, around in components if d != home and not separator & ~around)
        others = [c for c in components if c[0] != full]
        outside = ~(separator | full)
        for crossing in [t for t in old if not t & outside]:
            if (clique := separator | crossing) not in tried:
                sides = old[crossing]
                if sum([side & separator != 0 for side, _ in sides]) > 1:
                    tried.add(clique)
                    yield clique, others + [c for side, _ in sides for c in split[side & full]]


def potential_maximal_cliques(adjacency: Sequence[int], limit: int) -> dict[int, Components]:
    """Every PMC with its components. Each vertex but the first must have an earlier neighbour."""
    split = _Splitter(adjacency)
    # The separators of each prefix of the vertices, from the whole graph down to one vertex.
    separators = [_minimal_separators(adjacency, split, limit // len(adjacency))]
    for v in range(len(adjacency) - 1, 0, -1):
        separators.append(_without(separators[-1], 1 << v, split))
    cliques: dict[int, Components] = {1: []}
    for v in track(range(1, len(adjacency)), "vertices of a prime component"):
        bit, grown = 1 << v, dict[int, Components]()
        for clique, components in cliques.items():
            part, border, apart = bit, adjacency[v], []
            for component in components:
                if component[1] & bit:
                    part, border = part | component[0], border | component[1]
                else:
                    apart.append(component)
            if clique & ~border:
                grown[clique] = [*apart, (part, border & ~part)]
            else:
                grown[clique | bit] = components
        old = separators.pop()
        for clique, components in _candidates(old, separators[-1], bit, split):
            if clique not in grown and _is_pmc(adjacency, clique, components):
                grown[clique] = components
                if len(grown) > limit:
                    raise TooMany(f"has more than {limit:,} potential maximal cliques")
        cliques = grown
    return cliques
