"""The states of a variable, and the words that are taken for states by mistake.

Data and probability tables share these checks, whether they come from a file or from Python.
"""

import re
import shlex
from collections.abc import Callable, Collection, Container, Iterable, Sequence
from functools import lru_cache
from itertools import filterfalse

from imsets.algebra.notation import quote
from imsets.algebra.spelling import NUMBER, as_seen
from imsets.runtime.errors import InputError

Place = Callable[[str], str]  # where a cell first occurs

# Not in every letter case: Na is sodium, and Nan is a name. `None` is a state of real networks.
_MARKER = re.compile(
    r"NA|na|(?i:#?n/a|n\.a\.?|<na>)|-?(?:NaN|nan|NAN)|NaT|NULL|null|\\N|\?+|\*+|\.+|-+|…"
    r"|\((?i:blank|null|missing)\)|#(?:DIV/0!|VALUE!|REF!|NAME\?|NUM!|NULL!|NV)"
)
_TOTAL = re.compile(
    r"(?:(?:.* |sub)?totals?|total (?:g.n.ral|result|sum)|totale|gesamt(?:ergebnis|summe)?"
    r"|sum|summe|somme|σ|\(all\)) ?:?"
)
_SUMMARY = re.compile(_TOTAL.pattern + "|(?:all|overall|margin|mean|average|count):?")
_CODE = re.compile(r"[a-z]+[0-9]+|[1-9][0-9]*|0")  # no two of these are one state
_DECIMAL = re.compile(r"[-+]?(?:[0-9]+(?:[.,][0-9]*)?|\.[0-9]+)(?:[eE][-+]?[0-9]+)?%?")
_AMONG_NUMBERS = re.compile(r"\W*[0-9]|(?i:none)$|$")
_NINES = re.compile(r"-?99+(?:\.0+)?")
_SMALL = re.compile(r"-?[12]?[0-9](?:[.,][0-9]+)?")
_SAME = {"true": "1", "false": "0", "y": "yes", "n": "no"}


def texts(values: Iterable[object]) -> list[str]:
    """Values as cells. A single string or number is one value."""
    several = isinstance(values, Iterable) and not isinstance(values, str | bytes)
    return [text(value).strip() for value in (values if several else [values])]


def text(value: object) -> str:
    """A value as a cell. scipy reads the states of an ARFF file as bytes."""
    return value.decode(errors="backslashreplace") if isinstance(value, bytes) else str(value)


def is_marker(cell: str) -> bool:
    """Whether some tool writes this for a value that it does not have.

    >>> [cell for cell in ("NA", "nan", "'?'", "*", "#N/A", "None", "Na", "") if is_marker(cell)]
    ['NA', 'nan', "'?'", '*', '#N/A']
    """
    return bool(_MARKER.fullmatch((cell if cell.isascii() else as_seen(cell, "")).strip("'\" ")))


def summaries(cells: Iterable[str]) -> list[str]:
    """The cells that may label a row of totals, such as `Total`, or pandas' `All`."""
    return [
        cell for cell in cells if not cell[-1:].isdigit() and _SUMMARY.fullmatch(state_key(cell))
    ]


def is_total(cell: str) -> bool:
    """Whether this labels a sum, and is no everyday state as `All` and `Average` are."""
    return bool(_TOTAL.fullmatch(state_key(cell)))


def not_data(place: str, cell: str, cause: str) -> InputError:
    """The error for a cell that is probably no value."""
    value = f"={shlex.quote(cell)}" if cell[:1] == "-" else f" {shlex.quote(cell)}"
    value = value if cell.isprintable() and len(cell) <= 40 else ""
    return InputError(
        f"{place}: {cell[:40]!r} {cause}; leave it out with --missing{value}, or take it as a "
        f"value with --keep{value} (in Python, missing= or keep=)"
    )


def require_values(cells: Collection[str], place: Place, keep: Container[str]) -> None:
    """Refuse a marker among the distinct cells of a column. Beside `+`, `-` is a sign."""
    for cell in filter(is_marker, cells):
        if cell not in keep and not (cell[0] in "-−–" and "+" in cells):
            raise not_data(place(cell), cell, "usually marks a missing value")


@lru_cache(maxsize=4096)  # columns share their states; this holds two of the largest
def state_key(state: str) -> str:
    """What the spellings of one state share.

    >>> {state_key(state) for state in ("1", "1.0", "1,0", "TRUE", "'1'")}
    {'1'}
    """
    if state.isascii() and state.isalnum():  # the usual states, quickly
        if state.isdecimal():
            return state.lstrip("0") or "0"
        if state[0] > "9":
            return _SAME.get(key := state.lower(), key)
    state = re.sub(r"(?<=[0-9]),(?=[0-9])", ".", re.sub(r"^'(.+)'$", r"\1", state))
    key = re.sub(r"(?<=[^\W\d])[-_](?=[^\W\d])", " ", as_seen(state, NUMBER).casefold())
    return _SAME.get(key, key)


def check_spellings(spellings: str | None) -> None:
    """Refuse an unknown value of the option."""
    if spellings not in (None, "merge", "distinct"):
        raise InputError(f"spellings are 'merge' or 'distinct', not {spellings!r}")


def checked_states(
    name: str, states: Collection[str], place: Place, keep: Container[str], spellings: str | None
) -> dict[str, str]:
    """Check the distinct cells of a column; return the first spelling of each that is to merge.

    >>> checked_states("tea", ["yes", "no", "Yes"], str, (), "merge")
    {'Yes': 'yes'}
    """
    if all(map(_CODE.fullmatch, states)):
        return {}
    require_values(states, place, keep)
    commented = [state for state in states if state[:1] == "#"]
    for state in commented if len(commented) < len(states) else ():
        if state not in keep:
            raise not_data(place(state), state, "may start a comment")
    seen: dict[str, str] = {}
    merged = {}
    for state in states if spellings != "distinct" else ():
        if (first := seen.setdefault(state_key(state), state)) != state:
            if spellings is None:
                raise InputError(
                    f"{place(state)}: column {quote(name)} has both {first[:40]!a} and "
                    f"{state[:40]!a}; say whether they are one state, with --spellings merge "
                    "or --spellings distinct"
                )
            merged[state] = first
    return merged


def check_strays(name: str, states: Collection[str], place: Place, keep: Container[str]) -> None:
    """Refuse a word among numbers, and 99 or -999 among small ones. `None` and `5+` are states."""
    if len(states) < 3:
        return
    words = list(filterfalse(_DECIMAL.fullmatch, filterfalse(str.isdecimal, states)))
    if len(states) - len(words) <= max(1, len(words)):
        return
    strays = [word for word in words if not _AMONG_NUMBERS.match(word)]
    codes = [state for state in states if "99" in state and _NINES.fullmatch(state)]
    if len(codes) == 1 and all(map(_SMALL.fullmatch, set(states).difference(words, codes))):
        strays += codes
    for state in strays:
        if state not in keep:
            cause = f"stands out among the numbers of column {quote(name)}"
            raise not_data(place(state), state, cause)


def check_margins(
    columns: Sequence[Sequence[str]],
    counts: Sequence[int],
    place: Callable[[int], str],
    keep: Container[str],
) -> None:
    """Refuse a row of a table of counts that adds up other rows. `place` takes a row's number."""
    total = sum(counts)
    for column in columns:
        for state in summaries(dict.fromkeys(column)):
            if state in keep:
                continue
            share = sum(k for cell, k in zip(column, counts, strict=True) if cell == state)
            # A margin has half of the sum, and a grand total stands alone at the end.
            alone = column.count(state) == 1
            if is_total(state) or 2 * share == total or (alone and state == column[-1]):
                raise not_data(place(column.index(state)), state, "looks like a row of totals")
    for row in (0, len(counts) - 1) if len(counts) > 3 and len(columns) > 1 else ():
        cells = [column[row] for column in columns]
        unique = (column.count(column[row]) == 1 for column in columns)
        words = not any(cell in keep or cell.isdecimal() for cell in cells)
        if 2 * counts[row] == total and words and all(unique):
            raise not_data(place(row), cells[0], "starts a row that is the sum of the others")
