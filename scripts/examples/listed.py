"""Certificates about the polytopes of families that the checker lists."""

from typing import Any

from examples import forged
from imsets import Certificate, Hull, optimise, prove_inside, prove_neighbours, read_graph

FAMILY = "claim.family"
COLLIDER = "a -> c <- b"


def valid() -> dict[str, Certificate]:
    dags, chordal = Hull.of_all_dags(3), Hull.of_chordal_graphs(3)
    square = Hull.of_skeleton(read_graph("a -- b -- c -- d -- a"))
    hull = Hull(map(read_graph, ["a -- b", "b -> c", "c -> b <- a"]))
    return {
        "listed-edge": prove_neighbours(dags, "a -> c", COLLIDER),
        "listed-no-edge": prove_neighbours(chordal, "a -- c", "b -- c"),
        "listed-inside": prove_inside(hull, "ab = 2/3; bc = 2/3; abc = 1/3"),
        "listed-outside": prove_inside(chordal, "ac = 1; bc = 1; abc = 1"),
        "listed-optimal": optimise(square, "abc = 1; bcd = 3; abd = -1"),
        "listed-beaten": optimise(dags, "ab = -2; abc = 1", graph="a -> b"),
    }


def invalid() -> dict[str, tuple[Any, str]]:
    edge, apart, inside, outside, best, beaten = valid().values()
    dags = Hull.of_all_dags(3)
    collider = prove_inside(dags, "ac = 1; bc = 1; abc = 1")
    narrow = prove_neighbours(Hull(map(read_graph, ["a -> c; b", "b -> c"])), "a -> c", "b -> c")
    everything = {FAMILY: {"listed": "all-dags", "graphs": []}}
    ends = [["1", *dag] for dag in apart.document["claim"]["graphs"]]
    empty, full = ["1", "", "", ""], ["1", "", "0", "0 1"]
    paths = prove_neighbours(dags, "a -> b -> c", "a -> b; a -> c")
    changes: dict[str, tuple[Certificate, dict[str, Any], str]] = {
        "edge-zero-cost": (edge, {"proof.cost": []}, "two graphs alone"),
        "edge-in-a-wider-family": (narrow, everything, "two graphs alone"),
        "edge-of-equivalent-graphs": (edge, {"claim.graphs.1": ["2", "", ""]}, "one vertex"),
        "edge-of-a-cycle": (edge, {"claim.graphs.1": ["2", "0", "1"]}, "directed cycle"),
        "edge-of-a-loop": (edge, {"claim.graphs.1": ["0", "", ""]}, "directed cycle"),
        "edge-not-chordal": (edge, {f"{FAMILY}.listed": "chordal"}, "not equivalent to any"),
        "between-its-ends": (apart, {"proof.mixture": ends}, "only other vertices"),
        "between-unequal-weights": (apart, {"proof.mixture.0.0": "2"}, "not between"),
        "between-extra-sets": (apart, {"proof.mixture": [empty, full]}, "not between"),
        "between-lacks-a-common-set": (
            paths,
            {"claim.holds": False, "proof": {"mixture": [["1", "", "", "0"], ["1", "", "", "1"]]}},
            "not between",
        ),
        "mixture-wrong-weight": (inside, {"proof.mixture.0.0": "5"}, "not the point"),
        "mixture-hidden-set": (collider, {"proof.mixture": [full]}, "not the point"),
        "mixture-empty-row": (inside, {"proof.mixture.0": []}, "is empty"),
        "mixture-of-a-stranger": (inside, {"proof.mixture.0": empty}, "not equivalent to any"),
        "inequality-in-a-wider-family": (outside, everything, "breaks the inequality"),
        "inequality-not-violated": (outside, {"proof.bound": "99"}, "does not violate"),
        "optimum-wrong-sense": (best, {"claim.sense": "minimise"}, "does better"),
        "optimum-in-a-wider-family": (best, everything, "does better"),
        "optimum-other-skeleton": (best, {f"{FAMILY}.graphs.0.1": ""}, "not equivalent to any"),
        "optimum-with-splits": (best, {"proof": {"splits": []}}, "exactly the fields"),
        "optimum-no-better": (beaten, {"proof.better": ["1", "", ""]}, "does no better"),
        "family-unknown": (edge, {f"{FAMILY}.listed": "trees"}, "is one of"),
        "family-spare-graph": (edge, {f"{FAMILY}.graphs": [empty[1:]]}, "array of 0"),
        "family-without-graphs": (inside, {f"{FAMILY}.graphs": []}, "no graphs"),
    }
    return {f"listed-{n}": (forged(c, change), why) for n, (c, change, why) in changes.items()}
