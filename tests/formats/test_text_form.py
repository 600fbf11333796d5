import pytest
from hypothesis import given, reject
from hypothesis import strategies as st

import imsets
from imsets import ChainGraph, InputError
from imsets.algebra.spelling import require_one_spelling
from imsets.formats.names import with_variables
from imsets.formats.text import graph_text, parse_graph, read_statements


def test_chains_comments_and_quotes():
    graph = parse_graph('a->b<-c # one; two\n"x #1" --- light-on; d;; a → b')
    assert graph.variables.names == ("a", "b", "c", "x #1", "light-on", "d")
    assert graph.edges() == [("a", "->", "b"), ("c", "->", "b"), ("x #1", "--", "light-on")]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("a -> b\nb -- c -> a", "line 1: .*directed cycle a -> b -- c -> a"),
        ("a\nb -> b", "line 2: b -> b is a loop"),
        ("a -> b\nb -- a", "line 2: b -- a conflicts with a -> b"),
        ("a -> b; b -> a", "conflicts with a -> b, which makes a directed cycle"),
        ("a ->", "no vertex after"),
        ("-> a", "no vertex before"),
        ("a b -> c", "double quotes"),
        ("a, b -> c", "unexpected ','"),
        ('"a -> b', "closing quotation mark"),
        ('"" -> b', "empty"),
        ("# nothing", "no vertices"),
    ],
)
def test_bad_graphs(text, cause):
    with pytest.raises(InputError, match=cause):
        parse_graph(text)


@given(st.lists(st.text(min_size=1) | st.text("_|-<>'\"a ;", min_size=1), min_size=3, unique=True))
def test_any_names_survive_the_writer_and_both_readers(names):
    try:
        require_one_spelling(names, "names")
    except InputError:
        reject()
    graph = ChainGraph(names, [(names[1], "->", names[0]), (names[0], "--", names[2])])
    assert parse_graph(graph_text(graph)).variables == graph.variables
    assert parse_graph(graph_text(graph)) == graph
    try:
        assert parse_graph(str(graph)) == graph
    except InputError as error:  # only files quote a name such as b-c
        assert "could be one name or an edge" in str(error)
    statement = imsets.Statement(names[:1], names[1:2])
    assert not imsets.verify(imsets.prove(graph, statement), graph=graph, statement=statement).holds


def test_a_file_of_statements(tmp_path):
    path = tmp_path / "s.txt"
    path.write_bytes('\ufeff# mine\r\na ⊥ b # first\r\n\r\n"#" _||_ b | a;\r\n'.encode())
    assert list(map(str, read_statements(path))) == ["a _||_ b", '"#" _||_ b | a']
    with pytest.raises(InputError, match=r"line 4: .*unknown variable"):
        read_statements(path, imsets.Variables("ab"))


@pytest.mark.parametrize(
    "texts",
    [
        ["a _||_ b,d | c", "a _||_ b | cd"],
        ["1 _||_ 2,4 | 3", "1 _||_ 2 | 34"],
        ["a _||_ b", "rain _||_ ab"],
    ],
)
def test_a_word_that_may_be_letters_is_not_taken_for_a_new_variable(texts):
    with pytest.raises(InputError, match="could be one variable or"):
        with_variables(texts)


def test_numbers_past_nine_are_names():
    assert with_variables(["1 _||_ 2,10 | 12"])[0].names == ("1", "2", "10", "12")


def test_an_edge_list_as_r_writes_a_matrix():
    text = '"","V1","V2"\n"1","V1","V3"\n"2","V3","b"\n'
    assert imsets.read_graph(text, format="edges") == parse_graph("V1 -> V3 -> b")
