"""Graphs as sets of ordered pairs, and their models (Kashimura and Takemura, section 2)."""

from collections.abc import Iterator
from functools import cache, lru_cache
from typing import NamedTuple

from imsets.algebra import Statement
from imsets.algebra.bits import members, subsets
from imsets.graphs import ChainGraph
from imsets.graphs.generate import decode, encode, letters
from imsets.graphs.generate_codes import MAX_VERTICES, line, pair, reverse, row

CACHED = 1 << 16  # answers that a function remembers, which bounds a long sweep's memory

Triplet = tuple[int, int, int]


class Graph(NamedTuple):
    """A set of vertices, and the code of a set of pairs among them."""

    vertices: int
    code: int

    @classmethod
    def of(cls, graph: ChainGraph) -> "Graph":
        """A chain graph, with its vertices numbered in the order of its variables."""
        return cls((1 << len(graph)) - 1, encode(graph))

    def named(self) -> ChainGraph:
        """The chain graph on the letters a, b, c, ..."""
        n = self.vertices.bit_length()
        whole: ChainGraph = decode(n, self.code)
        return whole.subgraph(letters(n).of_mask(self.vertices))

    def __str__(self) -> str:
        return f"[{self.named()}]"

    @property
    def lines(self) -> "Graph":
        """The graph without its arrows."""
        return Graph(self.vertices, self.code & reverse(self.code))

    @property
    def arrows(self) -> int:
        """The code of the arrows."""
        return self.code & ~reverse(self.code)

    @property
    def skeleton(self) -> "Graph":
        """The underlying undirected graph."""
        return Graph(self.vertices, self.code | reverse(self.code))

    def on(self, vertices: int) -> "Graph":
        """The induced subgraph."""
        return Graph(vertices, self.code & complete(vertices))

    def plus(self, code: int) -> "Graph":
        """The graph with more pairs."""
        return Graph(self.vertices, self.code | code)

    def adjacent(self, a: int, b: int) -> bool:
        """Whether any edge joins two vertices."""
        return bool(self.code & line(a, b))

    def is_clique(self, vertices: int) -> bool:
        """Whether every two of these vertices are adjacent."""
        return not complete(vertices) & ~self.skeleton.code

    def parents(self, vertices: int) -> int:
        """pa(C): the parents of a set's members, outside the set."""
        return _step(reverse(self.arrows), vertices) & ~vertices

    def children(self, vertices: int) -> int:
        """ch(C): the children of a set's members, outside the set."""
        return _step(self.arrows, vertices) & ~vertices

    def ancestors(self, vertices: int) -> int:
        """an(C): the vertices from which a path leads into the set."""
        return _reach(reverse(self.code), vertices, self.vertices)

    def components(self) -> list[int]:
        """The maximal sets connected by lines."""
        found, rest, lines = [], self.vertices, self.lines.code
        while rest:
            found.append(_reach(lines, rest & -rest, rest))
            rest ^= found[-1]
        return found

    def is_chain_graph(self) -> bool:
        """Whether there is no directed cycle."""
        return not any(self.ancestors(1 << v) & row(self.arrows, v) for v in members(self.vertices))

    def separates(self, a: int, b: int, c: int) -> bool:
        """Whether every path from A to B in this undirected graph meets C."""
        return not _reach(self.code, a, self.vertices & ~c) & b


_MEMBERS = [members(mask) for mask in range(1 << MAX_VERTICES)]


def _step(code: int, vertices: int) -> int:
    reached = 0
    for v in _MEMBERS[vertices]:
        reached |= code >> 8 * v
    return reached & 255


def _reach(code: int, start: int, within: int) -> int:
    seen = new = start
    while new:
        new = _step(code, new) & within & ~seen
        seen |= new
    return seen


@cache
def complete(vertices: int) -> int:
    """The code of the complete undirected graph on a set."""
    return sum((vertices ^ 1 << v) << 8 * v for v in members(vertices))


def between(tails: int, heads: int) -> int:
    """The code of all arrows from one set to another."""
    return sum(heads << 8 * v for v in members(tails))


def edges(graph: Graph) -> list[tuple[int, int]]:
    """The adjacent pairs, each once."""
    return [(bit >> 3, bit & 7) for bit in members(graph.skeleton.code) if bit >> 3 < bit & 7]


def name(vertices: int) -> str:
    """A set as the paper writes it."""
    return "{" + "".join(letters(MAX_VERTICES).of_mask(vertices)) + "}"


def mask(names: str) -> int:
    """The set of these letters."""
    return letters(MAX_VERTICES).mask(names)


@lru_cache(CACHED)
def moral(graph: Graph) -> Graph:
    """The skeleton, with the parents of each chain component joined."""
    result = graph.skeleton
    for component in graph.components():
        result = result.plus(complete(graph.parents(component)))
    return result


def closure(graph: Graph, component: int) -> Graph:
    """The closure graph: the moral graph of a chain component with its parents."""
    return moral(graph.on(component | graph.parents(component)))


def complexes(graph: Graph) -> frozenset[Graph]:
    """The induced subgraphs of the form a -> c1 -- ... -- ck <- b."""

    def extend(vertices: int, code: int, last: int) -> Iterator[Graph]:
        for v in members(graph.vertices & ~vertices):
            induced = graph.on(vertices | 1 << v)
            if induced.code == code | pair(v, last):
                yield induced
            elif induced.code == code | line(v, last):
                yield from extend(*induced, v)

    starts = (divmod(bit, 8) for bit in members(graph.arrows))
    return frozenset(found for a, c in starts for found in extend(1 << a | 1 << c, pair(a, c), c))


@cache
def _triplets_covering(union: int) -> list[Triplet]:
    return [
        (a, union ^ c ^ a, c)
        for c in subsets(union)
        for a in subsets(union ^ c)
        if 0 < a < union ^ c ^ a
    ]


@cache
def triplets(vertices: int) -> list[Triplet]:
    """Every <A, B | C> with A and B not empty, leaving out the mirror image <B, A | C>."""
    return [triplet for union in subsets(vertices) for triplet in _triplets_covering(union)]


def statement(triplet: Triplet) -> Statement:
    """A triplet on the letters a, b, c, ..."""
    return Statement.from_masks(letters(MAX_VERTICES), *triplet)


@lru_cache(CACHED)
def _separations(graph: Graph, union: int) -> int:
    covering = _triplets_covering(union)
    return sum(graph.separates(*triplet) << k for k, triplet in enumerate(covering))


@lru_cache(CACHED)
def model(graph: Graph) -> int:
    """M_H by moralization, as a bit mask over `triplets(graph.vertices)`.

    >>> from imsets import read_graph
    >>> collider = Graph.of(read_graph("a -> b <- c"))
    >>> [statement(triplets(0b111)[k]) for k in members(model(collider))]
    [Statement('a _||_ c')]
    """
    result = place = 0
    turned = reverse(graph.code)
    for union in subsets(graph.vertices):
        if count := len(_triplets_covering(union)):
            ancestral = graph.on(_reach(turned, union, graph.vertices))
            result |= _separations(moral(ancestral), union) << place
            place += count
    return result


def first_statement(graph: Graph, statements: int) -> Statement:
    """The first statement of a model, or of the difference of two."""
    return statement(triplets(graph.vertices)[(statements & -statements).bit_length() - 1])
