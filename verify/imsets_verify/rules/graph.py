"""Chain graphs, and the two rules that read a verdict off one: a cut and an active route."""

from collections.abc import Callable, Iterable, Sequence
from collections.abc import Set as Members
from itertools import chain, compress, pairwise
from types import MappingProxyType
from typing import NamedTuple

from . import BULK, Budget, Rejected, Set, Statement
from .bits import Bits


class Component(NamedTuple):
    """Two or more vertices that lines connect, the least of them, and their parents."""

    leader: int
    vertices: Set
    parents: Set


def reach(
    start: Iterable[int], step: Callable[[int], Members[int]], avoid: Iterable[int] = ()
) -> list[int]:
    """All that steps lead to from `start` without entering `avoid`, in breadth-first order."""
    found = list(start)
    seen = {*found, *avoid}
    for v in found:
        if new := step(v) - seen:
            seen |= new
            found += sorted(new)
    return found


class Graph:
    """A chain graph, which never changes. `component` knows only the vertices that have a line."""

    def __init__(self, parents: Sequence[Set], neighbours: Sequence[Set]) -> None:
        self.parents, self.neighbours = tuple(parents), tuple(neighbours)
        component: dict[int, Component] = {}
        for v in compress(range(len(neighbours)), neighbours):
            if v in neighbours[v] or any(v not in neighbours[w] for w in neighbours[v]):
                raise Rejected("the graph has a loop, or a line that only one of its ends lists")
            if v not in component:
                vertices = frozenset(reach([v], neighbours.__getitem__))
                above = frozenset(chain.from_iterable(parents[w] for w in vertices))
                component |= dict.fromkeys(vertices, Component(v, vertices, above))
        self.component = MappingProxyType(component)
        self.components = tuple(dict.fromkeys(component.values()))
        self.order = tuple(self._children_first())

    def _children_first(self) -> list[int]:
        """Contract each component to its leader, then remove childless vertices in turn.

        That leaves none unless there is a directed cycle, such as a loop or a double edge.
        """
        above: Sequence[Iterable[int]] = self.parents
        if leader := {v: component.leader for v, component in self.component.items()}:
            rows: list[list[int]] = [[] for _ in above]
            for v, row in enumerate(above):
                rows[leader.get(v, v)] += [leader.get(p, p) for p in row]
            above = rows
        children = [0] * len(above)
        for p in chain.from_iterable(above):
            children[p] += 1
        removed = [v for v, count in enumerate(children) if not count]
        for v in removed:
            for p in above[v]:
                children[p] -= 1
                if not children[p]:
                    removed.append(p)
        if len(removed) != len(above):
            raise Rejected("the graph is not a chain graph: it has a directed cycle")
        return removed

    def adjacent(self, v: int, w: int) -> bool:
        """Whether an edge joins two vertices."""
        return w in self.neighbours[v] or w in self.parents[v] or v in self.parents[w]


def ancestral_set(graph: Graph, statement: Statement) -> list[int]:
    """The closure of ABC under parents and neighbours."""
    return reach(chain(*statement), lambda v: graph.parents[v] | graph.neighbours[v])


def require_separated(graph: Graph, statement: Statement, budget: Budget) -> None:
    """C must cut A from B in the moral graph of the ancestral set of ABC."""
    if found := joined(graph, statement, budget):
        raise Rejected("C is no cut: the ancestral moral graph joins A to {}", found)


def joined(graph: Graph, statement: Statement, budget: Budget) -> Set:
    """The part of B that C does not cut from A.

    Each component gets an extra vertex, numbered below 0, through which its parents are joined.
    """
    a, b, c = statement
    ancestral = ancestral_set(graph, statement)
    arrows: dict[int, list[int]] = {}
    for v in ancestral:
        extra = -1 - (graph.component[v].leader if v in graph.component else v)
        for p in graph.parents[v]:
            arrows.setdefault(p, []).extend((v, extra))
            arrows.setdefault(extra, []).append(p)
    budget.spend(
        sum(6 + 2 * len(graph.parents[v]) + len(graph.neighbours[v]) // BULK for v in ancestral)
    )

    def moral(v: int) -> Set:
        own = graph.parents[v] | graph.neighbours[v] if v >= 0 else frozenset()
        return own.union(arrows.get(v, ()))

    return b.intersection(reach(a, moral, avoid=c))


def sections(graph: Graph, route: Sequence[int]) -> list[tuple[list[int], bool]]:
    """A walk's maximal stretches of lines. Arrows enter a collider, marked True, at both ends."""
    found, stretch, entered = [], [route[0]], False
    for v, w in pairwise(route):
        if not graph.adjacent(v, w):
            raise Rejected("the route uses an edge that the graph lacks")
        if w not in graph.neighbours[v]:
            found.append((stretch, entered and w in graph.parents[v]))
            stretch, entered = [], v in graph.parents[w]
        stretch.append(w)
    return [*found, (stretch, False)]


def require_active(graph: Graph, statement: Statement, route: Sequence[int]) -> None:
    """The route leads from A to B, and its colliders, and no other sections, meet C."""
    a, b, c = statement
    if route[0] not in a or route[-1] not in b:
        raise Rejected("the route is not a list of vertices from A to B")
    if any(collider == c.isdisjoint(vertices) for vertices, collider in sections(graph, route)):
        raise Rejected("the route is not active")


def route_bits(graph: Graph, route: Sequence[int]) -> Bits:
    """The route's own distribution, which obeys the graph: x0, x0 + x1 at a collider, x1, ..."""
    xors: dict[int, set[Set]] = {}
    bit = 0
    for vertices, collider in sections(graph, route):
        for v in vertices:
            xors.setdefault(v, set()).add(frozenset([bit, bit + 1] if collider else [bit]))
        bit += collider
    return {v: frozenset(row) for v, row in xors.items()}
