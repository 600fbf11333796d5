"""Certificates for a combinatorial imset of least degree with a graph's model."""

from functools import cached_property
from typing import Any

from imsets.algebra import Block, Imset
from imsets.algebra.bits import Vector
from imsets.algebra.notation import json_integer
from imsets.algebra.triplets import total
from imsets.algebra.witnesses import Cases, Farkas, Function
from imsets.certificates.cone_base import ImsetCertificate
from imsets.certificates.encoding import (
    decode_graph,
    encode_cases,
    encode_graph,
    encode_vector,
    encode_witness,
)
from imsets.certificates.explain import Formula, Line, Sum
from imsets.cone.graph_blocks import graph_blocks
from imsets.cone.least import MAX_LEAST_VARIABLES, LeastDegree, automorphisms
from imsets.cone.membership import Inside
from imsets.cone.model import Model, included, structural_closure
from imsets.formats import GraphLike, read_chain_graph
from imsets.graphs import ChainGraph
from imsets.graphs.standard import standard_imset
from imsets.runtime.budget import DEFAULT_TIME_LIMIT, Budget
from imsets.runtime.errors import Undecided


class LeastCertificate(ImsetCertificate):
    """A combinatorial imset with a graph's model, and perhaps a proof that its degree is least."""

    kind = "cone.least"

    @cached_property
    def graph(self) -> ChainGraph:
        """The graph H."""
        return decode_graph(self.variables, self.document["claim"]["graph"])

    @property
    def terms(self) -> list[Block]:
        """The elementary imsets that add up to u."""
        return Sum(self._decomposition("sum").terms).blocks(self.variables)

    @property
    def least(self) -> bool:
        """Whether it is proved that no combinatorial imset of less degree has this model."""
        return bool(self.document["claim"]["least"])

    def data(self) -> dict[str, Any]:
        """The imset and the standard one, each with its degree and its number of non-zeros."""

        def summary(u: Imset) -> dict[str, Any]:
            values = u.to_json()["imset"]
            return {"imset": values, "degree": json_integer(u.degree), "nonzero": len(u)}

        return {
            "variables": list(self.variables),
            "graph": str(self.graph),
            "least": self.least,
            **summary(self.imset),
            "terms": [block.to_json() for block in self.terms],
            "standard": summary(standard_imset(self.graph)),
        }

    def explanation(self) -> list[Line]:
        """The imset beside the standard one, and whether its degree is proved least."""
        sizes = (
            (Formula(f"{name}: "), f"degree {u.degree:,}, {len(u):,} non-zero values")
            for name, u in (("u", self.imset), ("u_H", standard_imset(self.graph)))
        )
        verdict = "It is proved that no" if self.least else "It is not proved that no"
        return [
            ("H: ", self.graph),
            *self._witness_lines(self._decomposition("sum")),
            *sizes,
            (f"The two have the same model. {verdict} combinatorial imset of less degree has it.",),
        ]


def least_imset(graph: GraphLike, *, time_limit: float = DEFAULT_TIME_LIMIT) -> LeastCertificate:
    """A combinatorial imset of least degree with a graph's model.

    If the time runs out, the result is the best so far, and its `least` is False.

    >>> found = least_imset("a -- b -- c -- d -- e -- a")
    >>> found.imset.degree, found.least
    (6, True)
    """
    graph, budget = read_chain_graph(graph, "the least imset"), Budget(time_limit)
    if (n := len(graph)) > MAX_LEAST_VARIABLES:
        raise Undecided(
            f"the least degree is sought for at most {MAX_LEAST_VARIABLES} vertices, not {n}"
        )
    blocks = graph_blocks(graph)
    model = structural_closure(n, blocks, budget)
    search = LeastDegree(n, model.statements, blocks, automorphisms(graph), budget)
    bound = search.search()
    chosen = dict.fromkeys(sorted(search.best), 1)
    standard, found, afterwards = Inside(1, blocks), Inside(1, chosen), Budget(time_limit)
    proof = {
        "sum": encode_witness(found.decomposition()),
        "subset": encode_witness(included(n, standard, found, afterwards)),
        "superset": encode_witness(included(n, found, standard, afterwards)),
        "bound": bound and _encode_bound(model, *bound),
    }
    claim = {
        "graph": encode_graph(graph),
        "imset": encode_vector(total(chosen)),
        "least": bool(bound),
    }
    return LeastCertificate.build(graph.variables, claim, proof)


def _encode_bound(model: Model, functions: list[Function], cases: Cases) -> dict[str, Any]:
    """Only the functions that some leaf uses are kept. Their multipliers change sign."""
    last = len(functions)
    used = sorted({row for case in cases if isinstance(case, Farkas) for row in case.y} - {last})

    def leaf(y: Vector) -> list[str]:
        return [*(str(-y.get(row, 0)) for row in used), str(y.get(last, 0))]

    return {
        "face": encode_witness(model.function),
        "functions": [encode_witness(functions[row]) for row in used],
        "cases": encode_cases(cases, model.statements, leaf),
    }
