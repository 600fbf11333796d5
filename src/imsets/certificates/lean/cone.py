"""Structural implication and membership of the cone.

The Lean side speaks of a submodular h, which is minus the certificate's supermodular m.
"""

from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import Any, cast

from imsets.algebra.bits import mask_of, members, subsets
from imsets.algebra.terms import Term
from imsets.algebra.triplets import Triplet, Weights, corners
from imsets.algebra.witnesses import (
    Bits,
    Decomposition,
    LinearCode,
    Outcomes,
    Tabulated,
    Witness,
    gap,
)
from imsets.certificates.cone import MembershipCertificate
from imsets.certificates.cone_premises import ImplicationCertificate, implies
from imsets.certificates.encoding import (
    decode_inference,
    decode_set,
    decode_triplets,
    decode_witness,
)
from imsets.certificates.lean.graphs import define_graph, reach
from imsets.certificates.lean.source import CHECK, Source, blocks, fields, listed, rows, sets, weighted
from imsets.cone.graph_blocks import graph_blocks, search_triplet, term_weights
from imsets.graphs import ChainGraph, Graph, MixedGraph
from imsets.graphs.chain_graph import Adjacency
from imsets.graphs.mixed import selected_of
from imsets.graphs.model import model
from imsets.runtime.limits import check_limit

Integral = Bits | LinearCode | Tabulated  # the witnesses whose values are integers


def check_listing(variables: int) -> None:
    """Refuse a proof that makes Lean list the elementary statements on too many variables."""
    check_limit("lean_variables", variables, "Lean would list the statements on", "variables")


def entries(imset: list[list[str]]) -> list[tuple[int, int]]:
    """The masks and values of an encoded imset."""
    return [(mask_of(decode_set(text)), int(value)) for text, value in imset]


def define_witness(source: Source, found: Witness) -> Integral:
    """`witness`, whose `h` is minus the function found."""
    m = cast(Integral, found)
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


def _routes(graph: Graph, m: Integral, observed: int) -> list[str]:
    """An active route for each dependence of m. In a chain graph it keeps to m's variables."""
    on = (1 << observed) - 1 if isinstance(graph, MixedGraph) else mask_of(m.on)
    check_listing(on.bit_count())

    def within(adjacent: Adjacency) -> list[list[int]]:
        return [[w for w in row if on >> v & on >> w & 1] for v, row in enumerate(adjacent)]

    if isinstance(graph, MixedGraph):
        chain = graph.chain
    else:
        chain = ChainGraph.from_indices(
            graph.variables, within(graph.parents), within(graph.neighbours)
        )
    routes: dict[str, None] = {}
    selected = mask_of(selected_of(graph))
    for a, b in combinations(members(on), 2):
        for given in subsets(on ^ 1 << a ^ 1 << b):
            if gap(m, (1 << a, 1 << b, given)):
                route = search_triplet(chain, (1 << a, 1 << b, given | selected)).route
                routes[listed(route)] = routes[listed(route[::-1])] = None
    return list(routes)


def _define_cuts(source: Source, graph: Graph, uses: Sequence[Term] | None) -> Weights:
    """`cuts`, for the statements that stand for the graph in a sum; and those statements."""
    if isinstance(graph, MixedGraph):
        statements = model(graph, elementary=True)
        own = {s.masks(graph.observed): 1 for s in statements}
        sort, texts = "Elementary", [_elementary(e) for e in own]
    else:
        own = graph_blocks(graph) if uses is None else term_weights(list(uses))
        sort, texts = "Statement", [fields(*sets(triplet)) for triplet in own]
    cuts = (f"({text}, {reach(graph, t)})" for text, t in zip(texts, own, strict=True))
    source.data("cuts", f"List ({sort} × Reach)", rows(cuts))
    return own


def _elementary(e: Triplet) -> str:
    return fields(*members(e[0]), *members(e[1]), hex(e[2]))


def implication(source: Source, certificate: ImplicationCertificate) -> None:
    """Every submodular function with the premises has the conclusion, or one does not."""
    claim, graph = certificate.document["claim"], certificate.graph
    goal, *given = decode_triplets([claim["then"], *claim["given"]])
    witness, _, uses = decode_inference(certificate.document["proof"])
    if isinstance(witness, Outcomes):  # its entropies are logarithms, so find an integer function
        question = certificate.given, certificate.statement
        found = implies(*question, graph=graph, variables=certificate.variables, structural=True)
        witness = decode_inference(found.document["proof"]).witness
    source.use("functions")
    premises = ["Submodular N h", "(∀ s ∈ given, Independent h s)"]
    if graph is not None:
        hidden = isinstance(graph, MixedGraph)
        source.use("hidden_markov" if hidden else "markov" if claim["holds"] else "obeying")
        define_graph(source, graph)
        premises.insert(1, "Markov h graph selected" if hidden else "Markov h graph")
    source.define("given", "List Statement", rows(map(source.statement, given)))
    conclusion = f"Independent h ({source.statement(goal)})"

    if not isinstance(witness, Decomposition):
        m = define_witness(source, witness)
        proofs = ["witness.h", "witness.sound", CHECK, CHECK]
        if graph is not None:
            source.data("routes", "List (List Nat)", rows(_routes(graph, m, source.observed)))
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
        used += [(witness.k * w, t) for t, w in _define_cuts(source, graph, uses).items()]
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
        return f"(.split {_elementary(e)} ({item['at']})\n    {low}\n    {high})"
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
