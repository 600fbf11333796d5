"""The cone's functions, called from several threads at once."""

import time
from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import highspy
import pytest

from examples.cone import INGLETON, RING
from imsets import Undecided, classify, closure, compare, implies, least_imset, verify
from imsets.runtime.budget import Budget
from imsets.solvers import linear

HEMMECKE = (
    "d{2} + d{3} + d{4} + d{5} + d{23} - d{24} - 2d{25} - 2d{34} - d{35} + d{45} - 2d{123} "
    "- d{124} + d{125} + d{134} - d{135} - 2d{145} + d{1234} + d{1235} + d{1245} + d{1345}"
)


def test_answers_are_those_of_one_thread(monkeypatch):
    monkeypatch.setattr(linear, "_WATCHED", 0)
    calls = [
        lambda: classify(HEMMECKE),
        lambda: classify(HEMMECKE),
        lambda: implies(INGLETON, "c⊥d"),
        lambda: closure(RING),
        lambda: compare(HEMMECKE, "u<1,2|3>"),
        lambda: least_imset("a -- b -- c -- d -- e -- a"),
    ]
    start = Barrier(len(calls))

    def answer(call):
        start.wait(60)
        return verify(call()).describe()

    with ThreadPoolExecutor(len(calls)) as pool:
        found = list(pool.map(answer, calls))
    assert found == [verify(call()).describe() for call in calls]
    assert found[0][-1] == "is structural but not combinatorial"


def test_the_time_limit_cancels_a_solver_that_is_running(monkeypatch):
    cancelled = []

    def run(highs):
        end = time.monotonic() + 30
        while not cancelled and time.monotonic() < end:
            time.sleep(0.01)

    monkeypatch.setattr(highspy.Highs, "run", run)
    monkeypatch.setattr(highspy.Highs, "cancelSolve", lambda highs: cancelled.append(True))
    with pytest.raises(Undecided, match="--time-limit"):
        linear.LinearProgram([{0: 1}], {0: 1}, Budget(0.5)).integer_solution(10)
    assert cancelled
