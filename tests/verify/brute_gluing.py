"""Tests a printed claim about all distributions on a pool of them, from the definitions.

No brute force decides such a claim. The pool has every uniform distribution on at most four binary
outcomes and every parity, which between them break most false implications on four variables.
"""

import re
from collections import Counter
from functools import cache
from itertools import combinations, product


@cache
def _pool(names):
    zero, *others = every = list(product((0, 1), repeat=len(names)))
    supports = [(zero, *rows) for size in range(4) for rows in combinations(others, size)]
    supports += [[x for x in every if not sum(map(min, x, on)) % 2] for on in others]
    return [[dict(zip(names, row, strict=True)) for row in rows] for rows in supports]


@cache
def _obeying(names, statement):
    """The places in the pool of the distributions that have the statement."""
    a, b, c = map(tuple, statement)

    def holds(rows):
        parts = [[tuple(row[v] for v in s) for row in rows] for s in (a + b + c, c, a + c, b + c)]
        counts = [list(map(Counter(part).get, part)) for part in parts]
        return all(w * x == y * z for w, x, y, z in zip(*counts, strict=True))

    return {i for i, rows in enumerate(_pool(names)) if holds(rows)}


def unrefuted(premises, conclusions):
    """Whether each distribution of the pool with the premises has the conclusions."""
    premises, conclusions = ([tuple(map(frozenset, s)) for s in x] for x in (premises, conclusions))
    names = tuple(sorted({v for s in premises + conclusions for side in s for v in side}))
    places = set(range(len(_pool(names)))).intersection(*(_obeying(names, s) for s in premises))
    return all(places <= _obeying(names, s) for s in conclusions)


def deciders(statement, premises, structural_closure):
    """The rows for `brute_force`, given its readers and its closure."""

    def implication(head, then, *given):
        holds = unrefuted(premises(given), [statement(then.removeprefix("then "))])
        return holds and " holds " in head

    def closure(head, *lines):
        given = premises([line for line in lines if line.startswith("given ")])
        listed = [statement(line) for line in lines if not line.startswith(("given ", "open: "))]
        unsettled = [statement(line[6:]) for line in lines if line.startswith("open: ")]
        counts = [len(listed), len(unsettled)] if unsettled else [len(listed)]
        named = {(frozenset(map(frozenset, s[:2])), frozenset(s[2])) for s in listed + unsettled}
        return (
            list(map(int, re.findall(r"\d+", head))) == counts
            and unrefuted(given, listed)
            and all(
                (frozenset(map(frozenset, s[:2])), frozenset(s[2])) in named
                for s in structural_closure(given)
            )
        )

    return {"the implication .* by gluing": implication, "for finite distributions": closure}
