"""Three rules about the cone of elementary imsets.

Sum: k·u - t is a sum of blocks, so the model of u holds that of t.
Function: a supermodular m has <m, e> >= 0 for each elementary e, and so for all of the cone.
Cases: a finite case split on integer weights, with a linear contradiction in each case.
"""

from collections.abc import Callable, Iterable, Iterator
from itertools import combinations
from operator import lt, sub
from typing import NamedTuple, TypeVar

from . import NEW, Budget, Rejected, Set, Statement
from .sums import Imset, Term, add, require_zero, subtract_terms

Leaf = TypeVar("Leaf")
Inequality = tuple[list[int], int]  # (c, d), for sum of c(e)·x(e) <= d
Sum = tuple[int, Iterable[Term]]  # k and the terms


class Split(NamedTuple):
    """The two cases x(statement) > at and x(statement) <= at."""

    statement: Statement
    at: int


def require_sum(u: Imset, t: Imset, proof: Sum) -> int:
    """Check that k·u - t is the sum of the terms, and return k."""
    k, terms = proof
    rest = {where: k * value for where, value in u.items()}
    for where, value in t.items():
        add(rest, where, -value)
    subtract_terms(rest, terms)
    require_zero(rest, "the terms do not add up")
    return k


def require_whole_sum(u: Imset, proof: Sum) -> None:
    """The imset is combinatorial."""
    if require_sum(u, {}, proof) != 1:
        raise Rejected("a combinatorial imset needs k = 1")


def require_supermodular(values: list[int]) -> None:
    """Reject unless these 2^n values, indexed by bit mask, are supermodular.

    That is so when each gain m(S + i) - m(S) never falls as a later variable j joins S.
    Putting the even places before the odd ones moves the lowest bit of the index to the top.
    """
    n = len(values).bit_length() - 1
    for i in range(n):
        gain = list(map(sub, values[1::2], values[::2]))
        for j in range(i + 1, n):
            if any(map(lt, gain[1::2], gain[::2])):
                raise Rejected(f"the function is not supermodular in its arguments {i} and {j}")
            gain = gain[::2] + gain[1::2]
        values = values[::2] + values[1::2]


class Supermodular:
    """The supermodular function m(S) = values[the bit mask of S ∩ W in W], where W is `on`."""

    def __init__(self, on: Set, values: list[int]) -> None:
        require_supermodular(values)
        self.on, self.values = on, tuple(values)
        self.bit = {v: 1 << place for place, v in enumerate(sorted(on))}

    def product(self, imset: Imset) -> int:
        """<m, imset>."""
        return sum(x * self.values[sum(self.bit.get(v, 0) for v in s)] for s, x in imset.items())

    def face(self, u: Imset, budget: Budget) -> Iterator[Statement]:
        """The elementary e on W with <m, e> = 0. As m vanishes on u, they include u's model."""
        if self.product(u) != 0:
            raise Rejected("the function does not vanish on the imset")
        m, found = self.values, 0
        budget.spend(len(m) * len(self.bit) ** 2 // 2)
        sets: list[Set] = [frozenset()]
        for v in self.bit:
            sets += [s | {v} for s in sets]
        for a, b in combinations(self.bit.values(), 2):
            for c in range(len(m)):
                if not c & (a | b) and m[a | b | c] + m[c] == m[a | c] + m[b | c]:
                    found += 1
                    budget.spend(5, held=5 * found)
                    yield sets[a], sets[b], sets[c]


class Function(NamedTuple):
    """A supermodular function m: the variables that it depends on, and its product with imsets."""

    on: Set
    product: Callable[[Imset], int]


def require_separating(m: Function, u: Imset, t: Imset) -> None:
    """Check that m keeps every k·u - t out of the cone."""
    if m.product(u) != 0:
        raise Rejected("the function does not vanish on the premises")
    if m.product(t) <= 0:
        raise Rejected("the function does not break the conclusion")


def require_no_solution(
    unknowns: list[Statement],
    cases: Iterable[Split | Leaf],
    inequality: Callable[[Leaf], Inequality],
    budget: Budget,
) -> None:
    """No integers x(e) >= 0 solve a problem, all of whose solutions obey `inequality(leaf)`.

    Each item of `cases` deals with the last case that is open: it splits it, or closes it.
    """
    still_open: list[tuple[dict[Statement, int], dict[Statement, int]]] = [({}, {})]
    for case in cases:
        if not still_open:
            raise Rejected("the case split goes on after its last case")
        least, most = still_open.pop()
        if isinstance(case, Split):
            e, n = case
            budget.spend(size := len(least) + len(most), held=size * len(still_open))
            still_open += [({**least, e: n + 1}, most), (least, {**most, e: n})]
            continue
        budget.spend(NEW * len(unknowns))
        costs, bound = inequality(case)
        for e, cost in zip(unknowns, costs, strict=True):
            if cost < 0 and e not in most:
                raise Rejected("a leaf is negative on a statement whose weight has no upper bound")
            bound -= cost * (most[e] if cost < 0 else least.get(e, 0))
        if bound >= 0:
            raise Rejected("a leaf of the case split gives no contradiction")
    if still_open:
        raise Rejected("the case split misses a case")


def require_not_combinatorial(
    u: Imset, m: Supermodular, cases: Iterable[Split | Imset], budget: Budget
) -> None:
    """Cutting each set down to the function's variables keeps an imset combinatorial."""
    unknowns, marginal = list(m.face(u, budget)), Imset()
    for where, value in u.items():
        add(marginal, where & m.on, value)

    def inequality(weights: Imset) -> Inequality:
        y = weights.get
        costs = [y(a | b | c, 0) + y(c, 0) - y(a | c, 0) - y(b | c, 0) for a, b, c in unknowns]
        return costs, sum(value * marginal.get(where, 0) for where, value in weights.items())

    require_no_solution(unknowns, cases, inequality, budget)
