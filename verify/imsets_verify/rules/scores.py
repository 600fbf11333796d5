"""Local scores from data, in integers, with a proved bound on the rounding of their logarithms.

A number x is held as an integer near x·ONE. Sets of variables are bit masks. A score is a fit, less
a cost for each parameter, and no parent lowers the number of parameters.
"""

from abc import ABC, abstractmethod
from collections import Counter
from decimal import ROUND_FLOOR, Context
from fractions import Fraction
from functools import cache, lru_cache
from math import prod
from operator import mul

from . import Budget, Rejected, TooLarge

BITS = 128
ONE = 1 << BITS
ERROR = ONE >> 100  # of `log`
_GAUSSIAN = 2837877066409345483560659472811235279723 * ONE // 10**39  # 1 + log 2π
_KEPT = 64  # tables and matrices; the sets that are asked for in a row share most members
_DEEPEST = 250  # members of a set, as its table or matrix comes from a smaller one by recursion


@cache
def _log_of_small(k: int) -> int:
    """log k, less than 2 units off. Decimal's `ln` is correctly rounded."""
    context = Context(60, ROUND_FLOOR)
    return int(context.multiply(context.ln(k), ONE))


def log(x: int) -> int:
    """log x within ERROR, for a positive integer of less than 2^26 bits.

    Write x = 2^e·k·(1 + z)/(1 - z), with k its first 9 bits. Then 0 <= z < 2^-9, and the last
    factor has the logarithm 2(z + z^3/3 + ...). The terms after z^11/11 add less than 2^-119.
    """
    e = x.bit_length() - 9
    scaled = x << BITS >> e if e > 0 else x << BITS - e
    k = scaled >> BITS
    z = (scaled - (k << BITS) << BITS) // (scaled + (k << BITS))
    square, series = z * z >> BITS, 0
    for odd in 11, 9, 7, 5, 3, 1:
        series = ONE // odd + (series * square >> BITS)
    return e * _log_of_small(2) + _log_of_small(k) + (2 * z * series >> BITS)


def members(mask: int) -> list[int]:
    """The variables of a set, in order."""
    found = []
    while mask:
        found.append((mask & -mask).bit_length() - 1)
        mask &= mask - 1
    return found


def _last(mask: int) -> int:
    if mask.bit_count() > _DEEPEST:
        raise TooLarge(f"a score needs more than the limit of {_DEEPEST} variables at once")
    return mask.bit_length() - 1


class Score(ABC):
    """`fit` and `ceiling` are within `error` of their values, and `cost` is within ERROR."""

    error: int
    cost: int

    @abstractmethod
    def fit(self, v: int, parents: int) -> int:
        """The score before its penalty."""

    @abstractmethod
    def parameters(self, v: int, parents: int) -> int:
        """How many times the cost is paid."""

    def ceiling(self, v: int, allowed: int) -> int:
        """At least the fit of each subset of the allowed parents."""
        return 0  # the logarithm of a probability

    def least(self, v: int, parents: int) -> int:
        """A lower bound on the score."""
        return self.fit(v, parents) - self.error - (self.cost + ERROR) * self.parameters(v, parents)

    def least_penalty(self, v: int, parents: int) -> int:
        """A lower bound on the penalty of this set and of its supersets."""
        return max(self.cost - ERROR, 0) * self.parameters(v, parents)


class Discrete(Score):
    """BIC, AIC, K2, or BDeu with its `prior`. `columns[v][row]` is a state below `arities[v]`."""

    def __init__(
        self,
        name: str,
        prior: Fraction | None,
        arities: list[int],
        columns: list[list[int]],
        budget: Budget,
    ) -> None:
        self.name, self.prior, self.arities, self.budget = name, prior, arities, budget
        self.rows = len(columns[0])
        self.error = 4 * self.rows * ERROR  # a fit has at most four logarithms for each row
        self.cost = {"BIC": log(self.rows) // 2, "AIC": ONE}.get(name, 0)
        self._steps = 1 + self.rows // 2000  # for an operation on a set of rows
        self._states = list(
            map(self._rows_by_state, zip(*sorted(zip(*columns, strict=True)), strict=True))
        )
        self._cells = lru_cache(_KEPT)(self._split)
        self._sum, self._joint_states = cache(self._add_up), lru_cache(1 << 16)(self._count_states)
        self._n_log_n = cache(lambda n: n * log(n))
        self._rising: dict[Fraction | int, list[int]] = {}

    def _rows_by_state(self, column: tuple[int, ...]) -> list[int]:
        states = set(column)
        self.budget.spend(
            len(states) * self._steps, held=len(states) * self._steps * len(self.arities)
        )
        flags = {state: bytearray(self.rows // 8 + 1) for state in states}
        for row, state in enumerate(column):
            flags[state][row >> 3] |= 1 << (row & 7)
        return [int.from_bytes(rows, "little") for rows in flags.values()]

    def _split(self, mask: int) -> list[int]:
        """The rows of each cell of a contingency table that is not empty."""
        if not mask:
            return [(1 << self.rows) - 1]
        last = _last(mask)
        cells, states = self._cells(mask ^ 1 << last), self._states[last]
        steps = len(cells) * len(states) * self._steps
        self.budget.spend(steps, held=min(steps, self.rows * self._steps) * _KEPT)
        return [rows for cell in cells for state in states if (rows := cell & state)]

    def _count_states(self, mask: int) -> int:
        self.budget.spend(mask.bit_count())
        return prod(self.arities[v] for v in members(mask))

    def _add_up(self, mask: int, start: Fraction | int) -> int:
        """Over the counts n, the sum of log a(a + 1)...(a + n - 1) for a = start, or of n log n."""
        self.budget.spend(30)
        counts = list(map(int.bit_count, self._cells(mask)))
        if not start:
            return sum(map(self._n_log_n, counts))
        logs, (p, q) = self._rising.setdefault(start, [0]), start.as_integer_ratio()
        for i in range(len(logs) - 1, max(counts)):
            self.budget.spend(100 + q.bit_length())
            logs.append(logs[-1] + log(p + i * q) - log(q))
        return sum(logs[n] * times for n, times in Counter(counts).items())

    def fit(self, v: int, parents: int) -> int:
        family = parents | 1 << v
        if self.prior:
            self.budget.spend(sum(map(int.bit_length, self.prior.as_integer_ratio())) // 100)
            joint, given = (self.prior / self._joint_states(s) for s in (family, parents))
            return self._sum(family, joint) - self._sum(parents, given)
        if self.name == "K2":
            return self._sum(family, 1) - self._sum(parents, self.arities[v])
        return self._sum(family, 0) - self._sum(parents, 0)

    def parameters(self, v: int, parents: int) -> int:
        return (self.arities[v] - 1) * self._joint_states(parents) if self.cost else 0


class Gaussian(Score):
    """Gaussian BIC for the numbers `columns[v][row] / denominators[v]`, from exact determinants."""

    def __init__(self, denominators: list[int], columns: list[list[int]], budget: Budget) -> None:
        self.rows = rows = len(columns[0])
        self.error, self.cost, self.budget = 3 * rows * ERROR, log(rows) // 2, budget
        bits = max(max(map(int.bit_length, column)) for column in columns)
        budget.spend(len(columns) ** 2 * rows * (1 + bits // 100) ** 2 // 2, held=len(columns) ** 2)
        sums = list(map(sum, columns))
        self._scatter = [  # the upper half of N² times the covariances, without denominators
            [rows * sum(map(mul, x, columns[v])) - sums[u] * sums[v] for v in range(u, len(sums))]
            for u, x in enumerate(columns)
        ]
        self._constants = [_GAUSSIAN - 2 * log(rows * d) for d in denominators]
        self._minors = lru_cache(_KEPT)(self._eliminate)
        self._log_minor = cache(lambda mask: log(self._minor(mask)))
        self._minor((1 << len(columns)) - 1)  # all leading minors are positive, so all are

    def _minor(self, mask: int) -> int:
        """The determinant of the scatter matrix on a set."""
        if not mask:
            return 1
        last = _last(mask)
        rest = mask ^ 1 << last
        self.budget.spend(25)
        if (minor := self._minors(rest)[1][last - rest.bit_length()][0]) <= 0:
            raise Rejected("the column {} is constant, or collinear with others", {last})
        return minor

    def _eliminate(self, mask: int) -> tuple[int, list[list[int]]]:
        """The minor on a set, and those with one later row and one later column (Bareiss)."""
        if not mask:
            return 1, self._scatter
        last, pivot = mask.bit_length() - 1, self._minor(mask)
        rest = mask ^ 1 << last
        divisor, matrix = self._minors(rest)
        top, *below = matrix[last - rest.bit_length() :]
        words = 1 + max(row[0].bit_length() for row in (top, *below)) // 500  # the diagonal
        self.budget.spend((len(top) * words) ** 2, held=len(top) ** 2 * words * _KEPT // 2)
        return pivot, [
            [(pivot * x - top[i] * y) // divisor for x, y in zip(row, top[i:], strict=True)]
            for i, row in enumerate(below, 1)
        ]

    def fit(self, v: int, parents: int) -> int:
        variance = self._log_minor(parents | 1 << v) - self._log_minor(parents)
        return -self.rows * (variance + self._constants[v]) >> 1

    def parameters(self, v: int, parents: int) -> int:
        return parents.bit_count() + 2

    def ceiling(self, v: int, allowed: int) -> int:
        return self.fit(v, allowed)
