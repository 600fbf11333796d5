"""Brute force for claims about listed families, from every DAG and the definition of c_G."""

import re
from functools import cache
from itertools import combinations, permutations

from reference import subsets

NOUNS = {
    "all-dags": "all DAGs on these nodes",
    "chordal": "the chordal graphs on these nodes",
    "skeleton": "the DAGs with this skeleton",
    "hull": "the listed DAGs",
}


def edges(text):
    return frozenset(re.findall(r"([\w.]+) -[->] ([\w.]+)", text))


def ones(arrows):
    """The sets where the characteristic imset is 1."""
    parents = {v: [a for a, b in arrows if b == v] for _, v in arrows}
    return frozenset(t | {v} for v, row in parents.items() for t in subsets(row)[1:])


def _moral(dag):
    pairs = ((a, b) for (a, v), (b, w) in combinations(dag, 2) if v == w)
    return all((a, b) in dag or (b, a) in dag for a, b in pairs)


@cache
def family(text):
    """The vertices of a family, each as `ones` gives it."""
    kind, names = re.match(r"(\S+) on ([^;]*)", text).groups()
    given = list(map(edges, re.findall(r"\{(.*?)\}", text)))
    if kind == "hull":
        return frozenset(map(ones, given))
    orders = [list(combinations(order, 2)) for order in permutations(names.split(","))]
    if kind == "skeleton":
        dags = [[e for e in pairs if {e, e[::-1]} & given[0]] for pairs in orders]
    else:
        dags = {dag for pairs in orders for dag in subsets(pairs)}
    return frozenset(ones(dag) for dag in dags if kind != "chordal" or _moral(dag))


def are_neighbours(solvable, vertices, g, h):
    """Whether their segment misses the hull of the others. Only those of one face of the cube can
    meet it."""
    others = [c for c in vertices - {g, h} if g & h <= c <= g | h]
    columns = [dict.fromkeys([*c, "weight", "others"], 1) for c in others]
    ends = [dict.fromkeys([*c, "weight"], -1) for c in (g, h)]
    return not solvable(columns + ends, {"others": 1})


def deciders(solvable, vector):
    def decide(head, *lines):
        vertices = family(text := head.removeprefix("in the family "))
        graphs = [ones(edges(line)) for line in lines if line.startswith("graph: ")]
        if not vertices.issuperset(graphs) or len(set(graphs)) < len(graphs):
            return False
        if lines[0].startswith("point: "):
            columns = [dict.fromkeys([*c, "weight"], 1) for c in vertices]
            inside = solvable(columns, {**vector(lines[0][7:]), "weight": 1})
            return lines[1] == f"the point is {'inside' if inside else 'outside'} the polytope"
        if lines[0].startswith(("maximise: ", "minimise: ")):
            w, best = vector(lines[0][10:]), max if lines[0].startswith("max") else min
            values = {c: sum(w.get(t, 0) for t in c) for c in vertices}
            optimal = values[graphs[0]] == best(values.values())
            return lines[1] == f"this graph is {'' if optimal else 'not '}optimal"
        word = "" if are_neighbours(solvable, vertices, *graphs) else "not "
        noun = NOUNS[text.split()[0]]
        return lines[0] == f"these graphs are {word}neighbours in the polytope of {noun}"

    return {r"in the family \S+ on ": decide}
