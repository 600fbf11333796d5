"""Progress bars reach a terminal, and nothing else."""

import io
import sys
import time

import pytest

from imsets.runtime import progress


@pytest.mark.parametrize("terminal", [True, False])
def test_bars_go_only_to_a_terminal(monkeypatch, terminal):
    stream = io.StringIO()
    stream.isatty = lambda: terminal
    monkeypatch.setattr(sys, "stderr", stream)
    monkeypatch.setattr(progress, "_shown", True)
    monkeypatch.setattr(progress, "_DELAY", -1)
    assert list(progress.track(range(3), "counting")) == [0, 1, 2]
    with progress.waiting("checking"):
        time.sleep(0.05)
    assert ["counting" in stream.getvalue(), "checking" in stream.getvalue()] == [terminal] * 2
