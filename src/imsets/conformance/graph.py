"""The graph that a Python function is given. The worker imports this (see start.py)."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from imsets.graphs import ChainGraph

Pair = tuple[str, str]


@dataclass
class Graph:
    """A graph as plain lists: `arrows` are (parent, child), and `lines` are undirected edges.

    >>> print(Graph(["a", "b", "c"], arrows=[("b", "a")]))
    b -> a; c
    """

    vertices: list[str]
    arrows: list[Pair]
    lines: list[Pair]

    def __init__(
        self,
        vertices: Iterable[str],
        arrows: Iterable[Sequence[str]] = (),
        lines: Iterable[Sequence[str]] = (),
    ) -> None:
        self.vertices = list(vertices)
        self.arrows = [(a, b) for a, b in arrows]
        self.lines = [(a, b) for a, b in lines]

    @classmethod
    def of(cls, graph: "ChainGraph") -> "Graph":
        """The vertices and edges of a chain graph."""
        return cls(graph.variables, graph.arrows(), graph.lines())

    @cached_property
    def chain_graph(self) -> "ChainGraph":
        """The same graph as imsets' own type, built on first use."""
        from imsets.graphs import ChainGraph

        return ChainGraph(self.vertices, self._edges())

    def _edges(self) -> list[tuple[str, str, str]]:
        return [(a, "->", b) for a, b in self.arrows] + [(a, "--", b) for a, b in self.lines]

    def into(self, empty: Any) -> Any:
        """Add the vertices and edges, in order, to a graph with networkx's methods; return it.

        >>> import networkx as nx
        >>> list(Graph("ab", arrows=["ba"]).into(nx.DiGraph()).edges)
        [('b', 'a')]
        """
        empty.add_nodes_from(self.vertices)
        empty.add_edges_from(self.arrows + self.lines)
        return empty

    def to_json(self) -> dict[str, Any]:
        """The form that the protocol uses."""
        return {"vertices": self.vertices, "arrows": self.arrows, "lines": self.lines}

    def __str__(self) -> str:
        try:
            from imsets.algebra.notation import quote
        except ImportError:  # in another environment
            return repr(self)
        joined = {v for edge in self.arrows + self.lines for v in edge}
        items = [f"{quote(a)} {mark} {quote(b)}" for a, mark, b in self._edges()]
        return "; ".join(items + [quote(v) for v in self.vertices if v not in joined]) or "(empty)"

    def __repr__(self) -> str:
        edges = (f", {key}={v}" for key, v in (("arrows", self.arrows), ("lines", self.lines)) if v)
        return f"Graph({self.vertices}{''.join(edges)})"


def arguments(request: dict[str, Any]) -> list[Any]:
    """The arguments with which a Python function is asked a request."""
    if "then" in request:
        return [request["variables"], request["given"], request["then"]]
    graphs = [Graph(**request[key]) for key in ("graph", "other") if key in request]
    return [*graphs, *request.get("statement", ())]
