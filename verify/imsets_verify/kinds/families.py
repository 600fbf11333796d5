"""The family of a claim "polytope.*": stating it, matching it, and the rules that apply to it."""

import re
from collections.abc import Callable
from functools import partial
from typing import Any

from ..reading import Unreadable, Variables, array, brief, fields, integer
from ..reading import listed as reading
from ..reading.polytope import read_cost, read_family, read_member, read_mixture, read_splits
from ..reading.text import graph_items, tokens
from ..rules import Budget, Rejected, listed
from ..rules import polytope as rules
from ..rules.polytope import Cost, Dag, Point
from .claims import arrows, require_same

_NOUNS = {
    "all-dags": "all DAGs on these nodes",
    "chordal": "the chordal graphs on these nodes",
    "skeleton": "the DAGs with this skeleton",
    "hull": "the listed DAGs",
}


class Ordered:
    """DAGs that follow an order. They are never listed, so a cost is bounded by splits."""

    noun = "this ordered family"

    def __init__(self, variables: Variables, value: Any, budget: Budget) -> None:
        self.variables, self.names, self.budget = variables, list(variables.quoted), budget
        self.family, self.bound = read_family(variables, value), value["max_parents"]
        self.member = partial(read_member, variables, self.family)

    def same(self, g: Dag, h: Dag) -> bool:
        """Whether two DAGs are one vertex."""
        return g == h

    def text(self) -> str:
        """As `match` reads it."""
        return "; ".join([",".join(self.names), *self._constraints()])

    def _constraints(self) -> list[str]:
        bound = [] if self.bound is None else [f"max-parents {self.bound}"]
        kinds = (("fix", self.family.fixed), ("forbid", self.family.forbidden))
        return bound + [f"{word} {a}" for word, rows in kinds for a in arrows(self.variables, rows)]

    def match(self, text: str) -> None:
        """Reject unless the text has the same order and the same constraints, all of them."""
        if reading.is_listed(text):
            raise Rejected("claim mismatch: the certificate's family is an ordered one")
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

    def require_edge(self, g: Dag, h: Dag, proof: Any) -> None:
        """A cost, bounded by splits."""
        cost, splits = fields(proof, "cost", "splits")
        parts, trees = read_cost(self.variables, cost), read_splits(self.variables, splits)
        rules.require_edge(self.family, g, h, parts, trees, self.budget)

    def require_no_edge(self, g: Dag, h: Dag, proof: Any) -> None:
        """Two other vertices with the same midpoint."""
        rules.require_no_edge(g, h, array(read_mixture(self.member, proof), 2))

    def require_inside(self, x: Point, proof: Any) -> None:
        """A mixture."""
        rules.require_mean(read_mixture(self.member, proof), x, self.budget)

    def require_outside(self, x: Point, proof: Any) -> None:
        """A cost and its bound, shown by splits."""
        cost, bound, splits = fields(proof, "cost", "bound", "splits")
        parts, trees = read_cost(self.variables, cost), read_splits(self.variables, splits)
        rules.require_outside(self.family, x, parts, integer(bound), trees, self.budget)

    def require_optimal(self, parts: Cost, g: Dag, proof: Any) -> None:
        """Splits that bound the objective."""
        splits = read_splits(self.variables, *fields(proof, "splits"))
        rules.require_optimal(self.family, parts, g, splits, self.budget)

    def require_better(self, parts: Cost, g: Dag, other: Dag) -> None:
        """A greater value."""
        rules.require_better(parts, g, other)


class Listed:
    """A family that the checker lists, so that a cost is tried at every vertex."""

    def __init__(self, variables: Variables, value: Any, budget: Budget) -> None:
        self.variables, self.names, self.budget = variables, list(variables.quoted), budget
        self.kind, self.given = reading.read_listed(variables, value)
        self.noun = _NOUNS[self.kind]
        self.vertices = listed.vertices(self.kind, len(self.names), self.given, budget)
        self.vertex = partial(listed.vertex, budget=budget)

    def member(self, value: Any) -> Dag:
        """A DAG that is equivalent to one of the family."""
        if self.vertex(dag := reading.read_dag(self.variables, value)) not in self.vertices:
            raise Rejected("a graph is not equivalent to any of the family")
        return dag

    def same(self, g: Dag, h: Dag) -> bool:
        """Whether two DAGs are one vertex."""
        return self.vertex(g) == self.vertex(h)

    def _texts(self, dags: list[Dag]) -> list[str]:
        return ["; ".join(arrows(self.variables, dag)) for dag in dags]

    def _forms(self, form: Callable[[list[reading.Edge]], str], texts: list[str]) -> set[str]:
        return {form(reading.edges_of(text, self.names)) for text in texts}

    def text(self) -> str:
        """As `match` reads it."""
        graphs = self._texts(self.given)
        if self.kind == "skeleton":
            graphs = list(self._forms(reading.skeleton_of, graphs))
        return "; ".join([f"{self.kind} on {','.join(self.names)}", *(f"{{{g}}}" for g in graphs)])

    def match(self, text: str) -> None:
        """Reject unless the text has the same kind and nodes, and equivalent graphs."""
        if not reading.is_listed(text):
            raise Rejected(f"claim mismatch: the certificate's family is {self.noun}")
        kind, nodes, graphs = reading.family_parts(text)
        require_same("family", {kind}, {self.kind})
        require_same("family's nodes", set(nodes), set(self.names))
        form = reading.skeleton_of if kind == "skeleton" else reading.pattern_of
        require_same("family", *(self._forms(form, t) for t in (graphs, self._texts(self.given))))

    def match_dags(self, texts: list[str], dags: list[Dag]) -> None:
        """Reject unless the texts are equivalent to these DAGs."""
        require_same(
            "graph", *(self._forms(reading.pattern_of, t) for t in (texts, self._texts(dags)))
        )

    def _costs(self, parts: Cost) -> dict[listed.Vertex, int]:
        return listed.costs(self.vertices, parts, self.budget)

    def require_edge(self, g: Dag, h: Dag, proof: Any) -> None:
        """A cost."""
        parts = read_cost(self.variables, *fields(proof, "cost"))
        listed.require_edge(self._costs(parts), self.vertex(g), self.vertex(h))

    def require_no_edge(self, g: Dag, h: Dag, proof: Any) -> None:
        """A mixture of other vertices."""
        mixture = read_mixture(self.member, proof)
        listed.require_no_edge(self.vertex(g), self.vertex(h), mixture, self.budget)

    def require_inside(self, x: Point, proof: Any) -> None:
        """A mixture."""
        listed.require_mean(read_mixture(self.member, proof), x, self.budget)

    def require_outside(self, x: Point, proof: Any) -> None:
        """A cost and its bound."""
        cost, bound = fields(proof, "cost", "bound")
        parts = read_cost(self.variables, cost)
        listed.require_outside(self._costs(parts), x, parts, integer(bound))

    def require_optimal(self, parts: Cost, g: Dag, proof: Any) -> None:
        """The list is the whole proof."""
        fields(proof)
        listed.require_optimal(self._costs(parts), self.vertex(g))

    def require_better(self, parts: Cost, g: Dag, other: Dag) -> None:
        """A greater value."""
        listed.require_better(self._costs(parts), self.vertex(g), self.vertex(other))


def family_of(variables: Variables, value: Any, budget: Budget) -> Ordered | Listed:
    """The family that a claim gives."""
    is_listed = type(value) is dict and "listed" in value
    return (Listed if is_listed else Ordered)(variables, value, budget)
