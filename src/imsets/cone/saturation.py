"""The semigraphoid closure on few variables, with all conditioning sets handled at once.

For each pair a, b, one number has bit C set when a ⊥ b | C is known. The rule of
`semigraphoid.py` is then a shift and an AND for each three variables. Only the state after each
round is kept, and a derivation is found afterwards by looking one round back.
"""

from collections.abc import Iterator
from itertools import combinations, permutations

from imsets.algebra.bits import add
from imsets.algebra.triplets import Triplet, Weights, dominates, elementary_terms, normal, weakening
from imsets.cone.candidates import lacking, listed
from imsets.cone.reduction import Implication
from imsets.runtime.budget import Budget


class Saturation:
    """The closure of a problem's premises, or as much of it as holds the goal."""

    def __init__(self, problem: Implication, budget: Budget) -> None:
        self.problem = problem
        without, size = lacking(problem.n), 1 << problem.n
        known = {a | b: 0 for a, b in combinations(without, 2)}
        for first, second, given in problem.premises:
            budget.tick()
            sets = (1 << size) - 1
            for v, family in without.items():
                if not v & (first | second):
                    sets &= ~family if v & given else family
            for a, b in permutations(without, 2):
                if a & first and b & second:
                    known[a | b] |= sets & without[a] & without[b]
        self._known: dict[int, int] = {}
        self._rounds: list[dict[int, bytes]] = []
        while known != self._known:
            budget.tick()
            before, self._known = self._known, dict(known)
            self._rounds.append({p: s.to_bytes(size // 8 + 1, "little") for p, s in known.items()})
            if self.derives(problem.goal):
                break
            now = self._known
            changed = {pair for pair, sets in now.items() if sets != before.get(pair)}
            for a, b, c in permutations(without, 3):
                if (a | b in changed or a | c in changed) and (
                    sets := now[a | b] & without[c] & now[a | c] >> b & without[b]
                ):
                    known[a | c] |= sets
                    known[a | b] |= sets << c

    def _has(self, number: int, statement: Triplet) -> bool:
        a, b, c = statement
        return bool(self._rounds[number][a | b][c >> 3] >> (c & 7) & 1)

    def derives(self, statement: Triplet) -> bool:
        """Whether the axioms give this statement."""
        return all(self._has(-1, e) for e in elementary_terms(statement))

    def tops(self) -> dict[int, Triplet]:
        """For each set abC of a derived statement a ⊥ b | C, one such statement."""
        found: dict[int, Triplet] = {}
        taken = 0
        for pair, sets in self._known.items():
            new = sets << pair & ~taken
            taken |= new
            a = pair & -pair
            found.update((top, (a, pair ^ a, top ^ pair)) for top in listed(f"{new:b}"[::-1]))
        return found

    def proof(self) -> Weights | None:
        """The goal's balance, if the axioms give it."""
        goal = self.problem.goal
        return self.pay(dict.fromkeys(elementary_terms(goal), -1)) if self.derives(goal) else None

    def pay(self, balance: Weights) -> Weights:
        """Move a balance's debts from derived elementary statements to the premises."""
        for number in reversed(range(len(self._rounds))):
            for t in [t for t in balance if (t[0] | t[1]).bit_count() == 2]:
                if (debt := -balance[t]) <= 0 or (number and self._has(number - 1, t)):
                    continue
                if number:
                    add(balance, next(self._relations(t, number - 1)), debt)
                else:
                    premise = next(p for p in self.problem.premises if dominates(p, t))
                    add(balance, weakening(premise, t), debt)
        return balance

    def _relations(self, t: Triplet, number: int) -> Iterator[list[tuple[Triplet, int]]]:
        """The ways in which the rule gives t from statements of a round. It is its own inverse."""
        given = t[2]
        for a, b in (t[:2], t[1::-1]):
            for c in lacking(self.problem.n):
                if not c & (a | b):
                    partner = normal(a, c, given ^ c if c & given else given | b)
                    reason = normal(a, b, given ^ c), normal(a, c, partner[2] ^ b)
                    if all(self._has(number, earlier) for earlier in reason):
                        yield [(t, 1), (partner, 1), (reason[0], -1), (reason[1], -1)]
