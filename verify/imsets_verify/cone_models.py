"""The kinds that list a whole model by its elementary statements, and the least degree."""

from collections.abc import Callable, Iterator
from itertools import product
from typing import Any

from .cone_claims import (
    Premises,
    describe_imset,
    imset_matcher,
    outcome_matcher,
)
from .cone_rules import (
    face,
    read_elementary,
    read_function,
    require_no_solution,
    require_sum,
)
from .decoding import read_graph, read_imset
from .graph_claims import describe_graph, graph_matcher
from .reading import (
    Budget,
    Rejected,
    Set,
    Statement,
    Variables,
    array,
    boolean,
    fields,
    integer,
    strings,
)
from .rules.standard import standard_imset
from .rules.sums import Imset, add_statement
from .text import Matcher, spell, statement_matcher
from .verdict import Verdict


def _listed(variables: Variables, value: Any) -> list[Statement]:
    statements = [read_elementary(variables, item) for item in array(value)]
    if len(set(statements)) != len(statements):
        raise Rejected("a statement is listed twice")
    return statements


def _sum(statements: list[Statement]) -> Imset:
    imset: Imset = {}
    for statement in statements:
        add_statement(imset, statement, 1)
    return imset


def _whole_face(variables: Variables, u: Imset, function: Any, budget: Budget) -> list[Statement]:
    on, zeros = face(variables, u, function, budget)
    if len(on) != len(variables.names):
        raise Rejected("the function must be given on all the variables")
    return zeros


def _require_model(
    variables: Variables, u: Imset, statements: list[Statement], proof: Any, budget: Budget
) -> None:
    """A sum puts the statements in the model of u, and a function keeps all others out."""
    inside, function = fields(proof, "sum", "face")
    require_sum(variables, u, _sum(statements), inside)
    if set(_whole_face(variables, u, function, budget)) != set(statements):
        raise Rejected("the function vanishes on a statement that is not listed")


def _verdict(
    variables: Variables,
    what: str,
    statements: list[Statement],
    source: Callable[[], list[str]],
    matchers: dict[str, Matcher],
) -> Verdict:
    def describe() -> list[str]:
        head = f"the {what} has exactly {len(statements)} elementary statements"
        return [head, *source(), *(spell(variables, statement) for statement in statements)]

    listed = statement_matcher(variables, "statements", statements)
    return Verdict((True,), describe, {**matchers, "statement": listed}, frozenset(matchers))


def model(variables: Variables, claim: Any, proof: Any, budget: Budget) -> Verdict:
    """The claim is {"imset", "statements"}: the imset is structural, and this is its model."""
    rows, listed = fields(claim, "imset", "statements")
    u, statements = read_imset(variables, rows), _listed(variables, listed)
    _require_model(variables, u, statements, proof, budget)
    lines = lambda: [f"of the structural imset {describe_imset(variables, u)}"]  # noqa: E731
    return _verdict(variables, "model", statements, lines, {"imset": imset_matcher(variables, u)})


def closure(variables: Variables, claim: Any, proof: Any, budget: Budget) -> Verdict:
    """The claim is {"graph", "given", "statements"}: all that the premises imply structurally."""
    graph, given, listed = fields(claim, "graph", "given", "statements")
    premises, statements = Premises(variables, graph, given), _listed(variables, listed)
    _require_model(variables, premises.imset(budget), statements, proof, budget)
    return _verdict(variables, "structural closure", statements, premises.lines, premises.matchers)


def _pair(a: Set, b: Set, c: Set) -> Statement:
    return (a, b, c) if min(a) < min(b) else (b, a, c)


def _parts(statement: Statement) -> Iterator[Statement]:
    """The elementary statements that follow by decomposition and weak union."""
    a, b, c = statement
    for i, j in product(a, b):
        for choice in product(*([(), (v,)] for v in (a | b) - {i, j})):
            yield _pair(frozenset([i]), frozenset([j]), c.union(*choice))


def _consequences(first: Statement, second: Statement) -> list[Statement]:
    """a ⊥ b | C and a ⊥ c | bC give a ⊥ c | C and a ⊥ b | cC. Other pairs give nothing."""
    for (a, b), (same, c) in product((first[:2], first[1::-1]), (second[:2], second[1::-1])):
        if a == same and second[2] == first[2] | b:
            return [_pair(a, c, first[2]), _pair(a, b, first[2] | c)]
    return []


def semigraphoid(variables: Variables, claim: Any, proof: Any, budget: Budget) -> Verdict:
    """The claim is {"given", "statements"}. The proof has a reason for each statement in turn."""
    given, listed = fields(claim, "given", "statements")
    premises, statements = Premises(variables, None, given), _listed(variables, listed)
    (reasons,) = fields(proof, "reasons")
    known, parts = set(statements), set[Statement]()
    for premise in premises.given:
        for part in _parts(premise):
            budget.spend(20 + sum(map(len, premise)))
            if part not in known:
                raise Rejected("the closure lacks a part of a premise")
            parts.add(part)
    for i, reason in enumerate(array(reasons, len(statements))):
        uses = [integer(number) for number in strings(reason)]
        if len(uses) not in (0, 2) or not all(0 <= k < i for k in uses):
            raise Rejected(f"the reason for statement {i} is not empty or two earlier statements")
        if statements[i] not in (_consequences(*(statements[k] for k in uses)) if uses else parts):
            raise Rejected(f"statement {i} does not follow by its reason")
    for x, y, c in statements:  # each statement as the second of the rule's two
        budget.spend(len(c) ** 2 // 2)
        for (a, z), v in product(((x, y), (y, x)), c):
            b = frozenset([v])
            first = _pair(a, b, c - b)
            if first in known and not known.issuperset(_consequences(first, (a, z, c))):
                raise Rejected(f"the list is not closed at {spell(variables, (x, y, c))}")
    return _verdict(
        variables, "semigraphoid closure", statements, premises.lines, premises.matchers
    )


def least(variables: Variables, claim: Any, proof: Any, budget: Budget) -> Verdict:
    """The claim is {"graph", "imset", "least"}: a combinatorial imset with the graph's model."""
    rows, values, is_least = fields(claim, "graph", "imset", "least")
    graph, u = read_graph(variables, rows), read_imset(variables, values)
    inside, forward, backward, bound = fields(proof, "sum", "subset", "superset", "bound")
    standard = dict(standard_imset(graph, budget.limit))
    if require_sum(variables, u, {}, inside) != 1:
        raise Rejected("a combinatorial imset needs k = 1")
    require_sum(variables, standard, u, forward)
    require_sum(variables, u, standard, backward)
    degree = sum(value * (len(s) * (len(s) - 1) // 2) for s, value in u.items())
    if boolean(is_least):
        _require_degree(variables, standard, degree, bound, budget)
    elif bound is not None:
        raise Rejected("there is a bound, but no claim of least degree")

    def describe() -> list[str]:
        return [
            describe_graph(variables, graph),
            f"has the model of the combinatorial imset {describe_imset(variables, u)}",
            f"whose degree is {degree}; "
            + ("no such imset has less" if is_least else "less may do"),
        ]

    matchers = {
        "graph": graph_matcher(variables, graph),
        "imset": imset_matcher(variables, u),
        "outcome": outcome_matcher("least" if is_least else "same-model"),
    }
    return Verdict((True,), describe, matchers)


def _require_degree(
    variables: Variables, u: Imset, degree: int, proof: Any, budget: Budget
) -> None:
    """A sum with the model of u uses only its face, and meets each function that u meets."""
    function, others, cases = fields(proof, "face", "functions", "cases")
    unknowns = _whole_face(variables, u, function, budget)
    imsets, met = [_sum([e]) for e in unknowns], []
    for other in array(others):
        budget.spend(10 * len(unknowns) + 5 * len(u))
        m = read_function(variables, other, budget).product
        if m(u) <= 0:
            raise Rejected("a function of the bound vanishes on the graph's imset")
        met.append([j for j, imset in enumerate(imsets) if m(imset) > 0])

    def inequality(leaf: Any) -> tuple[list[int], int]:
        """z·(all the weights add up to less than the degree) + sum of y·(a function is met)."""
        *ys, z = (integer(text) for text in strings(leaf, len(met) + 1))
        if min([*ys, z]) < 0:
            raise Rejected("a multiplier is negative")
        costs = [z] * len(unknowns)
        for y, places in zip(ys, met, strict=True):
            if y:
                budget.spend(len(places))
                for j in places:
                    costs[j] -= y
        return costs, z * (degree - 1) - sum(ys)

    require_no_solution(variables, unknowns, cases, inequality, budget)
