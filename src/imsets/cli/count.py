"""`imsets count`: the number of graphs, or of their equivalence classes."""

from argparse import ArgumentParser, Namespace
from collections.abc import Callable
from functools import partial

from imsets.algebra.notation import json_integer
from imsets.cli.common import natural, report
from imsets.graphs.generate import KINDS, MIXED_KINDS, count_graphs


def _graphs(kind: str, n: int, unlabelled: bool) -> int:
    return count_graphs(kind, n, "isomorphism" if unlabelled else None)


def _classes(kind: str, n: int, unlabelled: bool) -> int:
    return count_graphs(kind, n, "both" if unlabelled else "markov")


# For each KIND, its count from N and --unlabelled.
_COUNTS: dict[str, Callable[[int, bool], int]] = {
    **{kind: partial(_graphs, kind) for kind in (*KINDS, *MIXED_KINDS)},
    **{f"{one}-classes": partial(_classes, f"{one}s") for one in ("dag", "chain-graph", "mag")},
}


def configure(parser: ArgumentParser) -> None:
    kinds = list(_COUNTS)
    parser.add_argument(
        "kind",
        choices=kinds,
        type=str.lower,
        metavar="KIND",
        help=f"{', '.join(kinds)}; classes are those of Markov equivalence",
    )
    parser.add_argument("n", type=natural, metavar="N", help="the number of vertices")
    parser.add_argument("--unlabelled", action="store_true", help="count graphs up to isomorphism")


def run(args: Namespace) -> int:
    count = _COUNTS[args.kind](args.n, args.unlabelled)
    data = {"kind": args.kind, "n": args.n, "labelled": not args.unlabelled}
    report(args, {**data, "count": json_integer(count)}, [str(count)])
    return 0
