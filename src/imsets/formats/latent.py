"""Variables that a source marks as latent.

They stay in the graph, as separation among the others needs them, so each statement gets its right
answer. A question about the whole model would be about the wrong variables, and is refused.
"""

from collections.abc import Iterable, Mapping
from typing import Any

from imsets.algebra.notation import abridged, quote
from imsets.graphs import ChainGraph
from imsets.runtime.errors import InputError

LATENT_KEYS = ("latent", "unobserved", "observed")


class _Marked(ChainGraph):
    latent: tuple[str, ...]

    def __reduce__(self) -> tuple[Any, ...]:
        return with_latent, (with_latent(self, ()), self.latent)


def latent_of(graph: ChainGraph) -> tuple[str, ...]:
    """The variables that are marked."""
    return graph.latent if isinstance(graph, _Marked) else ()


def with_latent(graph: ChainGraph, names: Iterable[str]) -> ChainGraph:
    """The graph in which just these variables are marked."""
    latent = graph.variables.ordered(names)
    if latent == latent_of(graph):
        return graph
    kind = _Marked if latent else ChainGraph
    result = kind.from_indices(graph.variables, graph.parents, graph.neighbours)
    if isinstance(result, _Marked):
        result.latent = latent
    return result


def is_latent(attributes: Mapping[str, Any]) -> bool:
    """Whether a vertex's attributes mark it, as `latent=true` or DoWhy's `observed="no"` do."""
    said = {key: str(attributes[key])[:9].strip('"') for key in LATENT_KEYS if key in attributes}
    return any(
        (value.lower() in ("0", "false", "no")) == (key == "observed")
        for key, value in said.items()
        if value not in ("", "None")
    )


def listed_latent(graph: ChainGraph) -> str:
    """The marked variables, for a message."""
    names = latent_of(graph)
    return abridged(map(quote, names), len(names), 12, ", ")


def observed(graph: ChainGraph) -> ChainGraph:
    """The graph, for a question that is about all its variables at once."""
    if latent_of(graph):
        raise InputError(
            f"the graph marks {listed_latent(graph)} as latent, and this cannot be answered for "
            "the observed variables alone; ask about single statements, or count every variable "
            "as observed with --all-observed (in Python, read_graph(..., all_observed=True))"
        )
    return graph
