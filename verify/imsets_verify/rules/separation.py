"""The proofs that a statement holds or fails in a chain graph H.

The graph itself gives the verdict, by a cut or by an active route. The rest of a proof shows the
same of the imset: that u_H - u<A,B|C> is a sum of blocks, or that a distribution keeps every
k·u_H - u<A,B|C> out of the cone.
"""

from collections.abc import Iterable, Mapping, Sequence

from . import BULK, Budget, Rejected, Set, Statement
from .bits import Bits, information, product
from .graph import Component, Graph, ancestral_set, require_active, require_separated, route_bits
from .standard import dag_imset, induced_imset
from .sums import Term, add_statement, require_zero, subtract_terms


def require_explicit(
    graph: Graph, statement: Statement, u: Mapping[Set, int], terms: Iterable[Term], budget: Budget
) -> None:
    """The terms add up to u - u<A,B|C>, where the caller knows that u_H - u is combinatorial."""
    budget.spend(len(u))
    rest = dict(u.items())
    add_statement(rest, statement, -1)
    subtract_terms(rest, terms)
    require_zero(rest, "the terms do not add up to the graph's imset less u<A,B|C>")
    require_separated(graph, statement, budget)


def require_ancestral(
    graph: Graph, statement: Statement, terms: Iterable[Term], budget: Budget
) -> None:
    """In a DAG, u_H is the ancestral subgraph's imset, plus a block for each other vertex."""
    if graph.components:
        raise Rejected("a proof inside the ancestral set needs a graph without lines")
    u = dag_imset(graph, ancestral_set(graph, statement))
    require_explicit(graph, statement, u, terms, budget)


def require_compact(
    graph: Graph, statement: Statement, dag: Graph, terms: Iterable[Term], budget: Budget
) -> None:
    """The DAG F is a minimal triangulation of H, so u_H - u_F is the sum of the others' imsets."""
    for v, parents in enumerate(graph.parents):
        if v not in graph.component and dag.parents[v] != parents:
            raise Rejected("the triangulation changes the parents of {}", {v})
    place = {v: i for i, v in enumerate(dag.order)}
    for component in graph.components:
        _require_minimal(graph, component, dag.parents, place, budget)
    require_explicit(graph, statement, dag_imset(dag, dag.order), terms, budget)


def _require_minimal(
    graph: Graph,
    component: Component,
    earlier: Sequence[Set],
    place: dict[int, int],
    budget: Budget,
) -> None:
    """Joining each vertex to its `earlier` ones triangulates the closure graph minimally."""
    _, vertices, parents = component
    fill = {v: earlier[v] - graph.parents[v] - graph.neighbours[v] for v in vertices}
    separators, extended = set[Set](), set[int | None]()
    for v in vertices:
        unjoined = [w for w in graph.neighbours[v] - earlier[v] if v not in earlier[w]]
        if lacking := graph.parents[v].union(unjoined) - earlier[v]:
            raise Rejected("the triangulation lacks the edge {} of the graph", {v, min(lacking)})
        if not earlier[v] - vertices <= parents:
            raise Rejected("the triangulation leaves the closure graph at {}", {v})
        # The earlier ones are a clique if they lie in that of the last of them.
        last = min(earlier[v] & vertices, key=place.__getitem__, default=None)
        rest, clique = earlier[v] - {last}, parents if last is None else earlier[last]
        if not rest <= clique:
            raise Rejected("the triangulation is not chordal in its order, at {}", {v})
        # One vertex may extend a whole clique. The earlier ones of any other are a separator.
        if len(rest) < len(clique) or last in extended:
            separators.add(earlier[v])
        else:
            extended.add(last)
    for separator in sorted(separators, key=len, reverse=True):
        for v in separator & vertices:
            if fill[v]:
                budget.spend(len(fill[v]) // BULK)
                fill[v] -= separator
    for v, needless in fill.items():
        if needless:
            raise Rejected("the triangulation is not minimal: {} is needless", {v, min(needless)})


def require_refuted(
    graph: Graph, statement: Statement, route: Sequence[int], bits: Bits, budget: Budget
) -> None:
    """The route is active, and the distribution obeys the graph and breaks the statement."""
    require_active(graph, statement, route)
    is_own = bits == route_bits(graph, route)
    if not is_own and product(bits, induced_imset(graph, frozenset(bits), budget), budget):
        raise Rejected("the distribution does not obey the graph: <h, u_H> is not 0")
    if information(bits, statement, budget) <= 0:
        raise Rejected("the distribution does not break the statement")
