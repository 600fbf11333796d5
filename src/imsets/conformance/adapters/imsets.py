"""imsets' own public functions. The direct ones are held against the certified answers."""

from itertools import combinations
from typing import Any

import imsets
from imsets.conformance import Graph, implements


@implements("separation", "dag", "undirected", "chain", "mixed")
def separated(graph: Graph, a: list[str], b: list[str], c: list[str]) -> Any:
    return imsets.separated(graph.imsets_graph, imsets.Statement(a, b, c))


@implements("equivalence", "dag", "chain", "mixed")
def equivalent(graph: Graph, other: Graph) -> Any:
    return imsets.equivalent(graph.imsets_graph, other.imsets_graph)


def _direct(name: str, *classes: str) -> Any:
    """Answer a task by the function of imsets that has its name."""

    @implements(name, *classes)
    def answer(graph: Graph) -> Any:
        return getattr(imsets, name)(graph.chain_graph)

    answer.__name__ = name
    return answer


essential_graph = _direct("essential_graph")
largest_chain_graph = _direct("largest_chain_graph", "dag", "chain")
moral_graph = _direct("moral_graph", "dag", "chain")
standard_imset = _direct("standard_imset", "dag", "undirected", "chain")
characteristic_imset = _direct("characteristic_imset", "dag", "undirected", "chain")


@implements("mag", "dag", "mixed")
def mag(graph: Graph) -> Any:
    return imsets.maximal_ancestral_graph(graph.imsets_graph)


@implements("pag", "dag", "mixed")
def pag(graph: Graph) -> Any:
    return imsets.partial_ancestral_graph(graph.imsets_graph)


@implements("minimal-separator", "dag", "undirected", "chain", "mixed")
def smallest_separator(
    graph: Graph, a: list[str], b: list[str], included: list[str], allowed: list[str]
) -> list[str] | None:
    free = [v for v in allowed if v not in included]
    sets = ([*included, *more] for k in range(len(free) + 1) for more in combinations(free, k))
    return next((given for given in sets if separated(graph, a, b, given)), None)


@implements("chordality")
def is_chordal(graph: Graph) -> bool:
    return imsets.chordless_cycle(graph.chain_graph) is None


@implements("minimal-triangulation")
def minimal_triangulation(graph: Graph) -> Any:
    *_, last = imsets.minimal_triangulations(graph.chain_graph)
    return last


@implements("prime-components")
def prime_components(graph: Graph) -> dict[str, Any]:
    separators = imsets.clique_separators(graph.chain_graph)
    return {
        "components": [prime.vertices for prime in imsets.prime_components(graph.chain_graph)],
        "separators": [names for names, count in separators.items() for _ in range(count)],
    }


@implements("implication", "semigraphoid")
def derives(variables: list[str], given: list[Any], then: list[list[str]]) -> bool:
    premises = [imsets.Statement(*sets) for sets in given]
    return imsets.Statement(*then) in imsets.semigraphoid_closure(premises, variables=variables)


@implements("implication", "structural")
def implies(variables: list[str], given: list[Any], then: list[list[str]]) -> bool:
    premises = [imsets.Statement(*sets) for sets in given]
    goal = imsets.Statement(*then)
    return imsets.implies(premises, goal, variables=variables, structural=True).holds


@implements("implication", "probabilistic")
def entails(variables: list[str], given: list[Any], then: list[list[str]]) -> bool:
    premises = [imsets.Statement(*sets) for sets in given]
    return imsets.implies(premises, imsets.Statement(*then), variables=variables).holds
