"""Rules about the hull of the characteristic imsets c_G of a family that the checker lists.

A vertex is the collection of sets where c_G is 1, so equivalent DAGs are one vertex. Every DAG has
a node with no child, so each DAG on a set S is one on S - v, with parents there for v.
"""

from collections.abc import Iterable, Iterator
from graphlib import CycleError, TopologicalSorter
from itertools import combinations

from . import NEW, Budget, Rejected, Set
from .polytope import Cost, Dag, Mixture, Point
from .sums import Imset, add

Vertex = frozenset[Set]

KINDS = ("all-dags", "chordal", "skeleton", "hull")
_WORD = 512  # bits of a number that are added in one step


def require_acyclic(dag: Dag) -> None:
    """No node is its own ancestor."""
    try:
        TopologicalSorter(dict(enumerate(dag))).prepare()
    except CycleError:
        raise Rejected("a graph has a directed cycle") from None


def _subsets(of: Set, budget: Budget) -> Iterator[Set]:
    size = (NEW + len(of)) << len(of)
    budget.spend(size, held=size)
    return (frozenset(t) for k in range(len(of) + 1) for t in combinations(of, k))


def _star(v: int, parents: Set, budget: Budget) -> Vertex:
    return frozenset(t | {v} for t in _subsets(parents, budget) if t)


def vertex(dag: Dag, budget: Budget) -> Vertex:
    """The sets in which some node has all the others as parents. They count as held for good."""
    found: set[Set] = set()
    for v, parents in enumerate(dag):
        budget.spend(NEW * (NEW + len(parents)) << len(parents))
        found |= _star(v, parents, budget)
    return frozenset(found)


def vertices(kind: str, n: int, given: list[Dag], budget: Budget) -> set[Vertex]:
    """All vertices of a family. A chordal graph is a DAG in which all parent sets are cliques."""
    if kind == "hull":
        return {vertex(dag, budget) for dag in given}
    adjacent = [set[int]() for _ in range(n)]
    for v, parents in enumerate(given[0] if given else []):
        for a in parents:
            adjacent[v].add(a)
            adjacent[a].add(v)
    layer: dict[Set, set[Vertex]] = {frozenset(): {frozenset()}}
    for _ in range(n):
        smaller, layer, held = layer, {}, 0
        for old, found in smaller.items():
            for v in set(range(n)) - old:
                held += 3 * NEW + len(old)
                budget.spend(5 * NEW + len(old), held)
                grown = layer.setdefault(old | {v}, set())
                for parents in [old & adjacent[v]] if given else _subsets(old, budget):
                    star, free = _star(v, parents, budget), kind != "chordal" or len(parents) < 2
                    for c in found:
                        budget.spend(NEW + len(c) + len(star), held)
                        if (free or parents in c) and (new := c | star) not in grown:
                            grown.add(new)
                            held += 2 * NEW + 2 * len(new)
    return layer[frozenset(range(n))]


def _flat(parts: Cost) -> Imset:
    return {t | {v}: value for v, part in enumerate(parts) for t, value in part.items()}


def costs(listed: Iterable[Vertex], parts: Cost, budget: Budget) -> dict[Vertex, int]:
    """<w, c_G> at each vertex."""
    w, found = _flat(parts), {}
    words = 1 + max((value.bit_length() for value in w.values()), default=0) // _WORD
    for c in listed:
        budget.spend((NEW + 2 * len(c)) * words)
        found[c] = sum([w.get(t, 0) for t in c])
    return found


def _sums(mixture: Mixture, budget: Budget) -> tuple[Imset, int]:
    """The weighted sum of the c_G, and the sum of the weights."""
    sums: Imset = {}
    for weight, dag in mixture:
        for t in vertex(dag, budget):
            add(sums, t, weight)
        budget.spend(0, held=len(sums) * (NEW + weight.bit_length() // 64))
    return sums, sum(weight for weight, _ in mixture)


def require_mean(mixture: Mixture, point: Point, budget: Budget) -> None:
    """The weighted mean of the c_G is the point."""
    (sums, total), x = _sums(mixture, budget), _flat(point.parts)
    if sums.keys() != x.keys() or any(sums[t] * point.denominator != x[t] * total for t in x):
        raise Rejected("the mixture is not the point")


def require_edge(values: dict[Vertex, int], g: Vertex, h: Vertex) -> None:
    """Two vertices form an edge if a cost is largest at them alone."""
    top = max(values.values())
    if {c for c, value in values.items() if value == top} != {g, h}:
        raise Rejected("the cost is not largest at the two graphs alone")


def require_no_edge(g: Vertex, h: Vertex, mixture: Mixture, budget: Budget) -> None:
    """They do not if a mean of other vertices lies between them."""
    if any(vertex(dag, budget) in (g, h) for _, dag in mixture):
        raise Rejected("the mixture must have only other vertices")
    sums, total = _sums(mixture, budget)
    shares = {sums.get(t, 0) for t in g - h} | {total - sums.get(t, 0) for t in h - g}
    if len(shares) != 1 or not sums.keys() <= g | h or any(sums.get(t) != total for t in g & h):
        raise Rejected("the mixture is not between the two graphs")


def require_outside(values: dict[Vertex, int], point: Point, parts: Cost, bound: int) -> None:
    """The point costs more than every vertex."""
    if max(values.values()) > bound:
        raise Rejected("a graph of the family breaks the inequality")
    x = _flat(point.parts)
    if sum(value * x.get(t, 0) for t, value in _flat(parts).items()) <= bound * point.denominator:
        raise Rejected("the point does not violate the inequality")


def require_optimal(values: dict[Vertex, int], g: Vertex) -> None:
    """No vertex has a greater value."""
    if values[g] < max(values.values()):
        raise Rejected("a graph of the family does better")


def require_better(values: dict[Vertex, int], g: Vertex, other: Vertex) -> None:
    """The other graph has a greater value."""
    if values[other] <= values[g]:
        raise Rejected("the other graph does no better")
