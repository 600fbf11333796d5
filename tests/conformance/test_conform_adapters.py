"""The built-in adapters, and the findings of docs/findings.md, with default settings."""

import re
import subprocess
import sys
from importlib.metadata import PackageNotFoundError, version

import networkx as nx
import pytest

from imsets.conformance import conform, implements

FINDINGS = {
    "pgmpy 1.1.2": {
        ("equivalence", "wrongly says not equivalent", 4),
        ("implication", "wrongly says implied", 4),
        ("implication", "wrongly says not implied", 3),
    },
    "pyagrum 3.3.1": {("essential-graph", "has a wrong arrow", 5)},
    "causal-learn 0.1.4.8": {
        ("separation", "hangs", 4),
        ("equivalence", "wrongly says not equivalent", 3),
        ("equivalence", "wrongly says equivalent", 4),
    },
}


def require(release):
    name, wanted = release.split()
    try:
        if version(name) == wanted:
            return name
    except PackageNotFoundError:
        pass
    pytest.skip(f"{release} is absent")


def test_networkx_conforms():
    report = conform("networkx", max_n=3, random=10, timeout=20)
    assert report and sum(suite.status == "passed" for suite in report.suites) == 4


def statuses(subject):
    report = conform(subject, max_n=3, random=0, timeout=20)
    return {suite.task: suite.status for suite in report.suites if suite.note != "not declared"}


def test_an_older_networkx_is_called_by_the_older_name(monkeypatch):
    monkeypatch.setattr(nx, "d_separated", nx.is_d_separator, raising=False)
    monkeypatch.delattr(nx, "is_d_separator")
    assert set(statuses("networkx").values()) == {"passed"}


def test_what_a_library_lacks_is_skipped_and_named(monkeypatch, cli):
    monkeypatch.delattr(nx, "moral_graph")
    run = cli("conform", "networkx", "--max-n", 3, "--random", 0, "--timeout", 20)
    assert run.status == 0 and re.search(r"moral-graph.* skipped .*'moral_graph'", run.out)
    assert cli("conform", "networkx", "--task", "moral-graph", "--max-n", 2).status == 2


def lacks_a_module(graph):
    from networkx import no_such_module

    return no_such_module


@pytest.mark.parametrize(
    ("function", "wanted"),
    [
        (lambda graph: nx.no_such_function(graph), "skipped"),
        (lambda graph: nx.DiGraph().to_pdag(), "skipped"),
        (lambda graph: nx.DiGraph.to_pdag, "skipped"),
        (lacks_a_module, "skipped"),
        (lambda graph: None.nodes, "failed"),
        (lambda graph: graph.edges, "failed"),
        (lambda graph: nx.moral_graph(graph), "failed"),  # the error arises inside the library
        (lambda graph: nx.misspelt if graph.arrows else graph, "failed"),
    ],
)
def test_a_missing_function_is_told_from_a_fault(function, wanted):
    chordal = implements("chordality")(lambda graph: True)
    found = statuses([chordal, implements("moral-graph", "dag")(function)])
    assert found == {"chordality": "passed", "moral-graph": wanted}


@pytest.mark.slow
@pytest.mark.parametrize("release", FINDINGS)
def test_default_run_finds_the_faults(release):
    failures = conform(require(release)).failures
    assert {(f.task, f.symptom, len(f.case.graph)) for f in failures} == FINDINGS[release]


@pytest.mark.slow
@pytest.mark.parametrize("release", FINDINGS)
def test_direct_calls_on_the_findings_page(release, root):
    """Each `print` there has a comment that starts with what it prints, or with "hangs"."""
    require(release)
    sections = (root / "docs/findings.md").read_text("utf-8").split("\n## ")
    (section,) = [text for text in sections if text.lower().startswith(release)]
    code = "".join(re.findall(r"```python\n(.*?)```", section, re.S))
    expected = re.findall(r"^print\(.*  # (.*?)[;\n]", code, re.M)
    guarded = f"import signal; signal.alarm(20)\n{code}"
    run = subprocess.run([sys.executable, "-uc", guarded], capture_output=True, text=True)
    assert run.stdout.splitlines() + ["hangs"] * (run.returncode < 0) == expected, run.stderr
