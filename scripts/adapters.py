"""Install pgmpy, pyAgrum and causal-learn, and test their adapters: `python3 scripts/adapters.py`.

They get a virtual environment of their own: .venv/adapters, or a folder given as the argument.
"""

import os
import subprocess
import sys
import venv
from pathlib import Path

from setup import BIN, PYTHON, ROOT, VENV, call, install

RELEASES = ["pgmpy==1.1.2", "pyagrum==3.3.1", "causal-learn==0.1.4.8"]  # of docs/findings.md

if __name__ == "__main__":
    install("test")
    folder = Path(sys.argv[1]).resolve() if sys.argv[1:] else VENV / "adapters"
    python = folder / BIN.name / PYTHON.name
    if not (folder / "pyvenv.cfg").exists():
        venv.create(folder, with_pip=True, symlinks=os.name != "nt")
    call(python, "-m", "pip", "install", "--quiet", *RELEASES)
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
