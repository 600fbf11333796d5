"""A distribution from its JSON: fair bits, a linear code or a table of outcomes."""

from typing import Any

from ..rules import Budget, Rejected
from ..rules.bits import product
from ..rules.entropy import BIT, Entropy, Forms, Table, code_entropy, sign_of, table_entropy
from . import Variables, array, fields, integer, positive, strings
from .values import read_bits


def is_distribution(proof: Any) -> bool:
    """Whether a proof has the form of a distribution, and not of another function."""
    return type(proof) is dict and not proof.keys().isdisjoint(("xors", "forms", "outcomes"))


def read_distribution(variables: Variables, proof: Any, budget: Budget) -> Entropy:
    """{"bits", "xors"}, {"field", "forms"} or {"on", "outcomes"}."""
    if type(proof) is dict and "forms" in proof:
        field, rows = fields(proof, "field", "forms")
        p = positive(field)
        return code_entropy(p, _read_forms(variables, p, rows), budget)
    if type(proof) is dict and "outcomes" in proof:
        text, rows = fields(proof, "on", "outcomes")
        on = variables.sets[strings([text])[0]]
        return table_entropy(on, _read_outcomes(len(on), rows), budget)
    xors = read_bits(variables, *fields(proof, "bits", "xors"))
    return Entropy(frozenset(xors), lambda u: sign_of(product(xors, u, budget) + u.get(BIT, 0)))


def _read_forms(variables: Variables, p: int, rows: Any) -> Forms:
    """[[variable, form, ...], ...], where a form is its coefficients, such as "1 0 2"."""
    forms, previous = {}, -1
    for row in map(strings, array(rows)):
        variable = variables.sets.numbers.get(row[0], -1) if len(row) > 1 else -1
        if variable <= previous:
            raise Rejected(f"expected a later variable and its forms, found {row!r:.60}")
        forms[variable] = [list(map(integer, text.split(" "))) for text in row[1:]]
        previous = variable
    every = [form for row in forms.values() for form in row]
    if len(set(map(len, every))) > 1:
        raise Rejected("the forms differ in length")
    if not all(0 <= x < p for form in every for x in form):
        raise Rejected("a coefficient is outside the field")
    return forms


def _read_outcomes(width: int, rows: Any) -> Table:
    """[[weight, value, ...], ...], with a value for each variable."""
    listed = [strings(row, 1 + width) for row in array(rows)]
    table = {tuple(row[1:]): positive(row[0]) for row in listed}
    if not table or len(table) != len(listed):
        raise Rejected("a table has no outcome, or repeats one")
    return table
