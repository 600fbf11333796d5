import pytest
from hypothesis import given
from hypothesis import strategies as st

from imsets import InputError, Statement, Variables, elementary_statements, parse_statement
from imsets_verify.reading import quote
from imsets_verify.reading.text import read_statement, spelling

LETTERS = Variables("abcde")


@pytest.mark.parametrize(
    "text",
    [
        "a,b _||_ e | c,d",
        "a,b_||_e|c,d",
        "ab ⊥ e | cd",
        "e ⫫ {a, b} | {d, c}",
        "<ab,e|cd>",
        "⟨{a,b}, e | c,d⟩",
        "(a b ⊥⊥ e | c d)",
        "'a',\"b\" _||_ e | c,d",
    ],
)
def test_spellings(text):
    assert parse_statement(text, LETTERS) == Statement(["a", "b"], "e", ["c", "d"])


@pytest.mark.parametrize("text", ["a _||_ b", "a _||_ b |", "a ⊥ b | ∅", "<a,b>", "<a,b|{}>"])
def test_empty_condition(text):
    assert parse_statement(text, LETTERS) == Statement("a", "b")


@pytest.mark.parametrize(
    ("text", "names", "cause"),
    [
        ("a _||_ a", "ab", "overlap: a"),
        ("a _||_ b | b", "ab", "overlap: b"),
        ("_||_ b", "ab", "each side"),
        ("a | b", "ab", "write it as"),
        ("a _||_ b | c | d", "abcd", "write it as"),
        ("<a,b,c>", "abc", "braces"),
        ("Rain _||_ wet", ["rain", "wet"], "did you mean rain"),
        ("abc _||_ d", ["a", "ab", "bc", "c", "d"], "can mean a,bc or ab,c"),
        ("26 _||_ 1", [str(i) for i in range(1, 26)], "unknown variable 26"),
    ],
)
def test_bad_statements(text, names, cause):
    with pytest.raises(InputError, match=cause):
        parse_statement(text, Variables(names))


def test_a_variable_wins_over_a_split():
    assert parse_statement("ab _||_ c", Variables(["a", "b", "ab", "c"])).a == ("ab",)


@given(st.lists(st.text(min_size=1) | st.text("_|-<>'\"a ", min_size=1), min_size=3, unique=True))
def test_any_names_survive_printing(names):
    statement = Statement(names[:1], names[1:2], names[2:])
    assert str(statement).isprintable()
    assert parse_statement(str(statement), Variables(names)) == statement
    assert read_statement(str(statement)) == spelling(
        *(map(quote, s) for s in (names[:1], names[1:2], names[2:]))
    )


def test_there_are_24_elementary_statements_on_4_variables():
    assert len(set(elementary_statements("abcd"))) == 24
