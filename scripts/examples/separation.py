"""Certificates about statements of a graph. "kt" is Kashimura and Takemura's paper.

The graphs of their Figures 1 and 3 follow from the cliques that the text gives. Those of Examples
4.4 and 4.15 are smallest graphs that fit the text, and may differ from the figures.
"""

from typing import Any

from examples import edited, forged
from imsets import Certificate, elementary_statements, prove, prove_all

FIGURE_1 = "a -- b -- c -- d -- e; a -- c -- e; a -- d"
FIGURE_3 = "a -- b -- c -- d -- a; c -- e -- d"
SQUARE = "a -- b -- c -- d -- a"
HEXAGON = "a -- b -- c -- d -- e -- f -- a"
TERMS, CASE, GRAPH = "proof.cases.0.terms", "proof.cases.0", "claim.graph"
CUT = f"{CASE}.ancestral.0"


def _with_a_cut() -> Certificate:
    """A proof in the forms that the prover keeps for large DAGs."""
    term = {"cut": ["0", "2 3"], "steps": ["0", "", "1", "0", "2", "1", "3", "2"]}
    return edited(prove("a -> b -> c -> d -> e", "a _||_ c,d | b"), {CASE: {"ancestral": [term]}})


def _by_another_dag(graph: str, dag: str, statement: str) -> tuple[Certificate, dict[str, Any]]:
    """The changes that pass off a proof about a DAG as a compact proof about a graph."""
    graph_claim = prove(graph, statement).document["claim"]["graph"]
    names = "; ".join(prove(graph, statement).variables)
    return prove(f"{names}; {dag}", statement, compact=True), {GRAPH: graph_claim}


def valid() -> dict[str, Certificate]:
    petersen = "; ".join(
        f"{i} -- {(i + 1) % 5}; {i} -- {i + 5}; {i + 5} -- {(i + 2) % 5 + 5}" for i in range(5)
    )
    cycle = " -- ".join("abcdefghijkla")
    path = " -> ".join(f"v{i}" for i in range(150))
    return {
        "kt-2.7-holds": prove(FIGURE_1, "b _||_ e | a,c,d"),
        "kt-2.7-fails": prove(FIGURE_1, "b _||_ e | c"),
        "kt-3.3-holds": prove(FIGURE_3, "a,b _||_ e | c,d"),
        "kt-3.9-holds": prove(FIGURE_3, "a _||_ c | b,d"),
        "kt-3.9-fails": prove(FIGURE_3, "a _||_ c | b"),
        "kt-4.4-1": prove("a -> b -- c -- d -- e -- b", "c _||_ e | b,d"),
        "kt-4.4-2": prove("a -> c -- b -- d <- a", "c _||_ d | a,b"),
        "kt-4.4-3": prove("a -> c -- d <- b; a -> e <- b; c -- e -- d", "a _||_ b | e"),
        "kt-4.15": prove("a -> b -- c <- a; b -> d -- e <- c; a -> d", "a _||_ e | b,c,d"),
        "collider": prove("a -> c <- b; c -> d", "a _||_ b | d"),
        "petersen": prove(petersen, "0 _||_ 2,3 | 1,4,5"),
        "square-all": prove_all(SQUARE, elementary_statements("abcd")),
        "long-path-blocks": prove(path, "v10 _||_ v90 | v50"),
        "shared-terms": prove_all(cycle, [f"a _||_ {v} | b,l" for v in "cdefghijk"]),
        "compact-hexagon": prove(HEXAGON, "a _||_ d | b,f", compact=True),
        "compact-chain-graph": prove("a -> c -- d -- e <- b", "c _||_ e | a,b,d", compact=True),
        "ancestral-with-a-cut": Certificate(_with_a_cut().document),  # saved as it is
        "bits-of-no-route": edited(
            prove("a -> b <- c", "a _||_ c | b"),
            {f"{CASE}.xors": [["0", "0 1"], ["1", "0"], ["2", "1"]]},
        ),
        "unusual-names": prove('"50%" -> "x\\"y" -> "<b>"', '"50%" _||_ "<b>" | "x\\"y"'),
    }


def invalid() -> dict[str, tuple[Any, str]]:
    shared = prove(SQUARE, "a _||_ c | b,d")
    true = shared.elementary()  # its one term is u<b,d|ac>
    term = ["1", "1", "3", "0 2"]
    false = prove("a -> b <- c", "a _||_ c | b")
    path = prove("a -> b -> c", "a _||_ c | b")
    triangle = prove("a -> b -> c; a -> c", "a _||_ c | b")
    compact, cut = prove(HEXAGON, "a _||_ d | b,f", compact=True), _with_a_cut()
    text = true.to_json()
    # In the complete graph u_H = 0, so u_H - u<a,c|b> is one elementary imset with weight -1.
    complete = {f"{GRAPH}.parents": ["", "0", "0 1"]}
    changes: dict[str, tuple[Certificate, dict[str, Any], str]] = {
        "triangulation-not-minimal": (
            *_by_another_dag("a -- b -- c -- d", "b -> a; b -> c -> d <- b", "a _||_ d | b"),
            "not minimal",
        ),
        "triangulation-not-chordal": (
            *_by_another_dag(SQUARE, "a -> b -> c <- d <- a", "b _||_ d | a"),
            "not chordal",
        ),
        "triangulation-lacks-a-line": (
            *_by_another_dag(SQUARE, "a -> b -> c -> d", "a _||_ c | b"),
            "lacks the edge",
        ),
        "triangulation-lacks-an-arrow": (
            *_by_another_dag("a -> b -- c", "b -> c", "a _||_ c"),
            "lacks the edge",
        ),
        "triangulation-of-a-lone-vertex": (
            *_by_another_dag("a -> b -> c", "b -> c", "a _||_ c"),
            "changes the parents",
        ),
        "triangulation-leaves-the-closure": (
            *_by_another_dag("a; b -- c; d", "a -> b -> c", "a _||_ d"),
            "leaves the closure graph",
        ),
        "triangulation-with-a-cycle": (
            compact,
            {f"{CASE}.triangulation": ["5", "0", "1", "2", "3", "4"]},
            "directed cycle",
        ),
        "compact-without-terms": (compact, {TERMS: []}, "do not add up"),
        "ancestral-with-lines": (true, {CASE: {"ancestral": []}}, "without lines"),
        "ancestral-of-another-statement": (cut, {"claim.statements.0.1": "2 3 4"}, "do not add up"),
        "cut-that-a-family-crosses": (cut, {f"{CUT}.cut.0": "0 1"}, "crosses its cut"),
        "cut-with-an-empty-side": (cut, {f"{CUT}.cut.0": ""}, "sides of a term's cut"),
        "cut-with-sides-that-overlap": (cut, {f"{CUT}.cut.0": "0 3"}, "sides of a term's cut"),
        "cut-outside-its-term": (cut, {f"{CUT}.cut.1": "2 3 4"}, "sides of a term's cut"),
        "empty-proof": (true, {TERMS: []}, "do not add up"),
        "wrong-weight": (true, {f"{TERMS}.0.0": "2"}, "do not add up"),
        "negative-weight": (path, {**complete, TERMS: [["-1", "0", "2", "1"]]}, "must be positive"),
        "zero-weight": (true, {TERMS: [term, ["0", "0", "1", ""]]}, "must be positive"),
        "numeric-weight": (true, {f"{TERMS}.0.0": 1}, "array of strings"),
        "true-as-weight": (true, {f"{TERMS}.0.0": True}, "array of strings"),
        "underscore-weight": (true, {f"{TERMS}.0.0": "0_1"}, "decimal string"),
        "arabic-digit-weight": (true, {f"{TERMS}.0.0": "١"}, "decimal string"),
        "overlapping-term": (true, {TERMS: [term, ["1", "0", "1", "0"]]}, "overlap"),
        "short-term": (true, {f"{TERMS}.0": term[:2]}, "and then pairs"),
        "half-a-pair": (true, {f"{TERMS}.0": [*term, "1"]}, "and then pairs"),
        "term-without-a": (true, {TERMS: [term, ["1", "", "1", ""]]}, "empty side"),
        "term-without-b": (true, {TERMS: [term, ["1", "1", "", ""]]}, "empty side"),
        "term-with-b-in-c": (true, {TERMS: [term, ["1", "0", "1", "1"]]}, "overlap"),
        "overlapping-later-block": (true, {f"{TERMS}.0": [*term, "1", "0 1 2 3"]}, "overlap"),
        "condition-not-in-term": (
            path,
            {TERMS: [["1", "0", "1", "", "2", "2"]]},
            "not yet in it",
        ),
        "overlapping-statement": (true, {"claim.statements.0": ["0", "2", "0 1 3"]}, "overlap"),
        "empty-side": (path, {**complete, "claim.statements.0": ["", "2", "1"]}, "empty side"),
        "empty-second-side": (path, {"claim.statements.0": ["0", "", "1"]}, "has an empty side"),
        "overlapping-sides": (path, {"claim.statements.0": ["0", "0 2", "1"]}, "statement overlap"),
        "side-in-condition": (path, {"claim.statements.0": ["0", "2", "1 2"]}, "statement overlap"),
        "half-a-character": (true, {"variables.1": "\ud800"}, "not Unicode"),
        "empty-name": (true, {"variables.1": ""}, "non-empty names"),
        "no-statement": (
            true,
            {"claim.statements": [], "claim.holds": [], "proof.cases": []},
            "no statement",
        ),
        "missing-case": (true, {"proof.cases": []}, "array of 1 items"),
        "extra-verdict": (true, {"claim.holds": [True, True]}, "array of 1 items"),
        "other-edges": (true, {f"{GRAPH}.neighbours": ["1 2 3", "0 2", "0 1 3", "0 2"]}, "add up"),
        "negative-index": (true, {f"{TERMS}.0.2": "-1"}, "not a set of numbers below 4"),
        "index-out-of-range": (true, {f"{TERMS}.0.2": "4"}, "not a set of numbers below 4"),
        "repeated-index": (true, {f"{TERMS}.0.3": "0 0 2"}, "increasing order"),
        "less-twice": (shared, {f"{CASE}.less": "0 0"}, "increasing order"),
        "less-out-of-range": (shared, {f"{CASE}.less": "2"}, "not a set of numbers below 2"),
        "duplicate-name": (true, {"variables.1": "a"}, "distinct"),
        "unknown-field": (true, {"proof.imset": []}, "exactly the fields"),
        "unknown-kind": (true, {"kind": "separation.amp"}, "unknown kind"),
        "later-version": (true, {"version": 2}, "reads version 1"),
        "true-as-version": (true, {"version": True}, "reads version 1"),
        "one-as-verdict": (true, {"claim.holds.0": 1}, "true or false"),
        "flipped-verdict": (false, {"claim.holds.0": True}, "exactly the fields"),
        "directed-cycle": (path, {f"{GRAPH}.parents": ["2", "0", "1"]}, "directed cycle"),
        "partly-directed-cycle": (true, {f"{GRAPH}.parents.2": "0"}, "directed cycle"),
        "loop": (path, {f"{GRAPH}.neighbours.0": "0"}, "has a loop"),
        "earlier-version": (true, {"version": 0}, "reads version 1"),
        "module-as-kind": (true, {"kind": "text"}, "unknown kind"),
        "one-sided-line": (true, {f"{GRAPH}.neighbours.0": "1"}, "only one of its ends"),
        "bits-break-the-graph": (false, {f"{CASE}.xors.2.1": "0"}, "does not obey the graph"),
        "bits-keep-the-statement": (false, {f"{CASE}.xors.1.1": "0"}, "does not break"),
        "variable-listed-twice": (false, {f"{CASE}.xors.1.0": "0"}, "a later variable"),
        "variable-without-xors": (false, {f"{CASE}.xors.1": ["1"]}, "and its XORs"),
        "first-row-without-xors": (false, {f"{CASE}.xors.0": ["0"]}, "and its XORs"),
        "first-row-of-no-variable": (false, {f"{CASE}.xors.0.0": "3"}, "a later variable"),
        "xors-of-no-variable": (false, {f"{CASE}.xors.1.0": "3"}, "a later variable"),
        "empty-xor": (false, {f"{CASE}.xors.0": ["0", "0", ""]}, "and its XORs"),
        "unused-bit": (false, {f"{CASE}.bits": "3"}, "in no XOR"),
        "far-too-many-bits": (false, {f"{CASE}.bits": "1000000"}, "more fair bits"),
        "route-off-the-graph": (false, {f"{CASE}.route": ["0", "2"]}, "edge that the graph lacks"),
        "route-too-short": (false, {f"{CASE}.route": ["0", "1"]}, "from A to B"),
        "route-empty": (false, {f"{CASE}.route": []}, "from A to B"),
        "route-starts-late": (false, {f"{CASE}.route": ["1", "2"]}, "from A to B"),
        "route-through-no-vertex": (false, {f"{CASE}.route": ["0", "3", "2"]}, "from A to B"),
        "route-not-active": (triangle, {f"{CASE}.route": ["0", "1", "2"]}, "not active"),
    }
    return {name: (forged(c, change), reason) for name, (c, change, reason) in changes.items()} | {
        "empty-file": ("", "bad JSON"),
        "cut-short": (text[: len(text) // 2], "bad JSON"),
        "float-version": (text.replace('"version": 1', '"version": 1.0'), "is a float"),
        "repeated-key": (text.replace('"less": ""', '"less": "", "less": ""'), "repeated key"),
        "array-as-certificate": ("[]\n", "not a certificate"),
        "not-a-certificate": ("{}\n", "not a certificate"),
    }
