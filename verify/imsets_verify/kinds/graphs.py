"""The kinds "separation" and "equivalence": statements in a graph, and two such graphs."""

from collections.abc import Mapping
from functools import cache
from itertools import chain
from typing import Any

from ..reading import Sets, Variables, array, boolean, fields, strings
from ..reading.hidden import Drawn, read_drawn
from ..reading.values import read_bits, read_graph, read_route, read_term, read_terms
from ..rules import NEW, Budget, Rejected, Set, Statement
from ..rules.equivalence import require_equivalent
from ..rules.graph import Graph
from ..rules.hidden import Hidden, require_equivalent_mags, require_same_statements
from ..rules.separation import require_ancestral, require_compact, require_explicit, require_refuted
from ..rules.standard import standard_imset
from ..rules.sums import subtract_terms
from .claims import Verdict, describe_graph, graph_matcher, spell, statement_matcher

_STEPS_DUE = 1000  # for each statement, so that a long list of easy ones is within the limit


def _check_statements(
    drawn: Drawn, claims: list[tuple[Statement, bool]], proof: Any, budget: Budget
) -> None:
    """Check the proof of statements about observed vertices, in the graph's chain graph."""
    if drawn.graph.selected:
        budget.spend(
            len(claims) * len(drawn.graph.selected), held=len(claims) * len(drawn.graph.selected)
        )
        claims = [(drawn.graph.lifted(statement), holds) for statement, holds in claims]
    with drawn.naming():
        _check_cases(drawn.variables, drawn.graph.chain, claims, proof, budget)


def _oriented(drawn: Drawn, rows: Any, budget: Budget) -> Hidden:
    """The graph itself for null, or else with an equivalent chain graph in place of its own."""
    if rows is None:
        return drawn.graph
    with drawn.naming():
        other = read_graph(drawn.variables, rows)
        require_equivalent(drawn.graph.chain, other, budget)
    return drawn.graph._replace(chain=other)


def _check_equivalent(first: Drawn, second: Drawn, proof: Any, budget: Budget) -> None:
    if not (first.hides or second.hides):
        fields(proof)
        require_equivalent(first.graph.chain, second.graph.chain, budget)
    elif proof == {}:
        require_same_statements(first.graph, second.graph, budget)
    else:
        one, other = array(fields(proof, "oriented")[0], 2)
        graphs = _oriented(first, one, budget), _oriented(second, other, budget)
        require_equivalent_mags(*graphs, budget)


def _check_cases(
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
            dag = read_graph(variables, {"parents": parents, "neighbours": [""] * len(graph.order)})
            budget.allow(NEW * sum(map(len, parents)))  # this case is as long as its graph
            require_compact(graph, statement, dag, read_terms(variables, terms), budget)
        else:
            less, terms = fields(case, "less", "terms")
            budget.allow(len(str(terms)))  # for the cut: they run through its ancestral set
            # A shared term has weight 1 or more, so it can be taken once less.
            lowered = [shared[i] for i in places[strings([less])[0]]]
            budget.spend(sum(5 * len(term) + len(str(term)) for term in lowered))
            undone = (read_term(variables, term)._replace(weight=-1) for term in lowered)
            every = chain(undone, read_terms(variables, terms))
            require_explicit(graph, statement, unshared(), every, budget)


def separation(variables: Variables, claim: Any, proof: Any, budget: Budget) -> Verdict:
    """The claim is {"graph": H, "statements": [[A, B, C], ...], "holds": [true or false, ...]}."""
    rows, listed, verdicts = fields(claim, "graph", "statements", "holds")
    graph = read_drawn(variables, rows)
    statements = list(map(variables.statement, array(listed)))
    outcomes = tuple([boolean(value) for value in array(verdicts, len(statements))])
    if not statements:
        raise Rejected("the claim has no statement")
    claims = list(zip(statements, outcomes, strict=True))
    _check_statements(graph, claims, proof, budget)

    def describe() -> list[str]:
        lines = [f"{spell(variables, s)} {'holds' if holds else 'fails'}" for s, holds in claims]
        return [f"in {describe_graph(variables, graph)}", *lines]

    listed = statement_matcher(variables, "statement", statements)
    matchers = {"graph": graph_matcher(variables, graph), "statement": listed}
    return Verdict(outcomes, describe, matchers)


def equivalence(variables: Variables, claim: Any, proof: Any, budget: Budget) -> Verdict:
    """The claim is {"graphs": [G, H], "holds": true or false}."""
    listed, verdict = fields(claim, "graphs", "holds")
    graphs = [read_drawn(variables, rows) for rows in array(listed, 2)]
    if boolean(verdict):
        _check_equivalent(graphs[0], graphs[1], proof, budget)
    else:
        sets, in_first, proofs = fields(proof, "statement", "holds_in_first", "proofs")
        statement, holds = variables.statement(sets), boolean(in_first)
        _check_statements(graphs[0], [(statement, holds)], array(proofs, 2)[0], budget)
        _check_statements(graphs[1], [(statement, not holds)], proofs[1], budget)

    def describe() -> list[str]:
        if verdict:
            last = "are equivalent"
        else:
            which = "first" if holds else "second"
            last = f"are not equivalent: {spell(variables, statement)} holds only in the {which}"
        return [*(describe_graph(variables, graph) for graph in graphs), last]

    def match_graphs(texts: list[str]) -> None:
        if len(texts) != 2:
            raise Rejected("claim mismatch: the certificate is about two graphs; give both")
        first, second = (graph_matcher(variables, graph) for graph in graphs)
        try:
            first(texts[:1])
        except Rejected:
            texts = texts[::-1]
            first(texts[:1])
        second(texts[1:])

    return Verdict((verdict,), describe, {"graph": match_graphs})
