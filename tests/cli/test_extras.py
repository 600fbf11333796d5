"""A plain install: what works without the extras, and what is said when one is needed."""

import random
import shlex
import subprocess
import sys

import pytest

from run import extras_for

PLAIN = (
    "import sys; sys.modules.update(dict.fromkeys("
    "'numba llvmlite pygraphviz sympy cdd cdd.gmp distributed'.split())); import imsets; "
)
MAIN = "from imsets.cli.main import main; sys.exit(main(sys.argv[1:]))"


def plain(code, *words):
    command = [sys.executable, "-c", PLAIN + code, *map(str, words)]
    return subprocess.run(command, capture_output=True, text=True)


def install(package):
    return shlex.join([sys.executable, "-m", "pip", "install", package])


def data(folder, columns):
    rng, path = random.Random(0), folder / "data.csv"
    rows = [[f"x{v}" for v in range(columns)], *(rng.choices("01", k=columns) for _ in range(200))]
    path.write_text("\n".join(map(",".join, rows)))
    return path


def test_only_a_large_search_needs_numba(tmp_path):
    assert "Optimal" in plain(MAIN, "learn", data(tmp_path, 4)).stdout
    run = plain(MAIN, "learn", data(tmp_path, 30))
    assert run.returncode == 2 and install("numba") in run.stderr


def test_only_a_laid_out_picture_needs_pygraphviz():
    assert "digraph" in plain(MAIN, "draw", "a -> b", "--to", "dot").stdout
    run = plain(MAIN, "draw", "a -> b")
    assert run.returncode == 2 and install("pygraphviz") in run.stderr


def test_jupyter_falls_back_on_text():
    run = plain("print(imsets.read_graph('a -> b')._repr_mimebundle_()['text/plain'])")
    assert run.stdout == "a -> b\n"


def test_a_formula_names_sympy():
    assert install("sympy") in plain("imsets.to_sympy(imsets.standard_imset('a;b'))").stderr


@pytest.mark.parametrize(
    ("line", "extras"),
    [
        ("prove 'a -> b' 'a _||_ b'", []),
        ("--json learn d.csv", ["learn"]),
        ("learn --help", []),
        ("draw g.dot", ["draw"]),
        ("draw g.dot -o g.svg", ["draw"]),
        ("draw g.txt --to dot", []),
        ("draw g.txt -o G.DOT", []),
        ("cone facets 3", ["cone"]),
        ("cone face 'u<a,b>'", []),
        ("polytope --all-dags 3", []),
        ("polytope --hull g.txt h.txt", ["cone"]),
        ("polytope --order a,b", []),
        ("theorems", ["cone"]),
        ("theorems --list", []),
        ("theorems kt-4.18 --scheduler tcp://host:1", ["dask"]),
    ],
)
def test_the_run_script_installs_what_a_command_needs(line, extras):
    assert extras_for(shlex.split(line)) == extras
