"""The values that rules take, from their JSON: imsets, terms, graphs, routes and fair bits."""

from collections.abc import Iterator
from functools import lru_cache
from typing import Any

from ..rules import Rejected
from ..rules.bits import Bits
from ..rules.graph import Graph
from ..rules.sums import Imset, Step, Term
from . import Sets, Variables, array, fields, integer, positive, strings


def read_imset(variables: Variables, rows: Any) -> Imset:
    """[[set, value], ...], with distinct sets and no zeros."""
    pairs = [strings(row, 2) for row in array(rows)]
    imset = {variables.sets[where]: integer(value) for where, value in pairs}
    if len(imset) != len(pairs) or not all(imset.values()):
        raise Rejected("an imset repeats a set or lists a zero")
    return imset


def read_term(variables: Variables, value: Any) -> Term:
    """[weight, A, B, C, A', C', ...], which starts from BC, or {"cut": [L, R], "steps": [...]}."""
    sets = variables.sets
    if type(value) is dict:
        cut, steps = fields(value, "cut", "steps")
        left, right = strings(cut, 2)
        return Term(1, frozenset(), read_steps(sets, strings(steps)), (sets[left], sets[right]))
    if len(strings(value)) < 4:
        raise Rejected(f"a term is [weight, A, B, C] and then pairs, found {value!r:.100}")
    weight, b, c = positive(value[0]), sets[value[2]], sets[value[3]]
    if not b or not b.isdisjoint(c):
        raise Rejected(f"a term has an empty side or sets that overlap: {value!r:.100}")
    return Term(weight, b | c, read_steps(sets, [value[1], *value[3:]]))


def read_steps(sets: Sets, texts: list[str]) -> list[Step]:
    """[A, C, A', C', ...]."""
    if len(texts) % 2:
        raise Rejected(f"a term has its head and then pairs, found half of one: {texts[-1]!r:.60}")
    read = list(map(sets.__getitem__, texts))
    return list(zip(read[::2], read[1::2], strict=True))


def read_terms(variables: Variables, values: Any) -> Iterator[Term]:
    """An array of terms, one at a time."""
    return (read_term(variables, value) for value in array(values))


def read_graph(variables: Variables, value: Any) -> Graph:
    """{"parents": [set, ...], "neighbours": [set, ...]}, with one set for each variable."""
    rows = fields(value, "parents", "neighbours")
    return _graph(variables, *(tuple(strings(row, len(variables.names))) for row in rows))


@lru_cache(maxsize=2)
def _graph(variables: Variables, parents: tuple[str, ...], neighbours: tuple[str, ...]) -> Graph:
    """Successive certificates with the very same graph share it."""
    return Graph(variables.sets.many(parents), variables.sets.many(neighbours))


def read_route(variables: Variables, value: Any) -> list[int]:
    """[variable, ...], with at least one."""
    route = [variables.sets.numbers.get(word, -1) for word in strings(value)]
    if not route or -1 in route:
        raise Rejected("the route is not a list of vertices from A to B")
    return route


def read_bits(variables: Variables, bits: Any, rows: Any) -> Bits:
    """A number of bits, and [[variable, XOR, ...], ...] with the variables in increasing order."""
    count, rows = positive(bits), [strings(row) for row in array(rows)]
    if count > sum(len(text) for row in rows for text in row):
        raise Rejected("there are more fair bits than the XORs can use")
    sets, xors, previous = Sets(count), {}, -1
    for row in rows:
        variable = variables.sets.numbers.get(row[0], -1) if len(row) > 1 else -1
        if variable <= previous or "" in row:
            raise Rejected(f"expected a later variable and its XORs, found {row!r:.60}")
        xors[variable], previous = frozenset([sets[text] for text in row[1:]]), variable
    if len(set().union(*[xor for row in xors.values() for xor in row])) != count:
        raise Rejected("a fair bit is in no XOR")
    return xors
