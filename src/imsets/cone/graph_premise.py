"""Structural implication with a graph among the premises.

The graph stands for its standard imset. Where that is too large, a few of its statements stand for
it, and more are added for as long as the counterexample that is found breaks the graph.
"""

from collections.abc import Iterator
from itertools import islice

from imsets.algebra import Variables, elementary_statements
from imsets.algebra.bits import mask_of, members
from imsets.algebra.terms import Term
from imsets.cone.functions import Bits, gap
from imsets.cone.implication import Answer, Shortcut, decide
from imsets.cone.triplets import Triplet, Weights, add, normal, renamed
from imsets.graphs import ChainGraph
from imsets.graphs.batch import separated_all
from imsets.graphs.decomposition import Decomposer
from imsets.graphs.primes import DEFAULT_LIMIT
from imsets.graphs.separation import Separation, route_xors, search
from imsets.runtime.budget import Budget

_MOST_ROUTES = 20  # each costs a pass over the graph
_FEW = 6  # on so few variables, the search starts with all that the graph says of them


def term_weights(terms: list[Term]) -> Weights:
    """The blocks of these terms."""
    weights: Weights = {}
    add(weights, ((normal(*map(mask_of, b)), t.weight) for t in terms for b in t.triplets()))
    return weights


def graph_terms(graph: ChainGraph, found: Separation, limit: int = DEFAULT_LIMIT) -> list[Term]:
    """u_H - u<A,B|C>, for a statement that holds."""
    decomposer = Decomposer(graph, limit)
    return decomposer.explicit(found).all_terms(decomposer.shared)


def graph_blocks(graph: ChainGraph, limit: int = DEFAULT_LIMIT) -> Weights:
    """u_H as a sum of blocks: the graph prover's decomposition, with nothing to prove."""
    return term_weights(
        graph_terms(graph, Separation(([], [], []), [], set(), set(), set()), limit)
    )


def undirected_blocks(rows: dict[int, int], limit: int) -> Weights:
    """`graph_blocks`, given each vertex's neighbours as a mask."""
    vertices = list(rows)
    near = [[i for i, w in enumerate(vertices) if row >> w & 1] for row in rows.values()]
    graph = ChainGraph.from_indices(Variables(map(str, vertices)), [()] * len(rows), near)
    return {renamed(block, vertices): w for block, w in graph_blocks(graph, limit).items()}


def search_triplet(graph: ChainGraph, triplet: Triplet) -> Separation:
    """`search`, for bit masks."""
    a, b, c = map(members, triplet)
    return search(graph, a, b, c)


def route_bits(graph: ChainGraph, route: list[int]) -> Bits:
    """The distribution of an active route."""
    return Bits({v: list(map(mask_of, row)) for v, row in route_xors(graph, route).items()})


def obeying_route(graph: ChainGraph, found: Separation, given: Weights) -> list[int] | None:
    """An active route whose distribution obeys the other premises too, if one turns up.

    When a route breaks a premise, the search goes on without one of that premise's variables.
    """
    a, b, c = found.statement
    removals = [frozenset[int]()]
    for removed in islice(removals, _MOST_ROUTES):
        route = search(_isolated(graph, removed), a, b, c).route if removed else found.route
        if route:
            bits = route_bits(graph, route)
            if (broken := next((t for t in given if gap(bits, t)), None)) is None:
                return route
            removals += [removed | {v} for v in members(sum(broken)) if v in bits.xors]
    return None


def _isolated(graph: ChainGraph, vertices: frozenset[int]) -> ChainGraph:
    """The graph without the edges at these vertices."""
    parents, neighbours = (
        [() if v in vertices else set(row) - vertices for v, row in enumerate(rows)]
        for rows in (graph.parents, graph.neighbours)
    )
    return ChainGraph.from_indices(graph.variables, parents, neighbours)


def decide_sparingly(
    graph: ChainGraph, given: Weights, goal: Triplet, budget: Budget, shortcut: Shortcut, limit: int
) -> tuple[Weights, Answer]:
    """Some statements of the graph, and an answer from those that is right for all of them."""
    mentioned = graph.variables.of_mask(mask_of(v for t in (goal, *given) for v in members(sum(t))))
    asked = list(elementary_statements(mentioned)) if len(mentioned) <= _FEW else []
    verdicts = zip(asked, separated_all(graph, asked), strict=True)
    uses = {normal(*s.masks(graph.variables)): 1 for s, holds in verdicts if holds}
    while True:
        answer = decide(given | uses, goal, budget, shortcut)
        if isinstance(answer, dict):
            return {t: 1 for t in uses if answer.get(t, 0) < 0 and t not in given}, answer
        broken = [t for t in _statements_on(graph, mask_of(answer.on), limit) if gap(answer, t)]
        if not broken:
            return uses, answer
        uses |= dict.fromkeys(broken, 1)
        budget.tick()


def _statements_on(graph: ChainGraph, on: int, limit: int) -> Iterator[Triplet]:
    """Statements of the graph that imply all the others, if the vertices outside `on` are constant.

    Given its parents, a component is independent of what precedes it, and obeys its closure graph.
    """
    before = 0
    for k in sorted({graph.component_of[v] for v in members(on)}):
        own, parents = mask_of(graph.components[k]), mask_of(graph.component_parents[k])
        if before & ~parents:
            yield normal(own & on, before & ~parents, parents)
        before |= own & on
        rows, constant = {}, 0
        for v in members((own | parents) & on):
            row = mask_of(graph.adjacent[v]) & (own | parents)
            row |= parents ^ 1 << v if parents >> v & 1 else 0
            rows[v], constant = row & on, constant | row & ~on
        yield from ((a, b, c | constant) for a, b, c in undirected_blocks(rows, limit))
