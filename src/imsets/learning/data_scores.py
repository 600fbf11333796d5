"""BIC, AIC and BDeu for complete discrete data.

Each is a difference f(parents + child) - f(parents) of one function of sets, so equivalent DAGs
score the same. With n running over the counts of a set, and q its number of joint states:

    BIC    f = Σ n log n - q (log N) / 2
    AIC    f = Σ n log n - q
    BDeu   f = Σ log Γ(n + α/q) - log Γ(α/q)
"""

import sys
from collections.abc import Iterator
from fractions import Fraction
from functools import lru_cache
from importlib.util import find_spec
from typing import Any

import numpy as np

from imsets.algebra.bits import mask_of
from imsets.algebra.dataset import Dataset
from imsets.learning.exact import Exact, Rational, Rising
from imsets.learning.front import Front
from imsets.learning.scores import LocalScore
from imsets.runtime.errors import InputError
from imsets.runtime.extras import require

SCORES = {"bic": "BIC", "aic": "AIC", "bdeu": "BDeu"}

_KEPT_SETS = 8192  # values of f; a parent set's is used again for each child
# Work is measured in rows counted.
_SET_COST = 10_000  # the exact arithmetic for one set
_LOADING = 50_000_000  # loading numba and the kernel
_PATIENCE = 20 * _LOADING  # past this, asking for numba is kinder than going on without it


class DataScore(LocalScore):
    """The score "bic", "aic" or "bdeu". BDeu's equivalent sample size α is 10 unless given.

    Large searches run in compiled code; `compiled` overrides that choice, and never the result.

    >>> data = Dataset("ab", ["01", "01"], np.array([[0, 0, 1, 1], [0, 0, 1, 1]]))
    >>> DataScore(data, "bic")("b", ["a"]) == -Exact.log(4)
    True
    """

    def __init__(
        self,
        data: Dataset,
        name: str = "bic",
        equivalent_sample_size: Rational | float | str | None = None,
        compiled: bool | None = None,
    ) -> None:
        kind = score_name(name)
        if equivalent_sample_size is not None and kind != "BDeu":
            raise InputError(f"an equivalent sample size belongs to BDeu, not to {kind}")
        self.data, self.variables, self.name = data, data.variables, kind
        self.equivalent_sample_size = _prior(equivalent_sample_size) if kind == "BDeu" else None
        # The penalty for one free parameter.
        self.cost = Exact.log(data.rows, Fraction(1, 2)) if kind == "BIC" else Exact(kind == "AIC")
        self._forced, self._compiled = compiled, bool(compiled)
        self._terms: Any = None
        self._varying = mask_of(v for v, arity in enumerate(data.arities) if arity > 1)
        self._of_set = lru_cache(_KEPT_SETS)(self._evaluate)

    def _evaluate(self, mask: int) -> Exact:
        values, times = np.unique(self.data.counts(mask), return_counts=True)
        repeats = zip(values.tolist(), times.tolist(), strict=True)
        states = self.data.configurations(mask)
        logs: dict[Rising, Rational]
        if self.equivalent_sample_size:
            p, q = (self.equivalent_sample_size / states).as_integer_ratio()
            logs = {(p, q, n): times for n, times in repeats}
        else:
            logs = {(n, 1, 1): n * times for n, times in repeats}
        return Exact(0, logs) - self.cost * states

    def local(self, child: int, parents: int) -> Exact:
        return self._of_set(parents | 1 << child) - self._of_set(parents)

    def relevant(self, child: int, fixed: int) -> int:
        """A constant changes no score, and no parent is worth a penalty above N log r."""
        arity = self.data.arities[child]
        penalty = self.cost * ((arity - 1) * self.data.configurations(fixed))
        return 0 if penalty >= Exact.log(arity, self.data.rows) else self._varying

    def removals(
        self, child: int, parents: int, candidates: list[int]
    ) -> Iterator[tuple[int, Exact | None]]:
        """Under BIC and AIC, the fit cannot rise, so at most the penalty is saved."""
        if self.equivalent_sample_size or not self.cost:
            yield from super().removals(child, parents, candidates)
            return
        arities = self.data.arities
        free = (arities[child] - 1) * self.data.configurations(parents)
        saved = {y: free - free // arities[y] for y in candidates}
        for y in sorted(candidates, key=lambda y: -saved[y]):
            yield y, self.cost * saved[y]

    def prepare(self, sets: int) -> None:
        """Use the kernel when scoring every set exactly would take longer than loading it."""
        if self._forced is None:
            loaded = f"{__package__}.pruning" in sys.modules
            work = sets * (self.data.rows + _SET_COST)
            self._compiled |= loaded or work > (_LOADING if find_spec("numba") else _PATIENCE)

    def sweep(self, front: Front, depth: int) -> Iterator[float]:
        # The kernel's vector code cannot be interpreted, as `NUMBA_DISABLE_JIT=1` would have it.
        if not self._compiled or require("learn", "a search of this size").config.DISABLE_JIT:
            return super().sweep(front, depth)
        from imsets.learning.pruning import Terms, Walk

        self._terms = self._terms or Terms(self.data, self.cost, self.equivalent_sample_size)
        return iter(Walk(self._terms, front, depth))


def score_name(name: str) -> str:
    """The name of a score as it is printed."""
    if (kind := SCORES.get(str(name).lower())) is None:
        raise InputError(
            f"unknown score {name!r}; the scores are {', '.join(SCORES)}, all for discrete data, "
            "so continuous data has to be put into classes"
        )
    return kind


def _prior(size: Rational | float | str | None) -> Fraction:
    """A float is read as it prints, so 0.1 is one tenth."""
    try:
        if size is None:
            return Fraction(10)
        if 1e-9 <= float(size) <= 1e9:
            return Fraction(str(size))
    except (TypeError, ValueError, OverflowError):
        pass
    raise InputError(f"the equivalent sample size must be a number from 1e-9 to 1e9, not {size!r}")
