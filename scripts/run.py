"""Run `imsets` from a clone, installing it if need be: `python3 scripts/run.py COMMAND ...`."""

import os
import re
import sys

from setup import PYTHON, install

# The command lines that need each extra.
NEEDS = {
    "cone": r"cone .*\b(facets|faces) .*\b[234] |polytope .*--(skeleton|hull)"
    r"|theorems (?!.*--list)(.*\bxy|(?!.*\bkt\b))",
    "dask": r"theorems .*--scheduler",
    "draw": r"draw (?!.*(--to[ =]dot|(-o ?|--output[ =]).*\.(dot|gv)) )",
    "learn": r"learn ",
}


def extras_for(words: list[str]) -> list[str]:
    """The extras that a command needs."""
    if {"-h", "--help"} & set(words):
        return []
    line = "".join(f"{word} " for word in words if word != "--json")
    return [extra for extra, pattern in NEEDS.items() if re.match(pattern, line, re.I | re.S)]


if __name__ == "__main__":
    install(*extras_for(sys.argv[1:]))
    os.execv(PYTHON, [PYTHON, "-m", "imsets", *sys.argv[1:]])
