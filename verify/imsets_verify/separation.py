"""The kind "separation": statements that hold or fail in a chain graph."""

from collections.abc import Mapping
from functools import cache
from itertools import chain
from typing import Any

from .decoding import read_bits, read_dag, read_graph, read_route, read_term, read_terms
from .graph_claims import describe_graph, graph_matcher
from .reading import (
    Budget,
    Rejected,
    Set,
    Sets,
    Statement,
    Variables,
    array,
    boolean,
    fields,
    strings,
)
from .rules.graph import Graph
from .rules.separation import require_ancestral, require_compact, require_explicit, require_refuted
from .rules.standard import standard_imset
from .rules.sums import subtract_terms
from .text import spell, statement_matcher
from .verdict import Verdict

_STEPS_DUE = 1000  # for each statement, so that a long list of easy ones is within the limit


def check_statements(
    variables: Variables,
    graph: Graph,
    claims: list[tuple[Statement, bool]],
    proof: Any,
    budget: Budget,
) -> None:
    """Check {"shared": [term, ...], "cases": [case, ...]}, which has a case for each claim."""
    shared, cases = fields(proof, "shared", "cases")
    places = Sets(len(array(shared)))

    @cache
    def unshared() -> Mapping[Set, int]:
        """u_H less the shared terms."""
        if not shared:
            return standard_imset(graph, budget.limit)
        rest = dict(standard_imset(graph, budget.limit).items())
        subtract_terms(rest, read_terms(variables, shared))
        return {where: value for where, value in rest.items() if value}

    if shared:  # they are checked even if no case uses them
        unshared()
    for (statement, holds), case in zip(claims, array(cases, len(claims)), strict=True):
        budget.allow(_STEPS_DUE)
        if not holds:
            route, count, xors = fields(case, "route", "bits", "xors")
            bits = read_bits(variables, count, xors)
            require_refuted(graph, statement, read_route(variables, route), bits, budget)
        elif type(case) is dict and "ancestral" in case:
            (terms,) = fields(case, "ancestral")
            budget.allow(len(str(terms)))  # this case is as long as the set that it is about
            require_ancestral(graph, statement, read_terms(variables, terms), budget)
        elif type(case) is dict and "triangulation" in case:
            parents, terms = fields(case, "triangulation", "terms")
            dag = read_dag(variables, parents)
            budget.allow(10 * sum(map(len, parents)))  # this case is as long as its graph
            require_compact(graph, statement, dag, read_terms(variables, terms), budget)
        else:
            less, terms = fields(case, "less", "terms")
            # A shared term has weight 1 or more, so it can be taken once less.
            lowered = [shared[i] for i in places[strings([less])[0]]]
            budget.spend(sum(5 * len(term) + len(str(term)) for term in lowered))
            undone = (read_term(variables, term)._replace(weight=-1) for term in lowered)
            every = chain(undone, read_terms(variables, terms))
            require_explicit(graph, statement, unshared(), every, budget)


def check(variables: Variables, claim: Any, proof: Any, budget: Budget) -> Verdict:
    """The claim is {"graph": H, "statements": [[A, B, C], ...], "holds": [true or false, ...]}."""
    rows, listed, verdicts = fields(claim, "graph", "statements", "holds")
    graph = read_graph(variables, rows)
    statements = [variables.statement(value) for value in array(listed)]
    outcomes = tuple([boolean(value) for value in array(verdicts, len(statements))])
    if not statements:
        raise Rejected("the claim has no statement")
    claims = list(zip(statements, outcomes, strict=True))
    check_statements(variables, graph, claims, proof, budget)

    def describe() -> list[str]:
        lines = [f"{spell(variables, s)} {'holds' if holds else 'fails'}" for s, holds in claims]
        return [f"in {describe_graph(variables, graph)}", *lines]

    listed = statement_matcher(variables, "statement", statements)
    matchers = {"graph": graph_matcher(variables, graph), "statement": listed}
    return Verdict(outcomes, describe, matchers)


KINDS = {"separation": check}
OPTIONS = {"graph": "the graph", "statement": "the statement, once for each in the certificate"}
