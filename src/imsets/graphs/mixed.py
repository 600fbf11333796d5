"""Graphs with hidden variables: bidirected edges, and latent and selected vertices.

One mechanism covers ADMGs, ancestral graphs and chain mixed graphs. Each a <-> b stands for a
hidden parent of a and b. A statement about observed vertices holds when it holds in the resulting
chain graph, given the selected vertices as well.
"""

from collections.abc import Iterable
from functools import cached_property
from typing import Any

from imsets.algebra import Statement, Variables, parse_statement
from imsets.algebra.notation import abridged, quote, quote_vertex
from imsets.graphs.chain_graph import ChainGraph, Edge, NotChainGraph, edge_text, refuse_edge
from imsets.runtime.display import Displayed
from imsets.runtime.errors import InputError

CIRCLE_MARKS = ("o->", "o-o", "o--")  # the circle is at the first vertex
_SYMMETRIC = ("--", "<->", "o-o")


class MixedGraph(Displayed):
    """An immutable graph with arrows, lines, bidirected edges, and latent and selected vertices.

    `variables` are all that were drawn, and `observed` those that are neither latent nor selected.
    `drawn` is the chain graph of the arrows and lines, and `pairs` holds the bidirected edges as
    increasing vertex numbers. A pair may have a bidirected edge beside an arrow or a line.

    >>> graph = MixedGraph(edges=[("a", "<->", "b"), ("u", "->", "a")], latent=["u"])
    >>> print(graph)
    u -> a; a <-> b; u [latent]
    >>> graph.observed
    Variables(['a', 'b'])
    """

    def __init__(
        self,
        vertices: Iterable[str] = (),
        edges: Iterable[Edge] = (),
        latent: Iterable[str] = (),
        selected: Iterable[str] = (),
    ) -> None:
        """Vertices that only `edges` or the marks name come last. An edge may be repeated."""
        edges = list(edges)
        self._set_vertices(vertices, edges, latent, selected)
        position, pairs = self.variables.position, set()
        for edge in edges:
            if edge[1] not in ("->", "--", "<->"):
                refuse_edge(edge, f"{edge_text(edge)} is none of the edges ->, -- and <->")
            if edge[1] == "<->":
                v, w = position[edge[0]], position[edge[2]]
                if v == w:
                    refuse_edge(edge, f"{edge_text(edge)} is a loop")
                pairs.add((v, w) if v < w else (w, v))
        self.pairs: tuple[tuple[int, int], ...] = tuple(sorted(pairs))
        try:
            self.drawn = ChainGraph(self.variables, [edge for edge in edges if edge[1] != "<->"])
        except NotChainGraph as error:  # its edges are not the whole of this graph
            raise InputError(str(error)) from None

    def _set_vertices(
        self,
        vertices: Iterable[str],
        edges: list[Edge],
        latent: Iterable[str],
        selected: Iterable[str],
    ) -> None:
        latent, selected = ([s] if isinstance(s, str) else list(s) for s in (latent, selected))
        named = [name for edge in edges for name in edge[:3:2]]
        self.variables = Variables.of(vertices) | [*named, *latent, *selected]
        self.latent = self.variables.ordered(set(latent))
        self.selected = self.variables.ordered(set(selected))
        if both := set(latent) & set(selected):
            raise InputError(f"{quote(min(both))} is marked both latent and selected")

    @cached_property
    def observed(self) -> Variables:
        """The variables that statements may be about."""
        hidden = {*self.latent, *self.selected}
        return Variables(v for v in self.variables if v not in hidden) if hidden else self.variables

    @cached_property
    def chain(self) -> ChainGraph:
        """The chain graph with a hidden parent for each of `pairs`, in order, after `variables`."""
        if not self.pairs:
            return self.drawn
        names, taken = list(self.variables), set(self.variables)
        parents = list(map(list, self.drawn.parents))
        for v, w in self.pairs:
            name = f"{names[v][:100]}<->{names[w][:100]}"
            while name in taken:
                name += f".{len(names)}"
            parents[v].append(len(names))
            parents[w].append(len(names))
            names.append(name)
            taken.add(name)
        none = [()] * len(self.pairs)
        return ChainGraph.from_indices(
            Variables(names), [*parents, *none], [*self.drawn.neighbours, *none]
        )

    @cached_property
    def _laid_out(self) -> "Graph":
        return laid_out(self, self.observed)

    def arrows(self) -> list[tuple[str, str]]:
        """The arrows, as (parent, child)."""
        return self.drawn.arrows()

    def lines(self) -> list[tuple[str, str]]:
        """The undirected edges, each once."""
        return self.drawn.lines()

    def bidirected(self) -> list[tuple[str, str]]:
        """The bidirected edges, each once."""
        names = self.variables.names
        return [(names[v], names[w]) for v, w in self.pairs]

    def edges(self) -> list[tuple[str, str, str]]:
        """All edges, as the constructor takes them."""
        return self.drawn.edges() + [(a, "<->", b) for a, b in self.bidirected()]

    def walk_text(self, walk: list[int], most: int | None = None) -> str:
        """A walk in `chain` between drawn vertices, with `<->` for each hidden parent on it."""
        names, steps = self.variables.names, [quote(self.variables[walk[0]])]
        for i, v in enumerate(walk[1:]):
            if v < len(names):
                mark = self.drawn.mark(walk[i], v) if walk[i] < len(names) else "<->"
                if mark == "<->" and walk[i - 1] == v:  # the walk turns at the hidden parent
                    mark = f"<- {quote(self.chain.variables[walk[i]])} ->"
                steps.append(f"{mark} {quote(names[v])}")
        return abridged(steps, len(steps), most, " ")

    @cached_property
    def _key(self) -> object:
        edges = frozenset(
            (min(a, b), mark, max(a, b)) if mark in _SYMMETRIC else (a, mark, b)
            for a, mark, b in self.edges()
        )
        return edges, frozenset(self.variables), frozenset(self.latent), frozenset(self.selected)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, MixedGraph) and self._key == other._key

    def __hash__(self) -> int:
        return hash(self._key)

    def __len__(self) -> int:
        return len(self.variables)

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.variables, self.edges(), self.latent, self.selected)

    def text(self, most: int | None = None) -> str:
        """The edges, the isolated vertices and the marks, in the text form, cut to `most` items."""
        edges = self.edges()
        named = {*self.latent, *self.selected, *(name for edge in edges for name in edge[::2])}
        items = [edge_text(edge) for edge in edges]
        items += [quote_vertex(v) for v in self.variables if v not in named]
        items += [f"{quote_vertex(v)} [latent]" for v in self.latent]
        items += [f"{quote_vertex(v)} [selected]" for v in self.selected]
        return abridged(items, len(items), most, "; ") + (";" if len(self) < 2 else "")

    def __str__(self) -> str:
        return self.text()

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {self.text(20)}>"


class PAG(MixedGraph):
    """A partial ancestral graph, which stands for a class of equivalent MAGs.

    `edges()` and the text keep the circles. All else, such as `chain` and `arrows()`, is that of
    `mag`, one MAG of the class. It is found when first needed, and a PAG without one is then
    refused.
    """

    def __init__(
        self,
        vertices: Iterable[str] = (),
        edges: Iterable[Edge] = (),
        latent: Iterable[str] = (),
        selected: Iterable[str] = (),
    ) -> None:
        from imsets.graphs.marks import marked_edges
        from imsets.graphs.partial import marks_of_edges

        edges = list(edges)
        self._set_vertices(vertices, edges, latent, selected)
        self._edges = marked_edges(self.variables, marks_of_edges(self.variables, edges))

    @cached_property
    def mag(self) -> MixedGraph:
        """One MAG of the class. The order of the vertices and edges does not affect which."""
        from imsets.graphs.partial import member_of_class

        member = member_of_class(self.variables, self._edges)
        return MixedGraph(self.variables, member, self.latent, self.selected)

    @cached_property
    def drawn(self) -> ChainGraph:  # type: ignore[override]
        """The arrows and lines of `mag`."""
        return self.mag.drawn

    @cached_property
    def pairs(self) -> tuple[tuple[int, int], ...]:  # type: ignore[override]
        """The bidirected edges of `mag`."""
        return self.mag.pairs

    def edges(self) -> list[tuple[str, str, str]]:
        """All edges, with their circles."""
        return list(self._edges)


Graph = ChainGraph | MixedGraph


def build_graph(
    vertices: Iterable[str] = (),
    edges: Iterable[Edge] = (),
    latent: Iterable[str] = (),
    selected: Iterable[str] = (),
) -> Graph:
    """A `PAG` if an edge has a circle, a `ChainGraph` if nothing is hidden, or a `MixedGraph`."""
    edges, latent, selected = list(edges), list(latent), list(selected)
    marks = {edge[1] for edge in edges}
    if not marks.isdisjoint(CIRCLE_MARKS):
        return PAG(vertices, edges, latent, selected)
    if latent or selected or "<->" in marks:
        return MixedGraph(vertices, edges, latent, selected)
    return ChainGraph(vertices, edges)


def laid_out(graph: Graph, observed: Variables | None = None) -> Graph:
    """The graph as certificates number it: observed vertices, latent ones, then selected ones.

    `observed` may give another order. A PAG gives way to its MAG.
    """
    if isinstance(graph, ChainGraph):
        return graph if observed is None else graph.reordered(observed)
    graph = graph.mag if isinstance(graph, PAG) else graph
    if observed is None:
        return graph._laid_out
    variables = observed | graph.latent + graph.selected
    if variables == graph.variables and (graph.pairs or len(variables) > len(observed)):
        return graph
    return build_graph(variables, graph.edges(), graph.latent, graph.selected)


def chain_of(graph: Graph) -> ChainGraph:
    """The chain graph in which a graph's statements are decided."""
    return graph.chain if isinstance(graph, MixedGraph) else graph


def observed_of(graph: Graph) -> Variables:
    """The variables that a graph's statements may be about."""
    return graph.observed if isinstance(graph, MixedGraph) else graph.variables


def selected_of(graph: Graph) -> list[int]:
    """The numbers of the vertices that every statement of a graph is given."""
    return graph.variables.indices(graph.selected) if isinstance(graph, MixedGraph) else []


def observed_statement(graph: Graph, statement: Statement | str) -> Statement:
    """Read a statement of a graph, and refuse one about a latent or selected variable."""
    statement = parse_statement(statement, graph.variables)
    if isinstance(graph, MixedGraph):
        for name in statement.names:
            if name not in graph.observed:
                graph.variables.index(name)  # an unknown name has its own message
                cause = "latent" if name in graph.latent else "selected, and so always given"
                raise InputError(
                    f"in the statement {str(statement)[:200]!r}: {quote(name)} is {cause}; "
                    "statements are about observed variables. --all-observed (in Python, "
                    "read_graph(..., all_observed=True)) counts every variable as observed"
                )
    return statement
