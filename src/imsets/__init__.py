"""Exact conditional independence with Studený's imsets, and certificates that can be checked."""

import lazy_loader

from imsets.runtime.display import Displayed as _Displayed


def _attach() -> None:
    """Replace the two hooks below. Parsing the stub takes 3 ms, and no command needs it."""
    hooks = lazy_loader.attach_stub(__name__, __file__)
    globals().update(zip(("__getattr__", "__dir__", "__all__"), hooks, strict=True))


def __getattr__(name: str) -> object:
    _attach()
    return globals()[name] if name == "__all__" else __getattr__(name)


def __dir__() -> list[str]:
    _attach()
    return __dir__()


def _bundle(subject: object) -> dict[str, object]:
    from imsets.drawing.notebook import mimebundle

    return mimebundle(subject)


_Displayed.bundle = _bundle
