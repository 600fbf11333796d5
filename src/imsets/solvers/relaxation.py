"""The linear relaxation of picking one column from each group, under rows of zeros and ones.

Everything here is in floating point, and proves nothing. `cutting` checks what it proposes.
"""

from collections.abc import Hashable, Iterable
from typing import Any, NamedTuple

import highspy
import numpy as np
from numpy.typing import NDArray

from imsets.runtime.budget import Budget

Flags = NDArray[np.bool_]
Floats = NDArray[np.float64]
Indices = NDArray[np.intp]

_IDLE = 12  # solves after which a row with no dual leaves the program, to wait in the pool


class Cut(NamedTuple):
    """At most `most` of the flagged columns are picked. `name` says why, in the caller's terms."""

    name: Hashable
    columns: Flags
    most: int


class Solution(NamedTuple):
    """The optimum, a value for every column, and the positive duals by place in the pool."""

    value: float
    x: Floats
    duals: dict[int, float]


class Relaxation:
    """A program that HiGHS solves again and again from its last basis.

    Each group also has a column at a prohibitive cost and in no cut, so there is always a solution.
    """

    def __init__(self, groups: Indices, costs: Floats, budget: Budget) -> None:
        self.groups, self.costs, self.budget = groups, costs, budget
        self.pool: list[Cut] = []
        self._places: dict[Hashable, int] = {}
        self._matrix = np.zeros((len(groups), 64), bool)  # column k is the cut k of the pool
        self._count = count = int(groups[-1]) + 1
        self._rows: dict[int, int] = {}  # the cuts in the program, and how long each has been idle
        self.solves = 0
        self._sides: dict[int, int] = {}
        self._columns = np.arange(len(groups))
        self._allowed = np.ones(len(groups), bool)
        self._highs: Any = highspy.Highs()
        for option, value in ("output_flag", False), ("presolve", "off"):
            self._highs.setOptionValue(option, value)
        self._highs.changeObjectiveSense(highspy.ObjSense.kMaximize)
        self._highs.addRows(count, np.ones(count), np.ones(count), 0, [], [], [])
        self._escape = np.full(count, 10 * count * (costs.min() - 1))
        size = count + len(groups)
        bounds = np.zeros(size), np.full(size, np.inf)
        entries = np.arange(size), np.r_[np.arange(count), groups], np.ones(size)
        self._highs.addCols(size, np.r_[self._escape, costs], *bounds, size, *entries)

    def allow(self, columns: Flags) -> None:
        """Hold all other columns at 0."""
        wanted = columns[self._columns]
        changed = np.flatnonzero(wanted != self._allowed)
        bounds = np.zeros(len(changed)), np.where(wanted[changed], np.inf, 0)
        self._highs.changeColsBounds(len(changed), self._count + changed, *bounds)
        self._allowed = wanted

    def keep(self, columns: Flags) -> None:
        """Remove all other columns for good."""
        kept = columns[self._columns]
        gone = self._count + np.flatnonzero(~kept)
        self._highs.deleteCols(len(gone), gone)
        self._columns, self._allowed = self._columns[kept], self._allowed[kept]

    def violated(self, x: Floats, by: float) -> list[Cut]:
        """The cuts of the pool that x breaks."""
        support = np.flatnonzero(x)
        sums = (x[support] @ self._matrix[support, : len(self.pool)]).tolist()
        return [cut for cut, total in zip(self.pool, sums, strict=True) if total > cut.most + by]

    def add(self, cuts: Iterable[Cut]) -> bool:
        """Put cuts in the program, and take idle ones out. Return whether any was not there."""
        new = [k for k in dict.fromkeys(map(self._place, cuts)) if k not in self._rows]
        if not new:
            return False
        idle = [self._count + i for i, age in enumerate(self._rows.values()) if age > _IDLE]
        self._highs.deleteRows(len(idle), idle)
        self._rows = {k: age for k, age in self._rows.items() if age <= _IDLE}
        self._rows |= dict.fromkeys(new, 0)
        flags = np.array([self.pool[k].columns[self._columns] for k in new], np.int8)
        # Where most of a group is flagged, taking away its equation leaves a sparser row.
        groups = self.groups[self._columns]
        signs = np.add.reduceat(
            2 * flags - 1, np.searchsorted(groups, np.arange(self._count)), 1, int
        )
        matrix = flags - (signs > 0)[:, groups]
        self._sides |= {
            k: self.pool[k].most - int(n) for k, n in zip(new, (signs > 0).sum(1), strict=True)
        }
        rows, columns = np.nonzero(matrix)
        starts = np.searchsorted(rows, np.arange(len(new)))
        bounds = np.full(len(new), -np.inf), [self._sides[k] for k in new]
        entries = starts, self._count + columns, matrix[rows, columns].astype(float)
        self._highs.addRows(len(new), *bounds, len(rows), *entries)
        return True

    def _place(self, cut: Cut) -> int:
        if (k := self._places.setdefault(cut.name, len(self.pool))) == len(self.pool):
            if k == self._matrix.shape[1]:
                self._matrix = np.pad(self._matrix, ((0, 0), (0, k)))
            self._matrix[:, k] = cut.columns
            self.pool.append(cut)
        return k

    def value(self, pivots: int = highspy.kHighsIInf) -> float:
        """The optimum, or an estimate of it after so many pivots."""
        self.budget.tick()
        self.solves += 1
        self._highs.setOptionValue("time_limit", self._highs.getRunTime() + self.budget.left())
        self._highs.setOptionValue("simplex_iteration_limit", pivots)
        self._highs.run()
        self.budget.check()
        return float(self._highs.getObjectiveValue())

    def solve(self) -> Solution:
        """The optimum."""
        value, found = self.value(), self._highs.getSolution()
        x = np.zeros(len(self.groups))
        x[self._columns] = found.col_value[self._count :]
        x[x < 1e-7] = 0
        duals = dict(zip(self._rows, found.row_dual[self._count :], strict=True))
        sums = found.row_value[self._count :]
        self._rows = {
            k: age + 1 if total < self._sides[k] - 1e-6 else 0
            for (k, age), total in zip(self._rows.items(), sums, strict=True)
        }
        return Solution(value, x, {k: y for k, y in duals.items() if y})

    def correction(self, costs: Floats, tight: Iterable[int]) -> Solution:
        """The optimum for other costs, with these cuts as equations, whose duals have any sign."""
        rows = {k: self._count + i for i, k in enumerate(self._rows)}
        size = self._count + len(self._columns)

        def pose(costs: Floats, equal: bool) -> None:
            values = np.r_[self._escape, costs[self._columns]]
            self._highs.changeColsCost(size, np.arange(size), values)
            for k in tight:
                most = self._sides[k]
                self._highs.changeRowBounds(rows[k], most if equal else -np.inf, most)

        pose(costs, True)
        found = self.solve()
        pose(self.costs, False)
        return found
