"""Recognising a DAG in its standard imset, in linear time.

Without δ_N - δ_∅, the imset is the sum of δ_pa(v) - δ_family(v). A vertex that lies in just one of
its sets is childless in some equivalent DAG, and that set is its family.
"""

from math import gcd

from imsets.algebra import Imset
from imsets.algebra.terms import Step, Term, run


def dag_decomposition(u: Imset) -> list[Term] | None:
    """The terms of u, if it is a positive multiple of a DAG's standard imset."""
    values = {tuple(u.variables.indices(names)): value for names, value in u.items()}
    weight = gcd(*values.values())
    containing: dict[int, set[tuple[int, ...]]] = {v: set() for s in values for v in s}
    rest: dict[tuple[int, ...], int] = {}

    def add(where: tuple[int, ...], value: int) -> None:
        if total := rest.pop(where, 0) + value:
            rest[where] = total
        for v in where:
            (containing[v].add if total else containing[v].discard)(where)

    for where, value in [*values.items(), (tuple(sorted(containing)), -weight), ((), weight)]:
        add(where, value)
    steps: list[Step] = []
    waiting = list(containing)
    while waiting:
        if len(containing[v := waiting.pop()]) == 1:
            (family,) = containing[v]
            if rest[family] != -weight:
                return None
            parents = tuple(w for w in family if w != v)
            add(family, weight)
            add(parents, -weight)
            steps.append(((v,), parents))
            waiting += parents
    if rest or len(steps) < len(containing):
        return None
    return [term._replace(weight=weight) for term in run((), steps[::-1])]
