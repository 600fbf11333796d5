"""`imsets equivalent GRAPH GRAPH`."""

from argparse import ArgumentParser, Namespace

from imsets.certificates.equivalence import prove_equivalence
from imsets.cli import common
from imsets.cli.prove import add_form, class_note


def configure(parser: ArgumentParser) -> None:
    common.add_graph(parser, "first", "second")
    add_form(parser)
    common.add_output(parser)
    common.add_limit(parser)


def run(args: Namespace) -> int:
    first, second = common.graph_of(args, args.first), common.graph_of(args, args.second)
    certificate = prove_equivalence(first, second, compact=args.compact, limit=args.limit)
    checked = common.certify(args, certificate)
    data = {
        "equivalent": certificate.holds,
        "statement": certificate.statement and str(certificate.statement),
        "certified": True,
        "certificate": args.output,
    }
    common.report(args, data, lambda: [*class_note(first, second), certificate.explain(), checked])
    return 0 if certificate.holds else 1
