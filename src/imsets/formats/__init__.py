"""Files and foreign objects. Each format's module is imported when it is first used."""

from imsets.formats.graph import (
    FORMATS,
    GraphLike,
    format_graph,
    read_chain_graph,
    read_graph,
    to_networkx,
    write_graph,
)

__all__ = [
    "FORMATS",
    "GraphLike",
    "format_graph",
    "read_chain_graph",
    "read_graph",
    "to_networkx",
    "write_graph",
]
