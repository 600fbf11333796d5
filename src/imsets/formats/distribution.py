"""Probability tables as CSV: a column for each variable, then `probability` or `count`."""

import re
from collections.abc import Iterable, Sequence
from fractions import Fraction
from itertools import chain
from typing import Any

from imsets.algebra import Variables
from imsets.algebra.distribution import Distribution, Outcome, sum_fault
from imsets.algebra.notation import quote
from imsets.algebra.spelling import require_one_spelling
from imsets.algebra.states import is_marker, is_total
from imsets.formats.common import at, errors_at, excerpt
from imsets.formats.missing import Missing
from imsets.formats.table import Table, may_be_grouped, table_text, with_point
from imsets.runtime.errors import InputError
from imsets.runtime.files import FilePath, read_text, source_name, write_atomically

UNNAMED = re.compile(r"|Unnamed: [0-9]+")  # the second is what pandas calls the first

_STAMP = "# imsets-distribution"
_VERSION = "1"
_PROBABILITIES = ("probability", "prob", "p")
_COUNTS = ("count", "freq", "frequency", "weight", "n")
_VALUE_TITLE = re.compile(
    "|".join(_PROBABILITIES + _COUNTS) + "|"
    r"counts|cnt|freqs|frequencies|weights|wt|fnlwgt|(?:n |num |number of )?cases|n obs|nobs"
    r"|probs|probabilities|prop|proportion|percent|percentage|pct|%|count ?\(.*\)|count of .*"
)
_DIGITS = "[0-9]{1,3100}"
_VALUE = re.compile(
    rf"{_DIGITS}/(?=0*[1-9]){_DIGITS}|(?:{_DIGITS}\.?|[0-9]{{0,999}}\.{_DIGITS})"
    r"(?:[eE][+-]?[0-9]{1,3})?"
)


def parse_distribution(
    text: str,
    source: str = "table",
    *,
    missing: Iterable[object] = (),
    keep: Iterable[object] = (),
    spellings: str | None = None,
) -> Distribution:
    """Read a table. Outcomes that it does not list have probability 0.

    Rows with one of the `missing` values are left out, and the rest is scaled to add up to 1.
    `keep` and `spellings` are those of `Distribution`.

    >>> parse_distribution("a,b,probability\\n0,0,1/2\\n1,1,0.5").holds("a _||_ b")
    False
    """
    table, said = Table(text, source), Missing(missing, keep)
    for line, (title, *_) in table.titles:
        if title.startswith(_STAMP) and title.split()[2:] != [_VERSION]:
            raise table.error(line, f"this release reads only version {_VERSION} of the format")
    header = table.first.cells
    column = _value_column(table)
    kept = [
        i for i, name in enumerate(header) if i != column and (i or not UNNAMED.fullmatch(name))
    ]
    values: dict[Outcome, Fraction] = {}
    numbers: dict[str, Fraction] = {}
    left_out: list[Fraction] = []
    for line, cells in table.body():
        outcome, value = tuple([cells[i] for i in kept]), cells[column]
        if value not in numbers:
            if not _VALUE.fullmatch(with_point(value)):
                raise table.error(line, f"{excerpt(value)} is not a number such as 1/8 or 0.125")
            numbers[value] = Fraction(with_point(value))
        if said.missing and any(cell in said for cell in outcome):
            left_out.append(numbers[value])
        elif "" in outcome and "" not in said.keep:
            cause = "has an empty cell; leave it out with --missing '', or take it with --keep ''"
            raise table.error(line, f"the outcome {excerpt(','.join(outcome))} {cause}")
        elif outcome in values:
            raise table.error(line, f"the outcome {excerpt(','.join(outcome))} is listed twice")
        else:
            values[outcome] = numbers[value]
    if not numbers:
        raise InputError(f"{source} has a header but no rows")
    names, top = [header[i] for i in kept], at(source, table.first.line)
    if not any(row.cells[0].startswith(_STAMP) for row in table.titles):  # else the names are sure
        check_names(names, top, said)
        _check_columns(names, values, top, said)
    counted = header[column].lower() in _COUNTS
    grouped = [value for value in numbers if may_be_grouped(value)]
    if counted and grouped and all(may_be_grouped(v) or v.isdecimal() for v in numbers):
        line = next(line for line, cells in table.body() if cells[column] == grouped[0])
        whole = grouped[0].replace(".", "")
        raise table.error(line, f"{grouped[0]} is ambiguous; write {whole} or {grouped[0]}0")
    if left_out and not values:
        raise InputError(f"every row of {source} has a missing value")
    if left_out and not counted:
        total = sum(values.values(), Fraction())  # 1, if a row of totals was left out
        if 1 not in (total, total + sum(left_out)):
            raise InputError(f"{source}: {sum_fault(total + sum(left_out))}")

    def place(outcome: Outcome) -> str:
        rows = (row for row in table.body() if tuple(row.cells[i] for i in kept) == outcome)
        return f"line {next(rows).line}"

    with errors_at(source):
        distribution = Distribution(
            Variables(names),
            values,
            normalise=counted or bool(left_out),
            keep=said.keep,
            spellings=spellings,
            place=place,
        )
    distribution.dropped = len(left_out)
    return distribution


def check_names(names: Sequence[str], place: str, said: Missing) -> None:
    """Refuse a header that spells one name in two ways, or has `NA` for a name."""
    require_one_spelling(names, place)
    for name in filter(is_marker, names):
        if name not in said.keep:
            raise InputError(
                f"{place}: {excerpt(name)} usually marks a missing value, so the header or a name "
                "is missing; if it is a name, give it to --keep"
            )


def is_value_title(name: str) -> bool:
    """Whether a column of numbers with this title is likely to hold counts, shares or totals."""
    return bool(_VALUE_TITLE.fullmatch(name.strip("_").replace("_", " ").lower())) or is_total(name)


def _check_columns(
    names: list[str], values: dict[Outcome, Fraction], place: str, said: Missing
) -> None:
    """Refuse a second column of values, which unlike a variable tells no two rows apart."""
    for k, name in enumerate(names):
        if name in said.keep or not is_value_title(name):
            continue
        cells = {outcome[k].rstrip("% ") for outcome in values}
        coded = cells <= set(map(str, range(len(cells) + 1)))
        if (coded and len(name) == 1) or not all(_VALUE.fullmatch(with_point(c)) for c in cells):
            continue
        if len({outcome[:k] + outcome[k + 1 :] for outcome in values}) == len(values):
            raise InputError(
                f"{place}: column {quote(name)} looks like a second column of counts or totals; "
                "remove it, or give its name to --keep if it is a variable"
            )


def _value_column(table: Table) -> int:
    """The last column, or else the only one with a longer title: a variable may be called p."""
    titles = [title.lower() for title in table.first.cells]
    found = [i for i, title in enumerate(titles) if title in _PROBABILITIES + _COUNTS]
    long = [i for i in found if len(titles[i]) > 1]
    if len(titles) - 1 in (long or found):
        return len(titles) - 1
    if len(long) == 1:
        return long[0]
    cause = "the last column must be headed probability or count"
    raise table.error(table.first.line, f"{cause}, not {excerpt(table.first.cells[-1])}")


def read_distribution(path: FilePath, **options: Any) -> Distribution:
    """The probability table in a file. The options are `missing`, `keep` and `spellings`."""
    return parse_distribution(read_text(path), source_name(path), **options)


def distribution_text(distribution: Distribution) -> str:
    """The table as CSV, in exact fractions.

    >>> print(distribution_text(Distribution.from_xors("ab", {"a": [[0]]})), end="")
    # imsets-distribution 1
    a,b,probability
    0,0,1/2
    1,0,1/2
    """
    rows = ([*outcome, str(p)] for outcome, p in distribution.probabilities.items())
    header = [*distribution.variables, _PROBABILITIES[0]]
    return f"{_STAMP} {_VERSION}\n" + table_text(chain([header], rows))


def write_distribution(distribution: Distribution, path: FilePath) -> None:
    """Write the table atomically."""
    write_atomically(path, distribution_text(distribution))
