"""Distributions in which each variable is a tuple of XORs of independent fair bits.

The entropy h of a set of variables is the GF(2) rank of their XORs. Rank is submodular, so
<h, u> <= 0 for each elementary u, and an imset with <h, u> > 0 is outside the cone.
"""

from collections.abc import Mapping

from . import BULK, Budget, Set, Statement
from .sums import Imset, add, imset_of

Bits = Mapping[int, frozenset[Set]]  # the XORs of each variable that is not constant


def entropy(bits: Bits, where: Set, budget: Budget) -> int:
    """The rank of the XORs of these variables, by Gaussian elimination."""
    rows = [row for variable in where for row in bits[variable]]
    budget.spend(3 * len(rows) + sum(map(len, rows)))
    pivots: dict[int, Set] = {}
    for row in sorted(set(rows), key=len):  # short rows first keep the others short
        while row and (top := max(row)) in pivots:
            budget.spend(5 * (len(row) + len(pivots[top])))
            row = row ^ pivots[top]
        if row:
            pivots[top] = row
    return len(pivots)


def product(bits: Bits, imset: Mapping[Set, int], budget: Budget) -> int:
    """<h, imset>."""
    budget.spend(len(imset) + len(bits) // BULK)
    varying = frozenset(bits)
    marginal: Imset = {}  # constant variables add nothing to an entropy
    for where, value in imset.items():
        add(marginal, where & varying, value)
    return sum(value * entropy(bits, where, budget) for where, value in marginal.items() if value)


def information(bits: Bits, statement: Statement, budget: Budget) -> int:
    """I(A; B | C) = -<h, u<A,B|C>>, which is 0 exactly when the statement holds."""
    return -product(bits, imset_of(statement), budget)
