"""The values of the rules about polytopes, from JSON, and points from text."""

import re
from collections.abc import Callable, Iterable
from fractions import Fraction
from typing import Any

from ..rules import Rejected
from ..rules.polytope import Cost, Dag, Family, Mixture, Point, Splits, require_member
from . import Unreadable, Variables, array, fields, integer, positive, strings
from .text import read_set
from .values import read_imset


def _read_earlier(variables: Variables, value: Any) -> Dag:
    rows = [variables.sets[text] for text in strings(value, len(variables.names))]
    if any(row and max(row) >= v for v, row in enumerate(rows)):
        raise Rejected("an arrow goes against the order")
    return rows


def read_family(variables: Variables, value: Any) -> Family:
    """{"fixed": [set, ...], "forbidden": [set, ...], "max_parents": integer or null}."""
    *rows, bound = fields(value, "fixed", "forbidden", "max_parents")
    fixed, forbidden = (_read_earlier(variables, row) for row in rows)
    if not (n := len(fixed)):
        raise Rejected("the family has no nodes")
    family = Family(fixed, forbidden, n if bound is None else min(n, integer(bound)))
    require_member(family, fixed)  # so it is not empty
    return family


def read_member(variables: Variables, family: Family, value: Any) -> Dag:
    """A DAG of the family, as a set for each node."""
    require_member(family, dag := _read_earlier(variables, value))
    return dag


def read_mixture(member: Callable[[Any], Dag], proof: Any) -> Mixture:
    """{"mixture": [[weight, parents of node 0, parents of node 1, ...], ...]}, not empty."""
    rows = list(map(array, array(*fields(proof, "mixture"))))
    if not (rows and all(rows)):
        raise Rejected("the mixture is empty, or one of its rows is")
    return [(positive(row[0]), member(row[1:])) for row in rows]


def read_splits(variables: Variables, value: Any) -> Splits:
    """For each node, words that are a node or a full stop. Any other is -1, which no rule takes."""
    meaning = {".": None, **variables.sets.numbers}.get
    texts = strings(value, len(variables.names))
    return [(meaning(word, -1) for word in text.split(" ")) for text in texts]


def read_cost(variables: Variables, rows: Any) -> Cost:
    """[[set, integer], ...]."""
    parts: Cost = [{} for _ in variables.names]
    for where, value in read_imset(variables, rows).items():
        if len(where) < 2:
            raise Rejected("a coordinate must be a set of two or more nodes")
        last = max(where)
        parts[last][where - {last}] = value
    return parts


def read_point(variables: Variables, value: Any) -> Point:
    """{"denominator": d, "numerators": cost}."""
    denominator, rows = fields(value, "denominator", "numerators")
    return Point(positive(denominator), read_cost(variables, rows))


def point_items(variables: Variables, point: Point) -> list[str]:
    """The non-zero values, each in one standard spelling."""
    return [
        _item(variables.named(t | {v}), Fraction(n, point.denominator))
        for v, part in enumerate(point.parts)
        for t, n in part.items()
    ]


def _item(names: Iterable[str], value: Fraction) -> str:
    return f"{','.join(sorted(names))} = {value}"


_SET = r"""(?:"(?:[^"\\]|\\.)*"|[^"=;])*+"""
_NUMBER = r"-?(?:[0-9]{1,4000}(?:/[1-9][0-9]{0,3999})?|[0-9]{1,2000}\.[0-9]{1,2000})"
_ITEM = re.compile(rf"({_SET})=\s*({_NUMBER})\s*(?:;\s*|$)")


def vector_items(text: str) -> set[str]:
    """The non-zero values of `a,b = 1/2; a,b,c = -1`, or of `0`, each in one standard spelling."""
    found, place = {}, 0
    while text != "0" and place < len(text):
        item = _ITEM.match(text, place)
        if not item or (names := frozenset(read_set(item[1]))) in found:
            raise Unreadable(f"cannot read {text[place:]!r:.60} as 'a,b = 1/2; a,b,c = -1'")
        found[names], place = Fraction(item[2]), item.end()
    return {_item(names, value) for names, value in found.items() if value}
