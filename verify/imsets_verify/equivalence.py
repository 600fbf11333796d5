"""The kind "equivalence": whether two chain graphs have the same independence model.

They do if they have the same skeleton and complexes. They do not if a statement holds in one and
fails in the other.
"""

from typing import Any

from .decoding import read_graph
from .graph_claims import describe_graph, graph_matcher
from .reading import Budget, Rejected, Variables, array, boolean, fields
from .rules.graph import require_equivalent
from .separation import check_statements
from .text import spell
from .verdict import Verdict


def check(variables: Variables, claim: Any, proof: Any, budget: Budget) -> Verdict:
    """The claim is {"graphs": [G, H], "holds": true or false}."""
    listed, verdict = fields(claim, "graphs", "holds")
    graphs = [read_graph(variables, rows) for rows in array(listed, 2)]
    if boolean(verdict):
        fields(proof)
        require_equivalent(graphs[0], graphs[1], budget)
    else:
        sets, in_first, proofs = fields(proof, "statement", "holds_in_first", "proofs")
        statement, holds = variables.statement(sets), boolean(in_first)
        check_statements(variables, graphs[0], [(statement, holds)], array(proofs, 2)[0], budget)
        check_statements(variables, graphs[1], [(statement, not holds)], proofs[1], budget)

    def describe() -> list[str]:
        if verdict:
            last = "are equivalent"
        else:
            which = "first" if holds else "second"
            last = f"are not equivalent: {spell(variables, statement)} holds only in the {which}"
        return [*(describe_graph(variables, graph) for graph in graphs), last]

    def match_graphs(texts: list[str]) -> None:
        if len(texts) != 2:
            raise Rejected("claim mismatch: the certificate is about two graphs; give both")
        first, second = (graph_matcher(variables, graph) for graph in graphs)
        try:
            first(texts[:1])
        except Rejected:
            texts = texts[::-1]
            first(texts[:1])
        second(texts[1:])

    return Verdict((verdict,), describe, {"graph": match_graphs})


KINDS = {"equivalence": check}
OPTIONS = {"graph": "the graph; give it twice for an equivalence"}
