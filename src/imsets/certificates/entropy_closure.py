"""The certificate of all that premises imply for finite distributions."""

from collections.abc import Iterable
from typing import Any

from imsets.algebra import Statement
from imsets.algebra.triplets import normal
from imsets.certificates.cone_models import ListCertificate
from imsets.certificates.cone_premises import PremiseCertificate
from imsets.certificates.encoding import (
    decode_statement,
    decode_triplets,
    encode_masks,
    encode_witness,
)
from imsets.certificates.explain import Line
from imsets.certificates.gluing import encode_steps
from imsets.certificates.premises import Given, Premises
from imsets.entropy import closure
from imsets.entropy.implication import with_separations
from imsets.formats import GraphLike
from imsets.runtime.budget import DEFAULT_TIME_LIMIT, Budget
from imsets.runtime.errors import Undecided


class ProbabilisticClosureCertificate(ListCertificate, PremiseCertificate):
    """`statements` are proved and `open` ones unsettled. A distribution breaks each other one."""

    kind = "entropy.closure"

    @property
    def open(self) -> list[Statement]:
        """The elementary statements that have neither a proof nor a counterexample."""
        return [decode_statement(self.variables, s) for s in self.document["claim"]["open"]]

    def __contains__(self, statement: Statement | str) -> bool:
        """Whether it follows. If that is open, this raises `Undecided`."""
        missing = set(self._parts(statement)).difference(self._places)
        unsettled = {normal(*t) for t in decode_triplets(self.document["claim"]["open"])}
        if missing and missing <= unsettled:
            raise Undecided(f"it is open whether {statement} follows")
        return not missing

    def data(self) -> dict[str, Any]:
        """The premises, and the elementary statements that are proved and that are open."""
        return self._premise_data() | self._list_data() | {"open": list(map(str, self.open))}

    def explanation(self) -> list[Line]:
        """The same, for people."""
        what = "proved part of the " * bool(unsettled := self.open) + "probabilistic closure"
        lines = self._premise_lines() + self._list_lines(what)
        if unsettled:
            lines.append((f"Open, with no proof and no counterexample: {len(unsettled):,}",))
            lines += [("  ", statement) for statement in unsettled]
        if count := len(self.document["proof"]["counterexamples"]):
            some = (
                "A distribution that obeys"
                if count == 1
                else f"One of {count} distributions that obey"
            )
            lines.append((f"{some} the premises breaks each other one.",))
        return lines


def probabilistic_closure(
    given: Given,
    *,
    graph: GraphLike | None = None,
    variables: str | Iterable[str] | None = None,
    time_limit: float = DEFAULT_TIME_LIMIT,
) -> ProbabilisticClosureCertificate:
    """What statements, with those of a graph, imply for all finite distributions.

    On more than four variables, or when the time runs out, some statements may stay `open`.

    >>> "3⊥4" in probabilistic_closure(["1⊥2", "3⊥4|1", "3⊥4|2", "1⊥2|3"])
    True
    """
    premises, budget = Premises(given, graph, variables), Budget(time_limit)
    if (n := len(premises.variables)) > closure.MAX_VARIABLES:
        raise Undecided(
            f"a probabilistic closure is listed for at most {closure.MAX_VARIABLES} variables, "
            f"not {n}; `imsets implies` reaches further"
        )
    blocks = premises.blocks()
    found = closure.probabilistic_closure(n, blocks, budget)
    uses = [t for t in blocks if t not in premises.given]
    claim = premises.claim() | {
        "statements": list(map(encode_masks, found.proved)),
        "open": list(map(encode_masks, found.open)),
    }
    proof = {
        "steps": encode_steps(with_separations(found.steps, found.proved, premises.given, uses)),
        "counterexamples": list(map(encode_witness, found.counterexamples)),
    }
    return ProbabilisticClosureCertificate.build(premises.variables, claim, proof)
