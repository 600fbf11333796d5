"""Premises: statements and a graph. The graph prover is used wherever a graph is at hand."""

import os
from collections.abc import Iterable
from functools import cached_property
from typing import Any

from imsets.algebra import Statement, Variables
from imsets.algebra.bits import Vector, members
from imsets.certificates.cone_encoding import (
    ConeCertificate,
    encode_function,
    encode_sum,
    encode_triplet,
    triplet_of,
)
from imsets.certificates.encoding import decode_graph, decode_statement, encode_graph, encode_terms
from imsets.certificates.explain import Line
from imsets.cone.dags import implied_dag
from imsets.cone.functions import Function, gap
from imsets.cone.graph_premise import (
    decide_sparingly,
    graph_blocks,
    graph_terms,
    obeying_route,
    route_bits,
    search_triplet,
    term_weights,
    undirected_blocks,
)
from imsets.cone.implication import Answer, decide
from imsets.cone.membership import Inside, locate
from imsets.cone.model import included
from imsets.cone.reduction import Problem
from imsets.cone.triplets import Triplet, Weights, add, settle
from imsets.formats import read_graph
from imsets.formats.names import named_variables, with_variables
from imsets.formats.text import read_statements
from imsets.graphs import ChainGraph
from imsets.graphs.primes import DEFAULT_LIMIT
from imsets.graphs.triangulations import is_quick, tables
from imsets.runtime.budget import Budget
from imsets.runtime.errors import InputError, Undecided

Given = str | Statement | os.PathLike[str] | Iterable[str | Statement | os.PathLike[str]]

_MOST_LISTED = 100  # vertices of a graph for which a proof lists all the blocks of u_H


class Premises:
    """Statements, of which `asked` are questions, and perhaps a graph, on common variables.

    A path among the statements stands for those in the file.
    """

    def __init__(
        self,
        given: Given,
        graph: Any = None,
        variables: str | Iterable[str] | None = None,
        asked: Iterable[str | Statement] = (),
    ) -> None:
        known = None if variables is None else named_variables(variables)
        self.graph = None if graph is None else read_graph(graph)
        if self.graph is not None:
            if known is not None and set(known) != set(self.graph.variables):
                raise InputError("with a graph, the variables are its vertices")
            known = self.graph.variables
        texts: list[str | Statement] = []
        for item in [given] if isinstance(given, str | Statement | os.PathLike) else given:
            texts += (
                map(str, read_statements(item, known)) if isinstance(item, os.PathLike) else [item]
            )
        self.variables, statements = with_variables([*texts, *asked], known)
        triplets = [triplet_of(self.variables, statement) for statement in statements]
        self.given: Weights = dict.fromkeys(triplets[: len(texts)], 1)
        self.asked = triplets[len(texts) :]

    def claim(self) -> dict[str, Any]:
        """The fields `graph` and `given`."""
        graph = None if self.graph is None else encode_graph(self.graph)
        return {"graph": graph, "given": list(map(encode_triplet, self.given))}

    def blocks(self, limit: int = DEFAULT_LIMIT) -> Weights:
        """The premises' imset, u_H plus the statements', as a sum of blocks."""
        blocks = {} if self.graph is None else graph_blocks(self.graph, limit)
        add(blocks, self.given.items())
        return blocks

    def proof(self, goal: Triplet, budget: Budget, limit: int) -> tuple[bool, dict[str, Any]]:
        """Whether the goal follows, and the encoded sum or function that shows it."""
        if (graph := self.graph) is None:
            return _encoded(decide(self.given, goal, budget, by_implied_dag), self.given)
        found = search_triplet(graph, goal)
        if route := obeying_route(graph, found, self.given):
            proof = encode_function(route_bits(graph, route))
            # The checker would otherwise need the triangulations of the subgraph on the route.
            if not graph.is_dag and not _is_chordal(graph, route):
                proof = {"route": list(map(str, route)), **proof}
            return False, proof
        # Only a cut can confirm a sum that rests on a count of triangulations, and only if the
        # graph is the one premise. Otherwise the proof lists the statements that it uses.
        if is_quick(graph) and not (self.given and tables(graph, limit)):
            if not found.route:
                terms = encode_terms(graph_terms(graph, found, limit))
                return True, {"k": "1", "terms": terms + encode_sum(1, self.given)["terms"]}
            blocks = self.blocks(limit)
            return _encoded(decide(blocks, goal, budget, by_implied_dag), blocks)
        answer: Answer
        if is_quick(graph) and len(graph) <= _MOST_LISTED:
            uses = graph_blocks(graph, limit)
            if found.route:
                answer = decide(uses | self.given, goal, budget, by_implied_dag)
            else:
                answer = term_weights(graph_terms(graph, found, limit))
                add(answer, uses.items(), -1)
        elif found.route:
            uses, answer = decide_sparingly(graph, self.given, goal, budget, by_implied_dag, limit)
        else:
            uses, answer = {goal: 1}, {goal: -1}
        premises = dict(uses)
        add(premises, self.given.items())
        holds, proof = _encoded(answer, premises)
        return holds, {"uses": encode_sum(1, uses)["terms"], "sum": proof} if holds else proof


def _is_chordal(graph: ChainGraph, vertices: list[int]) -> bool:
    """Whether the subgraph on these vertices has no prime to triangulate."""
    subgraph = graph.subgraph(graph.variables.named(set(vertices)))
    return is_quick(subgraph) and not tables(subgraph)


def _encoded(answer: Answer, premises: Weights) -> tuple[bool, dict[str, Any]]:
    if isinstance(answer, dict):
        return True, encode_sum(*settle(answer, premises))
    return False, encode_function(answer)


def by_implied_dag(problem: Problem, budget: Budget) -> Answer | None:
    """Decide by the graph prover, in a DAG whose statements follow from the premises."""
    parents, balance = implied_dag(problem, budget)
    if not balance:
        return None
    variables = Variables(map(str, range(problem.n)))
    dag = ChainGraph.from_indices(variables, map(members, parents), [()] * problem.n)
    found = search_triplet(dag, problem.goal)
    if found.route:
        bits = route_bits(dag, found.route)
        return None if any(gap(bits, premise) for premise in problem.premises) else bits
    add(balance, term_weights(graph_terms(dag, found)).items())
    return balance


def locate_imset(u: Vector, budget: Budget, *, integer: bool = True) -> Inside | Function:
    """`locate`, with the graph prover at hand."""

    def decompose(rows: dict[int, int]) -> Weights:
        try:  # u_H is not 0 at the minimal separators of a prime
            return undirected_blocks(rows, len(rows) * (len(u) + 1))
        except Undecided:
            return {}

    return locate(u, budget, decompose, integer=integer)


def include(n: int, large: Inside, small: Inside, budget: Budget) -> dict[str, Any] | Function:
    """The encoded sum for k·u - l·t, or a function that shows there is none (Lemma 2.2).

    `large` decomposes a multiple of u, and `small` decomposes l·t.
    """
    balance = included(n, large.terms, small.terms, budget, by_implied_dag)
    if not isinstance(balance, dict):
        return balance
    k, terms = settle(balance, large.terms)
    return encode_sum(k * large.k, terms)


class PremiseCertificate(ConeCertificate):
    """A certificate whose claim has premises."""

    @cached_property
    def graph(self) -> ChainGraph | None:
        """The graph whose statements are premises, if there is one."""
        rows = self.document["claim"].get("graph")
        return None if rows is None else decode_graph(self.variables, rows)

    @property
    def given(self) -> list[Statement]:
        """The other premises."""
        return [decode_statement(self.variables, s) for s in self.document["claim"]["given"]]

    def _premise_data(self) -> dict[str, Any]:
        graph = {} if self.graph is None else {"graph": str(self.graph)}
        return {"variables": list(self.variables), **graph, "given": list(map(str, self.given))}

    def _premise_lines(self, most: int = 12) -> list[Line]:
        lines: list[Line] = [] if self.graph is None else [("Given H: ", self.graph)]
        if len(given := self.given) > most:
            return [
                *lines,
                (f"Given {len(given):,} statements on {len(self.variables)} variables.",),
            ]
        return lines + [("Given ", statement) for statement in given]
