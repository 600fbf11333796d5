"""Certificates about a polytope: neighbours, points and optima.

Each proof is a mixture of the family's DAGs, or a cost vector that is bounded on the family.
"""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from functools import cached_property
from typing import Any

from imsets.algebra import Imset, Variables
from imsets.algebra.variables import WholeNames
from imsets.certificates.certificate import Certificate, Claim
from imsets.certificates.explain import Formula, Line
from imsets.certificates.polytope_encoding import (
    decode_evidence,
    decode_family,
    decode_parents,
    decode_point,
)
from imsets.formats.vector import read_vector, vector_text
from imsets.graphs import ChainGraph
from imsets.polytope.evidence import Evidence
from imsets.polytope.family import OrderedFamily
from imsets.polytope.linear import Constraint, Coordinate, Point, cleared
from imsets.polytope.listed import NOUNS, ListedFamily, parents_of, value_at

_PRODUCT = Formula("<w, c_G>", r"\langle w, c_G \rangle")
_AT_X = Formula("<w, x>", r"\langle w, x \rangle")


class _PolytopeCertificate(Certificate):
    @cached_property
    def family(self) -> OrderedFamily | ListedFamily:
        """The family of DAGs."""
        return decode_family(self.variables, self.document["claim"]["family"])

    @cached_property
    def _evidence(self) -> Evidence:
        return decode_evidence(self.variables, self.document["proof"])

    @property
    def _polytope(self) -> str:
        listed = isinstance(self.family, ListedFamily) and NOUNS[self.family.kind]
        return f"the polytope of {listed or 'this ordered family'}"

    def _graph(self, rows: Sequence[str]) -> ChainGraph:
        return self.family.graph(decode_parents(rows))

    @property
    def cost(self) -> dict[Coordinate, int] | None:
        """The proof's cost vector, if it has one."""
        return self._evidence.cost

    @property
    def mixture(self) -> list[tuple[Fraction, ChainGraph]]:
        """The proof's convex combination of DAGs; empty if it has none."""
        rows = self._evidence.mixture or []
        total = sum(weight for weight, _ in rows)
        return [(Fraction(weight, total), self.family.graph(dag)) for weight, dag in rows]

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
        """The cost vector, or a mixture of other vertices that lies between the two."""
        head = [self._family_line(), *(("Graph: ", graph) for graph in self.graphs)]
        if (cost := self.cost) is None:
            where = "their midpoint" if len(self.mixture) == 2 else "a point between them"
            verdict = f"They are not neighbours in {self._polytope}: {where} is also"
            return [*head, (verdict,), *self._mixture_lines()]
        verdict = f"They are neighbours in {self._polytope}: they alone maximise "
        return [*head, (verdict, _PRODUCT, " for"), (Formula("w = "), Imset(self.variables, cost))]


class PointCertificate(_PolytopeCertificate):
    """A point is inside the polytope, or outside it."""

    kind = "polytope.point"

    @property
    def point(self) -> Point:
        """The point's non-zero coordinates."""
        return decode_point(self.variables, self.document["claim"]["point"])

    @property
    def violated(self) -> Constraint | None:
        """An inequality that holds on the polytope and fails at the point; None if it is inside."""
        cost, bound = self.cost, self._evidence.bound
        if cost is None or bound is None:
            return None
        return Constraint(bound, {t: -a for t, a in cost.items()})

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
        return decode_point(self.variables, self.document["claim"]["objective"])

    @property
    def value(self) -> Fraction:
        """The objective at the DAG of the claim."""
        return self._value(self.graph)

    def _value(self, graph: ChainGraph) -> Fraction:
        return value_at(self.variables, self.objective, parents_of(self.variables, graph))

    @property
    def better(self) -> ChainGraph | None:
        """A DAG that does better, or None if the claim's is optimal."""
        better = self._evidence.better
        return None if better is None else self.family.graph(better)

    def data(self) -> dict[str, Any]:
        """The family, the objective, the graph and its value, and any better graph."""
        data = self._data(
            sense=self.document["claim"]["sense"],
            objective=_vector_json(self.objective),
            graph=str(self.graph),
            value=str(self.value),
        )
        if (better := self.better) is not None:
            data |= {"better": str(better), "better_value": str(self._value(better))}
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
            value = self._value(better)
            return [*head, (f"That is not optimal: the value is {value} at ", better)]
        if (splits := self._evidence.splits) is None:
            return [*head, (f"That is optimal: no vertex of {self._polytope} does better.",)]
        cases = sum(split.count(None) for split in splits)
        return [*head, (f"That is optimal, by a bound in each of {cases:,} cases.",)]


def _vector_json(vector: Mapping[Coordinate, int | Fraction]) -> list[list[Any]]:
    return [[list(names), str(value)] for names, value in vector.items()]
