"""The parts of a claim about a polytope: reading them, stating them, and matching them to text."""

import re
from collections.abc import Iterable
from fractions import Fraction
from typing import Any

from .decoding import read_imset
from .reading import (
    Rejected,
    Set,
    Unreadable,
    Variables,
    brief,
    fields,
    integer,
    positive,
    strings,
)
from .rules.sums import Imset
from .text import arrows, graph_items, read_set, require_same, tokens

Dag = list[Set]  # each node's parents


class Family:
    """The DAGs whose arrows follow the variables' order, under three constraints.

    {"fixed": [set, ...], "forbidden": [set, ...], "max_parents": integer or null}
    """

    def __init__(self, variables: Variables, value: Any) -> None:
        fixed, forbidden, self.bound = fields(value, "fixed", "forbidden", "max_parents")
        self.variables, self.names = variables, variables.quoted
        self.fixed, self.forbidden = self._earlier(fixed), self._earlier(forbidden)
        n = len(self.names)
        self.most = n if self.bound is None else min(n, integer(self.bound))
        if not n:
            raise Rejected("the family has no nodes")
        self.dag(fixed)  # the family is not empty

    def _earlier(self, value: Any) -> list[Set]:
        rows = [self.variables.sets[text] for text in strings(value, len(self.names))]
        if any(row and max(row) >= v for v, row in enumerate(rows)):
            raise Rejected("an arrow goes against the order")
        return rows

    def dag(self, value: Any) -> Dag:
        """A DAG of the family, as a set for each node."""
        dag = self._earlier(value)
        for v, row in enumerate(dag):
            if not self.fixed[v] <= row or row & self.forbidden[v] or len(row) > self.most:
                raise Rejected(f"the parents of {self.names[v]} break the family's constraints")
        return dag

    def _constraints(self) -> list[str]:
        bound = [] if self.bound is None else [f"max-parents {self.bound}"]
        kinds = (("fix", self.fixed), ("forbid", self.forbidden))
        return bound + [f"{word} {a}" for word, rows in kinds for a in arrows(self.variables, rows)]

    def describe(self) -> str:
        """The order and the constraints."""
        return "; ".join([",".join(self.names), *self._constraints()])

    def dag_text(self, dag: Dag) -> str:
        """A DAG's arrows."""
        return "graph: " + ("; ".join(arrows(self.variables, dag)) or "no edges")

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
        if sum(len(s) * (len(s) - 1) // 2 for s in sides) > sum(map(len, self.forbidden)):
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


def by_last_node(variables: Variables, rows: Any) -> list[Imset]:
    """From [[set, value], ...], the values at the sets that end in each node, keyed by the rest."""
    parts: list[Imset] = [{} for _ in variables.names]
    for where, value in read_imset(variables, rows).items():
        if len(where) < 2:
            raise Rejected("a coordinate must be a set of two or more nodes")
        last = max(where)
        parts[last][where - {last}] = value
    return parts


class Vector:
    """{"denominator": d, "numerators": [[set, n], ...]}."""

    def __init__(self, variables: Variables, value: Any) -> None:
        denominator, rows = fields(value, "denominator", "numerators")
        self.variables, self.denominator = variables, positive(denominator)
        self.parts = by_last_node(variables, rows)

    def items(self) -> list[str]:
        """The non-zero values, each in one standard spelling."""
        return [
            _item(self.variables.named(t | {v}), Fraction(n, self.denominator))
            for v, part in enumerate(self.parts)
            for t, n in part.items()
        ]

    def describe(self) -> str:
        """The non-zero values."""
        return "; ".join(self.items()) or "0"

    def match(self, text: str) -> None:
        """Reject unless the text has the same values."""
        require_same("vector", vector_items(text), set(self.items()))


def _item(names: Iterable[str], value: Fraction) -> str:
    return f"{','.join(sorted(names))} = {value}"


_SET = r"""(?:"(?:[^"\\]|\\.)*"|[^"=;])*+"""
_NUMBER = r"-?(?:[0-9]{1,4000}(?:/[1-9][0-9]{0,3999})?|[0-9]{1,2000}\.[0-9]{1,2000})"
_ITEM = re.compile(rf"({_SET})=\s*({_NUMBER})\s*(?:;\s*|$)")


def vector_items(text: str) -> set[str]:
    """The non-zero values of `a,b = 1/2; a,b,c = -1`, or of `0`, each in one standard spelling."""
    found, place = {}, 0
    while text != "0" and place < len(text):
        item = _ITEM.match(text, place)
        if not item or (names := frozenset(read_set(item[1]))) in found:
            raise Unreadable(f"cannot read {text[place:]!r:.60} as 'a,b = 1/2; a,b,c = -1'")
        found[names], place = Fraction(item[2]), item.end()
    return {_item(names, value) for names, value in found.items() if value}
