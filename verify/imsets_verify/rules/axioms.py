"""Axiom systems: derivations by any rules, and models that obey them.

Sets are bit masks here. A statement stands for its elementary parts, and a model is a set of those.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cache, partial
from itertools import islice, product
from typing import NamedTuple

from . import NEW, Budget, Rejected

Triplet = tuple[int, int, int]
Pattern = tuple[str, str, str]  # the letters of A, B and C
Row = tuple[int, ...]  # a set for each of some letters

_WORD = 256  # variables whose masks are handled in one step
_REACHED = (0, 0, 0)  # stands among the known statements once a goal holds in all cases


class Rule(NamedTuple):
    """If all the premises hold, then so do all the statements of some alternative."""

    letters: str
    premises: Sequence[Pattern]
    alternatives: Sequence[Sequence[Pattern]]


class Instance(NamedTuple):
    """A rule with sets in place of its letters."""

    premises: list[Triplet]
    alternatives: list[list[Triplet]]


def members(mask: int) -> Iterator[int]:
    """The variables of a set, each as a mask."""
    while mask:
        yield mask & -mask
        mask &= mask - 1


def _subsets(mask: int) -> Iterator[int]:
    yield (subset := 0)
    while subset := (subset - mask) & mask:
        yield subset


def ordered(a: int, b: int, c: int) -> Triplet:
    """An elementary statement, with the lesser variable first."""
    return (a, b, c) if a < b else (b, a, c)


def _cost(mask: int) -> int:
    return 1 + mask.bit_length() // _WORD


def parts(statements: Iterable[Triplet], budget: Budget) -> Iterator[Triplet]:
    """For each <A,B|C>, the <a,b|K> with a in A, b in B and C ⊆ K ⊆ ABC - ab."""
    for a, b, c in statements:
        cost = 2 * NEW * _cost(a | b | c)
        for i in members(a):
            for j in members(b):
                for more in _subsets((a | b) - i - j):
                    budget.spend(cost)
                    yield ordered(i, j, c | more)


def instance(rule: Rule, values: Sequence[int], budget: Budget) -> Instance:
    """The values are disjoint, a small letter's is one variable, and no side is empty."""
    value, union = dict(zip(rule.letters, values, strict=True)), 0
    for letter, mask in value.items():
        if union & mask or (letter.islower() and mask.bit_count() != 1):
            raise Rejected("the letters of a step need disjoint sets, a small letter one variable")
        union |= mask

    def filled(pattern: Pattern) -> Triplet:
        budget.spend((NEW + len(value)) * _cost(union))
        a, b, c = [sum(map(value.__getitem__, letters)) for letters in pattern]
        if not (a and b):
            raise Rejected("a statement of a step has an empty side")
        return a, b, c

    alternatives = [list(map(filled, patterns)) for patterns in rule.alternatives]
    return Instance(list(map(filled, rule.premises)), alternatives)


def require_derivation(
    given: list[Triplet],
    steps: Iterable[Instance | None],
    goals: list[list[Triplet]],
    budget: Budget,
) -> None:
    """Every model of the premises and the instances has all the statements of some goal.

    An instance with several alternatives opens a case for each in turn, and None ends a case.
    """
    known = set[Triplet]()
    has = known.__contains__
    added = set[Triplet]()  # what is known only in the present case
    # For each open split: `added` outside it, the cases to come, and what those so far share.
    splits: list[tuple[set[Triplet], list[list[Triplet]], set[Triplet] | None]] = []
    postponed = 0  # statements of the cases to come

    def learn(elementary: Iterable[Triplet]) -> None:
        for statement in elementary:
            if statement not in known:
                added.add(statement)
                known.add(statement)
                budget.spend(0, held=4 * len(known))

    def reached() -> bool:
        return _REACHED in known or any(all(map(has, parts(goal, budget))) for goal in goals)

    learn(parts(given, budget))
    for number, step in enumerate(steps):
        if step is not None:
            if not all(map(has, parts(step.premises, budget))):
                raise Rejected(f"a premise of step {number} is not known")
            first, *others = step.alternatives
            if others:
                splits.append((added, others[::-1], None))
                added, postponed = set(), postponed + sum(map(len, others))
                budget.spend(0, held=2 * NEW * postponed)
            learn(parts(first, budget))
            continue
        if not splits:
            raise Rejected(f"step {number} ends a case, but none is open")
        outside, waiting, shared = splits.pop()
        budget.spend(len(added))
        if not reached():
            shared = added if shared is None else shared & added
        known.difference_update(added)
        if waiting:
            splits.append((outside, waiting, shared))
            added, postponed = set(), postponed - len(waiting[-1])
            learn(parts(waiting.pop(), budget))
        else:
            added = outside
            learn([_REACHED] if shared is None else shared)
    if splits:
        raise Rejected("the derivation misses a case")
    if not reached():
        raise Rejected("the derivation does not reach the conclusion")


class _Truth(dict[Triplet, bool]):
    """Whether a statement holds in a model: `truth[a, b, c]`."""

    def __init__(self, model: set[Triplet], budget: Budget) -> None:
        self.model, self.budget = model, budget
        self.elementary = [t for a, b, c in sorted(model) for t in ((a, b, c), (b, a, c))]
        self.update(dict.fromkeys(self.elementary, True))

    def __missing__(self, statement: Triplet) -> bool:
        a, b, _ = statement
        if a.bit_count() == b.bit_count() == 1:
            return False
        self.budget.spend(NEW, held=2 * (len(self) - len(self.elementary)))
        self[statement] = all(map(self.model.__contains__, parts([statement], self.budget)))
        return self[statement]

    def statements(self, everything: int) -> list[Triplet]:
        """All that hold. Each is a smaller one with one more variable on a side."""
        found, seen = self.elementary.copy(), set(self.elementary)
        for a, b, c in found:
            for v in members(everything - a - b - c):
                self.budget.spend(NEW * _cost(everything))
                for larger in (a | v, b, c), (a, b | v, c):
                    if larger not in seen and self[larger]:
                        seen.add(larger)
                        found.append(larger)
        return found

    def all_of(self, patterns: Sequence[Pattern], columns: Mapping[str, Row]) -> Iterator[bool]:
        """For each row of values, whether all these hold. The column "" is zeros."""

        def unions(letters: str) -> Iterable[int]:
            if len(letters) < 2:
                return columns[letters]
            return map(sum, zip(*map(columns.__getitem__, letters), strict=True))

        each = (map(self.__getitem__, zip(*map(unions, p), strict=True)) for p in patterns)
        return map(all, zip(*each, strict=True))


def _shares(budget: Budget, letters: str, mask: int, whole: bool) -> list[Row]:
    """The ways to give the letters disjoint parts of a set; if `whole`, with nothing left over."""
    rows: list[tuple[Row, int]] = [((), mask)]
    for count, letter in enumerate(letters, 1):
        longer = []
        for row, rest in rows:
            last = whole and count == len(letters)
            for part in members(rest) if letter.islower() else [rest] if last else _subsets(rest):
                longer.append(((*row, part), rest - part))
                budget.spend((NEW + count) * _cost(mask), held=(NEW + count) * len(longer))
        rows = longer
    return [row for row, rest in rows if not (whole and rest)]


def _require_obeyed(
    number: int, rule: Rule, everything: int, truth: _Truth, budget: Budget
) -> None:
    """Try every instance in which one chosen premise holds, since no other can be broken."""
    chosen = max(rule.premises, key=lambda pattern: len("".join(pattern)))
    free = set(rule.letters).difference(*chosen)
    groups = ["".join(sorted(letters, key=str.swapcase)) for letters in (*chosen, free)]
    elementary = all(len(side) == 1 and side.islower() for side in chosen[:2])
    shares: Callable[[str, int, bool], list[Row]] = cache(partial(_shares, budget))
    statements = truth.elementary if elementary else truth.statements(everything)
    patterns = [*rule.premises, *(p for patterns in rule.alternatives for p in patterns)]
    cost = sum(len("".join(pattern)) for pattern in patterns) * _cost(everything)
    budget.spend(NEW * (NEW + len(statements)) * _cost(everything) + cost)
    choices = (
        (
            shares(groups[0], a, True),
            shares(groups[1], b, True),
            shares(groups[2], c, True),
            shares(groups[3], everything - a - b - c if free else 0, False),
        )
        for a, b, c in statements
    )
    # `product` copies its factors, which no row would pay for if one of them were empty.
    rows = (x + y + z + w for ways in choices if all(ways) for x, y, z, w in product(*ways))
    while batch := list(islice(rows, 500)):
        budget.spend(cost * len(batch))
        columns = dict(zip("".join(groups), zip(*batch, strict=True), strict=True))
        columns[""] = (0,) * len(batch)
        met = map(any, zip(*(truth.all_of(p, columns) for p in rule.alternatives), strict=True))
        for i, broken in enumerate(map(int.__gt__, truth.all_of(rule.premises, columns), met)):
            if broken and all(any(columns[x][i] for x in s) for p in patterns for s in p[:2]):
                where = ", ".join(f"{letter} = {{}}" for letter in rule.letters)
                sets = ([v.bit_length() - 1 for v in members(columns[x][i])] for x in rule.letters)
                raise Rejected(f"the model is not closed under rule {number + 1} at {where}", *sets)


def require_model(
    rules: Sequence[Rule], n: int, given: list[Triplet], model: set[Triplet], budget: Budget
) -> None:
    """A set of elementary statements on n variables has the premises and obeys the rules."""
    budget.spend(NEW * len(model) * _cost(1 << n))
    if not all(map(model.__contains__, parts(given, budget))):
        raise Rejected("the model lacks a part of a premise")
    truth = _Truth(model, budget)
    for number, rule in enumerate(rules):
        _require_obeyed(number, rule, (1 << n) - 1, truth, budget)
