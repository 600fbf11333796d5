"""`imsets model GRAPH`."""

from argparse import ArgumentParser, Namespace
from itertools import islice

from imsets.cli import common
from imsets.graphs.model import model


def configure(parser: ArgumentParser) -> None:
    common.add_graph(parser, "graph")
    parser.add_argument(
        "--elementary", action="store_true", help="only those of the form a _||_ b | C"
    )
    common.add_number(parser, "--first", "stop after N")


def run(args: Namespace) -> int:
    graph = common.graph_of(args, args.graph)
    statements = map(str, islice(model(graph, args.elementary), args.first))
    common.report(args, lambda: {"statements": common.listed(statements, "statements")}, statements)
    return 0
