"""The attributes by which a source marks a vertex as latent or selected."""

from collections.abc import Iterable, Mapping
from typing import Any

from imsets.graphs import Graph, MixedGraph

_LATENT_KEYS = ("latent", "unobserved", "observed")
_CYTOSCAPE_KEYS = ("SUID", "suid", "shared name")  # there, `selected` means picked with the mouse
VERTEX_KEYS = (*_LATENT_KEYS, "selected", *_CYTOSCAPE_KEYS)


def marks_of(graph: Graph) -> dict[str, str]:
    """For each hidden vertex, `latent` or `selected`."""
    if not isinstance(graph, MixedGraph):
        return {}
    return dict.fromkeys(graph.latent, "latent") | dict.fromkeys(graph.selected, "selected")


def marked(vertices: Iterable[tuple[str, Mapping[str, Any]]]) -> tuple[list[str], list[str]]:
    """The latent and the selected among vertices that come with their attributes.

    >>> marked([("u", {"observed": "no"}), ("s", {"selected": True}), ("a", {"latent": 0})])
    (['u'], ['s'])
    """
    latent, selected = [], []
    for name, own in vertices:
        if not own:
            continue
        if any(_flag(own[key]) is (key != "observed") for key in _LATENT_KEYS if key in own):
            latent.append(name)
        if _flag(own.get("selected")) and own.keys().isdisjoint(_CYTOSCAPE_KEYS):
            selected.append(name)
    return latent, selected


def _flag(value: object) -> bool | None:
    word = str(value)[:9].strip('"').lower()
    return None if word in ("", "none", "nan") else word not in ("0", "0.0", "false", "no")
