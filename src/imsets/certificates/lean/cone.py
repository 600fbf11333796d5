"""Structural implication and membership of the cone.

The Lean side speaks of a submodular h, which is minus the certificate's supermodular m.
"""

from collections.abc import Iterator
from itertools import combinations
from typing import Any

from imsets.algebra.bits import mask_of, members, subsets
from imsets.algebra.triplets import Triplet, corners
from imsets.algebra.witnesses import (
    Bits,
    Decomposition,
    LinearCode,
    Tabulated,
    Witness,
    gap,
)
from imsets.certificates.cone import MembershipCertificate
from imsets.certificates.cone_premises import ImplicationCertificate
from imsets.certificates.encoding import (
    decode_inference,
    decode_set,
    decode_triplets,
    decode_witness,
)
from imsets.certificates.lean.graphs import define_graph, reach
from imsets.certificates.lean.source import CHECK, Source, blocks, fields, listed, rows, weighted
from imsets.cone.graph_blocks import graph_blocks, search_triplet
from imsets.formats import read_chain_graph
from imsets.graphs import ChainGraph
from imsets.runtime.limits import check_limit

Integral = Bits | LinearCode | Tabulated  # the witnesses whose values are integers


def check_listing(variables: int) -> None:
    """Refuse a proof that makes Lean list the elementary statements on too many variables."""
    check_limit("lean_variables", variables, "Lean would list the statements on", "variables")


def entries(imset: list[list[str]]) -> list[tuple[int, int]]:
    """The masks and values of an encoded imset."""
    return [(mask_of(decode_set(text)), int(value)) for text, value in imset]


def define_witness(source: Source, m: Witness) -> Integral:
    """`witness`, whose `h` is -m."""
    if not isinstance(m, Integral):
        raise NotImplementedError("a table of probabilities, which needs logarithms")
    on = hex(mask_of(m.on))
    if isinstance(m, Bits):
        source.use("bits")
        xors = (f"({v}, {mask_of(xor):#x})" for v, row in m.xors.items() for xor in row)
        source.data("witness", "Witness", f".bits {rows(xors)} {on}")
        return m

    def table(left: tuple[int, ...], mask: int) -> str:
        if not left:
            return f"(.value ({-m.value(mask)}))"
        v, rest = left[0], left[1:]
        space = "\n    " if len(rest) > 1 else " "
        return space.join([f"(.ask {v}", table(rest, mask), table(rest, mask | 1 << v) + ")"])

    check_listing(len(m.on))
    source.use("tables")
    source.data("table", "Table", table(m.on, 0))
    source.data("witness", "Witness", f"table.witness {on} {CHECK}")
    return m


def _routes(graph: ChainGraph, m: Integral) -> list[str]:
    """For each dependence among the variables of m, an active route through those variables."""
    check_listing(len(m.on))
    on = mask_of(m.on)

    def within(adjacent: Any) -> list[list[int]]:
        return [[w for w in row if on >> v & on >> w & 1] for v, row in enumerate(adjacent)]

    part = ChainGraph.from_indices(graph.variables, within(graph.parents), within(graph.neighbours))
    routes: dict[str, None] = {}
    for a, b in combinations(m.on, 2):
        for given in subsets(on ^ 1 << a ^ 1 << b):
            if gap(m, triplet := (1 << a, 1 << b, given)):
                route = search_triplet(part, triplet).route
                routes[listed(route)] = routes[listed(route[::-1])] = None
    return list(routes)


def implication(source: Source, certificate: ImplicationCertificate) -> None:
    """Every submodular function with the premises has the conclusion, or one does not."""
    claim = certificate.document["claim"]
    graph = None if certificate.graph is None else read_chain_graph(certificate.graph)
    goal, *given = decode_triplets([claim["then"], *claim["given"]])
    witness, _, uses = decode_inference(certificate.document["proof"])
    source.use("functions")
    premises = ["Submodular N h", "(∀ s ∈ given, Independent h s)"]
    if graph is not None:
        source.use("markov")
        define_graph(source, graph)
        premises.insert(1, "Markov h graph")
    source.define("given", "List Statement", rows(map(source.statement, given)))
    conclusion = f"Independent h ({source.statement(goal)})"

    if not isinstance(witness, Decomposition):
        m = define_witness(source, witness)
        proofs = ["witness.h", "witness.sound", CHECK, CHECK]
        if graph is not None:
            source.use("obeying")
            source.data("routes", "List (List Nat)", rows(_routes(graph, m)))
            proofs.insert(2, f"witness.markov routes {CHECK}")
        source.theorem(
            "The implication fails for a submodular function with integer values.",
            f"∃ h : VarSet → Int, {' ∧ '.join(premises)} ∧\n    ¬ {conclusion}",
            fields(*proofs),
        )
        return

    used = [(witness.k, triplet) for triplet in given]
    proof = f"fun _ _ _ sub obeys => implied_by_sum sub obeys uses blocks {CHECK}"
    if graph is not None:
        if uses is None:
            own = [(witness.k * w, triplet) for triplet, w in graph_blocks(graph).items()]
        else:
            own = weighted(uses, witness.k)
        used += own
        cuts = (f"({fields(*map(hex, t))}, {reach(graph, t)})" for _, t in own)
        source.data("cuts", "List (Statement × Reach)", rows(cuts))
        proof = (
            "fun _ _ _ sub markov obeys =>\n"
            f"    implied_by_sum sub (markov.cuts obeys cuts {CHECK}) uses blocks {CHECK}"
        )
    source.data("uses", "List Block", blocks(used))
    source.data("blocks", "List Block", blocks(weighted(witness.terms)))
    source.theorem(
        "The implication holds for every submodular function, such as the entropy.",
        f"∀ (R : Type) [OrderedGroup R] (h : VarSet → R),\n    {' → '.join(premises)} →\n"
        f"    {conclusion}",
        proof,
    )


def _cases(items: Iterator[dict[str, Any]], bounds: list[tuple[Triplet, int]]) -> str:
    """The tree of cases. `bounds` has the splits so far, last first: 1 is a lower bound, -1 upper.

    A leaf y weights each statement's bound in force by |<y, e>|, which cancels its term.
    """
    item = next(items)
    if "split" in item:
        (e,) = decode_triplets([item["split"]])
        low, high = (_cases(items, [(e, side), *bounds]) for side in (-1, 1))
        split = fields(*members(e[0]), *members(e[1]), hex(e[2]))
        return f"(.split {split} ({item['at']})\n    {low}\n    {high})"
    y = dict(entries(item["leaf"]))
    weights = [
        max(0, side * sum(sign * y.get(mask, 0) for mask, sign in corners(e).items()))
        if (e, side) not in bounds[:i]
        else 0
        for i, (e, side) in enumerate(bounds)
    ]
    return f"(.leaf {listed(f'({-x}, {mask:#x})' for mask, x in y.items())} {listed(weights)})"


def membership(source: Source, certificate: MembershipCertificate) -> None:
    """The imset is combinatorial, only structural, or not structural."""
    claim, proof = certificate.document["claim"], certificate.document["proof"]
    source.use("imsets")
    source.define("u", "Imset", source.imset(entries(claim["imset"])))
    witness = decode_witness(proof.get("sum", proof))
    if not isinstance(witness, Decomposition):
        define_witness(source, witness)
        meaning = "No positive multiple of `u` is a sum of elementary imsets."
        source.theorem(meaning, "¬ Structural u", f"not_structural witness {CHECK}")
        return
    source.data("blocks", "List Block", blocks(weighted(witness.terms)))
    if claim["outcome"] == "combinatorial":
        meaning = "`u` is a sum of elementary imsets."
        source.theorem(meaning, "Combinatorial u", f"combinatorial_of_sum blocks {CHECK}")
        return
    check_listing(len(source.names))
    source.use("cases")
    define_witness(source, decode_witness(proof["face"]))
    source.data("split", "Cases", _cases(iter(proof["cases"]), []))
    source.theorem(
        "A multiple of `u` is a sum of elementary imsets, and `u` itself is not.",
        "Structural u ∧ ¬ Combinatorial u",
        f"⟨structural_of_sum {witness.k} blocks {CHECK}, not_combinatorial witness split {CHECK}⟩",
    )
