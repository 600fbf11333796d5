"""Certificates about a graph's imset and its model."""

from typing import Any

from examples import forged
from imsets import Certificate, classify_graph

PATH = "a <-> b <-> c <-> d"
FIVE_CYCLE = "a <-> b <-> c <-> d <-> e <-> a"
SIX_CYCLE = "a <-> b <-> c <-> d <-> e <-> f <-> a"
NOTHING = {"k": "1", "terms": []}


def valid() -> dict[str, Certificate]:
    return {
        "cone-perfect-path": classify_graph(PATH),
        "cone-perfect-chain-graph": classify_graph("a -> b -- c <- d"),
        "cone-perfect-marks": classify_graph(
            "u -> a; u -> b; b -> s <- c; u [latent]; s [selected]"
        ),
        "cone-perfect-five-cycle": classify_graph(FIVE_CYCLE),
        "cone-perfect-six-cycle": classify_graph(SIX_CYCLE),
    }


def invalid() -> dict[str, tuple[Any, str]]:
    path, chain, _, five, six = valid().values()
    statement = five.document["proof"]["model"]["statement"]
    constant = {"on": "", "values": ["0"]}
    weak = {"subset": NOTHING, "superset": NOTHING}
    changes: dict[str, tuple[Certificate, dict[str, Any], str]] = {
        "other-graph": (path, {"claim.graph.bidirected": ["0 1", "1 2"]}, "not that of the graph"),
        "other-imset": (chain, {"claim.imset": []}, "not that of the graph"),
        "wrong-sum": (path, {"proof.imset": NOTHING}, "do not add up"),
        "without-subset": (path, {"proof.model.subset": NOTHING}, "do not add up"),
        "without-superset": (path, {"proof.model.superset": NOTHING}, "do not add up"),
        "five-cycle-as-perfect": (
            five,
            {"claim.holds": True, "proof.model": weak},
            "do not add up",
        ),
        "six-cycle-as-perfect": (six, {"claim.holds": True}, "whether the imset is structural"),
        "chain-graph-denied": (chain, {"claim.holds": False}, "whether the imset is structural"),
        "idle-proof": (chain, {"proof.model": weak}, "no more proof"),
        "idle-function": (five, {"proof.model.witness": constant}, "does not break"),
        "sum-for-a-true-statement": (
            five,
            {"proof.model": {"statement": statement, "witness": NOTHING}},
            "fields",
        ),
        "statement-of-neither": (
            five,
            {"proof.model": {"statement": ["0", "1", ""], "witness": NOTHING}},
            "do not add up",
        ),
    }
    return {
        f"cone-perfect-{name}": (forged(certificate, change), reason)
        for name, (certificate, change, reason) in changes.items()
    }
