"""Install the libraries of docs/findings.md, and test their adapters.

They get a virtual environment of their own: .venv/adapters, or a folder given as the argument.
dagitty is in no registry, and is tested if DAGITTY names the folder jslib of its repository.
"""

import os
import subprocess
import sys
import venv
from pathlib import Path

from setup import BIN, PYTHON, ROOT, VENV, call, install

RELEASES = [
    "pgmpy==1.1.2",
    "pyagrum==3.3.1",
    "causal-learn==0.1.4.8",
    "y0==0.2.11",
    "ciflypy==0.1.3",
]
# Their graphs need nothing more, and their other parts ask for an older numpy and pgmpy.
ALONE = ["ananke-causal==0.5.0", "pywhy-graphs==0.1.0"]

if __name__ == "__main__":
    install("test")
    folder = Path(sys.argv[1]).resolve() if sys.argv[1:] else VENV / "adapters"
    python = folder / BIN.name / PYTHON.name
    if not (folder / "pyvenv.cfg").exists():
        venv.create(folder, with_pip=True, symlinks=os.name != "nt")
    call(python, "-m", "pip", "install", "--quiet", *RELEASES)
    call(python, "-m", "pip", "install", "--quiet", "--no-deps", *ALONE)
    tests = [
        PYTHON,
        "-m",
        "pytest",
        "-q",
        "-m",
        "slow",
        "tests/conformance/test_conform_adapters.py",
    ]
    sys.exit(subprocess.call(tests, cwd=ROOT, env=os.environ | {"ADAPTERS_PYTHON": str(python)}))
