"""The implementation's end of the protocol, for Python functions. start.py runs it."""

import faulthandler
import json
import os
import pickle
import runpy
import sys
from collections.abc import Iterable, Mapping
from importlib import import_module
from traceback import walk_tb
from types import ModuleType
from typing import Any

from imsets.conformance.declaring import ADAPTERS, DISTRIBUTIONS, GREETING, Functions, collect
from imsets.conformance.forking import fork_for_each_start
from imsets.conformance.graph import Graph, arguments
from imsets.runtime.errors import InputError, suggestion


def serve() -> None:
    """Load what the first line names, declare its tasks, and answer requests until they end."""
    # The functions get an empty input, and what they print goes to standard error.
    with (
        open(os.dup(0), encoding="utf-8") as requests,
        open(os.dup(1), "w", encoding="utf-8") as replies,
        open(os.devnull) as sys.stdin,
    ):
        os.dup2(sys.stdin.fileno(), 0)
        os.dup2(2, 1)
        sys.stdout = sys.stderr = os.fdopen(2, "w", 1, "utf-8", "replace", closefd=False)
        faulthandler.enable(all_threads=False)
        job = json.loads(next(requests))
        try:
            name, functions = _load(job)
        except (Exception, SystemExit) as error:
            cause = f"cannot load {job['name']}: {type(error).__name__}: {error}"
            refusal = str(error) if isinstance(error, InputError) else cause
            print(json.dumps(GREETING | {"refusal": refusal}), file=replies)
            return
        calls: dict[str, dict[str, str]] = {}
        for (task, variant), answerer in functions.items():
            calls.setdefault(task, {})[variant] = answerer.call
        tasks = {task: list(classes) for task, classes in calls.items()}
        declaration = GREETING | {"name": name, "tasks": tasks, "calls": calls}
        if job.get("forks"):
            fork_for_each_start(requests, replies)
        print(json.dumps(declaration), file=replies, flush=True)
        answered: set[tuple[str, str]] = set()
        for request in map(json.loads, requests):
            replies.write(_reply(functions, request, answered) + "\n")
            replies.flush()
    os._exit(0)  # without waiting for a library's threads


def _load(job: dict[str, Any]) -> tuple[str, Functions]:
    """The name and the functions of a pickle, `ADAPTER`, `MODULE[:F]` or `FILE[:F]`."""
    name = job["name"]
    if "pickle" in job:
        return name, pickle.loads(bytes.fromhex(job["pickle"]))
    if (adapter := name.lower().replace("_", "-")) in ADAPTERS:
        from importlib.metadata import version

        distribution = DISTRIBUTIONS.get(adapter, adapter)
        try:
            module = import_module(f"{__package__}.adapters.{adapter.replace('-', '_')}")
            return f"{adapter} {version(distribution)}", collect(module, name, (), ())
        except ImportError as error:
            install = f"{sys.executable} -m pip install {distribution}"
            raise InputError(f"{error}; this adapter needs: {install}") from None
    source, _, member = name.rpartition(":")
    if not source or not member.isidentifier():  # a path may have a drive, as in C:\adapter.py
        source, member = name, ""
    script = source if source.endswith(".py") else None
    sys.path.insert(0, os.path.dirname(os.path.realpath(script or "module")))  # as `python` does
    try:
        names = runpy.run_path(script) if script else vars(import_module(source))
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
    target = names[member] if member else list(names.values())
    return name, collect(target, name, job["tasks"], job["classes"], script)


def _reply(functions: Functions, request: dict[str, Any], answered: set[tuple[str, str]]) -> str:
    number, suite = request["id"], (request["task"], request["class"])
    function = functions[suite].function
    try:
        answer = function(*arguments(request))
        answered.add(suite)
        if request["task"].endswith("imset") and isinstance(answer, Mapping):
            answer = list(answer.items())
        return _encode({"id": number, "answer": answer})
    except NotImplementedError as error:
        return _encode({"id": number, "skip": str(error) or "not implemented"})
    except Exception as error:
        # A user's function that runs on some cases and misses a name on others has a fault.
        built_in = str(getattr(function, "__module__", "")).startswith(f"{__package__}.adapters.")
        if _is_lacking(error) and (built_in or suite not in answered):
            return _encode({"id": number, "skip": f"not in this installation: {error!s:.200}"})
        *_, (frame, line) = walk_tb(error.__traceback__)
        file = frame.f_globals.get("__file__") or frame.f_code.co_filename  # a pickle may lack it
        place = f"{os.path.basename(file)}, line {line}"
        return _encode({"id": number, "error": f"{type(error).__name__}: {error!s:.200} ({place})"})


def _is_lacking(error: Exception) -> bool:
    """Whether the adapter asked a library for a module, class or function that it does not have."""
    if not isinstance(error, AttributeError):
        return isinstance(error, ImportError)
    frames = [frame for frame, _ in walk_tb(error.__traceback__)][1:]  # from the adapter's on
    callers = [f.f_globals.get("__name__") for f in frames if f.f_code.co_name != "__getattr__"]
    owner = error.obj if isinstance(error.obj, ModuleType | type) else type(error.obj)
    home = owner.__name__ if isinstance(owner, ModuleType) else owner.__module__
    return len(set(callers)) == 1 and home not in ("builtins", Graph.__module__, *callers)


def _plain(value: Any) -> Any:
    """What a function may return besides JSON's own types. Types are known by their methods."""
    if isinstance(value, Graph):
        return value.to_json()
    if hasattr(value, "arrows"):  # one of imsets' own graphs
        return Graph.of(value)
    if hasattr(value, "tolist"):  # numpy's scalars and arrays
        return value.tolist()
    if hasattr(value, "nodes"):
        return _foreign_graph(value)
    if hasattr(value, "items"):  # an Imset
        return list(value.items())
    return list(value) if isinstance(value, Iterable) else f"<{type(value).__name__}>"


def _foreign_graph(graph: Any) -> Graph:
    """Another library's graph. `read_graph` is not at hand in that library's own environment."""
    if hasattr(graph, "is_directed"):  # networkx and pgmpy; two opposite arrows are a line
        edges = [(str(a), str(b), graph.has_edge(b, a)) for a, b in graph.edges()]
        arrows = [(a, b) for a, b, both in edges if not both]
        return Graph(map(str, graph.nodes), arrows, [(a, b) for a, b, both in edges if both])
    if hasattr(graph, "get_node_names"):
        return _causal_learn_graph(graph)
    model = hasattr(graph, "variable") and (lambda node: graph.variable(node).name())  # pyAgrum
    name = getattr(graph, "nameFromId", model or str)
    names = {node: name(node) for node in graph.nodes()}
    arcs, lines = (
        [(names[a], names[b]) for a, b in getattr(graph, kind, tuple)()]
        for kind in ("arcs", "edges")
    )
    return Graph(names.values(), arcs, lines)


def _causal_learn_graph(graph: Any) -> Graph:
    """Entry (a, b) is the mark at a: 0 for no edge, -1 for a tail, 2 for a circle, or a head."""
    names = graph.get_node_names()
    marks = {(a, b): graph.graph[i, j] for i, a in enumerate(names) for j, b in enumerate(names)}
    heads = {ends: mark not in (-1, 2) for ends, mark in marks.items() if mark}
    arrows, lines, bidirected = (
        [(a, b) for a, b in heads if (heads[a, b], heads.get((b, a))) == kind]
        for kind in ((False, True), (False, False), (True, True))
    )
    return Graph(names, arrows, lines, bidirected, circles=[e for e in heads if marks[e] == 2])


_encode = json.JSONEncoder(default=_plain).encode
