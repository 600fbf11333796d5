"""What the cone's certificates share: imsets, sums and functions, in JSON and for people."""

from collections.abc import Callable, Iterable, Mapping
from functools import lru_cache
from typing import Any

from imsets.algebra import Block, Imset, Statement, Variables
from imsets.algebra.bits import Vector, members
from imsets.algebra.notation import json_integer, quote
from imsets.certificates.certificate import STATEMENT_OPTIONS, Certificate, Claim
from imsets.certificates.encoding import (
    decode_set,
    decode_terms,
    decode_xors,
    encode_set,
    encode_xors,
)
from imsets.certificates.explain import Formula, Line, Names, Part, Sum, xor_lines
from imsets.cone.functions import Function, Table
from imsets.cone.triplets import Triplet, normal
from imsets.formats.imset import read_imsets
from imsets.formats.names import with_variables
from imsets.solvers.branching import Cases, Split

EQUALS = Formula(" = ", " = ")
MINUS = Formula(" - ", " - ")


@lru_cache(maxsize=1 << 16)
def encode_mask(mask: int) -> str:
    """A set given as a bit mask."""
    return encode_set(members(mask))


def triplet_of(variables: Variables, statement: Statement) -> Triplet:
    """A statement's masks, in normal form."""
    return normal(*statement.masks(variables))


def encode_triplet(triplet: Triplet) -> list[str]:
    """[A, B, C]."""
    return list(map(encode_mask, triplet))


def encode_vector(vector: Vector) -> list[list[str]]:
    """[[set, value], ...]."""
    return [[encode_mask(mask), str(value)] for mask, value in sorted(vector.items()) if value]


def decode_imset(variables: Variables, rows: Iterable[list[str]]) -> Imset:
    """The inverse of `encode_vector`."""
    return Imset(variables, ((variables.named(decode_set(s)), int(value)) for s, value in rows))


def encode_sum(k: int, terms: Mapping[Triplet, int]) -> dict[str, Any]:
    """{"k", "terms"}."""
    rows = [[str(weight), *encode_triplet(triplet)] for triplet, weight in sorted(terms.items())]
    return {"k": str(k), "terms": rows}


def encode_function(function: Function) -> dict[str, Any]:
    """{"on", "values"}, or {"bits", "xors"} with the bits that are used numbered from 0."""
    if isinstance(function, Table):
        return {"on": encode_set(function.on), "values": list(map(str, function.values))}
    xors = {v: list(map(members, row)) for v, row in function.xors.items()}
    used = sorted({bit for row in xors.values() for xor in row for bit in xor})
    number = {bit: i for i, bit in enumerate(used)}
    return encode_xors({v: [[number[bit] for bit in x] for x in row] for v, row in xors.items()})


def encode_cases(
    cases: Cases, unknowns: list[Triplet], leaf: Callable[[Vector], Any]
) -> list[dict[str, Any]]:
    """A case split, with each closing vector encoded by `leaf`."""
    return [
        {"split": encode_triplet(unknowns[case.column]), "at": str(case.at)}
        if isinstance(case, Split)
        else {"leaf": leaf(case)}
        for case in cases
    ]


def multiple(k: int | str, symbol: str) -> Formula:
    """`2·u`, or `u` when k is 1."""
    if int(k) == 1:
        return Formula(symbol, symbol)
    return Formula(f"{k}·{symbol}", rf"{k} \cdot {symbol}")


def _sum(witness: dict[str, Any]) -> Sum:
    return Sum(decode_terms(witness["terms"]))


class ConeCertificate(Certificate):
    """The parts that the kinds of this family have in common."""

    @property
    def holds(self) -> bool:
        """True, for the kinds that state a result and not a verdict."""
        return True

    def claim_texts(self, claim: Claim, known: Variables | None) -> dict[str, list[str]]:
        """Statements and imsets are read as the commands that take them read them."""
        statements = [value for option in STATEMENT_OPTIONS for value in claim.get(option, ())]
        texts = super().claim_texts(claim, with_variables(statements, known)[0])
        if "imset" in claim:
            texts["imset"] = [
                " ".join(f"{x:+} δ{{{','.join(map(quote, names))}}}" for names, x in u.items())
                or "0"
                for u in read_imsets(claim["imset"], known)
            ]
        return texts

    def _imset(self, field: str = "imset") -> Imset:
        return decode_imset(self.variables, self.document["claim"][field])

    def _blocks(self, witness: dict[str, Any]) -> list[Block] | None:
        return _sum(witness).blocks(self.variables) if "terms" in witness else None

    def _xors(self, witness: dict[str, Any]) -> dict[str, list[list[int]]] | None:
        return decode_xors(self.variables, witness["xors"]) if "xors" in witness else None

    def _table(self, witness: dict[str, Any]) -> Imset | None:
        if "values" not in witness:
            return None
        on = self.variables.named(decode_set(witness["on"]))
        return Imset.from_dense(on, map(int, witness["values"]))

    def _witness_data(self, witness: dict[str, Any]) -> dict[str, Any]:
        """A sum as `k` and `terms`, fair bits as `xors`, or a table as `function`."""
        if "terms" in witness:
            return {"k": json_integer(int(witness["k"])), **_sum(witness).data(self.variables)}
        if (table := self._table(witness)) is not None:
            return {"function": {"on": list(table.variables), "values": table.to_json()["imset"]}}
        return {"xors": self._xors(witness)}

    def _sum_line(self, witness: dict[str, Any], symbol: str = "u", *less: Part) -> Line:
        subtracted = (MINUS, *less) if less else ()
        return (multiple(witness["k"], symbol), *subtracted, EQUALS, _sum(witness))

    def _function_lines(self, witness: dict[str, Any]) -> list[Line]:
        if (table := self._table(witness)) is None:
            return xor_lines(self.variables, self._xors(witness) or {})
        line: list[Part] = [Formula("m = ", "m = "), table]
        if len(table.variables) < len(self.variables):
            line += [", at a set's part in {", Names(table.variables.names), "}"]
        return [line]
