"""y0. It calls bidirected edges undirected."""

from y0.algorithm import conditional_independencies
from y0.dsl import Variable
from y0.graph import NxMixedGraph

from imsets.conformance import Graph, implements


@implements("separation", "dag", "mixed")
def are_d_separated(graph: Graph, a: list[str], b: list[str], c: list[str]) -> bool:
    mixed = NxMixedGraph.from_str_edges(graph.vertices, graph.arrows, graph.bidirected)
    xs, ys, given = (list(map(Variable, names)) for names in (a, b, c))
    test = conditional_independencies.are_d_separated  # sets are separated if all their pairs are
    return all(test(mixed, x, y, conditions=given).separated for x in xs for y in ys)
