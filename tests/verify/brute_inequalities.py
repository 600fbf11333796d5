"""Decides a printed claim about polymatroids, by a linear program on all the elementary sets.

No brute force decides a claim about distributions. One that holds must survive a pool of tables,
and one that fails must not be of Shannon type.
"""

import re
from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import combinations, product
from math import log2

from reference import nonzero, subsets

ONE = "one"
_TERM = re.compile(r"(-?) ?([0-9/]*) ?(?:[HI]\((.*)\))?")


def _information(parts, given):
    """H(A|C) = H(AC) - H(C), and I(A; rest | C) = I(rest | C) - I(rest | AC)."""
    if len(parts) == 1:
        return _sum((1, {parts[0] | given: 1}), (-1, {given: 1}))
    return _sum(
        (1, _information(parts[1:], given)), (-1, _information(parts[1:], given | parts[0]))
    )


def _sum(*weighted):
    total = Counter()
    for weight, form in weighted:
        total.update({key: weight * x for key, x in form.items() if key})
    return nonzero(total)


def expression(text):
    terms = []
    for term in text.replace(" - ", " + - ").split(" + "):
        sign, number, inside = _TERM.fullmatch(term).groups()
        form = {ONE: 1}
        if inside:
            parts, _, given = inside.partition("|")
            *parts, given = (frozenset(s.split(",")) - {""} for s in (*parts.split(";"), given))
            form = _information(parts, given)
        terms.append((Fraction(sign + (number or "1")), form))
    return _sum(*terms)


def forms(text):
    """What a relation says is not negative."""
    left, sign, right = re.split(" ([<>]?=) ", text)
    signs = {">=": [1], "<=": [-1], "=": [1, -1]}[sign]
    return [_sum((s, expression(left)), (-s, expression(right))) for s in signs]


def _names(listed):
    return frozenset(v for form in listed for key in form if key != ONE for v in key)


def _cone(given, goals):
    names = _names([*given, *goals])
    columns = [{ONE: 1}, *given, *(_information([frozenset([v])], names - {v}) for v in names)]
    for a, b in combinations(sorted(names), 2):
        pair = [frozenset([a]), frozenset([b])]
        columns += [_information(pair, frozenset(c)) for c in subsets(names - {a, b})]
    return columns


@cache
def _pool(names):
    zero, *others = product((0, 1), repeat=len(names))
    pool = {}
    for rows in ((zero, *rest) for size in range(4) for rest in combinations(others, size)):
        h = {ONE: 1}
        for s in subsets(names):
            counts = Counter(tuple(row[names.index(v)] for v in s) for row in rows).values()
            h[frozenset(s)] = -sum(x * log2(x / len(rows)) for x in sorted(counts)) / len(rows)
        pool[tuple(h.values())] = h
    return list(pool.values())


def unrefuted(given, goals):
    def keeps(h, listed):
        return all(sum(float(x) * h[key] for key, x in form.items()) > -1e-9 for form in listed)

    pool = _pool(tuple(sorted(_names([*given, *goals]))))
    return all(keeps(h, goals) for h in pool if keeps(h, given))


def deciders(solvable, premises):
    """The rows for `brute_force`, given its linear programs and its reader of a graph."""

    def conditions(lines):
        given = []
        for line in lines:
            if line.startswith(("given the graph", "given nothing")):
                for *parts, c in (list(map(frozenset, s)) for s in premises([line])):
                    given.append(_sum((-1, _information(parts, c))))
            else:
                given += forms(line.removeprefix("given "))
        return given

    def inequality(head, then, *lines):
        given, goals = conditions(lines), forms(then.removeprefix("then "))
        cone = _cone(given, goals)
        shannon = all(solvable(cone, goal) for goal in goals)
        verdict = head.removeprefix("the inequality ")
        if verdict == "holds for every finite distribution":
            return shannon or unrefuted(given, goals)
        if verdict == "holds for every polymatroid":
            return shannon
        refutations = "fails for a distribution", "fails for a polymatroid: not of Shannon type"
        return verdict in refutations and not shannon

    def minimum(head, *lines):
        bound = Fraction(head.split()[-1])
        sums = [expression(line[3:]) for line in lines if line.startswith("of ")]
        cone = _cone(conditions(lines[len(sums) :]), sums)
        caps = [_sum((bound, {ONE: 1}), (-1, form)) for form in sums]
        below = solvable([*cone, *({**cap, "share": 1} for cap in caps)], {"share": 1})
        return below and not solvable(cone + caps, {ONE: -1})

    return {"the inequality ": inequality, "over polymatroids": minimum}
