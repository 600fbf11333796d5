"""The optimal DAG of a family (Xi and Yoshida, equation 7).

With the order given, each node's parents are chosen independently. All nodes are searched in
rounds, each round allowing more parents, so a time-out leaves no node far behind the others.
"""

from collections.abc import Iterator

from imsets.algebra.notation import quote
from imsets.learning.front import Front
from imsets.learning.k2 import forward
from imsets.learning.problem import Family, Learned, OutOfTime, Problem
from imsets.learning.scores import LocalScore
from imsets.learning.tiers import arrange
from imsets.polytope.family import count_subsets
from imsets.runtime.errors import InputError
from imsets.runtime.progress import track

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
    score.prepare(sum(_size(front, front.room) for front in fronts.values()))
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
            error.best = _assemble(problem, fronts)
        except InputError:  # no graph with a score yet
            raise error from None
        if not error.best.optimal:
            raise
        return error.best
    return _assemble(problem, fronts)


def _size(front: Front, depth: int) -> int:
    return count_subsets(front.free.bit_count(), depth)


def _next_depth(front: Front) -> int:
    """One more parent, or twice as many once the passes have stopped growing fast."""
    level = len(front.work) > 1 and front.work[-1] < 2 * front.work[-2]
    return min(front.room, 2 * front.searched if level else front.searched + 1)


def _round(problem: Problem, fronts: list[Front]) -> None:
    passes = [(front, _next_depth(front)) for front in fronts if not front.finished]
    total = sum(_size(*one) for one in passes)

    def ticks() -> Iterator[int]:
        done = shown = 0
        for front, depth in passes:
            size = _size(front, depth)
            for share in problem.timed(problem.score.sweep(front, depth)):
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
        for v in group:
            if not fronts[v].choices:
                name = quote(variables[v])
                raise InputError(f"no parent set of {name} with a score meets the constraints")
        choices.update(arrange({v: fronts[v].choices for v in group}, variables))
        if not all(fronts[v].finished for v in group):
            unproved += group
    return problem.result(choices, not unproved, unproved)
