"""The kinds whose claims hold points: "polytope.*", about families of DAGs, and "facet"."""

from functools import partial
from typing import Any

from ..reading import Variables, array, boolean, fields
from ..reading.cone import read_elementary
from ..reading.polytope import point_items, read_cost, read_point, vector_items
from ..reading.values import read_imset
from ..rules import Budget, Rejected
from ..rules.models import require_facet
from ..rules.polytope import Dag, Point
from .claims import Verdict, arrows, each, require_same
from .families import Listed, Ordered, family_of


def _verdict(
    family: Ordered | Listed, holds: bool, line: str, dags: list[Dag], **points: Point
) -> Verdict:
    """The claim that `line` makes of these graphs and points."""
    variables, items = family.variables, partial(point_items, family.variables)

    def describe() -> list[str]:
        given = [f"{key}: {'; '.join(items(x)) or 0}" for key, x in points.items()]
        graphs = ["; ".join(arrows(variables, dag)) or "no edges" for dag in dags]
        return [f"in the family {family.text()}", *given, line, *(f"graph: {g}" for g in graphs)]

    matchers = {key: each(partial(_match_point, variables, x)) for key, x in points.items()}
    matchers |= {"family": each(family.match), "graph": partial(family.match_dags, dags=dags)}
    return Verdict((holds,), describe, matchers)


def _match_point(variables: Variables, point: Point, text: str) -> None:
    require_same("vector", vector_items(text), set(point_items(variables, point)))


def neighbours(variables: Variables, claim: Any, proof: Any, budget: Budget) -> Verdict:
    """The claim is {"family", "graphs", "holds"}: an edge joins two vertices."""
    rows, graphs, holds = fields(claim, "family", "graphs", "holds")
    family = family_of(variables, rows, budget)
    g, h = map(family.member, array(graphs, 2))
    if family.same(g, h):
        raise Rejected("the two graphs are the same, or equivalent, so they are one vertex")
    (family.require_edge if boolean(holds) else family.require_no_edge)(g, h, proof)
    line = f"these graphs are {'' if holds else 'not '}neighbours in the polytope of {family.noun}"
    return _verdict(family, holds, line, [g, h])


def point(variables: Variables, claim: Any, proof: Any, budget: Budget) -> Verdict:
    """The claim is {"family", "point", "holds"}: the point is in the polytope."""
    rows, values, holds = fields(claim, "family", "point", "holds")
    family, x = family_of(variables, rows, budget), read_point(variables, values)
    (family.require_inside if boolean(holds) else family.require_outside)(x, proof)
    line = f"the point is {'inside' if holds else 'outside'} the polytope"
    return _verdict(family, holds, line, [], point=x)


def optimum(variables: Variables, claim: Any, proof: Any, budget: Budget) -> Verdict:
    """The claim is {"family", "sense", "objective", "graph", "holds"}: no graph does better."""
    rows, sense, values, graph, holds = fields(
        claim, "family", "sense", "objective", "graph", "holds"
    )
    family, objective = family_of(variables, rows, budget), read_point(variables, values)
    if sense not in ("maximise", "minimise"):
        raise Rejected('the sense must be "maximise" or "minimise"')
    sign, g = 1 if sense == "maximise" else -1, family.member(graph)
    parts = [{t: sign * value for t, value in part.items()} for part in objective.parts]
    if boolean(holds):
        family.require_optimal(parts, g, proof)
    else:
        family.require_better(parts, g, family.member(*fields(proof, "better")))
    line = f"this graph is {'' if holds else 'not '}optimal"
    return _verdict(family, holds, line, [g], **{sense: objective})


def facet(variables: Variables, claim: Any, proof: Any, budget: Budget) -> Verdict:
    """The claim is {"functions": [imset, ...]}; the proof is {"bases": [statements, ...]}."""
    functions, n = array(*fields(claim, "functions")), len(variables.names)
    bases = array(fields(proof, "bases")[0], len(functions))
    budget.spend(0, held=2**n)
    if not functions:
        raise Rejected("the claim has no function")
    points = [Point(1, read_cost(variables, rows)) for rows in functions]
    for rows, basis in zip(functions, bases, strict=True):
        statements = [read_elementary(variables, s) for s in array(basis, 2**n - n - 2)]
        require_facet(n, read_imset(variables, rows), statements, budget)

    def describe() -> list[str]:
        names = ", ".join(variables.quoted)
        head = f"on {{{names}}}, each function gives a facet (there may be others)"
        return [head, *("; ".join(point_items(variables, m)) for m in points)]

    def match(text: str) -> None:
        if vector_items(text) not in (set(point_items(variables, m)) for m in points):
            raise Rejected(f"claim mismatch: the certificate has no function {text!r:.100}")

    return Verdict((True,), describe, {"function": each(match)})
