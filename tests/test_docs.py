"""Runs the examples of the README and the manual, page by page, in an empty folder.

A `pycon` block is a doctest. In a `console` block, a line that starts with `$ ` is a command, and
what follows is its output, in which `...` stands for anything.
"""

import doctest
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

import imsets
from imsets.cli.main import COMMANDS

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / name for name in ("README.md", "CONTRIBUTING.md", "verify/SPEC.md")]
PAGES += sorted((ROOT / "docs").glob("*.md"))
FLAGS = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE


def run_console(block):
    env = os.environ | {"PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"}
    for command, expected in re.findall(r"^\$ ((?:.*\\\n)*.*)\n((?:(?!\$ ).*\n)*)", block, re.M):
        run = subprocess.run(
            ["bash", "-c", command], env=env, capture_output=True, encoding="utf-8"
        )
        output = run.stdout + (run.stderr if run.returncode > 1 else "")
        assert doctest.OutputChecker().check_output(expected, output, FLAGS), f"{command}\n{output}"
        assert run.returncode < 2 or expected, f"{command}\n{output}"


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_examples(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "examples").symlink_to(ROOT / "examples")
    names = {"__name__": "__main__"}
    for kind, block in re.findall(r"^```(\w*)\n(.*?)^```$", page.read_text("utf-8"), re.M | re.S):
        if kind == "console":
            run_console(block)
        elif kind == "pycon":
            test = doctest.DocTestParser().get_doctest(block, names, page.name, str(page), 0)
            assert not doctest.DocTestRunner(optionflags=FLAGS).run(test, clear_globs=False).failed
            names = test.globs


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links(page):
    prose = re.sub(r"```.*?```|`[^`]*`", "", page.read_text("utf-8"), flags=re.S)
    targets = re.findall(r"\]\((?!https?:|#)([^)#]+)", prose)
    assert [target for target in targets if not (page.parent / target).exists()] == []


def test_the_reference_pages_are_complete():
    api, commands = (
        (ROOT / "docs" / name).read_text("utf-8") for name in ("api.md", "commands.md")
    )
    assert [name for name in imsets.__all__ if not re.search(rf"`{name}[`(]", api)] == []
    assert all(getattr(imsets, name).__doc__ for name in imsets.__all__)
    assert [name for name in COMMANDS if f"`{name} " not in commands] == []
