"""The imset of a graph with hidden variables, from its definition by constrained sets."""

from . import Budget, Set, Statement
from .hidden import Hidden, elementary_model
from .sums import Imset


def model_and_imset(graph: Hidden, budget: Budget) -> tuple[list[Statement], Imset]:
    """The elementary statements, and u(S) = Σ (-1)^|T - S| over the constrained T ⊇ S.

    T is constrained if ab ⊆ T ⊆ abC for some statement a _||_ b | C.
    """
    n = graph.observed
    budget.spend(4 * n**3 << min(n, 64), held=2 * n * n << min(n, 64))
    model = list(elementary_model(graph, budget))
    sets: list[Set] = [frozenset()]
    for v in range(n):
        sets += [s | {v} for s in sets]
    pairs: dict[Set, set[Set]] = {s: set() for s in sets}  # the pairs ab that constrain each set
    for a, b, c in model:
        pairs[a | b | c].add(a | b)
    for s in reversed(sets):
        for v in s:
            pairs[s - {v}] |= {pair for pair in pairs[s] if v not in pair}
    u = {s: int(bool(pairs[s])) for s in sets}
    for v in range(n):
        u = {s: x if v in s else x - u[s | {v}] for s, x in u.items()}
    return model, {s: x for s, x in u.items() if x}
