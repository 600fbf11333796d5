"""Names that could be taken for a set or an edge, and sums that could be taken for an option."""

import pytest

from imsets import ChainGraph, Imset, InputError, read_graph, read_imset


def test_a_quoted_name_in_a_sum_is_one_variable():
    assert read_imset('δ{"ab"}') == Imset(["ab"], [(["ab"], 1)])
    assert read_imset('δ{"0"}') == Imset(["0"], [(["0"], 1)])
    assert read_imset('δ{"ab"} - δ{a} - δ{b}')[["ab"]] == 1
    assert read_imset("δ{ab}")[["a", "b"]] == 1
    with pytest.raises(InputError, match="unknown variable ab"):
        read_imset('δ{"ab"}', "a,b")


@pytest.mark.parametrize("name", ["b-c", "b~c", "1-2", "b−c"])
def test_a_graph_with_dashes_is_read_back(name):
    for graph in ChainGraph([name, "b", "c"]), ChainGraph("c", [("b", "->", name)]):
        assert read_graph(str(graph)) == graph


@pytest.mark.parametrize("imset", ["-u<a,b>", "-2*u<a,b>", "-δ{a,b}"])
def test_a_negative_sum_is_an_argument(cli, imset):
    assert "u is not structural" in cli("classify", imset).out
