"""`imsets learn`: the optimal DAG for data and a node order."""

import re
from argparse import ArgumentParser, Namespace
from collections.abc import Iterable, Iterator
from itertools import permutations
from typing import Any

from imsets.algebra.notation import NAME, quote
from imsets.cli import common
from imsets.cli.polytope_constraints import add_constraints, constraints_of, parse_order
from imsets.formats import format_graph, write_graph
from imsets.learning import (
    Learned,
    LocalScore,
    OutOfTime,
    TieredFamily,
    data_vector,
    greedy,
    optimum,
)
from imsets.learning.sources import default_time_limit, local_score
from imsets.polytope.family import Arrow
from imsets.runtime.budget import Budget
from imsets.runtime.errors import InputError, Undecided
from imsets.runtime.files import extension

_NAMES = rf"(?:{NAME}|[^{{}}\[\]])*+"
MAX_UNJOINED = 1400  # names in [...]; they forbid two million edges

_PART = re.compile(rf"\{{({_NAMES})\}}|\[({_NAMES})\]|([{{}}\[\]])|({_NAMES})")


def configure(parser: ArgumentParser) -> None:
    parser.add_argument(
        "data", metavar="DATA", help="a CSV file, a .jkl file of local scores, or -"
    )
    parser.add_argument("--score", metavar="NAME", help="bic (the default), aic or bdeu")
    parser.add_argument(
        "--equivalent-sample-size", "--ess", metavar="A", help="the weight of BDeu's prior (10)"
    )
    late = "then give the best graph found, with status 3 (60, or 600 with --max-parents)"
    common.add_time_limit(parser, late)
    parser.add_argument(
        "--compare-k2", action="store_true", help="show what greedy searches pick, and lose"
    )
    parser.add_argument("--data-vector", action="store_true", help="also print s(D) and r_D")
    parser.add_argument("-o", "--output", metavar="GRAPH", help="write the graph here")
    add_constraints(
        parser,
        "the nodes, parents first (the order of the columns); {b,c} may come in any order, "
        "and [b,c] have no edges between them",
    )
    group = parser.add_argument_group("reading the data")
    for option, value, text in (
        ("--ignore", "a,b", "leave out these columns"),
        ("--discrete", "a,b", "take these columns although they look continuous"),
    ):
        group.add_argument(option, action="append", default=[], metavar=value, help=text)
    group.add_argument("--counts", metavar="COLUMN", help="how many cases each row stands for")
    common.add_cells(parser, spellings=True)


def parse_tiers(text: str) -> tuple[list[list[str]], list[Arrow]]:
    """The tiers of an order, and the arrows that its square brackets forbid.

    >>> parse_tiers("[a,b],{c,d},e")
    ([['a'], ['b'], ['c', 'd'], ['e']], [('a', 'b'), ('b', 'a')])
    """
    tiers: list[list[str]] = []
    forbidden: list[Arrow] = []
    for tier, unjoined, stray, plain in _PART.findall(text):
        if stray:
            raise InputError(f"--order: unmatched or nested {stray!r}; write a,{{b,c}},d")
        tiers += [parse_order(tier)] if tier else [[name] for name in parse_order(unjoined + plain)]
        if len(forbidden) + len(group := parse_order(unjoined)) ** 2 > MAX_UNJOINED**2:
            raise Undecided(f"--order: [...] may forbid the edges among {MAX_UNJOINED:,} names")
        forbidden += permutations(group, 2)
    return tiers, forbidden


def _columns(option: str, values: list[str]) -> list[str]:
    try:
        return [name for value in values for name in parse_order(value)]
    except InputError as error:
        raise InputError(str(error).replace("--order", option)) from None


def run(args: Namespace) -> int:
    if args.output is not None:
        format_graph("a -> b", extension(args.output) or "text")  # refuse before the search
    fixed, forbidden, max_parents = constraints_of(args)
    args.time_limit = args.time_limit or default_time_limit(max_parents)
    tiers, unjoined = parse_tiers(args.order or "")
    score = local_score(
        args.data,
        args.score,
        ignore=_columns("--ignore", args.ignore),
        discrete=_columns("--discrete", args.discrete),
        **common.options(args, "equivalent_sample_size", "counts", "missing", "keep", "spellings"),
    )
    order = score.variables if args.order is None else tiers
    family = TieredFamily(order, fixed, forbidden + unjoined, max_parents)
    vector = data_vector(score, family) if args.data_vector else None
    budget = Budget(args.time_limit)
    ways = ("forward", "backward") if args.compare_k2 else ()
    greedies = {way: _greedy(score, family, way, args.time_limit / 4) for way in ways}
    left = max(budget.left(), args.time_limit / 2) if ways else args.time_limit
    try:
        best = optimum(score, family, left)
    except OutOfTime as error:
        if error.best is None:
            raise
        best = error.best
    data = _summary(args, score, family, best)
    if vector:
        coordinates = [[names, float(value)] for names, value in vector.coordinates.items()]
        data["data_vector"] = {"constant": float(vector.constant), "coordinates": coordinates}
    if args.compare_k2:
        data["k2"] = {way: _compare(found, best) for way, found in greedies.items()}
    if args.output is not None:
        warning = None if best.optimal else "unproved: the best graph found within the time limit"
        write_graph(best.graph, args.output, comment=warning)
    common.report(args, data, _lines(args, data))
    late = any(one.get("out_of_time") for one in data.get("k2", {}).values())
    return 0 if best.optimal and not late else 3


def _summary(
    args: Namespace, score: LocalScore, family: TieredFamily, best: Learned
) -> dict[str, Any]:
    dataset = getattr(score, "data", None)
    prior = getattr(score, "equivalent_sample_size", None)
    return {
        "parents": best.parents,
        "score": best.score,
        "optimal": best.optimal,
        "unproved": best.unproved,
        "criterion": score.name if dataset else "listed",
        "equivalent_sample_size": prior and float(prior),
        "rows": dataset and dataset.rows,
        "states": dataset and dict(zip(dataset.variables, dataset.states, strict=True)),
        "rows_left_out": dataset and dataset.dropped,
        "order": [tier[0] if len(tier) == 1 else tier for tier in family.tiers],
        "order_from": "--order" if args.order is not None else "columns" if dataset else "file",
        "max_parents": family.listed.max_parents,
        "local_scores": {name: float(value) for name, value in best.local_scores.items()},
    }


def _greedy(
    score: LocalScore, family: TieredFamily, way: str, time_limit: float
) -> Learned | Exception:
    try:
        return greedy(score, family, way, time_limit)
    except InputError as error:
        return error
    except OutOfTime:
        return OutOfTime("its quarter of the time limit was reached")


def _compare(found: Learned | Exception, best: Learned) -> dict[str, Any]:
    if isinstance(found, Exception):
        return {"error": str(found), "out_of_time": isinstance(found, OutOfTime)}
    losses = {
        name: float(best.local_scores[name] - found.local_scores[name])
        for name, parents in best.parents.items()
        if found.parents[name] != parents
    }
    loss = float(best.exact_score - found.exact_score)
    return {"parents": found.parents, "score": found.score, "loss": loss, "losses": losses}


def _names(names: Iterable[str]) -> str:
    return ",".join(map(quote, names))


def _family(child: str, parents: Iterable[str]) -> str:
    return f"{quote(child)} <- {_names(parents)}".removesuffix(" <- ")


def _lines(args: Namespace, data: dict[str, Any]) -> Iterator[str]:
    if args.order is None:
        origin = f"that of the {data['order_from']}; --order sets another"
        yield f"Order ({origin}): {_names(data['order'])}"
    else:
        yield f"Order: {args.order}"
    if data["rows_left_out"]:
        yield f"Rows left out for missing values: {data['rows_left_out']:,}"
    yield from (f"  {_family(*family)}" for family in data["parents"].items())
    if data["rows"]:
        prior = data["equivalent_sample_size"]
        rows = f"{data['rows']:,} row{'s' * (data['rows'] > 1)}"
        weight = f", equivalent sample size {prior:g}" if prior else ""
        yield f"{data['criterion']} {data['score']:.4f} on {rows}{weight}"
    else:
        yield f"Score {data['score']:.4f}, from the parent sets that the file lists"
    bound = data["max_parents"]
    scope = "any number of parents" if bound is None else f"--max-parents {bound}"
    if data["optimal"]:
        edges = " and these constraints on edges" * bool(args.fix + args.forbid)
        yield f"Proved optimal for this order{edges}, with {scope}."
    else:
        yield f"UNPROVED: this is the best graph found in {args.time_limit:g} s, with {scope}."
        yield f"Better parents may exist for {_names(data['unproved'])}."
        yield "Raise --time-limit, or lower --max-parents."
    for way, found in data.get("k2", {}).items():
        if "error" in found:
            yield f"K2 {way}: no result; {found['error']}"
            continue
        yield f"K2 {way}: {found['score']:.4f}, which loses {found['loss']:.4f}"
        for name, loss in found["losses"].items():
            yield f"  {_family(name, found['parents'][name])} loses {loss:.4f}"
    if vector := data.get("data_vector"):
        yield f"s(D) = {vector['constant']:.4f}"
        yield from (f"r_D({_names(s)}) = {value:.4f}" for s, value in vector["coordinates"])
    if args.output is not None:
        yield f"Graph written to {args.output}"
