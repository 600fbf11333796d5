"""The optimal DAG of a family (Xi and Yoshida, equation 7).

With the order given, each node's parents are chosen independently. All nodes are searched in
rounds, each round allowing more parents, so a time-out leaves no node far behind the others.
With no order, the same rounds list the parent sets among which `unordered` chooses.
"""

from collections.abc import Iterator
from contextlib import suppress
from math import inf
from typing import TYPE_CHECKING

from imsets.learning.front import Front, OutOfTime
from imsets.learning.k2 import forward
from imsets.learning.problem import Family, Learned, Problem
from imsets.learning.scores import LocalScore
from imsets.learning.tiers import arrange
from imsets.polytope.family import count_subsets
from imsets.runtime.errors import InputError
from imsets.runtime.progress import track

if TYPE_CHECKING:
    from imsets.learning.unordered import Selection

_TICKS = 1000  # the steps of a round's progress bar


def optimum(score: LocalScore, family: Family, time_limit: float | None = None) -> Learned:
    """The best graph of the family. At the time limit, `OutOfTime` carries the best one found.

    >>> from imsets.polytope import OrderedFamily
    >>> from imsets.learning import CostScore
    >>> optimum(CostScore("abc", {"ac": 1, "bc": 2, "abc": -10}), OrderedFamily("abc"))
    Learned(graph=<ChainGraph a -> c; b -> c>, score=7.0, optimal=True)
    """
    problem = Problem(score, family, time_limit)
    fronts = {child: problem.front(child) for child in problem.nodes}
    return _select(problem, fronts).best() if problem.unordered else _arrange(problem, fronts)


def proved_optimum(
    score: LocalScore, family: Family, time_limit: float | None = None
) -> tuple[Learned, "Selection"]:
    """`optimum`, and the finished branch and cut that shows it to be one."""
    from imsets.learning.unordered import Selection

    problem = Problem(score, family, time_limit)
    fronts = {child: problem.front(child) for child in problem.nodes}
    if problem.unordered:
        selection = _select(problem, fronts)
        return selection.best(), selection
    best, selection = _arrange(problem, fronts), Selection(problem, fronts)
    try:
        selection.best()
    except OutOfTime as error:
        error.best = best
        raise
    return best, selection


def _select(problem: Problem, fronts: dict[int, Front]) -> "Selection":
    """List parent sets, but keep a third of the time for choosing among them."""
    from imsets.learning.unordered import Selection

    seconds = problem.budget.seconds
    with suppress(OutOfTime):
        while not all(front.finished for front in fronts.values()):
            _round(problem, list(fronts.values()), seconds / 3 if seconds < inf else 0)
    if not all(front.choices or front.finished for front in fronts.values()):
        raise problem.late()
    return Selection(problem, fronts)


def _arrange(problem: Problem, fronts: dict[int, Front]) -> Learned:
    problem.score.prepare(sum(_size(front, front.room) for front in fronts.values()))
    try:
        _round(problem, list(fronts.values()))
        # What greedy search finds makes the bounds bite, and is the least that a time-out gives.
        for front in track(fronts.values(), "forward search"):
            if not front.finished and (choice := forward(problem, front.child)):
                front.offer(choice.parents)
        while not all(front.finished for front in fronts.values()):
            _round(problem, list(fronts.values()))
    except OutOfTime as error:
        try:
            best = error.best = _assemble(problem, fronts)
        except InputError:  # no graph with a score yet
            raise error from None
        if not best.optimal:
            raise
        return best
    return _assemble(problem, fronts)


def _size(front: Front, depth: int) -> int:
    return count_subsets(front.free.bit_count(), depth)


def _next_depth(front: Front) -> int:
    """One more parent, or twice as many once the passes have stopped growing fast."""
    level = len(front.work) > 1 and front.work[-1] < 2 * front.work[-2] and not front.wide
    return min(front.room, 2 * front.searched if level else front.searched + 1)


def _round(problem: Problem, fronts: list[Front], spare: float = 0) -> None:
    passes = [(front, _next_depth(front)) for front in fronts if not front.finished]
    total = sum(_size(*one) for one in passes)

    def ticks() -> Iterator[int]:
        done = shown = 0
        for front, depth in passes:
            size = _size(front, depth)
            for share in problem.timed(problem.score.sweep(front, depth), spare):
                due = int(_TICKS * (done / total + share * (size / total)))
                yield from range(shown, due)
                shown = max(shown, due)
            done += size

    most = max((front.fixed.bit_count() + depth for front, depth in passes), default=0)
    list(track(ticks(), f"parent sets up to size {most}", _TICKS))


def _assemble(problem: Problem, fronts: dict[int, Front]) -> Learned:
    variables = problem.score.variables
    choices, unproved = {}, []
    for group in problem.groups:
        problem.require_choices(fronts[v] for v in group)
        choices.update(arrange({v: fronts[v].choices for v in group}, variables))
        if not all(fronts[v].finished for v in group):
            unproved += group
    return problem.result(choices, not unproved, unproved)
