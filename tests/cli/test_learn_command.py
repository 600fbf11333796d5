"""`imsets learn` and `imsets.learn`, as users call them."""

import math
from itertools import count, product
from types import SimpleNamespace

import pytest

from imsets import InputError, read_graph
from imsets.learning.sources import learn

LOG_2, LOG_40 = math.log(2), math.log(40)


@pytest.fixture
def xor(tmp_path):
    """40 rows in which c is the parity of two fair bits."""
    rows = [f"{a},{b},{a ^ b}\n" for a, b in product((0, 1), repeat=2)] * 10
    (tmp_path / "xor.csv").write_text("a,b,c\n" + "".join(rows))
    return tmp_path / "xor.csv"


def test_default_order_and_score(cli, xor):
    result = cli("learn", xor, "--json")
    assert (result.status, result.json["optimal"]) == (0, True)
    assert result.json["parents"] == {"a": [], "b": [], "c": ["a", "b"]}
    assert result.json["score"] == pytest.approx(-80 * LOG_2 - 3 * LOG_40)
    assert result.json["order_from"] == "columns"
    assert "Order (that of the columns" in cli("learn", xor).out


@pytest.mark.parametrize(
    ("options", "arrows"),
    [
        (["--order", "c,b,a"], {"ca", "ba"}),
        (["--order", "{a,c},b", "--score", "BDeu", "--ess", "0.5"], {"ab", "cb"}),
        (["--order", "{a,b,c}", "--forbid", "a -> c"], {"ab", "cb"}),
        (["--order", "a,[b,c]"], set()),
        (["--max-parents", "1", "--fix", "a -> b"], {"ab"}),
        (["--ignore", "b"], set()),
    ],
)
def test_orders_and_constraints(cli, xor, options, arrows):
    parents = cli("learn", xor, *options, "--json").json["parents"]
    assert {a + b for b in parents for a in parents[b]} == arrows


def test_comparison_and_data_vector(cli, xor):
    data = cli("learn", xor, "--compare-k2", "--data-vector", "--json").json
    assert data["k2"]["forward"]["parents"]["c"] == []
    assert data["k2"]["forward"]["loss"] == pytest.approx(40 * LOG_2 - 1.5 * LOG_40)
    assert data["k2"]["backward"]["loss"] == 0
    vector = {"".join(names): value for names, value in data["data_vector"]["coordinates"]}
    half = LOG_40 / 2
    assert vector == pytest.approx({"ab": half, "ac": half, "bc": half, "abc": half - 40 * LOG_2})
    assert "c loses 22.1926" in cli("learn", xor, "--compare-k2").out


@pytest.mark.parametrize("extension", ["txt", "dot", "graphml", "csv"])
def test_the_graph_file_is_read_back(cli, xor, extension):
    path = xor.with_name(f"graph.{extension}")
    assert cli("learn", xor, "-o", path).status == 0
    assert read_graph(path) == read_graph("a -> c <- b")


def test_a_bad_output_path_is_refused_before_the_search(cli, xor, monkeypatch):
    monkeypatch.setattr("imsets.cli.learn.optimum", None)
    before = xor.read_text()
    for path in xor, xor.parent, xor.parent / "none" / "g.txt", xor.with_suffix(".bif"):
        assert cli("learn", xor, "-o", path).status == 2
    assert xor.read_text() == before


def test_time_out_is_status_3_and_marked(cli, xor, monkeypatch):
    monkeypatch.setattr("imsets.runtime.budget.time", SimpleNamespace(monotonic=count().__next__))
    result = cli("learn", xor, "--time-limit", "2", "--json")
    assert (result.status, result.json["optimal"], result.json["unproved"]) == (3, False, ["c"])
    path = xor.with_name("graph.txt")
    text = cli("learn", xor, "--time-limit", "2", "-o", path).out
    assert "UNPROVED" in text
    assert "Proved" not in text
    assert "unproved" in path.read_text()
    assert read_graph(path) == read_graph("a; b; c")


def test_local_scores_under_any_file_name(cli, tmp_path):
    (tmp_path / "scores").write_text("2\nu 1\n-2 0\nv 2\n-3 0\n-2.5 1 u\n")
    data = cli("learn", tmp_path / "scores", "--json").json
    assert (data["parents"], data["score"]) == ({"u": [], "v": ["u"]}, -4.5)
    assert "does not apply" in cli("learn", tmp_path / "scores", "--score", "aic").err


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--order", "a,b"], "lacks c"),
        (["--order", "a,b,C"], "did you mean c"),
        (["--order", "a,{b,c"], "unmatched"),
        (["--fix", "c -> a"], "against the order"),
        (["--ess", "1"], "belongs to BDeu"),
        (["--ignore", "a;b"], "--ignore: unexpected"),
    ],
)
def test_bad_requests(cli, xor, options, message):
    result = cli("learn", xor, *options)
    assert (result.status, result.out) == (2, "")
    assert message in result.err


def test_na_is_refused_until_it_is_kept_or_called_missing(cli, xor):
    xor.write_text(xor.read_text() + "NA,0,0\n")
    assert cli("learn", xor).status == 2
    assert cli("learn", xor, "--keep", "NA", "--json").json["states"]["a"] == ["0", "1", "NA"]
    data = cli("learn", xor, "--missing", "NA", "--json").json
    assert (data["states"]["a"], data["rows"], data["rows_left_out"]) == (["0", "1"], 40, 1)


def test_names_stay_text(cli, tmp_path):
    (tmp_path / "odd.csv").write_text("x {1},\x1b[2J\n" + "0,0\n1,1\n" * 5)
    result = cli("learn", tmp_path / "odd.csv", "--order", '{"x {1}","\\u001b[2J"}')
    assert '"\\u001b[2J" <- "x {1}"' in result.out
    assert "\x1b" not in result.out


def test_python_call_with_a_data_frame(xor):
    frame = pytest.importorskip("pandas").read_csv(xor)
    result = learn(frame, ["c", {"a", "b"}], "aic")
    assert result.graph == read_graph("a -> b <- c")
    assert result.score == pytest.approx(-80 * LOG_2 - 6)
    with pytest.raises(InputError, match="list of names"):
        learn(frame, "a,b,c")


def test_asia_gives_the_published_network_but_for_its_weakest_edge(shared):
    true = read_graph(shared / "modelstring" / "asia.txt")
    learned = learn(shared / "data" / "asia_5000.csv").graph
    assert set(learned.arrows()) == set(true.arrows()) - {("A", "T")}
