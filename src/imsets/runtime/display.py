"""Jupyter's hook, for classes that lie below the code that draws them."""

from collections.abc import Callable
from typing import Any, ClassVar


class Displayed:
    """Jupyter shows it as `bundle` says, which the package's `__init__` supplies."""

    __slots__ = ()
    bundle: ClassVar[Callable[[Any], dict[str, Any]]]

    def _repr_mimebundle_(self, **_: object) -> dict[str, Any]:
        return Displayed.bundle(self)
