"""A call into a C library that cannot be interrupted, in a process that can be."""

import os
import pickle
import subprocess
import sys
from collections.abc import Callable
from typing import Any, TypeVar

from imsets.runtime.errors import Undecided

T = TypeVar("T")

_FOREVER = 2e6  # seconds; the system's clock for a wait overflows soon after


def call(seconds: float, function: Callable[..., T], *arguments: Any) -> T:
    """The value of an importable function, or `TimeoutError` after so many seconds.

    >>> call(60, pow, 2, 5)
    32
    """
    try:
        child = subprocess.run(
            [sys.executable, "-P", "-m", __name__],
            input=pickle.dumps((function, arguments)),
            capture_output=True,
            timeout=seconds if seconds < _FOREVER else None,
            env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)},
        )
    except subprocess.TimeoutExpired:
        raise TimeoutError from None
    if child.returncode < 0:
        raise Undecided(f"a solver was stopped by signal {-child.returncode}; memory may be short")
    if child.returncode:
        raise RuntimeError(child.stderr.decode(errors="replace")[-500:])
    result: T = pickle.loads(child.stdout)
    return result


def _serve() -> None:
    function, arguments = pickle.load(sys.stdin.buffer)
    pickle.dump(function(*arguments), sys.stdout.buffer)


if __name__ == "__main__":
    _serve()
