"""The one way to set a limit."""

import re

import pytest

import imsets
from imsets.runtime.limits import Limits


@pytest.fixture(autouse=True)
def restored():
    yield
    vars(imsets.limits).clear()


def test_in_python():
    u = imsets.standard_imset("a; b; c")
    imsets.limits.dense_variables = 2
    with pytest.raises(imsets.Undecided, match="more than 2 variables"):
        u.dense()


def test_in_a_command(cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "g.gr").write_text("p tw 5 0\n")
    refused = cli("convert", "g.gr", "--set-limit", "vertices=4")
    assert refused.status == 3 and "--set-limit vertices=N" in refused.err
    assert cli("convert", "g.gr", "--set-limit", "vertices=5").status == 0
    for setting in ("vertex=5", "vertices=0", "vertices=many", "vertices"):
        assert cli("convert", "g.gr", "--set-limit", setting).status == 2


def test_the_manual_names_each_limit(root):
    named = set(re.findall(r"`(\w+)` \|$", (root / "docs/limits.md").read_text(), re.MULTILINE))
    assert {name for name in vars(Limits) if not name.startswith("_")} <= named
