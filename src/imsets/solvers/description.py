"""The double description method: the extreme rays of a pointed cone {x : A·x >= 0}, exactly.

Independent rows of A make a simplicial cone, and a ray is kept as its slacks on them, in integers.
Each further row keeps the rays on its good side, and adds the point where it cuts each edge between
a ray on either side. Two rays span an edge when no third is 0 on every row where both of them are.
"""

from collections.abc import Sequence

import numpy as np
from flint import fmpz_mat
from numpy.typing import NDArray

from imsets.runtime.budget import Budget

Integers = NDArray[np.int64]

_SAFE = 1 << 26  # 2,000 products of numbers below this add up in 64 bits
_BLOCK = 1 << 16  # words handled at once, so that they stay in the processor's cache


def extreme_rays(
    rows: Integers, budget: Budget, tight: Sequence[int] = (), loose: Sequence[int] = ()
) -> Integers:
    """The primitive slack vectors of extreme rays that are 0 on the `tight` rows.

    Rays that are 0 on one of the `loose` rows may be missing: those rows are only tested at the
    end, which saves their cuts. Rows are cut in their order, on which the time depends.

    >>> square = np.array([[1, 1, 0], [1, -1, 0], [1, 0, 1], [1, 0, -1]])
    >>> sorted(extreme_rays(square, Budget(), tight=[0]).tolist())
    [[0, 1, 0, 1], [0, 1, 1, 0]]
    """
    cuts = [i for i in range(len(rows)) if i not in tight and i not in loose]
    order = [*tight, *cuts, *loose]
    echelon, scale, rank = fmpz_mat(rows[order].T.tolist()).rref()
    entries = [[int(x) for x in row] for row in echelon.tolist()[:rank]]
    basis = np.array(entries, dtype=np.int64) * (1 if scale > 0 else -1)
    pivots = (basis != 0).argmax(axis=1)
    basis = _primitive(basis[pivots >= len(tight)])
    dimension = len(basis)
    rays = np.eye(dimension, dtype=np.int64)
    zeros = rays == 0
    for row in range(len(tight), len(tight) + len(cuts)):
        if ((slack := rays @ basis[:, row]) < 0).any():
            rays, zeros = _cut(rays, zeros, _small(slack), budget)
    slacks = rays @ basis
    return _primitive(slacks[(slacks >= 0).all(axis=1)][:, np.argsort(order)])


def _small(numbers: Integers) -> Integers:
    if np.abs(numbers).max(initial=0) >= _SAFE:
        raise OverflowError("a ray is too large for 64-bit arithmetic")
    return numbers


def _primitive(rays: Integers) -> Integers:
    return _small(rays // np.gcd.reduce(rays, axis=1, keepdims=True))


def _packed(bits: NDArray[np.bool_]) -> NDArray[np.uint64]:
    """Each row as 64-bit words."""
    padded = np.zeros((len(bits), -(-bits.shape[1] // 64) * 64), dtype=np.bool_)
    padded[:, : bits.shape[1]] = bits
    return np.packbits(padded, axis=1, bitorder="little").view(np.uint64)


def _cut(
    rays: Integers, zeros: NDArray[np.bool_], slack: Integers, budget: Budget
) -> tuple[Integers, NDArray[np.bool_]]:
    """The rays after one more row, and the rows so far on which each is 0."""
    words, least, kept = _packed(zeros), rays.shape[1] - 2, slack >= 0
    p, q = _close_pairs(words, np.flatnonzero(slack > 0), np.flatnonzero(slack < 0), least)
    p, q = _edges(zeros, words, p, q, budget)
    new = _primitive(rays[q] * slack[p, None] - rays[p] * slack[q, None])
    on_row = np.concatenate([slack[kept] == 0, np.ones(len(new), dtype=np.bool_)])
    zeros = np.concatenate([zeros[kept], zeros[p] & zeros[q]])
    return np.concatenate([rays[kept], new]), np.column_stack([zeros, on_row])


def _close_pairs(
    words: NDArray[np.uint64], above: Integers, below: Integers, least: int
) -> tuple[Integers, Integers]:
    """The pairs with enough common zeros to span an edge."""
    columns = [(column[above, None], column[below]) for column in words.T]
    step, found = max(1, _BLOCK // len(below)), [np.empty(0, dtype=np.int64)]
    for start in range(0, len(above), step):
        counts = (np.bitwise_count(a[start : start + step] & b) for a, b in columns)
        common = sum(counts, np.min_scalar_type(64 * len(columns)).type(0))
        found.append(np.flatnonzero(common >= least) + start * len(below))
    p, q = np.divmod(np.concatenate(found), len(below))
    return above[p], below[q]


def _edges(
    zeros: NDArray[np.bool_], words: NDArray[np.uint64], p: Integers, q: Integers, budget: Budget
) -> tuple[Integers, Integers]:
    """The pairs whose common zeros no third ray has.

    Rays with many zeros rule out most pairs, so they are tried first, in groups of growing size.
    """
    order = np.argsort(-zeros.sum(axis=1), kind="stable")
    octets = words.view(np.uint8)
    start, end = 0, 256
    while start < len(order) and len(p):
        budget.tick()
        group = order[start:end]
        tables = _tables(zeros[group])
        member = np.zeros(len(order), dtype=np.uint8)
        member[group] = 1
        step, kept = max(1, _BLOCK // 2 // tables.shape[2]), []
        for i in range(0, len(p), step):
            a, b = p[i : i + step], q[i : i + step]
            common = octets.take(a, axis=0) & octets.take(b, axis=0)
            sharing = tables[0].take(common[:, 0], axis=0)
            for k in range(1, len(tables)):
                sharing &= tables[k].take(common[:, k], axis=0)
            count = np.einsum("ij->i", np.bitwise_count(sharing), dtype=np.uint32)
            kept.append(count == member[a] + member[b])
        keep = np.concatenate(kept)
        p, q, start, end = p[keep], q[keep], end, 4 * end
    return p, q


def _tables(zeros: NDArray[np.bool_]) -> NDArray[np.uint64]:
    """For each eight rows and each subset of them, the bit set of the rays that are 0 there."""
    octets = -(-zeros.shape[1] // 8)
    bits = np.ones((8 * octets + 1, len(zeros)), dtype=np.bool_)
    bits[: zeros.shape[1]] = zeros.T
    words = _packed(bits)
    tables = np.empty((octets, 256, words.shape[1]), dtype=np.uint64)
    tables[:, 0] = words[-1]
    for bit in range(8):
        tables[:, 1 << bit : 2 << bit] = tables[:, : 1 << bit] & words[bit:-1:8, None]
    return tables
