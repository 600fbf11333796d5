"""The kind "facet": each of some functions m gives a facet <m, u> >= 0 of the cone.

The cone has dimension at most d = 2^n - n - 1. If m is supermodular, the imsets with <m, u> = 0
are a face. It is a facet if it holds d - 1 independent elementary imsets, and not all the others.
Nothing is claimed about facets that are not listed.
"""

from fractions import Fraction
from typing import Any

from .cone_rules import Table, read_elementary
from .decoding import read_imset
from .polytope_claims import Vector, vector_items
from .reading import Budget, Rejected, Statement, Variables, array, fields
from .rules.sums import Imset, add_statement
from .text import each
from .verdict import Verdict


def require_independent(statements: list[Statement], budget: Budget) -> None:
    """Gaussian elimination over the rationals, with each row keyed by bit masks."""
    pivots: dict[int, dict[int, Fraction]] = {}
    for statement in statements:
        imset: Imset = {}
        add_statement(imset, statement, 1)
        row = {sum(1 << v for v in where): Fraction(value) for where, value in imset.items()}
        while row and (top := max(row)) in pivots:
            budget.spend(20 * len(pivots[top]) + len(row))
            factor = row[top] / pivots[top][top]
            for mask, value in pivots[top].items():
                row[mask] = row.get(mask, 0) - factor * value
            row = {mask: value for mask, value in row.items() if value}
        if not row:
            raise Rejected("the imsets of a basis are not linearly independent")
        pivots[top] = row


def check(variables: Variables, claim: Any, proof: Any, budget: Budget) -> Verdict:
    """The claim is {"functions": [imset, ...]}; the proof is {"bases": [statements, ...]}."""
    functions, n = array(*fields(claim, "functions")), len(variables.names)
    bases = array(fields(proof, "bases")[0], len(functions))
    budget.spend(0, held=2**n)
    if not functions:
        raise Rejected("the claim has no function")
    vectors = []
    for rows, basis in zip(functions, bases, strict=True):
        vectors.append(Vector(variables, {"denominator": "1", "numerators": rows}))
        if not rows:  # m is 0 on the small sets, so this is the only modular m
            raise Rejected("the function is 0 on the whole cone")
        statements = [read_elementary(variables, s) for s in array(basis, 2**n - n - 2)]
        values = ["0"] * 2**n
        for where, value in read_imset(variables, rows).items():
            values[sum(1 << v for v in where)] = str(value)
        table = Table(variables, {"on": " ".join(map(str, range(n))), "values": values})
        if not set(statements) <= set(table.zeros(budget)):
            raise Rejected("an imset of a basis is not on its facet")
        require_independent(statements, budget)

    def describe() -> list[str]:
        names = ", ".join(variables.quoted)
        head = f"on {{{names}}}, each function gives a facet (there may be others)"
        return [head, *(vector.describe() for vector in vectors)]

    def match(text: str) -> None:
        given = vector_items(text)
        if all(given != set(vector.items()) for vector in vectors):
            raise Rejected(f"claim mismatch: the certificate has no function {text!r:.100}")

    return Verdict((True,), describe, {"function": each(match)})


KINDS = {"facet": check}
OPTIONS = {"function": "a facet's function, such as 'a,b = 1; a,b,c = 1'; repeats"}
