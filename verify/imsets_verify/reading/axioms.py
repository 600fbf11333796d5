"""Rules from JSON and from text, the four named systems, and statements as bit masks."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from ..rules import Budget, Rejected, Set
from ..rules.axioms import Instance, Pattern, Rule, Triplet, instance
from . import Unreadable, Variables, array, fields, integer, strings

_EXCHANGE = "a _||_ b | L & a _||_ c | bL => a _||_ c | L & a _||_ b | cL"
_INTERSECTION = "a _||_ b | cL & a _||_ c | bL => a _||_ b | L & a _||_ c | L"
_COMPOSITION = "a _||_ b | L & a _||_ c | L => a _||_ b | cL & a _||_ c | bL"
_WEAK_TRANSITIVITY = "a _||_ b | L & a _||_ b | cL => a _||_ c | L or b _||_ c | L"
SYSTEMS = {
    "semigraphoid": [_EXCHANGE],
    "graphoid": [_EXCHANGE, _INTERSECTION],
    "compositional-graphoid": [_EXCHANGE, _INTERSECTION, _COMPOSITION],
    "gaussoid": [_EXCHANGE, _INTERSECTION, _COMPOSITION, _WEAK_TRANSITIVITY],
}
_PER_ITEM = 1000  # steps that each listed statement is due


def _pattern(value: Any) -> Pattern:
    a, b, c = strings(value, 3)
    if not (a and b and re.fullmatch("[A-Za-z]*", whole := a + b + c)):
        raise Rejected(f"a rule's statement needs letters on both sides, found {value!r:.60}")
    if len(set(whole)) != len(whole):
        raise Rejected(f"a rule's statement repeats a letter: {value!r:.60}")
    return a, b, c


def _letters(premises: Iterable[Pattern], alternatives: Iterable[Iterable[Pattern]]) -> str:
    """In the order of their first use."""
    patterns = [*premises, *(pattern for patterns in alternatives for pattern in patterns)]
    return "".join(dict.fromkeys("".join(map("".join, patterns))))


def read_rule(value: Any) -> Rule:
    """{"letters": "abcL", "if": [pattern, ...], "then": [[pattern, ...], ...]}."""
    letters, left, right = fields(value, "letters", "if", "then")
    premises = list(map(_pattern, array(left)))
    alternatives = [list(map(_pattern, array(patterns))) for patterns in array(right)]
    if not (premises and alternatives and all(alternatives)):
        raise Rejected("a rule needs a premise, an alternative, and a statement in each")
    if sorted(strings([letters])[0]) != sorted(_letters(premises, alternatives)):
        raise Rejected("a rule must list each of its letters once")
    return Rule(letters, premises, alternatives)


def _read_pattern(text: str) -> Pattern:
    side = "([A-Za-z](?:,?[A-Za-z])*)"
    bare = re.sub(r"\s*([,|()⊥_])\s*", r"\1", text.strip())
    found = re.fullmatch(rf"{side}(?:_\|\|_|⊥){side}(?:\|{side}?)?", bare)
    found = found or re.fullmatch(rf"\(([a-z]),?([a-z])\|{side}?\)", bare)
    a, b, c = (part.replace(",", "") for part in found.groups("")) if found else ("", "", "")
    if not a or len(set(a + b + c)) != len(a + b + c):
        raise Unreadable(
            f"cannot read {text!r:.60} as a statement of a rule; write 'a _||_ b | cL', "
            "or use `imsets verify`, which reads other notations"
        )
    return a, b, c


def read_rules_text(text: str) -> list[Rule]:
    """Each line is a rule `p & q => r & s or t`, or the name of a system."""
    rules = []
    for line in re.split("[;\r\n]", re.sub("#[^\r\n]*", "", text)):
        if (name := line.strip()) in SYSTEMS:
            rules += read_rules_text("\n".join(SYSTEMS[name]))
        elif name:
            if len(sides := re.split("=>|⟹|⇒", line)) != 2:
                raise Unreadable(f"{name!r:.60} is not a rule, a file or one of {list(SYSTEMS)}")
            premises, *alternatives = (
                list(map(_read_pattern, re.split(r"[&∧]|\band\b", part)))
                for part in (sides[0], *re.split(r"∨|\bor\b", sides[1]))
            )
            rules.append(Rule(_letters(premises, alternatives), premises, alternatives))
    return rules


def spell_rule(rule: Rule, standard: bool = False) -> str:
    """A rule as text. The `standard` spelling renames the letters in the order of their use."""
    used = _letters(rule.premises, rule.alternatives)
    name = {letter: letter for letter in used}
    if standard:
        name |= zip(filter(str.islower, used), "abcdefghijklmnopqrstuvwxyz", strict=False)
        name |= zip(filter(str.isupper, used), "LMNOPQRSTUVWXYZABCDEFGHIJK", strict=False)

    def statement(pattern: Pattern) -> str:
        a, b, c = (",".join(sorted(map(name.__getitem__, s), key=str.swapcase)) for s in pattern)
        a, b = sorted([a, b]) if standard else (a, b)
        return f"{a} _||_ {b}" + (f" | {c}" if c else "")

    def together(patterns: Sequence[Pattern]) -> str:
        return " & ".join((sorted if standard else list)(map(statement, patterns)))

    return f"{together(rule.premises)} => {' or '.join(map(together, rule.alternatives))}"


def standard(rules: Iterable[Rule]) -> set[str]:
    """Rules in the form in which they are compared."""
    return {spell_rule(rule, standard=True) for rule in rules}


def system_of(rules: Iterable[Rule]) -> str | None:
    """The name of the system that has just these rules."""
    spelt = standard(rules)
    return next((name for name in SYSTEMS if standard(read_rules_text(name)) == spelt), None)


class Masks(dict[Set, int]):
    """Reads a certificate's statements and steps, with sets as bit masks."""

    def __init__(self, variables: Variables, budget: Budget) -> None:
        self.variables, self.budget, self.words = variables, budget, 0

    def __missing__(self, members: Set) -> int:
        words = max(members, default=0) // 64
        self.words += words
        self.budget.spend(words * len(members) // 4, held=self.words)
        self[members] = sum(1 << v for v in members)
        return self[members]

    def triplets(self, statements: Sequence[tuple[Set, Set, Set]]) -> list[Triplet]:
        """Statements that the file lists."""
        self.budget.allow(_PER_ITEM * len(statements))
        return [(self[a], self[b], self[c]) for a, b, c in statements]

    def steps(self, rules: Sequence[Rule], values: Any) -> Iterator[Instance | None]:
        """[rule, set, ...] for an instance, and [] for the end of a case."""
        for step in map(strings, array(values)):
            if not step:
                yield None
                continue
            if not 0 <= (number := integer(step[0])) < len(rules):
                raise Rejected(f"there is no rule {step[0]:.20}")
            sets = strings(step[1:], len(rules[number].letters))
            yield instance(rules[number], [self[self.variables.sets[s]] for s in sets], self.budget)
