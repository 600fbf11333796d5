"""Certificates about the polytope of an ordered family: neighbours, points and optima.

Each proof is a mixture of the family's DAGs, or a cost vector with case splits that bound it.
"""

from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from functools import cached_property
from typing import Any

from imsets.algebra import Imset, Variables
from imsets.algebra.variables import WholeNames
from imsets.certificates.certificate import Certificate, Claim
from imsets.certificates.encoding import decode_dag, decode_values, encode_masks, encode_values
from imsets.certificates.explain import Formula, Line
from imsets.formats import GraphLike, read_chain_graph
from imsets.formats.vector import read_vector, vector_text
from imsets.graphs import ChainGraph
from imsets.polytope.costs import MAX_TERMS, edge_cost
from imsets.polytope.family import OrderedFamily
from imsets.polytope.linear import Constraint, Coordinate, Point, cleared
from imsets.polytope.membership import locate
from imsets.polytope.splits import SplitTree, exposing_splits, maximum
from imsets.runtime.budget import DEFAULT_TIME_LIMIT
from imsets.runtime.errors import InputError, Undecided

_PRODUCT = Formula("<w, c_G>", r"\langle w, c_G \rangle")
_AT_X = Formula("<w, x>", r"\langle w, x \rangle")


class _PolytopeCertificate(Certificate):
    @cached_property
    def family(self) -> OrderedFamily:
        """The family of DAGs."""
        rows = self.document["claim"]["family"]
        fixed, forbidden = (self._graph(rows[key]).arrows() for key in ("fixed", "forbidden"))
        bound = rows["max_parents"] and int(rows["max_parents"])
        return OrderedFamily(self.variables, fixed, forbidden, bound)

    def _graph(self, rows: Sequence[str]) -> ChainGraph:
        return decode_dag(self.variables, rows)

    def _vector(self, value: dict[str, Any]) -> Point:
        numerators = decode_values(self.variables, value["numerators"])
        denominator = int(value["denominator"])
        return {t: Fraction(n, denominator) for t, n in numerators.items()}

    @property
    def cost(self) -> dict[Coordinate, int] | None:
        """The proof's cost vector, if it has one."""
        proof = self.document["proof"]
        return decode_values(self.variables, proof["cost"]) if "cost" in proof else None

    @property
    def mixture(self) -> list[tuple[Fraction, ChainGraph]]:
        """The proof's convex combination of DAGs; empty if it has none."""
        rows = self.document["proof"].get("mixture", [])
        total = sum(int(row[0]) for row in rows)
        return [(Fraction(int(row[0]), total), self._graph(row[1:])) for row in rows]

    def claim_texts(self, claim: Claim, known: Variables | None) -> dict[str, list[str]]:
        """Vectors may be in any form that `read_vector` takes. A family fixes their variables."""
        variables = self.variables if "family" in claim else known or WholeNames(self.variables)
        vectors = {
            option: [vector_text(read_vector(value, variables)) for value in claim[option]]
            for option in ("point", "maximise", "minimise")
            if option in claim
        }
        return super().claim_texts(claim | vectors, known)

    def _data(self, **parts: Any) -> dict[str, Any]:
        data = {"variables": list(self.variables), "family": str(self.family), **parts}
        if (cost := self.cost) is not None:
            data["cost"] = _vector_json(cost)
        if mixture := self.mixture:
            data["mixture"] = [[str(weight), str(graph)] for weight, graph in mixture]
        return {"holds": self.holds} | data

    def _family_line(self) -> Line:
        return (f"Family: {self.family.text(12)}",)

    def _vector_line(self, name: Formula, vector: Point) -> Line:
        numerators, denominator = cleared(vector)
        imset = Imset(self.variables, numerators)
        return (name, imset) if denominator == 1 else (name, "(", imset, f") / {denominator}")

    def _mixture_lines(self) -> list[Line]:
        return [(f"  {weight} of ", graph) for weight, graph in self.mixture]


class NeighboursCertificate(_PolytopeCertificate):
    """Two DAGs are joined by an edge of the polytope, or are not."""

    kind = "polytope.neighbours"

    @property
    def graphs(self) -> list[ChainGraph]:
        """The two DAGs."""
        return list(map(self._graph, self.document["claim"]["graphs"]))

    def data(self) -> dict[str, Any]:
        """The family, the graphs, and the cost vector or the mixture."""
        return self._data(graphs=list(map(str, self.graphs)))

    def explanation(self) -> list[Line]:
        """The cost vector, or two other vertices with the same midpoint."""
        head = [self._family_line(), *(("Graph: ", graph) for graph in self.graphs)]
        if (cost := self.cost) is None:
            verdict = "They are not neighbours: their midpoint is also"
            return [*head, (verdict,), *self._mixture_lines()]
        verdict = "They are neighbours: they alone maximise "
        return [*head, (verdict, _PRODUCT, " for"), (Formula("w = "), Imset(self.variables, cost))]


class PointCertificate(_PolytopeCertificate):
    """A point is inside the polytope, or outside it."""

    kind = "polytope.point"

    @property
    def point(self) -> Point:
        """The point's non-zero coordinates."""
        return self._vector(self.document["claim"]["point"])

    @property
    def violated(self) -> Constraint | None:
        """An inequality that holds on the polytope and fails at the point; None if it is inside."""
        if (cost := self.cost) is None:
            return None
        return Constraint(int(self.document["proof"]["bound"]), {t: -a for t, a in cost.items()})

    def data(self) -> dict[str, Any]:
        """The family, the point, and the mixture or the violated inequality."""
        data = self._data(point=_vector_json(self.point))
        return data | {"violated": broken.to_json()} if (broken := self.violated) else data

    def explanation(self) -> list[Line]:
        """The mixture, or the violated inequality."""
        head = [self._family_line(), self._vector_line(Formula("x = "), self.point)]
        if (broken := self.violated) is None:
            return [*head, ("The point is inside the polytope: it is",), *self._mixture_lines()]
        reason = (_AT_X, f" = {broken.constant - broken.at(self.point)}, but each graph has ")
        bound = Formula(f" <= {broken.constant}", rf" \le {broken.constant}")
        return [
            *head,
            ("The point is outside the polytope: ", *reason, _PRODUCT, bound, ", for"),
            (Formula("w = "), -Imset(self.variables, broken.terms)),
        ]


class OptimumCertificate(_PolytopeCertificate):
    """A DAG is optimal for a linear objective, or another does better."""

    kind = "polytope.optimum"

    @property
    def graph(self) -> ChainGraph:
        """The DAG of the claim."""
        return self._graph(self.document["claim"]["graph"])

    @property
    def objective(self) -> Point:
        """The objective's non-zero coefficients."""
        return self._vector(self.document["claim"]["objective"])

    @property
    def value(self) -> Fraction:
        """The objective at the DAG of the claim."""
        return value_at(self.objective, self.graph)

    @property
    def better(self) -> ChainGraph | None:
        """A DAG that does better, or None if the claim's is optimal."""
        return None if self.holds else self._graph(self.document["proof"]["better"])

    def data(self) -> dict[str, Any]:
        """The family, the objective, the graph and its value, and any better graph."""
        data = self._data(
            sense=self.document["claim"]["sense"],
            objective=_vector_json(self.objective),
            graph=str(self.graph),
            value=str(self.value),
        )
        if (better := self.better) is not None:
            data |= {"better": str(better), "better_value": str(value_at(self.objective, better))}
        return data

    def explanation(self) -> list[Line]:
        """The graph and its value, with the size of the case split or with a better graph."""
        head = [
            self._family_line(),
            (f"{self.document['claim']['sense'].capitalize()} ", _PRODUCT, " for"),
            self._vector_line(Formula("w = "), self.objective),
            (f"Value {self.value} at ", self.graph),
        ]
        if (better := self.better) is not None:
            value = value_at(self.objective, better)
            return [*head, (f"That is not optimal: the value is {value} at ", better)]
        cases = sum(split.count(".") for split in self.document["proof"]["splits"])
        return [*head, (f"That is optimal, by a bound in each of {cases:,} cases.",)]


def value_at(vector: Mapping[Coordinate, int | Fraction], graph: ChainGraph) -> Fraction:
    """<vector, c_G>, for a DAG that follows the order in which each set is written."""
    names = graph.variables
    parents = {name: set(names.named(row)) for name, row in zip(names, graph.parents, strict=True)}
    return Fraction(sum(a for t, a in vector.items() if parents[t[-1]].issuperset(t[:-1])))


def _vector_json(vector: Mapping[Coordinate, int | Fraction]) -> list[list[Any]]:
    return [[list(names), str(value)] for names, value in vector.items()]


def _encode_family(family: OrderedFamily) -> dict[str, Any]:
    forbidden = family.forbidden()
    if sum(map(int.bit_count, forbidden)) > MAX_TERMS:
        raise Undecided(f"a certificate's family is limited to {MAX_TERMS:,} forbidden edges")
    bound = None if family.max_parents is None else str(family.max_parents)
    return {
        "fixed": encode_masks(family.fixed),
        "forbidden": encode_masks(forbidden),
        "max_parents": bound,
    }


def _encode_point(family: OrderedFamily, whole: Mapping[Coordinate, int], d: int) -> dict[str, Any]:
    return {"denominator": str(d), "numerators": encode_values(family.variables, whole)}


def _encode_splits(splits: Iterable[SplitTree]) -> list[str]:
    return [" ".join("." if a is None else str(a) for a in split) for split in splits]


def prove_neighbours(
    family: OrderedFamily,
    first: GraphLike,
    second: GraphLike,
    *,
    time_limit: float = DEFAULT_TIME_LIMIT,
) -> NeighboursCertificate:
    """Prove or refute that an edge of the polytope joins two DAGs of the family.

    >>> print(prove_neighbours(OrderedFamily("abc"), "a -> c", "b -> c"))
    Family: a,b,c
    Graph: a -> c; b
    Graph: b -> c; a
    They are neighbours: they alone maximise <w, c_G> for
    w = - δ{ab} + δ{ac} + δ{bc} - 2 δ{abc}
    """
    graphs = (
        read_chain_graph(first, "a polytope of DAGs"),
        read_chain_graph(second, "a polytope of DAGs"),
    )
    g, h = map(family.parents_in, graphs)
    differing = [v for v in range(len(family)) if g[v] != h[v]]
    if not differing:
        raise InputError("the two graphs are the same")
    claim = {"family": _encode_family(family), "graphs": [encode_masks(g), encode_masks(h)]}
    proof: dict[str, Any]
    if holds := len(differing) == 1:
        cost = edge_cost(family, *graphs)
        splits = exposing_splits(family, cost, zip(g, h, strict=True), time_limit)
        proof = {"cost": encode_values(family.variables, cost), "splits": _encode_splits(splits)}
    else:
        cut = differing[1]
        proof = {"mixture": [["1", *encode_masks(p[:cut] + q[cut:])] for p, q in ((g, h), (h, g))]}
    return NeighboursCertificate.build(family.variables, claim | {"holds": holds}, proof)


def prove_inside(
    family: OrderedFamily, point: Any, *, time_limit: float = DEFAULT_TIME_LIMIT
) -> PointCertificate:
    """Prove or refute that a point, in any form that `read_vector` takes, is in the polytope.

    >>> prove_inside(OrderedFamily("abc"), "a,c = 1/2; b,c = 1/2").mixture
    [(Fraction(1, 2), <ChainGraph a -> c; b>), (Fraction(1, 2), <ChainGraph b -> c; a>)]
    """
    vector = read_vector(point, family.variables)
    claim = {"family": _encode_family(family), "point": _encode_point(family, *cleared(vector))}
    found = locate(family, vector)
    proof: dict[str, Any]
    if isinstance(found, Constraint):
        cost = {names: -value for names, value in found.terms.items()}
        splits = _encode_splits(maximum(family, cost, time_limit)[1])
        proof = {
            "cost": encode_values(family.variables, cost),
            "bound": str(found.constant),
            "splits": splits,
        }
    else:
        proof = {"mixture": [[str(weight), *encode_masks(parents)] for weight, parents in found]}
    holds = not isinstance(found, Constraint)
    return PointCertificate.build(family.variables, claim | {"holds": holds}, proof)


def optimise(
    family: OrderedFamily,
    objective: Any,
    *,
    minimise: bool = False,
    graph: GraphLike | None = None,
    time_limit: float = DEFAULT_TIME_LIMIT,
) -> OptimumCertificate:
    """A DAG that maximises <objective, c_G>; with `graph`, whether that DAG does.

    >>> best = optimise(OrderedFamily("abc"), "ac = 2; bc = 5/2; abc = -4")
    >>> best.graph, best.value
    (<ChainGraph b -> c; a>, Fraction(5, 2))
    """
    numerators, denominator = cleared(read_vector(objective, family.variables))
    given = (
        None if graph is None else family.parents_in(read_chain_graph(graph, "a polytope of DAGs"))
    )
    cost = {names: -value if minimise else value for names, value in numerators.items()}
    best, splits = maximum(family, cost, time_limit)
    parents = best if given is None else given
    holds = value_at(cost, family.graph(parents)) == value_at(cost, family.graph(best))
    claim = {
        "family": _encode_family(family),
        "sense": "minimise" if minimise else "maximise",
        "objective": _encode_point(family, numerators, denominator),
        "graph": encode_masks(parents),
        "holds": holds,
    }
    proof = {"splits": _encode_splits(splits)} if holds else {"better": encode_masks(best)}
    return OptimumCertificate.build(family.variables, claim, proof)
