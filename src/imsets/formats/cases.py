"""The columns of a table of cases, and the rows and columns in it that are not data."""

import re
from collections.abc import Callable, Container, Sequence
from dataclasses import dataclass
from decimal import Decimal
from math import lcm, prod

import numpy as np
from numpy.typing import NDArray

from imsets.algebra.notation import quote
from imsets.algebra.states import Place, is_total, not_data, state_key, summaries
from imsets.formats.common import excerpt
from imsets.formats.distribution import is_value_title
from imsets.formats.table import may_be_grouped, number_in, whole_number_in
from imsets.runtime.errors import InputError

RowName = Callable[[int], str]

_PLAIN = re.compile(r"-?[0-9]{1,40}\.[0-9]{1,40}")
_FEW = 8  # among fewer cases, a row often stands out by chance


@dataclass
class Column:
    """`labels[codes[row]]` is a cell. Until `merged`, labels may repeat, and need not all occur."""

    name: str
    labels: list[str]
    codes: NDArray[np.integer]

    def cell(self, row: int) -> str:
        """The label in a row."""
        return self.labels[int(self.codes[row])]

    def where(self, test: Callable[[str], object]) -> NDArray[np.bool_]:
        """For each row, whether its label passes the test."""
        return np.array([bool(test(label)) for label in self.labels], bool).take(self.codes)

    def place(self, row_name: RowName) -> Place:
        """Where each label first occurs."""
        return lambda label: row_name(int(self.where(label.__eq__).argmax()))

    def is_alone(self, row: int) -> bool:
        """Whether no other row has the label of this one."""
        return bool(np.count_nonzero(self.codes == self.codes[row]) == 1)

    def merged(self, key: Callable[[str], object] = str) -> "Column":
        """With one label for each key that occurs."""
        numbers: dict[object, int] = {}
        labels: list[str] = []
        renumber = [0] * len(self.labels)
        for old in np.bincount(self.codes).nonzero()[0].tolist():
            renumber[old] = numbers.setdefault(key(self.labels[old]), len(numbers))
            if len(labels) < len(numbers):
                labels.append(self.labels[old])
        codes = np.array(renumber, np.min_scalar_type(len(labels))).take(self.codes)
        return Column(self.name, labels, codes)

    def taken(self, rows: NDArray[np.intp]) -> "Column":
        """With only these rows, and their labels."""
        return Column(self.name, self.labels, self.codes.take(rows)).merged()


def numbers(column: Column, row_name: RowName) -> tuple[list[int], int]:
    """The cells as integers, and their common denominator. A comma may be the decimal mark."""
    labels, ratios = column.labels, []

    def refusal(label: str, cause: str) -> InputError:
        cell = excerpt(label) if label else "an empty cell"
        place = column.place(row_name)(label)
        return InputError(f"{place}: {cell} in column {quote(column.name)} {cause}")

    for label in labels:
        plain = _PLAIN.fullmatch(label)  # the usual case, made quick
        if (number := Decimal(label) if plain else number_in(label.replace("−", "-"))) is None:
            raise refusal(
                label,
                "is not a number, which gaussian-bic needs; correct it, leave out such rows with "
                f"--missing{'' if label else ' ' + repr('')}, or the column with --ignore",
            )
        if not plain and (len(label) > 100 or (number and abs(number.adjusted()) > 308)):
            raise refusal(label, "is too long, too large or too small")
        if label.endswith("%") != labels[0].endswith("%"):
            raise refusal(label, "differs from the first cell in having a percent sign or not")
        ratios.append(number.as_integer_ratio())
    commas = [label for label in labels if "," in label]
    if commas and (all(map(may_be_grouped, commas)) or any("." in label for label in labels)):
        raise refusal(commas[0], "may have a decimal comma or one between thousands; use points")
    common = lcm(*{q for _, q in ratios})
    values = [p * (common // q) for p, q in ratios]
    return [values[code] for code in column.codes.tolist()], common


def check_sums(
    columns: Sequence[Column], cells: list[list[int]], row_name: RowName, keep: Container[str]
) -> None:
    """Refuse measurements whose last row is the sum of the others."""
    totals = len(cells[0]) > 3 and all(sum(x) == 2 * x[-1] for x in cells)
    if totals and any(x[-1] for x in cells) and not any(c.cell(-1) in keep for c in columns):
        raise InputError(
            f"{row_name(len(cells[0]) - 1)}: this row is the sum of the others; "
            "remove it, or give one of its values to --keep if it is a case"
        )


def check_row_numbers(columns: Sequence[Column], place: str, keep: Container[str]) -> None:
    """Refuse a column that counts the rows. In sorted data, it would be given edges."""
    for column in columns:
        rows, start = len(column.codes), int(column.cell(0) == "1")
        counting = all(column.cell(row) == str(row + start) for row in range(rows))
        if counting and rows > _FEW and column.name not in keep:
            raise InputError(
                f"{place}: column {quote(column.name)} only numbers the rows; give its name to "
                "--ignore to leave it out, or to --keep if it is a variable"
            )


def stated_arities(columns: Sequence[Column], place: str) -> list[int] | None:
    """The numbers of states, if the first row has them as GOBNILP, BLIP and Benchpress write them.

    A column with k states has words, or numbers below k. At least half must have all their states.
    """
    arities, full = [], 0
    for column in columns:
        arity, states = whole_number_in(column.cell(0)), column.labels[1:]
        if arity is None or column.labels[0] != column.cell(0) or not column.is_alone(0):
            return None
        numbers = [number for number in map(number_in, states) if number is not None]
        if len(states) > arity or not all(0 <= number < arity for number in numbers):
            return None
        arities.append(arity)
        full += len(states) == arity
    if 2 * full < len(columns) or max(arities) < 2:
        return None
    if len(columns[0].codes) <= _FEW:
        raise InputError(
            f"{place}: with so few rows, this may be a case or the numbers of states; "
            "move it down if it is a case, or else remove it"
        )
    return arities


def check_header(columns: Sequence[Column], place: str, row_name: RowName) -> None:
    """Refuse a header that is a case, or that recurs where two files were joined."""
    names = {state_key(column.name) for column in columns}
    if all(column.name in column.labels for column in columns):
        where = columns[0].place(row_name)(columns[0].name)
    elif all(names.intersection(map(state_key, column.labels)) for column in columns):
        found = [column.where(lambda label: state_key(label) in names) for column in columns]
        if not all(np.array_equal(rows, found[0]) for rows in found):
            return
        where = row_name(int(found[0].argmax()))
    else:
        return
    raise InputError(
        f"{place}: each name here is also a state (see {where.rpartition(', ')[2]}), so the header "
        "is missing or repeated; if all is as it should be, give one of the names to --keep"
    )


def check_counts(columns: Sequence[Column], place: str, keep: Container[str]) -> None:
    """Refuse a column of frequencies or of totals, going by its title or by the table's shape."""
    for k, column in enumerate(columns):
        titled, last = is_value_title(column.name), k == len(columns) - 1
        if column.name in keep or not (titled or last):
            continue
        numbers = [n for n in map(number_in, column.labels) if n is not None]
        if 2 * len(numbers) <= len(column.labels):
            continue
        others, rows = [*columns[:k], *columns[k + 1 :]], len(column.codes)
        binary, coded = set(numbers) <= {0, 1}, set(numbers) <= set(range(len(numbers) + 1))
        if not titled:  # the other columns may list each joint state once
            grid = len(others) > 1 and rows == prod(len(other.labels) for other in others)
            found = not coded and grid and _are_distinct(others)
        elif len(column.name) == 1:  # n and p are everyday names too
            found = not coded or (last and not binary and _are_distinct(others))
        else:
            found = not binary or _are_distinct(others)
        if found:
            raise InputError(
                f"{place}: column {quote(column.name)} looks like counts or totals, and not like a "
                "variable; give its name to --counts if each row stands for that many cases, "
                "to --ignore to leave it out, or to --keep if it is a variable"
            )


def _are_distinct(columns: Sequence[Column]) -> bool:
    """Whether there are columns, and no two rows agree on them."""
    rows = set(zip(*(column.codes.tolist() for column in columns), strict=True))
    return bool(columns) and len(rows) == len(columns[0].codes)


def check_totals(columns: Sequence[Column], row_name: RowName, keep: Container[str]) -> None:
    """Refuse a row of totals or of units. Among many cases, `Total` may be a state."""
    rows = len(columns[0].codes)
    for column in columns:
        for label in summaries(column.labels):
            if label in keep:
                continue
            found = column.where(label.__eq__)
            once = np.count_nonzero(found) == 1
            if is_total(label):
                suspect = once or any(_has_own_number(other, found) for other in columns)
            else:
                suspect = once and bool(found[-1])
            if suspect:
                raise not_data(row_name(int(found.argmax())), label, "looks like a row of totals")
    many = rows > 20 or rows > max(_FEW, 2 * max(len(column.labels) for column in columns))
    for row in (0, rows - 1) if len(columns) > 1 else ():
        if any(column.cell(row) in keep for column in columns):
            continue
        if many and all(column.is_alone(row) for column in columns):
            cause = "no other row shares a value with this one"
        elif row > 2 and _adds_up(columns):
            cause = "this row is the sum of the others"
        else:
            continue
        raise InputError(
            f"{row_name(row)}: {cause}, so it looks like units, numbers of states or totals; "
            "remove it, or give one of its values to --keep if it is a case"
        )


def _has_own_number(column: Column, rows: NDArray[np.bool_]) -> bool:
    """Whether these rows have a number that no other row has."""
    own = np.setdiff1d(column.codes[rows], column.codes[~rows])
    return any(number_in(column.labels[code]) is not None for code in own)


def _adds_up(columns: Sequence[Column]) -> bool:
    """Whether the last row has the sum of each column of numbers, and a sum that is no state."""
    new = False
    for column in columns:
        numbers = [number_in(label) for label in column.labels]
        if (last := numbers[column.codes[-1]]) is None:
            if not column.is_alone(-1):
                return False
            continue
        times = np.bincount(column.codes).tolist()
        if sum((number or 0) * k for number, k in zip(numbers, times, strict=True)) != 2 * last:
            return False
        new |= last > 1 and column.is_alone(-1)
    return new
