"""Separation: an active route, or the set of all states that routes can reach."""

from imsets.algebra.bits import mask_of, members
from imsets.algebra.triplets import Triplet
from imsets.certificates.encoding import decode_triplets
from imsets.certificates.lean.source import CHECK, Source, blocks, fields, listed, rows, weighted
from imsets.certificates.separation import SeparationCertificate
from imsets.formats import read_chain_graph
from imsets.graphs import ChainGraph


def define_graph(source: Source, graph: ChainGraph) -> None:
    """`graph`, by name."""
    names = source.names
    families = (
        f"({name}, {listed(names[p] for p in parents)})"
        for name, parents in zip(names, graph.parents, strict=True)
    )
    lines = (
        f"({names[v]}, {names[w]})" for v, row in enumerate(graph.neighbours) for w in row if v < w
    )
    source.use("graphs")
    source.define("graph", "Graph", f"Graph.named {rows(families)} {rows(lines)}")


def reach(graph: ChainGraph, triplet: Triplet) -> str:
    """The `Reach` that the steps of `Route` give, from A and given C."""
    given = set(members(triplet[2]))
    queue = [(v, False, False) for v in members(triplet[0])]
    seen = set(queue)
    for v, head, met in queue:
        steps = [(w, head, met or w in given) for w in graph.neighbours[v]]
        if not met:
            steps += [(w, True, w in given) for w in graph.children[v]]
        if met == head:
            steps += [(w, False, w in given) for w in graph.parents[v]]
        queue += [step for step in steps if step not in seen]
        seen.update(steps)
    masks = [0] * 4
    for v, head, met in seen:
        masks[2 * head + met] |= 1 << v
    return fields(*map(hex, masks))


def separation(source: Source, certificate: SeparationCertificate) -> None:
    """Each statement holds or fails. In a DAG, one that holds leaves a combinatorial imset."""
    graph, cases = read_chain_graph(certificate.graph), certificate.document["proof"]["cases"]
    define_graph(source, graph)
    triplets = decode_triplets(certificate.document["claim"]["statements"])
    holding = [i for i, holds in enumerate(certificate.outcomes) if holds]
    failing = [i for i, holds in enumerate(certificate.outcomes) if not holds]
    claims, proofs = [], []

    def add(places: list[int], name: str, sort: str, data: list[str], *rule: str) -> None:
        claim, check, sound = rule
        statements = [source.statement(triplets[i]) for i in places]
        if len(triplets) == 1:
            source.data(name, sort, data[0])
            claims.append(claim.format(f"({statements[0]})"))
            proofs.append(f"{sound} {name} {CHECK}")
        else:
            source.data(f"{name}s", f"List ({sort})", rows(data))
            claims.append(f"(∀ s ∈ {rows(statements)},\n    {claim.format('s')})")
            proofs.append(f"each ({check} graph) {sound} {name}s {CHECK}")

    if holding and graph.is_dag:
        source.use("dags")
        sums = (weighted(certificate[i]._listed().terms) for i in holding)
        cuts = (reach(graph, triplets[i]) for i in holding)
        data = [f"({cut}, {blocks(terms)})" for cut, terms in zip(cuts, sums, strict=True)]
        claim = "Separated graph {0} ∧\n    Combinatorial (minus graph.standard {0}.imset)"
        add(holding, "proof", "Reach × List Block", data, claim, "decomposes", "separated_in_dag")
    elif holding:
        data = [reach(graph, triplets[i]) for i in holding]
        add(holding, "cut", "Reach", data, "Separated graph {}", "separates", "separated_of_reach")
    if failing:
        data = [listed(cases[i]["route"]) for i in failing]
        claim = "¬ Separated graph {}"
        add(failing, "route", "List Nat", data, claim, "active", "connected_of_route")
    proof = fields(*proofs) if proofs[1:] else proofs[0]
    source.theorem("What holds in the graph, and what fails.", " ∧\n    ".join(claims), proof)
