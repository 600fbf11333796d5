"""Notation from papers and consoles is read as it is meant, or refused with its cause."""

import numpy as np
import pytest

from imsets import InputError, implies, inequality, read_graph
from imsets.formats.data import read_measurements
from imsets.formats.distribution import parse_distribution
from imsets.formats.rules import parse_rules
from imsets.formats.table import Table


@pytest.mark.parametrize(
    ("text", "parts"),
    [
        ("H(X1X2) <= H(X1) + H(X2)", "X1,X2"),
        ("I(X_1X_2;Y) >= I(X_1;Y)", "X_1,X_2"),
        ("H(XX') <= H(X) + H(X')", "X,X'"),
        ("H(UY1,Z) <= H(U,Z) + H(Y1)", "U,Y1"),
    ],
)
def test_indexed_names_written_together_are_no_new_variable(text, parts):
    with pytest.raises(InputError, match=f"could be one variable or {parts};"):
        inequality(text)


def test_indexed_names_are_split_once_they_are_listed():
    assert inequality("H(X1X2) <= H(X1) + H(X2)", variables="X1,X2").holds
    assert not inequality('H("X1X2") <= H(X1) + H(X2)').holds
    with pytest.raises(InputError, match="X2,X3"):
        implies(["X1 _||_ X2X3"], "X1 _||_ X2")
    assert implies(["Q1a _||_ Q1 | x12"], "Q1 _||_ Q1a | x12").holds


def test_a_statement_with_a_subscript_does_not_stop_the_check_of_names():
    with pytest.raises(InputError, match="XY could be one variable"):
        inequality("H(XY) <= H(X) + H(Y)", ["X_1 _||_ Y"])


@pytest.mark.parametrize("label", ["Markov: X,Y,Z", "independent: X,Z"])
def test_a_label_is_not_taken_for_a_function(label):
    with pytest.raises(InputError, match="may be a label"):
        inequality("I(X;Z) <= I(X;Y)", [label])
    assert inequality("H(key) <= H(X)", ["key: X", "W:X"]).holds


@pytest.mark.parametrize(
    ("read", "text", "cause"),
    [
        (inequality, r"I(X;Y) \leq H(X)", "LaTeX is not read"),
        (parse_rules, r"a \perp b => b \perp a", "LaTeX is not read"),
        (parse_rules, "semigraphoid\nintersection", "line 2: 'intersection' is neither a rule"),
        (parse_distribution, "a,b,p\n", "has a header but no rows"),
        (parse_distribution, "a,b,Pr\n0,0,1", "headed probability or count, not 'Pr'"),
        (read_graph, "u -> a; u [hidden]", r"\[latent\] or \[selected\]"),
        (read_graph, "dag { u [Latent]; u -> a }", "did you mean latent"),
        (read_graph, "dag { u [hidden]; u -> a }", "did you mean latent"),
        (read_graph, "dag { s [seleted]; a -> s }", "did you mean selected"),
        (read_graph, "pag { a o-> b }", "write dagitty's @ for a circle"),
        (read_graph, "pag { a <-o b }", "write dagitty's @ for a circle"),
    ],
)
def test_the_message_names_the_cause(read, text, cause):
    with pytest.raises(InputError, match=cause):
        read(text)


@pytest.mark.parametrize("body", ["a->b o->b", "a -> b o -> b", "a -> b\n  o-> b [exposure]"])
def test_dagitty_may_have_a_vertex_o(body):
    assert read_graph(f"dag {{ {body} }}") == read_graph("a -> b <- o")


@pytest.mark.parametrize("label", ["1.", "2)", "(3)", "(G4)", "G4."])
def test_rules_may_be_numbered(label):
    assert parse_rules(f"{label} (ij|k) => (ij|)") == parse_rules("(ij|k) => (ij|)")


FCI = np.array([[0, 0, 2, 0], [0, 0, 2, 0], [1, 1, 0, -1], [0, 0, 1, 0]])  # causal-learn's coding
IN_R = """\
     [,1] [,2] [,3] [,4]
[1,]    0    0    2    0
[2,]    0    0    2    0
[3,]    1    1    0    2
[4,]    0    0    3    0
"""  # pcalg's


@pytest.mark.parametrize("text", [str(FCI), str(FCI * 1.0), str(FCI.tolist()), IN_R])
def test_a_printed_matrix_is_read(text):
    assert read_graph(text) == read_graph("X1; X2; X1 o-> X3; X2 o-> X3; X3 -> X4")


@pytest.mark.parametrize("start", [0, 1])
def test_row_numbers_are_no_measurement(start):
    table = Table("id,y\n" + "".join(f"{k + start},{k * k % 7}.5\n" for k in range(12)), "t.csv")
    with pytest.raises(InputError, match="column id only numbers the rows"):
        read_measurements(table)
    assert len(read_measurements(table, ignore=["id"]).columns) == 1
    assert len(read_measurements(table, keep=["id"]).columns) == 2
