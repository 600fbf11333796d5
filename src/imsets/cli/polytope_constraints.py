"""The options that describe a family of ordered DAGs, shared by `polytope` and `learn`."""

import re
from argparse import ArgumentParser, Namespace
from collections.abc import Iterable
from functools import partial

from imsets.algebra.notation import NAME, unquote
from imsets.cli.common import natural
from imsets.formats import read_chain_graph, read_graph
from imsets.formats.graph import is_graph_text
from imsets.polytope.family import Arrow, OrderedFamily
from imsets.runtime.errors import InputError

_ORDER = re.compile(rf"({NAME})|[\s,<]+|(.)")
_ITEM = re.compile(rf"#.*|((?:{NAME}|[^;#\n])+)")


def add_constraints(parser: ArgumentParser, order_help: str = "the nodes, parents first") -> None:
    """Add `--order`, `--fix`, `--forbid` and `--max-parents`."""
    group = parser.add_argument_group("the family of DAGs")
    group.add_argument("--order", metavar="a,b,c", help=order_help)
    for option, text in (
        ("--fix", "edges that every graph has, such as 'a -> c', or a graph file; repeats"),
        ("--forbid", "edges that no graph has; 'a -- b' forbids both directions; repeats"),
    ):
        group.add_argument(option, action="append", default=[], metavar="EDGES", help=text)
    group.add_argument(
        "--max-parents", type=natural, metavar="K", help="the most parents, fixed ones included"
    )


def parse_order(text: str) -> list[str]:
    """The names in `a,b,c`, `a b c` or `a < b < c`.

    >>> parse_order('a, "blood pressure", c')
    ['a', 'blood pressure', 'c']
    """
    names = []
    for word, other in _ORDER.findall(text):
        if other:
            raise InputError(
                f"--order: unexpected {other!r}; write a,b,c, with unusual names in double quotes"
            )
        if word:
            names.append(unquote(word))
    return names


def _pieces(source: str) -> list[str]:
    """Each item of the text form alone, since forbidden edges may form cycles."""
    if not is_graph_text(source) or re.search(r"[{\[]", source):
        return [source]
    return [f"{item};" for item in _ITEM.findall(source) if item.strip()]


def _arrows(option: str, sources: Iterable[str], args: Namespace) -> list[Arrow]:
    arrows, read = [], partial(read_graph, missing=args.missing, keep=args.keep)
    for source in sources:
        try:
            edges = [
                edge
                for piece in _pieces(source)
                for edge in read_chain_graph(read(piece), "a constraint on DAGs").edges()
            ]
        except InputError as error:
            raise InputError(f"{option}: {error}") from None
        if not edges and is_graph_text(source):
            raise InputError(f"{option}: {source!r} has no edge; write 'a -> b'")
        lines = [(b, a) for a, mark, b in edges if mark == "--"]
        if lines and option == "--fix":
            raise InputError("--fix takes arrows, such as 'a -> b', and no undirected edges")
        arrows += [(a, b) for a, _, b in edges] + lines
    return arrows


def constraints_of(args: Namespace) -> tuple[list[Arrow], list[Arrow], int | None]:
    """The fixed arrows, the forbidden arrows and the bound on parents."""
    fixed, forbidden = _arrows("--fix", args.fix, args), _arrows("--forbid", args.forbid, args)
    return fixed, forbidden, args.max_parents


def family_of(args: Namespace, default_order: Iterable[str] = ()) -> OrderedFamily:
    """The family that the options of `add_constraints` describe."""
    order = default_order if args.order is None else parse_order(args.order)
    return OrderedFamily(order, *constraints_of(args))
