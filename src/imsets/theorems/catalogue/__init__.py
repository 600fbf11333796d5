"""The numbered claims of three papers, each as a conjecture.

`kt` is Kashimura and Takemura, *Standard imsets for undirected and chain graphical models*, and
`xy` is Xi and Yoshida, *The characteristic imset polytope of Bayesian networks with ordered nodes*.
`he` is Hu and Evans, *Towards standard imsets for maximal ancestral graphs*.
"""

from collections.abc import Iterable
from dataclasses import replace
from fnmatch import fnmatchcase
from importlib import import_module
from importlib.util import find_spec
from pkgutil import iter_modules
from typing import Any, NamedTuple

from imsets.runtime.errors import InputError, suggestion
from imsets.theorems.catalogue.entry import ENTRIES, Entry
from imsets.theorems.conjecture import Result
from imsets.theorems.engine import sweep

EXHAUSTIVE_N = 6  # the most vertices that one machine covers in full; more are sampled
NO_CDD = "needs pycddlib"


class Finding(NamedTuple):
    """An entry and what came of it."""

    entry: Entry
    result: Result

    @property
    def is_surprise(self) -> bool:
        """Whether the entry was refuted without being a known erratum."""
        return self.result.verdict == "refuted" and self.entry.erratum is None


def entries(ids: Iterable[str] | str = ()) -> list[Entry]:
    """The entries with these IDs, or all, in the papers' order. `kt` and `xy-4.*` select many.

    >>> [entry.id for entry in entries("kt-4.7*")]
    ['kt-4.7', 'kt-4.7-corrected']
    """
    for module in iter_modules(__path__):  # each one registers its entries
        import_module(f"{__name__}.{module.name}")
    chosen: set[str] = set()
    for wanted in ([ids] if isinstance(ids, str) else list(ids)) or ["*"]:
        pattern = wanted.strip().lower()
        matches = [id for id in ENTRIES if fnmatchcase(id, pattern) or id[:2] == pattern]
        if not matches:
            nearest = suggestion(wanted, sorted(ENTRIES))
            hint = f"did you mean {nearest}? " if nearest else ""
            raise InputError(f"no entry {wanted!r}; {hint}`imsets theorems --list` shows them all")
        chosen.update(matches)
    return [ENTRIES[id] for id in sorted(chosen, key=_place)]


def _place(id: str) -> tuple[object, ...]:
    paper, number, *part = id.split("-")
    if not number[0].isdigit():  # a claim that is known by a name
        return paper, [], [number, *part]
    return paper, [int(digits) for digits in number.split(".")], part


def check_theorems(
    ids: Iterable[str] | str = (),
    max_n: int | None = None,
    *,
    exhaustive_n: int = EXHAUSTIVE_N,
    **options: Any,
) -> list[Finding]:
    """Check entries on up to `max_n` vertices, with the options of `sweep`.

    By default that is 4, or for an erratum and its correction the size at which it first fails.

    >>> [finding.result.verdict for finding in check_theorems("kt-4.7*", 4)]
    ['holds', 'holds']
    """
    chosen = entries(ids)
    runnable = [entry for entry in chosen if not entry.needs_cdd or find_spec("cdd")]
    conjectures = [entry.conjecture for entry in runnable]
    if max_n is None:
        conjectures = [replace(entry.conjecture, limit=entry.default_n) for entry in runnable]
        max_n = max(entry.default_n for entry in chosen)
    results = {r.name: r for r in sweep(conjectures, max_n, exhaustive_n=exhaustive_n, **options)}
    return [
        Finding(entry, results.get(entry.id, Result(entry.id, coverage=NO_CDD))) for entry in chosen
    ]
