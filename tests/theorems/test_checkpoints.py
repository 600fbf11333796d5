import functools
import json
import os
import shutil
import signal
import subprocess
import sys
import time
import types
from pathlib import Path

import pytest

import imsets
from imsets import read_graph
from imsets.graphs.generate import all_graphs
from imsets.runtime.errors import InputError
from imsets.theorems import check
from imsets.theorems.fingerprint import fingerprint

HERE = Path(__file__).parent
DAGS_TO_4 = 1 + 3 + 25 + 543

# Logs each graph, and stalls half-way until the file `go` exists.
SCRIPT = """
import os, time
from imsets.theorems import check, checkpoint, executors
checkpoint.SAVE_SECONDS = executors.SERIAL_SECONDS = 0
NAMES = {"these", "have", "no", "fixed", "order"}

def claim(graph):
    with open("log", "a") as log:
        print(os.getpid(), graph, file=log)
    while len(graph.edges()) == 4 and not os.path.exists("go"):
        time.sleep(0.02)
    return bool(NAMES)

print(check(claim, "dags", 4, workers=2, checkpoint="state.json").cases)
"""


def wait_until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def logged(folder):
    return [line.split(" ", 1) for line in (folder / "log").read_text().splitlines()]


def saved_cases(path):
    return json.loads(path.read_text())["state"][2][0][0] if path.exists() else 0


@pytest.mark.skipif(os.name != "posix", reason="uses signals")
@pytest.mark.parametrize("stop", ["SIGINT", "SIGKILL"])
def test_a_stopped_sweep_resumes_with_no_case_lost_or_counted_twice(tmp_path, stop):
    psutil = pytest.importorskip("psutil")

    def start(hash_seed):
        return subprocess.Popen(
            [
                sys.executable,
                "-c",
                f"import signal; signal.signal(2, signal.default_int_handler){SCRIPT}",
            ],
            cwd=tmp_path,
            env={**os.environ, "PYTHONHASHSEED": hash_seed},
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
        )

    def is_running(process):
        try:
            return process.status() != psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return False

    with start("1") as first:
        try:
            wait_until(lambda: saved_cases(tmp_path / "state.json") > 100)
            children = psutil.Process(first.pid).children()
            first.send_signal(getattr(signal, stop))
            first.wait(60)
        finally:
            first.kill()
    wait_until(lambda: not any(map(is_running, children)))
    done = saved_cases(tmp_path / "state.json")
    before = len(logged(tmp_path))
    (tmp_path / "go").touch()
    with start("2") as second:
        assert int(second.stdout.read()) == DAGS_TO_4
    graphs = [str(graph) for n in range(1, 5) for graph in all_graphs("dags", n)]
    assert 100 < done < DAGS_TO_4
    assert {text for _, text in logged(tmp_path)[:before]} >= set(graphs[:done])
    assert sorted(text for _, text in logged(tmp_path)[before:]) == sorted(graphs[done:])


def test_a_finished_sweep_is_not_run_again(tmp_path, capsys):
    def claim(graph):
        print(graph)
        return len(graph.edges()) < 3

    first = check(claim, "dags", 4, checkpoint=tmp_path / "state", workers=1)
    capsys.readouterr()
    assert check(claim, "dags", 4, checkpoint=tmp_path / "state", workers=1) == first
    assert capsys.readouterr().out == f"{first.counterexample}\n"


def at_most(edges):
    return lambda graph: len(graph.edges()) <= edges


@pytest.mark.parametrize(
    ("change", "part"),
    [
        ({"predicate": at_most(8)}, "predicates"),
        ({"predicate": lambda graph: True}, "predicates"),
        ({"family": "chain-graphs"}, "families"),
        ({"up_to": "isomorphism"}, "families"),
        ({"max_n": 3}, "ranges"),
        ({"exhaustive_n": 3}, "ranges"),
        ({"seed": 1}, "samples"),
    ],
)
def test_a_checkpoint_of_another_sweep_is_refused_and_kept(tmp_path, change, part):
    path = tmp_path / "state"
    sweep = {"predicate": at_most(9), "family": "dags", "max_n": 4, "exhaustive_n": 2, "samples": 3}
    check(**sweep, checkpoint=path)
    content = path.read_bytes()
    with pytest.raises(InputError, match=f"other {part}"):
        check(**sweep | change, checkpoint=path)
    assert path.read_bytes() == content


def test_other_files_are_refused_and_kept(tmp_path):
    path = tmp_path / "state"
    check(bool, "dags", 3, checkpoint=path)
    good = path.read_text()
    for text, cause in [
        ("my notes", "not a checkpoint"),
        ("[]", "not a checkpoint"),
        (good[:-20], "not a checkpoint"),
        (good.replace('"version": 1', '"version": 2'), "later release"),
        (good.replace("[[29, 29,", "[[30, 29,"), "damaged"),
    ]:
        path.write_text(text)
        with pytest.raises(InputError, match=cause):
            check(bool, "dags", 3, checkpoint=path)
        assert path.read_text() == text
    with pytest.raises(InputError, match="cannot write"):
        check(bool, "dags", 3, checkpoint=tmp_path / "missing" / "state")


SOURCE = """
LIMIT = 3
class Rule:
    def allows(self, k): return k < 10
@functools.cache
def helper(k): return k > 0 and (k < LIMIT or helper(k - 1))
def claim(graph, slack=5):
    return helper(len(graph) + slack) and Rule().allows(7) and mine.test(graph)
"""


def defined(source, other="def test(graph): return True"):
    mine = types.ModuleType("mine")
    exec(other, vars(mine))
    names = {"__name__": "user", "functools": functools, "mine": mine}
    exec(source, names)
    return fingerprint(names["claim"])


@pytest.mark.parametrize("edit", [("= 3", "= 4"), ("< 10", "<= 10"), ("> 0", "> 1"), ("=5", "=6")])
def test_the_fingerprint_follows_what_a_predicate_uses(edit):
    assert defined(SOURCE) == defined("# a comment\n\n" + SOURCE)
    assert defined(SOURCE) != defined(SOURCE.replace(*edit))
    assert defined(SOURCE) != defined(SOURCE, "def test(graph): return False")


def test_partial_arguments_are_part_of_the_fingerprint():
    assert fingerprint(functools.partial(max, 1)) == fingerprint(functools.partial(max, 1))
    assert fingerprint(functools.partial(max, 1)) != fingerprint(functools.partial(max, 2))


def test_using_a_graph_does_not_change_its_fingerprint():
    graph = read_graph("p -> q -- r")
    before = fingerprint(lambda other: other == graph)
    assert graph.variables.are_letters and graph.adjacent
    assert fingerprint(lambda other: other == graph) == before
    graph = read_graph("p -> q -> r")
    assert fingerprint(lambda other: other == graph) != before


def test_the_catalogue_resumes_under_another_hash_seed(tmp_path):
    command = [sys.executable, "-m", "imsets", "theorems", "kt-4.1[45]", "xy-4.2*", "--max-n", "3"]
    command += ["--checkpoint", tmp_path / "state"]
    first, second = (
        subprocess.check_output(command, env={**os.environ, "PYTHONHASHSEED": seed})
        for seed in "12"
    )
    assert first == second
    assert subprocess.run([*command, "--max-n", "4"], capture_output=True).returncode == 2


@pytest.mark.skipif(sys.version_info[:2] != (3, 11), reason="another Python compiles differently")
def test_a_released_checkpoint_of_ones_own_predicate_resumes(tmp_path):
    path = Path(shutil.copy(HERE / "own_predicate.json", tmp_path))
    done = saved_cases(path)
    command = [sys.executable, HERE / "own_predicate.py", path]
    *evaluated, cases = subprocess.check_output(command).split()
    assert done > 0 and (len(evaluated), int(cases)) == (DAGS_TO_4 - done, DAGS_TO_4)


def test_what_a_predicate_may_use_has_the_fingerprint_that_the_release_gave_it():
    """If a public name moves to another module, add it to `_MOVED` in fingerprint.py."""
    released = json.loads((HERE / "released_fingerprints.json").read_text())
    names = {name: getattr(imsets, name) for name in imsets.__all__}
    assert [text for text in released if fingerprint([eval(text, names)]) != released[text]] == []
