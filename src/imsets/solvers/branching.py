"""Branch and bound in exact arithmetic, for a system with no solution in integers.

A fractional solution x splits a case in two: x[j] <= n or x[j] > n. A case with no solution at
all is closed by a vector y from Farkas' lemma. The tree of splits and vectors is the proof.
"""

from collections.abc import Sequence

from imsets.algebra.bits import Vector, add
from imsets.algebra.witnesses import Cases, Farkas, Split
from imsets.runtime.budget import Budget
from imsets.solvers.linear import LinearProgram, Scaled


def branch(
    columns: Sequence[Vector], target: Vector, integers: int, budget: Budget
) -> Scaled | Cases:
    """A solution x >= 0 in which the first `integers` unknowns are whole, or a proof of none.

    The rows must be numbered from 0 up, and only those first unknowns are returned.

    >>> branch([{0: 2}], {0: 1}, 1, Budget())
    [Split(column=0, at=0), Farkas(y={0: -1}), Farkas(y={0: 1})]
    """
    cases: Cases = []
    still_open: list[tuple[Vector, Vector]] = [({}, {})]
    while still_open:
        least, most = still_open.pop()
        bounded, rest = list(columns), dict(target)
        for j, n in least.items():
            add(rest, columns[j].items(), -n)
        for j, n in most.items():  # the row ~j says that x[j] and a slack add up to its bound
            bounded[j] = {**columns[j], ~j: 1}
            bounded.append({~j: 1})
            rest[~j] = n - least.get(j, 0)
        found = LinearProgram(bounded, rest, budget).decide()
        if isinstance(found, Farkas):
            cases.append(Farkas({row: value for row, value in found.y.items() if row >= 0}))
            continue
        values, d = found
        x = {j: values.get(j, 0) + d * least.get(j, 0) for j in range(integers)}
        fractional = [j for j, value in x.items() if value % d]
        if not fractional:
            return Scaled({j: value // d for j, value in x.items() if value}, 1)
        j = min(fractional, key=lambda j: abs(2 * (x[j] % d) - d))  # the nearest to a half
        cases.append(Split(j, x[j] // d))
        still_open += [({**least, j: x[j] // d + 1}, most), (least, {**most, j: x[j] // d})]
    return cases
