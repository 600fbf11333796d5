"""Which suites there are, and which functions answer them. The worker imports this too."""

import sys
from collections.abc import Callable, Collection, Iterable, Sequence
from types import ModuleType
from typing import Any, NamedTuple, TypeVar

from imsets.runtime.errors import InputError, suggestion

F = TypeVar("F", bound=Callable[..., Any])
Names = str | Iterable[str]

GREETING: dict[str, Any] = {"protocol": "imsets-conform", "version": 1}  # opens a declaration
ADAPTERS = (
    "networkx", "pgmpy", "pyagrum", "causal-learn", "y0", "ananke", "pywhy-graphs", "ciflypy",
    "imsets",
)  # fmt: skip
DISTRIBUTIONS = {"ananke": "ananke-causal"}  # where pip has another name

_ALL, _DIRECTED, _UNDIRECTED = ("dag", "undirected", "chain"), ("dag", "chain"), ("undirected",)
SUITES = {
    "separation": (*_ALL, "mixed"),
    "equivalence": (*_DIRECTED, "mixed"),
    "essential-graph": ("dag",),
    "largest-chain-graph": _DIRECTED,
    "moral-graph": _DIRECTED,
    "chordality": _UNDIRECTED,
    "minimal-triangulation": _UNDIRECTED,
    "prime-components": _UNDIRECTED,
    "standard-imset": _ALL,
    "characteristic-imset": _ALL,
    "implication": ("semigraphoid", "structural", "probabilistic"),
    "minimal-separator": (*_ALL, "mixed"),
    "mag": ("dag", "mixed"),
    "pag": ("dag", "mixed"),
}
CLASSES = (*_ALL, "mixed", *SUITES["implication"])


def one_of(word: str, choices: Collection[str], what: str) -> str:
    """A name as it is spelt here. Letter case, and `_` for `-`, make no difference."""
    if (name := str(word).lower().replace("_", "-")) in choices:
        return name
    hint = f" (did you mean {nearest}?)" if (nearest := suggestion(name, choices)) else ""
    raise InputError(f"{word!r} is not {what}{hint}; choose from {', '.join(choices)}")


def suites_of(task: str, classes: Iterable[str]) -> list[tuple[str, str]]:
    """The suites, as (task, class), that are declared. A task's only class may be left out."""
    known = SUITES[task := one_of(task, SUITES, "a task")]
    chosen = [one_of(word, known, f"a class of {task}") for word in classes]
    if not chosen and len(known) > 1:
        raise InputError(f"say which classes of {task} are supported: {', '.join(known)}")
    return [(task, variant) for variant in chosen or known]


def selection(tasks: Iterable[str], classes: Iterable[str]) -> list[tuple[str, str]]:
    """The suites among these tasks and classes. None means all."""
    names = {one_of(word, SUITES, "a task") for word in tasks} or set(SUITES)
    variants = {one_of(word, CLASSES, "a class") for word in classes} or set(CLASSES)
    chosen = [(t, v) for t in SUITES if t in names for v in SUITES[t] if v in variants]
    if not chosen:
        raise InputError(f"{', '.join(sorted(names))} has no class {', '.join(sorted(variants))}")
    return chosen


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
    declared = suites_of(task, classes)

    def declare(function: F) -> F:
        vars(function).setdefault("imsets_tasks", []).extend(declared)
        return function

    return declare


class Answerer(NamedTuple):
    """A suite's function, and Python that calls it once arguments in brackets are added."""

    function: Callable[..., Any]
    call: str


Functions = dict[tuple[str, str], Answerer]


def collect(
    target: Any, name: str, tasks: Sequence[str], classes: Sequence[str], script: str | None = None
) -> Functions:
    """Each suite's function. `script` is the file that defines them, if it cannot be imported."""
    if callable(target) and not hasattr(target, "imsets_tasks"):
        if len(tasks) != 1:
            raise InputError(f"say which one task {name} answers (--task), or use @implements")
        return dict.fromkeys(suites_of(tasks[0], classes), _answerer(target, script))
    functions: Functions = {}
    members = vars(target).values() if isinstance(target, ModuleType) else target
    for function in members if isinstance(members, Iterable) else [members]:
        if callable(function) and isinstance(getattr(function, "imsets_tasks", None), list):
            answerer = _answerer(function, script)
            for task, variant in function.imsets_tasks:
                if functions.setdefault((task, variant), answerer).function is not function:
                    raise InputError(f"{name} has two functions for {task} ({variant})")
    if not functions:
        raise InputError(f"{name} has no function marked with @implements")
    return functions


def _answerer(function: Callable[..., Any], script: str | None) -> Answerer:
    name, module = getattr(function, "__name__", ""), getattr(function, "__module__", "")
    before = ""
    if module != "__main__" and getattr(sys.modules.get(module), name, None) is function:
        before = f"from {module} import {name}\n"
    elif not name.isidentifier():
        name, before = "function", "# `function` stands for yours, which has no name to import\n"
    elif script:
        before = f"import runpy; {name} = runpy.run_path({script!r})[{name!r}]\n"
    return Answerer(function, f"{before}print({name}")
