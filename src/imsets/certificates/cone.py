"""Certificates about any imset: membership in the cone, implication, and inclusion of models."""

from collections.abc import Iterable
from typing import Any

from imsets.algebra import Block, Imset, Statement
from imsets.algebra.notation import json_integer
from imsets.certificates import cone_models
from imsets.certificates.cone_encoding import (
    ConeCertificate,
    encode_cases,
    encode_function,
    encode_sum,
    encode_triplet,
    encode_vector,
    multiple,
)
from imsets.certificates.cone_models import decomposed
from imsets.certificates.cone_premises import (
    Given,
    PremiseCertificate,
    Premises,
    include,
    locate_imset,
)
from imsets.certificates.encoding import decode_statement, decode_terms, encode_set, encode_terms
from imsets.certificates.explain import Formula, Line, Names, Sum
from imsets.cone.membership import Inside
from imsets.formats.imset import read_imset, read_imsets
from imsets.graphs.primes import DEFAULT_LIMIT
from imsets.graphs.recognition import dag_decomposition
from imsets.runtime.budget import DEFAULT_TIME_LIMIT, Budget

_MANY = 100  # on more variables than this, bit masks cost more than sets

_U = Formula("u = ", "u = ")
_V = Formula("v = ", "v = ")


class _WitnessCertificate(ConeCertificate):
    """A certificate that rests on one sum or one function."""

    @property
    def _witness(self) -> dict[str, Any]:
        proof: dict[str, Any] = self.document["proof"]
        return dict(proof.get("sum", proof))

    @property
    def k(self) -> int | None:
        """The multiple of u that the terms decompose, or None in a refutation."""
        return int(self._witness["k"]) if "k" in self._witness else None

    @property
    def terms(self) -> list[Block] | None:
        """The blocks of the decomposition, or None in a refutation."""
        return self._blocks(self._witness)

    @property
    def xors(self) -> dict[str, list[list[int]]] | None:
        """In a refutation by fair bits, the XORs of each variable that is not constant."""
        return self._xors(self._witness)

    @property
    def function(self) -> Imset | None:
        """In a refutation by a table, the supermodular function, on the variables that it uses."""
        return self._table(self._witness)


class MembershipCertificate(_WitnessCertificate):
    """An imset is combinatorial, structural only, or not structural. It holds if structural."""

    kind = "cone.membership"

    @property
    def imset(self) -> Imset:
        """The imset u."""
        return self._imset()

    @property
    def structural(self) -> bool:
        """Whether some multiple of u is a sum of elementary imsets."""
        return bool(self.document["claim"]["outcome"] != "not-structural")

    @property
    def combinatorial(self) -> bool:
        """Whether u itself is a sum of elementary imsets."""
        return bool(self.document["claim"]["outcome"] == "combinatorial")

    @property
    def holds(self) -> bool:
        """Whether u is structural."""
        return self.structural

    def data(self) -> dict[str, Any]:
        """The imset, the two verdicts, and the decomposition or the function."""
        imset = self.imset.to_json()
        verdicts = {"structural": self.structural, "combinatorial": self.combinatorial}
        head = {"variables": imset["variables"], "imset": imset["imset"]}
        return verdicts | head | self._witness_data(self._witness)

    def explanation(self) -> list[Line]:
        """The imset, the verdict and the reason."""
        u, witness = self.imset, self._witness
        if not self.structural and (unbalanced := _unbalanced(u)):
            return [(_U, u), ("u is not structural: ", *unbalanced)]
        if not self.structural:
            reason = (
                "the entropy h of this distribution has <h, u> > 0."
                if "xors" in witness
                else "the supermodular function m has <m, u> < 0."
            )
            return [(_U, u), (f"u is not structural: {reason}",), *self._function_lines(witness)]
        if self.combinatorial:
            verdict = f"u is combinatorial, and so structural, of degree {u.degree:,}:"
            return [(_U, u), (verdict,), self._sum_line(witness)]
        count = sum("leaf" in case for case in self.document["proof"]["cases"])
        return [
            (_U, u),
            (f"u is structural, of degree {u.degree:,}, but not combinatorial:",),
            self._sum_line(witness),
            (f"A split into {count:,} cases rules out whole weights for u itself.",),
        ]


def _unbalanced(u: Imset) -> Line | None:
    """A sum of values that is 0 in every elementary imset, and not in u."""
    if excess := sum(value for _, value in u.items()):
        return (f"its values add up to {excess}, not to 0.",)
    sums = dict.fromkeys(u.variables, 0)
    for names, value in u.items():
        for name in names:
            sums[name] += value
    for name, excess in sums.items():
        if excess:
            return (
                "its values at the sets with ",
                Names((name,)),
                f" add up to {excess}, not to 0.",
            )
    return None


def classify(
    imset: Any,
    *,
    variables: str | Iterable[str] | None = None,
    time_limit: float = DEFAULT_TIME_LIMIT,
) -> MembershipCertificate:
    """Whether an imset, in any form that `read_imset` takes, is structural and combinatorial.

    >>> print(classify("u<a,b|c> + u<a,c>"))
    u = δ{} - δ{a} - δ{bc} + δ{abc}
    u is combinatorial, and so structural, of degree 2:
    u = u<a,bc>
    >>> classify("u<a,b|c> - u<a,b>").structural
    False
    """
    u = read_imset(imset, variables)
    if len(u.variables) > _MANY and (terms := dag_decomposition(u)) is not None:
        rows = [[encode_set(u.variables.indices(names)), str(value)] for names, value in u.items()]
        claim: dict[str, Any] = {"imset": rows, "outcome": "combinatorial"}
        return MembershipCertificate.build(
            u.variables, claim, {"k": "1", "terms": encode_terms(terms)}
        )
    vector = u.masks()
    found = locate_imset(vector, Budget(time_limit))
    if not isinstance(found, Inside):
        outcome, proof = "not-structural", encode_function(found)
    elif found.proof is None:
        outcome, proof = "combinatorial", encode_sum(found.k, found.terms)
    else:
        face, unknowns, cases = found.proof
        outcome = "not-combinatorial"
        proof = {
            "sum": encode_sum(found.k, found.terms),
            "face": encode_function(face),
            "cases": encode_cases(cases, unknowns, encode_vector),
        }
    claim = {"imset": encode_vector(vector), "outcome": outcome}
    return MembershipCertificate.build(u.variables, claim, proof)


def _refutation_lines(witness: dict[str, Any], obeys: str, breaks: str) -> list[Line]:
    if "xors" in witness:
        return [(f"This distribution obeys {obeys} and breaks {breaks}.",)]
    return [
        (f"The supermodular function m vanishes on {obeys} and not on {breaks}.",),
        ("No distribution was found, so a probabilistic implication is not ruled out.",),
    ]


class ImplicationCertificate(_WitnessCertificate, PremiseCertificate):
    """Premises imply a statement structurally, and so in every discrete distribution, or not."""

    kind = "cone.implication"

    @property
    def holds(self) -> bool:
        """Whether the premises imply the statement structurally."""
        return bool(self.document["claim"]["holds"])

    @property
    def statement(self) -> Statement:
        """The conclusion."""
        return decode_statement(self.variables, self.document["claim"]["then"])

    @property
    def counterexample(self) -> str | None:
        """`distribution`, or `function` where probabilistic implication is not ruled out."""
        return None if self.holds else "distribution" if "xors" in self._witness else "function"

    @property
    def uses(self) -> list[Block] | None:
        """The statements of the graph that stand for u_H in the sum, if the proof lists them."""
        if (uses := self.document["proof"].get("uses")) is None:
            return None
        return Sum(decode_terms(uses)).blocks(self.variables)

    def data(self) -> dict[str, Any]:
        """The implication and its verdict, with k and the terms or with the counterexample."""
        head = {"holds": self.holds, **self._premise_data(), "then": str(self.statement)}
        kind = {} if self.holds else {"counterexample": self.counterexample}
        if (uses := self.uses) is not None:
            head["uses"] = [block.to_json() for block in uses]
        return head | kind | self._witness_data(self._witness)

    def explanation(self) -> list[Line]:
        """The premises, the verdict and the reason."""
        s, witness = self.statement, self._witness
        if self.holds:
            lines = self._premise_lines()
            if (uses := self.document["proof"].get("uses")) is not None:
                lines.append(("Statements of H that stand for it: ", Sum(decode_terms(uses))))
            return [
                *lines,
                (s, " follows, in every discrete distribution. With u the sum of the premises:"),
                self._sum_line(witness, "u", Block(1, s.a, s.b, s.c)),
            ]
        return [
            *self._premise_lines(),
            (s, " does not follow." if "xors" in witness else " does not follow structurally."),
            *_refutation_lines(witness, "the premises", "the conclusion"),
            *self._function_lines(witness),
        ]


def _encoded(witness: Any) -> dict[str, Any]:
    return witness if isinstance(witness, dict) else encode_function(witness)


def implies(
    given: Given,
    then: Statement | str,
    *,
    graph: Any = None,
    variables: str | Iterable[str] | None = None,
    time_limit: float = DEFAULT_TIME_LIMIT,
    limit: int = DEFAULT_LIMIT,
) -> ImplicationCertificate:
    """Whether the given statements, with those of a graph, imply another structurally.

    A `Path` among the given statements stands for those in the file.

    >>> print(implies(["a _||_ b | c", "a _||_ c | d", "a _||_ d | b"], "a _||_ c | b"))
    Given a _||_ b | c
    Given a _||_ c | d
    Given a _||_ d | b
    a _||_ c | b follows, in every discrete distribution. With u the sum of the premises:
    u - u<a,c|b> = u<a,b|d> + u<a,d|c>
    >>> implies(["a _||_ b"], "a _||_ b | c").xors
    {'a': [[0]], 'b': [[1]], 'c': [[0, 1]]}
    """
    premises = Premises(given, graph, variables, [then])
    (goal,) = premises.asked
    holds, proof = premises.proof(goal, Budget(time_limit), limit)
    claim = premises.claim() | {"then": encode_triplet(goal), "holds": holds}
    return ImplicationCertificate.build(premises.variables, claim, proof)


_RELATIONS = {
    (True, True): ("equal", "u and v have the same model."),
    (True, False): ("subset", "The model of u is a proper subset of the model of v."),
    (False, True): ("superset", "The model of u is a proper superset of the model of v."),
    (False, False): ("incomparable", "Neither model contains the other."),
}


class ComparisonCertificate(ConeCertificate):
    """How the models of two structural imsets u and v compare. It holds if they are equal."""

    kind = "cone.comparison"

    @property
    def relation(self) -> str:
        """`equal`, `subset`, `superset` or `incomparable`, for the first model and the second."""
        return str(self.document["claim"]["outcome"])

    @property
    def subset(self) -> bool:
        """Whether every statement of u is one of v."""
        return self.relation in ("equal", "subset")

    @property
    def superset(self) -> bool:
        """Whether every statement of v is one of u."""
        return self.relation in ("equal", "superset")

    @property
    def holds(self) -> bool:
        """Whether the models are equal."""
        return self.relation == "equal"

    def data(self) -> dict[str, Any]:
        """The relation, the imsets, and a witness for each direction.

        Where one has `terms`, they add up to k times the larger imset less l times the smaller.
        """
        proof = self.document["proof"]
        return {
            "equivalent": self.holds,
            "relation": self.relation,
            "subset": self.subset,
            "superset": self.superset,
            "variables": list(self.variables),
            **{field: self._imset(field).to_json()["imset"] for field in ("first", "second")},
            "witnesses": {
                way: self._witness_data(proof[way]) | {"l": json_integer(int(proof[own]["k"]))}
                for way, own in (("subset", "first"), ("superset", "second"))
            },
        }

    def explanation(self) -> list[Line]:
        """The imsets, the relation, and the reason in each direction."""
        lines: list[Line] = [(_U, self._imset("first")), (_V, self._imset("second"))]
        lines.append((_RELATIONS[self.subset, self.superset][1],))
        proof = self.document["proof"]
        for way, own, small, large in (
            ("subset", "first", "u", "v"),
            ("superset", "second", "v", "u"),
        ):
            if "terms" in (witness := proof[way]):
                lines.append(self._sum_line(witness, large, multiple(proof[own]["k"], small)))
            else:
                lines += _refutation_lines(witness, large, small) + self._function_lines(witness)
        return lines


def compare(
    first: Any,
    second: Any,
    *,
    variables: str | Iterable[str] | None = None,
    time_limit: float = DEFAULT_TIME_LIMIT,
) -> ComparisonCertificate:
    """Compare the models of two structural imsets, on all the variables of both.

    >>> compare("u<a,b|c>", "u<a,b> + 3 u<a,c|b>").relation
    'subset'
    """
    budget = Budget(time_limit)
    imsets = read_imsets([first, second], variables)
    common, u, v = imsets[0].variables, imsets[0].masks(), imsets[1].masks()
    of_u, of_v = decomposed(u, budget, "the first imset"), decomposed(v, budget, "the second imset")
    proof = {"first": encode_sum(of_u.k, of_u.terms), "second": encode_sum(of_v.k, of_v.terms)}
    for way, small, large in (("subset", of_u, of_v), ("superset", of_v, of_u)):
        proof[way] = _encoded(include(len(common), large, small, budget))
    outcome = _RELATIONS["terms" in proof["subset"], "terms" in proof["superset"]][0]
    claim = {"first": encode_vector(u), "second": encode_vector(v), "outcome": outcome}
    return ComparisonCertificate.build(common, claim, proof)


CERTIFICATES = {
    kind.kind: kind
    for kind in (
        MembershipCertificate,
        ImplicationCertificate,
        ComparisonCertificate,
        *cone_models.CERTIFICATES,
    )
}
