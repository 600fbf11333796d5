"""`imsets count`: the number of graphs, or of their equivalence classes."""

from argparse import ArgumentParser, Namespace

from imsets.algebra.notation import json_integer
from imsets.cli.common import natural, report
from imsets.graphs.generate import KINDS, count_graphs
from imsets.runtime.errors import InputError

_CLASSES = {"dag-classes": "dags", "chain-graph-classes": "chain-graphs"}


def configure(parser: ArgumentParser) -> None:
    kinds = [*KINDS, *_CLASSES]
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
    up_to = "markov" if args.kind in _CLASSES else None
    if args.unlabelled:
        if up_to:
            raise InputError(f"--unlabelled applies to {', '.join(KINDS)}")
        up_to = "isomorphism"
    count = count_graphs(_CLASSES.get(args.kind, args.kind), args.n, up_to)
    data = {"kind": args.kind, "n": args.n, "labelled": not args.unlabelled}
    report(args, {**data, "count": json_integer(count)}, [str(count)])
    return 0
