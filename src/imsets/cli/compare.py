"""`imsets compare IMSET IMSET`."""

from argparse import ArgumentParser, Namespace

from imsets.certificates.cone import compare
from imsets.cli import cone_options


def configure(parser: ArgumentParser) -> None:
    cone_options.add_imset(parser, "first", "second")
    parser.add_argument(
        "--subset", action="store_true", help="exit 0 if the first model merely lies in the second"
    )
    cone_options.add_search(parser)


def run(args: Namespace) -> int:
    found = compare(args.first, args.second, variables=args.variables, time_limit=args.time_limit)
    cone_options.announce(args, found)
    return 0 if (found.subset if args.subset else found.holds) else 1
