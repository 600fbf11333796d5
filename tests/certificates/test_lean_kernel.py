"""Lean accepts the exported files, and rejects changed ones. Run `python3 scripts/lean.py`.

To save compiling the rules again, the changed copies follow the export in one file. Lean checks a
file in order, so they have no effect on it.
"""

import json
import os
import re
import subprocess
from itertools import pairwise
from pathlib import Path

import pytest

import imsets
from imsets.certificates.lean import WRITERS

LEAN = os.environ.get("IMSETS_LEAN")
pytestmark = [pytest.mark.slow, pytest.mark.skipif(not LEAN, reason="IMSETS_LEAN is not set")]

VALID = sorted((Path(__file__).parents[2] / "certificates" / "valid").glob("*.json"))
OFFERED = [path for path in VALID if json.loads(path.read_bytes())["kind"] in WRITERS]
STANDARD = {"propext", "Classical.choice", "Quot.sound"}
PROOF, CLAIM = "/-! # 3. The certificate -/", "/-! # 4. The claim -/"

SET = r'(\[(?:"(?:[^"\\]|\\.)*"(?:, )?)*\])'

# A weight is raised or, in a proof that has none, a part is taken away. The first match is used.
CHANGED_PROOFS = [
    (r"⟨(\d+)(, (?:0x|setOf)[^,]*, [^,]*, [^,]*⟩)", r"⟨\1 + 1\2"),
    (r"(Sum := ⟨\[\()(\d+)\b(?!.*\[\]⟩)", r"\1\2 + 1"),
    (r"(Sum := ⟨\[\()", r"\g<1>0 * "),  # any positive multiple of an identity is the empty sum
    (r"(Witness := )\.bits ", r"\1(fun _ : List (Nat × Nat) => Witness.bits []) "),
    (r"(\.value \()", r"\g<1>999 + "),
    (r"(steps : List Step := )(?!\[\])", r"\1List.take 0 <| "),
    (r"(models : List Tree := )", r"\1List.tail <| "),
    (r"(model : Tree := )", r"\1(fun _ : Tree => .nil) <| "),
    (r"(route : List Nat := )", r"\1List.take 1 <| "),
    (r"(routes : List \(List Nat\) := )", r"\1List.map (List.take 1) <| "),
    (r"⟨0x\w+(, 0x\w+, 0x\w+, 0x\w+⟩)", r"⟨0\1"),
]


def changed_proof(text):
    pattern, replacement = next(pair for pair in CHANGED_PROOFS if re.search(pair[0], text))
    return re.sub(pattern, replacement, text, count=1)


def changed_claim(text):
    """Part 4, with a claim that is false."""
    head, word, theorem = text.partition("theorem claim")
    refuted = re.match(r"(?s)((?!Separated).)*¬", theorem)
    if "¬ Structural" in theorem:
        return text.replace("u : Imset := ", "u : Imset := scale 0 <| ")
    if multiple := re.search(r"structural_of_sum (\d+)", theorem):  # which is combinatorial
        return text.replace("u : Imset := ", f"u : Imset := scale {multiple[1]} <| ")
    if "u : Imset" in head:  # the values of a combinatorial imset add up to 0
        return text.replace("u : Imset := ", "u : Imset := List.cons (1, 0) <| ")
    if "closure :" in head:
        return text.replace("List Elementary := ", "List Elementary := List.tail <| ")
    if "rules :" in head and not refuted:  # no rule gives anything without premises
        return text.replace("List Statement := ", "List Statement := List.take 0 <| ")
    if relation := re.search(r"Relation\.\w+", theorem):
        false = "Relation.le low low" if refuted else f"{relation[0]} (.bits 99 :: low) high"
        changed = f"(fun low high : List Quantity => {false})"
        return head + word + theorem.replace(relation[0], changed, 1)
    # A set depends on itself, and on the empty set it does not.
    first = re.search(rf"statement {SET} {SET} {SET}", theorem)
    changed = f"statement {first[1]} {'[]' if refuted else first[1]} []"
    return head + word + theorem.replace(first[0], changed)


def check(text, tmp_path, *changed):
    """Lean accepts the text on its standard axioms, and each changed copy fails a check."""
    starts = []
    for i, copy in enumerate(changed):
        starts.append(text.count("\n") + 1)
        text += f"namespace Changed{i}\n{copy}\nend Changed{i}\n"
    (path := tmp_path / "claim.lean").write_text(text, encoding="utf-8")
    done = subprocess.run([LEAN, "--json", path], capture_output=True, encoding="utf-8")
    parts = [[] for _ in range(len(changed) + 1)]
    for message in map(json.loads, done.stdout.splitlines()):
        parts[sum(start <= message["pos"]["line"] for start in starts)].append(message)
    (printed,) = [message["data"] for message in parts[0]]
    assert set(re.fullmatch(r"'Imsets.claim' .*\[(.*)\]", printed)[1].split(", ")) <= STANDARD
    for messages in parts[1:]:
        errors = [message["data"] for message in messages if message["severity"] == "error"]
        assert errors
        assert all(error.startswith("Tactic `decide`") for error in errors), errors
    assert done.returncode == bool(changed)


def check_with_changes(certificate, tmp_path):
    text = imsets.lean(certificate)
    proof, claim = text.partition(PROOF)[2].split(CLAIM)
    check(text, tmp_path, proof + changed_claim(claim), changed_proof(proof) + claim)


@pytest.mark.parametrize("path", OFFERED, ids=lambda path: path.stem)
def test_valid_examples(path, tmp_path):
    try:
        check_with_changes(path, tmp_path)
    except imsets.InputError as error:
        assert json.loads(path.read_bytes())["kind"].startswith("inequality")
        pytest.skip(str(error))


def test_names_stay_text(tmp_path):
    names = ['" -/ #exit \\', "a\nb\x1b", "«é😀»", "a\U000e0001", "a", "a\0"]
    graph = imsets.ChainGraph(names, [(v, "->", w) for v, w in pairwise(names)])
    statements = [imsets.Statement(names[:1], names[4:], given) for given in ([], names[3:4])]
    check(imsets.lean(imsets.prove_all(graph, statements)), tmp_path)


def test_a_claim_applies_to_other_numbers(tmp_path):
    text = imsets.lean(imsets.implies(["a _||_ b,c"], "a _||_ b | c"))
    check(text + "instance : OrderedGroup Rat := {}\nexample := claim Rat\n", tmp_path)


@pytest.mark.parametrize("then", ["a _||_ c", "a _||_ d | b"])
def test_a_premise_with_hidden_variables(then, tmp_path):
    graph = "a -> b <-> c; c -> s <- d; s [selected]"
    check_with_changes(imsets.implies([], then, graph=graph, structural=True), tmp_path)


@pytest.mark.parametrize(
    "words",
    [
        ["I(a;c) <= 1/2 I(a;b) + 0.5 H(b)", "--given", "a/b/c", "--shannon"],
        ["H(a,b) + 1 = H(b) + 1", "--given", "a:b", "H(c) <= 2/3", "--shannon"],
        ["I(a;c) <= I(a,d;b,d)", "--graph", "a -> b -> c; d"],
        ["H(a) + H(c) >= H(a,c) + I(a;c|b)", "--graph", "a <-> b <-> c", "--shannon"],
        ["I(c;d) <= I(c;d|a) + I(c;d|b) + I(a;b)", "--shannon"],
        ["max(H(a), 1/2 H(b))", "--minimise", "--given", "s:a,b", "H(s) = 1", "I(s;a) = 0"],
    ],
    ids=["chain", "equation", "graph", "hidden", "ingleton", "minimum"],
)
def test_inequalities(words, cli, tmp_path):
    path = tmp_path / "inequality.json"
    assert cli("inequality", *words, "-o", path).status < 2
    check_with_changes(path, tmp_path)


@pytest.mark.parametrize("given", [["CO", "HR"], []])
def test_alarm(given, shared, tmp_path):
    statement = imsets.Statement(["STROKEVOLUME"], ["BP"], given)
    check_with_changes(imsets.prove(shared / "bif" / "alarm.bif", statement), tmp_path)
