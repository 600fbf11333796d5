"""The optional libraries, and what to say when one is missing."""

import os
import shlex
import sys
from importlib import import_module
from typing import Any

from imsets.runtime.errors import InputError

# For each extra, the module to import and the package that has it. The command names the package,
# since `imsets[...]` on an index is not this project.
EXTRAS = {
    "cone": ("cdd.gmp", "pycddlib"),
    "dask": ("distributed", "dask[distributed]"),
    "draw": ("pygraphviz", "pygraphviz"),
    "learn": ("numba", "numba"),
    "symbolic": ("sympy", "sympy"),
}
_HEADERS = (
    " It is compiled, so first run `sudo apt install gcc python3-dev libcdd-dev libgmp-dev` or "
    "`brew install cddlib gmp`. In a clone, `python3 scripts/setup.py cone` does both steps."
)


def how_to_install(extra: str, purpose: str) -> str:
    """The message for a missing extra, with the command for this very environment."""
    package = EXTRAS[extra][1]
    words = [sys.executable, "-m", "pip", "install", package]
    command = " ".join(words) if os.name == "nt" else shlex.join(words)
    note = _HEADERS if extra == "cone" and os.name != "nt" else ""  # Windows has a wheel
    return f"{purpose} needs {package}, the extra `{extra}`. Install it with `{command}`.{note}"


def require(extra: str, purpose: str) -> Any:
    """The module of an extra, or an error that says how to install it."""
    try:
        return import_module(EXTRAS[extra][0])
    except ImportError:
        raise InputError(how_to_install(extra, purpose)) from None
