"""Branch and cut: pick one column from each group, for the largest sum of integer values.

The caller knows which picks are feasible, and supplies cuts that all of those meet. For weights
w >= 0 on the cuts, charge each column the weights of the cuts that flag it. No feasible pick is
worth more than Σ w·most, plus the best charged value of each group. HiGHS proposes the weights, and
that bound is computed in integers. It closes a case, or at least drops some columns from it.
"""

from abc import ABC, abstractmethod
from collections.abc import Hashable, Iterable, Sequence
from math import inf, isqrt
from typing import Any, NamedTuple

import numpy as np

from imsets.runtime.budget import Budget
from imsets.solvers.relaxation import Cut, Flags, Floats, Indices, Relaxation, Solution

DENOMINATOR = 1 << 20  # of the weights, so that rounding them costs far less than a unit of value
_RANGE = 1000  # HiGHS sees the values scaled to this range
_NEAR = 1e-6  # there, a bound this near to the target may miss it by rounding alone
_REFINEMENTS = 100  # times that such an error is magnified; each gains some digits
_LIMB = 32  # bits; doubles add a million such numbers exactly
_ROUNDS = 3  # of cuts, in a case that is not the first
_PROBES, _PIVOTS = 8, 40  # the splits that are tried out in a case, and the effort for each side

Weights = dict[int, int]  # by place in the pool


class Model(ABC):
    """Columns sorted by group, with no group empty. `features[k]` flags columns of one group.

    A case is split by whether the group's pick has a feature. Any two of its columns differ in one.
    """

    groups: Indices
    values: Sequence[int]
    features: Sequence[Indices]

    @abstractmethod
    def cuts(self, x: Floats) -> Iterable[Cut]:
        """Cuts that x breaks. There must be one if x is a pick that is not feasible."""

    @abstractmethod
    def pick(self, x: Floats) -> list[int]:
        """A good feasible pick near x, no worse than x if that is one."""


class Bound(NamedTuple):
    """A step of a proof: weights on named cuts, which close the case or else drop columns."""

    weights: dict[Hashable, int]
    closes: bool


class _Case(NamedTuple):
    columns: Flags
    bound: int
    split: tuple[int, int, float, float] | None = None  # feature, side, its distance, value before


class BranchAndCut:
    """After `run`, `best` is worth `value`, and no feasible pick over `value + slack`.

    `steps` is the proof: a `Bound`, or a feature, followed by the case without it and then with it.
    If the time runs out, `bound` still holds for every feasible pick.
    """

    def __init__(self, model: Model, slack: int, budget: Budget) -> None:
        self.model, self.slack = model, slack
        self.steps: list[Bound | int] = []
        self.best = model.pick(np.zeros(len(model.values)))
        self.value = sum(model.values[j] for j in self.best)
        self._starts = np.flatnonzero(np.diff(model.groups, prepend=-1))
        values = np.array(model.values, object)
        tops = np.maximum.reduceat(values, self._starts)
        self._values, self._top = values * DENOMINATOR, int(tops.sum())
        losses = values - tops[model.groups]
        self._spread = max(int(-losses.min()), 1)
        costs = (losses * _RANGE / self._spread).astype(float)
        self._program = Relaxation(model.groups, costs, budget)
        self._open = [_Case(np.ones(len(values), bool), self._top)]
        self._cases, self._most = 0, inf
        self._flagged = np.concatenate([np.zeros(0, np.intp), *model.features])
        self._feature = np.repeat(np.arange(len(model.features)), list(map(len, model.features)))
        # What each side of each split has cost the bound, for each unit that it moved x.
        self._losses, self._tried = np.zeros((2, 2, len(model.features)))

    @property
    def bound(self) -> int:
        """No feasible pick is worth more."""
        return max([self.value + self.slack, *(case.bound for case in self._open)])

    def run(self, solves: int | None = None) -> bool:
        """Search depth first, and return whether that ended within about so many programs.

        `Undecided` is raised at the time limit.
        """
        self._most = inf if solves is None else solves
        while self._open and self._program.solves < self._most:
            self._open[-1:] = self._settle(self._open[-1])
        return not self._open

    def _settle(self, case: _Case) -> list[_Case]:
        """Close a case, or return its two halves."""
        columns, first = case.columns, case.split is None
        if self._excess(self._charged(columns, {})[0]) < 0:
            self.steps.append(Bound({}, True))
            return []
        found = self._relax(case)
        weights = self._weights(found.duals, _RANGE, self._spread * DENOMINATOR)
        weights = {k: w for k, w in weights.items() if w > 0}
        if found.value < self._target() + _NEAR:
            weights = self._refined(columns, weights)
        bound = min(case.bound, self._charged(columns, weights)[0] // DENOMINATOR)
        if not (columns := self._narrowed(columns, weights)).any():
            return []
        if first:
            self._program.keep(columns)
        self._open[-1] = case._replace(bound=bound)
        shares = self._shares(found.x)
        if (feature := self._choose(columns, found, shares)) is None:
            return self._last(columns)
        self.steps.append(feature)
        distances = shares[feature], 1 - shares[feature]
        return [
            _Case(self._half(columns, feature, side), bound, (feature, side, far, found.value))
            for side, far in reversed(list(enumerate(distances)))
        ]

    def _last(self, columns: Flags) -> list[_Case]:
        """One pick is left. If it is not feasible, enough weight on a cut closes the case."""
        x = columns.astype(float)
        self._improve(x)
        cuts = list(self.model.cuts(x))[:1]
        weight = self._spread * len(self._starts) * DENOMINATOR
        self.steps.append(Bound({cut.name: weight for cut in cuts}, True))
        return []

    def _relax(self, case: _Case) -> Solution:
        """Solve, and add cuts while they help."""
        program = self._program
        program.allow(case.columns)
        found = program.solve()
        if case.split:
            self._note(*case.split, found.value)
        history, whole = [found.value], False
        while found.value > self._target() + _NEAR:
            whole = bool(np.all(np.minimum(found.x, 1 - found.x) < 1e-6))
            rounds = _ROUNDS if case.split else 4 * _ROUNDS
            gap = found.value - self._target()
            stalled = len(history) > rounds and history[-rounds] - found.value < gap / 10
            if not case.split and len(history) % rounds == 0:
                self._improve(found.x)
            if (stalled or program.solves >= self._most) and not whole:
                break
            if not (
                program.add(program.violated(found.x, 0.01))
                or program.add(self.model.cuts(found.x))
            ):
                break
            found = program.solve()
            history.append(found.value)
        # Rounding a fractional x is tried ever less often, as it seldom gains after the start.
        self._cases += 1
        due = whole or isqrt(self._cases) ** 2 == self._cases
        if abs(found.value - self._target()) <= _NEAR or (due and found.value > self._target()):
            self._improve(found.x)
        return found

    def _improve(self, x: Floats) -> None:
        pick = self.model.pick(x)
        if (value := sum(self.model.values[j] for j in pick)) > self.value:
            self.best, self.value = pick, value

    def _target(self) -> float:
        """The value that closes a case, as HiGHS sees it."""
        return (self.value + self.slack - self._top) * _RANGE / self._spread

    @staticmethod
    def _weights(duals: dict[int, float], span: int, size: int) -> Weights:
        """Duals in a scale where `span` stands for `size`, as integers."""
        ratios = {k: y.as_integer_ratio() for k, y in duals.items()}
        return {k: p * size // (q * span) for k, (p, q) in ratios.items()}

    def _charged(self, columns: Flags, weights: Weights) -> tuple[int, Any]:
        """The bound, and what each of these columns loses against the best of its group.

        Both are exact, and times the denominator. Each group must have a column.
        """
        live, pool = np.flatnonzero(columns), self._program.pool
        values = self._values[live]
        flags = np.array([pool[k].columns[live] for k in weights], float)
        for shift in range(0, max(weights.values(), default=0).bit_length(), _LIMB):
            limbs = np.array([w >> shift & (1 << _LIMB) - 1 for w in weights.values()], float)
            values = values - ((limbs @ flags).astype(np.int64).astype(object) << shift)
        tops = np.maximum.reduceat(values, np.searchsorted(live, self._starts))
        bound = tops.sum() + sum(w * pool[k].most for k, w in weights.items())
        return bound, tops[self.model.groups[live]] - values

    def _excess(self, bound: int) -> int:
        """Negative if the bound closes a case, as values are whole."""
        return bound - (self.value + self.slack + 1) * DENOMINATOR

    def _narrowed(self, columns: Flags, weights: Weights) -> Flags:
        """The columns that these weights leave. A step that gains little is not taken."""
        bound, losses = self._charged(columns, weights)
        kept = columns.copy()
        kept[columns] = losses <= self._excess(bound)
        if kept.sum() > 0.9 * columns.sum():
            return columns
        named = {self._program.pool[k].name: w for k, w in weights.items()}
        self.steps.append(Bound(named, not kept.any()))
        return kept

    def _refined(self, columns: Flags, weights: Weights) -> Weights:
        """Magnify what the bound lacks, which was too small for HiGHS to see, and solve again."""
        bound = self._charged(columns, weights)[0]
        for _ in range(_REFINEMENTS):
            if (excess := self._excess(bound)) < 0:
                break
            size = excess + DENOMINATOR
            large = {k: w for k, w in weights.items() if w > _RANGE * size}
            losses = self._charged(columns, large)[1]
            costs = np.zeros(len(columns))
            costs[columns] = -np.minimum(losses, _RANGE**2 * size) / (_RANGE * size)
            found = self._program.correction(costs, large)
            self._improve(found.x)
            changes = self._weights(found.duals, 1, _RANGE * size)
            new = {k: w for k in large | changes if (w := large.get(k, 0) + changes.get(k, 0)) > 0}
            if 2 * self._excess(lower := self._charged(columns, new)[0]) > excess:
                break
            weights, bound = new, lower
        return weights

    def _shares(self, x: Floats) -> Floats:
        """How much of x has each feature."""
        shares = np.bincount(self._feature, x[self._flagged], len(self.model.features))
        return np.asarray(shares, float)

    def _half(self, columns: Flags, feature: int, side: int) -> Flags:
        flagged, groups = self.model.features[feature], self.model.groups
        kept = groups != groups[flagged[0]] if side else np.ones(len(columns), bool)
        kept[flagged] = side
        return np.asarray(columns & kept)

    def _note(self, feature: int, side: int, distance: float, before: float, after: float) -> None:
        if distance > 1e-6:
            self._losses[side, feature] += max(before - max(after, self._target()), 0) / distance
            self._tried[side, feature] += 1

    def _choose(self, columns: Flags, found: Solution, shares: Floats) -> int | None:
        """The feature whose two sides promise to lower the bound most, if any splits the case."""
        sizes = np.bincount(self.model.groups[columns])
        owners = self.model.groups[[flagged[0] for flagged in self.model.features]]
        having = self._shares(columns.astype(float))
        if not (splits := (having > 0) & (having < sizes[owners])).any():
            return None
        distances = np.array([shares, 1 - shares])
        if not len(fractional := np.flatnonzero(splits & (distances.min(axis=0) > 1e-6))):
            return int(np.where(splits, shares, -1).argmax())

        def ranked() -> list[int]:
            usual = (self._losses.sum() + 1e-9) / (self._tried.sum() + 1)
            rates = np.where(self._tried, self._losses / np.maximum(self._tried, 1), usual)
            gains = np.maximum(rates * distances, usual / 1000).prod(axis=0)[fractional]
            return list(fractional[np.argsort(-gains, kind="stable")].tolist())

        probes = _PROBES if self._program.solves < self._most else 0
        for feature in [k for k in ranked() if not self._tried[:, k].all()][:probes]:
            for side in 0, 1:
                self._program.allow(self._half(columns, feature, side))
                after = self._program.value(_PIVOTS)
                self._note(feature, side, distances[side, feature], found.value, after)
        return ranked()[0]
