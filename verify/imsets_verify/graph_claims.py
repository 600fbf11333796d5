"""How the graph of a claim is printed, and matched with text given separately."""

from .reading import Variables
from .rules.graph import Graph
from .text import Matcher, arrows, each, graph_items, require_same


def _edges(variables: Variables, graph: Graph) -> list[str]:
    names = variables.quoted
    pairs = [(v, w) for v, row in enumerate(graph.neighbours) for w in sorted(row) if v < w]
    lines = [" -- ".join(sorted([names[v], names[w]])) for v, w in pairs]
    return arrows(variables, list(graph.parents)) + lines


def describe_graph(variables: Variables, graph: Graph) -> str:
    """The vertices and the edges."""
    edges = "; ".join(_edges(variables, graph)) or "no edges"
    return f"the graph on {{{', '.join(variables.quoted)}}}: {edges}"


def graph_matcher(variables: Variables, graph: Graph) -> Matcher:
    """A test that each text has the same vertices and the same edges."""

    def match(text: str) -> None:
        require_same("graph", graph_items(text), {*variables.quoted, *_edges(variables, graph)})

    return each(match)
