"""Chain graphs with the same skeleton and complexes have the same model (Frydenberg 1990)."""

from . import BULK, Budget, Rejected
from .graph import Graph, reach


def require_equivalent(first: Graph, second: Graph, budget: Budget) -> None:
    """The skeletons are equal, and no arrow that only one graph has lies in a complex there."""
    skeleton = _skeleton(first)
    for v, row in enumerate(_skeleton(second)):
        if row != skeleton[v]:
            raise Rejected("the skeletons are not equal at {}", {v, min(row ^ skeleton[v])})
    for one, other in ((first, second), (second, first)):
        children: dict[int, list[int]] = {}
        for c in _maybe_in_complex(one):
            for a in one.parents[c] - other.parents[c]:
                children.setdefault(a, []).append(c)
        for a, below in children.items():
            _require_no_complex(one, a, below, skeleton[a] | {a}, budget)


def _maybe_in_complex(graph: Graph) -> list[int]:
    """All but some vertices without lines whose parents are a clique. This only saves time."""
    parents, moral = graph.parents, set[int]()
    for v in reversed(graph.order):
        p = max(parents[v], key=lambda p: len(parents[p]), default=-1)
        if not graph.neighbours[v] and (p < 0 or (p in moral and parents[v] - {p} <= parents[p])):
            moral.add(v)
    return [v for v in range(len(parents)) if v not in moral]


def _skeleton(graph: Graph) -> list[set[int]]:
    rows = list(map(set, graph.neighbours))
    for v, parents in enumerate(graph.parents):
        rows[v] |= parents
        for p in parents:
            rows[p].add(v)
    return rows


def _require_no_complex(
    graph: Graph, a: int, children: list[int], near: set[int], budget: Budget
) -> None:
    """There is no a -> c -- ... <- b, with c among the children and nothing after c near a."""
    components = {k.leader: k for k in map(graph.component.get, children) if k}
    budget.spend(sum(len(k.parents) for k in components.values()) // BULK)
    without_b = {leader for leader, k in components.items() if k.parents <= near}
    starts = [
        c
        for c in children
        if c not in graph.component or graph.component[c].leader not in without_b
    ]
    for v in reach(starts, graph.neighbours.__getitem__, avoid=near):
        budget.spend(1 + (len(graph.parents[v]) + len(graph.neighbours[v])) // BULK)
        if not graph.parents[v] <= near:
            raise Rejected("the complexes are not equal at {}", {a, min(graph.parents[v] - near)})
