"""The claim of `cone.perfect`, from moral graphs, constrained sets and linear programs."""

import re
from itertools import combinations

import reference
from reference import nonzero, subsets


def _model_and_imset(text):
    vertices, items = re.fullmatch(r"of the graph on \{(.*)\}: (.+)", text).groups()
    vertices = frozenset(re.findall(r"[\w.]+", vertices))
    latent, selected = (
        set(re.findall(rf"([\w.]+) \[{m}\]", items)) for m in ("latent", "selected")
    )
    edges = set()
    for a, mark, b in re.findall(r"([\w.]+) (->|--|<->) ([\w.]+)", items):
        hidden = f"{a}+{b}"
        edges |= {"->": {(a, b)}, "--": {(a, b), (b, a)}, "<->": {(hidden, a), (hidden, b)}}[mark]
    graph = reference.Graph(vertices | {a for a, _ in edges}, frozenset(edges))
    assert reference.is_chain_graph(graph)
    observed = vertices - latent - selected
    model = {
        ((a,), (b,), tuple(sorted(c)))
        for a, b in combinations(sorted(observed), 2)
        for c in subsets(observed - {a, b})
        if reference.separated(graph, {a}, {b}, c | selected)
    }
    if observed == graph.vertices:
        return model, nonzero(reference.standard_imset(graph))
    constrained = {part.union(a, b) for a, b, c in model for part in subsets(c)}
    u = {s: sum((-1) ** len(t - s) for t in constrained if s <= t) for s in subsets(observed)}
    return model, nonzero(u)


def deciders(read_statement, read_imset, membership, implies, total):
    def decide(graph, imset, outcome, last):
        model, u = _model_and_imset(graph)
        if read_imset(imset) != u or not membership(imset, outcome):
            return False
        if outcome.startswith("is not structural"):
            return last == "is not perfect: only a structural imset has a model"
        if last == "is perfect: it has the graph's model":
            everything = total(model)  # the statements of a graph are closed under implication
            return implies(u, everything) and implies(everything, u)
        form = r"is (not )?perfect: (.*) (holds|fails) only in the (graph|imset)"
        denied, text, verb, where = re.fullmatch(form, last).groups()
        e, in_graph = read_statement(text), (where == "graph") == (verb == "holds")
        return denied and (e in model, implies(u, total([e]))) == (in_graph, not in_graph)

    return {"of the graph on": decide}
