"""A search of all small tables of binary variables.

A table has equally likely rows, which may repeat, and a variable is the mask of the rows where it
is 1. Rows that the earlier variables do not tell apart form a *cell*. They are interchangeable, so
the next variable is a choice of how many rows of each cell have a 1.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import product

from imsets.algebra.bits import mask_of, members
from imsets.algebra.triplets import Triplet
from imsets.algebra.witnesses import Outcomes
from imsets.cone.reduction import Implication
from imsets.runtime.budget import Budget

Columns = dict[int, int]  # the rows where each variable is 1


def small_table(problem: Implication, rows: int, steps: int, budget: Budget) -> Outcomes | None:
    """A counterexample with so many rows, if one is among the first columns that are tried."""
    n, premises, goal = problem
    order = members(sum(goal))
    while len(order) < n:  # the variables that complete a premise come first
        placed = mask_of(order)
        missing = [rest for t in premises if (rest := sum(t) & ~placed)]
        order += members(min(missing, key=int.bit_count, default=(1 << n) - 1 & ~placed))
    checks: list[dict[Triplet, bool]] = []
    for i, v in enumerate(order):
        on = mask_of(order[: i + 1])
        parts = [(a & on, b & on, c) for a, b, c in premises if a & on and b & on and not c & ~on]
        checks.append({t: True for t in parts if sum(t) >> v & 1})
    checks[sum(goal).bit_count() - 1][goal] = False
    if goal in premises:
        return None
    cases = [extensions({}, order[0], rows)]
    for step in range(steps):
        if not step % 256:
            budget.tick()
        if (columns := next(cases[-1], None)) is None:
            cases.pop()
            if not cases:
                break
        elif all(holds(columns, rows, t) == must for t, must in checks[len(columns) - 1].items()):
            if len(columns) == n:
                return outcomes(columns, rows)
            cases.append(extensions(columns, order[len(columns)], rows))
    return None


def extensions(columns: Columns, v: int, rows: int) -> Iterator[Columns]:
    """Each way to add a variable, up to the order of the rows. At most half of them have a 1."""
    cells = _cells(columns, mask_of(columns), [(1 << rows) - 1])
    starts = [[mask_of(members(cell)[:k]) for k in range(cell.bit_count() + 1)] for cell in cells]
    for column in map(sum, product(*starts)):
        if 2 * column.bit_count() <= rows:
            yield columns | {v: column}


def holds(columns: Columns, rows: int, triplet: Triplet) -> bool:
    """Whether P(abc) P(c) = P(ac) P(bc) throughout."""
    a, b, c = triplet
    for cell in _cells(columns, c, [(1 << rows) - 1]):
        for x, y in product(_cells(columns, a, [cell]), _cells(columns, b, [cell])):
            if (x & y).bit_count() * cell.bit_count() != x.bit_count() * y.bit_count():
                return False
    return True


def _cells(columns: Columns, mask: int, cells: Sequence[int]) -> Sequence[int]:
    for v in members(mask):
        cells = [part for cell in cells for part in (cell & columns[v], cell & ~columns[v]) if part]
    return cells


def outcomes(columns: Columns, rows: int) -> Outcomes:
    """The table of the variables that are not constant."""
    on = tuple(v for v in sorted(columns) if columns[v])
    counts = Counter(tuple(str(columns[v] >> row & 1) for v in on) for row in range(rows))
    return Outcomes(on, dict(sorted(counts.items())))
