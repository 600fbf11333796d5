"""Whether a point is in the polytope of an ordered family, with the evidence.

Each node's coordinates are tested alone. They must first be non-negative, fall as the set grows,
and ignore fixed parents. Their support is then closed under subsets, so Möbius inversion stays
inside it, however many nodes there are. It gives the weights λ(s) of the node's parent sets. A
negative weight is a violated facet; otherwise the nodes' weights couple into a mixture of DAGs.
"""

from bisect import bisect_right
from itertools import accumulate

from imsets.algebra.bits import mask_of, members
from imsets.algebra.transforms import sparse_superset_sums
from imsets.polytope.costs import MAX_TERMS
from imsets.polytope.family import OrderedFamily, count_subsets
from imsets.polytope.linear import Constraint, Point, by_last_node, cleared
from imsets.polytope.product import OrderedPolytope
from imsets.runtime.errors import Undecided

# Positive weights, in proportion, each with the parent sets of a DAG.
Mixture = list[tuple[int, tuple[int, ...]]]

MAX_PARENT_SETS = 10_000_000  # in a mixture that is written out

_LONGEST_FACET = 4096  # terms; a longer violated facet gives way to a short consequence of it


def locate(family: OrderedFamily, point: Point) -> Mixture | Constraint:
    """A mixture of DAGs that is the point, or an inequality of the polytope that it violates.

    >>> from imsets.polytope.linear import as_vector
    >>> family = OrderedFamily("abc")
    >>> locate(family, as_vector(family.variables, {"ab": "1/3", "bc": 1}))
    [(1, (0, 1, 2)), (2, (0, 0, 2))]
    >>> locate(family, as_vector(family.variables, {"ac": 1, "bc": 1})).text(family.variables)
    '1 - x{ac} - x{bc} + x{abc} >= 0'
    """
    numerators, denominator = cleared(point)
    weights = []
    for v, x in enumerate(by_last_node(family.variables, numerators)):
        x[0] = denominator
        if broken := _short_violation(family, v, x):
            return _constraint(family, v, broken)
        weight = _inverted({t: value for t, value in x.items() if not t & family.fixed[v]})
        if negative := [s for s, value in weight.items() if value < 0]:
            return _facet(family, v, max(negative, key=int.bit_count), weight)
        weights.append({s | family.fixed[v]: value for s, value in weight.items() if value})
    return _coupled(weights)


def _short_violation(family: OrderedFamily, v: int, x: dict[int, int]) -> dict[int, int] | None:
    """A violated inequality of one or two terms."""
    fixed = members(family.fixed[v])
    for t, value in x.items():
        if value < 0:
            return {t: 1}
        if not family.admits(v, t | family.fixed[v]):
            return {t: -1}
        for a in members(t):
            if x.get(t ^ 1 << a, 0) < value:
                return {t ^ 1 << a: 1, t: -1}
        for a in fixed:
            if x.get(t | 1 << a, 0) < value:
                return {t: -1, t | 1 << a: 1}
    return None


def _inverted(x: dict[int, int]) -> dict[int, int]:
    """Möbius inversion over supersets, on a support that is closed under subsets."""
    sets = {tuple(members(t)): value for t, value in x.items()}
    weights = sparse_superset_sums(sets.items(), sorted(set().union(*sets)), -1)
    return dict(zip(x, weights.values(), strict=True))


def _facet(family: OrderedFamily, v: int, s: int, support: dict[int, int]) -> Constraint:
    """λ(s) >= 0, or, where that facet is too long to write, a shorter consequence of it.

    The shorter one keeps the terms in the support. A parent set for which that changes the sum
    holds a least set outside the support, which gets a coefficient that outweighs all the others.
    """
    size, room = family.optional(v).bit_count(), family.room(v)
    if count_subsets(size - s.bit_count(), room - s.bit_count()) <= _LONGEST_FACET:
        return OrderedPolytope(family).facet(v, s)
    terms = {t: -1 if (t ^ s).bit_count() % 2 else 1 for t in support if t & s == s}
    used = mask_of(a for t in terms for a in members(t ^ s))
    heavy, outside = len(terms), {}
    for t in (t for t in terms if t.bit_count() < room):
        for a in members(used & -(1 << (t ^ s).bit_length())):
            grown = t | 1 << a
            if grown not in terms and all(grown ^ 1 << b in terms for b in members(t ^ s)):
                outside[grown] = heavy
        if len(outside) > MAX_TERMS:
            raise Undecided(f"the violated inequality has over {MAX_TERMS:,} terms, the limit")
    return _constraint(family, v, terms | outside)


def _constraint(family: OrderedFamily, v: int, terms: dict[int, int]) -> Constraint:
    named = {family.variables.of_mask(t | 1 << v): a for t, a in terms.items() if t}
    return Constraint(terms.get(0, 0), named)


def _coupled(weights: list[dict[int, int]]) -> Mixture:
    """Lay each node's weights along one interval; every stretch without a break is a DAG."""
    nodes = [(list(weight), list(accumulate(weight.values()))) for weight in weights]
    breaks = sorted({end for _, ends in nodes for end in ends})
    if len(breaks) * len(nodes) > MAX_PARENT_SETS:
        raise Undecided(
            f"the point is a mixture of {len(breaks):,} DAGs; writing one out is limited to "
            f"{MAX_PARENT_SETS:,} parent sets"
        )
    return [
        (end - start, tuple(sets[bisect_right(ends, start)] for sets, ends in nodes))
        for start, end in zip([0, *breaks], breaks, strict=False)
    ]
