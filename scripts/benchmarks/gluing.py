"""Implication for distributions on four variables, which no peer decides."""

from statistics import median

from benchmarks import duration, table, timed
from imsets import FaceLattice, implies, probabilistic_closure, verify


def main() -> None:
    lattice = FaceLattice(4)
    models = [lattice[orbit[0]].model for orbit in lattice.orbits]
    names = lattice.variables

    def close_all() -> None:
        for model in models:
            verify(probabilistic_closure(model, variables=names))

    whole = timed(close_all)
    times = [
        timed(lambda given=model, then=then: implies(given, then, variables=names))
        for model in models
        for then in lattice.statements
        if then not in model
    ]
    rows = [
        [f"the closures of all {len(models):,} types of structural model", duration(whole)],
        [f"all {len(times):,} implications that fail structurally", duration(sum(times))],
        ["the median one", duration(median(times))],
        ["the slowest one", duration(max(times))],
    ]
    table(["work", "time"], rows)


if __name__ == "__main__":
    main()
