"""The pytest fixture `imsets_conform`. The harness is not imported until a test calls it."""

from collections.abc import Callable
from typing import Any

import pytest


@pytest.fixture
def imsets_conform() -> Callable[..., Any]:
    """Run `imsets.conformance.conform`, and fail the test with its report if any case fails.

    For example: `imsets_conform(my_function, "separation", "dag")`.
    """

    def check(*args: Any, **options: Any) -> Any:
        from imsets.conformance import conform

        report = conform(*args, **options)
        if not report:
            pytest.fail(str(report), pytrace=False)
        return report

    return check
