"""The compiled inner loops of the search in `pruning`, which states the bounds used here.

A *partition* holds the contingency table of a child and a parent set as sets of rows. A cell is
a joint state of the parents, and a run is the part of a cell with one state of the child. Cell j
has the runs from `cells[j]` to `cells[j + 1]`, and run k the `entries` from `runs[k]` to
`runs[k + 1]`, each a non-zero word of 64 rows and its place. Empty cells and runs are left out,
so a partition is never larger than the data. The first index of these arrays is the level of the
search. Indices are unsigned in the inner loops, which spares the test for negative ones.

A *column* holds the rows with one state of one variable. `bits[block, place, lane]` is a word of
the column `block * LANES + lane`, so one vector instruction serves a block of columns.
"""

import math
from collections.abc import Callable
from typing import Any

import numpy as np
from llvmlite import ir  # type: ignore[import-untyped, unused-ignore]
from numba import njit, types
from numba.core import cgutils
from numba.extending import intrinsic

Array = Any  # NumPy arrays, most of them with the records below
Arrays = tuple[Array, ...]
Index = Any

LANES = 8  # the words in one AVX-512 register, and in one cache line


def _record(**fields: type) -> np.dtype[np.void]:
    return np.dtype(list(fields.items()), align=True)


ENTRY = _record(word=np.uint64, place=np.uint64)
# A possible parent: its columns of `bits`, and its bit among the child's rivals, or 0.
CANDIDATE = _record(low=np.uint64, high=np.uint64, arity=float, log_arity=float, rival=np.int64)
# A parent set S on the current path. The candidates from `next` to `stop` are still to be added.
FRAME = _record(
    cells=np.uint64,
    next=np.int64,
    stop=np.int64,
    rivals=np.int64,
    penalty=float,
    cap=float,
    log_prior=float,
    scored=np.bool_,
)
# For S with a candidate added: its score before the penalty, the most that the candidate can add
# to the likelihood of a superset of S, and the number of non-zero counts.
EXTENSION = _record(fit=float, gain=float, filled=np.int64)
# For one state of a candidate: its rows in the current cell, and their terms.
TALLY = _record(cell=np.uint64, filled=np.int64, terms=float, log_prior=float)
MEMO = _record(log_prior=float, term=float)
SEARCH = _record(
    level=np.int64,
    depth=np.int64,
    scored=np.int64,
    cut=np.bool_,
    dirichlet=np.bool_,
    log_arity=float,
    ceiling=float,
    margin=float,
)


def _compiled(function: Callable[..., Any]) -> Any:
    try:
        return njit(function, cache=True, no_cfunc_wrapper=True, error_model="numpy")
    except RuntimeError:  # numba has found no folder that it may write to
        return njit(function, no_cfunc_wrapper=True, error_model="numpy")


@intrinsic  # type: ignore[untyped-decorator]
def _count(_: Any, bits: Any, entries: Any, counts: Any, first: Any, last: Any, block: Any) -> Any:
    """Count the rows of some entries in a block of columns. This is the vector code for

    counts.reshape(-1, LANES)[block] = sum(
        popcount(e.word & bits[block, e.place]) for e in entries.flat[first:last]
    )

    Written as plain loops, even unrolled and with a popcount of shifts and masks, it makes a whole
    search 1.7 to 1.9 times as slow (ALARM, 5,000 rows, up to 4 parents, with AVX-512).
    """

    def build(context: Any, builder: Any, signature: Any, values: Any) -> None:
        arrays = zip(signature.args[:3], values, strict=False)
        bits, entries, counts = (context.make_array(t)(context, builder, v) for t, v in arrays)
        first, last, block = values[3:]
        word, vector = ir.IntType(64), ir.VectorType(ir.IntType(64), LANES)
        popcount = cgutils.get_or_insert_function(
            builder.module, ir.FunctionType(vector, [vector]), f"llvm.ctpop.v{LANES}i64"
        )

        def address(array: Any, index: Any, kind: Any) -> Any:
            return builder.gep(builder.bitcast(array.data, kind.as_pointer()), [index])

        start = builder.mul(block, builder.extract_value(bits.shape, 1))
        total = cgutils.alloca_once_value(builder, vector(None))
        with cgutils.for_range(builder, last, start=first) as loop:
            at = builder.shl(loop.index, word(1))
            rows = builder.load(address(entries, at, word))
            place = builder.load(address(entries, builder.add(at, word(1)), word))
            states = builder.load(address(bits, builder.add(start, place), vector), align=8)
            spread = builder.insert_element(vector(None), rows, word(0))
            spread = builder.shuffle_vector(
                spread, spread, ir.VectorType(ir.IntType(32), LANES)(None)
            )
            found = builder.call(popcount, [builder.and_(states, spread)])
            builder.store(builder.add(builder.load(total), found), total)
        builder.store(builder.load(total), address(counts, block, vector), align=8)

    return types.void(bits, entries, counts, *[types.uint64] * 3), build


@_compiled
def split(
    bits: Array, partitions: Arrays, frames: Array, old: int, new: int, low: Index, high: Index
) -> None:
    """Write at level `new` the partition of level `old`, split by the columns `low` to `high`."""
    cells, runs, entries = partitions
    cell = run = entry = np.uint64(0)
    one, lanes = np.uint64(1), np.uint64(LANES)
    for j in range(frames[old].cells):
        for column in range(low, high):
            for k in range(cells[old, j], cells[old, j + one]):
                for e in range(runs[old, k], runs[old, k + one]):
                    place = entries[old, e].place
                    word = entries[old, e].word & bits[column // lanes, place, column % lanes]
                    entries[new, entry].place = place
                    entries[new, entry].word = word
                    entry += np.uint64(word != 0)
                run += np.uint64(entry != runs[new, run])
                runs[new, run] = entry
            cell += np.uint64(run != cells[new, cell])
            cells[new, cell] = run
    frames[new].cells = cell


@njit(no_cpython_wrapper=True, no_cfunc_wrapper=True)  # type: ignore[untyped-decorator]
def _rising(memo: Array, log_prior: float, n: Index) -> Any:
    """log Γ(a + n) - log Γ(a) for a = exp(log_prior). `memo` has 2^k places, more than n."""
    known = memo[(np.uint64(np.int64(log_prior * 1e9)) + n) & np.uint64(len(memo) - 1)]
    if known.log_prior != log_prior:
        a = math.exp(log_prior)
        known.log_prior = log_prior
        known.term = log_prior + math.lgamma(a + n) - math.lgamma(a + 1) if n else 0.0
    return known.term


@njit(no_cpython_wrapper=True, no_cfunc_wrapper=True)  # type: ignore[untyped-decorator]
def _extend(
    bits: Array,
    partitions: Arrays,
    candidates: Array,
    extensions: Array,
    scratch: Arrays,
    frame: Any,
    search: Any,
) -> Any:
    """Fill in the extensions of one parent set, in one pass over its partition; return the work."""
    cells, runs, entries = partitions
    tallies, counts, xlogx, memo = scratch
    zero, one, lanes = np.uint64(0), np.uint64(1), np.uint64(LANES)
    level, dirichlet = np.uint64(search.level), search.dirichlet
    start, stop = np.uint64(frame.next), np.uint64(frame.stop)
    low, high = candidates[start].low, candidates[stop - one].high
    base = level * np.uint64(entries.shape[1])
    for y in range(start, stop):
        extensions[level, y].fit = extensions[level, y].gain = 0.0
        extensions[level, y].filled = 0
        for column in range(candidates[y].low, candidates[y].high):
            tallies[column].log_prior = frame.log_prior - candidates[y].log_arity
    for j in range(frame.cells):
        rows, child_terms = zero, 0.0
        for k in range(cells[level, j], cells[level, j + one]):
            first, last = base + runs[level, k], base + runs[level, k + one]
            for block in range(low // lanes, (high + lanes - one) // lanes):
                _count(bits, entries, counts, first, last, block)
            for column in range(low, high):
                tally = tallies[column]
                tally.cell += counts[column]
                if dirichlet:
                    tally.filled += counts[column] != 0
                    tally.terms += _rising(memo, tally.log_prior - search.log_arity, counts[column])
                else:
                    tally.terms += xlogx[counts[column]]
            n = zero
            for column in range(low, candidates[start].high):
                n += counts[column]
            rows += n
            child_terms += xlogx[n]
        for y in range(start, stop):
            extension = extensions[level, y]
            joint = marginal = 0.0
            for column in range(candidates[y].low, candidates[y].high):
                tally = tallies[column]
                joint += tally.terms
                if dirichlet:
                    marginal += _rising(memo, tally.log_prior, tally.cell)
                    extension.filled += tally.filled
                else:
                    marginal += xlogx[tally.cell]
                tally.cell, tally.filled, tally.terms = zero, 0, 0.0
            extension.fit += joint - marginal
            extension.gain += xlogx[rows] - (marginal if marginal > child_terms else child_terms)
    last = cells[level, frame.cells]
    return np.int64((runs[level, last] + last * lanes) * (high - low + lanes))


@_compiled
def walk(
    bits: Array,
    partitions: Arrays,
    frames: Array,
    candidates: Array,
    extensions: Array,
    scratch: Arrays,
    floors: Array,
    search: Any,
    budget: int,
) -> tuple[int, float, int]:
    """Go on until a contender is found, the budget is spent or the search ends, at level -1.

    Returns the contender's size (0 for none), its score, and the budget left. Its members are
    `next - 1` of the first frames.
    """
    size, score = 0, 0.0
    while not size and budget > 0 and search.level >= 0:
        level = search.level
        frame = frames[level]
        y = frame.next
        if y >= frame.stop:
            search.level -= 1
            continue
        if not frame.scored:
            frame.scored = True
            search.scored += frame.stop - y
            budget -= _extend(bits, partitions, candidates, extensions, scratch, frame, search)
        frame.next += 1
        candidate, extension = candidates[y], extensions[level, y]
        rivals = frame.rivals | candidate.rival
        floor = floors[rivals] - search.margin
        penalty = frame.penalty * candidate.arity
        score = extension.fit - penalty
        if score >= floor:
            size = level + 1
        if level + 1 == search.depth and search.cut:
            continue
        # Which candidates may still join this set, by the bounds?
        cap = frame.cap
        if search.dirichlet:
            if -extension.filled * search.log_arity < floor:
                continue
        elif (extension.gain + search.margin) * candidate.arity < cap * (candidate.arity - 1):
            cap = (extension.gain + search.margin) * candidate.arity / (candidate.arity - 1)
        stop = y + 1
        while stop < frame.stop:
            larger = penalty * candidates[stop].arity
            if larger > cap or search.ceiling - larger < floor:
                break
            stop += 1
        if stop == y + 1:
            continue
        if level + 1 == search.depth:
            search.cut = True
            continue
        split(bits, partitions, frames, level, level + 1, candidate.low, candidate.high)
        below = frames[level + 1]
        below.next, below.stop, below.rivals, below.scored = y + 1, stop, rivals, False
        below.penalty, below.cap = penalty, cap
        below.log_prior = frame.log_prior - candidate.log_arity
        search.level += 1
    return size, score, budget
