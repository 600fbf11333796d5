"""The parts of the cone's claims: how they are printed, and matched with text given separately."""

import re
from collections.abc import Mapping
from typing import Any

from .decoding import read_graph
from .graph_claims import describe_graph, graph_matcher
from .reading import Budget, Rejected, Set, Unreadable, Variables, array
from .rules.standard import standard_imset
from .rules.sums import Imset, add, add_statement
from .text import Matcher, read_set, require_same, spell, statement_matcher


def _terms(variables: Variables, u: Imset) -> list[str]:
    sets = sorted((s for s in u if u[s]), key=lambda s: (len(s), sorted(s)))
    return [
        f"{'-' if u[s] < 0 else '+'} {abs(u[s])} δ{{{','.join(variables.named(s))}}}" for s in sets
    ]


def describe_imset(variables: Variables, u: Imset) -> str:
    """The imset in the text form."""
    return " ".join(_terms(variables, u)).removeprefix("+ ") or "0"


_SET = r"""(?:"(?:[^"\\]|\\.)*"|[^"{}<>|])*+"""
_SIDE = rf"""\s*+(?:\{{({_SET})\}}\s*|("(?:[^"\\]|\\.)*"\s*|[^",{{}}<>|]*))"""
_ATOM = rf"[δd]\{{({_SET})\}}|u<{_SIDE},{_SIDE}(?:\|({_SET}))?>"
_TERM = re.compile(rf"\s*+([-+]?)\s*+([0-9]{{0,4000}})[\s*]*+(?:{_ATOM})\s*")


def read_imset_text(variables: Variables, text: str) -> Imset:
    """A sum such as `u<a,b|c> + 2 u<{a,b},c> - δ{a,c}`, or `0`."""
    numbers = {name: number for number, name in enumerate(variables.quoted)}

    def members(listed: str | None) -> Set:
        names = read_set(listed or "")
        if unknown := set(names).difference(numbers):
            raise Rejected(
                f"claim mismatch: the certificate has no variable {min(unknown):.60}; "
                "a set of several is written as {a,b}"
            )
        return frozenset(numbers[name] for name in names)

    imset: Imset = {}
    position, text = 0, text.strip()
    while text != "0" and (position < len(text) or not position):
        term = _TERM.match(text, position)
        if not term or (position and not term[1]):
            raise Unreadable(f"cannot read {text[position:]!r:.60} as '+ 2 u<a,b|c> - δ{{a,c}}'")
        weight, position = int(term[1] + (term[2] or "1")), term.end()
        if term[3] is not None:
            add(imset, members(term[3]), weight)
            continue
        a, b, c = map(members, (term[4] or term[5], term[6] or term[7], term[8]))
        if not (a and b) or a & b or a & c or b & c:
            raise Unreadable(f"{term[0]!r:.60} has an empty side or sets that overlap")
        add_statement(imset, (a, b, c), weight)
    return imset


def imset_matcher(variables: Variables, *imsets: Imset) -> Matcher:
    """A test that texts are these imsets, in order."""

    def match(texts: list[str]) -> None:
        if len(texts) != len(imsets):
            raise Rejected(f"claim mismatch: {len(texts)} imsets given, {len(imsets)} certified")
        for text, u in zip(texts, imsets, strict=True):
            given = read_imset_text(variables, text)
            require_same("imset", set(_terms(variables, given)), set(_terms(variables, u)))

    return match


def outcome_matcher(outcome: str) -> Matcher:
    """A test that texts name this outcome."""
    return lambda texts: require_same("outcome", set(texts), {outcome})


class Premises:
    """A graph or null, and a list of statements. Their imset is u_H plus each statement's."""

    def __init__(self, variables: Variables, graph: Any, given: Any) -> None:
        self.variables = variables
        self.graph = None if graph is None else read_graph(variables, graph)
        self.given = [variables.statement(value) for value in array(given)]
        self.matchers = {}
        if self.given or not self.graph:
            self.matchers["given"] = statement_matcher(variables, "premises", self.given)
        if self.graph:
            self.matchers["graph"] = graph_matcher(variables, self.graph)
        self.options = frozenset(self.matchers)

    def imset(self, budget: Budget) -> Imset:
        """The sum u."""
        return self.added_to(standard_imset(self.graph, budget.limit) if self.graph else {})

    def added_to(self, imset: Mapping[Set, int]) -> Imset:
        """The sum u, with this imset in place of u_H."""
        u = dict(imset.items())
        for statement in self.given:
            add_statement(u, statement, 1)
        return u

    def lines(self) -> list[str]:
        """A line for each premise."""
        texts = [describe_graph(self.variables, self.graph)] if self.graph else []
        texts += [spell(self.variables, statement) for statement in self.given]
        return [f"given {text}" for text in texts or ["nothing"]]
