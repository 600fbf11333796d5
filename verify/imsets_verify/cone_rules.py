"""Three rules about the cone of elementary imsets.

Sum: k·u - t is a sum of blocks, so the model of u holds that of t.
Function: a supermodular m has <m, e> >= 0 for each elementary e, and so for all of the cone.
Cases: a finite case split on integer weights, with a linear contradiction in each case.
"""

from collections.abc import Callable, Iterator
from itertools import combinations
from operator import lt, sub
from typing import Any, NamedTuple

from .decoding import read_bits, read_terms
from .reading import (
    Budget,
    Rejected,
    Set,
    Statement,
    Variables,
    array,
    fields,
    integer,
    positive,
    strings,
)
from .rules import bits
from .rules.sums import Imset, add, require_zero, subtract_terms


def read_elementary(variables: Variables, value: Any) -> Statement:
    """[a, b, C], with a before b."""
    a, b, c = variables.statement(value)
    if len(a) + len(b) != 2 or min(a) > min(b):
        raise Rejected(f"expected one variable, a later one and a set, found {value!r:.60}")
    return a, b, c


def require_sum(variables: Variables, u: Imset, t: Imset, proof: Any) -> int:
    """Check that {"k", "terms"} has k·u - t = the sum of the terms, and return k."""
    factor, terms = fields(proof, "k", "terms")
    k = positive(factor)
    rest = {where: k * value for where, value in u.items()}
    for where, value in t.items():
        add(rest, where, -value)
    subtract_terms(rest, read_terms(variables, terms))
    require_zero(rest, "the terms do not add up")
    return k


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


class Table:
    """{"on": W, "values": [...]}: the supermodular m(S) = values[the bit mask of S ∩ W in W]."""

    def __init__(self, variables: Variables, proof: Any) -> None:
        on, values = fields(proof, "on", "values")
        members = sorted(variables.sets[strings([on])[0]])
        if len(array(values)) != 1 << len(members):
            raise Rejected(f"a function of {len(members)} variables needs a value for each set")
        self.bit = {v: 1 << place for place, v in enumerate(members)}
        self.values = [integer(value) for value in values]
        require_supermodular(self.values)

    def product(self, imset: Imset) -> int:
        """<m, imset>."""
        return sum(x * self.values[sum(self.bit.get(v, 0) for v in s)] for s, x in imset.items())

    def zeros(self, budget: Budget) -> Iterator[Statement]:
        """The elementary statements e on the variables of W that have <m, e> = 0."""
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


def read_function(variables: Variables, proof: Any, budget: Budget) -> Function:
    """A `Table`, or minus the entropy of fair bits."""
    if type(proof) is dict and "xors" in proof:
        xors = read_bits(variables, *fields(proof, "bits", "xors"))
        return Function(frozenset(xors), lambda imset: -bits.product(xors, imset, budget))
    table = Table(variables, proof)
    return Function(frozenset(table.bit), table.product)


def require_separating(m: Function, u: Imset, t: Imset) -> None:
    """Check that m keeps every k·u - t out of the cone."""
    if m.product(u) != 0:
        raise Rejected("the function does not vanish on the premises")
    if m.product(t) <= 0:
        raise Rejected("the function does not break the conclusion")


def require_inclusion(
    variables: Variables, u: Imset, t: Imset, holds: bool, proof: Any, budget: Budget
) -> None:
    """Check that k·u - t is in the cone for some k if `holds`, and for no k if not."""
    if holds:
        require_sum(variables, u, t, proof)
    else:
        require_separating(read_function(variables, proof, budget), u, t)


def face(variables: Variables, u: Imset, proof: Any, budget: Budget) -> tuple[Set, list[Statement]]:
    """W and the zeros of a `Table` that vanishes on u. They include u's model on W."""
    table = Table(variables, proof)
    if table.product(u) != 0:
        raise Rejected("the function does not vanish on the imset")
    return frozenset(table.bit), list(table.zeros(budget))


def require_no_solution(
    variables: Variables,
    unknowns: list[Statement],
    cases: Any,
    inequality: Callable[[Any], tuple[list[int], int]],
    budget: Budget,
) -> None:
    """Check that no integers x(e) >= 0, one for each unknown e, solve a problem.

    `inequality(leaf)` gives (c, d) such that every solution has sum of c(e)·x(e) <= d.
    Each item of `cases` deals with the last case that is open. {"split": e, "at": n} replaces it
    with x(e) > n and then x(e) <= n; {"leaf": ...} closes it.
    """
    still_open: list[tuple[dict[Statement, int], dict[Statement, int]]] = [({}, {})]
    for case in array(cases):
        if not still_open:
            raise Rejected("the case split goes on after its last case")
        least, most = still_open.pop()
        if type(case) is dict and "split" in case:
            statement, at = fields(case, "split", "at")
            e, n = read_elementary(variables, statement), integer(at)
            budget.spend(size := len(least) + len(most), held=size * len(still_open))
            still_open += [({**least, e: n + 1}, most), (least, {**most, e: n})]
            continue
        budget.spend(10 * len(unknowns))
        costs, bound = inequality(*fields(case, "leaf"))
        for e, cost in zip(unknowns, costs, strict=True):
            if cost < 0 and e not in most:
                raise Rejected("a leaf is negative on a statement whose weight has no upper bound")
            bound -= cost * (most[e] if cost < 0 else least.get(e, 0))
        if bound >= 0:
            raise Rejected("a leaf of the case split gives no contradiction")
    if still_open:
        raise Rejected("the case split misses a case")
