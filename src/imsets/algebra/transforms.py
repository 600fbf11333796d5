"""Sums over subsets or supersets, taken one variable at a time.

A list of all 2^n values is summed by slices, which is many times quicker than set by set.
"""

from collections.abc import Callable, Iterable
from math import inf
from operator import add
from typing import TypeVar

from imsets.runtime.errors import Undecided

T = TypeVar("T")


def subset_sums(values: list[int], plus: Callable[[int, int], int] = add) -> list[int]:
    """For each set, the sum of the values at its subsets.

    >>> subset_sums([1, 0, 2, 5])
    [1, 1, 3, 8]
    """
    for _ in range(len(values).bit_length() - 1):
        without = values[::2]  # each pass also moves the lowest bit of the index to the top
        values = without + list(map(plus, without, values[1::2]))
    return values


def superset_sums(values: list[int]) -> list[int]:
    """For each set, the sum of the values at its supersets."""
    return subset_sums(values[::-1])[::-1]


def sparse_superset_sums(
    vector: Iterable[tuple[tuple[T, ...], int]], order: Iterable[T], sign: int, limit: float = inf
) -> dict[tuple[T, ...], int]:
    """S ↦ Σ sign^|T - S| · vector(T) over the supersets T. Each set is a tuple in this `order`.

    The sign -1 gives Möbius inversion. The given sets come first in the result.

    >>> sparse_superset_sums([((0, 1), 1), ((1,), 3)], range(2), -1)
    {(0, 1): 1, (1,): 2, (0,): -1, (): -2}
    """
    values = dict(vector)
    holding: dict[T, list[tuple[T, ...]]] = {v: [] for v in order}
    for key in values:
        for v in key:
            holding[v].append(key)
    largest = max(map(len, values), default=0)
    for v, keys in holding.items():
        if len(values) > limit or 1 << largest > limit:
            raise Undecided(f"the transform needs more than {limit:,} sets")
        for key in keys:
            i = key.index(v)
            if (smaller := key[:i] + key[i + 1 :]) not in values:
                values[smaller] = 0
                for later in key[i + 1 :]:
                    holding[later].append(smaller)
            values[smaller] += sign * values[key]
    return values
