"""Have Lean check the exported certificates: `python3 scripts/lean.py [PYTEST OPTIONS]`.

It uses the program that IMSETS_LEAN names. Without that, it installs Lean from conda-forge in
.venv/lean, which takes 3.7 GB and needs micromamba, mamba or conda.
"""

import os
import shutil
import subprocess
import sys

from setup import PYTHON, ROOT, VENV, call, install

PREFIX = VENV / "lean"


def lean() -> str:
    """The path of Lean, installed if need be."""
    if not (program := PREFIX / "bin" / "lean").exists():
        manager = next(filter(shutil.which, ("micromamba", "mamba", "conda")), None)
        if manager is None:
            sys.exit("install micromamba, or set IMSETS_LEAN to the path of Lean 4.33")
        print(f"Installing Lean in {PREFIX} ...", file=sys.stderr)
        channel = ["--override-channels", "-c", "conda-forge"]
        call(manager, "create", "-y", "-p", PREFIX, *channel, "lean4=4.33")
    return str(program)


if __name__ == "__main__":
    install("test")
    os.environ["IMSETS_LEAN"] = os.environ.get("IMSETS_LEAN") or lean()
    options = ["-q", "-m", "slow", "tests/certificates/test_lean_kernel.py", *sys.argv[1:]]
    sys.exit(subprocess.call([PYTHON, "-m", "pytest", *options], cwd=ROOT))
