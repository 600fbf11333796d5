"""Bayesian networks in BIF and in Hugin's NET language.

Both are lists of blocks, `heading { body }`, and the headings hold the whole graph. The bodies,
with the probabilities, are passed over at the speed of a search for the next brace.
"""

import re
from collections.abc import Container, Iterator

from imsets.formats.common import error_at, excerpt, from_families
from imsets.graphs import Graph

# Strings and comments start only where a word can, so x"y, 50% and http://x stay words.
_STRING = r'"(?<![^\s(,|={;]")(?:[^"\\\n]|\\.)*+"'
_BIF_MARKS = re.compile(rf"\{{|\}}|{_STRING}|/(?<![^\s{{}}();,]/)(?:/.*|\*(?s:.*?)(?:\*/|\Z))")
_HUGIN_MARKS = re.compile(rf"\{{|\}}|{_STRING}|%(?<![^\s{{}}();]%).*")
_WORD = re.compile(rf"{_STRING}|\||[^\s,|]+")


def parse_bif(text: str, source: str) -> Graph:
    """Read BIF.

    >>> parse_bif("variable a {} variable b {} probability (a) {} probability (b | a) {}", "x.bif")
    <ChainGraph a -> b>
    """
    return _network(text, source, _BIF_MARKS, "network", "variable", "probability")


def parse_hugin(text: str, source: str) -> Graph:
    """Read a Hugin network of chance nodes.

    >>> parse_hugin("net {} node a {} node b {} potential (a) {} potential (b | a) {}", "x.net")
    <ChainGraph a -> b>
    """
    node = r"(?:(?:discrete|continuous)\s+)?node"
    return _network(text, source, _HUGIN_MARKS, "net", node, "potential")


def _network(
    text: str, source: str, marks: re.Pattern[str], network: str, variable: str, table: str
) -> Graph:
    heading = re.compile(
        rf"{network}\b[^\n]*|{variable}\s++(?P<name>[^\n]+)|{table}\s*\((?P<family>.*)\)",
        re.IGNORECASE | re.DOTALL,
    )
    declared, tables = [], []
    for words, line in _headings(text, source, marks):
        if not (match := heading.fullmatch(words)):
            cause = f"expected a variable or a {table} block, not {excerpt(words)}"
            if re.match(r"(discrete\s+)?(decision|utility|function|instance|class)\b", words):
                cause += "; only networks of chance variables are read"
            raise error_at(source, line, cause)
        if match["name"]:
            declared.append((_unquoted(match["name"]), line))
        elif match["family"] is not None:
            tables.append((match["family"], line))
    names = {name for name, _ in declared}
    families = []
    for family, line in tables:
        child, *parents = _words(family, names) or ["|"]
        # Early BIF has no bar, and the child comes first.
        if parents[:1] == ["|"]:
            del parents[0]
        elif parents and table == "potential":
            parents.append("|")
        if "|" in (child, *parents):
            raise error_at(source, line, f"expected (child | parents), not {excerpt(family)}")
        families.append((_unquoted(child), [_unquoted(word) for word in parents], line))
    return from_families(declared, families, source, f"{table} block")


def _headings(text: str, source: str, marks: re.Pattern[str]) -> Iterator[tuple[str, int]]:
    """The heading of each outermost block, without comments, and the line on which it starts."""
    depth = done = counted = 0
    line, heading = 1, list[str]()
    for match in marks.finditer(text):
        mark = match[0]
        if not depth:
            if mark == "}":
                line += text.count("\n", counted, match.start())
                raise error_at(source, line, "this } closes no block")
            piece = text[done : match.end() if mark[0] == '"' else match.start()]
            if not heading and (words := piece.lstrip(" \t\n;")):
                start = done + len(piece) - len(words)
                line, counted = line + text.count("\n", counted, start), start
                heading = [words]
            elif heading:
                heading.append(piece)
            if mark == "{":
                yield "".join(heading).strip(), line
                heading = []
        depth += (mark == "{") - (mark == "}")
        done = match.end()
    if depth:
        raise error_at(source, line, "this block is never closed; is the file cut short?")
    if rest := "".join(heading) or text[done:].lstrip(" \t\n;\x1a"):
        line += 0 if heading else text.count("\n", counted, len(text) - len(rest))
        raise error_at(source, line, f"expected a block in braces after {excerpt(rest)}")


def _words(family: str, names: Container[str]) -> list[str]:
    """Names and bars. Spaces separate names, except within one that was declared with them."""
    parts = [part.strip() for part in re.split(r"(\|)|,", family) if part and part.strip()]
    if all(part == "|" or part in names for part in parts):
        return parts
    return _WORD.findall(family)


def _unquoted(word: str) -> str:
    return word[1:-1].replace('\\"', '"') if len(word) > 1 and word[0] == word[-1] == '"' else word
