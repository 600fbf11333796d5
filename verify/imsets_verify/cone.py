"""The kinds of the family "cone": claims about any imset, and about lists of statements.

The three rules are in cone_rules.py. The kinds that list a whole model are in cone_models.py.
"""

from typing import Any

from . import cone_models
from .cone_claims import (
    Premises,
    describe_imset,
    imset_matcher,
    outcome_matcher,
)
from .cone_rules import (
    face,
    read_function,
    require_inclusion,
    require_no_solution,
    require_separating,
    require_sum,
)
from .decoding import read_bits, read_imset, read_route
from .reading import (
    Budget,
    Rejected,
    Statement,
    Variables,
    array,
    boolean,
    fields,
    positive,
    strings,
)
from .rules.graph import Graph, require_separated, route_bits
from .rules.standard import induced_imset
from .rules.sums import Imset, add, add_statement
from .text import spell, statement_matcher
from .verdict import Verdict

_CLASSES = {
    "combinatorial": "is combinatorial, and so structural",
    "not-combinatorial": "is structural but not combinatorial",
    "not-structural": "is not structural, and so not combinatorial",
}
# Whether the first model lies in the second, and the second in the first.
_RELATIONS = {
    "equal": (True, True, "the two models are equal"),
    "subset": (True, False, "the first model is a proper subset of the second"),
    "superset": (False, True, "the first model is a proper superset of the second"),
    "incomparable": (False, False, "neither model contains the other"),
}


def _one_of(value: Any, choices: dict[str, Any]) -> str:
    if type(value) is not str or value not in choices:
        raise Rejected(f"expected one of {list(choices)}, found {value!r:.60}")
    return value


def membership(variables: Variables, claim: Any, proof: Any, budget: Budget) -> Verdict:
    """The claim is {"imset", "outcome"}. It holds if the imset is structural."""
    rows, outcome = fields(claim, "imset", "outcome")
    u = read_imset(variables, rows)
    if _one_of(outcome, _CLASSES) == "not-structural":
        if read_function(variables, proof, budget).product(u) >= 0:
            raise Rejected("the function's product with the imset is not negative")
    elif outcome == "combinatorial":
        if require_sum(variables, u, {}, proof) != 1:
            raise Rejected("a combinatorial imset needs k = 1")
    else:
        inside, function, cases = fields(proof, "sum", "face", "cases")
        require_sum(variables, u, {}, inside)
        # Cutting each set down to the table's variables keeps an imset combinatorial.
        on, unknowns = face(variables, u, function, budget)
        marginal: Imset = {}
        for where, value in u.items():
            add(marginal, where & on, value)

        def inequality(leaf: Any) -> tuple[list[int], int]:
            weights = read_imset(variables, leaf)
            y = weights.get
            costs = [y(a | b | c, 0) + y(c, 0) - y(a | c, 0) - y(b | c, 0) for a, b, c in unknowns]
            return costs, sum(value * marginal.get(where, 0) for where, value in weights.items())

        require_no_solution(variables, unknowns, cases, inequality, budget)
    return Verdict(
        (outcome != "not-structural",),
        lambda: [f"the imset {describe_imset(variables, u)}", _CLASSES[outcome]],
        {"imset": imset_matcher(variables, u), "outcome": outcome_matcher(outcome)},
    )


def implication(variables: Variables, claim: Any, proof: Any, budget: Budget) -> Verdict:
    """The claim is {"graph", "given", "then", "holds"}."""
    graph, given, conclusion, holds = fields(claim, "graph", "given", "then", "holds")
    premises, then = Premises(variables, graph, given), variables.statement(conclusion)
    t: Imset = {}
    add_statement(t, then, 1)
    if premises.graph is None:
        require_inclusion(variables, premises.imset(budget), t, boolean(holds), proof, budget)
    elif boolean(holds):
        _require_implied(premises, premises.graph, then, t, proof, budget)
    else:
        _require_not_implied(premises, premises.graph, t, proof, budget)
    verdict = "holds for every discrete distribution"
    if not holds:
        verdict = (
            "fails for a distribution" if "xors" in proof else "fails for a supermodular function"
        )
    return Verdict(
        (holds,),
        lambda: [f"the implication {verdict}", f"then {spell(variables, then)}", *premises.lines()],
        {**premises.matchers, "then": statement_matcher(variables, "conclusion", [then])},
        premises.options,
    )


def _require_implied(
    premises: Premises, graph: Graph, then: Statement, t: Imset, proof: Any, budget: Budget
) -> None:
    """A sum. With the field `uses`, statements of the graph, with weights, stand for u_H."""
    variables = premises.variables
    if type(proof) is dict and "uses" in proof:
        uses, inside = fields(proof, "uses", "sum")
        used: Imset = {}
        for row in array(uses):
            weight, *sets = strings(row, 4)
            require_separated(graph, statement := variables.statement(sets), budget)
            add_statement(used, statement, positive(weight))
        require_sum(variables, premises.added_to(used), t, inside)
    else:
        require_sum(variables, premises.imset(budget), t, proof)
        if not premises.given:
            require_separated(graph, then, budget)


def _require_not_implied(
    premises: Premises, graph: Graph, t: Imset, proof: Any, budget: Budget
) -> None:
    """A function obeys the graph if it is a route's own, or obeys the subgraph on its variables."""
    variables = premises.variables
    if type(proof) is dict and "route" in proof:
        route, count, xors = fields(proof, "route", "bits", "xors")
        if read_bits(variables, count, xors) != route_bits(graph, read_route(variables, route)):
            raise Rejected("the distribution is not that of the route")
        m, u = read_function(variables, {"bits": count, "xors": xors}, budget), {}
    else:
        m = read_function(variables, proof, budget)
        u = induced_imset(graph, m.on, budget)
    require_separating(m, premises.added_to(u), t)


def comparison(variables: Variables, claim: Any, proof: Any, budget: Budget) -> Verdict:
    """The claim is {"first", "second", "outcome"}. It holds if the models are equal."""
    *rows, outcome = fields(claim, "first", "second", "outcome")
    u, v = (read_imset(variables, row) for row in rows)
    subset, superset, text = _RELATIONS[_one_of(outcome, _RELATIONS)]
    first, second, forward, backward = fields(proof, "first", "second", "subset", "superset")
    for small, inside, large, holds, witness in (
        (u, first, v, subset, forward),
        (v, second, u, superset, backward),
    ):
        k = require_sum(variables, small, {}, inside)
        multiple = {where: k * value for where, value in small.items()}  # it has the same model
        require_inclusion(variables, large, multiple, holds, witness, budget)
    return Verdict(
        (subset and superset,),
        lambda: [
            *(f"the imset {describe_imset(variables, w)} is structural" for w in (u, v)),
            text,
        ],
        {"imset": imset_matcher(variables, u, v), "outcome": outcome_matcher(outcome)},
    )


KINDS = {
    "cone.membership": membership,
    "cone.implication": implication,
    "cone.comparison": comparison,
    "cone.model": cone_models.model,
    "cone.closure": cone_models.closure,
    "cone.semigraphoid": cone_models.semigraphoid,
    "cone.least": cone_models.least,
}
OPTIONS = {
    "imset": "the imset; for a comparison, twice and in order",
    "given": "a premise, once for each",
    "then": "the conclusion of an implication",
    "outcome": f"one of {', '.join([*_CLASSES, *_RELATIONS])}, least, same-model",
}
