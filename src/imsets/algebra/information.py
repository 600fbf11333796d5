"""Linear expressions in entropies, with sets as bit masks.

The *form* of an expression has the coefficient of each h(S). As h(∅) is 0, the mask 0 is free to
hold the constant, in bits.
"""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from math import lcm
from typing import NamedTuple

from imsets.algebra.bits import Vector
from imsets.algebra.triplets import Triplet


class Quantity(NamedTuple):
    """weight · I(part; ...; part | given). With one part it is an entropy, with none a constant."""

    weight: Fraction
    given: int = 0
    parts: tuple[int, ...] = ()


Expression = Sequence[Quantity]


def scaled(expression: Expression, factor: Fraction | int) -> list[Quantity]:
    """A multiple of an expression."""
    return [Quantity(factor * weight, given, parts) for weight, given, parts in expression]


def form_of(expression: Expression) -> tuple[Vector, int]:
    """The form with integer coefficients, and the factor that made them so.

    >>> form_of([Quantity(Fraction(1, 2), 0, (1, 2)), Quantity(Fraction(-1))])
    ({1: 1, 2: 1, 3: -1, 0: -2}, 2)
    """
    factor = lcm(*(quantity.weight.denominator for quantity in expression))
    form: Vector = {}
    for weight, given, parts in expression:
        value = weight.numerator * (factor // weight.denominator)
        signed = [(given, -value if parts else value)]
        for part in parts:
            signed += [(mask | part, -x) for mask, x in signed]
        for mask, x in signed:
            if mask or not parts:
                form[mask] = form.get(mask, 0) + x
    return {mask: x for mask, x in form.items() if x}, factor


def information(a: int, b: int, c: int, sign: int = 1) -> Vector:
    """The form of I(A;B|C), whose sets may overlap. I(A;A|C) is H(A|C)."""
    form: Vector = {}
    for mask, x in ((a | c, sign), (b | c, sign), (a | b | c, -sign), (c, -sign)):
        if mask and (total := form.pop(mask, 0) + x):
            form[mask] = total
    return form


def triplets_in(expression: Iterable[Quantity]) -> list[Triplet]:
    """The entropies and mutual informations, which are never negative."""
    return [(parts[0], parts[-1], given) for _, given, parts in expression if 0 < len(parts) < 3]


class Relation(NamedTuple):
    """Two expressions, with <=, >= or = between them."""

    left: Expression
    sign: str
    right: Expression = ()

    @property
    def excess(self) -> list[Quantity]:
        """What the relation says is not negative, or is 0."""
        more, less = (self.right, self.left) if self.sign == "<=" else (self.left, self.right)
        return [quantity for quantity in (*more, *scaled(less, -1)) if quantity.weight]

    def directions(self) -> list[list[Quantity]]:
        """Expressions that are not negative: one for an inequality, and two for an equation."""
        excess = self.excess
        return [excess, scaled(excess, -1)] if self.sign == "=" else [excess]


def vanishing(triplets: Iterable[Triplet]) -> Relation:
    """The relation that says that each I(A;B|C) is 0."""
    one = Fraction(1)
    return Relation([Quantity(one, c, (a,) if a == b else (a, b)) for a, b, c in triplets], "=")
