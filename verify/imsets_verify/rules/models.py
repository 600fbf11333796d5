"""Rules about whole faces of the cone: models, closures, least degrees and facets.

Some take the `zeros` of a face on all the variables. Those include the model of its imset.
"""

from collections.abc import Iterable, Iterator
from fractions import Fraction
from itertools import product

from . import NEW, Budget, Rejected, Set, Statement
from .cone import Function, Inequality, Split, Sum, Supermodular, require_no_solution, require_sum
from .sums import Imset, imset_of


def require_model(
    u: Imset, statements: list[Statement], inside: Sum, zeros: list[Statement]
) -> None:
    """A sum puts the statements in the model of u, and a face of u keeps all others out."""
    require_sum(u, imset_of(*statements), inside)
    if set(zeros) != set(statements):
        raise Rejected("the function vanishes on a statement that is not listed")


def _pair(a: Set, b: Set, c: Set) -> Statement:
    return (a, b, c) if min(a) < min(b) else (b, a, c)


def _parts(statement: Statement) -> Iterator[Statement]:
    """The elementary statements that follow by decomposition and weak union."""
    a, b, c = statement
    for i, j in product(a, b):
        for choice in product(*([(), (v,)] for v in (a | b) - {i, j})):
            yield _pair(frozenset([i]), frozenset([j]), c.union(*choice))


def _consequences(first: Statement, second: Statement) -> list[Statement]:
    """a ⊥ b | C and a ⊥ c | bC give a ⊥ c | C and a ⊥ b | cC. Other pairs give nothing."""
    for (a, b), (same, c) in product((first[:2], first[1::-1]), (second[:2], second[1::-1])):
        if a == same and second[2] == first[2] | b:
            return [_pair(a, c, first[2]), _pair(a, b, first[2] | c)]
    return []


def require_semigraphoid_closure(
    given: list[Statement], statements: list[Statement], reasons: list[list[int]], budget: Budget
) -> None:
    """Each statement is part of a premise or follows from two earlier ones, and no more follow."""
    known, parts = set(statements), set[Statement]()
    for premise in given:
        for part in _parts(premise):
            budget.spend(2 * NEW + sum(map(len, premise)))
            if part not in known:
                raise Rejected("the closure lacks a part of a premise")
            parts.add(part)
    for i, (statement, uses) in enumerate(zip(statements, reasons, strict=True)):
        if len(uses) not in (0, 2) or not all(0 <= k < i for k in uses):
            raise Rejected(f"the reason for statement {i} is not empty or two earlier statements")
        if statement not in (_consequences(*(statements[k] for k in uses)) if uses else parts):
            raise Rejected(f"statement {i} does not follow by its reason")
    for x, y, c in statements:  # each statement as the second of the rule's two
        budget.spend(len(c) ** 2 // 2)
        for (a, z), v in product(((x, y), (y, x)), c):
            b = frozenset([v])
            first = _pair(a, b, c - b)
            if first in known and not known.issuperset(_consequences(first, (a, z, c))):
                raise Rejected("the list is not closed at {} _||_ {} | {}", x, y, c)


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
