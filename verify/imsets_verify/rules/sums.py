"""An imset is inside the cone if it is a sum of semi-elementary imsets with positive weights."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from . import Rejected, Set, Statement

Imset = dict[Set, int]  # a missing set has the value 0
Step = tuple[Set, Set]

_PRINTED_BITS = 1000  # well within the digits that Python agrees to print


class Term(NamedTuple):
    """A run of steps (A, C), which starts from a set U.

    A step adds u<A, U - C | C> = δ_UA - δ_U + δ_C - δ_AC, and then A joins U. A term with the cut
    (L, R) has u<L, R | U - L - R> taken off at the end.
    """

    weight: int
    start: Set
    steps: Sequence[Step]
    cut: tuple[Set, Set] | None = None


def add(imset: Imset, where: Set, value: int) -> None:
    """imset += value · δ_where."""
    imset[where] = imset.get(where, 0) + value


def add_statement(imset: Imset, statement: Statement, weight: int) -> None:
    """imset += weight · u<A,B|C>."""
    a, b, c = statement
    add(imset, a | b | c, weight)
    add(imset, c, weight)
    add(imset, a | c, -weight)
    add(imset, b | c, -weight)


def imset_of(*statements: Statement, plus: Mapping[Set, int] | None = None) -> Imset:
    """The sum of their imsets, and of one more imset."""
    imset = dict(plus.items()) if plus else {}
    for statement in statements:
        add_statement(imset, statement, 1)
    return imset


def add_steps(imset: Imset, steps: Iterable[Step], weight: int) -> None:
    """imset += weight · (δ_C - δ_AC) for each step (A, C)."""
    get = imset.get
    for a, c in steps:
        family = a | c
        imset[c] = get(c, 0) + weight
        imset[family] = get(family, 0) - weight


def require_combinatorial(term: Term) -> Set:
    """Check that a term is a sum of blocks, and return its last U."""
    union = set(term.start)
    for a, c in term.steps:
        if not a or not union.isdisjoint(a):
            raise Rejected("a term has an empty side or sets that overlap, at {}", a)
        if not c <= union:
            raise Rejected("a term conditions on a variable not yet in it, at {}", c)
        union |= a
    if term.cut:
        left, right = term.cut
        if not (left and right and left.isdisjoint(right) and left | right <= union):
            raise Rejected("the sides of a term's cut must be disjoint parts of it, and not empty")
        for family in (term.start, *(a | c for a, c in term.steps)):
            if not left.isdisjoint(family) and not right.isdisjoint(family):
                raise Rejected("a term crosses its cut, at {}", family)
    return frozenset(union)


def subtract_terms(imset: Imset, terms: Iterable[Term]) -> None:
    """imset -= the sum of the terms, each of which is checked. Along a term, the δ_U telescope."""
    for term in terms:
        end = require_combinatorial(term)
        add(imset, end, -term.weight)
        add(imset, term.start, term.weight)
        add_steps(imset, term.steps, -term.weight)
        if term.cut:
            left, right = term.cut
            add_statement(imset, (left, right, end - left - right), term.weight)


def require_zero(imset: Mapping[Set, int], cause: str) -> None:
    """Reject, with the first coordinate that is left over, unless all are 0."""
    if any(imset.values()):
        where = min((s for s, value in imset.items() if value), key=lambda s: (len(s), sorted(s)))
        left = imset[where]
        amount = left if left.bit_length() < _PRINTED_BITS else "a long number"
        raise Rejected(f"{cause}: at {{}} the two sides differ by {amount}", where)
