"""The SAT solver, which like HiGHS only proposes: what it finds is checked in the certificate."""

from typing import Any

from imsets.runtime.budget import Budget

_CONFLICTS = 500  # between two looks at the clock


def new_solver() -> Any:
    """An empty solver, to be used in a `with` statement."""
    from pysat.solvers import Minisat22

    return Minisat22()


def assignment(solver: Any, conflicts: int, budget: Budget) -> set[int] | None:
    """The true literals of a solution found within so many conflicts. None proves nothing."""
    for _ in range(0, conflicts, _CONFLICTS):
        budget.tick()
        solver.conf_budget(_CONFLICTS)
        # None is "no answer yet". Expecting an interrupt leaves Ctrl-C to Python.
        if (answer := solver.solve_limited(expect_interrupt=True)) is not None:
            return set(solver.get_model()) if answer else None
    return None
