"""The commands that have no peer, each on a small and a large input, and their Python calls."""

import os
import shlex
import tempfile
from collections import deque
from collections.abc import Callable, Iterator
from itertools import islice
from pathlib import Path
from random import Random
from typing import Any

import networkx as nx

import imsets
from benchmarks import IMSETS, duration, process, table, timed
from benchmarks.proving import questions, sparse_dag


def first(items: Iterator[Any], count: int) -> None:
    deque(islice(items, count), 0)


def cases(n: int, small: bool) -> Iterator[tuple[str, str, Callable[[], Any]]]:
    """The input in words, the command, and the call. Both read their input from a file."""
    dag = imsets.read_graph(sparse_dag(n, 11))
    imsets.write_graph(dag, "dag.txt")
    imsets.write_graph(imsets.largest_chain_graph(dag), "largest.txt")
    imsets.write_graph(nx.ladder_graph(n // 2), "ladder.txt")
    imsets.write_graph(sparse_dag(drawn := min(n, 200), 11), "drawn.txt")
    statement = questions(dag, False, 1)[0]
    imsets.prove(dag, questions(dag, True, 1)[0]).save("holds.json")
    imsets.prove(dag, statement).save("fails.json")
    graph, ladder = f"DAG of {n:,}", f"ladder of {n:,}"
    yield graph, "imset dag.txt --json", lambda: imsets.standard_imset("dag.txt")
    yield graph, "imset dag.txt --characteristic", lambda: imsets.characteristic_imset("dag.txt")
    yield graph, f"separated dag.txt '{statement}'", lambda: imsets.separated("dag.txt", statement)
    yield graph, "show holds.json", lambda: imsets.load_certificate("holds.json").explain()
    yield (
        graph,
        "table fails.json",
        lambda: imsets.refutation_table(imsets.load_certificate("fails.json")),
    )
    yield (
        graph,
        "equivalent dag.txt largest.txt",
        lambda: imsets.verify(imsets.prove_equivalence("dag.txt", "largest.txt")),
    )
    yield graph, "graph essential dag.txt", lambda: imsets.essential_graph("dag.txt")
    yield graph, "graph complexes largest.txt", lambda: list(imsets.complexes("largest.txt"))
    yield graph, "graph dag largest.txt", lambda: imsets.equivalent_dag("largest.txt")
    yield graph, "model dag.txt --first 1000", lambda: first(imsets.model("dag.txt"), 1000)
    yield graph, "convert dag.txt -o dag.dot", lambda: imsets.write_graph("dag.txt", "dag.dot")
    yield ladder, "graph primes ladder.txt", lambda: imsets.prime_components("ladder.txt")
    yield (
        ladder,
        "graph triangulations ladder.txt --first 10",
        lambda: first(imsets.minimal_triangulations("ladder.txt"), 10),
    )
    yield (
        f"DAG of {drawn}",
        "draw drawn.txt -o dag.svg",
        lambda: imsets.draw("drawn.txt", "dag.svg"),
    )
    names = [f"x{i}" for i in range(4 if small else 12)]
    chain = [
        f"{names[i]} _||_ {','.join(names[: i - 1])} | {names[i - 1]}" for i in range(2, len(names))
    ]
    yield (
        f"chain of {len(names)}",
        shlex.join(["closure", "--given", *chain]),
        lambda: imsets.verify(imsets.closure(chain)),
    )
    cycle = " -- ".join("abcda" if small else "abcdefa")
    yield (
        f"cycle of {4 if small else 6}",
        f"least '{cycle}'",
        lambda: imsets.verify(imsets.least_imset(cycle)),
    )
    k = 3 if small else 4
    yield f"n = {k}", f"cone faces {k}", lambda: len(imsets.FaceLattice(k))
    m = 3 if small else 300
    yield (
        f"{m} and {m} nodes",
        f"polytope --diagnosis {m} {m}",
        lambda: imsets.OrderedPolytope(imsets.OrderedFamily.diagnosis(m, m)).dimension,
    )


def shapes(n: int) -> dict[str, str]:
    """Graphs on v0 to v(n-1), with their edges in a random order."""
    pairs = {
        "path of arrows": [(i - 1, "->", i) for i in range(1, n)],
        "tree of lines": [((i - 1) // 2, "--", i) for i in range(1, n)],
        "hub with all as parents": [(i, "->", 1) for i in range(n) if i != 1],
        "bidirected path": [(i - 1, "<->", i) for i in range(1, n)],
    }
    return {
        name: "\n".join(f"v{a} {mark} v{b}" for a, mark, b in Random(0).sample(edges, len(edges)))
        for name, edges in pairs.items()
    }


def shape_rows(n: int) -> Iterator[list[str]]:
    """Each process on each shape, on n vertices and on 4n."""
    commands = {
        "prove": ["prove", "shape.txt", "v0 _||_ v9", "-o", "shape.json"],
        "show --latex": ["show", "shape.json", "--latex"],
        "equivalent": ["equivalent", "shape.txt", "shape.txt"],
        "model": ["model", "shape.txt", "--first", "100"],
        "graph pag": ["graph", "pag", "shape.txt"],
    }
    measured: dict[tuple[str, str], list[str]] = {}
    for size in (n, 4 * n):
        for shape, text in shapes(size).items():
            Path("shape.txt").write_text(text)
            for name, words in commands.items():
                if (run := process(*IMSETS, *words)).status > 1:
                    raise RuntimeError(f"{name} on a {shape}: {run}")
                measured.setdefault((name, shape), []).append(duration(run.seconds))
    for name in commands:
        yield [f"`{name}`", *(", ".join(measured[name, shape]) for shape in shapes(n))]


def rows() -> Iterator[list[str]]:
    measured: dict[str, list[str]] = {}
    for n, small in ((10, True), (10_000, False)):
        for size, command, call in cases(n, small):
            words = shlex.split(command)
            if (run := process(*IMSETS, *words)).status > 1:
                raise RuntimeError(f"{command}: {run}")
            if small:
                call()  # imports are no part of a call's time
            name = " ".join(w for w in words[:3] if w.isalpha() or w == "--characteristic")
            measured.setdefault(f"`{name}`", []).extend(
                [size, duration(run.seconds), duration(timed(call))]
            )
    return ([name, *cells] for name, cells in measured.items())


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        table(
            ["command", "small input", "process", "call", "large input", "process", "call"], rows()
        )
        table(["on 1,000 and 4,000 vertices", *shapes(2)], shape_rows(1000))


if __name__ == "__main__":
    main()
