"""`imsets learn`: the optimal DAG for data, with or without a node order."""

import re
from argparse import ArgumentParser, Namespace
from collections.abc import Iterable, Iterator
from itertools import permutations
from math import ceil
from typing import Any

from imsets.algebra.notation import NAME, quote
from imsets.certificates.certificate import Certificate
from imsets.certificates.learning import certified_optimum
from imsets.cli import common
from imsets.cli.data_options import add_reading, reading_of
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
from imsets.learning.sources import default_time_limit, family_of, local_score
from imsets.polytope.family import Arrow
from imsets.runtime.budget import Budget
from imsets.runtime.errors import InputError, Undecided
from imsets.runtime.files import extension
from imsets.runtime.progress import waiting
from imsets_verify import DEFAULT_LIMIT

_NAMES = rf"(?:{NAME}|[^{{}}\[\]])*+"
MAX_UNJOINED = 1400  # names in [...]; they forbid two million edges

_PART = re.compile(rf"\{{({_NAMES})\}}|\[({_NAMES})\]|([{{}}\[\]])|({_NAMES})")


def configure(parser: ArgumentParser) -> None:
    parser.add_argument(
        "data", metavar="DATA", help="a CSV file, a .jkl file of local scores, or -"
    )
    parser.add_argument(
        "--score", metavar="NAME", help="bic (the default), aic, bdeu, k2 or gaussian-bic"
    )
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
    parser.add_argument("--no-order", action="store_true", help="search among all DAGs")
    parser.add_argument(
        "--certificate",
        dest="proof",
        metavar="CERT",
        help="write a proof of optimality, with the data, here",
    )
    common.add_number(parser, "--limit", "checking that may take 100·N steps", DEFAULT_LIMIT)
    add_constraints(
        parser,
        "the nodes, parents first (the order of the columns); {b,c} may come in any order, "
        "and [b,c] have no edges between them",
    )
    add_reading(parser)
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


def run(args: Namespace) -> int:
    if args.output is not None:
        format_graph("a -> b", extension(args.output) or "text")  # refuse before the search
    if args.proof == "-":
        raise InputError("--certificate needs the name of a file")
    fixed, forbidden, max_parents = constraints_of(args)
    args.time_limit = default_time_limit(max_parents, args.time_limit)
    tiers, unjoined = parse_tiers(args.order or "")
    prior = args.equivalent_sample_size
    score = local_score(args.data, args.score, equivalent_sample_size=prior, **reading_of(args))
    order = None if args.order is None else tiers
    family = family_of(score, order, args.no_order, fixed, forbidden + unjoined, max_parents)
    budget = Budget(args.time_limit)
    vector = _vector(score, family, args.time_limit) if args.data_vector else None
    ways = ("forward", "backward") if args.compare_k2 else ()
    greedies = {way: _greedy(score, family, way, args.time_limit / 4) for way in ways}
    left = max(budget.left(), args.time_limit / 100) if ways or vector else args.time_limit
    certificate = None
    try:
        if args.proof is None:
            best = optimum(score, family, left)
        else:
            best, certificate = certified_optimum(score, family, left)
    except OutOfTime as error:
        if error.best is None:
            raise
        best = error.best
    data = _summary(args, score, family, best)
    if args.proof is not None:
        data |= _save(args, certificate)
    if vector:
        data["data_vector"] = vector
    if args.compare_k2:
        data["k2"] = {way: _compare(found, best) for way, found in greedies.items()}
    if args.output is not None:
        warning = None if best.optimal else "unproved: the best graph found within the time limit"
        write_graph(best.graph, args.output, comment=warning)
    common.report(args, data, _lines(args, data))
    late = any(one.get("out_of_time") for one in data.get("k2", {}).values())
    return 0 if best.optimal and not late and "uncertified" not in data else 3


def _vector(score: LocalScore, family: TieredFamily, time_limit: float) -> dict[str, Any]:
    """The data vector in floats, which take time too."""
    budget, coordinates = Budget(time_limit), []
    vector = data_vector(score, family, time_limit)
    for names, value in vector.coordinates.items():
        budget.check()
        coordinates.append([names, float(value)])
    return {"constant": float(vector.constant), "coordinates": coordinates}


def _save(args: Namespace, certificate: Certificate | None) -> dict[str, Any]:
    """Check the certificate and write it. Without one, the graph is still reported."""
    if certificate is None:
        return {"certificate": None, "uncertified": "the search for a proof did not finish"}
    try:
        with waiting("checking the certificate"):
            certificate.save(args.proof, limit=args.limit)
    except Undecided as error:
        return {"certificate": None, "uncertified": f"{error}, or lower --max-parents"}
    return {"certificate": args.proof}


def _summary(
    args: Namespace, score: LocalScore, family: TieredFamily, best: Learned
) -> dict[str, Any]:
    dataset = getattr(score, "data", None)
    states = getattr(dataset, "states", None)
    prior = getattr(score, "equivalent_sample_size", None)
    essential = best.essential_graph if args.no_order else best.graph
    unordered = {
        "essential_graph": {"arrows": list(essential.arrows()), "lines": list(essential.lines())},
        "gap": best.gap,
        "order": None,
        "order_from": None,
    }
    return {
        "parents": best.parents,
        "score": best.score,
        "optimal": best.optimal,
        "unproved": best.unproved,
        "criterion": score.name if dataset else "listed",
        "equivalent_sample_size": prior and float(prior),
        "rows": dataset and dataset.rows,
        "states": states and dict(zip(score.variables, states, strict=True)),
        "rows_left_out": dataset and dataset.dropped,
        "order": [tier[0] if len(tier) == 1 else tier for tier in family.tiers],
        "order_from": "--order" if args.order is not None else "columns" if dataset else "file",
        "max_parents": family.listed.max_parents,
        "local_scores": {name: float(value) for name, value in best.local_scores.items()},
    } | (unordered if args.no_order else {})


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
    if args.no_order:
        yield "No order: the DAG is one of those that the essential graph stands for."
    elif args.order is None:
        origin = f"that of the {data['order_from']}; --order sets another"
        yield f"Order ({origin}): {_names(data['order'])}"
    else:
        yield f"Order: {args.order}"
    if data["rows_left_out"]:
        yield f"Rows left out for missing values: {data['rows_left_out']:,}"
    yield from (f"  {_family(*family)}" for family in data["parents"].items())
    if args.no_order:
        kinds = zip((" -> ", " -- "), data["essential_graph"].values(), strict=True)
        edges = "; ".join(mark.join(map(quote, ends)) for mark, pairs in kinds for ends in pairs)
        yield f"Essential graph: {edges or 'no edges'}"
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
        among = "among all DAGs" if args.no_order else "for this order"
        edges = edges.replace("and", "under") if args.no_order else edges
        proved = data.get("certificate")
        within = ", to within 10^-6" if data["rows"] and (proved or args.no_order) else ""
        yield f"{'Proved optimal' if proved else 'Optimal'} {among}{edges}, with {scope}{within}."
    else:
        yield f"UNPROVED: this is the best graph found in {args.time_limit:g} s, with {scope}."
        if data.get("gap") is None:
            yield f"Better parents may exist for {_names(data['unproved'])}."
        else:
            yield f"No DAG is better by more than {ceil(data['gap'] * 1e4) / 1e4:.4f}."
        yield "Raise --time-limit, or lower --max-parents."
    if data.get("certificate"):
        held = "data" if data["rows"] else "scores"
        yield f"Certificate checked and written to {args.proof}; it holds the {held}."
    elif "uncertified" in data:
        yield f"No certificate: {data['uncertified']}."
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
