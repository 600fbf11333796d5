"""Proving and checking statements of graphs, beside networkx, psitip and pgmpy."""

import random
import sys
import tempfile
from collections.abc import Iterator
from importlib.util import find_spec
from pathlib import Path
from statistics import median
from typing import Any

import networkx as nx

import imsets
from benchmarks import DATA, IMSETS, duration, process, table, timed
from imsets.formats import to_networkx, write_graph


def sparse_dag(n: int, seed: int) -> nx.DiGraph:
    """Each vertex has up to 3 parents, anywhere before it, and the names are shuffled."""
    rng = random.Random(seed)
    names = [f"v{i}" for i in rng.sample(range(n), n)]
    dag = nx.DiGraph()
    dag.add_nodes_from(sorted(names))
    for i, name in enumerate(names):
        dag.add_edges_from((names[p], name) for p in rng.sample(range(i), min(i, rng.randrange(4))))
    return dag


def questions(graph: imsets.ChainGraph, holds: bool, count: int) -> list[imsets.Statement]:
    """Random a _||_ b | C with this verdict, and up to 5 variables in C."""
    rng, found = random.Random(1), []
    while len(found) < count:
        a, b, *c = rng.sample(graph.variables.names, min(len(graph), rng.randrange(2, 8)))
        if imsets.separated(graph, statement := imsets.Statement(a, b, c)) == holds:
            found.append(statement)
    return found


def checked(graph: imsets.ChainGraph, statement: imsets.Statement | str) -> None:
    imsets.verify(imsets.prove(graph, statement))


def first_time(dag: nx.DiGraph, statement: imsets.Statement) -> float:
    """Prove and verify with nothing kept from earlier calls, in the prover or the checker."""
    checked(imsets.read_graph("a -> b"), "a _||_ b")
    return timed(checked, imsets.read_graph(dag), statement)


def against_networkx() -> Iterator[list[str]]:
    dags = {f"random, {n:,}": sparse_dag(n, n) for n in (200, 1000, 10_000)}
    for name in ("andes", "pigs", "munin"):
        if (path := DATA / "bif" / f"{name}.bif").exists():
            dag = to_networkx(imsets.read_graph(path))
            dags[f"{name}, {len(dag):,}"] = dag
    for name, dag in dags.items():
        graph = imsets.read_graph(dag)
        for holds in (True, False):
            asked = questions(graph, holds, 60)
            peer = median(timed(nx.is_d_separator, dag, {*s.a}, {*s.b}, {*s.c}) for s in asked)
            ours = [
                median(timed(imsets.prove, graph, str(s)) for s in asked),
                median(timed(checked, graph, str(s)) for s in asked),
                median(first_time(dag, s) for s in asked),
            ]
            cells = [f"{duration(t)} ({t / peer:.2f})" for t in ours]
            yield [name, "holds" if holds else "fails", duration(peer), *cells]


def psitip_time(dag: nx.DiGraph, statement: imsets.Statement, holds: bool) -> float:
    """Its LP on the DAG's local Markov statements: by default, it is cut down by the DAG."""
    import psitip as p

    p.PsiOpts.setting(solver="ortools.GLOP")
    rv = {v: p.rv(v) for v in dag}

    def information(a: Any, b: Any, c: Any) -> Any:
        x, y, z = (sum((rv[v] for v in s), p.Comp.empty()) for s in (a, b, c))
        return p.I(x & y | z) == 0

    order, premises = list(nx.topological_sort(dag)), p.universe()
    for i, v in enumerate(order):
        if rest := [w for w in order[:i] if w not in dag.pred[v]]:
            premises &= information([v], rest, dag.pred[v])
    answer: list[bool] = []
    seconds = timed(lambda: answer.append(premises.implies(information(*statement.to_json()))))
    if answer != [holds]:
        raise RuntimeError(f"psitip disagrees on {statement}")
    return seconds


def against_psitip() -> Iterator[list[str]]:
    for n in (10, 11, 12):
        for holds in (True, False):
            peer, ours = [], []
            for seed in range(5 if n < 12 else 3):
                dag = sparse_dag(n, seed)
                statement = questions(imsets.read_graph(dag), holds, 1)[0]
                peer.append(psitip_time(dag, statement, holds))
                ours.append(median(first_time(dag, statement) for _ in range(9)))
            times = median(peer), median(ours)
            verdict = "holds" if holds else "fails"
            yield [str(n), verdict, *map(duration, times), f"{times[0] / times[1]:,.0f}"]


def against_pgmpy() -> Iterator[list[str]]:
    from pgmpy.base import DAG

    def certified(first: imsets.ChainGraph, second: imsets.ChainGraph) -> None:
        imsets.verify(imsets.prove_equivalence(first, second))

    for same in (True, False):
        peer, ours = [], []
        for seed in range(9):
            dag = sparse_dag(1000, seed)
            other = to_networkx(
                imsets.equivalent_dag(imsets.essential_graph(imsets.read_graph(dag)))
            )
            if not same:
                other.remove_edge(*list(other.edges)[-1])
            first, second = DAG(dag.edges), DAG(other.edges)
            first.add_nodes_from(dag), second.add_nodes_from(dag)
            peer.append(timed(first.is_iequivalent, second))
            ours.append(timed(certified, imsets.read_graph(dag), imsets.read_graph(other)))
        times = median(peer), median(ours)
        verdict = "equivalent" if same else "not equivalent"
        yield [verdict, *map(duration, times), f"{times[1] / times[0]:.2f}"]


def against_ciflypy() -> Iterator[list[str]]:
    """Its graph and rule table are loaded beforehand, and it is given vertex numbers."""
    import ciflypy

    rules = ciflypy.Ruletable(
        "EDGES --> <--\nSETS X, Z\nSTART <-- AT X\nOUTPUT ...\n"
        "--> | <-- | current in Z\n... | ... | current not in Z\n",
        table_as_string=True,
    )
    graph, rng = imsets.read_graph(DATA / "bif/munin.bif"), random.Random(0)
    arrows = [(p, v) for v, row in enumerate(graph.parents) for p in row]
    loaded, named = ciflypy.Graph({"-->": arrows}, rules), graph.variables.named
    asked = [rng.sample(range(len(graph)), rng.randrange(2, 8)) for _ in range(10_000)]
    statements = [imsets.Statement(named([a]), named([b]), named(c)) for a, b, *c in asked]

    def peer() -> list[bool]:
        return [b not in ciflypy.reach(loaded, {"X": [a], "Z": c}, rules) for a, b, *c in asked]

    if peer() != imsets.separated_all(graph, statements):
        raise RuntimeError("ciflypy disagrees")
    theirs = median(timed(peer) for _ in range(5))
    for form, given in (("`Statement`s", statements), ("text", list(map(str, statements)))):
        ours = median(timed(imsets.separated_all, graph, given) for _ in range(5))
        yield [form, duration(theirs), duration(ours), f"{theirs / ours:.1f}"]


def by_boundary(graph: imsets.ChainGraph) -> imsets.Statement:
    """A statement that holds however dense the graph is: the last vertex, given its boundary."""
    v = graph.components[-1][-1]
    other = next(w for w in range(len(graph)) if w != v and w not in graph.adjacent[v])
    return imsets.Statement(*map(graph.variables.named, ([v], [other], graph.adjacent[v])))


def command_line(folder: Path) -> Iterator[list[str]]:
    def grid(n: int) -> nx.Graph:
        return nx.convert_node_labels_to_integers(nx.grid_2d_graph(n, n))

    graphs = {
        "5x5 grid": grid(5),
        "40-cycle": nx.cycle_graph(40),
        "100-cycle": nx.cycle_graph(100),
        "30x30 grid": grid(30),
        "random, 1,500 vertices and 5,000 edges": nx.gnm_random_graph(1500, 5000, 0),
        "random, 150 vertices and 5,000 edges": nx.gnm_random_graph(150, 5000, 0),
        "K(2,1000)": nx.complete_bipartite_graph(2, 1000),
        "CRF of 500 steps": "".join(f"x{i} -> y{i}; y{i} -- y{i + 1};" for i in range(1, 501)),
        "100x100 grid": grid(100),
        "100,000-cycle": nx.cycle_graph(100_000),
        "DAG of 10,000": sparse_dag(10_000, 0),
        "DAG of 100,000": sparse_dag(100_000, 0),
        "2x5000 ladder": nx.ladder_graph(5000),
    }
    if DATA.is_dir():
        for name in ("win95pts", "andes", "pigs", "munin"):
            graphs[f"{name}, moral"] = imsets.read_graph(DATA / f"bif/{name}.bif", moral=True)
        graphs["munin.bif"] = DATA / "bif/munin.bif"
        graphs["lcd toy chain graph"] = DATA / "adjacency/lcd_toy_chain_graph.csv"
    for name, source in graphs.items():
        graph, certificate = imsets.read_graph(source), folder / "certificate.json"
        if not isinstance(path := source, Path):
            write_graph(graph, path := folder / "graph.txt", "text")
        for holds in (True, False):
            statement = by_boundary(graph) if holds else questions(graph, False, 1)[0]
            prove = process(*IMSETS, "prove", path, statement, "-o", certificate)
            verify = process(*IMSETS, "verify", certificate)
            if (prove.status, verify.status) != (int(not holds), 0):
                raise RuntimeError(f"{name}: {prove}, {verify}")
            yield [
                name,
                "holds" if holds else "fails",
                *map(duration, (prove.seconds, verify.seconds)),
                f"{max(prove.megabytes, verify.megabytes):.0f} MB",
                f"{certificate.stat().st_size / 1000:,.0f} kB",
            ]


def start_up(folder: Path) -> Iterator[list[str]]:
    write_graph(
        imsets.read_graph(nx.convert_node_labels_to_integers(nx.grid_2d_graph(30, 30))),
        folder / "grid.txt",
        "text",
    )
    commands = {
        '`python -c "import networkx"`': [sys.executable, "-c", "import networkx"],
        "`imsets prove` on the 4-cycle": [*IMSETS, "prove", "a--b--c--d--a", "a _||_ c | b,d"],
        "`imsets imset` refusing the 30x30 grid": [*IMSETS, "imset", folder / "grid.txt"],
    }
    for name, command in commands.items():
        yield [name, duration(median(process(*command).seconds for _ in range(5)))]


def main() -> None:
    head = [
        "DAG, vertices",
        "verdict",
        "networkx",
        "prove",
        "prove + verify",
        "the same, first call",
    ]
    table(head, against_networkx())
    if find_spec("psitip"):
        table(
            ["vertices", "verdict", "psitip", "prove + verify, first call", "times faster"],
            against_psitip(),
        )
    if find_spec("ciflypy") and DATA.is_dir():
        head = ["10,000 verdicts on munin, from", "ciflypy", "`separated_all`", "times faster"]
        table(head, against_ciflypy())
    if find_spec("pgmpy"):
        table(
            ["two DAGs of 1,000", "pgmpy", "prove + verify, first call", "ours / pgmpy"],
            against_pgmpy(),
        )
    with tempfile.TemporaryDirectory() as folder:
        head = [
            "graph",
            "verdict",
            "`imsets prove -o`",
            "`imsets verify`",
            "peak memory",
            "certificate",
        ]
        table(head, command_line(Path(folder)))
        table(["whole process", "time"], start_up(Path(folder)))


if __name__ == "__main__":
    main()
