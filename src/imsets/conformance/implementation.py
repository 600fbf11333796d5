"""What is under test: Python functions or a program, and the tasks that it declares."""

import json
import runpy
import shlex
import sys
from collections.abc import Callable, Iterable, Sequence
from contextlib import redirect_stdout
from dataclasses import dataclass
from importlib import import_module
from importlib.metadata import version
from pathlib import Path
from types import ModuleType
from typing import Any, TypeVar

from imsets.conformance.cases import Case, arguments
from imsets.conformance.process import run_shell
from imsets.conformance.protocol import encode
from imsets.conformance.tasks import classes_of, task_named
from imsets.conformance.worker import Functions, serve
from imsets.runtime.errors import InputError, suggestion

F = TypeVar("F", bound=Callable[..., Any])
Names = str | Iterable[str]

# Each is a distribution with a module in `adapters`. Its own modules that are listed here are
# imported before the first fork, so that a restart costs little.
ADAPTERS = {
    "networkx": ["networkx"],
    "pgmpy": ["pgmpy.base", "pgmpy.independencies"],
    "pyagrum": ["pyagrum"],
    "causal-learn": ["causallearn.utils.MECCheck"],
    "imsets": ["imsets"],
}


def listed(names: Names | None) -> list[str]:
    """One name, several or none, as a list."""
    return [names] if isinstance(names, str) else list(names or ())


def implements(task: str, *classes: str) -> Callable[[F], F]:
    """Declare that a function answers a task, for these classes of graph or kinds of implication.

    >>> @implements("moral-graph", "dag")
    ... def moral(graph):
    ...     import networkx as nx
    ...     return nx.moral_graph(graph.into(nx.DiGraph()))
    """
    declared = [(task_named(task).name, variant) for variant in classes_of(task, classes)]

    def declare(function: F) -> F:
        vars(function).setdefault("imsets_tasks", []).extend(declared)
        return function

    return declare


@dataclass(frozen=True)
class Program:
    """A shell command that speaks the protocol.

    >>> Program("node solver.mjs").name
    'node solver.mjs'
    """

    name: str

    def main(self) -> None:
        """Run in the child process."""
        run_shell(self.name)

    def snippet(self, case: Case) -> str:
        """A shell command that asks this case."""
        simple = not any(mark in self.name for mark in ";&|#\n")
        command = self.name if simple else f"sh -c {shlex.quote(self.name)}"
        return f"printf '%s\\n' {shlex.quote(encode(case.request(1)))} | {command}"


@dataclass(frozen=True)
class Library:
    """Python functions. `script` is the file that defines them, if it cannot be imported."""

    name: str
    functions: Functions
    script: str | None = None

    def main(self) -> None:
        """Run in the child process."""
        serve(self.functions)

    def snippet(self, case: Case) -> str:
        """Python that asks this case. A function with no importable name is left to the reader."""
        function = self.functions[case.task][case.variant]
        name, module = getattr(function, "__name__", ""), getattr(function, "__module__", "")
        lines = ["from imsets.conformance import Graph"] * (case.task != "implication")
        if module != "__main__" and getattr(sys.modules.get(module), name, None) is function:
            lines.append(f"from {module} import {name}")
        elif not name.isidentifier():
            name = "function"
            lines.append("# `function` stands for yours, which has no name to import")
        elif self.script:
            lines.append(f"import runpy; {name} = runpy.run_path({self.script!r})[{name!r}]")
        values = arguments(json.loads(encode(case.request(1))))
        return "\n".join([*lines, f"print({name}({', '.join(map(repr, values))}))"])


def load(target: Any, tasks: Sequence[str], classes: Sequence[str]) -> Program | Library:
    """The implementation that `conform` is given, in any of its forms."""
    if isinstance(target, Program):
        return target
    name, script = getattr(target, "__name__", "the implementation"), None
    if isinstance(target, str):
        try:
            with redirect_stdout(sys.stderr):
                name, target, script = _imported(target)
        except InputError:
            raise
        except (Exception, SystemExit) as error:
            raise InputError(f"cannot load {target}: {type(error).__name__}: {error}") from None
    functions: Functions = {}
    if callable(target) and not hasattr(target, "imsets_tasks"):
        if len(tasks) != 1:
            raise InputError(f"say which one task {name} answers (--task), or use @implements")
        functions[tasks[0]] = dict.fromkeys(classes_of(tasks[0], classes), target)
        return Library(name, functions, script)
    members = vars(target).values() if isinstance(target, ModuleType) else target
    for function in members if isinstance(members, Iterable) else [members]:
        if callable(function) and isinstance(getattr(function, "imsets_tasks", None), list):
            for task, variant in function.imsets_tasks:
                if functions.setdefault(task, {}).setdefault(variant, function) is not function:
                    raise InputError(f"{name} has two functions for {task} ({variant})")
    if not functions:
        raise InputError(f"{name} has no function marked with @implements")
    return Library(name, functions, script)


def _imported(text: str) -> tuple[str, Any, str | None]:
    """The name, the module or function, and the script of `ADAPTER`, `MODULE[:F]` or `FILE[:F]`."""
    if (adapter := text.lower().replace("_", "-")) in ADAPTERS:
        try:
            for needed in ADAPTERS[adapter]:
                import_module(needed)
        except ImportError as error:
            raise InputError(f"{error}; this adapter needs: pip install {adapter}") from None
        module = import_module(f"imsets.conformance.adapters.{adapter.replace('-', '_')}")
        return f"{adapter} {version(adapter)}", module, None
    source, _, member = text.partition(":")
    script = source if source.endswith(".py") else None
    if (folder := str(Path(script or "module").resolve().parent)) not in sys.path:
        sys.path.insert(0, folder)  # as `python FILE` and `python -m MODULE` do
    if script:
        names = runpy.run_path(script)
    else:
        try:
            names = vars(import_module(source))
        except ModuleNotFoundError as error:
            if error.name != source:
                raise
            nearest = suggestion(source, ADAPTERS)
            raise InputError(
                f"{source!r} is no adapter ({', '.join(ADAPTERS)}), module or .py file"
                + (f"; did you mean {nearest}?" if nearest else "; a program goes after --command")
            ) from None
    if member and member not in names:
        raise InputError(f"{source} has no function {member!r}")
    return text, names[member] if member else list(names.values()), script
