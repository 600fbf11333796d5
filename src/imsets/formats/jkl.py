"""Local scores in the `.jkl` format (Jaakkola's), which GOBNILP and BLIP read and write.

The first line has the number of variables. Each variable then has a line with its name and its
number of parent sets, and a line for each set: the score, the number of parents, and their names.
"""

import re
from decimal import Decimal
from itertools import islice

from imsets.algebra.notation import quote
from imsets.algebra.spelling import require_one_spelling
from imsets.formats.common import error_at, excerpt, unfenced
from imsets.polytope.family import MAX_NODES
from imsets.runtime.errors import InputError, Undecided
from imsets.runtime.files import extension

_COUNT = re.compile(r"[0-9]{1,12}")
_SCORE = re.compile(r"[+-]?(?=\.?[0-9])[0-9]{0,200}(?:\.[0-9]{0,400})?(?:[eE][+-]?0*[0-9]{1,2})?")
_IGNORED = r"(?:\s+|#.*|```\w*)*+"
_START = re.compile(rf"{_IGNORED}[0-9]+[ \t]*\n{_IGNORED}\S+[ \t]+[0-9]+[ \t]*\n")

Line = tuple[int, str]


def is_jkl(text: str, source: str) -> bool:
    """Whether a file is named as local scores, or starts as they do."""
    return extension(source) == "jkl" or bool(_START.match(text))


def parse_scores(text: str, source: str) -> tuple[list[str], list[dict[int, Decimal]]]:
    """The names, and each one's scores by mask of parents. Names 0, 1, ... are put in that order.

    >>> parse_scores("2\\n0 1\\n-2.5 0\\n1 2\\n-3 0\\n-0.1 1 0", "two.jkl")
    (['0', '1'], [{0: Decimal('-2.5')}, {0: Decimal('-3'), 1: Decimal('-0.1')}])
    """
    blocks = _blocks(text, source)
    if len(blocks) > MAX_NODES:
        raise Undecided(f"{source} has more than {MAX_NODES:,} variables, the limit")
    require_one_spelling(blocks, source)
    numbers = [str(v) for v in range(len(blocks))]
    names = numbers if set(numbers) == set(blocks) else list(blocks)
    bits = {name: 1 << v for v, name in enumerate(names)}
    tables = []
    for name in names:
        table: dict[int, Decimal] = {}
        for line, row in blocks[name]:
            score, *words = row.split()
            try:
                parents = _parents(words, bits, name)
                if not _SCORE.fullmatch(score):
                    raise InputError(f"the score {excerpt(score)} is not a decimal number in range")
                if table.setdefault(parents, Decimal(score)) != Decimal(score):
                    raise InputError(f"this parent set of {quote(name)} already has another score")
            except InputError as error:
                raise error_at(source, line, str(error)) from None
        tables.append(table)
    return names, tables


def _blocks(text: str, source: str) -> dict[str, list[Line]]:
    """Each variable's lines of scores."""
    rows = enumerate(map(str.strip, unfenced(text).split("\n")), 1)
    lines = ((line, row) for line, row in rows if row and row[0] != "#")
    first, count = next(lines, (1, ""))
    if not (_COUNT.fullmatch(count) and int(count)):
        raise error_at(source, first, f"expected the number of variables, not {excerpt(count)}")
    blocks: dict[str, list[Line]] = {}
    for line, row in lines:
        name, *size = row.split()
        if len(blocks) == int(count):
            raise error_at(source, line, f"more follows the {count} variables of line {first}")
        if len(size) != 1 or not _COUNT.fullmatch(size[0]):
            cause = f"expected a variable and its number of parent sets, not {excerpt(row)}"
            raise error_at(source, line, cause)
        if name in blocks:
            raise error_at(source, line, f"the variable {quote(name)} is listed a second time")
        blocks[name] = list(islice(lines, int(size[0])))
        if len(blocks[name]) < int(size[0]):
            cause = f"{size[0]} parent sets are announced, but {len(blocks[name])} lines follow"
            raise error_at(source, line, cause)
    if len(blocks) < int(count):
        raise error_at(source, first, f"{count} variables are announced, but {len(blocks)} follow")
    return blocks


def _parents(words: list[str], bits: dict[str, int], child: str) -> int:
    if not words or words[0] != str(len(words) - 1):
        raise InputError("expected a score, the number of parents, and that many parents")
    try:
        mask = sum(map(bits.__getitem__, words[1:]))
    except KeyError as error:
        raise InputError(f"the parent {quote(error.args[0])} is not a variable") from None
    if mask.bit_count() < len(words) - 1 or mask & bits[child]:
        raise InputError(f"the parents must differ from each other and from {quote(child)}")
    return mask
