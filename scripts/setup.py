"""Install imsets in the virtual environment .venv: `python3 scripts/setup.py [EXTRA...]`.

The default extra is `all`. The pycddlib of `cone` is compiled from source, so the system's package
manager is first asked for a compiler and the headers of cddlib and GMP, if they are missing.
"""

import hashlib
import os
import shutil
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
BIN = VENV / ("Scripts" if os.name == "nt" else "bin")
PYTHON = BIN / "python"

_PACKAGES = {
    "apt-get": [["update"], ["install", "-y", "gcc", "python3-dev", "libcdd-dev", "libgmp-dev"]],
    "dnf": [["install", "-y", "gcc", "python3-devel", "cddlib-devel", "gmp-devel"]],
    "brew": [["install", "cddlib", "gmp"]],
}


def call(*command: str | Path) -> None:
    """Run a command. If it fails, show its output and stop."""
    done = subprocess.run(
        command, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=subprocess.STDOUT
    )
    if status := done.returncode:
        sys.stderr.write(done.stdout.decode(errors="replace"))
        print(f"failed with status {status}:", *command, file=sys.stderr)
        sys.exit(70)


def _can_compile() -> bool:
    source = b"#include <Python.h>\n#include <gmp.h>\n#include <cddlib/setoper.h>\n"
    command = ["cc", "-E", "-I", sysconfig.get_path("include"), "-"]
    if not shutil.which("cc"):
        return False
    return subprocess.run(command, input=source, capture_output=True).returncode == 0


def _install_headers() -> None:
    if shutil.which("brew"):
        prefix = subprocess.check_output(["brew", "--prefix"], text=True).strip()
        os.environ.setdefault("CPATH", f"{prefix}/include")
        os.environ.setdefault("LIBRARY_PATH", f"{prefix}/lib")
    if os.name == "nt" or _can_compile():  # Windows has a wheel
        return
    manager = next(filter(shutil.which, _PACKAGES), None)
    if manager is None:
        sys.exit(
            "pycddlib needs a C compiler and the headers of cddlib and GMP; install them first"
        )
    sudo = [] if manager == "brew" or os.geteuid() == 0 else ["sudo"]
    print(f"Installing the headers of cddlib and GMP with {manager} ...", file=sys.stderr)
    for arguments in _PACKAGES[manager]:
        call(*sudo, manager, *arguments)


def install(*extras: str) -> None:
    """Bring .venv up to date with pyproject.toml. It does nothing when that is so already."""
    if sys.version_info < (3, 11):  # noqa: UP036 (this runs before pip can check)
        sys.exit("imsets needs Python 3.11 or later")
    chosen = f"[{','.join(extras)}]" if extras else ""
    target = f"{ROOT}{chosen}"
    digest = hashlib.sha256(target.encode() + (ROOT / "pyproject.toml").read_bytes()).hexdigest()
    stamp = VENV / f"installed-{digest[:16]}"
    if stamp.exists():
        return
    print(f"Installing imsets{chosen} in {VENV} ...", file=sys.stderr)
    if not shutil.which("pip", path=BIN):
        venv.create(VENV, with_pip=True)
    if {"all", "cone", "test"} & set(extras):
        _install_headers()
    call(PYTHON, "-m", "pip", "install", "--editable", target)
    stamp.touch()


if __name__ == "__main__":
    install(*sys.argv[1:] or ["all"])
