"""How names, numbers and sums are typed and printed."""

import json
import re
from collections.abc import Iterable
from itertools import islice

from imsets.runtime.errors import InputError

# Signs that come with text copied from a paper: arrows, dashes, bars, quotes and a striking slash.
TYPESET = "←-⇿⟵-⟿—–⊥⫫⟂∣∪⟨⟩“”\u0338"
_BARE = rf"""(?!')(?:[^-_\s,;|#"<>{{}}\[\]()={TYPESET}]++|_(?!\|\|_)|-(?![->]))++"""

# It matches even if it is never closed, so that no search starts again inside it.
QUOTED = r'"(?:[^"\\\n]|\\.)*"?'

# A name as typed: bare, in double quotes with JSON's escapes, or in single quotes.
NAME = rf"(?>{QUOTED}|'[^'\n]*'|{_BARE})"

DASH = re.compile("[-~‐‑‒―−─━➔-➾]+")  # legal within a name, but also typed for an edge

_is_bare = re.compile(_BARE).fullmatch


def unquote(token: str) -> str:
    """The name that a match of `NAME` stands for."""
    if token[0] == "'":
        return token[1:-1]
    if token[0] != '"':
        return token
    try:
        return str(json.loads(token, strict=False))
    except ValueError:
        cause = "needs its closing quotation mark, and each backslash written as \\\\"
        raise InputError(f"the name {token[:80]} {cause}") from None


def quote(name: str) -> str:
    """A name as it is typed, with nothing in it that a terminal would act on.

    >>> print(quote("a_1"), quote("blood pressure"), quote("<b>"))
    a_1 "blood pressure" "<b>"
    """
    if not name.isprintable():
        return json.dumps(name)
    if _is_bare(name) and name[0] not in "-`" and name[-1] not in "-_" and name != "∅":
        return name
    return json.dumps(name, ensure_ascii=False)


def quote_vertex(name: str) -> str:
    """A name in the text of a graph, where a bare `b-c` could be an edge."""
    typed = quote(name)
    return json.dumps(name, ensure_ascii=False) if typed == name and DASH.search(name) else typed


def abridged(items: Iterable[str], count: int, most: int | None, separator: str) -> str:
    """The first `most` of `count` items, joined, and how many were left out."""
    if most is None or count <= most + 1:
        return separator.join(items)
    return separator.join([*islice(items, most), f"... ({count - most:,} more)"])


def signed_sum(terms: Iterable[tuple[int, str]], count: int, most: int | None = None) -> str:
    """A sum of `count` multiples of symbols.

    >>> signed_sum([(1, "x"), (-2, "y")], 2)
    'x - 2 y'
    """
    parts = (
        ("- " if value < 0 else "+ ") + (symbol if abs(value) == 1 else f"{abs(value)} {symbol}")
        for value, symbol in terms
    )
    return abridged(parts, count, most, " ").removeprefix("+ ") or "0"


def json_integer(value: int) -> int | str:
    """An integer for JSON: a decimal string where a double would round it."""
    return value if abs(value) < 1 << 53 else str(value)
