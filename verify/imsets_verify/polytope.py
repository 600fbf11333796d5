"""The kinds "polytope.*", about the hull of the characteristic imsets c_G of ordered DAGs.

Mixture: a weighted mean of the family's c_G is in the polytope.
Bound: <w, c_G> is a sum of one polynomial for each node, and a case split bounds each of them.
No theorem about the polytope is used.
"""

from collections.abc import Iterator
from heapq import nlargest
from math import comb
from typing import Any

from .polytope_claims import Dag, Family, Vector, by_last_node
from .reading import (
    Budget,
    Rejected,
    Set,
    Variables,
    array,
    boolean,
    fields,
    integer,
    positive,
    strings,
)
from .rules.sums import Imset, add
from .text import each
from .verdict import Verdict


def read_mixture(family: Family, proof: Any) -> list[tuple[int, Dag]]:
    """{"mixture": [[weight, parents of node 0, parents of node 1, ...], ...]}, not empty."""
    rows = [array(row, 1 + len(family.fixed)) for row in array(*fields(proof, "mixture"))]
    if not rows:
        raise Rejected("the mixture is empty")
    return [(positive(row[0]), family.dag(row[1:])) for row in rows]


def require_mean(mixture: list[tuple[int, Dag]], point: Vector, budget: Budget) -> None:
    """Reject unless the weighted mean of the c_G is the point."""
    total = sum(weight for weight, _ in mixture)
    for v, part in enumerate(point.parts):
        sums: Imset = {}
        for weight, dag in mixture:
            add(sums, dag[v], weight)
        if 2 ** max(map(len, sums)) > len(part) + 1:  # the mean is positive on all their subsets
            raise Rejected(f"the mixture is not the point: node {v} has too many parents")
        for a in set().union(*sums):  # afterwards, sums[t] is the weight of t ⊆ pa(v)
            budget.spend(len(sums), held=10 * len(sums))
            for t in [t for t in sums if a in t]:
                add(sums, t - {a}, sums[t])
        left = {t: weight * point.denominator for t, weight in sums.items() if t}
        if left != {t: value * total for t, value in part.items()}:
            raise Rejected(f"the mixture is not the point at the sets that end in node {v}")


def value_at(part: Imset, parents: Set) -> int:
    """One node's share of <w, c_G>."""
    return sum(value for t, value in part.items() if t <= parents)


def cases(
    family: Family, parts: list[Imset], splits: Any, budget: Budget
) -> Iterator[tuple[int, int, Set | None]]:
    """For each case: its node, a bound on the node's share, and the only set that may reach it.

    A split is a tree in preorder: a parent, the case that takes it, the case that leaves it.
    A full stop is a case that is not split.
    """
    for v, split in enumerate(strings(splits, len(parts))):
        pending = [(parts[v], family.fixed[v], family.fixed[v] | family.forbidden[v])]
        for word in split.split(" "):
            if not pending:
                raise Rejected(f"the split of node {v} goes on after its last case")
            above, taken, decided = pending.pop()
            size = len(above) + sum(map(len, above)) + len(decided)
            budget.spend(size, held=size * len(pending))
            room = family.most - len(taken)
            terms: Imset = {}
            for t, value in above.items():
                rest = t if t.isdisjoint(taken) else t - taken  # the test only saves a copy
                if len(rest) <= room and rest.isdisjoint(decided):
                    terms[rest] = terms.get(rest, 0) + value
            if word == ".":
                yield v, *_bound(terms, taken, v - len(decided), room)
                continue
            a = family.variables.sets.numbers.get(word, v)
            if a >= v or a in decided or not room:
                raise Rejected(f"node {v} is split on {word!r:.20}, which is not an open choice")
            pending += [(terms, taken, decided | {a}), (terms, taken | {a}, decided | {a})]
        if pending:
            raise Rejected(f"the split of node {v} misses a case")


def _bound(terms: Imset, taken: Set, undecided: int, room: int) -> tuple[int, Set | None]:
    """With room for r more parents, at most C(r, j) terms of j parents count."""
    gains: dict[int, list[int]] = {}
    for t, value in terms.items():
        if value > 0 or not t:
            gains.setdefault(len(t), []).append(value)
    # C(r, j) = C(r, r - j), and past j = 64 it is more than any file has terms.
    bound = sum(sum(nlargest(comb(room, min(j, room - j, 64)), xs)) for j, xs in gains.items())
    singles = [t for t, value in terms.items() if len(t) == 1 and value]
    if not room or (len(singles) == undecided and len(gains.get(1, ())) <= room):
        return bound, taken.union(*[t for t in singles if terms[t] > 0])
    return bound, None


def upper_bound(family: Family, parts: list[Imset], splits: Any, budget: Budget) -> int:
    """A number that <w, c_G> does not exceed on the family."""
    tops: dict[int, int] = {}
    for v, bound, _ in cases(family, parts, splits, budget):
        tops[v] = max(bound, tops.get(v, bound))
    return sum(tops.values())


def check_neighbours(variables: Variables, claim: Any, proof: Any, budget: Budget) -> Verdict:
    """Two vertices form an edge if a cost is largest at them alone."""
    rows, graphs, holds = fields(claim, "family", "graphs", "holds")
    family = Family(variables, rows)
    g, h = map(family.dag, array(graphs, 2))
    if g == h:
        raise Rejected("the two graphs are the same")
    if boolean(holds):
        cost, splits = fields(proof, "cost", "splits")
        parts = by_last_node(variables, cost)
        tops = list(map(value_at, parts, g))
        if tops != list(map(value_at, parts, h)) or sum(map(frozenset.__ne__, g, h)) != 1:
            raise Rejected("the graphs must differ at one node only, and have the same cost")
        for v, bound, only in cases(family, parts, splits, budget):
            if bound > tops[v] or (bound == tops[v] and only not in (g[v], h[v])):
                raise Rejected(f"another parent set of node {v} may cost as much")
    else:
        (first, p), (second, q) = array(read_mixture(family, proof), 2)
        if first != second or any({a, b} != {c, d} for a, b, c, d in zip(g, h, p, q, strict=True)):
            raise Rejected("the mixture is not the midpoint of the two graphs")
        if p in (g, h):
            raise Rejected("the mixture has no other vertex")
    line = f"these graphs are {'' if holds else 'not '}neighbours"
    return _verdict(holds, family, line, [g, h], {})


def check_point(variables: Variables, claim: Any, proof: Any, budget: Budget) -> Verdict:
    """A point is inside if it is a mixture, and outside if it costs more than every vertex."""
    rows, values, holds = fields(claim, "family", "point", "holds")
    family, point = Family(variables, rows), Vector(variables, values)
    if boolean(holds):
        require_mean(read_mixture(family, proof), point, budget)
    else:
        cost, most, splits = fields(proof, "cost", "bound", "splits")
        parts, bound = by_last_node(variables, cost), integer(most)
        if upper_bound(family, parts, splits, budget) > bound:
            raise Rejected("the splits do not show that every graph obeys the inequality")
        pairs = zip(parts, point.parts, strict=True)
        at_point = sum(value * x.get(t, 0) for w, x in pairs for t, value in w.items())
        if at_point <= bound * point.denominator:
            raise Rejected("the point does not violate the inequality")
    line = f"the point is {'inside' if holds else 'outside'} the polytope"
    return _verdict(holds, family, line, [], {"point": point})


def check_optimum(variables: Variables, claim: Any, proof: Any, budget: Budget) -> Verdict:
    """A graph is optimal if its value is a bound, and is not if another graph does better."""
    rows, sense, values, graph, holds = fields(
        claim, "family", "sense", "objective", "graph", "holds"
    )
    family, objective = Family(variables, rows), Vector(variables, values)
    if sense not in ("maximise", "minimise"):
        raise Rejected('the sense must be "maximise" or "minimise"')
    sign, g = 1 if sense == "maximise" else -1, family.dag(graph)
    parts = [{t: sign * value for t, value in part.items()} for part in objective.parts]
    value = sum(map(value_at, parts, g))
    if boolean(holds):
        (splits,) = fields(proof, "splits")
        if upper_bound(family, parts, splits, budget) > value:
            raise Rejected("the splits do not show that no graph does better")
    elif sum(map(value_at, parts, family.dag(*fields(proof, "better")))) <= value:
        raise Rejected("the other graph does no better")
    line = f"this graph is {'' if holds else 'not '}optimal"
    return _verdict(holds, family, line, [g], {sense: objective})


def _verdict(
    holds: bool, family: Family, line: str, dags: list[Dag], vectors: dict[str, Vector]
) -> Verdict:
    matchers = {option: each(vector.match) for option, vector in vectors.items()}
    matchers["family"] = each(family.match)
    matchers["graph"] = lambda texts: family.match_dags(texts, dags)

    def describe() -> list[str]:
        given = [f"{option}: {vector.describe()}" for option, vector in vectors.items()]
        return [f"in the family {family.describe()}", *given, line, *map(family.dag_text, dags)]

    return Verdict((holds,), describe, matchers)


KINDS = {
    "polytope.neighbours": check_neighbours,
    "polytope.point": check_point,
    "polytope.optimum": check_optimum,
}
OPTIONS = {
    "family": "the ordered DAGs: 'a,b,c; fix a -> c; forbid b -> c; max-parents 2', "
    "or 'diagnosis M N'",
    "point": "the point, such as 'a,b = 1/2; a,b,c = 1'",
    "maximise": "the objective that is maximised, written like a point",
    "minimise": "the objective that is minimised",
}
