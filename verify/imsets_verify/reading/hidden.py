"""A graph that may have hidden variables, from its JSON."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from itertools import pairwise
from typing import Any, NamedTuple

from ..rules import Refusal, Rejected, Set
from ..rules.hidden import Hidden, with_hidden_parents
from . import Variables, fields, strings
from .values import read_graph


class Drawn(NamedTuple):
    """A user's graph. `variables` name all vertices of its chain graph, the hidden parents last."""

    variables: Variables
    graph: Hidden
    bidirected: tuple[Set, ...] = ()

    @property
    def hides(self) -> bool:
        """Whether it is more than a chain graph."""
        return len(self.variables.names) > self.graph.observed

    @contextmanager
    def naming(self) -> Iterator[None]:
        """A refusal may be about hidden vertices, which only their graph can name."""
        try:
            yield
        except Refusal as refusal:
            raise self.variables.naming(refusal) from None


def read_drawn(observed: Variables, value: Any) -> Drawn:
    """A chain graph, or one with the further fields "bidirected", "latent" and "selected"."""
    if type(value) is not dict or "bidirected" not in value:
        return Drawn(observed, Hidden(read_graph(observed, value), len(observed.names)))
    rows = fields(value, "parents", "neighbours", "bidirected", "latent", "selected")
    return _drawn(observed, *(tuple(strings(row)) for row in rows))


@lru_cache(maxsize=2)
def _drawn(observed: Variables, *rows: tuple[str, ...]) -> Drawn:
    """Successive certificates with the very same graph share it."""
    parents, neighbours, pairs, latent, selected = rows
    if not (pairs or latent or selected):
        raise Rejected("a graph that hides nothing has only the fields parents and neighbours")
    variables = Variables(observed.names + latent + selected)
    count = len(variables.names)
    if not len(parents) == len(neighbours) == count:
        raise Rejected(f"a graph needs a row for each of its {count} vertices")
    bidirected = tuple(variables.sets.many(pairs))
    ordered = list(map(sorted, bidirected))
    if any(len(ends) != 2 for ends in ordered) or any(x >= y for x, y in pairwise(ordered)):
        raise Rejected("the bidirected edges must be pairs, in increasing order")
    above, beside = map(variables.sets.many, (parents, neighbours))
    chain = with_hidden_parents(above, beside, bidirected)
    graph = Hidden(chain, len(observed.names), frozenset(range(count - len(selected), count)))
    variables.append([f"{variables.names[v]:.40}<->{variables.names[w]:.40}" for v, w in ordered])
    return Drawn(variables, graph, bidirected)
