"""The exact sign of <h, u>, for the entropy h of a linear code or a table and any integer u.

Entropy is submodular, and I(A; B | C) = -<h, u<A,B|C>> is 0 exactly when the statement holds.
"""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from math import gcd, isqrt
from typing import NamedTuple

from . import NEW, Budget, Rejected, Set
from .sums import Imset, add

Forms = Mapping[int, Sequence[Sequence[int]]]  # the linear forms of each variable that varies
Table = Mapping[tuple[str, ...], int]  # the weight of each outcome
Powers = dict[int, int]  # the product of base^exponent, with positive bases

FIELD_LIMIT = 1 << 16
BIT = frozenset([-1])  # stands in an imset for a constant: its entropy is one bit


class Entropy(NamedTuple):
    """A distribution: the variables that may vary, and the sign of <h, u> as -1, 0 or 1."""

    on: Set
    sign: Callable[[Imset], int]


def sign_of(number: int) -> int:
    """-1, 0 or 1."""
    return (number > 0) - (number < 0)


def require_counterexample(h: Entropy, u: Imset, t: Imset) -> None:
    """u is structural, so <h, u> = 0 only if each of its statements holds."""
    if h.sign(u) != 0:
        raise Rejected("the function does not vanish on the premises")
    if h.sign(t) >= 0:
        raise Rejected("the function does not break the conclusion")


def _marginal(u: Imset, on: Set, budget: Budget) -> Imset:
    """Constant variables add nothing to an entropy."""
    budget.spend(len(u))
    marginal: Imset = {}
    for where, value in u.items():
        add(marginal, where & on, value)
    return {where: value for where, value in marginal.items() if value}


def code_entropy(p: int, forms: Forms, budget: Budget) -> Entropy:
    """Linear forms in independent uniform digits modulo p have the entropy rank · log p."""
    if not 2 <= p < FIELD_LIMIT or any(p % d == 0 for d in range(2, isqrt(p) + 1)):
        raise Rejected(f"the size of the field is not a prime below {FIELD_LIMIT:,}")
    on = frozenset(forms)

    def rank(where: Set) -> int:
        rows, found = [row for v in where for row in forms[v]], 0
        while rows:
            budget.spend(NEW * len(rows) + 2 * len(rows) * len(rows[0]))
            top = rows.pop()
            if any(top):
                found, i = found + 1, top.index(max(top))
                rows = [
                    [(x * top[i] - y * row[i]) % p for x, y in zip(row, top, strict=True)]
                    for row in rows
                ]
        return found

    def sign(u: Imset) -> int:
        powers = Counter({2: u.get(BIT, 0)})
        powers[p] += sum(x * rank(s) for s, x in _marginal(u, on, budget).items())
        return log_sign(powers, budget) if u.get(BIT) else sign_of(powers[p])

    return Entropy(on, sign)


def table_entropy(on: Set, table: Table, budget: Budget) -> Entropy:
    """With weights w of sum T, T·h(S) is the logarithm of T^T / Π w^w over the marginal on S."""
    place, total = {v: i for i, v in enumerate(sorted(on))}, sum(table.values())

    def sign(u: Imset) -> int:
        powers = Counter({2: total * u.get(BIT, 0)})
        for where, value in _marginal(u, on, budget).items():
            words = _words(total) * _words(total * value)
            budget.spend(len(table) * (NEW + len(where) + words), held=len(table) * words)
            places, marginal = [place[v] for v in where], Counter[tuple[str, ...]]()
            for outcome, weight in table.items():
                marginal[tuple([outcome[i] for i in places])] += weight
            powers[total] += value * total
            for weight in marginal.values():
                powers[weight] -= value * weight
            budget.spend(0, held=len(powers) * _words(total * value))
        return log_sign(powers, budget)

    return Entropy(on, sign)


def _words(number: int) -> int:
    return 1 + number.bit_length() // 256


def log_sign(powers: Powers, budget: Budget) -> int:
    """The sign of a product's logarithm. The product itself may be far too large to work out.

    Unless it is 1, bounds on its numerator and denominator come apart as they get more digits.
    """
    if sign := _clear_sign(powers, digits := 64, budget):
        return sign
    powers = _coprime(powers, budget)
    while powers and not (sign := _clear_sign(powers, digits, budget)):
        digits *= 2
    return sign


def _clear_sign(powers: Powers, digits: int, budget: Budget) -> int:
    """The sign, or 0 if the bounds with so many binary digits overlap."""
    above = {base: exponent for base, exponent in powers.items() if exponent > 0}
    below = {base: -exponent for base, exponent in powers.items() if exponent < 0}
    for sign, large, small in ((1, above, below), (-1, below, above)):
        if _bound(large, digits, False, budget) > _bound(small, digits, True, budget):
            return sign
    return 0


def _coprime(powers: Powers, budget: Budget) -> Powers:
    """The same product with coprime bases above 1 and no exponent 0: it is empty only for 1."""
    found: Powers = {}
    waiting = sorted(powers.items(), reverse=True)  # small bases are the likely factors
    while waiting:
        x, m = waiting.pop()
        if x == 1 or m == 0:
            continue
        for y in found:
            budget.spend(2 * _words(x) * _words(y))
            if (g := gcd(x, y)) > 1:
                break
        else:
            found[x] = m
            continue
        budget.spend(NEW + _words(m) + _words(found[y]))
        if g == y and found[y] + m:
            found[y] += m
            waiting.append((x // g, m))
        else:
            n = found.pop(y)
            waiting += [(x // g, m), (y // g, n), (g, m + n)]
    return found


def _bound(powers: Powers, digits: int, up: bool, budget: Budget) -> tuple[int, int]:
    """(e, x) with x of exactly `digits` bits, such that x·2^e is below the product, or above it.

    So pairs compare as their values do. Square and multiply, and round each time the same way.
    """
    length = max(powers.values(), default=0).bit_length()
    size = 1 + digits // 256
    budget.spend(
        length * sum(NEW + size * (size + _words(base)) + length // 256 for base in powers)
    )
    e, x = 1 - digits, 1 << digits - 1
    for bit in reversed(range(length)):
        e *= 2
        for factor in [x] + [base for base, exponent in powers.items() if exponent >> bit & 1]:
            x *= factor
            while (extra := x.bit_length() - digits) > 0:
                e, x = e + extra, -(-x >> extra) if up else x >> extra
    return e, x
