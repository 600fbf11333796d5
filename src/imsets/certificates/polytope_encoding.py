"""The pieces of the kinds `polytope.*` (verify/SPEC.md), to and from the library's objects."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Any

from imsets.algebra import Variables
from imsets.algebra.bits import mask_of
from imsets.certificates.encoding import (
    decode_dag,
    decode_set,
    decode_values,
    encode_masks,
    encode_values,
)
from imsets.polytope.costs import MAX_TERMS
from imsets.polytope.evidence import Evidence
from imsets.polytope.family import OrderedFamily
from imsets.polytope.linear import Point, cleared
from imsets.polytope.listed import ListedFamily, Parents
from imsets.runtime.errors import Undecided


def decode_parents(rows: Sequence[str]) -> Parents:
    """The inverse of `encode_masks`."""
    return tuple(mask_of(decode_set(row)) for row in rows)


def encode_family(family: OrderedFamily | ListedFamily) -> dict[str, Any]:
    """The constraints of an ordered family, or the kind and the graphs of a listed one."""
    if isinstance(family, ListedFamily):
        return {"listed": family.kind, "graphs": list(map(encode_masks, family.given))}
    forbidden = family.forbidden()
    if sum(map(int.bit_count, forbidden)) > MAX_TERMS:
        raise Undecided(f"a certificate's family is limited to {MAX_TERMS:,} forbidden edges")
    return {
        "fixed": encode_masks(family.fixed),
        "forbidden": encode_masks(forbidden),
        "max_parents": None if family.max_parents is None else str(family.max_parents),
    }


def decode_family(variables: Variables, rows: dict[str, Any]) -> OrderedFamily | ListedFamily:
    """The inverse of `encode_family`."""
    if "listed" in rows:
        return ListedFamily(rows["listed"], variables, tuple(map(decode_parents, rows["graphs"])))
    fixed, forbidden = (decode_dag(variables, rows[key]).arrows() for key in ("fixed", "forbidden"))
    return OrderedFamily(
        variables, fixed, forbidden, rows["max_parents"] and int(rows["max_parents"])
    )


def encode_point(variables: Variables, point: Point) -> dict[str, Any]:
    """Numerators over a common denominator."""
    numerators, denominator = cleared(point)
    return {"denominator": str(denominator), "numerators": encode_values(variables, numerators)}


def decode_point(variables: Variables, value: dict[str, Any]) -> Point:
    """The inverse of `encode_point`."""
    numerators, denominator = (
        decode_values(variables, value["numerators"]),
        int(value["denominator"]),
    )
    return {t: Fraction(n, denominator) for t, n in numerators.items()}


def encode_evidence(variables: Variables, evidence: Evidence) -> dict[str, Any]:
    """The parts that a proof has."""
    cost, bound, splits, mixture, better = evidence
    proof: dict[str, Any] = {}
    if cost is not None:
        proof["cost"] = encode_values(variables, cost)
    if bound is not None:
        proof["bound"] = str(bound)
    if splits is not None:
        proof["splits"] = [" ".join("." if a is None else str(a) for a in tree) for tree in splits]
    if mixture is not None:
        proof["mixture"] = [[str(weight), *encode_masks(dag)] for weight, dag in mixture]
    if better is not None:
        proof["better"] = encode_masks(better)
    return proof


def decode_evidence(variables: Variables, proof: dict[str, Any]) -> Evidence:
    """The inverse of `encode_evidence`."""
    readers: dict[str, Any] = {
        "cost": lambda rows: decode_values(variables, rows),
        "bound": int,
        "splits": lambda trees: [[None if a == "." else int(a) for a in t.split()] for t in trees],
        "mixture": lambda rows: [(int(weight), decode_parents(dag)) for weight, *dag in rows],
        "better": decode_parents,
    }
    return Evidence(**{key: readers[key](value) for key, value in proof.items()})
