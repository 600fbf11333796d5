"""Exact conditional independence with Studený's imsets, and certificates that can be checked."""

import lazy_loader

from imsets.runtime.display import Displayed as _Displayed

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)


def _bundle(subject: object) -> dict[str, object]:
    from imsets.drawing.notebook import mimebundle

    return mimebundle(subject)


_Displayed.bundle = _bundle
