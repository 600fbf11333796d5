"""`imsets least GRAPH`."""

from argparse import ArgumentParser, Namespace

from imsets.certificates.cone_least import least_imset
from imsets.cli import common, cone_options
from imsets.cli.notes import note


def configure(parser: ArgumentParser) -> None:
    common.add_graph(parser, "graph")
    cone_options.add_search(parser, variables=False)


def run(args: Namespace) -> int:
    certificate = least_imset(common.graph_of(args, args.graph), time_limit=args.time_limit)
    cone_options.announce(args, certificate, whole=True)
    if not certificate.least:
        cause = f"the degree was not proved least in {args.time_limit:g} s"
        note(f"undecided: {cause}; --time-limit allows more")
    return 0 if certificate.least else 3
