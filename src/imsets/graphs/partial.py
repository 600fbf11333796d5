"""The PAG of a class of MAGs, and a MAG of a PAG (Zhang 2008).

A PAG has the marks that all MAGs of the class share, and circles elsewhere. Zhang's rules R0 to R10
find them all. Here a rule on uncovered paths takes walks too, for which it is just as sound.
"""

from collections.abc import Callable, Iterator, Sequence
from typing import NoReturn

from imsets.algebra import Variables
from imsets.algebra.notation import abridged, quote
from imsets.graphs.chain_graph import ChainGraph, Edge, edge_text, refuse_edge
from imsets.graphs.extension import extension
from imsets.graphs.inducing import inducing_marks
from imsets.graphs.marks import CIRCLE, ENDS, HEAD, TAIL, Marks, discriminated
from imsets.runtime.errors import InputError

Edges = list[tuple[str, str, str]]


def _cyclic_lines(mag: Marks) -> list[set[int]]:
    """The lines at each vertex, without the trees that hang from the rest: they are on no cycle."""
    rows = [{w for w in row if row[w] == mag[w][v] == TAIL} for v, row in enumerate(mag)]
    for v in (queue := list(range(len(rows)))):
        if len(rows[v]) == 1:
            queue.append(w := rows[v].pop())
            rows[w].remove(v)
    return rows


class _Orientation:
    """The skeleton of a MAG, in which the rules replace circles by that MAG's marks.

    `decisive` lists the ends that R0 and R4 mark. The other rules only draw consequences from them.
    """

    def __init__(self, mag: Marks) -> None:
        self.mag = mag
        self.marks: Marks = [dict.fromkeys(row, CIRCLE) for row in mag]
        # At a hub, these few neighbours are all that most rules need to look at.
        self.into = [[w for w in row if row[w] == HEAD] for row in mag]
        self.anterior = [[w for w in row if mag[w][v] == TAIL] for v, row in enumerate(mag)]
        self.decisive = [  # R0: unshielded colliders
            (v, w)
            for v, into in enumerate(self.into)
            for w in into
            if any(self._apart(x, w) for x in into)
        ]
        for v, w in self.decisive:
            self.marks[v][w] = HEAD
        self.lines = _cyclic_lines(mag)

    def complete(self) -> Marks:
        """Apply the rules until none applies, the costly ones last."""
        circles = [(v, w) for v, row in enumerate(self.marks) for w in row]
        while True:
            circles = [(v, w) for v, w in reversed(circles) if self.marks[v][w] == CIRCLE]
            if not (
                self._apply(self._by_neighbours, circles)
                or self._discriminate({w for _, w in circles})
                or self._apply(self._by_paths, circles)
            ):
                return self.marks

    def _apply(self, rule: Callable[[int, int], bool], circles: list[tuple[int, int]]) -> bool:
        changed = False
        for v, w in circles:
            if rule(v, w):
                self.marks[v][w], changed = self.mag[v][w], True
        return changed

    def _apart(self, v: int, w: int) -> bool:
        return v != w and w not in self.marks[v]

    def _entered(self, v: int, w: int) -> bool:
        """R1: x *-> v *-* w is unshielded and no collider, so v -> w."""
        row = self.marks[v]
        return row[w] != HEAD and any(row[x] == HEAD and self._apart(x, w) for x in self.into[v])

    def _by_neighbours(self, v: int, w: int) -> bool:
        """Whether the edges at v and w force the mark at v."""
        m = self.marks
        common = m[v].keys() & m[w].keys()
        if self.mag[v][w] == HEAD:
            into = [x for x in common if m[v][x] == HEAD]
            sides = [x for x in into if m[w][x] == CIRCLE]
            return (
                self._entered(w, v)
                or any(m[x][w] == HEAD and TAIL in (m[w][x], m[x][v]) for x in into)  # R2
                or any(self._apart(x, y) for x in sides for y in sides)  # R3
            )
        from_tails = [x for x in self.anterior[v] if m[x][v] == TAIL and x != w]
        return (
            self._entered(v, w)
            or any(m[v][x] == TAIL for x in from_tails)  # R6
            or any(m[v][x] == CIRCLE and self._apart(x, w) for x in from_tails)  # R7
            or (  # R8
                m[w][v] == HEAD
                and any(m[v][x] == m[x][w] == TAIL and m[w][x] == HEAD for x in common)
            )
        )

    def _discriminate(self, ends: set[int]) -> bool:
        """R4: a discriminating path shows whether its last inner vertex is a collider."""
        changed = False
        for c in ends:
            for _, q, b in list(discriminated(c, self.marks)):
                if self.marks[b][c] == CIRCLE:
                    self.decisive.append((b, c))
                    shown = [(b, c), (c, b)] + [(b, q)] * (self.mag[b][c] == HEAD)
                    for v, w in shown:
                        self.marks[v][w], changed = self.mag[v][w], True
        return changed

    def _walks(
        self, v: int, w: int, allowed: Callable[[int, int], bool]
    ) -> Iterator[tuple[int, int]]:
        """The steps of the uncovered walks that start with the step from v to w."""
        seen = set(queue := [(v, w)] if allowed(v, w) else [])
        for x, y in queue:
            yield x, y
            for z in self.marks[y]:
                if (y, z) not in seen and self._apart(x, z) and allowed(y, z):
                    seen.add((y, z))
                    queue.append((y, z))

    def _by_paths(self, v: int, w: int) -> bool:
        """Whether uncovered paths force a tail at v."""
        m, mag = self.marks, self.mag
        if mag[v][w] != TAIL:
            return False
        if mag[w][v] == TAIL:  # R5: an uncovered cycle of circles, which are lines in the MAG
            cycle = self._walks(v, w, lambda x, y: y in self.lines[x])
            return any(y == v and self._apart(x, w) for x, y in cycle)
        if m[w][v] != HEAD:
            return False
        leading = []  # first steps of uncovered, potentially directed walks to a parent of w
        for first in m[v].keys() - {w}:
            for _, y in self._walks(v, first, lambda x, y: m[x][y] != HEAD and m[y][x] != TAIL):
                if y == w or (m[w].get(y) == HEAD and m[y][w] == TAIL):
                    if self._apart(first, w):  # R9
                        return True
                    leading.append(first)
                    break
        return any(self._apart(x, y) for x in leading for y in leading)  # R10


def shared_marks(mag: Marks) -> Marks:
    """The PAG of a MAG."""
    return _Orientation(mag).complete()


def marks_of_edges(variables: Variables, edges: Sequence[Edge]) -> Marks:
    """The marks of a graph that has at most one edge on each pair."""
    marks: Marks = [{} for _ in variables]
    for edge in edges:
        v, w = variables.index(edge[0]), variables.index(edge[2])
        if v == w:
            refuse_edge(edge, f"{edge_text(edge)} is a loop")
        if edge[1] not in ENDS:
            refuse_edge(edge, f"{edge_text(edge)} is none of the edges {', '.join(ENDS)}")
        here, there = ENDS[edge[1]]
        if (marks[v].setdefault(w, here), marks[w].setdefault(v, there)) != (here, there):
            refuse_edge(edge, f"{edge_text(edge)} is a second edge between two vertices of a PAG")
    return marks


def _refuse(cause: str) -> NoReturn:
    raise InputError(f"no MAG has this PAG: {cause}")


def _without_circles(variables: Variables, edges: Edges) -> Edges:
    """Zhang's Theorem 2: an edge with one circle becomes an arrow, and the edges with two are
    oriented with no new unshielded collider. If they cannot be, those at no arrowhead are lines.
    """
    edges = [(b, "->", a) if mark == "o--" else (a, mark, b) for a, mark, b in edges]
    edges = [(a, "->" if mark == "o->" else mark, b) for a, mark, b in edges]
    entered = {b for _, mark, b in edges if mark in ("->", "<->")}
    entered.update(a for a, mark, _ in edges if mark == "<->")
    with_lines = [
        (a, "--" if mark == "o-o" and entered.isdisjoint((a, b)) else mark, b)
        for a, mark, b in edges
    ]
    as_pdag = {"->": "->", "o-o": "--", "--": "<->", "<->": "<->"}  # only o-o is to be oriented
    for some in edges, with_lines:
        found = extension(Variables(sorted(variables)), [(a, as_pdag[m], b) for a, m, b in some])
        if isinstance(found, ChainGraph):
            arrows = set(found.arrows())
            return [
                (a, m, b) if m != "o-o" else (a, "->", b) if (a, b) in arrows else (b, "->", a)
                for a, m, b in some
            ]
        among = abridged(map(quote, found), len(found), 20, ", ")
    _refuse(f"it would have a directed cycle or a new unshielded collider among {among}")


def member_of_class(variables: Variables, edges: Edges) -> Edges:
    """The edges of a MAG that has all the marks of a PAG, which must determine its class.

    They do if they include those that R0 and R4 give that MAG. Any other MAG with the PAG's marks
    and unshielded colliders then obeys all the rules, so it has the same colliders with order, and
    is equivalent (Ali, Richardson and Spirtes 2009).
    """
    marks = marks_of_edges(variables, edges)
    for v, row in enumerate(marks):
        heads = [x for x in row if row[x] == HEAD]
        for w in (w for w in row if row[w] == CIRCLE):
            for u in (u for u in heads if u not in marks[w]):
                x, y, z = map(quote, (variables[u], variables[v], variables[w]))
                _refuse(f"it leaves open whether {y} is a collider between {x} and {z}")
    member = _without_circles(variables, edges)
    own = marks_of_edges(variables, member)
    for v, row in enumerate(own):
        if HEAD in row.values() and any(row[w] == own[w][v] == TAIL for w in row):
            _refuse(f"{quote(variables[v])} would have both a line and an arrowhead")
    try:
        graph = ChainGraph(variables, [edge for edge in member if edge[1] != "<->"])
    except InputError as error:
        _refuse(str(error).replace("not a chain graph, as it has", "it would have"))
    pairs = [(variables.index(a), variables.index(b)) for a, m, b in member if m == "<->"]
    mag = inducing_marks(graph, len(graph), pairs=pairs)
    for a, b in _differences(variables, mag, own):
        if variables.index(b) in own[variables.index(a)]:
            _refuse(f"one end of {quote(a)} <-> {quote(b)} would be an ancestor of the other")
    for a, b in _differences(variables, mag, own):
        _refuse(f"{quote(a)} and {quote(b)} have no edge, but no set would separate them")
    orientation = _Orientation(mag)
    orientation.complete()
    for v, w in orientation.decisive:
        if marks[v][w] == CIRCLE:
            b, c = quote(variables[v]), quote(variables[w])
            _refuse(f"it has a circle at {b} on the edge to {c}, which R0 or R4 must settle")
    return member


def _differences(variables: Variables, one: Marks, other: Marks) -> Iterator[tuple[str, str]]:
    """The pairs at which the first graph has a mark that the other lacks."""
    for v, row in enumerate(one):
        yield from ((variables[v], variables[w]) for w in row if row[w] != other[v].get(w))
