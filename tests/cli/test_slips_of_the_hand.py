"""Mistakes in a command line that could pass for another question."""

import pytest


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize("path", ["lemma.ineq", "notes/proofs/lemma", "./lemma"])
def test_a_mistyped_path_is_no_false_inequality(cli, path):
    result = cli("inequality", path)
    assert result.status == 2 and f"there is no file {path!r}" in result.err


@pytest.mark.parametrize(("goal", "given"), [("X.Y", "X.Y,Z"), ("rain . wet", "wet.rain")])
def test_an_independence_can_still_be_asked(cli, goal, given):
    assert cli("inequality", goal, "--given", given).status == 0


def test_a_file_of_conditions_is_no_independence(cli, tmp_path):
    (tmp_path / "markov.in").write_text("X/Y/Z\n")
    assert cli("inequality", "I(X;Z) <= I(X;Y)", "--given-file", "markov.in").status == 0
    for name in ("markov.in", "absent.txt"):
        result = cli("inequality", "I(X;Z) <= I(X;Y)", "--given", name)
        assert result.status == 2 and "--given-file" in result.err


def test_an_inequality_after_its_conditions_is_explained(cli):
    result = cli("inequality", "--given", "X.Y", "H(X,Y) = H(X) + H(Y)")
    assert result.status == 2 and "put it before --given" in result.err


def test_a_no_points_out_names_that_differ_in_case(cli):
    result = cli("inequality", "I(X;Z) <= I(X;Y)", "--given", "x/y/z")
    assert result.status == 1 and "X and x are different variables" in result.err
    assert cli("inequality", "I(X;Z) <= I(X;Y)").err == ""


@pytest.mark.parametrize(
    ("option", "first", "second"),
    [("--given-bits", "011111", "111110"), ("--graph", "1; 2 -> 3", "2 -> 1 -> 3")],
)
def test_a_second_input_does_not_replace_the_first(cli, option, first, second):
    result = cli("implies", option, first, option, second, "--then", "2 _||_ 3")
    assert result.status == 2 and f"{option} is given twice" in result.err


def test_a_graph_does_not_overwrite_its_certificate(cli, tmp_path):
    (tmp_path / "s.jkl").write_text("1\nu 1\n-2 0\n")
    result = cli("learn", "s.jkl", "--certificate", "out.txt", "-o", "./out.txt")
    assert result.status == 2 and "two outputs" in result.err
    assert not (tmp_path / "out.txt").exists()


def test_a_setting_may_be_overridden(cli):
    assert cli("model", "a; b; c", "--first", "5", "--first", "1").out.count("\n") == 1


def test_bits_of_numbered_vertices_are_in_their_order(cli):
    # The digits are 12|, 12|3, 13|, 13|2, 23| and 23|1, and only the last holds.
    result = cli("model", "3 -> 1 -> 2", "--bits")
    assert (result.out, result.err) == ("111110\n", "")


def test_bits_in_another_order_say_which(cli):
    for words, order in [
        (["model", "c -> a -> b"], "c,a,b"),
        (["closure", "--given", "23|1", "--variables", "3,1,2"], "3,1,2"),
    ]:
        result = cli(*words, "--bits")
        assert result.out == "111011\n" and order in result.err


@pytest.mark.parametrize(
    "content", ["011110", "\ufeff# 12| and 23|1\r\n011110\r\n", "01\n11\n10\n"]
)
def test_bits_come_from_a_file(cli, tmp_path, content):
    (tmp_path / "model.txt").write_bytes(content.encode())
    result = cli("implies", "--given-bits", "model.txt", "--then", "2 _||_ 3", "--json")
    assert result.json["given"] == ["1 _||_ 2", "2 _||_ 3 | 1"]


@pytest.mark.parametrize(
    ("bits", "cause"),
    [
        ("011110\n" * 4, "each of these 4 lines could be a model"),  # 24 digits suit 4 variables
        ("", "there is no bit string"),
        ("01111*", "not '*'"),
        ("model.txt", "cannot read model.txt"),
    ],
)
def test_doubtful_bits_are_refused(cli, bits, cause):
    result = cli("implies", "--given-bits", bits, "--then", "2 _||_ 3")
    assert result.status == 2 and cause in result.err
