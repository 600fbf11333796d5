"""`imsets classify IMSET`, and `imsets classify --graph GRAPH`."""

from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from typing import Any

from imsets.certificates.cone import classify
from imsets.certificates.cone_models import imset_model
from imsets.certificates.explain import BRIEF, terminal_lines
from imsets.cli import common, cone_options
from imsets.cli.notes import note
from imsets.formats.imset import read_imset
from imsets.runtime.budget import Budget
from imsets.runtime.errors import InputError


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("imset", nargs="?", metavar="IMSET", help=cone_options.IMSET_HELP)
    text = "take this graph's imset, and say whether it has the graph's model too"
    parser.add_argument("--graph", help=f"{text}: {common.GRAPH_HELP}")
    common.add_graph(parser)
    parser.add_argument("--model", action="store_true", help="list its elementary statements too")
    parser.add_argument("--model-output", metavar="CERT", help="write the model's certificate here")
    common.add_bits(parser)
    cone_options.add_search(parser)


def _of_graph(args: Namespace) -> int:
    from imsets.certificates.cone_perfect import classify_graph

    if args.variables or args.bits or args.model or args.model_output is not None:
        raise InputError(
            "--variables, --bits and the --model options go with an IMSET, not --graph"
        )
    graph = common.graph_of(args, args.graph)
    cone_options.announce(args, classify_graph(graph, time_limit=args.time_limit))
    return 0


def run(args: Namespace) -> int:
    if (args.imset is None) == (args.graph is None):
        raise InputError("give either an IMSET or --graph GRAPH")
    if args.graph is not None:
        return _of_graph(args)
    if args.moral or args.format or args.all_observed:
        raise InputError("--moral, --format and --all-observed need --graph")
    imset = read_imset(args.imset, args.variables)
    budget = Budget(args.time_limit)
    certificate = classify(imset, time_limit=args.time_limit)
    wanted = args.model or args.bits or args.model_output is not None
    model = None
    if wanted and certificate:
        if not (left := budget.left()):
            raise budget.spent()
        model = imset_model(imset, time_limit=left)
    checked = [common.certify(args, certificate)]
    if model is not None:
        saved = common.certify(Namespace(output=args.model_output), model)
        checked += [saved] * (args.model_output is not None)

    if args.bits and model is not None:
        common.report_bits(args, imset.variables, model.statements)
        return 0

    def data() -> dict[str, Any]:
        listed = None if model is None else model.data()["statements"]
        return certificate.data() | ({"model": listed} if wanted else {})

    def lines() -> Iterator[str]:
        yield certificate.explain(None if args.full else BRIEF)
        if model is not None:
            yield from terminal_lines(imset.variables, model.explanation()[1:], None)
        elif wanted:
            yield "Only a structural imset has a model."
        yield from checked

    common.report(args, data, lines())
    if model is None and args.model_output is not None:
        note(f"there is no model, so {args.model_output} was not written")
        return 1
    return 0
