"""The kinds whose claims hold points: "polytope.*", about ordered DAGs, and "facet"."""

import re
from functools import partial
from typing import Any

from ..reading import Unreadable, Variables, array, boolean, brief, fields, integer
from ..reading.cone import read_elementary
from ..reading.polytope import (
    point_items,
    read_cost,
    read_family,
    read_member,
    read_mixture,
    read_point,
    read_splits,
    vector_items,
)
from ..reading.text import graph_items, tokens
from ..reading.values import read_imset
from ..rules import Budget, Rejected
from ..rules import polytope as rules
from ..rules.models import require_facet
from ..rules.polytope import Dag, Point
from .claims import Verdict, arrows, each, require_same


class FamilyClaim:
    """The family of a claim, with its members: reading, stating and matching them."""

    def __init__(self, variables: Variables, value: Any) -> None:
        self.variables, self.names = variables, list(variables.quoted)
        self.family, self.bound = read_family(variables, value), value["max_parents"]
        self.member = partial(read_member, variables, self.family)

    def _constraints(self) -> list[str]:
        bound = [] if self.bound is None else [f"max-parents {self.bound}"]
        kinds = (("fix", self.family.fixed), ("forbid", self.family.forbidden))
        return bound + [f"{word} {a}" for word, rows in kinds for a in arrows(self.variables, rows)]

    def match(self, text: str) -> None:
        """Reject unless the text has the same order and the same constraints, all of them."""
        shape, words = tokens(text)
        if not re.fullmatch(r"(n n n|n( , n)*)( ;( n n( -> n)?)?)*", shape):
            raise Unreadable(f"cannot read {text!r:.100} as 'a,b,c; fix a -> c; max-parents 2'")
        remaining = iter(words)
        order, *items = ([next(remaining) for _ in range(p.count("n"))] for p in shape.split(";"))
        # `tokens` quotes the word max-parents, as it would a name.
        given = {" ".join([i[0].strip('"'), " -> ".join(i[1:])]) for i in items if i}
        if shape.startswith("n n n"):
            order, implied = self._diagnosis(order)
            given |= implied
        if order != self.names:
            raise Rejected(f"claim mismatch: the certificate's order is {brief(self.names, ',')}")
        require_same("family", given, set(self._constraints()))

    def _diagnosis(self, words: list[str]) -> tuple[list[str], set[str]]:
        """The order of `diagnosis M N`, and the arrows that it forbids."""
        if not re.fullmatch("diagnosis [1-9][0-9]{0,3} [1-9][0-9]{0,3}", " ".join(words)):
            raise Unreadable("a family starts with its order, such as a,b,c, or with diagnosis M N")
        sides = [
            [f"{x}{i + 1}" for i in range(int(n))] for x, n in zip("ab", words[1:], strict=True)
        ]
        if sum(len(s) * (len(s) - 1) // 2 for s in sides) > sum(map(len, self.family.forbidden)):
            raise Rejected(
                "claim mismatch: the certificate forbids fewer edges than that diagnosis"
            )
        within = {f"forbid {a} -> {b}" for s in sides for i, b in enumerate(s) for a in s[:i]}
        return sides[0] + sides[1], within

    def match_dags(self, texts: list[str], dags: list[Dag]) -> None:
        """Reject unless the texts are these DAGs. Nodes without edges may be left out."""
        given = [graph_items(text) - set(self.names) for text in texts]
        certified = [set(arrows(self.variables, dag)) for dag in dags]
        spelt = ({"{" + "; ".join(sorted(g)) + "}" for g in side} for side in (given, certified))
        require_same("graph", *spelt)

    def verdict(self, holds: bool, line: str, dags: list[Dag], **points: Point) -> Verdict:
        """The claim that `line` makes of these graphs and points."""
        variables, items = self.variables, partial(point_items, self.variables)

        def describe() -> list[str]:
            family = "; ".join([",".join(self.names), *self._constraints()])
            given = [f"{key}: {'; '.join(items(x)) or 0}" for key, x in points.items()]
            graphs = ["; ".join(arrows(variables, dag)) or "no edges" for dag in dags]
            return [f"in the family {family}", *given, line, *(f"graph: {g}" for g in graphs)]

        matchers = {key: each(partial(_match_point, variables, x)) for key, x in points.items()}
        matchers |= {"family": each(self.match), "graph": partial(self.match_dags, dags=dags)}
        return Verdict((holds,), describe, matchers)


def _match_point(variables: Variables, point: Point, text: str) -> None:
    require_same("vector", vector_items(text), set(point_items(variables, point)))


def neighbours(variables: Variables, claim: Any, proof: Any, budget: Budget) -> Verdict:
    """The claim is {"family", "graphs", "holds"}: an edge joins two vertices."""
    rows, graphs, holds = fields(claim, "family", "graphs", "holds")
    dags = FamilyClaim(variables, rows)
    g, h = map(dags.member, array(graphs, 2))
    if g == h:
        raise Rejected("the two graphs are the same")
    if boolean(holds):
        cost, splits = fields(proof, "cost", "splits")
        parts = read_cost(variables, cost)
        rules.require_edge(dags.family, g, h, parts, read_splits(variables, splits), budget)
    else:
        rules.require_no_edge(g, h, array(read_mixture(variables, dags.family, proof), 2))
    return dags.verdict(holds, f"these graphs are {'' if holds else 'not '}neighbours", [g, h])


def point(variables: Variables, claim: Any, proof: Any, budget: Budget) -> Verdict:
    """The claim is {"family", "point", "holds"}: the point is in the polytope."""
    rows, values, holds = fields(claim, "family", "point", "holds")
    dags, x = FamilyClaim(variables, rows), read_point(variables, values)
    if boolean(holds):
        rules.require_mean(read_mixture(variables, dags.family, proof), x, budget)
    else:
        cost, bound, splits = fields(proof, "cost", "bound", "splits")
        parts, trees = read_cost(variables, cost), read_splits(variables, splits)
        rules.require_outside(dags.family, x, parts, integer(bound), trees, budget)
    line = f"the point is {'inside' if holds else 'outside'} the polytope"
    return dags.verdict(holds, line, [], point=x)


def optimum(variables: Variables, claim: Any, proof: Any, budget: Budget) -> Verdict:
    """The claim is {"family", "sense", "objective", "graph", "holds"}: no graph does better."""
    rows, sense, values, graph, holds = fields(
        claim, "family", "sense", "objective", "graph", "holds"
    )
    dags, objective = FamilyClaim(variables, rows), read_point(variables, values)
    if sense not in ("maximise", "minimise"):
        raise Rejected('the sense must be "maximise" or "minimise"')
    sign, g = 1 if sense == "maximise" else -1, dags.member(graph)
    parts = [{t: sign * value for t, value in part.items()} for part in objective.parts]
    if boolean(holds):
        splits = read_splits(variables, *fields(proof, "splits"))
        rules.require_optimal(dags.family, parts, g, splits, budget)
    else:
        rules.require_better(parts, g, dags.member(*fields(proof, "better")))
    line = f"this graph is {'' if holds else 'not '}optimal"
    return dags.verdict(holds, line, [g], **{sense: objective})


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
