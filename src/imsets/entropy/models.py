"""The models of finite distributions on up to four variables."""

from collections.abc import Iterator

from imsets.algebra.bits import members
from imsets.algebra.triplets import Triplet, elementary_triplets
from imsets.entropy.closure import probabilistic_closure
from imsets.runtime.budget import Budget
from imsets.runtime.errors import Undecided

MAX_VARIABLES = 4


def probabilistic_models(n: int) -> Iterator[frozenset[Triplet]]:
    """The elementary statements of each model, with each type's models together.

    A structural model is a distribution's if it is its own closure: the counterexamples to all the
    other statements then make one distribution, side by side.

    >>> sum(1 for _ in probabilistic_models(3))
    22
    """
    from imsets.cone.faces import FaceLattice

    if n > MAX_VARIABLES:
        raise Undecided(f"the models of distributions are known on at most 4 variables, not {n}")
    if n < 2:
        yield frozenset()
        return
    lattice, triplets = FaceLattice(n), elementary_triplets(n)
    for orbit in lattice.orbits:
        models = [[triplets[j] for j in members(lattice.masks[i])] for i in orbit]
        closure = probabilistic_closure(n, models[0], Budget())
        if closure.open:
            raise Undecided("a statement has neither a proof nor a counterexample")
        if len(closure.proved) == len(models[0]):
            yield from map(frozenset, models)
