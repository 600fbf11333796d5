"""Rules about whole faces of the cone: models, closures, least degrees and facets.

Some take the `zeros` of a face on all the variables. Those include the model of its imset.
"""

from collections.abc import Iterable
from fractions import Fraction

from . import NEW, Budget, Rejected, Statement
from .cone import Function, Inequality, Split, Sum, Supermodular, require_no_solution, require_sum
from .sums import Imset, imset_of


def require_model(
    u: Imset, statements: list[Statement], inside: Sum, zeros: list[Statement]
) -> None:
    """A sum puts the statements in the model of u, and a face of u keeps all others out."""
    require_sum(u, imset_of(*statements), inside)
    if set(zeros) != set(statements):
        raise Rejected("the function vanishes on a statement that is not listed")


def degree(u: Imset) -> int:
    """The number of elementary imsets in any sum for u."""
    return sum(value * (len(s) * (len(s) - 1) // 2) for s, value in u.items())


def require_degree(
    u: Imset,
    least: int,
    zeros: list[Statement],
    functions: Iterable[Function],
    cases: Iterable[Split | list[int]],
    budget: Budget,
) -> None:
    """A sum with the model of u uses only its face, and meets each function that u meets."""
    imsets, met = list(map(imset_of, zeros)), []
    for _, m in functions:
        budget.spend(NEW * len(zeros) + 5 * len(u))
        if m(u) <= 0:
            raise Rejected("a function of the bound vanishes on the graph's imset")
        met.append([j for j, imset in enumerate(imsets) if m(imset) > 0])

    def inequality(leaf: list[int]) -> Inequality:
        """z·(all the weights add up to less than the degree) + sum of y·(a function is met)."""
        *ys, z = leaf
        if min(leaf) < 0:
            raise Rejected("a multiplier is negative")
        costs = [z] * len(zeros)
        for y, places in zip(ys, met, strict=True):
            if y:
                budget.spend(len(places))
                for j in places:
                    costs[j] -= y
        return costs, z * (least - 1) - sum(ys)

    require_no_solution(zeros, cases, inequality, budget)


def require_independent(statements: list[Statement], budget: Budget) -> None:
    """Gaussian elimination over the rationals, with each row keyed by bit masks."""
    pivots: dict[int, dict[int, Fraction]] = {}
    for statement in statements:
        row = {sum(1 << v for v in s): Fraction(x) for s, x in imset_of(statement).items()}
        while row and (top := max(row)) in pivots:
            budget.spend(2 * NEW * len(pivots[top]) + len(row))
            factor = row[top] / pivots[top][top]
            for mask, value in pivots[top].items():
                row[mask] = row.get(mask, 0) - factor * value
            row = {mask: value for mask, value in row.items() if value}
        if not row:
            raise Rejected("the imsets of a basis are not linearly independent")
        pivots[top] = row


def require_facet(n: int, m: Imset, basis: list[Statement], budget: Budget) -> None:
    """The cone has dimension at most d = 2^n - n - 1, and the basis has d - 1 statements.

    If they are independent and lie in a face <m, u> = 0 that is not the whole cone, it is a facet.
    """
    if not m:  # m is 0 on the small sets, so this is the only modular m
        raise Rejected("the function is 0 on the whole cone")
    values = [0] * 2**n
    for where, value in m.items():
        values[sum(1 << v for v in where)] = value
    if not set(basis) <= set(Supermodular(frozenset(range(n)), values).face({}, budget)):
        raise Rejected("an imset of a basis is not on its facet")
    require_independent(basis, budget)
