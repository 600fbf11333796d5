"""What is written is read back, here and by Graphviz and networkx."""

import csv
import io

import networkx as nx
import pygraphviz
import pytest
from hypothesis import given
from hypothesis import strategies as st

from imsets import ChainGraph, InputError, read_graph
from imsets.formats import format_graph, to_networkx, write_graph
from imsets.graphs.generate import all_graphs

EXTENSIONS = ["txt", "dot", "graphml", "csv"]
NAMES = ["a_1", "50%", 'x"y', "<b>", "=A1", "'=A1", "a b", "node", "#1", "-1", "é队", "a\\", "&lt;"]
NAMES += ["```"]


def chain(names):
    edges = [(a, "--" if i % 2 else "->", names[i + 1]) for i, a in enumerate(names[:-1])]
    return ChainGraph(names, edges)


@pytest.mark.parametrize("extension", EXTENSIONS)
def test_round_trips(extension, tmp_path):
    path = tmp_path / f"g.{extension}"
    small = [g for n in (1, 2, 3) for g in all_graphs("chain-graphs", n)]
    numbered = [chain(list("012")), chain(list("10")), chain(["from", "to"])]
    for graph in [*small, *numbered, *(chain(NAMES[i:] + NAMES[:i]) for i in range(len(NAMES)))]:
        write_graph(graph, path, comment="one --> two\nthree")
        back = read_graph(path)
        assert (back, back.variables) == (graph, graph.variables)


@pytest.mark.parametrize("format", ["text", "dot", "graphml", "adjacency"])
@given(
    st.lists(
        st.text("a1\\\"'<>&%#,; \n\r\t\0-", min_size=1, max_size=3),
        min_size=1,
        unique_by=lambda name: " ".join(name.split()).replace(
            "\0", ""
        ),  # two spellings of a name are refused
    )
)
def test_any_name_survives_or_is_refused(format, names):
    try:
        text = format_graph(chain(names), format)
    except InputError:
        assert format != "text"
    else:
        assert read_graph(text, format=format, keep=names) == chain(names)


def test_other_tools_read_what_is_written():
    graph = chain(NAMES)
    arcs = {*graph.arrows(), *graph.lines(), *((b, a) for a, b in graph.lines())}
    assert set(nx.parse_graphml(format_graph(graph, "graphml")).edges) == arcs
    assert set(to_networkx(graph).edges) == arcs
    theirs = pygraphviz.AGraph(string=format_graph(graph, "dot"))
    edges = {(e[0], "--" if e.attr["dir"] == "none" else "->", e[1]) for e in theirs.edges()}
    assert edges == set(graph.edges())
    header = next(csv.reader(io.StringIO(format_graph(graph, "csv"))))
    assert "'=A1" in header and "=A1" not in header


@pytest.mark.parametrize(
    "body",
    [
        "a -> {b c} -> subgraph s {d; e -> f}; subgraph s {g} -> h",
        "edge [dir=none]; a -> b; {edge [dir=forward]; c -> d} e -> f; g -> h [dir=forward]",
        '"a" + "b" -> "c\\\nd" -> <e> -> -1.5 -> "f\\\\" // -> g\n /* -> h */ -> "i\\"j"',
        "subgraph s {edge [dir=none]} a -> b; subgraph s {c -> d}",
        "subgraph s {a} subgraph t {subgraph s {b} -> c}",
        "a:p -> b:q:n [w=1; x=2, y=3][z=4]; a, c -> d, e; NODE [shape=box]; x = y",
    ],
)
def test_dot_is_read_as_graphviz_reads_it(body):
    text = f"digraph {{ {body} }}"
    theirs = pygraphviz.AGraph(string=text)
    edges = [
        (str(e[0]), "--" if e.attr["dir"] == "none" else "->", str(e[1])) for e in theirs.edges()
    ]
    assert read_graph(text) == ChainGraph(map(str, theirs.nodes()), edges)


def test_convert(cli, tmp_path):
    assert cli("convert", "[a][b][c|a:b]").out == "a; b; c\na -> c\nb -> c\n"
    assert cli("convert", "a -> b -- c", "--to", "csv").out == ",a,b,c\na,0,1,0\nb,0,0,1\nc,0,1,0\n"
    assert cli("convert", "a -> c <- b", "--moral", "--json").json["arrows"] == []
    assert cli("convert", "a -- b", "-o", tmp_path / "g.gv").status == 0
    assert (tmp_path / "g.gv").read_text().startswith("graph {")
    refused = cli("convert", "a -- b", "-o", tmp_path / "g.bif")
    assert refused.status == 2 and "not as bif" in refused.err
    assert [path.name for path in tmp_path.iterdir()] == ["g.gv"]
