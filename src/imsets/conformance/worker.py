"""The implementation's end of the protocol, for Python functions. It runs in the child process."""

import faulthandler
import json
import os
import sys
from collections.abc import Callable, Iterable, Mapping
from traceback import walk_tb
from types import ModuleType
from typing import Any

from imsets.algebra import Imset
from imsets.conformance.cases import Graph, Json, arguments
from imsets.conformance.protocol import PROTOCOL, VERSION
from imsets.formats import read_graph
from imsets.graphs import ChainGraph

# For each task, the function for each of its classes.
Functions = dict[str, dict[str, Callable[..., Any]]]


def serve(functions: Functions) -> None:
    """Declare the tasks, then answer requests until the input ends."""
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
        tasks = {task: list(classes) for task, classes in functions.items()}
        declaration = {"protocol": PROTOCOL, "version": VERSION, "tasks": tasks}
        print(json.dumps(declaration), file=replies, flush=True)
        answered: set[tuple[str, str]] = set()
        for request in map(json.loads, requests):
            replies.write(_reply(functions, request, answered) + "\n")
            replies.flush()


def _reply(functions: Functions, request: dict[str, Json], answered: set[tuple[str, str]]) -> str:
    number, suite = request["id"], (request["task"], request["class"])
    function = functions[request["task"]][request["class"]]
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
        place = f"{os.path.basename(frame.f_code.co_filename)}, line {line}"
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


def _plain(value: Any) -> Json:
    """What a function may return besides JSON's own types."""
    if isinstance(value, Graph):
        return value.to_json()
    if isinstance(value, ChainGraph):
        return Graph.of(value).to_json()
    if isinstance(value, Imset):
        return value.items()
    if hasattr(value, "tolist"):  # numpy's scalars and arrays
        return value.tolist()
    if hasattr(value, "nodes"):
        nodes = value.nodes() if callable(value.nodes) else value.nodes
        return read_graph(value) if len(nodes) else Graph(())
    return list(value) if isinstance(value, Iterable) else f"<{type(value).__name__}>"


_encode = json.JSONEncoder(default=_plain).encode
