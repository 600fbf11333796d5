"""Cells that stand for no value, as R, pandas, SQL, SAS, Weka and spreadsheets write them.

They are refused until the user says what they are: `missing` (`--missing`) leaves them out, and
`keep` (`--keep`) takes them as values. `None` is not among them, as real networks have that state.
What an empty cell means is left to each reader.
"""

import re
import shlex
from collections.abc import Callable, Collection, Iterable

from imsets.errors import InputError
from imsets.formats.common import excerpt

# Not in every letter case: Na is sodium, and Nan is a name.
_MARKER = re.compile(
    r"NA|na|(?i:#?n/a|n\.a\.?|<na>)|-?(?:NaN|nan|NAN)|NaT|NULL|null|\\N|\?+|\*+|\.+|-+|[–—…]"
    r"|#(?:DIV/0!|VALUE!|REF!|NAME\?|NUM!|NULL!|NV)"
)


def is_marker(cell: str) -> bool:
    """Whether some tool writes this for a value that it does not have.

    >>> [cell for cell in ("NA", "nan", "?", "*", "#N/A", "None", "Na", "") if is_marker(cell)]
    ['NA', 'nan', '?', '*', '#N/A']
    """
    return bool(_MARKER.fullmatch(cell))


def texts(values: Iterable[object]) -> list[str]:
    """The values of an option as cells. A single string or number is one value."""
    several = isinstance(values, Iterable) and not isinstance(values, str)
    return [str(value).strip() for value in (values if several else [values])]


class Missing:
    """What the user has said about such cells. `cell in it` tells whether one is left out.

    >>> said = Missing(missing=["NA"], keep=["?"])
    >>> "NA" in said, "?" in said
    (True, False)
    >>> said.require_values(["yes", "NA", "?", "*"], lambda cell: "t.csv, line 5")
    Traceback (most recent call last):
    imsets.errors.InputError: t.csv, line 5: '*' usually marks a missing value; ...
    """

    def __init__(self, missing: Iterable[object] = (), keep: Iterable[object] = ()) -> None:
        self.missing, self.keep = frozenset(texts(missing)), frozenset(texts(keep))
        if both := self.missing & self.keep:
            raise InputError(f"{excerpt(min(both))} is given to both --missing and --keep")

    def __contains__(self, cell: str) -> bool:
        return cell in self.missing

    def require_values(self, cells: Collection[str], place: Callable[[str], str]) -> None:
        """Refuse the first marker that is neither left out nor kept; `place` says where it is.

        Pass the distinct cells of a column, or the names of a graph: `-` beside `+` is a sign.
        """
        for cell in filter(_MARKER.fullmatch, cells):
            if cell in self.missing or cell in self.keep or (cell[0] == "-" and "+" in cells):
                continue
            value = f"={cell}" if cell[0] == "-" else f" {shlex.quote(cell)}"
            raise InputError(
                f"{place(cell)}: {excerpt(cell)} usually marks a missing value; leave it out "
                f"with --missing{value}, or take it as a value with --keep{value} "
                "(in Python, missing= or keep=)"
            )
