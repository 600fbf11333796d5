"""What a valid certificate has proved: printing it, and matching it with a claim given as text."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

from ..reading import Unreadable, Variables, brief
from ..reading.hidden import Drawn
from ..reading.text import Claim, graph_items, read_statement, require_one_reading, spelling
from ..rules import Rejected, Set, Statement
from ..rules.graph import Graph
from ..rules.hidden import Hidden
from . import obvious_kind

Matcher = Callable[[list[str]], None]  # raises Rejected unless the texts say what was certified


class Verdict(NamedTuple):
    """`outcomes` has one verdict for each statement of the claim; most claims have one.

    `describe()` states the whole claim, and `matchers` has a test for each of its parts. Whoever
    gives one of the `premises` gives them all, so that a proof cannot lean on the others. `check`
    adds the `kind`, and `recheck`, which checks the certificate again.

    It may answer the question of another kind `also`. One with a `caveat` shows less than it may
    seem to, so it matches a claim or an expected outcome only if its kind is named.
    """

    outcomes: tuple[bool, ...]
    describe: Callable[[], list[str]]
    matchers: Mapping[str, Matcher]
    premises: frozenset[str] = frozenset()
    also: str = ""
    caveat: str = ""
    conclusions: frozenset[str] = frozenset()  # whoever gives one gives the premises too
    kind: str = ""
    recheck: Callable[[], Any] | None = None

    @property
    def holds(self) -> bool:
        """Whether every statement of the claim holds."""
        return all(self.outcomes)

    def require(self, claim: Claim, expect: str | None = None, kind: str | None = None) -> None:
        """Raise `Rejected` unless this is the given claim, with the expected outcome throughout.

        The claim is of its obvious kind, unless `kind` names another. Text that has two readings
        is `Unreadable`.
        """
        self.compare(claim, expect, kind)
        require_one_reading(claim)

    def compare(self, claim: Claim, expect: str | None, kind: str | None) -> None:
        """`require`, for text that a program wrote, in which each word is surely one name."""
        if expect not in (None, "holds", "fails"):
            raise Unreadable(f"expect must be 'holds' or 'fails', not {expect!r}")
        answered = (self.kind, self.also or self.kind)
        if kind is not None and kind not in answered:
            raise Rejected(f"claim mismatch: the certificate's kind is {self.kind}, not {kind:.60}")
        for option, texts in claim.items():
            if option not in self.matchers:
                raise Rejected(f"claim mismatch: this kind of certificate has no {option}")
            self.matchers[option](texts)
        leaning = (self.premises | self.conclusions) & claim.keys()
        if leaning and (unnamed := self.premises - claim.keys()):
            raise Rejected(f"claim mismatch: the certificate's premises include --{min(unnamed)}")
        if self.caveat and kind is None and (claim or expect):
            raise Rejected(f"claim mismatch: {self.caveat}")
        if claim and kind is None and (asked := obvious_kind(claim)) not in answered:
            raise Rejected(
                f"claim mismatch: these options ask for the kind {asked}, and the certificate's is "
                f"{self.kind}; if you mean that, add --kind {self.kind}"
            )
        if expect is not None and set(self.outcomes) != {expect == "holds"}:
            raise Rejected(f"claim mismatch: the certificate does not show that it {expect}")

    def __reduce__(self) -> tuple[Any, ...]:
        """A verdict is pickled as its certificate, which is checked as it is unpickled."""
        return self.recheck, ()

    def __repr__(self) -> str:
        return f"<Verdict valid, holds={self.holds}>"


def require_same(what: str, given: set[str], certified: set[str]) -> None:
    """Reject, showing both sides, unless the two sets of items are the same."""
    if given != certified:
        missing, extra = (brief(sorted(s), "; ", 5) for s in (given - certified, certified - given))
        raise Rejected(
            f"claim mismatch in the {what}: only in the one given: {missing or 'nothing'}; "
            f"only in the certificate: {extra or 'nothing'}"
        )


def each(match: Callable[[str], None]) -> Matcher:
    """A test that there are texts, and that each one passes `match`."""

    def match_all(texts: list[str]) -> None:
        if not texts:
            raise Rejected("claim mismatch: an empty list was given for a part of the claim")
        for text in texts:
            match(text)

    return match_all


def spell(variables: Variables, statement: Statement) -> str:
    """The standard spelling of a certificate's statement."""
    return spelling(*map(variables.named, statement))


def statement_matcher(variables: Variables, what: str, statements: list[Statement]) -> Matcher:
    """A test that texts are these statements, in any order."""
    return lambda texts: require_same(
        what, set(map(read_statement, texts)), {spell(variables, s) for s in statements}
    )


def arrows(variables: Variables, parents: Sequence[Set]) -> list[str]:
    """The standard spelling of the arrows from these parents of each vertex."""
    names = variables.quoted
    return [f"{names[p]} -> {names[v]}" for v, row in enumerate(parents) for p in sorted(row)]


def _items(variables: Variables, graph: Graph | Drawn) -> tuple[Sequence[str], list[str]]:
    """The vertices that a user drew, and the edges and marks, in their standard spelling."""
    drawn = graph if isinstance(graph, Drawn) else Drawn(variables, Hidden(graph, len(graph.order)))
    chain, observed, selected = drawn.graph
    count = len(chain.order) - len(drawn.bidirected)
    names = drawn.variables.quoted[:count]
    lines = [(v, w) for v, row in enumerate(chain.neighbours) for w in sorted(row) if v < w]
    items = arrows(
        drawn.variables, [frozenset(p for p in row if p < count) for row in chain.parents]
    )
    items += [" -- ".join(sorted([names[v], names[w]])) for v, w in lines]
    items += [" <-> ".join(sorted([names[v], names[w]])) for v, w in drawn.bidirected]
    for v in range(observed, count):
        items.append(f"{names[v]} [{'selected' if v in selected else 'latent'}]")
    return names, items


def describe_graph(variables: Variables, graph: Graph | Drawn) -> str:
    """The vertices, the edges and the marks."""
    names, items = _items(variables, graph)
    return f"the graph on {{{', '.join(names)}}}: {'; '.join(items) or 'no edges'}"


def graph_matcher(variables: Variables, graph: Graph | Drawn) -> Matcher:
    """A test that each text has the same vertices, edges and marks."""

    def match(text: str) -> None:
        names, items = _items(variables, graph)
        require_same("graph", graph_items(text), {*names, *items})

    return each(match)
