"""Complexes, and Markov equivalence by skeletons and complexes (Frydenberg 1990).

A complex is an induced subgraph a -> c1 -- ... -- ck <- b. Two graphs with one skeleton have the
same complexes exactly when the same arrows lie in complexes, which is quick to test even where
the complexes are too many to list.
"""

from collections.abc import Iterator

from imsets.algebra import Statement
from imsets.algebra.notation import quote
from imsets.graphs.chain_graph import ChainGraph
from imsets.runtime.errors import InputError


def complexes(graph: ChainGraph) -> Iterator[tuple[str, ...]]:
    """Each complex once, lazily, as its vertices (a, c1, ..., ck, b).

    >>> list(complexes(ChainGraph(edges=[("a", "->", "b"), ("b", "--", "c"), ("d", "->", "c")])))
    [('a', 'b', 'c', 'd')]
    """
    for a, c in _arrows(graph):
        paths = [[a, c]]
        while paths:
            path = paths.pop()
            blocked = set(path).union(*[graph.adjacent[v] for v in path[:-1]])
            for b in graph.parents[path[-1]]:
                if b > a and b not in blocked:
                    yield tuple(graph.variables[v] for v in [*path, b])
            onward = [w for w in graph.neighbours[path[-1]] if w not in blocked]
            paths += [[*path, w] for w in onward[::-1] if _finish(graph, w, blocked, path[-1], a)]


def _arrows(graph: ChainGraph) -> Iterator[tuple[int, int]]:
    return ((a, c) for a, row in enumerate(graph.children) for c in row)


def _finish(graph: ChainGraph, start: int, blocked: set[int], last: int, a: int) -> bool:
    """Whether a complex goes on from `last` through `start` to an end after a."""
    return bool(_way_out(graph, start, blocked | graph.adjacent[last], a))


def _way_out(
    graph: ChainGraph, start: int, blocked: set[int] | frozenset[int], least: int
) -> list[int]:
    """A shortest start -- ... -- ck <- b that avoids `blocked` after its start, with b > least."""
    before = {start: start}
    for v in (queue := [start]):
        for b in graph.parents[v]:
            if b > least and b not in blocked:
                path = [b, v]
                while path[-1] != start:
                    path.append(before[path[-1]])
                return path[::-1]
        for w in graph.neighbours[v]:
            if w not in before and w not in blocked:
                before[w] = v
                queue.append(w)
    return []


def _complex_arrows(graph: ChainGraph) -> dict[tuple[int, int], list[int]]:
    """Each arrow that lies in a complex, with the rest of one such complex."""
    found = {}
    for a, row in enumerate(graph.children):
        blocked = graph.adjacent[a] | {a}
        hopeful = {
            k: not blocked.issuperset(graph.component_parents[k])
            for k in {graph.component_of[c] for c in row}
        }
        for c in row:
            if hopeful[graph.component_of[c]] and (rest := _way_out(graph, c, blocked, -1)):
                found[a, c] = rest
    return found


def aligned(first: ChainGraph, second: ChainGraph) -> ChainGraph:
    """The second graph with the first one's order of vertices, which must be the same vertices."""
    if only := first.variables.position.keys() ^ second.variables.position.keys():
        name = min(only)
        which = "first" if name in first.variables else "second"
        raise InputError(f"the graphs have different vertices: only the {which} has {quote(name)}")
    return second.reordered(first.variables)


def distinguishing_statement(first: ChainGraph, second: ChainGraph) -> Statement | None:
    """A statement that holds in exactly one of two graphs, or None if they are equivalent."""
    graphs = first, aligned(first, second)
    for v, (one, other) in enumerate(zip(first.adjacent, graphs[1].adjacent, strict=True)):
        if one != other:
            w = min(one ^ other)
            return _separating(graphs[w in one], v, w)
    arrows = _complex_arrows(first), _complex_arrows(graphs[1])
    if not (different := arrows[0].keys() ^ arrows[1].keys()):
        return None
    arrow = min(different)
    owner = arrow in arrows[1]
    path, rival = [arrow[0], *arrows[owner][arrow]], graphs[not owner]
    # Whatever separates the ends of a path without colliders meets it, and so opens the complex.
    start = None
    for i in range(len(path) - 1):
        mark = rival.mark(path[i], path[i + 1])
        if mark == "->":
            start = i
        elif mark == "<-" and start is not None:  # a shorter complex, of the other graph
            return _separating(graphs[owner], path[start], path[i + 1])
    return _separating(rival, path[0], path[-1])


def _separating(graph: ChainGraph, v: int, w: int) -> Statement:
    """Two non-adjacent vertices are separated by the boundary of the later one."""
    later = max(v, w, key=graph.component_of.__getitem__)
    boundary = graph.variables.named(graph.parents[later] + graph.neighbours[later])
    return Statement([graph.variables[v]], [graph.variables[w]], boundary)


def equivalent(first: ChainGraph, second: ChainGraph) -> bool:
    """Whether two graphs have the same independence model. It needs no imset."""
    return distinguishing_statement(first, second) is None
