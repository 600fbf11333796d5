"""Questions about a polytope, answered with certificates: neighbours, points and optima.

A family is an `OrderedFamily`, a `Hull`, or the `family` of another certificate.
"""

from typing import Any

from imsets.certificates.encoding import encode_masks
from imsets.certificates.polytope_encoding import encode_evidence, encode_family, encode_point
from imsets.certificates.polytope_kinds import (
    NeighboursCertificate,
    OptimumCertificate,
    PointCertificate,
)
from imsets.formats import GraphLike, read_chain_graph
from imsets.formats.vector import read_vector
from imsets.polytope.evidence import Evidence, Searched, adjacency, best, member, position
from imsets.polytope.family import OrderedFamily
from imsets.polytope.hull import Hull
from imsets.polytope.linear import cleared
from imsets.polytope.listed import ListedFamily, Parents, value_at
from imsets.runtime.budget import DEFAULT_TIME_LIMIT

Family = OrderedFamily | Hull | ListedFamily


def _prepared(family: Family) -> tuple[Searched, dict[str, Any]]:
    """The family to search, and the start of the claim."""
    if isinstance(family, ListedFamily):
        family = Hull(family)
    return family, {"family": encode_family(family.family if isinstance(family, Hull) else family)}


def _member(family: Searched, graph: GraphLike) -> Parents:
    return member(family, read_chain_graph(graph, "a polytope of DAGs"))


def prove_neighbours(
    family: Family, first: GraphLike, second: GraphLike, *, time_limit: float = DEFAULT_TIME_LIMIT
) -> NeighboursCertificate:
    """Prove or refute that an edge of the family's polytope joins two of its graphs.

    >>> print(prove_neighbours(OrderedFamily("abc"), "a -> c", "b -> c"))
    Family: a,b,c
    Graph: a -> c; b
    Graph: b -> c; a
    They are neighbours in the polytope of this ordered family: they alone maximise <w, c_G> for
    w = - δ{ab} + δ{ac} + δ{bc} - 2 δ{abc}
    >>> prove_neighbours(Hull.of_chordal_graphs(3), "a -- c", "b -- c").holds
    False
    """
    searched, claim = _prepared(family)
    g, h = _member(searched, first), _member(searched, second)
    found = adjacency(searched, g, h, time_limit)
    claim |= {"graphs": [encode_masks(g), encode_masks(h)], "holds": found.mixture is None}
    return NeighboursCertificate.build(
        family.variables, claim, encode_evidence(family.variables, found)
    )


def prove_inside(
    family: Family, point: Any, *, time_limit: float = DEFAULT_TIME_LIMIT
) -> PointCertificate:
    """Prove or refute that a point, in any form that `read_vector` takes, is in the polytope.

    >>> prove_inside(OrderedFamily("abc"), "a,c = 1/2; b,c = 1/2").mixture
    [(Fraction(1, 2), <ChainGraph a -> c; b>), (Fraction(1, 2), <ChainGraph b -> c; a>)]
    """
    variables = family.variables
    vector = read_vector(point, variables)
    searched, claim = _prepared(family)
    found = position(searched, vector, time_limit)
    claim |= {"point": encode_point(variables, vector), "holds": found.mixture is not None}
    return PointCertificate.build(variables, claim, encode_evidence(variables, found))


def optimise(
    family: Family,
    objective: Any,
    *,
    minimise: bool = False,
    graph: GraphLike | None = None,
    time_limit: float = DEFAULT_TIME_LIMIT,
) -> OptimumCertificate:
    """A DAG that maximises <objective, c_G>; with `graph`, whether that DAG does.

    >>> found = optimise(OrderedFamily("abc"), "ac = 2; bc = 5/2; abc = -4")
    >>> found.graph, found.value
    (<ChainGraph b -> c; a>, Fraction(5, 2))
    """
    variables = family.variables
    vector = read_vector(objective, variables)
    searched, claim = _prepared(family)
    given = None if graph is None else _member(searched, graph)
    cost = {names: -value if minimise else value for names, value in cleared(vector)[0].items()}
    top, found = best(searched, cost, time_limit)
    holds = given is None or value_at(variables, cost, given) == value_at(variables, cost, top)
    claim |= {
        "sense": "minimise" if minimise else "maximise",
        "objective": encode_point(variables, vector),
        "graph": encode_masks(top if given is None else given),
        "holds": holds,
    }
    proof = encode_evidence(variables, found if holds else Evidence(better=top))
    return OptimumCertificate.build(variables, claim, proof)
