"""The standard imset u_H: δ_N - δ_∅, plus δ_pa(C) + r(closure graph of C) for each component C.

For an undirected graph G on V, write r(G) = u_G - δ_V, with u_G as in formula 6 of Kashimura and
Takemura. Where a clique S cuts off a set D, r(G) = r(G on D ∪ S) + δ_S + r(G - D). For a prime G,
r(G) = -δ_V + the sum of u over its minimal triangulations, and that sum is 0 if G is complete.
"""

from collections.abc import Collection, Iterator, Mapping
from functools import lru_cache
from heapq import heappop, heappush
from types import MappingProxyType

from . import BULK, NEW, Budget, Set, TooLarge
from .graph import Graph, reach
from .sums import Imset, add, add_steps
from .triangulations import Connected, bits

Rows = dict[int, set[int]]

_LOW_DEGREE = 32  # eliminating a vertex costs the square of its degree


@lru_cache(maxsize=2)
def standard_imset(graph: Graph, limit: int) -> Mapping[Set, int]:
    """u_H. Successive certificates about one graph share it, so it has a budget of its own."""
    return MappingProxyType(_derive(graph, Budget(limit)))


def induced_imset(graph: Graph, on: Set, budget: Budget) -> Imset:
    """The standard imset of the subgraph on some vertices."""
    vertices = sorted(on)
    number = {v: i for i, v in enumerate(vertices)}
    parents, neighbours = (
        [frozenset(map(number.__getitem__, rows[v] & on)) for v in vertices]
        for rows in (graph.parents, graph.neighbours)
    )
    read = sum(min(len(graph.parents[v]) + len(graph.neighbours[v]), len(on)) for v in on)
    budget.spend(NEW * len(on) + read // BULK + sum(map(len, parents + neighbours)))
    try:
        imset = _derive(Graph(parents, neighbours), budget)
    except TooLarge as error:
        raise TooLarge(str(error), *([vertices[i] for i in s] for s in error.about)) from None
    return {frozenset([vertices[i] for i in where]): value for where, value in imset.items()}


def dag_imset(graph: Graph, vertices: Collection[int]) -> Imset:
    """δ_vertices - δ_∅, plus δ_pa(v) - δ_family(v) for each of them that has no line."""
    imset: Imset = {frozenset(): -1}
    add(imset, frozenset(vertices), 1)
    alone = (v for v in vertices if v not in graph.component)
    add_steps(imset, ((frozenset([v]), graph.parents[v]) for v in alone), 1)
    return imset


def _derive(graph: Graph, budget: Budget) -> Imset:
    imset = dag_imset(graph, range(len(graph.parents)))
    for _, vertices, parents in graph.components:
        budget.spend(len(parents) ** 2, held=2 * len(parents) ** 2)
        rows = {p: set(parents - {p}) for p in parents}
        for v in vertices:
            rows[v] = set(graph.neighbours[v] | graph.parents[v])
            for p in graph.parents[v]:
                rows[p].add(v)
        add(imset, parents, 1)
        _add_closure(imset, rows, budget)
    return imset


def _is_clique(rows: Rows, vertices: Set) -> bool:
    return all(len(rows[v] & vertices) == len(vertices) - 1 for v in vertices)


def _quick_splits(rows: Rows) -> Iterator[tuple[Set, Set]]:
    """Sets D with cliques that cut them off from what is left, and last that rest.

    It eliminates vertices of low degree. This only saves time: it need not find every split.
    """
    remaining, filled = set(rows), {v: set(row) for v, row in rows.items()}
    heap = sorted((len(row), v) for v, row in rows.items())
    while heap and heap[0][0] <= _LOW_DEGREE:
        degree, v = heappop(heap)
        if v in filled and degree == len(filled[v]):
            border = frozenset(filled.pop(v))
            for w in border:
                filled[w] |= border
                filled[w] -= {v, w}
                heappush(heap, (len(filled[w]), w))
            if _is_clique(rows, border):
                inner = frozenset(reach([v], lambda w: rows[w] & remaining, avoid=border))
                remaining.difference_update(inner)
                yield inner, border
    if remaining:
        yield frozenset(remaining), frozenset()


def _add_closure(imset: Imset, rows: Rows, budget: Budget) -> None:
    """imset += r(G), for a connected graph G."""
    parts = []
    for inner, border in _quick_splits(rows):
        parts.append(inner | border)
        if border:
            add(imset, border, 1)
    while parts:
        part = parts.pop()
        if _is_clique(rows, part):
            add(imset, part, -1)
        else:
            parts += _add_prime_or_split(imset, rows, part, budget)


def _add_prime_or_split(imset: Imset, rows: Rows, part: Set, budget: Budget) -> list[Set]:
    """Add r of a prime part. Any other is split at a clique, and its halves are returned."""

    def require_within_limit(size: int) -> None:
        if size > budget.limit:
            raise TooLarge(
                "the prime component on or within {} has too many minimal separators for the "
                f"limit of {budget.limit}; raise it with --limit N",
                part,
            )

    require_within_limit(len(part) ** 2 // 4)
    budget.spend(len(part) ** 2)
    order = reach([min(part)], lambda v: rows[v] & part)
    bit = {v: 1 << i for i, v in enumerate(order)}
    graph = Connected([sum(bit[w] for w in rows[v] & part) for v in order], budget)

    def vertices(mask: int) -> Set:
        return frozenset([order[v.bit_length() - 1] for v in bits(mask)])

    separators = []
    for separator in graph.minimal_separators():
        if graph.is_clique(separator):
            inner = vertices(graph.full(separator, graph.whole)[0])
            add(imset, vertices(separator), 1)
            return [inner | vertices(separator), part - inner]
        separators.append(separator)
        require_within_limit(len(separators) * len(part))
    add(imset, part, -1)
    for mask, value in graph.triangulation_sum(separators).items():
        budget.spend(2 * NEW * mask.bit_count())
        add(imset, vertices(mask), value)
    return []
