"""The statements of a printed graph with hidden variables, from the definition."""

import re
from functools import cache

import hidden_reference
import reference


def hides(text):
    return " <-> " in text or " [" in text


@cache
def model(text):
    vertices, items = re.fullmatch(r"the graph on \{(.*)\}: (.+)", text).groups()
    edges = re.findall(r"([\w.]+) (<->|->|--) ([\w.]+)", items)
    hidden = (re.findall(rf"([\w.]+) \[{mark}\]", items) for mark in ("latent", "selected"))
    latent, selected = hidden
    observed = set(vertices.split(", ")) - {*latent, *selected}
    pairwise = hidden_reference.model(observed, edges, latent, selected)
    return frozenset(
        (a, b, c)
        for a, b, c in reference.statements(observed)
        if all((*sorted([x, y]), frozenset(c)) in pairwise for x in a for y in b)
    )
