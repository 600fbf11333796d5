"""Functional dependence: a set has the entropy of its closure, so one row serves for both."""

from collections.abc import Iterable, Iterator
from functools import cache

from imsets.algebra.bits import Vector, add
from imsets.algebra.triplets import Triplet


class Dependence:
    """The rules H(A|C) = 0 among informations that are 0.

    >>> Dependence([(1, 1, 2)]).merged({2: 1, 3: -1, 4: 1})
    {4: 1}
    """

    def __init__(self, zero: Iterable[Triplet]) -> None:
        self.rules = [(a, c) for a, b, c in zero if a == b]
        self.closure = cache(self._closure)

    def _steps(self, mask: int) -> Iterator[tuple[int, int, int]]:
        """Each rule that enlarges a set, and the set before it."""
        before = -1
        while mask != before:
            before = mask
            for a, c in self.rules:
                if a & ~mask and not c & ~mask:
                    yield a, c, mask
                    mask |= a

    def _closure(self, mask: int) -> int:
        for a, _, before in self._steps(mask):
            mask = before | a
        return mask

    def merged(self, form: Vector) -> Vector:
        """The form on closed sets. The closure of the empty set has no entropy."""
        merged, closure, bottom = {0: form.get(0, 0)}, self.closure, self.closure(0)
        add(merged, ((closure(s), x) for s, x in form.items() if closure(s) != bottom))
        return {mask: x for mask, x in merged.items() if x}

    def links(self, sets: Iterable[int]) -> Iterator[Triplet]:
        """Informations that, with the rules, equate the entropies of sets and their closures."""
        for mask in sets:
            for a, c, before in self._steps(mask):
                yield from ((a, a, before), (a, before, c))
