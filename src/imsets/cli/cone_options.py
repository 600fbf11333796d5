"""Arguments and printing that the commands about imsets and statements share."""

from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any

from imsets.certificates.certificate import Certificate
from imsets.certificates.explain import BRIEF
from imsets.cli import common
from imsets.cli.notes import note
from imsets.formats.bits import read_bits
from imsets.formats.names import named_variables
from imsets.runtime.budget import DEFAULT_TIME_LIMIT
from imsets.runtime.errors import InputError, Undecided

if TYPE_CHECKING:
    from imsets.algebra.distribution import Distribution

IMSET_HELP = (
    "a file (JSON, a table or a vector), - for standard input, or text: 'u<a,b|c> + 2 u<a,c>'"
)


def add_imset(parser: ArgumentParser, *names: str) -> None:
    """Add IMSET arguments with these names."""
    for name in names:
        parser.add_argument(name, metavar="IMSET", help=IMSET_HELP)


def add_search(parser: ArgumentParser, *, variables: bool = True) -> None:
    """Add `--time-limit`, `--full`, `-o` and, unless there is a graph anyway, `--variables`."""
    if variables:
        parser.add_argument(
            "--variables", metavar="A,B,...", help="all the variables, which lets ab stand for a,b"
        )
    late = "give up, with exit status 3, after this long (%(default)g)"
    common.add_time_limit(parser, late, DEFAULT_TIME_LIMIT)
    parser.add_argument("--full", action="store_true", help="leave nothing out")
    common.add_output(parser)


def add_premises(parser: ArgumentParser, spellings: bool = False, given: str = "") -> None:
    """Add `--given`, `--given-file`, `--given-bits` and `--graph`."""
    add = parser.add_argument
    many: dict[str, Any] = {"action": "extend", "nargs": "+", "default": []}
    add("--given", metavar="STATEMENT", help=given or f"premises, {common.STATEMENT_HELP}", **many)
    add("--given-file", metavar="FILE", type=Path, help="premises, one on each line", **many)
    text = "premises as CInet's string, with 0 where one holds; or its file"
    add("--given-bits", metavar="BITS", help=text)
    add("--graph", help=f"take a graph's statements as premises: {common.GRAPH_HELP}")
    common.add_graph(parser, spellings=spellings)


def add_axioms(parser: ArgumentParser, purpose: str) -> None:
    """Add `--axioms`, which may be repeated."""
    systems = "semigraphoid, graphoid, compositional-graphoid, gaussoid, or a file of rules"
    parser.add_argument(
        "--axioms", metavar="NAME|FILE", action="append", help=f"{purpose}: {systems}"
    )


def premises_of(args: Namespace) -> dict[str, Any]:
    """The library's keywords for the options of `add_premises` and `add_search`."""
    if args.graph is None and (args.moral or args.format):
        raise InputError("--moral and --format need --graph")
    graph = None if args.graph is None else common.graph_of(args, args.graph)
    given, variables = [*args.given, *args.given_file], args.variables
    if args.given_bits is not None:
        if graph is not None and variables is None:
            raise InputError("with --graph, --given-bits needs --variables, for their order")
        model = read_bits(args.given_bits, variables and named_variables(variables))
        given, variables = [*given, *model], model.variables
    return {"given": given, "graph": graph, "variables": variables, "time_limit": args.time_limit}


def table_of(args: Namespace) -> "Distribution | None":
    """The distribution that `--table` names."""
    if args.table is None:
        return None
    from imsets.formats.distribution import read_distribution

    return read_distribution(args.table, **common.options(args, "missing", "keep", "spellings"))


def announce_undecided(args: Namespace, error: Undecided, question: str) -> int:
    """Print and save the refutation of a weaker question, which cannot pass for an answer."""
    if (certificate := error.certificate) is None:
        raise error
    checked = common.certify(args, certificate)
    data = {"holds": None, "counterexample": None, "error": str(error), "status": 3}
    lines = [certificate.explain(None if args.full else BRIEF), checked]
    common.report(args, data | {question: certificate.data()}, lines)
    note(f"undecided: {error}")
    return 3


def announce(args: Namespace, certificate: Certificate, whole: bool = False) -> None:
    """Check a certificate, save it if asked to, and print it; `whole` leaves nothing out."""
    checked = common.certify(args, certificate)

    def lines() -> Iterator[str]:
        yield certificate.explain(None if whole or args.full else BRIEF)
        yield checked

    common.report(args, certificate.data, lines())
