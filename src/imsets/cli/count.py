"""`imsets count`: the number of graphs, of their equivalence classes, or of models."""

from argparse import ArgumentParser, Namespace
from collections.abc import Callable
from functools import partial

from imsets.algebra.notation import json_integer
from imsets.axioms.rules import MODEL_KINDS
from imsets.cli.common import natural, report
from imsets.cli.cone_options import add_axioms
from imsets.graphs.generate import KINDS, MIXED_KINDS, count_graphs
from imsets.runtime.errors import InputError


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
    kinds = [*_COUNTS, *MODEL_KINDS, "models"]
    parser.add_argument(
        "kind",
        choices=kinds,
        type=str.lower,
        metavar="KIND",
        help=f"{', '.join(kinds)}; classes are those of Markov equivalence, "
        "and models are those of --axioms",
    )
    parser.add_argument("n", type=natural, metavar="N", help="the number of vertices or variables")
    parser.add_argument("--unlabelled", action="store_true", help="count up to isomorphism")
    parser.add_argument("--list", action="store_true", help="list the models, one on each line")
    add_axioms(parser, "the rules that `models` obey")


def _models(args: Namespace) -> int:
    from imsets.theorems import Models

    kind, up_to = None if args.axioms else args.kind, "isomorphism" if args.unlabelled else None
    family = Models(kind, up_to, axioms=args.axioms)
    listed = family.all(args.n) if args.list else None
    data = {"kind": args.kind, "n": args.n, "labelled": not up_to, "count": family.count(args.n)}
    if listed is None:
        report(args, data, [str(data["count"])])
    else:
        report(
            args, lambda: data | {"models": [list(map(str, m)) for m in listed]}, map(str, listed)
        )
    return 0


def run(args: Namespace) -> int:
    if (args.kind == "models") != bool(args.axioms):
        raise InputError("`models` and --axioms go together: imsets count models N --axioms FILE")
    if args.axioms or args.kind in MODEL_KINDS:
        return _models(args)
    if args.list:
        raise InputError("--list is for models; in Python, `all_graphs` lists graphs")
    count = _COUNTS[args.kind](args.n, args.unlabelled)
    data = {"kind": args.kind, "n": args.n, "labelled": not args.unlabelled}
    report(args, {**data, "count": json_integer(count)}, [str(count)])
    return 0
