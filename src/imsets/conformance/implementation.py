"""What is under test, a program or Python functions, and how its process is started."""

import json
import os
import shlex
import sys
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from imsets.conformance.cases import Case, Json
from imsets.conformance.declaring import ADAPTERS, Functions, collect
from imsets.conformance.forking import FORKS
from imsets.conformance.graph import arguments
from imsets.conformance.protocol import encode
from imsets.runtime.errors import InputError
from imsets.runtime.files import FilePath
from imsets.runtime.processes import Child, pickled, same_imports

_START = str(Path(__file__).with_name("start.py"))


@dataclass(frozen=True)
class Program:
    """A shell command that speaks the protocol.

    >>> Program("node solver.mjs").name
    'node solver.mjs'
    """

    name: str
    built_in = False

    def start(self) -> Child:
        """A new process."""
        return Child(self.name)

    def snippet(self, case: Case, declaration: dict[str, Json]) -> str:
        """A command for a POSIX shell that asks this case."""
        simple = not any(mark in self.name for mark in ";&|#\n")
        command = self.name if simple else f"sh -c {shlex.quote(self.name)}"
        return f"printf '%s\\n' {shlex.quote(encode(case.request(1)))} | {command}"


@dataclass(frozen=True)
class Library:
    """Python functions. `job` tells worker.py what to load, and `python` is another interpreter."""

    name: str
    job: dict[str, Json]
    python: FilePath | None = None

    @property
    def built_in(self) -> bool:
        """Whether it is one of the `ADAPTERS`."""
        return "pickle" not in self.job and self.name.lower().replace("_", "-") in ADAPTERS

    def start(self) -> Child:
        """A new process. Its hash seed is fixed, so that a failure comes back after a restart."""
        command, env = [sys.executable, _START], same_imports()
        if self.python is not None:
            command = [os.fspath(self.python), _START, "--lend"]
            env = {k: v for k, v in env.items() if k not in ("PYTHONPATH", "PYTHONHOME")}
        try:
            child = Child(command, {"PYTHONHASHSEED": "0"} | env)
        except OSError as error:
            raise InputError(f"cannot run {command[0]!r} as Python: {error.strerror}") from None
        child.send(f"{encode(self.job | {'forks': FORKS and self.built_in})}\n".encode())
        return child

    def snippet(self, case: Case, declaration: dict[str, Json]) -> str:
        """Python that asks this case, in the environment that was tested."""
        lines = [f"import runpy; runpy.run_path({_START!r})['lend']()"] * (self.python is not None)
        lines += ["from imsets.conformance import Graph"] * (case.task != "implication")
        values = ", ".join(map(repr, arguments(json.loads(encode(case.request(1))))))
        return "\n".join([*lines, f"{declaration['calls'][case.task][case.variant]}({values}))"])


def load(
    target: Any, tasks: Sequence[str], classes: Sequence[str], python: FilePath | None
) -> Program | Library:
    """The implementation that `conform` is given, in any of its forms."""
    if python is not None and os.path.isdir(python):
        raise InputError("--python names a folder; give its interpreter, such as bin/python in it")
    if isinstance(target, str):
        return Library(target, {"name": target, "tasks": tasks, "classes": classes}, python)
    if python is not None:
        raise InputError("--python goes with the name of an adapter, a module or a file")
    if isinstance(target, Program):
        return target
    name = getattr(target, "__name__", "the implementation")
    return Library(name, {"name": name, "pickle": _pickled(collect(target, name, tasks, classes))})


def _pickled(functions: Functions) -> str:
    """Modules that a new process could not import, such as some of pytest's, go by value."""
    import cloudpickle

    def importable(package: str) -> bool:
        specs = (finder.find_spec(package, None) for finder in sys.meta_path)
        return any(spec and spec.origin for spec in specs)

    registered = cloudpickle.list_registry_pickle_by_value()
    hidden = {
        name for name in {m.partition(".")[0] for m in [*sys.modules]} if not importable(name)
    }
    modules = [
        module
        for name, module in [*sys.modules.items()]
        if name.partition(".")[0] in hidden and name not in registered
        if getattr(module, "__name__", "") == name and getattr(module, "__cached__", None)
    ]
    try:
        for module in modules:
            cloudpickle.register_pickle_by_value(module)
        return pickled(functions, "put it in a module, and give 'MODULE:FUNCTION'").hex()
    finally:
        for module in modules:
            cloudpickle.unregister_pickle_by_value(module)
