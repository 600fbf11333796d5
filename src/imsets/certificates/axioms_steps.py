"""A derivation by rules, as numbered lines that show only the statements that are used."""

from collections import ChainMap
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from imsets.algebra import Statement, Variables
from imsets.algebra.triplets import Triplet, elementary_parts, normal
from imsets.axioms.rules import Rules, filled
from imsets.axioms.search import Step
from imsets.certificates.explain import Line

_REACHED = (0, 0, 0)  # stands among the known statements once each case has reached a goal


class Entry(NamedTuple):
    """A line in a case, such as (2, 1). One that has a `statement` is cited by its `number`."""

    case: tuple[int, ...]
    why: str
    statement: Triplet | None = None
    number: int = 0
    rule: int | None = None
    uses: tuple[int, ...] = ()


def _parts(statements: Iterable[Triplet]) -> Iterator[Triplet]:
    return (part for statement in statements for part in elementary_parts(statement))


class Derivation:
    """Replays a certificate's steps. With no `goals`, every elementary statement gets a line."""

    def __init__(
        self, rules: Rules, given: list[Triplet], steps: list[Step], goals: list[Triplet]
    ) -> None:
        self.entries: list[Entry] = []
        self._goals, self._count = goals, 0
        self._known: ChainMap[Triplet, int] = ChainMap()
        self._case: tuple[int, ...] = ()
        # For each open split: its rule, the lines that it uses, its alternatives, and what its
        # cases have ended with, unless they reached a goal.
        self._splits: list[
            tuple[int, tuple[int, ...], list[list[Triplet]], list[set[Triplet]]]
        ] = []
        ways = [s and (s[0], dict(zip(rules[s[0]].letters, s[1], strict=True))) for s in steps]
        premises = [filled(rules[way[0]].premises, way[1]) if way else [] for way in ways]
        self._wanted = set(_parts(s for group in (goals, *premises) for s in group))
        self._learn(given, "given")
        for way, needed in zip(ways, premises, strict=True):
            if way is None:
                self._end_case()
                continue
            number, uses = way[0], self._cited(needed)
            choices = [filled(patterns, way[1]) for patterns in rules[number].alternatives]
            if choices[1:]:
                self._splits.append((number, uses, choices, []))
                self.entries.append(Entry(self._case, "cases", rule=number, uses=uses))
                self._begin_case(1)
            else:
                self._learn(choices[0], "rule", number, uses)
        self._conclude()

    def _cited(self, statements: list[Triplet]) -> tuple[int, ...]:
        return tuple(dict.fromkeys(filter(None, map(self._known.get, _parts(statements)))))

    def _learn(
        self,
        statements: list[Triplet],
        why: str,
        rule: int | None = None,
        uses: tuple[int, ...] = (),
    ) -> None:
        for statement in statements if self._goals else _parts(statements):
            new = [part for part in elementary_parts(statement) if part not in self._known]
            if new and (not self._goals or why == "assumed" or not self._wanted.isdisjoint(new)):
                self._count += 1
                self._known.update(dict.fromkeys(new, self._count))
                self.entries.append(
                    Entry(self._case, why, normal(*statement), self._count, rule, uses)
                )

    def _begin_case(self, number: int) -> None:
        self._case = (*self._case, number)
        self._known = self._known.new_child()
        self._learn(self._splits[-1][2][number - 1], "assumed")

    def _conclude(self) -> bool:
        """Whether a goal is reached here. If it takes several lines, one more says so."""
        for goal in self._goals:
            if all(part in self._known for part in elementary_parts(goal)):
                if not self.entries or self.entries[-1].statement != goal:
                    self._count += 1
                    self.entries.append(
                        Entry(self._case, "parts", goal, self._count, uses=self._cited([goal]))
                    )
                return True
        return _REACHED in self._known

    def _end_case(self) -> None:
        _, _, choices, ends = self._splits[-1]
        if not self._conclude():
            ends.append(set(self._known.maps[0]))
        number, self._case, self._known = self._case[-1], self._case[:-1], self._known.parents
        if number < len(choices):
            self._begin_case(number + 1)
            return
        self._splits.pop()
        if not ends:
            self._known[_REACHED] = 0
        self._learn(sorted(set.intersection(*ends)) if ends else [], "in each case")

    def lines(self, variables: Variables) -> Iterator[Line]:
        """A line for each entry. Rules are numbered from 1."""
        for case, why, statement, number, rule, uses in self.entries:
            *others, last = map(str, uses or (0,))
            cited = f"{', '.join(others)} and {last}" if others else last
            indent, label = "  " * min(len(case), 20), ".".join(map(str, case))
            by = f"rule {(rule or 0) + 1}, from {cited}"
            if statement is None:
                yield (f"      {indent}Cases by {by}:",)
                continue
            reason = {"rule": by, "parts": f"from {cited}", "assumed": f"assumed in case {label}"}
            said = Statement.from_masks(variables, *statement)
            yield f"{number:>4}. {indent}", said, f"   ({reason.get(why, why)})"

    def data(self, variables: Variables) -> list[dict[str, object]]:
        """The entries that have a statement, for JSON."""
        return [
            {
                "line": number,
                "statement": str(Statement.from_masks(variables, *statement)),
                "case": list(case),
                "reason": why,
                "rule": None if rule is None else rule + 1,
                "from": list(uses),
            }
            for case, why, statement, number, rule, uses in self.entries
            if statement
        ]
