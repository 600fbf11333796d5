"""Decides "fails for a distribution" on at most four variables, from the definition.

There the stored distributions are complete (Matúš 1999). Only their data is read: their outcomes
are listed here, and each statement is tested on those.
"""

import json
from collections import Counter
from functools import cache
from itertools import permutations, product
from pathlib import Path

KNOWN = Path(__file__).parents[2] / "src" / "imsets" / "entropy" / "known.json"


def _outcomes(entry):
    if "table" in entry:
        return list(Counter(entry["table"]).elements())
    p, forms = entry["field"], [row.split() for row in entry["forms"]]
    return [
        [tuple(sum(map(int.__mul__, x, map(int, f))) % p for f in row) for row in forms]
        for x in product(range(p), repeat=len(forms[3][0]))
    ]


_POOL = [_outcomes(entry) for entry in json.loads(KNOWN.read_bytes())["4"]]


@cache
def _holds(i, a, b, c):
    sets = (a | b | c, c, a | c, b | c)
    parts = [[tuple(row[v] for v in s) for row in _POOL[i]] for s in sets]
    counts = [list(map(Counter(part).get, part)) for part in parts]
    return all(w * x == y * z for w, x, y, z in zip(*counts, strict=True))


def deciders(statement, premises, structural):
    """The row for `brute_force`. On more variables, only the structural claim is decided."""

    def implication(head, then, *given):
        statements = [statement(then.removeprefix("then ")), *premises(given)]
        names = sorted({v for s in statements for side in s for v in side})
        if len(names) > 4:
            return structural(head, then, *given)
        for order in permutations(range(4), len(names)):
            place = dict(zip(names, order, strict=True)).get
            goal, *rest = ([frozenset(map(place, side)) for side in s] for s in statements)
            for i in range(len(_POOL)):
                if not _holds(i, *goal) and all(_holds(i, *s) for s in rest):
                    return True
        return False

    return {"the implication fails for a distribution": implication}
