"""GML, as DoWhy, networkx, igraph and yEd write it. The parser is that of networkx."""

import re

import networkx as nx

from imsets.formats.objects import from_networkx
from imsets.graphs import Graph
from imsets.runtime.errors import InputError


def parse_gml(text: str, source: str) -> Graph:
    """Read GML. If each vertex has a label or a name of its own, these are used.

    >>> parse_gml('graph [ node [id 0 label "a"] node [id 1 label "b"] ]', "g.gml")
    <ChainGraph a; b>
    """
    try:
        graph = nx.parse_gml(text, label=None)
    except nx.NetworkXError as error:
        raise InputError(f"{source} is not valid GML: {str(error)[:200]}") from None
    except (AttributeError, IndexError, TypeError, ValueError, RecursionError):
        cause = "the graph, each node and each edge need one list of keys and values in brackets"
        raise InputError(f"{source} is not valid GML: {cause}") from None
    if any(own.get("isGroup") for _, own in graph.nodes(data=True)):
        raise InputError(f"{source}: a group of nodes is no variable; ungroup them")
    labels = {v: str(own.get("name", own.get("label", ""))) for v, own in graph.nodes(data=True)}
    named = len(set(labels.values()) - {""}) == len(labels)
    by_yed = bool(re.match(r'\s*Creator\s+"yFiles"', text))
    return from_networkx(graph, source, labels if named else None, by_yed)
