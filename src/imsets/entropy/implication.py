"""Implication for all finite distributions, once a function has refuted the structural one.

The search for a counterexample and the gluing rule take turns, with growing effort. Together they
decide every implication in which at most four variables matter.
"""

from collections import Counter
from collections.abc import Iterable

from imsets.algebra.bits import mask_of
from imsets.algebra.triplets import Triplet, Weights, dominates
from imsets.algebra.witnesses import Counterexample, Outcomes, gap
from imsets.cone.graph_premise import statements_on
from imsets.cone.reduction import Reduction
from imsets.entropy.counterexamples import find
from imsets.entropy.derivation import SIZES, Derivation, windows
from imsets.entropy.steps import Separated, Step, Window, needs
from imsets.graphs import ChainGraph
from imsets.runtime.budget import Budget

Settled = list[Step] | Counterexample | None


def settle(n: int, premises: Iterable[Triplet], goal: Triplet, budget: Budget) -> Settled:
    """A proof, a counterexample, or None if neither is found."""
    derivation = Derivation(premises, budget)
    reduction = Reduction(derivation.facts, goal)
    whole = Window(tuple(reduction.twins.groups), reduction.context)
    among = [reduction.problem.goal, *reduction.problem.premises]
    for effort, size in enumerate(SIZES):
        if found := find(n, derivation.facts, goal, budget, effort):
            return found
        if derivation.reach([goal], windows(whole, among, size, budget)):
            return derivation.proof([goal])
    return find(n, derivation.facts, goal, budget, len(SIZES))


def settle_with_graph(
    graph: ChainGraph, given: Weights, goal: Triplet, on: int, budget: Budget, limit: int
) -> Settled:
    """The same with a graph. What it says of the variables `on` stands for it at first.

    More of its statements are added for as long as the counterexample that is found breaks one.
    """
    for t in (goal, *given):
        on |= sum(t)
    uses = dict.fromkeys(statements_on(graph, on, limit))
    while isinstance(found := settle(len(graph), [*given, *uses], goal, budget), Counterexample):
        stated = statements_on(graph, mask_of(found.on), limit)
        if not (broken := [t for t in stated if not obeys(found, t)]):
            return found
        uses |= dict.fromkeys(broken)
    return found and with_separations(found, [goal], given, uses)


def with_separations(
    steps: list[Step], goals: Iterable[Triplet], given: Weights, uses: Iterable[Triplet]
) -> list[Step]:
    """The steps, after one for each statement of a graph that they or their goals rest on."""
    needed = {*goals, *(t for step in steps for t in needs(step))}.difference(given)
    used = [Separated(t) for t in uses if any(dominates(t, part) for part in needed)]
    return [*used, *steps]


def obeys(distribution: Counterexample, t: Triplet) -> bool:
    """Whether a statement holds. In a table it is enough to test the outcomes that occur."""
    if not isinstance(distribution, Outcomes):
        return not gap(distribution, t)
    on, weights = distribution

    def marginal(mask: int) -> list[int]:
        parts = [
            tuple([x for v, x in zip(on, row, strict=True) if mask >> v & 1]) for row in weights
        ]
        sums: Counter[tuple[str, ...]] = Counter()
        for part, weight in zip(parts, weights.values(), strict=True):
            sums[part] += weight
        return [sums[part] for part in parts]

    a, b, c = t
    rows = zip(*map(marginal, (a | b | c, c, a | c, b | c)), strict=True)
    return all(w * x == y * z for w, x, y, z in rows)
