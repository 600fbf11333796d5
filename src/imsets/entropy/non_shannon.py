"""Proofs that go beyond Shannon's inequalities: with copies of variables, and by gluing."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import product
from typing import NamedTuple

from imsets.algebra.bits import mask_of, members, subsets
from imsets.algebra.information import Quantity, information
from imsets.algebra.triplets import Triplet, dominates, elementary_triplets
from imsets.entropy.derivation import Derivation, windows
from imsets.entropy.gluing import Gluing, Known, chordal_graphs
from imsets.entropy.lattices import Lattice
from imsets.entropy.shannon import Conditions, Goal, Sum, Use, both_ways, holding, sets_in
from imsets.entropy.steps import Bound, Step, Window, distinct, needs
from imsets.solvers.linear import dot

Copy = tuple[int, int]  # X and L, for a copy of X over L

_MOST_GROUPS = 6  # of variables, for a search
_COLUMNS = 600_000  # in all the linear programs of a search for copies


class Proof(NamedTuple):
    """A sum for each goal. `lemmas` derive statements from the conditions, for the `steps`."""

    sums: Sequence[Sum]
    copies: Sequence[Copy] = ()
    steps: Sequence[Step] = ()
    lemmas: Sequence[tuple[Triplet, Sum]] = ()


def _groups(conditions: Conditions, goals: Sequence[Goal]) -> list[int]:
    family = conditions.family.union(*(goal.form for goal in goals))
    return list(Lattice(family).groups)


def _image(mask: int, copied: int, first: int) -> int:
    """A set, with the copies in place of the copied variables."""
    return mask & ~copied | mask_of(
        i for i, v in enumerate(members(copied), first) if mask >> v & 1
    )


def _with_copies(
    conditions: Conditions, goals: Sequence[Goal], copies: Sequence[Copy]
) -> list[Use]:
    """All that is known of the variables and the copies."""
    groups, first, uses = _groups(conditions, goals), conditions.n, []
    for place, (copied, over) in enumerate(copies):
        groups = list(Lattice([*groups, copied, over]).groups)
        inside = Window(tuple(group for group in groups if group & (copied | over)))
        conditions.whole(set(inside.groups))  # refuses too many sets before they are listed
        for where in map(inside.union, range(1 << len(inside.groups))):
            if where & copied:
                uses += both_ways(
                    Use({_image(where, copied, first): 1, where: -1}, "alike", (place, where))
                )
        new, earlier = _image(copied, copied, first), (1 << first) - 1 ^ over
        uses.append(Use(information(new, earlier, over, -1), "apart", place))
        groups += [_image(group, copied, first) for group in groups if group & copied]
        first += copied.bit_count()
    return uses + conditions.whole({*groups, *sets_in(uses)})


def by_copies(
    conditions: Conditions, goals: Sequence[Goal], named: Sequence[Copy], more: int
) -> Proof | None:
    """A proof with the named copies and exactly so many more, if the search finds one."""
    groups, first = _groups(conditions, goals), conditions.n
    for copied, _ in named:
        groups.append(_image(copied, copied, first))
        first += copied.bit_count()
    if more and len(groups) + more > _MOST_GROUPS + 1:
        return None
    left = _COLUMNS
    for extra in sorted(_choices(groups, first, more), key=lambda c: _rarity(c, groups)):
        uses = _with_copies(conditions, goals, copies := [*named, *extra])
        sums: list[Sum] = []
        for goal in goals:
            if (found := goal.solve(uses, conditions.budget)) is None:
                break
            sums.append(found)
        else:
            return Proof(sums, copies)
        if (left := left - len(uses)) < 0:
            break
    return None


def _choices(groups: list[int], first: int, count: int) -> Iterator[list[Copy]]:
    """Copies of one group each. One over a single group, or over all others, is of no use."""
    if not count:
        yield []
        return
    whole, sizes = Window(tuple(groups)), range(2, len(groups) - 1)
    for i, copied in enumerate(groups):
        later = [*groups, _image(copied, copied, first)]
        overs = [s for s in subsets((1 << len(groups)) - 1 ^ 1 << i) if s.bit_count() in sizes]
        for over, rest in product(overs, _choices(later, first + copied.bit_count(), count - 1)):
            yield [(copied, whole.union(over)), *rest]


def _rarity(copies: list[Copy], groups: list[int]) -> int:
    """The published inequalities mostly copy over two variables."""
    known = sum(groups)
    return sum(
        sum(bool(group & over) for group in groups) + (over & ~known).bit_count()
        for _, over in copies
    )


def by_gluing(conditions: Conditions, goals: Sequence[Goal]) -> Proof | None:
    """A proof from the statements and the bounds that gluing gives, on up to six variables."""
    whole, budget = Window(tuple(_groups(conditions, goals))), conditions.budget
    if not (conditions.given and 4 <= (n := len(whole.groups)) <= _MOST_GROUPS):
        return None
    uses = conditions.whole(set(whole.groups))
    lemmas = _statements(conditions, uses, whole)
    derivation = Derivation(lemmas, budget)
    tried = windows(whole, [], 4, budget) + [whole] * (n == 5)
    while any(map(derivation.extend, tried)):
        pass
    uses += holding(t for t in derivation.facts if t not in lemmas)
    gluings: dict[Window, list[Gluing]] = {}
    for window in tried:
        k = len(window.groups)
        inside = [t for t in elementary_triplets(k) if derivation.follows(window.statement(t))]
        known = Known(k, inside)
        gluings[window] = [Gluing(known, q, budget) for q in chordal_graphs(k) if inside]
    reasons: dict[Bound, list[Step]] = {}
    sums = []
    for goal in goals:
        while not isinstance(found := goal.decide(uses, budget), list):
            if not (steps := _broken(gluings, found)) or not isinstance(last := steps[-1], Bound):
                return None
            reasons[last] = steps
            uses.append(Use({s: -x for s, x in last.imset().items() if s}, "dag", last))
        sums.append(goal.solve(uses, budget) or found)
    used = [use for total in sums for _, use in total]
    steps = [step for use in used if use.word == "dag" for step in reasons[use.about]]
    wanted = [use.about for use in used if use.word == "holds" and use.about in derivation.facts]
    wanted += [t for step in steps for t in needs(step)]
    if not all(map(derivation.follows, wanted)):
        raise RuntimeError("a gluing uses a statement that does not follow")
    steps = distinct([*derivation.proof(wanted), *steps])
    needed = {*wanted, *(t for step in steps for t in needs(step))}
    kept = [(t, total) for t, total in lemmas.items() if any(dominates(t, s) for s in needed)]
    return Proof(sums, (), steps, kept)


def _statements(conditions: Conditions, uses: list[Use], whole: Window) -> dict[Triplet, Sum]:
    """The elementary statements that follow from the conditions by Shannon's inequalities."""
    found: dict[Triplet, Sum] = {}
    functions: list[dict[int, int]] = []
    for a, b, c in map(whole.statement, elementary_triplets(len(whole.groups))):
        goal = Goal([Quantity(Fraction(-1), c, (a, b))])
        if all(dot(y, goal.form) >= 0 for y in functions):
            if isinstance(answer := goal.decide(uses, conditions.budget), list):
                found[a, b, c] = goal.solve(uses, conditions.budget) or answer
            else:
                functions.append(answer)
    return found


def _broken(gluings: dict[Window, list[Gluing]], y: dict[int, int]) -> list[Step]:
    """The steps to a bound that a polymatroid breaks, which is the last of them."""
    for window, listed in gluings.items():
        sets = [window.union(mask) | window.context for mask in range(1 << len(window.groups))]
        m = [-y.get(mask, 0) if mask else 0 for mask in sets]
        for gluing in listed:
            if bound := gluing.broken(m):
                return list(map(window.step, gluing.steps(bounds=[bound])))
    return []
