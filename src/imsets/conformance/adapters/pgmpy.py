"""pgmpy. Its `triangulate` is a heuristic that does not claim minimality, so it is left out."""

from typing import Any

from pgmpy.base import DAG, UndirectedGraph
from pgmpy.independencies import Independencies

from imsets.conformance import Graph, implements


def _dag(graph: Graph) -> Any:
    return graph.into(DAG())


@implements("separation", "dag")
def is_dseparated(graph: Graph, a: list[str], b: list[str], c: list[str]) -> bool:
    dag = _dag(graph)  # sets are separated exactly when all their pairs are
    return not any(dag.is_dconnected(x, y, c) for x in a for y in b)


@implements("equivalence", "dag")
def is_iequivalent(graph: Graph, other: Graph) -> Any:
    return _dag(graph).is_iequivalent(_dag(other))


@implements("essential-graph")
def to_pdag(graph: Graph) -> Graph:
    pdag = _dag(graph).to_pdag()
    return Graph(pdag.nodes, pdag.directed_edges, pdag.undirected_edges)


@implements("moral-graph", "dag")
def moralize(graph: Graph) -> Any:
    return _dag(graph).moralize()


@implements("chordality")
def is_triangulated(graph: Graph) -> Any:
    return graph.into(UndirectedGraph()).is_triangulated()


@implements("implication", "semigraphoid")
def entails(variables: list[str], given: list[Any], then: list[list[str]]) -> Any:
    return Independencies(*given).entails(Independencies(then))
