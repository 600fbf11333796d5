"""Branch and bound over the parent sets of one node, for BIC, AIC and BDeu.

The search is depth first, with the candidates in order of their number of states. It leaves out
the supersets T of a parent set S only by these bounds, with r the child's number of states:

- The fit of T is at most the *ceiling*, the log-likelihood with every candidate as a parent. The
  penalty only grows with T.
- BIC, AIC: a parent y adds to the log-likelihood at most its *gain*, the sum over the cells of an
  earlier set of n·min(H(y), H(child)). It causes the share 1 - 1/r_y of T's penalty. So past a
  *cap* on the penalty, T without y is better than T.
- BDeu: each non-zero count costs at least log r, and T has at least as many of them as S.

The kernel works in doubles, and only filters. It drops a set, or applies a bound, when that wins
by more than a margin above the worst-case rounding error. `Front` compares the rest exactly.
"""

from collections.abc import Callable, Iterator
from fractions import Fraction
from functools import cache
from math import comb, inf, log
from typing import Any

import numpy as np
from numpy.typing import NDArray

from imsets.algebra.bits import mask_of, members
from imsets.algebra.dataset import Dataset
from imsets.learning import kernel
from imsets.learning.exact import Exact
from imsets.learning.front import Front
from imsets.polytope.family import count_subsets

_BUDGET = 1 << 26  # word operations between two looks at the clock
_CONTENDER = _BUDGET >> 10  # what a return to Python is charged, in the same unit
_SORTING = 10  # a pass sorts the rows anew if it extends this many parent sets for each column
_MEMO = 1 << 16  # the fewest places for BDeu's terms; they take 1 MB


class Terms:
    """A score as the kernel needs it. `prior` is BDeu's α, and `cost` the penalty per parameter."""

    def __init__(
        self,
        data: Dataset,
        cost: Exact,
        prior: Fraction | None,
        ceiling: Callable[[int, int], float],
    ) -> None:
        self.data, self.cost, self.prior = data, cost, prior
        n = np.arange(data.rows + 1)
        self.xlogx = n * np.log(np.maximum(n, 1))
        places = max(_MEMO, 1 << data.rows.bit_length()) if prior else 1
        self.memo = np.full(places, np.nan, kernel.MEMO)
        self.ceiling = cache(ceiling)


class Walk:
    """One pass over the sets with at most `depth` parents besides the fixed ones."""

    def __init__(self, score: Terms, front: Front, depth: int) -> None:
        data = score.data
        self.score, self.front, self.depth = score, front, depth
        self.variables = sorted(members(front.free), key=data.arities.__getitem__)
        self.rival_bits = {v: 1 << k for k, v in enumerate(members(front.rivals))}
        columns = [*self.variables, front.child, *members(front.fixed)]
        long = count_subsets(len(self.variables), depth - 1) > _SORTING * len(columns)
        path = [front.child, *members(front.fixed), *self.variables]
        bitsets = data.bitsets(path) if long else data.all_bitsets
        self.bits = _in_blocks([bitsets[v] for v in columns])

        self.candidates = np.zeros(len(columns), kernel.CANDIDATE)
        arities = np.array([data.arities[v] for v in columns])
        self.candidates["arity"] = arities
        self.candidates["log_arity"] = np.log(arities)
        self.candidates["high"] = np.cumsum(arities)
        self.candidates["low"] = np.cumsum(arities) - arities
        self.candidates["rival"] = [self.rival_bits.get(v, 0) for v in columns]

        levels = depth + 1  # one to spare for `_partition`
        self.cells = np.zeros((levels, data.rows + 1), np.uint64)
        self.runs = np.zeros(self.cells.shape, np.uint64)
        self.entries = np.empty(self.cells.shape, kernel.ENTRY)
        self.partitions = self.cells, self.runs, self.entries
        self.frames = np.zeros(levels, kernel.FRAME)
        self._partition()

        self.search = np.zeros(1, kernel.SEARCH)[0]
        self._set_bounds()
        self.floors = np.full(1 << len(self.rival_bits), -inf)
        for choice in front.choices:
            self._raise_floors(choice.parents, float(choice.score))

    def _partition(self) -> None:
        """Put the partition for the fixed parents at level 0."""
        child, *fixed = self.candidates[len(self.variables) :]
        arrays = self.bits, self.partitions, self.frames
        level, words = (len(fixed) + 1) % 2, self.bits.shape[1]
        self.entries[level, :words]["word"] = ~np.uint64(0)
        self.entries[level, :words]["place"] = np.arange(words)
        self.frames[level]["cells"], self.cells[level, 1], self.runs[level, 1] = 1, 1, words
        kernel.split(*arrays, level, 1 - level, child["low"], child["high"])
        level = 1 - level
        # The child's states are runs of one cell, not cells.
        self.cells[level, 1], self.frames[level]["cells"] = self.frames[level]["cells"], 1
        for parent in fixed:
            kernel.split(*arrays, level, 1 - level, parent["low"], parent["high"])
            level = 1 - level

    def _set_bounds(self) -> None:
        score, front, data = self.score, self.front, self.score.data
        root, search = self.frames[0], self.search
        arity, configurations = data.arities[front.child], data.configurations(front.fixed)
        prior = float(score.prior or 1)
        root["stop"], root["cap"] = len(self.variables), inf
        root["penalty"] = float(score.cost * ((arity - 1) * configurations))
        root["log_prior"] = log(prior) - log(configurations)
        search["depth"], search["log_arity"] = self.depth, log(arity)
        search["dirichlet"] = score.prior is not None
        if front.room > 1:  # or no set has a superset to leave out
            search["ceiling"] = score.ceiling(front.child, front.fixed | front.free)
        # A score sums at most 2N terms, and `size` bounds the sum of their absolute values.
        cells = log(configurations * arity) + self.depth * log(max(data.arities))
        size = 4 * (data.rows + prior) * (log(data.rows + prior) + abs(log(prior)) + cells + 1)
        # Each addition errs by 2^-53 of that at most; 4096 covers `log` and `lgamma` to 12 digits.
        search["margin"] = size * (data.rows + 4096) * 2.0**-50

    def _rivals(self, parents: int) -> int:
        return sum(self.rival_bits[v] for v in members(parents & self.front.rivals))

    def _raise_floors(self, parents: int, score: float) -> None:
        """`floors[W]` is the best score so far of a set whose rivals are among W."""
        rivals = self._rivals(parents)
        cube: Any = self.floors.reshape((2,) * len(self.rival_bits))
        supersets = cube[(..., *(slice(rivals >> k & 1, 2) for k in reversed(range(cube.ndim))))]
        np.maximum(supersets, score, out=supersets)

    def __iter__(self) -> Iterator[float]:
        """Offer the contenders to the front, and now and then yield the share of the work done."""
        front, search, frames = self.front, self.search, self.frames
        extensions = np.zeros((self.depth, len(self.variables)), kernel.EXTENSION)
        tallies = np.zeros(len(self.bits) * kernel.LANES, kernel.TALLY)
        counts = np.zeros(len(self.bits) * kernel.LANES, np.uint64)
        arrays = self.bits, self.partitions, frames, self.candidates, extensions
        scratch = tallies, counts, self.score.xlogx, self.score.memo
        while search["level"] >= 0:
            budget, contenders = _BUDGET, []
            while budget > 0 and search["level"] >= 0:
                size, value, budget = kernel.walk(*arrays, scratch, self.floors, search, budget)
                if size > front.searched:
                    added = mask_of(self.variables[y - 1] for y in frames["next"][:size])
                    contenders.append((value, front.fixed | added))
                    self._raise_floors(added, value)
                    budget -= _CONTENDER
            for value, parents in sorted(contenders, reverse=True):
                if value >= self.floors[self._rivals(parents)] - search["margin"]:
                    front.offer(parents)
                    yield self._share()
            yield self._share()
        front.passed(self.depth if search["cut"] else front.room, int(search["scored"]))

    def _share(self) -> float:
        """The share of the largest sets that lie behind the current path."""
        count, level = len(self.variables), int(self.search["level"])
        ahead = sum(
            comb(count - int(y), self.depth - k)
            for k, y in enumerate(self.frames["next"][: level + 1])
        )
        return 1 - ahead / comb(count, self.depth)


def _in_blocks(bitsets: list[NDArray[np.uint64]]) -> NDArray[np.uint64]:
    """The kernel's `bits`, starting on a cache line."""
    lanes, words = kernel.LANES, bitsets[0].shape[1]
    columns = np.concatenate(
        [*bitsets, np.zeros((-sum(map(len, bitsets)) % lanes, words), np.uint64)]
    )
    room = np.empty(columns.size + 8, np.uint64)
    bits = room[-room.ctypes.data % 64 // 8 :][: columns.size].reshape(-1, words, lanes)
    bits[:] = columns.reshape(-1, lanes, words).swapaxes(1, 2)
    return bits
