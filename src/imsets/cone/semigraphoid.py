"""The semigraphoid closure of statements, in elementary form.

A semigraphoid is determined by its elementary statements, and among those the axioms come to one
rule: a ⊥ b | C and a ⊥ c | bC give a ⊥ c | C and a ⊥ b | cC. The two sides have the same imset,
u<a, bc | C>.
"""

from collections.abc import Iterable
from functools import cache

from imsets.algebra.bits import add
from imsets.algebra.triplets import Triplet, Weights, elementary_parts, weakening
from imsets.runtime.budget import Budget
from imsets.runtime.errors import Undecided

MAX_STATEMENTS = 1_000_000  # each is kept in memory with its reason


class Semigraphoid:
    """`reasons` has the elementary statements in the order of their derivation.

    A reason is the one statement that dominates it, or the two that the rule takes.

    >>> closure = Semigraphoid(3, [(1, 2, 0), (1, 4, 2)], Budget())
    >>> closure.reasons[1, 4, 0]
    ((1, 2, 0), (1, 4, 2))
    """

    def __init__(self, n: int, premises: Iterable[Triplet], budget: Budget) -> None:
        self.reasons: dict[Triplet, tuple[Triplet, ...]] = {}
        self._outside = cache(lambda pair: [1 << v for v in range(n) if not pair >> v & 1])
        self._budget = budget
        self._proved: dict[Triplet, Weights] = {}
        self._extend(premises)

    def include(self, statement: Triplet, balance: Weights) -> None:
        """Add an elementary statement that this balance derives from the premises, and close."""
        self._proved[statement] = balance
        self._extend([statement])

    def _extend(self, premises: Iterable[Triplet]) -> None:
        reasons, found = self.reasons, []
        for premise in premises:
            a, b = premise[0].bit_count(), premise[1].bit_count()
            require_room(max(a * b << a + b - 2, len(reasons)))
            self._budget.tick()
            for part in elementary_parts(premise):
                if part not in reasons:
                    reasons[part] = (premise,)
                    found.append(part)
        for done, known in enumerate(found):
            if not done % 256:
                self._budget.tick()
                require_room(len(reasons))
            i, j, given = known
            for a, b in ((i, j), (j, i)):
                for c in self._outside(i | j):
                    pair = (a, c) if a < c else (c, a)
                    # With c in the given set, `known` is the second of the rule's two statements.
                    partner = (*pair, given ^ c if c & given else given | b)
                    if partner in reasons:
                        for new in ((*pair, partner[2] ^ b), (i, j, given ^ c)):
                            if new not in reasons:
                                reasons[new] = (partner, known) if c & given else (known, partner)
                                found.append(new)

    def balance(self, goals: Weights) -> Weights:
        """The balance whose goal is a weighted sum of the statements."""
        balance = {goal: -weight for goal, weight in goals.items()}
        for statement, reason in reversed(self.reasons.items()):
            if (debt := -balance.get(statement, 0)) <= 0:
                continue
            self._budget.check()
            if statement in self._proved:
                add(balance, [(statement, 1), *self._proved[statement].items()], debt)
            elif len(reason) == 1:
                add(balance, weakening(reason[0], statement), debt)
            else:
                one, other = _exchanged(*reason)
                add(balance, [(one, 1), (other, 1), (reason[0], -1), (reason[1], -1)], debt)
        return balance


def _exchanged(first: Triplet, second: Triplet) -> tuple[Triplet, Triplet]:
    """What the rule gives for a ⊥ b | C and a ⊥ c | bC."""
    c = (second[0] | second[1]) & ~(first[0] | first[1])
    return (second[0], second[1], first[2]), (first[0], first[1], first[2] | c)


def require_room(count: int) -> None:
    """Refuse to hold so many elementary statements."""
    if count > MAX_STATEMENTS:
        raise Undecided(
            f"the closure has more than {MAX_STATEMENTS:,} elementary statements, the most that "
            "are listed; `imsets implies` without --axioms lists none"
        )
