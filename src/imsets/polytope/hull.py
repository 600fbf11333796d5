"""The characteristic imset polytope of any small family of DAGs, by exact facet enumeration.

Characteristic imsets are 0-1 vectors, so each is a vertex of their hull, and equivalent DAGs share
one. Two vertices form an edge when the facets through both have no third vertex in common.
"""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import combinations

from imsets.algebra import Imset, Variables
from imsets.algebra.bits import mask_of, members
from imsets.graphs import ChainGraph
from imsets.graphs.characteristic import characteristic_imset
from imsets.polytope.linear import Constraint, Coordinate, Polytope
from imsets.runtime.budget import DEFAULT_TIME_LIMIT
from imsets.runtime.errors import InputError, Undecided
from imsets.runtime.limits import limits
from imsets.solvers.cddlib import cone_facets

MAX_ALL_DAGS = 4

_QUICK = 16  # cddlib takes no time over this many vertices, so it needs no process of its own


class Hull(Polytope):
    """The polytope of these DAGs. A graph that omits a node has no edge there.

    `points` holds each vertex's 0-1 vector over `coordinates()`, in the order of `vertices()`.

    >>> hull = Hull.of_all_dags(3)
    >>> hull.vertex_count, hull.dimension, hull.facet_count
    (11, 4, 13)
    """

    def __init__(
        self, graphs: Iterable[ChainGraph], time_limit: float | None = DEFAULT_TIME_LIMIT
    ) -> None:
        self.variables = Variables(())
        self._graphs: dict[Imset, ChainGraph] = {}
        support: set[frozenset[str]] = set()
        for graph in graphs:
            imset = _imset(graph)
            self.variables |= graph.variables
            if imset not in self._graphs:
                self._graphs[imset] = graph
                support.update(frozenset(names) for names, _ in imset.items())
                if max(len(self._graphs), len(support)) > limits.hull_size:
                    raise _too_large()
        if not self._graphs:
            raise InputError("a polytope needs at least one graph")
        sets = sorted(map(self.variables.indices, support), key=lambda t: (t[-1], len(t), t))
        self._coordinates = [self.variables.named(t) for t in sets]
        ones = ({frozenset(names) for names, _ in imset.items()} for imset in self._graphs)
        self.points = [tuple(int(frozenset(t) in c) for t in self._coordinates) for c in ones]
        facets, self._equations = cone_facets(
            [(1, *point) for point in self.points],
            time_limit if len(self.points) > _QUICK or len(sets) > 4 * _QUICK else None,
        )
        self.coordinate_count = len(sets)
        self.dimension = len(sets) - len(self._equations)
        self._facets = facets if self.dimension else []
        self.facet_count = len(self._facets)

    @classmethod
    def of_all_dags(cls, n: int, time_limit: float | None = DEFAULT_TIME_LIMIT) -> "Hull":
        """The polytope of all DAGs on the nodes a, b, ..."""
        from imsets.graphs.generate import all_graphs

        if n > MAX_ALL_DAGS:
            raise Undecided(f"the polytope of all DAGs is limited to {MAX_ALL_DAGS} nodes")
        return cls(all_graphs("dags", n), time_limit)

    def __repr__(self) -> str:
        return f"<Hull of dimension {self.dimension}>"

    @cached_property
    def edge_numbers(self) -> list[tuple[int, int]]:
        """The edges, as pairs of places in `points`."""
        ones = [[0, *(i + 1 for i, x in enumerate(point) if x)] for point in self.points]
        on_facet = [
            mask_of(v for v, places in enumerate(ones) if not sum(row[i] for i in places))
            for row in self._facets
        ]
        through = [
            mask_of(f for f, mask in enumerate(on_facet) if mask >> v & 1) for v in range(len(ones))
        ]
        edges = []
        for v, w in combinations(range(len(ones)), 2):
            common = through[v] & through[w]
            if common.bit_count() >= self.dimension - 1:
                face = (1 << len(ones)) - 1
                for f in members(common):
                    face &= on_facet[f]
                if face.bit_count() == 2:
                    edges.append((v, w))
        return edges

    @property
    def vertex_count(self) -> int:
        """The number of equivalence classes among the DAGs."""
        return len(self.points)

    @property
    def edge_count(self) -> int:
        """The number of edges."""
        return len(self.edge_numbers)

    @property
    def term_count(self) -> int:
        """The number of non-zero entries in the facets and the equations."""
        return sum(len(row) - row.count(0) for row in self._facets + self._equations)

    def coordinates(self) -> Iterator[Coordinate]:
        """By last node, then by size."""
        return iter(self._coordinates)

    def vertices(self) -> Iterator[ChainGraph]:
        """The first DAG that was given for each vertex."""
        return iter(self._graphs.values())

    def edges(self) -> Iterator[tuple[ChainGraph, ChainGraph]]:
        """Each edge once."""
        graphs = list(self.vertices())
        return ((graphs[v], graphs[w]) for v, w in self.edge_numbers)

    def neighbours(self, graph: ChainGraph) -> Iterator[ChainGraph]:
        """The vertices that an edge joins to that of this DAG."""
        if (own := self._graphs.get(_imset(graph))) is None:
            raise InputError("the graph is not equivalent to any DAG of the family")
        return (g if h is own else h for g, h in self.edges() if own is g or own is h)

    def _constraint(self, row: Sequence[int], equation: bool) -> Constraint:
        terms = {t: a for t, a in zip(self._coordinates, row[1:], strict=True) if a}
        return Constraint(row[0], terms, equation)

    def facets(self) -> Iterator[Constraint]:
        """One inequality for each facet; it is unique only up to the equations."""
        return (self._constraint(row, False) for row in self._facets)

    def equations(self) -> Iterator[Constraint]:
        """Independent equations of the affine hull."""
        return (self._constraint(row, True) for row in self._equations)


def _imset(graph: ChainGraph) -> Imset:
    if not graph.is_dag:
        raise InputError(f"not a DAG: {graph.text(12)}")
    if any(1 << len(row) > limits.hull_size + 1 for row in graph.parents):
        raise _too_large()
    return characteristic_imset(graph)


def _too_large() -> Undecided:
    return Undecided(
        f"a hull is limited to {limits.hull_size:,} vertices and {limits.hull_size:,} coordinates"
    )
