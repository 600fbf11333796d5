"""Certificates about any imset: membership in the cone, and inclusion of models."""

from collections.abc import Iterable
from functools import cached_property
from typing import Any

from imsets.algebra.notation import json_integer
from imsets.algebra.witnesses import Bits, Decomposition, Function, Tabulated, Witness
from imsets.certificates.cone_base import (
    ConeCertificate,
    ImsetCertificate,
    WitnessCertificate,
    multiple,
)
from imsets.certificates.cone_models import decomposed
from imsets.certificates.encoding import (
    decode_witness,
    encode_cases,
    encode_values,
    encode_vector,
    encode_witness,
)
from imsets.certificates.explain import Formula, Line, Names
from imsets.cone.membership import Inside, locate
from imsets.cone.model import included
from imsets.formats.imset import read_imset, read_imsets
from imsets.graphs.recognition import dag_decomposition
from imsets.runtime.budget import DEFAULT_TIME_LIMIT, Budget

_MANY = 100  # on more variables than this, bit masks cost more than sets


class MembershipCertificate(WitnessCertificate, ImsetCertificate):
    """An imset is combinatorial, structural only, or not structural. It holds if structural."""

    kind = "cone.membership"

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
        return verdicts | head | self._witness_data(self._inference.witness)

    def explanation(self) -> list[Line]:
        """The imset, the verdict and the reason."""
        u, witness = self.imset, self._inference.witness
        head, shown = (Formula("u = "), u), self._witness_lines(witness)
        if self.combinatorial:
            verdict = f"u is combinatorial, and so structural, of degree {u.degree:,}:"
            return [head, (verdict,), *shown]
        if self.structural:
            count = (len(self.document["proof"]["cases"]) + 1) // 2  # the leaves of a binary tree
            verdict = f"u is structural, of degree {u.degree:,}, but not combinatorial:"
            split = f"A split into {count:,} cases rules out whole weights for u itself."
            return [head, (verdict,), *shown, (split,)]
        if isinstance(witness, Tabulated) and len(witness.on) < 2:  # a modular function
            on = self.variables.named(witness.on)
            where = ("at the sets with ", Names(on), " ") if on else ()
            if excess := sum(value for names, value in u.items() if set(on).issubset(names)):
                unbalanced = ("its values ", *where, f"add up to {excess}, not to 0.")
                return [head, ("u is not structural: ", *unbalanced)]
        reason = "the supermodular function m has <m, u> < 0."
        if isinstance(witness, Bits):
            reason = "the entropy h of this distribution has <h, u> > 0."
        return [head, (f"u is not structural: {reason}",), *shown]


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
        claim = {"imset": encode_values(u.variables, u), "outcome": "combinatorial"}
        proof = encode_witness(Decomposition(1, terms))
        return MembershipCertificate.build(u.variables, claim, proof)
    vector = u.masks()
    outcome, proof = encode_location(locate(vector, Budget(time_limit)))
    claim = {"imset": encode_vector(vector), "outcome": outcome}
    return MembershipCertificate.build(u.variables, claim, proof)


def encode_location(found: Inside | Function) -> tuple[str, dict[str, Any]]:
    """The outcome and the proof of the kind `cone.membership`."""
    if not isinstance(found, Inside):
        return "not-structural", encode_witness(found)
    if found.proof is None:
        return "combinatorial", encode_witness(found.decomposition())
    face, unknowns, cases = found.proof
    return "not-combinatorial", {
        "sum": encode_witness(found.decomposition()),
        "face": encode_witness(face),
        "cases": encode_cases(cases, unknowns, encode_vector),
    }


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

    @cached_property
    def _ways(self) -> dict[str, tuple[Witness, int]]:
        """For each direction, its witness and the multiple l of the smaller imset."""
        return {
            way: (decode_witness(self.document["proof"][way]), self._decomposition(own).k)
            for way, own in (("subset", "first"), ("superset", "second"))
        }

    def data(self) -> dict[str, Any]:
        """The relation, the imsets, and a witness for each direction.

        Where one has `terms`, they add up to k times the larger imset less l times the smaller.
        """
        return {
            "equivalent": self.holds,
            "relation": self.relation,
            "subset": self.subset,
            "superset": self.superset,
            "variables": list(self.variables),
            **{field: self._imset(field).to_json()["imset"] for field in ("first", "second")},
            "witnesses": {
                way: self._witness_data(witness) | {"l": json_integer(times)}
                for way, (witness, times) in self._ways.items()
            },
        }

    def explanation(self) -> list[Line]:
        """The imsets, the relation, and the reason in each direction."""
        lines: list[Line] = [
            (Formula("u = "), self._imset("first")),
            (Formula("v = "), self._imset("second")),
        ]
        lines.append((_RELATIONS[self.subset, self.superset][1],))
        for way, (witness, times) in self._ways.items():
            small, large = ("u", "v") if way == "subset" else ("v", "u")
            if isinstance(witness, Decomposition):
                lines += self._witness_lines(witness, large, multiple(times, small))
            else:
                lines += self._reason(witness, large, small)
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
    subset = included(len(common), of_v, of_u, budget)
    superset = included(len(common), of_u, of_v, budget)
    sums = {"first": of_u.decomposition(), "second": of_v.decomposition()}
    witnesses = {**sums, "subset": subset, "superset": superset}
    proof = {field: encode_witness(witness) for field, witness in witnesses.items()}
    outcome = _RELATIONS[isinstance(subset, Decomposition), isinstance(superset, Decomposition)][0]
    claim = {"first": encode_vector(u), "second": encode_vector(v), "outcome": outcome}
    return ComparisonCertificate.build(common, claim, proof)
