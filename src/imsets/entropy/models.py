"""The models of finite distributions on up to four variables."""

from collections.abc import Iterator
from itertools import permutations

from imsets.algebra.bits import mask_of, members
from imsets.algebra.model import squares
from imsets.algebra.triplets import Triplet, elementary_triplets, normal
from imsets.entropy.derivation import glue
from imsets.entropy.gluing import Known
from imsets.entropy.known import known
from imsets.runtime.budget import Budget
from imsets.runtime.errors import Undecided

MAX_VARIABLES = 4


def probabilistic_models(n: int) -> Iterator[frozenset[Triplet]]:
    """The elementary statements of each model, with each type's models together.

    A structural model is a distribution's if every other statement has a stored counterexample:
    side by side, these make one distribution. For each other model, a further statement is proved.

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
    real = _stored_models(n)
    for orbit in lattice.orbits:
        models = [[triplets[j] for j in members(lattice.masks[i])] for i in orbit]
        given = set(models[0])
        if not (unbroken := set(triplets).intersection(*filter(given.issubset, real)) - given):
            yield from map(frozenset, models)
        elif not glue(Known(n, models[0]), sorted(unbroken), Budget()):
            raise Undecided("a statement has neither a proof nor a counterexample")


def _stored_models(n: int) -> set[frozenset[Triplet]]:
    """The models of the stored distributions, with n of their variables in any order."""
    found = set()
    for order in permutations(range(MAX_VARIABLES), n):
        moved = [mask_of(order[v] for v in members(mask)) for mask in range(1 << n)]
        images = {t: normal(*(moved[mask] for mask in t)) for t in elementary_triplets(n)}
        for _, broken in known(MAX_VARIABLES):
            false = {normal(*squares(MAX_VARIABLES)[i]) for i in members(broken)}
            found.add(frozenset(t for t, image in images.items() if image not in false))
    return found
