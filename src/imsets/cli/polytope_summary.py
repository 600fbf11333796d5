"""The counts of a polytope, which can have millions of digits, for people and as JSON."""

from collections import Counter
from collections.abc import Iterator
from math import log10, prod
from typing import Any

from imsets.algebra.notation import abridged, json_integer
from imsets.polytope import OrderedPolytope
from imsets.polytope.linear import Polytope
from imsets.runtime.limits import how_to_raise, limits

_JSON_DIGITS = 4000  # Python reads integers of up to 4,300 digits by default
_TEXT_DIGITS = 40

Powers = dict[int, int]


def counts(polytope: Polytope, subject: str | None = None) -> Iterator[tuple[str, Powers]]:
    """Each count as a product of powers, lazily.

    A hull's edges and facets take a search. So a list or a file of some `subject` goes without
    them, unless it has found the facets, and so does a hull with too many vertices.
    """
    yield "dimension", {polytope.dimension: 1}
    if isinstance(polytope, OrderedPolytope) and polytope.dimension:
        yield "vertices", polytope.vertex_powers
        edges = Counter(polytope.vertex_powers)  # vertices · dimension / 2, and one of them is even
        odd = polytope.dimension % 2
        edges[2] -= odd
        edges[polytope.dimension >> 1 - odd] += 1
        yield "edges", {base: power for base, power in edges.items() if power and base != 1}
        yield "facets", {polytope.facet_count: 1}
    else:
        yield "vertices", {polytope.vertex_count: 1}
        whole = isinstance(polytope, OrderedPolytope) or not (subject or _too_large(polytope))
        if whole:
            yield "edges", {polytope.edge_count: 1}
        if whole or subject == "facets":
            yield "facets", {polytope.facet_count: 1}
    yield "coordinates", {polytope.coordinate_count: 1}
    yield "equations", {polytope.coordinate_count - polytope.dimension: 1}


def _too_large(polytope: Polytope) -> bool:
    return not isinstance(polytope, OrderedPolytope) and polytope.vertex_count > limits.hull_size


def exceeds(polytope: Polytope, name: str, most: int) -> bool:
    """Whether this count is known, without a search for edges, to be more than `most`."""
    powers = dict(counts(polytope, name)).get(name, {})
    return _digits(powers) > _TEXT_DIGITS or power_value(powers) > most


def _digits(powers: Powers) -> float:
    return sum(exponent * log10(base) for base, exponent in powers.items() if base)


def power_value(powers: Powers) -> int:
    """The product, multiplied out."""
    return int(prod(base**exponent for base, exponent in powers.items()))


def _product(powers: Powers) -> str:
    return " * ".join(f"{b}^{e}" if e > 1 else str(b) for b, e in powers.items())


def _near_power(number: int) -> str:
    """A long number, as a power of 2 less a little if it is one."""
    short = (1 << number.bit_length()) - number
    if number < 10**9 or short > 10**6:
        return str(number)
    return f"(2^{number.bit_length()} - {short})"


def _text(powers: Powers) -> str:
    if (digits := _digits(powers)) < _TEXT_DIGITS:
        return f"{power_value(powers):,}"
    if len(powers) < 10:
        parts = [_near_power(b) + (f"^{e}" if e > 1 else "") for b, e in powers.items()]
        if len(text := " * ".join(parts)) <= 120:
            return text.strip("()") if len(parts) == 1 and text[-1] == ")" else text
    return f"about 10^{digits:.1f} (--json has it exactly)"


def summary_data(polytope: Polytope, subject: str | None = None) -> dict[str, Any]:
    """A count is an integer, a decimal string, or past 4,000 digits a string like `2^9 * 7`."""
    data: dict[str, Any] = {"variables": list(polytope.variables)}
    if isinstance(polytope, OrderedPolytope):
        data["simplices"] = list(map(json_integer, polytope.simplices))
    for name, powers in counts(polytope, subject):
        short = _digits(powers) < _JSON_DIGITS
        data[name] = json_integer(power_value(powers)) if short else _product(powers)
    return data


def summary_lines(polytope: Polytope, subject: str | None = None) -> Iterator[str]:
    """The product of simplices, if it is one, and the counts."""
    if isinstance(polytope, OrderedPolytope):
        factors = Counter(filter(None, polytope.simplices))
        shown = (
            f"Δ({_text({d: 1}).partition(' (')[0]})" + (f"^{e}" if e > 1 else "")
            for d, e in factors.items()
        )
        yield f"{'polytope':<13}{abridged(shown, len(factors), 8, ' × ') or 'a point'}"
    for name, powers in counts(polytope, subject):
        yield f"{name:<13}{_text(powers)}"
    if subject is None and _too_large(polytope):
        most = f"{limits.hull_size:,} vertices"
        yield f"Edges and facets are not counted past {most}; {how_to_raise('hull_size')}"
