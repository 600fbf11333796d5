"""Text with two readings. A certificate must not choose one by having a variable of that name."""

import re
from unicodedata import is_normalized

from . import Unreadable
from .text import Claim, bare_names, names_in, tokens

_SET = "a set, which is written with commas"


def require_one_reading(claim: Claim) -> None:
    """Refuse text that can be read here, but that people and `imsets` may read otherwise."""
    for text in (text for texts in claim.values() for text in texts):
        if not ("".join(text.split()).isprintable() and is_normalized("NFC", text)):
            raise Unreadable(
                f"{text!a:.100} has an invisible character or a separate accent; "
                "type it again, or write that name in double quotes with \\u escapes"
            )
    for text in claim.get("graph", ()):
        _require_plain_graph(text)
    if "graph" not in claim:  # otherwise its vertices settle what a word is
        statements = [text for key in ("given", "then", "statement") for text in claim.get(key, ())]
        imsets = list(map(_sets_of, claim.get("imset", ())))
        for texts in (statements, imsets, *([text] for text in imsets)):
            _require_whole(texts)


def _require_plain_graph(text: str) -> None:
    """Beside b or c, the word b-c may be an edge. So may a row `b;c` of a text with no edges."""
    words = set(bare_names(text))
    for word in sorted(words):
        if "-" in word and not words.isdisjoint(word.split("-")):
            raise _doubtful(word, "an edge, which is written -- or ->")
    shape, _ = tokens(text)
    if "-" not in shape and "n ; n" in shape:
        rows = [row for line in text.splitlines() if (row := tokens(line)[1])]
        if len(rows) > 1 and max(map(len, rows)) > 1:
            raise Unreadable("a graph with no edges goes on one line, or it could be a table")


def _sets_of(text: str) -> str:
    """An imset less its weights. With no comma, even δ{"ab"} may be a pair; δ{0} may be empty."""
    listed = re.sub(r"(?:^|[-+])[\s0-9*]*+(?:u<|[δd]\{)", " ", text)
    names = names_in(listed)
    long = [name for name in names if name.isalnum() and len(name) > 1]
    if long and "," not in text:
        raise Unreadable(f"{long[0]:.60} could be one name or {_SET}")
    if 0 < names.count("0") == len(re.findall(r"""[δd]\{\s*["']?0["']?\s*\}""", text)):
        raise Unreadable("δ{0} could be the empty set, which is written δ{}")
    return listed


def _require_whole(texts: list[str]) -> None:
    """Beside a and b, the word ab may be a set. Beside 10, the word 12 is a number."""
    names = {name for text in texts for name in names_in(text)}
    long = {word for text in texts for word in bare_names(text) if len(word) > 1}
    spelt = {word for word in long if len(set(word)) == len(word) and names.issuperset(word)}
    if doubtful := spelt if spelt == long else set(filter(str.isalpha, spelt)):
        raise _doubtful(min(doubtful), _SET)


def _doubtful(word: str, other: str) -> Unreadable:
    return Unreadable(f"{word:.60} could be one name, which goes in double quotes, or {other}")
