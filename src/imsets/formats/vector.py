"""Rational vectors indexed by sets of nodes: points of a polytope, and objectives on it.

Text is `a,b = 1/2; a,b,c = -1`. A file holds that text, a table of sets and values, or the JSON
that `imsets imset --characteristic` or `imsets learn --data-vector` prints.
"""

import os
import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from imsets.algebra import Variables
from imsets.algebra.notation import NAME, quote
from imsets.algebra.statement import parse_set
from imsets.formats import common
from imsets.formats.common import at, error_at, errors_at, excerpt, is_typed
from imsets.formats.table import Table, may_be_grouped, with_point
from imsets.formats.text import uncommented
from imsets.polytope.linear import Coordinate, Point, as_vector, rational
from imsets.runtime.errors import InputError
from imsets.runtime.files import read_text, source_name

_ITEM = re.compile(rf"(?:{NAME}|[^;])+")


def read_vector(source: Any, variables: Variables) -> Point:
    """From text, a path, `-`, an `Imset`, or a mapping from sets to numbers. The rest is 0.

    >>> read_vector("ab = 0.5; c,b,a = -1/3", Variables("abc"))
    {('a', 'b'): Fraction(1, 2), ('a', 'b', 'c'): Fraction(-1, 3)}
    """
    if not isinstance(source, str | os.PathLike):
        return as_vector(variables, source)
    if isinstance(source, str) and "=" in source and is_typed(source):
        return _collected(_items(source, "vector"), "vector", variables)
    return parse_vector(read_text(source), source_name(source), variables)


def parse_vector(text: str, name: str, variables: Variables) -> Point:
    """The vector in the content of the file `name`."""
    text = common.unfenced(text)
    if common.is_json(text):
        return _from_json(text, name, variables)
    if re.search(r"(?m)^[^#\n]*[^#\s,;][ \t]*=[ \t]*[-+−]?[0-9.]", text):
        return _collected(_items(text, name), name, variables)
    return _collected(_rows(Table(text, name), variables), name, variables)


def vector_text(vector: Point) -> str:
    """The text form."""
    return "; ".join(f"{','.join(map(quote, names))} = {x}" for names, x in vector.items())


def _items(text: str, source: str) -> Iterator[tuple[int, str, str]]:
    for number, line in enumerate(uncommented(text).split("\n"), 1):
        for item in filter(str.strip, _ITEM.findall(line)):
            names, mark, value = item.rpartition("=")
            if not mark:
                raise error_at(source, number, f"write {excerpt(item)} as 'a,b = 1/2'")
            yield number, names, value


def _rows(table: Table, variables: Variables) -> Iterator[tuple[int, str, str]]:
    header = [cell.casefold() for cell in table.first.cells]
    if header.count("set") == header.count("value") == 1:
        i, j = header.index("set"), header.index("value")
        return ((line, cells[i], _number(table, line, cells[j])) for line, cells in table.body())
    if table.width != 2:
        raise table.error(table.first.line, "expected two columns, or the headers set and value")
    is_data = bool(re.match(r"[-+−]?\.?[0-9]", table.first.cells[1]))
    with suppress(InputError):  # a first row that starts with nodes is data, whatever its value
        is_data = is_data or bool(parse_set(table.first.cells[0], variables))
    rows = table if is_data else table.body()
    return ((line, names, _number(table, line, value)) for line, (names, value) in rows)


def _number(table: Table, line: int, cell: str) -> str:
    if table.separator == ";" and may_be_grouped(cell):  # saved where a point groups thousands
        raise table.error(line, f"{cell} is ambiguous; write {re.sub('[.,]', '', cell)} or {cell}0")
    return with_point(cell)


def _collected(items: Iterator[tuple[int, str, str]], source: str, variables: Variables) -> Point:
    values: dict[Coordinate, Any] = {}
    for line, text, value in items:
        with errors_at(at(source, line)):
            names, number = parse_set(text, variables), rational(value)
            if names in values:
                raise InputError(f"the set {excerpt(text)} is given twice")
            if number and len(names) < 2:
                raise InputError(f"{excerpt(text)} is not a set of two or more nodes")
        values[names] = number
    if not values:
        raise InputError(f"{source} has no values")
    return as_vector(variables, values)


def _from_json(text: str, source: str, variables: Variables) -> Point:
    document = common.parse_json(text, source)
    if "degree" in document:
        raise InputError(f"{source} is a standard imset; write it with --characteristic")
    match document:
        case {"data_vector": {"coordinates": rows}}:
            values = common.sets_and_values(rows, source)
        case _:
            values = common.sets_and_values(document.get("imset"), source)
    with errors_at(source):
        return as_vector(variables, values)
