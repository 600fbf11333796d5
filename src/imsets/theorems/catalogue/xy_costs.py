"""The cost vectors in Xi and Yoshida's proofs of Lemma 3.1 and Theorem 3.2, with c a symbol."""

from functools import cache, lru_cache
from typing import Any

from imsets.algebra.bits import members
from imsets.runtime.extras import require
from imsets.theorems.conjecture import Outcome, Refutation
from imsets.theorems.definitions.ordered import Dag, Ordered, ones

Cost = dict[int, Any]


@cache
def _c() -> Any:
    return require("symbolic", "this entry").Symbol("c", positive=True)


@lru_cache(maxsize=1 << 14)
def _difference(plus: tuple[Any, ...], minus: tuple[Any, ...]) -> Any:
    return sum(plus, 0 * _c()) - sum(minus)


def _singles(diseases: int, rewarded: int) -> Cost:
    return {1 << a: _c() if rewarded >> a & 1 else -_c() for a in members(diseases)}


def lemma_cost(diseases: int, a1: int, a2: int) -> Cost:
    """The five cases of section 5.1, for the parent sets A1 and A2. Sets omit the symptom."""
    c = _c()
    if (a1 & ~a2).bit_count() > (a2 & ~a1).bit_count():
        a1, a2 = a2, a1
    d1, d2 = a1 & ~a2, a2 & ~a1
    size1, size2 = d1.bit_count(), d2.bit_count()
    if size1 == 0 and size2 > 1:
        return _singles(diseases, a1) | {d2: size2 * c}
    if size1 == 0:
        return _singles(diseases, a1) | {d2: 0 * c}
    if size1 > 1:
        rewards = {d1: (size1 + 1) * c, d2: (size2 + 1) * c}
        return _singles(diseases, a1 & a2) | rewards | {d1 | d2: -2 * c}
    if size2 > 1:
        return _singles(diseases, a1) | {d2: (size2 + 1) * c, d1 | d2: -2 * c}
    return _singles(diseases, a1 | a2) | {d1 | d2: -2 * c}


def exposes_edge(family: Ordered, first: Dag, second: Dag) -> Outcome:
    """Whether, for every c > 0, the paper's w = (w1 w2) is largest at just these two graphs.

    The proof leaves w2 open; here it is c on each arrow that the two share, and -c on the others.
    """
    w: Cost = {}
    for v, (diseases, a1, a2) in enumerate(zip(family.allowed, first, second, strict=True)):
        part = _singles(diseases, a1) if a1 == a2 else lemma_cost(diseases, a1, a2)
        w |= {t | 1 << v: cost for t, cost in part.items()}

    def terms(dag: Dag) -> tuple[Any, ...]:
        return tuple([w[t] for t in sorted(ones(dag).intersection(w))])

    top = (_difference(terms(first), ()),)
    for dag in family.dags():
        gap = _difference(top, terms(dag))
        if not (gap.is_zero if dag in (first, second) else gap.is_positive):
            one, other, third = (family.named(g) for g in (first, second, dag))
            return Refutation(f"the cost for [{one}] and [{other}] falls by {gap} at [{third}]")
    return True
