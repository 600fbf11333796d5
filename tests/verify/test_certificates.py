"""The folder certificates/, through each way of running the checker."""

import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import certificates
import imsets
from imsets_verify.__main__ import main as checker

FOLDER = Path(__file__).parents[2] / "certificates"
VALID = sorted((FOLDER / "valid").iterdir())
REASONS = {
    name: reason
    for path in sorted((FOLDER / "reasons").iterdir())
    for name, reason in json.loads(path.read_text()).items()
}


@pytest.mark.parametrize("path", VALID, ids=lambda path: path.stem)
def test_valid(path, cli):
    holds = imsets.verify(path).holds
    result = cli("verify", path, "--json")
    assert (result.status, result.json["valid"], result.json["holds"]) == (0, True, holds)
    shown = cli("show", path, "--json")
    assert (shown.status, shown.json["holds"]) == (0, holds)
    assert cli("show", path).status == 0
    assert checker([str(path)]) == 0
    assert checker([str(path), "--expect", "fails" if holds else "holds"]) == 1


@pytest.mark.parametrize("name", REASONS)
def test_invalid(name, cli, capsys):
    path = FOLDER / "invalid" / name
    with pytest.raises((imsets.Rejected, imsets.InputError)) as caught:
        imsets.verify(path)
    assert REASONS[name] in str(caught.value)
    status = 1 if caught.type is imsets.Rejected else 2
    result = cli("verify", path, "--json")
    assert (result.status, result.json["valid"]) == (status, False)
    assert REASONS[name] in result.json["reason"]
    assert checker([str(path), "--json"]) == status
    assert json.loads(capsys.readouterr().out) == result.json
    assert cli("show", path).status == status


def test_the_script_regenerates_the_folder(tmp_path):
    for family in certificates.FAMILIES:
        certificates.generate(tmp_path, family)

    def content(path):
        """The solvers' versions steer the cone's proofs, and its choice of a least imset."""
        if not path.name.startswith(("cone-", "learning-")):
            return path.read_bytes()
        document = json.loads(path.read_bytes())
        free = path.parent.name == "invalid" or document["kind"] == "cone.least"
        return document["kind"], free or document["claim"]

    def files(folder):
        return {path.relative_to(folder): content(path) for path in folder.glob("*/*.json")}

    assert files(tmp_path) == files(FOLDER)


def test_a_bare_copy_of_the_checker_needs_only_the_standard_library(root, tmp_path):
    shutil.copytree(root / "verify", tmp_path / "verify")

    def run(*paths):
        command = [sys.executable, "-S", "-O", "-E", "-m", "imsets_verify", "--json", *paths]
        return subprocess.run(command, cwd=tmp_path / "verify", capture_output=True, text=True)

    assert run(*VALID).returncode == 0
    mixed = run(VALID[0], *(FOLDER / "invalid" / name for name in REASONS))
    assert mixed.returncode == 1
    assert [r["valid"] for r in json.loads(mixed.stdout)["results"]] == [True] + [False] * len(
        REASONS
    )
    assert run().returncode == run("missing.json").returncode == 2


def test_a_checker_that_cannot_start_does_not_say_rejected(root):
    old = "import sys; sys.version_info = (3, 10); import imsets_verify"
    for words, cause in ((["-c", old], "3.11"), (["imsets_verify", VALID[0]], "-m imsets_verify")):
        run = subprocess.run(
            [sys.executable, *words], cwd=root / "verify", capture_output=True, text=True
        )
        assert run.returncode == 2 and cause in run.stderr
