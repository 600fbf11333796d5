"""When a function m gives a facet <m, u> >= 0 of the cone.

The cone has dimension at most d = 2^n - n - 1. If m is supermodular, the imsets with <m, u> = 0
are a face. It is a facet if it holds d - 1 independent elementary imsets, and not all the others.
"""

from fractions import Fraction

from . import NEW, Budget, Rejected, Statement
from .cone import Supermodular
from .sums import Imset, imset_of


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
    """For m that is 0 on the sets of fewer than two variables, and a basis of d - 1 statements."""
    if not m:  # no other such m is modular
        raise Rejected("the function is 0 on the whole cone")
    values = [0] * 2**n
    for where, value in m.items():
        values[sum(1 << v for v in where)] = value
    if not set(basis) <= set(Supermodular(frozenset(range(n)), values).zeros(budget)):
        raise Rejected("an imset of a basis is not on its facet")
    require_independent(basis, budget)
