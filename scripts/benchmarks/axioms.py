"""Axiom systems: all models on 4 variables, and checked closures on 10, each in a new process."""

import sys
from itertools import combinations

from benchmarks import duration, table, timed
from imsets.axioms.rules import MODEL_KINDS

NAMES = "abcdefghij"


def _given_the_rest(pairs: list[tuple[str, str]]) -> list[str]:
    return [f"{a} _||_ {b} | {','.join(v for v in NAMES if v not in (a, b))}" for a, b in pairs]


PAIRS = list(combinations(NAMES, 2))
SHAPES = {
    "every pair given the rest (the full model)": _given_the_rest(PAIRS),
    "pairwise Markov, a path": _given_the_rest([(a, b) for a, b in PAIRS if a + b not in NAMES]),
    "pairwise Markov, a star": _given_the_rest([(a, b) for a, b in PAIRS if a != "a"]),
    "a chain of independent variables (the full model)": [
        f"{NAMES[i]} _||_ {','.join(NAMES[:i])}" for i in range(1, 10)
    ],
    "two blocks": ["a,b,c,d,e _||_ f,g,h,i,j"],
}


def _seconds(*words: str) -> str:
    from subprocess import DEVNULL, run

    command = [sys.executable, "-m", "imsets", *words]
    return duration(timed(lambda: run(command, stdout=DEVNULL, check=True)))


if __name__ == "__main__":
    rows = ([kind, _seconds("count", kind, "4", "--list")] for kind in MODEL_KINDS)
    table(["all models on 4 variables, listed", "time"], rows)
    print()
    closing = "closure", "--axioms", "graphoid", "--given"
    rows = ([shape, _seconds(*closing, *given)] for shape, given in SHAPES.items())
    table(["graphoid closure on 10 variables, checked and printed", "time"], rows)
