"""Claims given separately, as text: `a -> b; b -- c` and `a,b _||_ c | d`."""

import json
import re
from collections.abc import Iterable, Mapping

from . import Unreadable, quote

Claim = Mapping[str, list[str]]  # the texts given for each option

# Brackets and the signs of mathematics mean something to a reader, so no bare name holds them.
_SIGNS = r"""\s,;|#"<>{}\[\]()=←-⇿⟵-⟿—–⊥⫫⟂∣∪⟨⟩“”\u0338"""
_LETTER = rf"(?:(?!_\|\|_|--|->)[^{_SIGNS}])"
_NAME = rf""""(?:[^"\\\n]|\\.)*"|'[^'\n]*'|(?!['`]|∅(?!{_LETTER})){_LETTER}+"""
_TOKEN = re.compile(rf"({_NAME})|(#[^\r\n]*|_\|\|_|<-+>?|-+>|--+|[\r\n]|\S)")
_MARKS = {"⊥": "_||_", "\n": ";", "\r": ";", "→": "->", "←": "<-", "—": "--", "–": "--"}


def tokens(text: str) -> tuple[str, list[str]]:
    """The shape of a text, with `n` for each name and `#` for a comment, and its names as printed.

    >>> tokens("a → 'b c' # d")
    ('n -> n #', ['a', '"b c"'])
    """
    found = _TOKEN.findall(text)
    shape = ("n" if name else "#" if m[0] == "#" else _MARKS.get(m, m) for name, m in found)
    return " ".join(shape), [quote(_unquote(name)) for name, _ in found if name]


def _unquote(name: str) -> str:
    if name[0] != '"':
        return name[1:-1] if name[0] == "'" else name
    try:
        return str(json.loads(name, strict=False))
    except ValueError:
        raise Unreadable(f"bad escape in the name {name:.60}") from None


def names_in(text: str) -> list[str]:
    """The names of a text, without their quotes."""
    return [_unquote(name) for name, _ in _TOKEN.findall(text) if name]


def bare_names(text: str) -> list[str]:
    """The names of a text that are not in quotes."""
    return [name for name, _ in _TOKEN.findall(text) if name and name[0] not in "\"'"]


def read_set(text: str) -> list[str]:
    """The names in `a,b,c` or `∅`."""
    shape, names = tokens(text.strip())
    if not re.fullmatch("(n( , n)*|∅)?", shape) or len(set(names)) != len(names):
        raise Unreadable(f"cannot read {text!r:.60} as a set, such as a,b,c")
    return names


def graph_items(text: str) -> set[str]:
    """The vertices and edges of a graph, each in one standard spelling."""
    shape, names = tokens(text)
    remaining, items = iter(names), set()
    for part in shape.replace("#", "").split(";"):
        if not re.fullmatch(r"(n( (-+>|<-+|--+) n)*)?", part.strip()):
            raise Unreadable(
                f"cannot read the graph that was given, {text!r:.100}; write 'a -> b; b -- c', "
                "or use `imsets verify`, which reads other formats"
            )
        words = part.split()
        walk = [next(remaining) for _ in words[::2]]
        items.update(walk)
        for a, mark, b in zip(walk, words[1::2], walk[1:], strict=False):
            line = " -- ".join(sorted([a, b]))
            items.add(f"{a} -> {b}" if ">" in mark else f"{b} -> {a}" if "<" in mark else line)
    return items


def spelling(*sets: Iterable[str]) -> str:
    """One standard spelling: names sorted, and the lesser side first."""
    first, second, given = (",".join(sorted(names)) for names in sets)
    return " _||_ ".join(sorted([first, second])) + (f" | {given}" if given else "")


def statement_text(*sets: Iterable[str]) -> str:
    """The standard spelling of the statement with these three sets of names."""
    return spelling(*(map(quote, names) for names in sets))


def read_statement(text: str) -> str:
    """The standard spelling of a statement given as text."""
    shape, names = tokens(text)
    side = r"(n(?: , n)*|\{ n(?: , n)* \})"
    found = re.fullmatch(rf"{side} _\|\|_ {side}(?: \|(?: {side}| ∅| \{{ \}})?)?", shape)
    if not found or len(set(names)) != len(names):
        raise Unreadable(f"cannot read {text!r:.100} as 'a,b _||_ c | d', with disjoint sets")
    i, j = found[1].count("n"), found[2].count("n")
    return spelling(names[:i], names[i : i + j], names[i + j :])
