"""BIC for continuous data, where each variable is linear in its parents, with normal noise.

Let D(T) be the determinant of the covariance matrix of a set T in N rows, with divisor N. The
variance that the parents S leave in v is D(S + v)/D(S). The score is f(S + v) - f(S), with

    f(T) = -(N/2) (log D(T) + |T| (1 + log 2π)) - |T| (|T| + 3) (log N)/4,

so a node pays (log N)/2 for each parent, for its mean and for its variance.
"""

from fractions import Fraction
from functools import lru_cache
from math import log

import numpy as np
from flint import fmpz_mat

from imsets.algebra.bits import members
from imsets.algebra.dataset import Measurements
from imsets.algebra.notation import quote
from imsets.learning.exact import Exact
from imsets.learning.filtering import EstimatedScore, Floats, Masks, incidence
from imsets.runtime.errors import InputError

# 1 + log 2π. Every DAG has it once for each node, so its rounding changes no comparison.
_CONSTANT = Fraction("2.837877066409345483560659472811235279723")
_COLLINEAR = 1e-10  # the least share of a column's variance that the others must leave


class GaussianScore(EstimatedScore):
    """The score "gaussian-bic". The numbers of the data are taken at their exact decimal values.

    >>> data = Measurements("ab", [[0, 1, 2, 3], [0, 2, 1, 3]], [1, 1])
    >>> round(float(GaussianScore(data)("b", ["a"])), 4)
    -6.1582
    """

    name = "Gaussian BIC"

    def __init__(self, data: Measurements) -> None:
        super().__init__()
        self.data, self.variables = data, data.variables
        n, rows = len(data.variables), data.rows
        if rows <= n:
            raise InputError(f"gaussian-bic needs more rows than columns, not {rows} for {n}")
        matrix, sums = fmpz_mat(data.columns), fmpz_mat([[sum(c)] for c in data.columns])
        scatter = matrix * matrix.transpose() * rows - sums * sums.transpose()
        self._scatter = [list(map(int, row)) for row in scatter.tolist()]
        self._correlations = self._correlate()
        self._log_variances = [
            log(self._scatter[v][v]) - 2 * log(rows * data.denominators[v]) for v in range(n)
        ]
        size = float(np.linalg.cond(self._correlations)) + max(map(abs, self._log_variances))
        self.margin = rows * n * n * (size + 4096) * 2.0**-50
        self._determinant = lru_cache(1 << 16)(self._minor)

    def _correlate(self) -> Floats:
        """The correlation matrix. A constant or collinear column would have no finite score."""
        scatter, names = self._scatter, list(map(quote, self.variables))
        for v, name in enumerate(names):
            if not scatter[v][v]:
                raise InputError(f"column {name} is constant; leave it out with --ignore")
        matrix = np.array(
            [
                [
                    (x * x / (row[u] * scatter[v][v])) ** 0.5 * (-1) ** (x < 0)
                    for v, x in enumerate(row)
                ]
                for u, row in enumerate(scatter)
            ]
        )
        rest = matrix.copy()
        for v, name in enumerate(names):
            if rest[v, v] < _COLLINEAR:
                slopes = np.linalg.solve(matrix[:v, :v], matrix[:v, v])
                others = ", ".join(names[u] for u in np.flatnonzero(abs(slopes) > 1e-5))
                raise InputError(
                    f"column {name} is collinear with {others}: it is a linear function of "
                    "them, so its score has no bound; leave one of these out with --ignore"
                )
            rest -= np.outer(rest[v], rest[v] / rest[v, v])
        return matrix

    def _minor(self, mask: int) -> int:
        nodes = members(mask)
        return int(fmpz_mat([[self._scatter[u][v] for v in nodes] for u in nodes]).det())

    def local(self, child: int, parents: int) -> Exact:
        rows = self.data.rows
        logs: dict[tuple[int, int, int], int | Fraction] = {}
        for number, halves in (
            (self._determinant(parents | 1 << child), -rows),
            (self._determinant(parents), rows),
            (rows * self.data.denominators[child], 2 * rows),
            (rows, -parents.bit_count() - 2),
        ):
            logs[number, 1, 1] = logs.get((number, 1, 1), 0) + Fraction(halves, 2)
        return Exact(_CONSTANT * rows / -2, logs)

    def _log_minors(self, masks: list[int]) -> list[float]:
        """For sets of one size."""
        sets = np.array(masks, np.int64 if len(self.variables) < 64 else object)
        nodes = np.nonzero(incidence(sets, len(self.variables)))[1].reshape(len(masks), -1)
        minors = self._correlations[nodes[:, :, None], nodes[:, None, :]]
        return list(np.linalg.slogdet(minors)[1].tolist())

    def fits(self, child: int, sets: Masks) -> Floats:
        joint, given = (self.remembered(0, s, self._log_minors) for s in (sets | 1 << child, sets))
        logs = joint - given + self._log_variances[child] + float(_CONSTANT)
        return np.asarray(logs * self.data.rows / -2, float)

    def penalties(self, child: int, sets: Masks) -> Floats:
        sizes = np.fromiter(map(int.bit_count, sets.tolist()), float, len(sets))
        return np.asarray((sizes + 2) * log(self.data.rows) / 2, float)

    def ceiling(self, child: int, parents: int) -> float:
        return float(self.fits(child, np.array([parents], object))[0])
