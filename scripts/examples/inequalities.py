"""Certificates about information inequalities."""

from pathlib import Path
from typing import Any

from examples import forged
from imsets import Certificate, load_certificate

STORED = Path(__file__).parents[2] / "tests" / "stored" / "certificates-1-inequalities"


def valid() -> dict[str, Certificate]:
    """The forgeries below change given rows, so the proofs are stored ones and not new ones."""
    return {path.stem: load_certificate(path) for path in sorted(STORED.glob("*.json"))}


def invalid() -> dict[str, tuple[Any, str]]:
    good = {name.removeprefix("inequality-"): found for name, found in valid().items()}
    shannon, copy, function = good["shannon"], good["copy"], good["polymatroid"]
    table, least, graph = good["table"], good["minimum"], good["graph"]

    def relation(sign: str, *left: list[str]) -> dict[str, Any]:
        return {"left": list(left), "is": sign, "right": []}

    def false(then: Any, terms: Any = (), using: Any = (), **more: Any) -> Any:
        """A proof of something false, about the variables of the one with a copy."""
        sums = [{"terms": list(terms), "using": list(using)}]
        changes = {key.replace("_", "."): value for key, value in more.items()}
        return forged(copy, {"claim.then": then, "proof.sums": sums, **changes})

    h, minus_h, triple = ["1", "", "0"], ["-1", "", "0"], ["1", "", "0", "1", "2"]
    constant, apart = relation(">=", minus_h), relation(">=", ["-1", "", "0", "1"])
    values = function.document["proof"]["values"]
    found = {
        "negative-term": (false(constant, [minus_h]), "needs a positive weight"),
        "three-parts": (false(relation(">=", triple), [triple]), "at most two parts"),
        "wrong-sum": (false(constant, [h]), "do not add up"),
        "wrong-constant": (false(relation(">=", h, ["-1"]), [h]), "constants differ"),
        "half-an-identity": (false(relation("=", h), [h]), "array of 2"),
        "strict": (false(relation(">", h), [h]), "expected <=, >= or ="),
        "empty-part": (false(relation(">=", ["1", "0", ""])), "a condition and parts"),
        "condition-turned": (
            false(constant, [], [["-1", "given", "0"]], claim_given=[relation(">=", h)]),
            "with a negative weight",
        ),
        "condition-absent": (false(constant, [], [["1", "given", "0"]]), "does not have"),
        "bound-absent": (false(constant, [], [["1", "dag", "0"]]), "does not have"),
        "statement-unknown": (false(apart, [], [["1", "holds", "0", "1", ""]]), "is not known"),
        "lemma-unproved": (
            false(
                apart,
                using=[["1", "holds", "0", "1", ""]],
                proof_lemmas=[{"statement": ["0", "1", ""], "sum": {"terms": [], "using": []}}],
            ),
            "do not add up",
        ),
        "copy-over-itself": (forged(copy, {"proof.copies": [["0", "0 2"]]}), "disjoint sets"),
        "copy-of-a-later-one": (
            forged(copy, {"proof.copies": [["4", "2 3"]]}),
            "earlier variables",
        ),
        "copy-alike-too-far": (
            false(constant, [], [["1", "alike", "0", "0 1"]], proof_copies=[["0", "2 3"]]),
            "not a part of the copy",
        ),
        "copy-as-shannon": (forged(copy, {"kind": "inequality.shannon"}), "exactly the fields"),
        "polymatroid-as-distribution": (
            forged(function, {"kind": "inequality.entropy"}),
            "exactly the fields",
        ),
        "polymatroid-falls": (
            forged(function, {"proof.values": [*values[:-1], "0"]}),
            "never falls",
        ),
        "polymatroid-not-from-0": (forged(function, {"proof.values.0": "-1"}), "starts at 0"),
        "polymatroid-not-submodular": (
            forged(function, {"proof.values": [*values[:-1], "1000"]}),
            "not supermodular",
        ),
        "table-keeps-it": (forged(table, {"claim.then": relation(">=", h)}), "does not break"),
        "table-breaks-a-condition": (
            forged(table, {"claim.given": [relation("=", h, ["-2"])]}),
            "breaks the condition",
        ),
        "table-breaks-the-graph": (
            forged(table, {"claim.graph": {"parents": [""] * 4, "neighbours": [""] * 4}}),
            "does not obey the graph",
        ),
        "false-separation": (
            forged(graph, {"proof.sums.0.using": [["1", "holds", "0", "1", ""]]}),
            "no cut",
        ),
        "without-its-condition": (forged(shannon, {"claim.given": []}), "does not have"),
        "minimum-too-high": (forged(least, {"claim.bound": "2"}), "constants differ"),
        "minimum-too-low": (forged(least, {"claim.bound": "1"}), "does not attain"),
        "minimum-of-no-mean": (forged(least, {"proof.shares": ["0"] * 4}), "add up to 1"),
    }
    return {f"inequality-{name}": example for name, example in found.items()}
