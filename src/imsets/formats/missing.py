"""What the user says of cells that stand for no value, such as R's `NA`.

They are refused until `missing` (`--missing`) leaves them out, or `keep` (`--keep`) takes them as
values. What an empty cell means is left to each reader.
"""

from collections.abc import Collection, Iterable

from imsets.algebra.states import Place, require_values, state_key, texts
from imsets.algebra.states import is_marker as is_marker
from imsets.formats.common import excerpt
from imsets.formats.table import is_number
from imsets.runtime.errors import InputError


class Missing:
    """The two options. `cell in it` tells whether a cell is left out; -9 stands for -9.0 too.

    >>> said = Missing(missing=["NA"], keep=["?"])
    >>> "NA" in said, "?" in said
    (True, False)
    >>> said.require_values(["yes", "NA", "?", "*"], lambda cell: "t.csv, line 5")
    Traceback (most recent call last):
    imsets.runtime.errors.InputError: t.csv, line 5: '*' usually marks a missing value; ...
    """

    def __init__(self, missing: Iterable[object] = (), keep: Iterable[object] = ()) -> None:
        self.missing, self.keep = frozenset(texts(missing)), frozenset(texts(keep))
        if both := self.missing & self.keep:
            raise InputError(f"{excerpt(min(both))} is given to both --missing and --keep")
        self._numbers = set(map(_number, self.missing)) - {None}

    def __contains__(self, cell: str) -> bool:
        return cell in self.missing or (bool(self._numbers) and _number(cell) in self._numbers)

    def require_values(self, cells: Collection[str], place: Place) -> None:
        """Refuse the first marker that is neither left out nor kept; `place` says where it is.

        Pass the distinct cells of a column, or the names of a graph: `-` beside `+` is a sign.
        """
        require_values(cells, place, self.missing | self.keep)


def _number(cell: str) -> str | None:
    return state_key(cell) if is_number(cell.replace(",", ".")) else None
