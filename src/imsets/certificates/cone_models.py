"""Certificates for whole models: of an imset, of statements, and of least degree for a graph."""

from collections.abc import Iterable
from functools import cache, cached_property
from typing import Any

from imsets.algebra import Block, Imset, Statement, parse_statement
from imsets.algebra.bits import Vector
from imsets.algebra.notation import json_integer
from imsets.certificates.cone_encoding import (
    ConeCertificate,
    encode_cases,
    encode_function,
    encode_sum,
    encode_triplet,
    encode_vector,
    triplet_of,
)
from imsets.certificates.cone_premises import (
    Given,
    PremiseCertificate,
    Premises,
    by_implied_dag,
    include,
    locate_imset,
)
from imsets.certificates.encoding import decode_graph, decode_set, encode_graph
from imsets.certificates.explain import Formula, Line
from imsets.cone.functions import Function
from imsets.cone.graph_premise import graph_blocks
from imsets.cone.least import MAX_LEAST_VARIABLES, LeastDegree
from imsets.cone.membership import Inside
from imsets.cone.model import Model, require_listable, structural_closure
from imsets.cone.semigraphoid import Semigraphoid
from imsets.cone.triplets import elementary_parts, settle, total
from imsets.formats import read_graph
from imsets.formats.imset import read_imset
from imsets.formats.latent import observed
from imsets.graphs import ChainGraph
from imsets.graphs.standard import standard_imset
from imsets.runtime.budget import DEFAULT_TIME_LIMIT, Budget
from imsets.runtime.errors import InputError, Undecided
from imsets.solvers.branching import Cases


def decomposed(u: Vector, budget: Budget, what: str) -> Inside:
    """A decomposition of a multiple of an imset that has to be structural."""
    found = locate_imset(u, budget, integer=False)
    if not isinstance(found, Inside):
        raise InputError(
            f"{what} is not structural, so it has no model; `imsets classify` shows why"
        )
    return found


class _ListCertificate(ConeCertificate):
    """A model, listed by its elementary statements. `in` tests any statement."""

    @property
    def statements(self) -> list[Statement]:
        """The elementary statements."""
        named = cache(lambda text: self.variables.named(decode_set(text)))
        return [Statement(*map(named, s)) for s in self.document["claim"]["statements"]]

    @cached_property
    def _listed(self) -> set[tuple[str, ...]]:
        return set(map(tuple, self.document["claim"]["statements"]))

    def __contains__(self, statement: Statement | str) -> bool:
        triplet = triplet_of(self.variables, parse_statement(statement, self.variables))
        return all(tuple(encode_triplet(e)) in self._listed for e in elementary_parts(triplet))

    def _list_data(self) -> dict[str, Any]:
        statements = list(map(str, self.statements))
        return {"count": len(statements), "statements": statements}

    def _heading(self, what: str) -> Line:
        count = len(self.document["claim"]["statements"])
        ending = {0: "s.", 1: ":"}.get(count, "s:")
        return (f"The {what} has {count:,} elementary statement{ending}",)

    def _list_lines(self, what: str) -> list[Line]:
        return [self._heading(what), *(("  ", statement) for statement in self.statements)]


class ModelCertificate(_ListCertificate):
    """The model of a structural imset."""

    kind = "cone.model"

    @property
    def imset(self) -> Imset:
        """The imset u."""
        return self._imset()

    def data(self) -> dict[str, Any]:
        """The imset and its elementary statements."""
        head = {"variables": list(self.variables), "imset": self.imset.to_json()["imset"]}
        return head | self._list_data()

    def explanation(self) -> list[Line]:
        """The imset and its elementary statements."""
        return [(Formula("u = ", "u = "), self.imset), *self._list_lines("model of u")]


class ClosureCertificate(_ListCertificate, PremiseCertificate):
    """All that premises imply structurally."""

    kind = "cone.closure"

    def data(self) -> dict[str, Any]:
        """The premises and the elementary statements."""
        return self._premise_data() | self._list_data()

    def explanation(self) -> list[Line]:
        """The premises and the elementary statements."""
        return self._premise_lines() + self._list_lines("structural closure")


class SemigraphoidCertificate(_ListCertificate, PremiseCertificate):
    """All that premises imply by the semigraphoid axioms, in the order of derivation."""

    kind = "cone.semigraphoid"

    @property
    def reasons(self) -> list[tuple[int, ...]]:
        """For each statement, the places of the two that give it; none for a part of a premise."""
        return [tuple(map(int, reason)) for reason in self.document["proof"]["reasons"]]

    def derivation(self, statement: Statement | str) -> list[int]:
        """The places of the statements from which a statement of the closure is derived."""
        wanted = parse_statement(statement, self.variables)
        if wanted not in self:
            raise InputError(f"{wanted} is not in the semigraphoid closure")
        parts = {
            tuple(encode_triplet(e)) for e in elementary_parts(triplet_of(self.variables, wanted))
        }
        needed = {
            i for i, s in enumerate(self.document["claim"]["statements"]) if tuple(s) in parts
        }
        for i, reason in reversed(list(enumerate(self.reasons))):
            if i in needed:
                needed.update(reason)
        return sorted(needed)

    def data(self) -> dict[str, Any]:
        """The premises, the elementary statements, and the reason for each."""
        return (
            self._premise_data() | self._list_data() | {"derivation": list(map(list, self.reasons))}
        )

    def explanation(self) -> list[Line]:
        """The premises, and the numbered statements with their reasons."""
        lines = [*self._premise_lines(), self._heading("semigraphoid closure")]
        for i, (statement, reason) in enumerate(zip(self.statements, self.reasons, strict=True), 1):
            why = f"from {reason[0] + 1} and {reason[1] + 1}" if reason else "in a premise"
            lines.append((f"{i:>4}. ", statement, f"   ({why})"))
        return lines


def _model_proof(model: Model, inside: Inside) -> dict[str, Any]:
    k, terms = settle(model.balance, inside.terms)
    return {"sum": encode_sum(k * inside.k, terms), "face": encode_function(model.function)}


def imset_model(
    imset: Any,
    *,
    variables: str | Iterable[str] | None = None,
    time_limit: float = DEFAULT_TIME_LIMIT,
) -> ModelCertificate:
    """The model of a structural imset, in any form that `read_imset` takes.

    >>> model = imset_model("u<a,b|c> + u<a,c>")
    >>> len(model.statements), "a _||_ b,c" in model, "b _||_ c" in model
    (4, True, False)
    """
    u, budget = read_imset(imset, variables), Budget(time_limit)
    require_listable(len(u.variables))
    inside = decomposed(u.masks(), budget, "the imset")
    model = structural_closure(len(u.variables), inside.terms, budget, by_implied_dag)
    claim = {"imset": encode_vector(u.masks()), "statements": _encoded(model.statements)}
    return ModelCertificate.build(u.variables, claim, _model_proof(model, inside))


def _encoded(triplets: Iterable[tuple[int, int, int]]) -> list[list[str]]:
    return list(map(encode_triplet, triplets))


def closure(
    given: Given,
    *,
    graph: Any = None,
    variables: str | Iterable[str] | None = None,
    time_limit: float = DEFAULT_TIME_LIMIT,
) -> ClosureCertificate:
    """The structural closure of statements, together with those of a graph.

    >>> "a _||_ c | b" in closure(["a _||_ b | c", "a _||_ c | d", "a _||_ d | b"])
    True
    """
    premises = Premises(given, graph, variables)
    require_listable(n := len(premises.variables))
    blocks = premises.blocks()
    model = structural_closure(n, blocks, Budget(time_limit), by_implied_dag)
    claim = premises.claim() | {"statements": _encoded(model.statements)}
    return ClosureCertificate.build(
        premises.variables, claim, _model_proof(model, Inside(1, blocks))
    )


def semigraphoid_closure(
    given: Given,
    *,
    graph: Any = None,
    variables: str | Iterable[str] | None = None,
    time_limit: float = DEFAULT_TIME_LIMIT,
) -> SemigraphoidCertificate:
    """The semigraphoid closure, with its derivation. A graph adds the blocks of its imset.

    >>> print(semigraphoid_closure(["a _||_ b", "a _||_ c | b"]))
    Given a _||_ b
    Given a _||_ c | b
    The semigraphoid closure has 4 elementary statements:
       1. a _||_ b   (in a premise)
       2. a _||_ c | b   (in a premise)
       3. a _||_ c   (from 1 and 2)
       4. a _||_ b | c   (from 1 and 2)
    """
    premises = Premises(given, graph, variables)
    blocks = premises.blocks()
    reasons = Semigraphoid(len(premises.variables), blocks, Budget(time_limit)).reasons
    place = {statement: str(i) for i, statement in enumerate(reasons)}
    proof = [[place[s] for s in reason] if len(reason) == 2 else [] for reason in reasons.values()]
    claim = {"given": _encoded(blocks), "statements": _encoded(reasons)}
    return SemigraphoidCertificate.build(premises.variables, claim, {"reasons": proof})


class LeastCertificate(ConeCertificate):
    """A combinatorial imset with a graph's model, and perhaps a proof that its degree is least."""

    kind = "cone.least"

    @cached_property
    def graph(self) -> ChainGraph:
        """The graph H."""
        return decode_graph(self.variables, self.document["claim"]["graph"])

    @property
    def imset(self) -> Imset:
        """The imset u."""
        return self._imset()

    @property
    def terms(self) -> list[Block]:
        """The elementary imsets that add up to u."""
        return self._blocks(self.document["proof"]["sum"]) or []

    @property
    def least(self) -> bool:
        """Whether it is proved that no combinatorial imset of less degree has this model."""
        return bool(self.document["claim"]["least"])

    def data(self) -> dict[str, Any]:
        """The imset and the standard one, each with its degree and its number of non-zeros."""

        def summary(u: Imset) -> dict[str, Any]:
            return {
                "imset": u.to_json()["imset"],
                "degree": json_integer(u.degree),
                "nonzero": len(u),
            }

        return {
            "variables": list(self.variables),
            "graph": str(self.graph),
            "least": self.least,
            **summary(self.imset),
            "terms": [block.to_json() for block in self.terms],
            "standard": summary(standard_imset(self.graph)),
        }

    def explanation(self) -> list[Line]:
        """The imset beside the standard one, and whether its degree is proved least."""
        sizes = (
            (Formula(f"{name}: ", f"{name}: "), f"degree {u.degree:,}, {len(u):,} non-zero values")
            for name, u in (("u", self.imset), ("u_H", standard_imset(self.graph)))
        )
        verdict = "It is proved that no" if self.least else "It is not proved that no"
        return [
            ("H: ", self.graph),
            self._sum_line(self.document["proof"]["sum"]),
            *sizes,
            (f"The two have the same model. {verdict} combinatorial imset of less degree has it.",),
        ]


def least_imset(graph: Any, *, time_limit: float = DEFAULT_TIME_LIMIT) -> LeastCertificate:
    """A combinatorial imset of least degree with a graph's model.

    If the time runs out, the result is the best so far, and its `least` is False.

    >>> found = least_imset("a -- b -- c -- d -- e -- a")
    >>> found.imset.degree, found.least
    (6, True)
    """
    graph, budget = observed(read_graph(graph)), Budget(time_limit)
    if (n := len(graph)) > MAX_LEAST_VARIABLES:
        raise Undecided(
            f"the least degree is sought for at most {MAX_LEAST_VARIABLES} vertices, not {n}"
        )
    blocks = graph_blocks(graph)
    model = structural_closure(n, blocks, budget, by_implied_dag)
    search = LeastDegree(n, model.statements, blocks, _symmetries(graph), budget, by_implied_dag)
    bound = search.search()
    chosen = dict.fromkeys(sorted(search.best), 1)
    standard, found, afterwards = Inside(1, blocks), Inside(1, chosen), Budget(time_limit)
    proof = {
        "sum": encode_sum(1, chosen),
        "subset": include(n, standard, found, afterwards),
        "superset": include(n, found, standard, afterwards),
        "bound": bound and _encode_bound(model, *bound),
    }
    claim = {
        "graph": encode_graph(graph),
        "imset": encode_vector(total(chosen)),
        "least": bool(bound),
    }
    return LeastCertificate.build(graph.variables, claim, proof)


def _symmetries(graph: ChainGraph, most: int = 100) -> list[list[int]]:
    """Some of the graph's automorphisms, with the identity among them."""
    found: list[list[int]] = [[]]
    kinds = [
        [graph.mark(v, w) if w in row else "" for w in range(len(graph))]
        for v, row in enumerate(graph.adjacent)
    ]
    for v, row in enumerate(kinds):
        found = [
            [*images, w]
            for images in found
            for w in range(len(graph))
            if w not in images and row[:v] == [kinds[w][image] for image in images]
        ][: 10 * most]
    return found[:most]


def _encode_bound(model: Model, functions: list[Function], cases: Cases) -> dict[str, Any]:
    """Only the functions that some leaf uses are kept. Their multipliers change sign."""
    last = len(functions)
    used = sorted({row for case in cases if isinstance(case, dict) for row in case} - {last})

    def leaf(y: Vector) -> list[str]:
        return [*(str(-y.get(row, 0)) for row in used), str(y.get(last, 0))]

    return {
        "face": encode_function(model.function),
        "functions": [encode_function(functions[row]) for row in used],
        "cases": encode_cases(cases, model.statements, leaf),
    }


CERTIFICATES = (ModelCertificate, ClosureCertificate, SemigraphoidCertificate, LeastCertificate)
