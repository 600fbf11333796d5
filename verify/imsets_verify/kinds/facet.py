"""The kind "facet": each of some functions gives a facet of the cone. There may be others."""

from typing import Any

from ..reading import Variables, array, fields
from ..reading.cone import read_elementary
from ..reading.polytope import point_items, read_cost, vector_items
from ..reading.values import read_imset
from ..rules import Budget, Rejected
from ..rules.facet import require_facet
from ..rules.polytope import Point
from .claims import Verdict, each


def facet(variables: Variables, claim: Any, proof: Any, budget: Budget) -> Verdict:
    """The claim is {"functions": [imset, ...]}; the proof is {"bases": [statements, ...]}."""
    functions, n = array(*fields(claim, "functions")), len(variables.names)
    bases = array(fields(proof, "bases")[0], len(functions))
    budget.spend(0, held=2**n)
    if not functions:
        raise Rejected("the claim has no function")
    vectors = [point_items(variables, Point(1, read_cost(variables, rows))) for rows in functions]
    for rows, basis in zip(functions, bases, strict=True):
        statements = [read_elementary(variables, s) for s in array(basis, 2**n - n - 2)]
        require_facet(n, read_imset(variables, rows), statements, budget)

    def describe() -> list[str]:
        names = ", ".join(variables.quoted)
        head = f"on {{{names}}}, each function gives a facet (there may be others)"
        return [head, *map("; ".join, vectors)]

    def match(text: str) -> None:
        if vector_items(text) not in map(set, vectors):
            raise Rejected(f"claim mismatch: the certificate has no function {text!r:.100}")

    return Verdict((True,), describe, {"function": each(match)})
