"""Counts from CInet's tables, and for gaussoids from Boege, D'Alì, Kahle and Sturmfels."""

from pathlib import Path

import pytest

from imsets import InputError, Models, Undecided, check
from imsets.axioms.models import count_extensions
from imsets.axioms.rules import SYSTEMS

DATA = Path(__file__).parents[3] / "shared" / "data" / "ci_models"
SLOW = pytest.mark.slow


@pytest.mark.parametrize(
    ("kind", "labelled", "types"),
    [
        ("semigraphoids", 26424, 1512),
        ("graphoids", 6482, 421),
        ("compositional-graphoids", 2084, 157),
        ("gaussoids", 679, 58),
        ("structural-models", 22108, 1285),
        pytest.param("probabilistic-models", 18478, 1098, marks=SLOW),
    ],
)
def test_counts_on_four_variables(kind, labelled, types):
    assert (Models(kind).count(4), Models(kind, "isomorphism").count(4)) == (labelled, types)


def test_counts_on_fewer_variables():
    for kind in "semigraphoids", "structural-models", "probabilistic-models":
        assert [Models(kind).count(n) for n in range(4)] == [1, 1, 2, 22]
    assert count_extensions(SYSTEMS["gaussoid"], 4) == 679


@SLOW
def test_gaussoids_on_five_variables():
    assert Models("gaussoids").count(5) == 60212776


@pytest.mark.skipif(not DATA.exists(), reason="needs CInet's lists")
@pytest.mark.parametrize(
    ("kind", "name"),
    [
        ("graphoids", "gr4_all"),
        ("semigraphoids", "sg4_all"),
        ("structural-models", "st4_all"),
        pytest.param("probabilistic-models", "pr4_all", marks=SLOW),
    ],
)
def test_the_models_are_cinets(kind, name):
    assert {m.bits() for m in Models(kind).all(4)} == set((DATA / name).read_text().split())


def intersects(model):
    if len(model.variables) < 3 or "a _||_ b | c" not in model or "a _||_ c | b" not in model:
        return True
    return "a _||_ b,c" in model


def test_sweeps(tmp_path):
    path = tmp_path / "place.json"
    for _ in range(2):
        assert (
            check(intersects, "gaussoids", 4, checkpoint=path, workers=2).cases == 1 + 2 + 11 + 679
        )
    with pytest.raises(InputError):
        check(intersects, "graphoids", 4, checkpoint=path)
    assert str(check(intersects, "semigraphoids", 4).counterexample) == "a _||_ b | c; a _||_ c | b"
    by_type = check(
        lambda model: len(model) < 25, Models(axioms="gaussoid", up_to="isomorphism"), 4
    )
    assert by_type.cases == 693 > by_type.evaluated
    with pytest.raises(InputError, match="one class"):
        check(
            lambda m: len(m) != 1 or "b _||_ c" not in str(m), "graphoids", 3, up_to="isomorphism"
        )
    with pytest.raises(Undecided, match="at most 4"):
        check(intersects, "graphoids", 5)
