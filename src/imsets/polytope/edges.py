"""Whether an edge joins two vertices of a 0-1 polytope, without its facets.

A vertex is a bit mask of coordinates. Only the vertices that agree with g and h wherever those two
agree can matter: they form a face. Write each of them as z, the coordinates where it differs from
g. Then g is the origin and h is all ones, and the two are neighbours unless h is a non-negative
combination of the other z. That is a linear program, which two quick tests mostly spare.
"""

from collections.abc import Sequence

from imsets.algebra.bits import Vector, mask_of, members
from imsets.algebra.witnesses import Farkas
from imsets.runtime.budget import Budget
from imsets.solvers.linear import LinearProgram, Scaled


def _rivals(points: Sequence[int], g: int, h: int) -> dict[int, int]:
    """The other vertices of the face: from z to the place in `points`."""
    origin, differing = points[g], points[g] ^ points[h]
    agreed = ~differing
    face = {z: v for v, point in enumerate(points) if not (z := point ^ origin) & agreed}
    del face[0], face[differing]
    return face


def _diagonal(rivals: dict[int, int], differing: int) -> Vector:
    """Two rivals with the same midpoint as g and h, if there are any."""
    pairs = ({v: 1, rivals[z ^ differing]: 1} for z, v in rivals.items() if z ^ differing in rivals)
    return next(pairs, {})


def _may_cover(rivals: Sequence[int], differing: int) -> bool:
    """False if no combination is all ones.

    If each z that has the coordinate i has j too, a z that has j without i must have weight 0.
    """
    having = {mask_of(k for k, z in enumerate(rivals) if z >> i & 1) for i in members(differing)}
    while all(having):
        unused = 0
        for small in having:
            for large in having:
                if not small & ~large:
                    unused |= large ^ small
        if not unused:
            return True
        having = {mask & ~unused for mask in having}
    return False


def _combination(rivals: Sequence[int], differing: int, budget: Budget) -> Scaled | Farkas:
    *columns, ones = (dict.fromkeys(members(z), 1) for z in (*rivals, differing))
    return LinearProgram(columns, ones, budget).decide()


def is_edge(points: Sequence[int], g: int, h: int, budget: Budget) -> bool:
    """Whether the vertices at these two places are neighbours.

    >>> [is_edge([0b00, 0b01, 0b10, 0b11], 0, h, Budget()) for h in (1, 2, 3)]
    [True, True, False]
    """
    rivals, differing = _rivals(points, g, h), points[g] ^ points[h]
    if _diagonal(rivals, differing):
        return False
    listed = list(rivals)
    return not _may_cover(listed, differing) or isinstance(
        _combination(listed, differing, budget), Farkas
    )


def edge_evidence(
    points: Sequence[int], width: int, g: int, h: int, budget: Budget
) -> tuple[bool, Vector]:
    """True and a cost of each coordinate that is largest at g and h alone; or False and weights of
    other vertices whose mean lies between the two."""
    rivals, differing = _rivals(points, g, h), points[g] ^ points[h]
    if pair := _diagonal(rivals, differing):
        return False, pair
    loss: Vector = {}  # of differing from g in a coordinate: 0 in all at h, and positive at a rival
    if rivals:
        found = _combination(list(rivals), differing, budget)
        if isinstance(found, Scaled):
            places = list(rivals.values())
            return False, {places[j]: weight for j, weight in found.values.items()}
        size, total = differing.bit_count(), sum(found.y.values())
        loss = {i: size * found.y.get(i, 0) - total for i in members(differing)}
    penalty = 1  # for each coordinate in which a vertex leaves the face
    for z in {point ^ points[g] for point in points}:
        if outside := (z & ~differing).bit_count():
            gain = -sum(loss.get(i, 0) for i in members(z & differing))
            penalty = max(penalty, gain // outside + 1)
    losses = (loss.get(i, 0) if differing >> i & 1 else penalty for i in range(width))
    return True, {i: x if points[g] >> i & 1 else -x for i, x in enumerate(losses) if x}
