"""A digest of what a predicate does, so that a checkpoint is resumed only by the same one.

The digest covers a function's code, defaults, closure and the globals that it names, and follows
these through the user's own functions, classes and modules. What is installed, this package
included, counts by name. Comments, line numbers and the hash seed make no difference.

Nothing plainer will do. Stored checkpoints hold only this digest, so any other would refuse them
or resume them unchecked. Source text misses a closure's values, and is absent under `python -c`.
A pickle has line numbers, the order of sets, and only the name of an importable function.
"""

import hashlib
import inspect
import sys
import sysconfig
from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from types import CodeType, FunctionType, MethodType, ModuleType

from imsets_verify import Rejected

_INSTALLED = [Path(__file__).parents[1]] + [
    Path(sysconfig.get_path(name)) for name in ("stdlib", "purelib", "platlib")
]
# Stored digests name our functions and classes as 0.1.0 did. The first beginning that fits counts.
_MOVED = {
    "imsets.certificates.cone_premises.implies": "imsets.proofs.cone.implies",
    "imsets.certificates.cone_least.least_imset": "imsets.proofs.cone_models.least_imset",
    "imsets.certificates.": "imsets.proofs.",
    "imsets.runtime.": "imsets.",
    "imsets.learning.sources.read_scores": "imsets.formats.jkl.read_scores",
    "imsets.learning.sources.": "imsets.learning.",
    "imsets.conformance.declaring.": "imsets.conformance.implementation.",
}
# In an editable install this class counts by its content, which was this in 0.1.0.
_REJECTED = type(
    "Rejected", (Exception,), {"__module__": "imsets_verify.reading", "__doc__": Rejected.__doc__}
)


def fingerprint(value: object) -> str:
    """The digest of a predicate, or of anything else.

    >>> fingerprint(lambda graph: True) == fingerprint(lambda graph: False)
    False
    """
    return _digest(_function(value) if isinstance(value, FunctionType) else value, ())


def _is_installed(module: str | None) -> bool:
    if module in sys.builtin_module_names:
        return True
    if module == "__main__":
        return False
    file = getattr(sys.modules.get(module or ""), "__file__", None)
    return file is not None and any(Path(file).is_relative_to(root) for root in _INSTALLED)


def _released_module(value: FunctionType | type) -> str:
    name = f"{value.__module__}.{value.__qualname__}"
    moved = (name.replace(now, then) for now, then in _MOVED.items() if name.startswith(now))
    return next(moved, name).removesuffix(f".{value.__qualname__}")


def _names(code: CodeType) -> Iterator[str]:
    yield from code.co_names
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _names(constant)


def _function(function: FunctionType) -> object:
    names = list(dict.fromkeys(_names(function.__code__)))
    used = [function.__globals__[name] for name in names if name in function.__globals__]
    for cell in function.__closure__ or ():
        with suppress(ValueError):  # a variable that has no value yet
            used.append(cell.cell_contents)
    for value in used:  # grows: `helpers.test` is looked up in the user's module `helpers`
        if isinstance(value, ModuleType) and not _is_installed(value.__name__):
            found = [vars(value)[name] for name in names if name in vars(value)]
            used += [item for item in found if not any(item is known for known in used)]
    return function.__code__, function.__defaults__, function.__kwdefaults__, used


def _parts(value: object) -> object:
    """What an object consists of."""
    if isinstance(value, CodeType):
        return value.co_code, value.co_consts, value.co_names, value.co_exceptiontable
    if isinstance(value, ModuleType):
        return value.__name__
    if isinstance(value, MethodType):
        return value.__func__, value.__self__
    if isinstance(value, FunctionType | type) and _is_installed(value.__module__):
        return _released_module(value), value.__qualname__
    if isinstance(value, FunctionType):
        return _function(value)
    if isinstance(value, type):
        skipped = {"__firstlineno__", "__slotnames__"}
        return value.__bases__, [item for item in vars(value).items() if item[0] not in skipped]
    if isinstance(value, property):
        return value.fget
    if isinstance(value, cached_property):
        return value.func
    if hasattr(value, "__wrapped__"):
        return value.__wrapped__
    try:
        state = value.__reduce_ex__(4)
    except TypeError:  # an open file or a lock, which has no value
        return type(value)
    if isinstance(state, str):
        return state
    parts = [list(part) if isinstance(part, Iterator) else part for part in state]
    if len(parts) > 2 and isinstance(parts[2], dict):  # attributes, less those cached by use
        cached = inspect.getmembers_static(type(value), lambda m: isinstance(m, cached_property))
        parts[2] = {key: item for key, item in parts[2].items() if key not in dict(cached)}
    return parts


def _digest(value: object, above: tuple[int, ...]) -> str:
    value = _REJECTED if value is Rejected else value
    if id(value) in above:
        return str(above.index(id(value)))
    above += (id(value),)
    if isinstance(value, int):
        text = hex(value)
    elif value is None or isinstance(value, str | bytes | float | complex):
        text = ascii(value)
    elif isinstance(value, list | tuple):
        text = " ".join(_digest(item, above) for item in value)
    elif isinstance(value, set | frozenset | dict):
        items = value.items() if isinstance(value, dict) else value
        text = " ".join(sorted(_digest(item, above) for item in items))
    else:
        text = _digest(_parts(value), above)
    return hashlib.sha256(f"{type(value).__name__} {text}".encode()).hexdigest()
