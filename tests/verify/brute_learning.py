"""The printed claim of a learning certificate, decided by scoring every DAG by definition."""

import math
import re
from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import permutations, product

from reference import subsets


@cache
def all_dags(n):
    """Each DAG on n nodes, as a tuple of parent sets."""
    found = set()
    for order in permutations(range(n)):
        found.update(product(*(subsets(order[: order.index(v)]) for v in range(n))))
    return found


def discrete(name, arities, rows, v, parents):
    """A local score as textbooks write it, cell by cell."""
    r, q = arities[v], math.prod(arities[u] for u in parents)
    cells = {}
    for row in rows:
        cells.setdefault(tuple(row[u] for u in parents), Counter())[row[v]] += 1
    if name in ("BIC", "AIC"):
        fit = sum(n * math.log(n / c.total()) for c in cells.values() for n in c.values())
        return fit - q * (r - 1) * (1 if name == "AIC" else math.log(len(rows)) / 2)
    a = 1 if name == "K2" else float(Fraction(name.split()[1])) / (q * r)
    return sum(
        math.lgamma(r * a)
        - math.lgamma(r * a + c.total())
        + sum(math.lgamma(a + n) - math.lgamma(a) for n in c.values())
        for c in cells.values()
    )


def gaussian(rows, v, parents):
    """Least squares by Gram and Schmidt's method, in fractions."""
    done = []
    for x in [[1] * len(rows), *([Fraction(row[u]) for row in rows] for u in [*parents, v])]:
        for y in done:
            slope = Fraction(sum(a * b for a, b in zip(x, y, strict=True)), sum(b * b for b in y))
            x = [a - slope * b for a, b in zip(x, y, strict=True)]
        done.append(x)
    n, squares = len(rows), sum(a * a for a in done[-1])
    log_variance = math.log(squares.numerator) - math.log(squares.denominator * n)
    return (
        -n / 2 * (math.log(2 * math.pi) + log_variance + 1) - (len(parents) + 2) * math.log(n) / 2
    )


def family(tiers, fixed=(), forbidden=(), most=None):
    """The DAGs whose arrows never lead to an earlier tier, under the constraints."""
    level = {v: k for k, tier in enumerate(tiers) for v in tier}

    @cache
    def admits(v, parents):
        return (
            all(level[u] <= level[v] and (u, v) not in forbidden for u in parents)
            and all(a in parents for a, b in fixed if b == v)
            and (most is None or len(parents) <= most)
        )

    return [dag for dag in all_dags(len(level)) if all(map(admits, range(len(dag)), dag))]


def totals(dags, local):
    """The score of each DAG that has one."""
    local = cache(local)
    scores = {dag: list(map(local, range(len(dag)), dag)) for dag in dags}
    return {dag: sum(row) for dag, row in scores.items() if None not in row}


def decide(among, by, verdict, graph, data):
    head, _, items = data.split(" of ", 1)[1].partition(": ")
    names = [word.partition(":")[0] for word in head.split(",")]

    def nodes(text):
        return [names.index(word) for word in re.findall(r"[\w.]+", text)]

    def arrows(text, word=""):
        return [tuple(nodes(arrow)) for arrow in re.findall(rf"{word}([\w.]+ -> [\w.]+)", text)]

    order = among.removeprefix("among the DAGs ").partition(";")[0]
    tiers = list(map(nodes, re.findall(r"\{.*?\}|[\w.]+", order)))
    most = next(map(int, re.findall(r"max-parents (\d+)", among)), None)
    dags = family(tiers, arrows(among, "; fix "), arrows(among, "; forbid "), most)
    name = by.removeprefix("by the score ").partition(",")[0]
    if name == "listed":
        found = (re.fullmatch("(.*) <- (.*) = (.*)", item) for item in items.split("; "))
        table = {(*nodes(m[1]), frozenset(nodes(m[2]))): Fraction(m[3]) for m in found}
        scores = totals(dags, lambda *key: table.get(key))
    else:
        counted = (item.split(" of ") for item in items.split("; "))
        rows = [row.split(",") for k, row in counted for _ in range(int(k))]
        arities = list(map(int, re.findall(r":(\d+)", head)))
        scores = totals(
            dags,
            lambda *key: discrete(name, arities, rows, *key) if arities else gaussian(rows, *key),
        )
    dag = tuple(frozenset(a for a, b in arrows(graph) if b == v) for v in range(len(names)))
    printed = Fraction(re.search(r"scores (?:about )?([-0-9./]+),", verdict)[1])
    near, tolerance = (0, 0) if name == "listed" else (1e-4, 1.001e-6)
    if dag not in scores or abs(printed - scores[dag]) > near:
        return False
    return max(scores.values()) <= scores[dag] + tolerance
