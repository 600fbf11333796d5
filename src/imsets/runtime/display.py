"""Jupyter's hook, for classes that lie below the code that draws them."""

from collections.abc import Callable


class Displayed:
    """Jupyter shows it as `bundle` says, which the package's `__init__` supplies."""

    __slots__ = ()
    bundle: Callable[[object], dict[str, object]]  # not `Any`: `typing` is slow to import

    def _repr_mimebundle_(self, **_: object) -> dict[str, object]:
        return Displayed.bundle(self)
