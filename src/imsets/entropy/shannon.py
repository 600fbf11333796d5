"""Inequalities of Shannon type: a sum that proves one, a polymatroid against it, and least values.

Small linear programs come first, and may only prove. The program on the whole lattice decides.
"""

from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from functools import reduce
from itertools import combinations
from math import gcd
from operator import or_
from typing import Any, NamedTuple

from imsets.algebra.bits import Vector, add, members, subsets
from imsets.algebra.information import (
    Expression,
    Quantity,
    Relation,
    form_of,
    information,
    scaled,
    triplets_in,
)
from imsets.algebra.triplets import Triplet, elementary_triplets, normal
from imsets.algebra.witnesses import Balance, Farkas, Function, gap
from imsets.cone.graph_blocks import search_triplet
from imsets.cone.implication import decide
from imsets.entropy.dependence import Dependence
from imsets.entropy.lattices import Lattice, chained, expansions, near
from imsets.entropy.steps import Window
from imsets.graphs import ChainGraph
from imsets.runtime.budget import Budget
from imsets.runtime.errors import InputError, Undecided
from imsets.runtime.limits import check_limit, limits
from imsets.solvers.linear import LinearProgram, Scaled, dot

_LARGEST = 10**12  # coefficient, once the denominators are cleared
_SMALL, _WINDOW = 32, 128  # sets in a lattice that is solved at once, and in one that is tried
_MOST_PAIRED = 400  # sets
_MOST_GROUPS = 5  # in a goal for which the implied statements are listed


class Use(NamedTuple):
    """A form that is not negative. It is `factor` times what verify/SPEC.md calls `word`, `about`.

    Two words are no rows of a sum: "term" is I(A;B|C), and "constant" is 1.
    """

    form: Vector
    word: str
    about: Any = None
    factor: int = 1


Sum = list[tuple[Fraction, Use]]
ONE = Use({0: 1}, "constant")


class Polymatroid(NamedTuple):
    """h(S) = values[the mask of S within `on`] / unit."""

    on: tuple[int, ...]
    unit: int
    values: list[int]


def terms(triplets: Iterable[Triplet]) -> list[Use]:
    """Shannon's inequalities I(A;B|C) >= 0."""
    return [Use(information(*t), "term", t) for t in dict.fromkeys(triplets) if t[0] and t[1]]


def holding(triplets: Iterable[Triplet]) -> list[Use]:
    """Statements that hold."""
    return [Use(information(*t, -1), "holds", t) for t in triplets]


def both_ways(use: Use) -> list[Use]:
    """The two halves of an equation."""
    negated = {mask: -x for mask, x in use.form.items()}
    return [use, use._replace(form=negated, factor=-use.factor)]


class Goal:
    """An expression that should not be negative."""

    def __init__(self, expression: Expression) -> None:
        self.expression = expression
        self.form, self.factor = form_of(expression)
        if max(map(abs, self.form.values()), default=0) > _LARGEST:
            raise Undecided(f"as whole numbers, the coefficients must stay within {_LARGEST:,}")

    def solve(self, uses: Sequence[Use], budget: Budget) -> Sum | None:
        """A short sum of the uses, if one is found."""
        program = LinearProgram([use.form for use in uses], self.form, budget)
        x = program.solution([1] * len(uses))
        return None if x is None else self.sum(uses, x)

    def decide(self, uses: Sequence[Use], budget: Budget) -> Sum | Vector:
        """A sum, or a function that keeps the uses and breaks the goal. Its unit is at 0."""
        found = LinearProgram([use.form for use in uses], self.form, budget).decide()
        return found.y if isinstance(found, Farkas) else self.sum(uses, found)

    def sum(self, uses: Sequence[Use], x: Scaled) -> Sum:
        """The weights of a solution, for the goal as it was written."""
        scale = x.denominator * self.factor
        return [(Fraction(w * uses[j].factor, scale), uses[j]) for j, w in sorted(x.values.items())]


class Conditions:
    """Relations on n variables, and statements that stand for a graph."""

    def __init__(
        self,
        n: int,
        relations: Sequence[Relation],
        stated: Sequence[Triplet],
        graph: ChainGraph | None,
        budget: Budget,
    ) -> None:
        self.n, self.graph, self.budget = n, graph, budget
        self.given = holding(stated)
        self.zero = list(stated)  # informations and entropies that are plainly 0
        self.plain = True  # whether the conditions say no more than that
        typed: list[Triplet] = []
        for place, relation in enumerate(relations):
            excess = Goal(relation.excess)
            use, equation = Use(excess.form, "given", place, excess.factor), relation.sign == "="
            self.given += both_ways(use) if equation else [use]
            typed += (parts := triplets_in(excess.expression))
            signs = {quantity.weight > 0 for quantity in excess.expression}
            if len(parts) == len(excess.expression) and len(signs | {equation and all(signs)}) == 1:
                self.zero += parts
            else:
                self.plain = False
        self.uses = [ONE, *self.given, *terms(typed)]
        self.family = sets_in(self.uses)
        self._feasible: Vector | None = None

    def feasible(self) -> Vector:
        """A polymatroid on the conditions' own lattice that obeys them."""
        if all(use.form.get(0, 0) >= 0 for use in self.given):
            return {0: 1}
        if self._feasible is None:
            found = Goal([Quantity(Fraction(-1))]).decide(self.whole(self.family), self.budget)
            if isinstance(found, list):
                numbers = sorted({use.about + 1 for _, use in found if use.word == "given"})
                listed = ", ".join(map(str, numbers))
                raise InputError(
                    f"the conditions contradict each other: no distribution obeys number {listed}"
                    + " and the graph" * any(use.word == "holds" for _, use in found)
                )
            self._feasible = found
        return self._feasible

    def whole(self, family: set[int]) -> list[Use]:
        """The conditions, with all the inequalities on the lattice of a family."""
        lattice = Lattice(family)
        return self.uses + terms(lattice.inequalities(_listed(lattice)))

    def attempt(self, goal: Goal) -> Sum | None:
        """A proof from few inequalities. None proves nothing."""
        own = terms(triplets_in(goal.expression))
        family = self.family | sets_in(own) | goal.form.keys() - {0}
        if Lattice(family).sets(_SMALL):
            return goal.solve(own + self.whole(family), self.budget)
        for uses in self._few(family, goal):
            if uses and (found := goal.solve(own + self.uses + uses, self.budget)) is not None:
                return found
        return None

    def _few(self, family: set[int], goal: Goal) -> Iterator[list[Use]]:
        typed = triplets_in(goal.expression)
        asked = sets_in(terms(typed)) | goal.form.keys() - {0}
        on = reduce(or_, asked, 0)
        if self.zero:
            yield self._window(asked, on)
        if paired := len(family) <= _MOST_PAIRED:
            yield (inside := terms(near(family, 0)))
            yield (inside := inside + terms(chained({*family, *expansions(typed)})))
        if self.zero:
            yield self._implied(asked)
        while (more := self._neighbours(on)) and 1 << (on := on | more).bit_count() <= _WINDOW:
            yield self._window(asked, on)
        if paired:
            yield inside + terms(near(family, 2))

    def _neighbours(self, on: int) -> int:
        """The variables that are all that some condition lacks."""
        lacking = ((a | b | c) & ~on for a, b, c in self.zero)
        return reduce(or_, (mask for mask in lacking if mask.bit_count() == 1), 0)

    def _implied(self, asked: set[int]) -> list[Use]:
        """The lattice on a small goal's groups, and the sums for the statements among those."""
        window = Window(tuple(Lattice(asked).groups))
        if len(window.groups) > _MOST_GROUPS:
            return []
        premises = statements_among(self.zero)
        links = list(Lattice(window.groups).inequalities(Lattice(window.groups).sets(_SMALL) or ()))
        functions: list[Function] = []
        for t in map(window.statement, elementary_triplets(len(window.groups))):
            if not any(gap(m, t) for m in functions):
                answer = decide(premises, t, self.budget, prefer_bits=False)
                if isinstance(answer, Balance):
                    links += [t, *(block for block, weight in answer.items() if weight > 0)]
                else:
                    functions.append(answer)
        return terms(links)

    def _window(self, asked: set[int], on: int) -> list[Use]:
        """The lattice on a few variables, with what the conditions plainly say of those."""
        links, stated = [], []
        family = set(asked)
        for a, b, c in self.zero:
            if a & on and b & on and not c & ~on:
                x, y = a & on, b & on
                links += [(x, y, c), (x, b ^ y, c | y), (a ^ x, b, c | x)]  # the chain rule
                family |= information(x, y, c).keys()
        if self.graph and 1 << on.bit_count() <= _WINDOW:
            pairs = combinations([1 << v for v in members(on)], 2)
            every = ((a, b, c) for a, b in pairs for c in subsets(on ^ a ^ b))
            stated = holding(t for t in every if not search_triplet(self.graph, t).route)
        lattice = Lattice(family | sets_in(stated))
        sets = lattice.sets(_WINDOW)
        return stated + terms([*links, *lattice.inequalities(sets)]) if sets else []

    def decide(self, goal: Goal) -> Sum | Polymatroid:
        """A proof, or a polymatroid that obeys the conditions and breaks the goal."""
        family = self.family | goal.form.keys() - {0}
        if isinstance(found := self._on_closures(goal, family), list):
            return found
        lattice = Lattice(family)
        if not found.get(0):  # a direction, to be followed from a point that is feasible
            start, own = self.feasible(), Lattice(self.family)
            point = {s: start.get(own.above(s), 0) for s in _listed(lattice) if s & own.top}
            point[0] = start[0]
            add(point, found.items(), max(dot(point, goal.form) // -dot(found, goal.form), 0) + 1)
            found = point
        return _tabulated(found, lattice)

    def _on_closures(self, goal: Goal, family: set[int]) -> Sum | Vector:
        """The program on the whole lattice, in which a set and its closure share a row."""
        if not (dependence := Dependence(self.zero)).rules:
            return goal.decide(self.whole(family), self.budget)
        lattice, closure, merged = Lattice(family), dependence.closure, dependence.merged
        sets = _listed(lattice)
        uses = self.uses + terms(lattice.inequalities(s for s in sets if closure(s) == s))
        kept = list({frozenset(merged(use.form).items()): use for use in uses}.values())
        columns = [merged(use.form) for use in kept]
        found = LinearProgram(columns, merged(goal.form), self.budget).decide()
        if isinstance(found, Farkas):
            y = found.y
            return {s: y.get(closure(s), 0) for s in sets if s} | {0: y.get(0, 0)}
        used = [kept[j] for j in found.values]
        used += self.uses + terms(dependence.links({0, *sets_in(used), *goal.form}))
        return goal.solve(used, self.budget) or goal.decide(used, self.budget)

    def minimum(self, objective: Sequence[Expression]) -> tuple[Fraction, Sum, Polymatroid]:
        """The least value of the greatest expression. In the sum, "share" stands for minus one."""
        goals, share = list(map(Goal, objective)), -1  # the shares add up to 1 in the row -1
        family = self.family.union(*(goal.form for goal in goals)) - {0}
        uses = self.whole(family)
        mean = [
            Use(
                {mask: -x for mask, x in goal.form.items()} | {share: goal.factor},
                "share",
                i,
                goal.factor,
            )
            for i, goal in enumerate(goals)
        ]
        columns = [*both_ways(Use({0: 1}, "bound")), *mean, *uses]
        program = LinearProgram([use.form for use in columns], {share: 1}, self.budget)
        if (x := program.solution([-1, 1] + [0] * (len(columns) - 2))) is None:
            if isinstance(program.decide(), Farkas):
                raise InputError(
                    "the expression has no lower bound; add a condition such as H(X) = 1"
                )
            raise Undecided("the floating-point search found no least value")
        total = Goal([]).sum(columns, x)
        bound = sum((w for w, use in total if use.word == "bound"), Fraction())
        caps = [Use(Goal([Quantity(bound), *scaled(e, -1)]).form, "cap") for e in objective]
        if isinstance(
            found := Goal([Quantity(Fraction(-1))]).decide(uses + caps, self.budget), list
        ):
            raise Undecided("the floating-point search stopped short of the least value")
        return (
            bound,
            [row for row in total if row[1].word != "bound"],
            _tabulated(found, Lattice(family)),
        )


def statements_among(triplets: Iterable[Triplet]) -> list[Triplet]:
    """Those whose sets are disjoint."""
    return [normal(a, b, c) for a, b, c in triplets if not (a & b or c & (a | b))]


def sets_in(uses: Iterable[Use]) -> set[int]:
    """The sets whose entropies occur."""
    return {mask for use in uses for mask in use.form if mask}


def _listed(lattice: Lattice) -> list[int]:
    sets = lattice.sets(limits.entropy_sets) or []
    size = len(sets) or limits.entropy_sets + 1
    check_limit("entropy_sets", size, "the linear program has", "sets of variables")
    return sets


def _tabulated(y: Vector, lattice: Lattice) -> Polymatroid:
    """One variable of each group stands for it, and the others are constant."""
    firsts = sorted(members(group)[0] for group in lattice.groups)
    check_limit("dense_variables", len(firsts), "the polymatroid has", "variables")
    sets = [0]
    for v in firsts:
        least = lattice.above(1 << v)
        sets += [mask | least for mask in sets]
    unit = y[0]
    values = [y.get(mask, 0) if mask else 0 for mask in sets]
    common = gcd(unit, *values)
    return Polymatroid(tuple(firsts), unit // common, [value // common for value in values])
