"""Certificates about axiom systems."""

from typing import Any

from examples import forged
from imsets import Certificate, closure, implies

BOTH = ["a _||_ b | c", "a _||_ c | b"]
TWICE = ["a _||_ b", "a _||_ b | c"]
SETS = "A ⊥ B | CD and A ⊥ C | BD => A ⊥ BC | D"
# Either alternative of the first rule leads to i ⊥ j | k.
FORK = "(ij|) => (ik|j) or (jk|i); (ik|j) => (ij|k)"


def valid() -> dict[str, Certificate]:
    return {
        "axioms-derived": implies(BOTH, "a _||_ b,c", axioms="graphoid"),
        "axioms-by-cases": implies(TWICE, "a _||_ b,c or b _||_ a,c", axioms="gaussoid"),
        "axioms-refuted": implies(TWICE, "a _||_ c", axioms="gaussoid"),
        "axioms-refuted-with-sets": implies(BOTH, "b _||_ c", axioms=SETS),
        "axioms-closure": closure(BOTH, axioms=SETS),
        "axioms-closure-of-two-models": closure(TWICE, axioms="gaussoid"),
        "axioms-closure-by-cases": closure(["a _||_ b"], axioms=FORK, variables="a,b,c"),
    }


def invalid() -> dict[str, tuple[Any, str]]:
    derived, cases, refuted, with_sets, closed, two, _ = valid().values()
    steps, model = cases.document["proof"]["steps"], refuted.document["proof"]["model"]
    ac, rule = ["0", "2", ""], derived.document["claim"]["rules"][1]
    given, listed = closed.document["claim"]["given"], closed.document["claim"]["statements"]
    first_case = steps[: steps.index([])]
    changes: dict[str, tuple[Certificate, dict[str, Any], str]] = {
        "no-steps": (derived, {"proof.steps": []}, "does not reach"),
        "unknown-premise": (derived, {"claim.given": given[:1]}, "is not known"),
        "rule-from-the-end": (derived, {"proof.steps.0.0": "-1"}, "there is no rule"),
        "letters-overlap": (derived, {"proof.steps.0.4": "0"}, "disjoint sets"),
        "small-letter-empty": (derived, {"proof.steps.0.3": ""}, "one variable"),
        "empty-side": (closed, {"proof.steps.0": ["0", "0", "1", "", ""]}, "empty side"),
        "letter-not-listed": (derived, {"claim.rules.1.letters": "abc"}, "each of its letters"),
        "letter-twice": (derived, {"claim.rules.1.if.0.2": "aL"}, "repeats a letter"),
        "no-alternative": (derived, {"claim.rules.1": rule | {"then": []}}, "an alternative"),
        "no-conclusion": (refuted, {"claim.then": []}, "needs a conclusion"),
        "case-left-open": (cases, {"proof.steps": first_case}, "misses a case"),
        "case-ended-twice": (cases, {"proof.steps": [*steps, []]}, "none is open"),
        "one-case-only": (cases, {"claim.then": [ac]}, "does not reach"),
        "assumption-kept": (
            cases,
            {"proof.steps": [steps[0], [], *first_case[1:], []]},
            "is not known",
        ),
        "model-without-premise": (refuted, {"proof.model": model[1:]}, "lacks a part"),
        "model-with-no-alternative": (refuted, {"proof.model": model[:2]}, "not closed"),
        "model-breaks-a-set-rule": (with_sets, {"proof.model": given}, "not closed"),
        "model-keeps-the-conclusion": (refuted, {"claim.then": [ac, model[0]]}, "not break"),
        "closure-too-small": (closed, {"claim.statements": listed[:3]}, "not closed"),
        "closure-too-large": (closed, {"claim.statements": [*listed, ["1", "2", ""]]}, "not reach"),
        "closure-without-models": (closed, {"proof.models": []}, "must be models"),
        "closure-with-one-model": (
            two,
            {"proof.models": two.document["proof"]["models"][:1]},
            "they all have",
        ),
    }
    return {f"axioms-{name}": (forged(c, edit), why) for name, (c, edit, why) in changes.items()}
