"""A user's sweep. 0.1.0 ran it under Python 3.11 until Ctrl-C, and left own_predicate.json."""

import os
import sys

from imsets import Statement, check, prove, separated

STATEMENT = Statement("a", "b")


def claim(graph):
    print("evaluated")
    if len(graph.edges()) == 4 and os.getenv("INTERRUPT"):
        raise KeyboardInterrupt
    return len(graph) < 2 or prove(graph, STATEMENT).holds == separated(graph, STATEMENT)


if __name__ == "__main__":
    print(check(claim, "dags", 4, workers=1, checkpoint=sys.argv[1]).cases)
