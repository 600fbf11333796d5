"""All graphs of a kind on a few vertices, and random ones on more.

Graphs are listed in a fixed order, those with fewer edges first, on the vertices a, b, c, ...
"""

from collections.abc import Iterator
from functools import cache
from itertools import combinations
from math import comb, factorial
from random import Random
from string import ascii_lowercase
from typing import Any

import numpy as np

from imsets.algebra import Variables
from imsets.algebra.bits import members
from imsets.graphs import generate_codes as coded
from imsets.graphs import mixed_codes
from imsets.graphs.chain_graph import ChainGraph
from imsets.graphs.generate_codes import MAX_VERTICES, Codes
from imsets.graphs.mixed import MixedGraph
from imsets.graphs.mixed_random import is_admg, is_mag, random_admg, random_mag
from imsets.runtime.errors import InputError, Undecided
from imsets.runtime.progress import track

KINDS = ("undirected-graphs", "chordal-graphs", "dags", "chain-graphs")
MIXED_KINDS = {"mags": 7, "admgs": 6}  # with the most vertices on which each is listed
REDUCTIONS = ("isomorphism", "markov", "both")

Listed = Any  # a ChainGraph for one of the KINDS, and a MixedGraph for one of the MIXED_KINDS


def all_graphs(kind: str, n: int) -> Iterator[Listed]:
    """Every labelled graph of a kind on n vertices.

    >>> [str(graph) for graph in all_graphs("dags", 2)]
    ['a; b', 'a -> b', 'b -> a']
    """
    return (graph for graph, _ in graph_classes(kind, n, up_to=None))


def graph_classes(
    kind: str, n: int, up_to: str | None = "isomorphism"
) -> Iterator[tuple[Listed, int]]:
    """One graph of each class, up to "isomorphism", "markov" equivalence or "both", and its size.

    >>> [(str(graph), size) for graph, size in graph_classes("chain-graphs", 2)]
    [('a; b', 1), ('a -> b', 2), ('a -- b', 1)]
    >>> [(str(graph), size) for graph, size in graph_classes("chain-graphs", 2, "markov")]
    [('a; b', 1), ('a -- b', 3)]
    """
    validate_request(kind, n, up_to)
    return (
        (decode(n, code, kind), size)
        for codes, sizes in code_groups(kind, n, up_to)
        for code, size in zip(codes.tolist(), sizes.tolist(), strict=True)
    )


def count_graphs(kind: str, n: int, up_to: str | None = None) -> int:
    """The number of labelled graphs, or of their classes.

    >>> count_graphs("dags", 4), count_graphs("dags", 4, "markov")
    (543, 185)
    """
    if kind == "admgs" and up_to is None:
        return count_graphs("dags", n) << comb(n, 2)
    validate_request(kind, n, up_to)
    if kind == "admgs":
        return sum(len(dags) for _, dags, _ in mixed_codes.admg_groups(n, unlabelled=True))
    total = 0
    for skeleton in track(coded.skeletons(n), "skeletons"):
        copies = 1
        if up_to in (None, "markov"):
            copies = factorial(n) // len(coded.automorphisms(n, skeleton))
        total += copies * len(_on_skeleton(kind, n, skeleton, up_to)[0])
    return total


def code_groups(kind: str, n: int, up_to: str | None) -> Iterator[tuple[Codes, Codes]]:
    """For each skeleton, the codes of the graphs that stand for classes, and the classes' sizes."""
    validate_request(kind, n, up_to)
    if kind == "admgs":
        for bidirected, dags, sizes in mixed_codes.admg_groups(n, up_to is not None):
            yield dags.astype(object) + (bidirected << mixed_codes.ABOVE), sizes
        return
    for skeleton in coded.skeletons(n):
        codes, sizes = _on_skeleton(kind, n, skeleton, up_to)
        if up_to in ("isomorphism", "both"):
            yield codes, sizes
        elif len(codes):
            for order in coded.labellings(n, skeleton).tolist():
                yield coded.relabel(codes, order), sizes


def codes_of_kind(kind: str, n: int, skeleton: int) -> Codes:
    """The graphs of a kind that have this skeleton, sorted."""
    if kind == "mags":
        return mixed_codes.mags(n, skeleton)
    arrows = kind in ("dags", "chain-graphs")
    codes = coded.orientations(n, skeleton, lines=kind != "dags", arrows=arrows)
    if kind == "chordal-graphs" and not is_of_kind(decode(n, skeleton), kind):
        return codes[:0]
    return codes


def markov_keys(kind: str, n: int, skeleton: int, codes: Codes) -> Codes:
    """For graphs on one skeleton, numbers that are equal exactly for equivalent graphs."""
    if kind == "mags":
        return mixed_codes.parametrising_triples(n, codes)
    return coded.complex_arrows(n, skeleton, codes)


def _on_skeleton(kind: str, n: int, skeleton: int, up_to: str | None) -> tuple[Codes, Codes]:
    codes = codes_of_kind(kind, n, skeleton)
    if up_to == "isomorphism":
        return coded.isomorphism_classes(n, skeleton, codes)
    if up_to == "markov":
        return coded.markov_classes(codes, markov_keys(kind, n, skeleton, codes))
    if up_to == "both":
        keys = markov_keys(kind, n, skeleton, codes)
        return coded.unlabelled_markov_classes(n, skeleton, codes, keys)
    return codes, np.ones_like(codes)


def validate_kind(kind: str, up_to: str | None = None) -> None:
    """Refuse a kind or a reduction that does not exist."""
    if kind not in (kinds := (*KINDS, *MIXED_KINDS)):
        raise InputError(f"unknown kind of graph {kind!r}; the kinds are {', '.join(kinds)}")
    if up_to is not None and up_to not in REDUCTIONS:
        raise InputError(f"up_to is None, 'isomorphism', 'markov' or 'both', not {up_to!r}")
    if kind == "admgs" and up_to in ("markov", "both"):
        raise InputError("every ADMG is equivalent to a MAG, so take the classes of 'mags'")


def validate_request(kind: str, n: int, up_to: str | None) -> None:
    """Refuse a listing that does not exist or is out of reach."""
    validate_kind(kind, up_to)
    letters(min(n, MAX_VERTICES))
    if n > (most := MIXED_KINDS.get(kind, MAX_VERTICES)):
        raise Undecided(f"{noun(kind)} are listed and counted on at most {most} vertices")


def noun(kind: str) -> str:
    """A kind in words, such as "DAGs" or "chain graphs"."""
    return kind.replace("-", " ") if "-" in kind else f"{kind[:-1].upper()}s"


def is_of_kind(graph: Listed, kind: str) -> bool:
    """Whether a graph is of one of the `KINDS` or the `MIXED_KINDS`."""
    if kind in MIXED_KINDS:
        mixed = graph if isinstance(graph, MixedGraph) else MixedGraph((), graph.edges())
        return is_mag(mixed) if kind == "mags" else is_admg(mixed)
    if kind == "chordal-graphs":
        import networkx as nx

        return graph.is_undirected and bool(nx.is_chordal(nx.Graph(graph.lines())))
    return bool({"undirected-graphs": graph.is_undirected, "dags": graph.is_dag}.get(kind, True))


@cache
def letters(n: int) -> Variables:
    """The variables a, b, ..., z, v27, v28, ..."""
    if n < 0:
        raise InputError(f"a graph cannot have {n} vertices")
    return Variables([*ascii_lowercase[:n], *(f"v{i + 1}" for i in range(26, n))])


def decode(n: int, code: int, kind: str = "chain-graphs") -> Listed:
    """The graph on n letters that has this code."""
    if kind in MIXED_KINDS:
        return mixed_codes.decode(letters(n), code)
    parents: list[list[int]] = [[] for _ in range(n)]
    neighbours: list[list[int]] = [[] for _ in range(n)]
    for bit in members(code):
        i, j = divmod(bit, 8)
        (neighbours if code >> 8 * j + i & 1 else parents)[j].append(i)
    return ChainGraph.from_indices(letters(n), parents, neighbours)


def encode(graph: ChainGraph) -> int:
    """The code of a graph on at most 8 vertices, numbered in the order of its variables."""
    if len(graph) > MAX_VERTICES:
        raise Undecided(f"only graphs on at most {MAX_VERTICES} vertices have a code")
    rows = enumerate(zip(graph.children, graph.neighbours, strict=True))
    return sum(coded.pair(i, j) for i, (children, lines) in rows for j in children + lines)


def random_graph(
    kind: str, n: int, seed: Random | int | str = 0, density: float | None = None
) -> Listed:
    """A seeded random graph. Every graph of the kind can occur, though not equally often.

    Vertices are put on random levels, and each pair is joined with probability `density`, itself
    random unless given. A chordal graph is then filled in by eliminating its vertices.

    >>> random_graph("dags", 30, seed=1) == random_graph("dags", 30, seed=1)
    True
    """
    validate_kind(kind)
    variables = letters(n)
    rng = seed if isinstance(seed, Random) else Random(seed)
    chance = rng.uniform(0.1, 0.8) if density is None else density
    if kind in MIXED_KINDS:
        return (random_mag if kind == "mags" else random_admg)(variables, rng, chance)
    step = rng.random() if kind == "chain-graphs" else float(kind == "dags")
    order = rng.sample(range(n), n)
    level, height = {}, 0
    for v in order:
        height += rng.random() < step
        level[v] = height
    later: dict[int, set[int]] = {v: set() for v in order}
    for v, w in combinations(order, 2):
        if rng.random() < chance:
            later[v].add(w)
    if kind == "chordal-graphs":
        for v in order:
            if later[v]:
                first = min(later[v], key=order.index)
                later[first] |= later[v] - {first}
    edges = [
        (variables[v], "--" if level[v] == level[w] else "->", variables[w])
        for v in order
        for w in sorted(later[v])
    ]
    return ChainGraph(variables, edges)
