"""Adjacency matrices. The entries A[i,j] / A[j,i] give the edge between i and j:

    coding                        i -> j   i -- j    bidirected
    bnlearn, lcd, networkx, ggm   1 / 0    1 / 1     100 / 100    (ggm's line is 10 / 10)
    causal-learn                  -1 / 1   -1 / -1   1 / 1        (2 is a circle)
    pcalg                         0 / 1    1 / 1

A negative entry shows causal-learn's coding. Nothing shows pcalg's, so it has to be asked for.
"""

import shlex
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import cache
from typing import NamedTuple

from imsets.algebra.notation import quote
from imsets.algebra.states import is_total
from imsets.formats.common import End, Ends, at, build, edge_with_ends, error_at, excerpt
from imsets.formats.latent import observed
from imsets.formats.missing import Missing
from imsets.formats.table import Table, clean_cell, is_number, table_text, with_point
from imsets.graphs import ChainGraph, Edge
from imsets.runtime.errors import InputError, Undecided

MAX_WRITTEN = 10_000  # vertices, which make a file of 200 MB
_WEIGHTS = (
    "if these are weights, write 1 for each edge (LiNGAM's matrix has the child in the row, "
    "so it then needs --format pcalg)"
)

_PLAIN: dict[tuple[int, int], Ends] = {
    (1, 0): ("tail", "arrow"),
    (0, 1): ("arrow", "tail"),
    (1, 1): ("tail", "tail"),
    (10, 10): ("tail", "tail"),
}
_MARKS: dict[int, End] = {-1: "tail", 1: "arrow", 2: "circle"}
_CODINGS: dict[str, dict[tuple[int, int], Ends]] = {
    "adjacency": _PLAIN
    | {(x, y): ("arrow", "arrow") for x in (100, 101, 110, 111) for y in (100, 101, 110, 111)},
    "pcalg": {(y, x): ends for (x, y), ends in _PLAIN.items()},
    "causal-learn": {(x, y): (_MARKS[x], _MARKS[y]) for x in _MARKS for y in _MARKS},
}


class _Row(NamedTuple):
    """A row's first cell, which may be a name, and its cells that are not 0, by column."""

    line: int
    label: str
    cells: list[tuple[int, str]]


def parse_adjacency(
    text: str, source: str, said: Missing | None = None, coding: str | None = None
) -> ChainGraph:
    """Read a matrix, with or without a header and row names. Unnamed vertices are X1, X2, ...

    >>> parse_adjacency("a,b,c\\n0,1,0\\n0,0,1\\n0,1,0", "m.csv")
    <ChainGraph a -> b; b -- c>
    """
    table, value_of, said = Table(text, source, clean=False), cache(entry), said or Missing()
    rows = [_Row(line, clean_cell(row[0]), _nonzero(row, value_of)) for line, row in table]
    _refuse_totals(table, rows)
    names, rows = _named_rows(table.first.cells, rows, source)
    said.require_values(names, lambda _: at(source, table.first.line))
    entries, labelled = {}, table.width - len(names)
    for i, (line, _, cells) in enumerate(rows):
        for column, cell in cells:
            if (j := column - labelled) < 0:
                continue
            if (value := value_of(cell)) is None:
                require_absent(cell.strip(), f"{at(source, line)}: column {quote(names[j])}", said)
            else:
                entries[i, j] = value
    places = [at(source, row.line) for row in rows]
    return from_entries(names, entries, places, source, coding, said)


def _refuse_totals(table: Table, rows: list[_Row]) -> None:
    """A vertex may be named `total`, but it has both a row and a column, and 0 where they meet."""
    label, title = rows[-1].label, table.first.cells[-1]
    row, column = (is_total(name) or name == "All" for name in (label, title))
    corner = any(j == table.width - 1 and cell.strip() for j, cell in rows[-1].cells)
    lone_row = row and label not in table.first.cells and entry(title) is None
    lone_column = column and not table.first.cells[0] and len(rows) < table.width
    if lone_row or lone_column or (row and column and corner):
        line = rows[-1].line if row else table.first.line
        raise table.error(line, "these are totals, and not the edges of a vertex; remove them")


def require_absent(cell: str, place: str, said: Missing) -> None:
    """Refuse a cell that holds no edge code, unless `missing` says that it is no edge."""
    if cell in said:
        return
    found = excerpt(cell) if cell else "an empty cell"
    remedy = f"if it means no edge, give --missing {shlex.quote(cell[:40])} (in Python, missing=)"
    weight = is_number(with_point(cell))
    raise InputError(
        f"{place} has {found}, not an edge code such as 0 or 1; {_WEIGHTS if weight else remedy}"
    )


def _nonzero(cells: list[str], value_of: Callable[[str], int | None]) -> list[tuple[int, str]]:
    """The zeros, which are nearly all of a matrix, cost no step in Python."""
    kinds = [cell for cell in set(cells) if value_of(cell) != 0]
    if len(kinds) > 8:
        return [(j, cell) for j, cell in enumerate(cells) if value_of(cell) != 0]
    found = []
    for cell in kinds:
        j = -1
        with suppress(ValueError):
            while True:
                found.append((j := cells.index(cell, j + 1), cell))
    return sorted(found)


def from_entries(
    names: Sequence[str],
    entries: dict[tuple[int, int], int],
    places: Sequence[str],
    source: str,
    coding: str | None,
    said: Missing,
) -> ChainGraph:
    """The graph of a matrix's non-zero entries. `places` has the place of each row."""
    if said.missing:
        absent = {i for i, name in enumerate(names) if name in said}
        entries = {pair: x for pair, x in entries.items() if absent.isdisjoint(pair)}
    if coding not in _CODINGS or coding == "adjacency":
        coding = "causal-learn" if -1 in entries.values() else "adjacency"
    kept = (name for name in names if name not in said)
    return build(kept, _edges(names, entries, places, coding), source)


def _edges(
    names: Sequence[str], entries: dict[tuple[int, int], int], places: Sequence[str], coding: str
) -> Iterator[Edge]:
    for (i, j), there in entries.items():
        a, b, back = names[i], names[j], entries.get((j, i), 0)
        if i == j:
            raise InputError(f"{places[i]}: {quote(a)} has {there} on the diagonal, a loop")
        if not (ends := _CODINGS[coding].get((there, back))):
            raise InputError(
                f"{places[i]}: {there} from {quote(a)} to {quote(b)} and {back} the other way "
                f"is no edge{_diagnosis(entries, coding)}"
            )
        if i < j or not back:
            yield edge_with_ends(a, *ends, b, places[i])


def _diagnosis(entries: dict[tuple[int, int], int], coding: str) -> str:
    """What a matrix that is in none of the codings probably holds."""
    values = set(entries.values())
    if values <= {1, 2, 3} and all((j, i) in entries for i, j in entries):
        return (
            " of a chain graph; these may be the marks of a PAG or a MAG, whose circles and "
            f"bidirected edges are not read; {_WEIGHTS}"
        )
    if values <= {x for pair in _CODINGS[coding] for x in pair}:
        return f" in the {coding} coding; {_WEIGHTS}"
    return f" in any coding; {_WEIGHTS}"


def entry(cell: str) -> int | None:
    """The small whole number in a cell, if that is what it holds."""
    if is_number(cell := cell.strip()):
        value = float(cell)
        return int(value) if abs(value) < 1000 and value.is_integer() else None
    return {"false": 0, "true": 1}.get(cell.lower())


def _named_rows(first: list[str], rows: list[_Row], source: str) -> tuple[list[str], list[_Row]]:
    """The names, and the square of entries with its rows in the order of its columns."""
    line, height = rows[0].line, len(rows)
    numeric = [entry(cell) is not None for cell in first]
    if len(first) == height and (numeric[0] or is_number(first[0])):
        return [f"X{i}" for i in range(1, height + 1)], rows
    if len(first) == height - 1 and first[0]:
        names, body = first, rows[1:]
    elif len(first) == height + 1 and all(numeric[1:]) and first[0] and not numeric[0]:
        names, body = [row.label for row in rows], rows
    elif len(first) == height > 1 and (not first[0] or rows[1].label in first[1:]):
        names, body = first[1:], _by_row_name(first[1:], rows[1:], source)
    else:
        columns, below = len(first) - (not first[0]), height - (not all(numeric))
        cause = f"an adjacency matrix is square, but this has {columns} columns and {below} rows"
        raise error_at(source, line, cause)
    seen = set()
    for name in names:
        if not name or name in seen:
            fault = f"names {quote(name)} twice" if name else "has an empty name"
            raise error_at(source, line, f"the matrix is not square, or its header {fault}")
        seen.add(name)
    return names, body


def _by_row_name(names: list[str], rows: list[_Row], source: str) -> list[_Row]:
    labels, known = [row.label for row in rows], set(names)
    counted = any(labels == [str(i + k) for i in range(len(rows))] for k in (0, 1))
    if len(known) < len(names) or (counted and known.isdisjoint(labels)):
        return rows
    named: dict[str, _Row] = {}
    for line, label, cells in rows:
        if label in named or label not in known:
            fault = "comes twice" if label in named else "is not the name of a column"
            raise error_at(source, line, f"the row name {quote(label)} {fault}")
        named[label] = _Row(line, label, cells)
    return [named[name] for name in names]


def adjacency_text(graph: ChainGraph) -> str:
    """CSV with a header and row names, in which a line is 1 / 1."""
    if len(observed(graph)) > MAX_WRITTEN:
        raise Undecided(f"a matrix is limited to {MAX_WRITTEN:,} vertices; write text or DOT")

    def row(v: int) -> list[str]:
        cells = ["0"] * len(graph)
        for w in graph.children[v] + graph.neighbours[v]:
            cells[w] = "1"
        return [graph.variables[v], *cells]

    return table_text(row(v) if v >= 0 else ["", *graph.variables] for v in range(-1, len(graph)))
