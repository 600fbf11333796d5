"""The steps of a gluing proof: in a file, as data, and for people."""

from collections.abc import Iterator, Sequence
from itertools import chain
from typing import Any

from imsets.algebra import Block, Imset, Statement, Variables
from imsets.algebra.bits import add, mask_of
from imsets.algebra.notation import json_integer
from imsets.algebra.triplets import Triplet, Weights, normal
from imsets.algebra.witnesses import block_terms
from imsets.certificates.encoding import (
    decode_set,
    decode_terms,
    decode_triplets,
    encode_masks,
    encode_terms,
)
from imsets.certificates.explain import Formula, Line, Names, Part, Sum
from imsets.entropy.steps import (
    Bound,
    Carry,
    Deduce,
    Even,
    Factors,
    Glue,
    Separated,
    Share,
    Step,
    separations,
)

_P, _Q = Formula("p"), Formula("q")
_LOG = Formula("log p(S)", r"\log p(S)")
_NAMES = {False: "p", True: "q"}


def _side(balance: Weights, sign: int) -> Weights:
    return {t: sign * weight for t, weight in balance.items() if sign * weight > 0}


def _places(steps: Sequence[Step]) -> dict[Bound, int]:
    """Where each bound first stands."""
    return {s: i for i, s in reversed(list(enumerate(steps))) if isinstance(s, Bound)}


def encode_steps(steps: Sequence[Step]) -> list[dict[str, Any]]:
    """An object for each step."""
    places = _places(steps)

    def encoded(step: Step) -> dict[str, Any]:
        match step:
            case Glue(factors):
                return {"glue": encode_masks(chain(*factors))}
            case Bound(dag):
                return {"dag": encode_masks(chain(*dag))}
            case Separated(t):
                return {"separated": encode_masks(t)}
            case Carry(t, glued):
                return {"carry": encode_masks(t), "to": _NAMES[glued]}
            case Share(t):
                return {"share": encode_masks(t)}
            case Even(corner, t):
                return {"even": encode_masks([corner])[0], "by": encode_masks(t)}
            case Deduce(t, glued, balance, bounds):
                return {
                    "then": encode_masks(t),
                    "in": _NAMES[glued],
                    "from": [[str(w), *encode_masks(s)] for s, w in _side(balance, -1).items()],
                    "using": [[str(w), str(places[bound])] for bound, w in bounds],
                    "terms": encode_terms(block_terms(_side(balance, 1))),
                }

    return list(map(encoded, steps))


def decode_steps(rows: Sequence[dict[str, Any]]) -> list[Step]:
    """The inverse of `encode_steps`."""

    def triplet(sets: Sequence[str]) -> Triplet:
        return normal(*decode_triplets([sets])[0])

    def factors(sets: Sequence[str]) -> Factors:
        masks = [mask_of(decode_set(text)) for text in sets]
        return tuple(zip(masks[::2], masks[1::2], strict=True))

    steps: list[Any] = []
    glued: Factors = ()
    for row in rows:
        if "glue" in row:
            steps.append(Glue(glued := factors(row["glue"])))
        elif "dag" in row:
            steps.append(Bound(factors(row["dag"]), glued))
        elif "separated" in row:
            steps.append(Separated(triplet(row["separated"])))
        elif "carry" in row:
            steps.append(Carry(triplet(row["carry"]), row["to"] == "q"))
        elif "share" in row:
            steps.append(Share(triplet(row["share"])))
        elif "even" in row:
            steps.append(Even(mask_of(decode_set(row["even"])), triplet(row["by"])))
        else:
            balance: Weights = {}
            add(balance, ((triplet(sets), -int(w)) for w, *sets in row["from"]))
            for term in decode_terms(row["terms"]):
                add(balance, ((normal(*map(mask_of, t)), term.weight) for t in term.triplets()))
            bounds = [(steps[int(place)], int(w)) for w, place in row["using"]]
            steps.append(Deduce(triplet(row["then"]), row["in"] == "q", balance, bounds))
    return steps


class Narration:
    """Steps by name. They are numbered from 1."""

    def __init__(self, variables: Variables, steps: Sequence[Step]) -> None:
        self.variables, self.steps, self._places = variables, steps, _places(steps)

    def _statement(self, t: Triplet) -> Statement:
        return Statement(*map(self.variables.of_mask, t))

    def data(self) -> list[dict[str, Any]]:
        """Each step's `rule`, and what it is about."""
        return [{"rule": type(s).__name__.lower(), **self._data(s)} for s in self.steps]

    def _data(self, step: Step) -> dict[str, Any]:
        named = self.variables.of_mask
        if isinstance(step, Glue | Bound):
            return {"factors": [[list(named(a)), list(named(c))] for a, c in step[0]]}
        data: dict[str, Any] = {"statement": str(self._statement(step.statement))}
        if isinstance(step, Even):
            data["set"] = list(named(step.corner))
        if isinstance(step, Carry | Deduce):
            data["in"] = _NAMES[step.glued]
        if isinstance(step, Deduce):
            for key, sign in (("from", -1), ("terms", 1)):
                blocks = Sum(block_terms(_side(step.balance, sign))).blocks(self.variables)
                data[key] = [block.to_json() for block in blocks]
            data["using"] = [[json_integer(w), self._places[b] + 1] for b, w in step.bounds]
        return data

    def lines(self) -> list[Line]:
        """The words that the steps use, and then each step."""
        lines: list[Line] = [("Let ", _P, " be a distribution that obeys the premises.")]
        kinds = set(map(type, self.steps))
        if Glue in kinds:
            lines.append(("A set is shared if ", _P, " and ", _Q, " have the same marginal on it."))
        if Bound in kinds:
            lines += [
                (
                    "A set ",
                    Formula("S"),
                    " is even if ",
                    _LOG,
                    " has the same finite mean in both.",
                ),
                ("So shared sets are even. Below, h is the entropy of ", _P, "."),
            ]
        for number, step in enumerate(self.steps, 1):
            first, *rest = self._lines(step, number)
            lines += [(f"{number:>3}. ", *first), *(("     ", *line) for line in rest)]
        return lines

    def _set(self, mask: int) -> list[Part]:
        if not mask:
            return ["the empty set"]
        return [Formula("{", r"\{"), Names(self.variables.of_mask(mask)), Formula("}", r"\}")]

    def _sets(self, *masks: int) -> list[Part]:
        return _listing([self._set(mask) for mask in masks])

    def _factors(self, factors: Factors, symbol: str, between: Formula) -> Iterator[Part]:
        for i, (a, c) in enumerate(factors):
            yield from [between] if i else []
            yield from (Formula(f"{symbol}("), Names(self.variables.of_mask(a)))
            yield from (Formula("|", r" \mid "), Names(self.variables.of_mask(c))) if c else ()
            yield Formula(")")

    def _lines(self, step: Step, number: int) -> list[Line]:
        times, plus = Formula(" ", r" \, "), Formula(" + ")
        if isinstance(step, Glue):
            cliques = [a | c for a, c in step.factors]
            stated = _listing([[self._statement(t)] for t in separations(step.factors)])
            also = [", and has ", *stated] if stated else []
            return [
                ("Glue ", Formula("q = "), *self._factors(step.factors, "p", times), "."),
                ("It shares ", *self._sets(*cliques), *also, "."),
            ]
        if isinstance(step, Bound):
            dag, glued = (self._factors(factors, "h", plus) for factors in step)
            return [
                ("All sets in ", *self._factors(step.dag, "p", times), " are even."),
                ("This product sums to at most 1, so Gibbs' inequality against ", _Q, " gives"),
                (*dag, Formula(" ≥ ", r" \ge "), *glued),
                ("That is, this imset may stand in a sum like an elementary one:",),
                (_bound(number), Formula(" = "), Imset(self.variables, self._values(step))),
            ]
        s, (a, b, c) = self._statement(step.statement), step.statement
        match step:
            case Separated():
                return [(s, " holds in H.")]
            case Carry():
                old, new = (_P, _Q) if step.glued else (_Q, _P)
                return [(s, " holds in ", old, " on a shared set, so it holds in ", new, ".")]
            case Share():
                return [
                    (s, " holds in both, and ", *self._sets(a | c, b | c), " are shared."),
                    ("So ", *self._set(a | b | c), " is shared."),
                ]
            case Even(corner):
                others = [x for x in (a | b | c, a | c, b | c, c) if x != corner]
                return [
                    (s, " holds in ", _P, ", and ", *self._sets(*others), " are even."),
                    ("So ", *self._set(corner), " is even."),
                ]
        return self._deduction(step)

    def _values(self, bound: Bound) -> dict[tuple[str, ...], int]:
        return {self.variables.of_mask(mask): x for mask, x in bound.imset().items()}

    def _deduction(self, step: Deduce) -> list[Line]:
        s = self._statement(step.statement)
        known, terms = (Sum(block_terms(_side(step.balance, sign))) for sign in (-1, 1))
        right: list[Part] = [terms] if terms.terms or not step.bounds else []
        for bound, weight in step.bounds:
            factor = " + " * bool(right) + (f"{weight} " if weight > 1 else "")
            right += [Formula(factor), _bound(self._places[bound] + 1)]
        return [
            (s, " holds in ", _Q if step.glued else _P, ", as each statement of u does:"),
            (Formula("u = "), known),
            (Formula("u - "), Block(1, s.a, s.b, s.c), Formula(" = "), *right),
        ]


def _bound(number: int) -> Formula:
    return Formula(f"g{number}", f"g_{{{number}}}")


def _listing(items: list[list[Part]]) -> list[Part]:
    """x, y and z."""
    parts: list[Part] = []
    for i, item in enumerate(items):
        parts += [" and " if i == len(items) - 1 else ", ", *item] if i else item
    return parts
