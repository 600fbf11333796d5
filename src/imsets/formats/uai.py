"""The UAI format: a Bayesian or Markov network on the variables 0 to n - 1, given by scopes.

In a BAYES file, a scope lists the parents and then the child. In a MARKOV file it is a clique.
"""

from collections.abc import Iterator
from itertools import combinations, islice

from imsets.formats import common
from imsets.formats.common import error_at, excerpt
from imsets.graphs import Edge, Graph


class _Words:
    def __init__(self, text: str, source: str) -> None:
        self.source, self.line = source, 1
        self.rest = self._split(text)

    def _split(self, text: str) -> Iterator[str]:
        for number, line in enumerate(text.split("\n"), 1):
            if (words := line.partition("#")[0].split()) and words[0] != "c":
                self.line = number
                yield from words

    def number(self, what: str, below: int = 10**18) -> int:
        word = next(self.rest, "")
        if not (word.isascii() and word.isdecimal() and len(word) < 19 and int(word) < below):
            found = excerpt(word) if word else "the end of the file"
            raise error_at(self.source, self.line, f"expected {what}, not {found}")
        return int(word)


def parse_uai(text: str, source: str) -> Graph:
    """Read a model file. The tables are counted, which shows a miscounted preamble.

    >>> parse_uai("BAYES 2  2 2  2  1 0  2 0 1  2 .5 .5  4 1 0 0 1", "x.uai")
    <ChainGraph 0 -> 1>
    """
    words = _Words(text, source)
    kind = next(words.rest, "").upper()
    if kind not in ("BAYES", "MARKOV"):
        raise error_at(source, words.line, f"expected BAYES or MARKOV, not {excerpt(kind)}")
    n = words.number("the number of variables")
    sizes = [words.number("a number of states") for _ in range(n)]
    declared = [(str(v), words.line) for v in range(n)]
    scopes = []
    for _ in range(words.number("the number of functions")):
        length = words.number("the size of a scope", n + 1)
        scope = [words.number(f"a variable from 0 to {n - 1}", n) for _ in range(length)]
        scopes.append((scope, words.line))
    for scope, line in scopes:
        entries, size = words.number(f"the size of the table for line {line}"), 1
        for v in scope:
            size = min(size * sizes[v], 10**18)
        if entries != size or sum(1 for _ in islice(words.rest, size)) < size:
            raise error_at(source, words.line, f"the scope on line {line} needs {size} values")
    if extra := next(words.rest, ""):
        raise error_at(source, words.line, f"{excerpt(extra)} follows the last table")
    named = [([str(v) for v in scope], line) for scope, line in scopes if scope]
    if kind == "BAYES":
        families = ((scope[-1], scope[:-1], line) for scope, line in named)
        return common.from_families(declared, families, source, "table")
    common.check_size(source, edges=sum(len(s) * (len(s) - 1) // 2 for s, _ in named if len(s) > 2))
    edges: list[Edge] = [
        (a, "--", b, common.at(source, line)) for s, line in named for a, b in combinations(s, 2)
    ]
    return common.build(dict(declared), edges, source)
