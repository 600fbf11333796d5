"""Listing, counting and sweeping MAGs and ADMGs."""

from collections import Counter
from contextlib import suppress
from itertools import combinations, permutations, product

import numpy as np
import pytest

from imsets import InputError, all_graphs, check, graph_classes, random_graph, read_graph
from imsets.algebra.triplets import renamed
from imsets.graphs.generate import count_graphs, is_of_kind
from imsets.graphs.heads import elementary_model
from imsets.graphs.mixed import MixedGraph
from imsets.theorems.catalogue.he_mags import imperfect_classes, is_connected


def admgs(names):
    def choices(a, b):
        arrows = [[], [(a, "->", b)], [(b, "->", a)]]
        return arrows + [[*arrow, (a, "<->", b)] for arrow in arrows]

    for edges in product(*(choices(a, b) for a, b in combinations(names, 2))):
        with suppress(InputError):
            yield MixedGraph(names, [edge for some in edges for edge in some])


def unlabelled_models(n, graphs):
    """For each graph, the least of the relabellings of its model."""
    triplets = elementary_model(MixedGraph(map(str, range(n))))
    place = {t: i for i, t in enumerate(triplets)}
    maps = np.array([[place[renamed(t, p)] for t in triplets] for p in permutations(range(n))])
    for graph in graphs:
        row = np.zeros(len(triplets), dtype=bool)
        row[[place[t] for t in elementary_model(graph)]] = True
        yield min(map(bytes, np.packbits(row[maps], axis=1)))


@pytest.mark.parametrize("names", ["abc", pytest.param("abcd", marks=pytest.mark.slow)])
def test_every_graph_is_listed_once_and_fewer_edges_come_first(names):
    every, n = list(admgs(names)), len(names)
    for kind in ("admgs", "mags"):
        listed = list(all_graphs(kind, n))
        assert Counter(listed) == Counter(g for g in every if is_of_kind(g, kind))
        assert (sizes := [len(graph.edges()) for graph in listed]) == sorted(sizes)
        assert sum(size for _, size in graph_classes(kind, n)) == len(listed)
        assert count_graphs(kind, n) == len(listed)
    models = Counter(tuple(elementary_model(graph)) for graph in listed)
    classes = graph_classes("mags", n, "markov")
    assert {tuple(elementary_model(graph)): size for graph, size in classes} == models
    assert {tuple(elementary_model(graph)) for graph in every} == set(models)


def test_the_counts(cli):
    def counts(*words):
        return [cli("count", words[0], n, *words[1:], "--json").json["count"] for n in range(2, 6)]

    assert counts("mag-classes") == [2, 11, 248, 24259]
    assert counts("mag-classes", "--unlabelled") == [2, 5, 25, 313]
    assert counts("admgs") == [3 << 1, 25 << 3, 543 << 6, 29281 << 10]
    for n, connected in zip(range(2, 6), [1, 3, 19, 285], strict=True):
        classes = list(graph_classes("mags", n, "both"))
        assert sum(is_connected(graph) for graph, _ in classes) == connected
        assert sum(size for _, size in classes) == count_graphs("mags", n)
    assert cli("count", "mags", 8).status == cli("count", "admgs", 7, "--unlabelled").status == 3
    with pytest.raises(InputError, match="'mags'"):
        count_graphs("admgs", 3, "markov")


@pytest.mark.parametrize(("n", "count"), [(5, 285), pytest.param(6, 13311, marks=pytest.mark.slow)])
def test_no_two_connected_classes_have_isomorphic_models(n, count):
    graphs = [graph for graph, _ in graph_classes("mags", n, "both") if is_connected(graph)]
    assert len(set(unlabelled_models(n, graphs))) == len(graphs) == count


@pytest.mark.parametrize("kind", ["mags", "admgs"])
def test_sweeps_sample_shrink_audit_and_resume(kind, tmp_path):
    assert random_graph(kind, 20, 1) == random_graph(kind, 20, 1)
    assert all(is_of_kind(random_graph(kind, 12, seed), kind) for seed in range(5))
    assert len({random_graph(kind, 2, seed) for seed in range(200)}) == count_graphs(kind, 2)
    found = check(lambda g: len(g.bidirected()) < 2, kind, 8, exhaustive_n=1, workers=1)
    assert (len(found.counterexample), len(found.counterexample.edges())) == (3, 2)
    whole = check(lambda g: True, kind, 3, up_to="isomorphism", workers=1)
    assert whole.cases == sum(count_graphs(kind, n) for n in (1, 2, 3))
    with pytest.raises(InputError, match="leave out up_to"):
        check(lambda g: ("b", "a") not in g.arrows(), kind, 3, up_to="isomorphism", workers=1)
    for _ in range(2):
        found = check(lambda g: not g.bidirected(), kind, 3, workers=1, checkpoint=tmp_path / "c")
        assert str(found.counterexample) == "a <-> b"


def test_equivalent_mags_are_audited():
    for up_to in ("markov", "both"):
        with pytest.raises(InputError, match="leave out up_to"):
            check(lambda g: not g.arrows(), "mags", 2, up_to=up_to, workers=1)


@pytest.mark.slow
def test_the_56_imperfect_classes_are_those_of_the_imset_package(root):
    path = root.parent / "shared" / "data" / "ci_models" / "fail56.txt"
    if not path.exists():
        pytest.skip("needs fail56.txt")
    published = list(map(read_graph, path.read_text().splitlines()))
    found = [*imperfect_classes(5), *imperfect_classes(6)]
    verdicts = Counter((c.structural, c.combinatorial) for c in found)
    assert verdicts == {(True, True): 54, (True, False): 1, (False, False): 1}
    for n in (5, 6):
        ours = unlabelled_models(n, (c.graph for c in found if len(c.graph) == n))
        assert sorted(ours) == sorted(unlabelled_models(n, (g for g in published if len(g) == n)))
