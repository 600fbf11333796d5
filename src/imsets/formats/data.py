"""Data from a CSV file or a pandas DataFrame: a header of names, and a row per case.

What is more likely a mistake than a state is refused with its place: an empty cell, a mark such as
`NA`, a measurement, an identifier, a second spelling, a count or a total.
"""

import os
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import count, islice
from typing import Any

import numpy as np
from numpy.typing import NDArray

from imsets.algebra import Variables
from imsets.algebra.dataset import Dataset, Measurements
from imsets.algebra.notation import quote
from imsets.algebra.states import (
    check_margins,
    check_spellings,
    check_strays,
    checked_states,
    state_key,
    texts,
)
from imsets.formats import cases
from imsets.formats.cases import Column, RowName
from imsets.formats.common import at, excerpt
from imsets.formats.distribution import UNNAMED, check_names
from imsets.formats.missing import Missing
from imsets.formats.table import Table, clean_cell, number_in, whole_number_in
from imsets.runtime.errors import InputError
from imsets.runtime.files import read_text, source_name
from imsets.runtime.limits import check_limit, limits
from imsets.runtime.progress import track

_CELLS = 1 << 14  # the cells that are encoded at once
_NAN = {"nan", "NaN", "<NA>"}  # what an option may call the gaps of a DataFrame


def read_data(
    source: Any,
    *,
    missing: Iterable[object] = (),
    keep: Iterable[object] = (),
    counts: str | None = None,
    ignore: Iterable[str] = (),
    discrete: Iterable[str] = (),
    spellings: str | None = None,
) -> Dataset:
    """The data in a CSV file (`-` is standard input) or a DataFrame.

    Rows with one of the `missing` values are left out; "" stands for an empty cell and for NaN.
    Cells and titles in `keep` are taken as they are, although they look like `NA` or a total.
    The column `counts` says how many cases each row stands for. The columns in `ignore` are left
    out. Those in `discrete` are taken although they look continuous. `spellings` says whether
    states such as `yes` and `Yes`, or `1` and `1.0`, are to "merge" or stay "distinct".

    >>> from imsets.formats.table import Table
    >>> table = Table("pain,fever\\nNone,1\\nNA,0\\n?,0\\n", "t.csv")
    >>> data = read_data(table, missing=["?"], keep=["NA"])
    >>> data.states, data.dropped
    ((('None', 'NA'), ('1', '0')), 1)
    """
    check_spellings(spellings)
    counts = None if counts is None else str(counts)
    reader = _Reader(Missing(missing, keep), counts, texts(ignore), texts(discrete), spellings)
    return reader.dataset(*reader.read(source))


def read_measurements(
    source: Any,
    *,
    missing: Iterable[object] = (),
    keep: Iterable[object] = (),
    counts: str | None = None,
    ignore: Iterable[str] = (),
) -> Measurements:
    """Continuous data, with the options of `read_data`. Every cell must be a number.

    >>> from imsets.formats.table import Table
    >>> data = read_measurements(Table("a;b\\n0,5;1\\nNA;2\\n2;4\\n", "t.csv"), missing=["NA"])
    >>> data.columns, data.denominators
    ([[1, 4], [1, 4]], [2, 1])
    """
    counts = None if counts is None else str(counts)
    reader = _Reader(Missing(missing, keep), counts, texts(ignore), [], None, continuous=True)
    return reader.measurements(*reader.read(source))


_Read = tuple[dict[int, Column], str, RowName, bool]  # the arguments of `_Reader.dataset`


def _is_headed(names: list[str], headed: bool) -> bool:
    """pandas numbers the columns, but `0,1` is as likely to be a case."""
    numbered = any(names == [str(k + s) for k in range(len(names))] for s in (0, 1))
    return numbered and (headed or len(names) > 3)


@dataclass
class _Reader:
    said: Missing
    counts: str | None
    ignore: list[str]
    discrete: list[str]
    spellings: str | None
    source: str = "the DataFrame"
    hint: str = ""
    continuous: bool = False

    def read(self, source: Any) -> _Read:
        if isinstance(source, str | os.PathLike):
            source = Table(read_text(source), source_name(source), clean=False)
        if isinstance(source, Table):
            return self.from_table(source)
        if hasattr(source, "iloc") and hasattr(source, "columns"):
            return self.from_frame(source)
        raise InputError(f"data must be a path or a pandas DataFrame, not {type(source).__name__}")

    def from_table(self, table: Table) -> _Read:
        self.source, header = table.source, table.first.cells
        top = at(table.source, table.first.line)
        wanted = self._wanted(header, top)
        numbers: dict[int, dict[str, int]] = {k: defaultdict(count().__next__) for k in wanted}
        parts: dict[int, list[NDArray[np.uint32]]] = {k: [] for k in wanted}
        lines: list[int] = []
        rows = iter(track(table.body(), "rows read"))
        while chunk := list(islice(rows, max(256, _CELLS // len(header)))):
            lines += [row.line for row in chunk]
            for k, cells in enumerate(zip(*(row.cells for row in chunk), strict=True)):
                if (known := numbers.get(k)) is not None:
                    parts[k].append(
                        np.fromiter(map(known.__getitem__, cells), np.uint32, len(chunk))
                    )
                    if len(known) > 4 * limits.states and self._has_states(header[k]):
                        self._check_states(header[k], list(map(clean_cell, known)), len(lines))
        if not lines:
            raise InputError(f"{self.source} has a header but no rows")
        columns = {
            k: Column(header[k], [*map(clean_cell, numbers.pop(k))], np.concatenate(parts.pop(k)))
            for k in wanted
        }
        return columns, top, lambda row: at(self.source, lines[row]), not header[0]

    def from_frame(self, frame: Any) -> _Read:
        self.hint = "; pandas reads None and NA as missing unless keep_default_na=False"
        if not len(frame):
            raise InputError(f"{self.source} has no rows")
        header, columns = texts(frame.columns), {}
        gap = min(_NAN & (self.said.missing | self.said.keep), default="")
        for k in self._wanted(header, self.source):
            try:
                codes, values = frame.iloc[:, k].factorize()
            except TypeError as error:
                raise InputError(f"{self.source}: column {quote(header[k])}: {error}") from None
            codes = (codes + 1).astype(np.min_scalar_type(len(values)))  # NaN had the code -1
            columns[k] = Column(header[k], [gap, *texts(values)], codes)
        made = frame.columns.dtype.kind in "iu"  # not read from a file
        return columns, self.source, lambda row: f"{self.source}, row {frame.index[row]}", made

    def _has_states(self, name: str) -> bool:
        return not self.continuous and name != self.counts and not UNNAMED.fullmatch(name)

    def _wanted(self, header: Sequence[str], place: str) -> list[int]:
        """The numbers of the columns to read."""
        seen: dict[str, int] = {}
        for k, name in enumerate(header):
            if name and name not in self.ignore and seen.setdefault(name, k) != k:
                raise InputError(
                    f"{place}: columns {seen[name] + 1} and {k + 1} are both named {quote(name)}; "
                    "the header must give each column its own name"
                )
        named = [*self.ignore, *self.discrete, *filter(None, [self.counts])]
        Variables(dict.fromkeys(filter(None, header))).indices(named)
        wanted = [k for k, name in enumerate(header) if name not in self.ignore]
        check_names([header[k] for k in wanted], place, self.said)
        return wanted

    def _complete(self, read: dict[int, Column]) -> tuple[list[Column], Column | None, Any, int]:
        """The variables, the counts, the rows with no missing value, and the others' number."""
        columns = [column for k, column in read.items() if self._is_variable(k, column)]
        counts = next((column for column in columns if column.name == self.counts), None)
        if not (columns := [column for column in columns if column is not counts]):
            raise InputError(f"{self.source} has no columns to learn from")
        present = np.ones(len(columns[0].codes), bool)
        for column in [*columns, *filter(None, [counts])] if self.said.missing else ():
            present &= ~column.where(self.said.__contains__)
        if not len(rows := np.flatnonzero(present)):
            raise InputError(f"every row of {self.source} has a missing value")
        return columns, counts, rows, len(present) - len(rows)

    def measurements(
        self, read: dict[int, Column], top: str, row_name: RowName, headed: bool
    ) -> Measurements:
        columns, counts, rows, dropped = self._complete(read)
        names = [column.name for column in columns]
        if all(number_in(name) is not None for name in names) and not (
            _is_headed(names, headed) or self.said.keep.intersection(names)
        ):
            raise InputError(
                f"{top}: each name here is a number, so the header is missing; "
                "if all is as it should be, give one of the names to --keep"
            )

        def kept_name(row: int) -> str:
            return row_name(rows[row])

        if counts is None:
            cases.check_row_numbers(columns, top, self.said.keep)
        else:
            kept = [column.taken(rows) for column in columns]
            rows = rows.repeat(self._times(counts.taken(rows), kept, kept_name))
        columns = [column.taken(rows) for column in columns]
        numbers = [cases.numbers(column, kept_name) for column in columns]
        cases.check_sums(columns, [cells for cells, _ in numbers], kept_name, self.said.keep)
        for column in columns:
            check_strays(column.name, column.labels, column.place(kept_name), self.said.keep)
        return Measurements(names, [x for x, _ in numbers], [d for _, d in numbers], dropped)

    def dataset(
        self, read: dict[int, Column], top: str, row_name: RowName, headed: bool
    ) -> Dataset:
        """`top` is the place of the header, and `headed` says that it cannot be a case."""
        columns, counts, rows, dropped = self._complete(read)

        def kept_name(row: int) -> str:
            return row_name(rows[row])

        columns = [column.taken(rows) for column in columns]
        arities = None if counts or rows[0] else cases.stated_arities(columns, row_name(0))
        if arities:
            rows, columns = rows[1:], [column.taken(np.arange(1, len(rows))) for column in columns]
        names = [column.name for column in columns]
        if len(names) > 1 and not _is_headed(names, headed) and self.said.keep.isdisjoint(names):
            cases.check_header(columns, top, kept_name)
        if counts is None:
            cases.check_counts(columns, top, self.said.keep)
        else:
            times = self._times(counts.taken(rows), columns, kept_name)
            rows, repeated = rows.repeat(times), np.arange(len(rows)).repeat(times)
            columns = [column.taken(repeated) for column in columns]
        columns = [self._checked(column, kept_name) for column in columns]
        if counts is None:
            cases.check_totals(columns, kept_name, self.said.keep)
        for column in columns:
            check_strays(column.name, column.labels, column.place(kept_name), self.said.keep)
        for column, arity in zip(columns, arities or (), strict=False):
            self._add_unseen(column, arity)
        codes = np.array([column.codes for column in columns])
        return Dataset(names, [column.labels for column in columns], codes, dropped)

    def _times(self, counts: Column, columns: list[Column], row_name: RowName) -> list[int]:
        """How many cases each row stands for."""
        numbers = {label: whole_number_in(label) for label in counts.labels}
        for label, number in numbers.items():
            if number is None:
                cause = f"{excerpt(label)} is not a count such as 12 or 1200"
                raise InputError(f"{counts.place(row_name)(label)}: {cause}")
        times = [numbers[counts.cell(row)] or 0 for row in range(len(counts.codes))]
        if not any(times):
            raise InputError(f"every count in {self.source} is 0")
        subject = f"{self.source} stands for {sum(times):,} cases, which is too many: they fill"
        check_limit("counted_cells", sum(times) * max(len(columns), 10), subject, "cells")
        cells = [[column.labels[code] for code in column.codes] for column in columns]
        check_margins(cells, times, row_name, self.said.keep)
        return times

    def _add_unseen(self, column: Column, arity: int) -> None:
        """A stated number of states holds even if some of them do not occur."""
        check_limit("states", arity, f"{self.source}: column {quote(column.name)} has", "states")
        seen = set(map(state_key, column.labels))
        unseen = (str(k) for k in range(arity) if str(k) not in seen)
        column.labels += islice(unseen, arity - len(column.labels))

    def _is_variable(self, k: int, column: Column) -> bool:
        """A column without a name may be a margin, or the row names that R and pandas write."""
        if not UNNAMED.fullmatch(column.name):
            return True
        labels = set(column.labels) - {""}
        if not labels or (k == 0 and len(labels) == len(column.codes)):
            return False
        if not column.name:
            raise InputError(f"{self.source}: column {k + 1} has no name")
        return True

    def _checked(self, column: Column, row_name: RowName) -> Column:
        name, place, keep = quote(column.name), column.place(row_name), self.said.keep
        if column.labels == [""]:
            raise InputError(f"{self.source}: column {name} is empty; leave it out with --ignore")
        if "" in column.labels and "" not in keep:
            raise InputError(
                f"{place('')}: the cell in column {name} is empty; fill it in, leave out such "
                f"rows with --missing '', or take it as a state with --keep ''{self.hint}"
            )
        if self.spellings == "merge":
            column = column.merged(state_key)
        self._check_states(column.name, column.labels, len(column.codes))
        checked_states(column.name, column.labels, place, keep, self.spellings)
        return column

    def _check_states(self, name: str, labels: list[str], rows: int) -> None:
        states, place = len(set(labels)), f"{self.source}: column {quote(name)}"
        if name not in self.discrete:
            numbers = {n for n in map(number_in, labels[: 4 * limits.states]) if n is not None}
            fractions = any(number != number.to_integral_value() for number in numbers)
            most = min(10, max(2, rows // 2)) if fractions else 32
            if len(numbers) > most or states > max(10, rows // 2):
                kind = "continuous" if len(numbers) > most else "continuous or like an identifier"
                raise InputError(
                    f"{place} looks {kind}, with {states:,} different values in {rows:,} rows, "
                    f"such as {excerpt(labels[-1])}; if all columns are numbers, use --score "
                    "gaussian-bic; or put the values into classes, leave the column out with "
                    "--ignore, or take each value as a state with --discrete"
                )
        check_limit("states", states, f"{place} has", "states")
