"""The script that starts the worker, in this Python or, with --lend, in one that lacks imsets.

The worker and what it imports must therefore need only the standard library of Python 3.10.
"""

import os
import sys
from importlib import import_module
from types import ModuleType

_PACKAGE = "imsets.conformance"
_FOLDER = os.path.dirname(os.path.realpath(__file__))


def lend() -> None:
    """Make `implements`, `Graph`, the worker and the adapters importable, and no more of imsets."""
    if sys.hexversion < 0x030A0000:
        sys.exit("--python needs Python 3.10 or later, not " + sys.version.split()[0])
    runtime = os.path.join(os.path.dirname(_FOLDER), "runtime")
    for name, path in ("imsets", []), ("imsets.runtime", [runtime]), (_PACKAGE, [_FOLDER]):
        sys.modules[name] = ModuleType(name)
        sys.modules[name].__path__ = path
    implements = import_module(_PACKAGE + ".declaring").implements
    graph = import_module(_PACKAGE + ".graph").Graph
    vars(sys.modules[_PACKAGE]).update(implements=implements, Graph=graph)
    vars(sys.modules["imsets"]).update(implements=implements, conformance=sys.modules[_PACKAGE])


if __name__ == "__main__":
    sys.path[:] = [folder for folder in sys.path if os.path.realpath(folder) != _FOLDER]
    if sys.argv[1:] == ["--lend"]:
        del sys.argv[1:]
        lend()
    import_module(_PACKAGE + ".worker").serve()
