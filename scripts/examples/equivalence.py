"""Certificates about the equivalence of two graphs."""

from typing import Any

from examples import forged
from imsets import Certificate, prove_equivalence


def valid() -> dict[str, Certificate]:
    upper = "a -> b -- c <- a; a -> d -- e"
    return {
        "kt-4.15-feasible": prove_equivalence(
            f"{upper}; b -> d; c -> e", f"{upper}; b -- d; c -- e"
        ),
        "equivalent-paths": prove_equivalence("a -> b -> c", "a <- b <- c"),
        "different-complexes": prove_equivalence("a -> b -- c <- d", "a -> b -- c -> d"),
        "different-edge": prove_equivalence("a -> b -> c", "a -> b -> c; a -> c"),
        "different-skeletons": prove_equivalence("a -- b -- c", "a -- b; c"),
    }


def invalid() -> dict[str, tuple[Any, str]]:
    same = prove_equivalence("a -> b -> c", "a <- b <- c")
    different = prove_equivalence("a -> b -> c", "a -> b <- c")
    graphs = different.document["claim"]["graphs"]
    return {
        "unequal-imsets": (forged(same, {"claim.graphs": graphs}), "not equal"),
        "equal-graphs-told-apart": (
            forged(different, {"claim.graphs.1": graphs[0]}),
            "not active",
        ),
        "other-graphs-told-apart": (forged(different, {"claim.graphs.0": graphs[1]}), "add up"),
        "unequal-skeletons": (forged(same, {"claim.graphs.1.parents.0": "1 2"}), "skeletons"),
        "unequal-long-complexes": (
            forged(
                prove_equivalence("a -> b -- c <- d", "a -> b -- c -> d"),
                {"claim.holds": True, "proof": {}},
            ),
            "complexes",
        ),
        "one-graph": (forged(same, {"claim.graphs": graphs[:1]}), "array of 2 items"),
        "no-distinguishing-statement": (forged(same, {"claim.holds": False}), "exactly the fields"),
    }
