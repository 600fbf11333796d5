"""The checker's scores and its rules about best DAGs, against their definitions."""

import math
import random
from decimal import Context
from fractions import Fraction
from itertools import product

import pytest

from imsets_verify import Rejected
from imsets_verify.rules import Budget, learning, scores
from imsets_verify.rules.scores import ERROR, ONE
from reference import subsets
from verify import brute_learning
from verify.test_checker_parts import passes

AMPLE = 10**9


def mask(nodes):
    return sum(1 << v for v in nodes)


def dags(n):
    return [list(map(mask, dag)) for dag in brute_learning.all_dags(n)]


def test_the_logarithm_keeps_its_bound():
    rng, context = random.Random(0), Context(80)
    numbers = [rng.getrandbits(rng.randrange(1, 3000)) + 1 for _ in range(200)]
    for x in [*range(1, 40), 511, 512, 513, (257 << 200) - 1, *numbers]:
        assert abs(scores.log(x) - Fraction(context.ln(x)) * ONE) < ERROR
    assert 0 < Fraction(ERROR, ONE) < Fraction(1, 10**29)


@pytest.mark.parametrize("name", ["BIC", "AIC", "K2", "BDeu 5/2", "Gaussian"])
def test_a_score_is_that_of_the_textbooks(name):
    rng, arities, units = random.Random(name), [2, 3, 4, 3], [1, 10, 3, 1]
    rows = [[rng.randrange(r) for r in arities] for _ in range(17)]
    columns = list(map(list, zip(*rows, strict=True)))
    if name == "Gaussian":
        score = scores.Gaussian(units, columns, Budget(AMPLE))
        rows = [list(map(Fraction, row, units)) for row in rows]
    else:
        prior = Fraction(name[5:]) if name[5:] else None
        score = scores.Discrete(name[:4], prior, arities, columns, Budget(AMPLE))
    # The number of logarithms in a fit, or their total weight, as SPEC.md counts it.
    assert (3 if name == "Gaussian" else 4) * 17 * ERROR <= score.error < ONE // 10**20
    for v in range(4):
        others = set(range(4)) - {v}
        for nodes in subsets(others):
            if name == "Gaussian":
                wanted = brute_learning.gaussian(rows, v, nodes)
            else:
                wanted = brute_learning.discrete(name, arities, rows, v, nodes)
            fit, count = score.fit(v, mask(nodes)), score.parameters(v, mask(nodes))
            least, penalty = score.least(v, mask(nodes)), score.least_penalty(v, mask(nodes))
            assert math.isclose(least / ONE, wanted, abs_tol=1e-11)
            assert least <= fit - score.error - (score.cost + ERROR) * count
            assert math.isclose(penalty / ONE, fit / ONE - wanted, abs_tol=1e-11)
            assert 0 <= penalty <= max(score.cost - ERROR, 0) * count
            assert fit <= score.ceiling(v, mask(others))


def test_a_fit_with_no_doubt_reaches_the_ceiling():
    score = scores.Discrete("BIC", None, [2, 2], [[0, 1, 1], [0, 1, 1]], Budget(AMPLE))
    assert score.fit(0, 2) == score.ceiling(0, 2) == 0


def test_collinear_columns_have_no_gaussian_score():
    rng, seen = random.Random(0), set()
    for _ in range(150):
        x, y = (rng.choices(range(2), k=3) for _ in "xy")
        independent = (x[1] - x[0]) * (y[2] - y[0]) != (x[2] - x[0]) * (y[1] - y[0])
        assert passes(scores.Gaussian, [1, 1], [x, y], Budget(AMPLE)) == independent
        seen.add(independent)
    assert seen == {True, False}
    assert scores.Gaussian([1], [[0, 1]], Budget(AMPLE)).rows == 2  # its minor is 1


def test_a_member_is_acyclic_and_meets_the_constraints():
    family = learning.Family([7] * 3, [0, 0, 1], [6, 4, 3], 1)
    wanted = [g for g in dags(3) if g[2] == 1 and not g[1] & 1 and g[0] != 6]
    for g in map(list, product(range(8), repeat=3)):
        assert passes(learning.require_member, family, g, Budget(AMPLE)) == (g in wanted)


class Listed(scores.Score):
    """Any fits, with a penalty for each parent."""

    error = 3

    def __init__(self, fits):
        self.fits = fits

    def fit(self, v, parents):
        return self.fits[parents]

    def parameters(self, v, parents):
        return parents.bit_count()

    def least_penalty(self, v, parents):
        return parents.bit_count()

    def ceiling(self, v, allowed):
        return max(self.fits.values())


def test_a_cover_has_a_stand_in_for_each_parent_set():
    rng, seen = random.Random(0), set()
    for _ in range(1200):
        tier, fixed = rng.choice([31, 31, 28]), rng.choice([0, 0, 1, 8])
        allowed, most = rng.choice([15, 15, 13]), rng.randint(1, 4)
        family = learning.Family([tier] * 5, [fixed] * 5, [allowed] * 5, most)
        sets = [s for s in range(16) if fixed <= s & fixed and s | allowed == allowed]
        sets = [s for s in sets if s.bit_count() <= most]
        values = {s: rng.randrange(-4, 2) + rng.randrange(1 + s.bit_count()) for s in range(16)}
        chosen = [s for s in sets if rng.random() < 0.8]
        listed = {s: values[s] + rng.choice([-1, 0, 0, 0, 1]) for s in chosen}
        truth = all(
            any(x >= values[s] for t, x in listed.items() if not t & tier & ~s) for s in sets
        )
        budget = Budget(AMPLE)
        assert passes(learning.require_listed_cover, family, 4, listed, values, budget) == truth
        score = Listed({s: x + s.bit_count() - Listed.error for s, x in values.items()})
        doubled = {s: 2 * x for s, x in listed.items()}
        assert passes(learning.require_cover, family, 4, doubled, score, 2 * ONE, budget) == truth
        assert not passes(learning.require_listed_cover, family, 4, {31: 9, **listed}, {}, budget)
        seen.add(truth)
    assert seen == {True, False}


def random_lists(rng, n):
    return [
        {s: rng.randrange(-2, 4) for s in range(1 << n) if not s >> v & 1 and rng.random() < 0.6}
        for v in range(n)
    ]


def best(lists, graphs):
    picks = (list(map(dict.get, lists, g)) for g in graphs)
    return max((sum(pick) for pick in picks if None not in pick), default=None)


def test_the_best_of_all_orders():
    rng, graphs = random.Random(0), {n: dags(n) for n in (1, 2, 3, 4)}
    for n in [1, 2, 3, 3, 4] * 25:
        lists = random_lists(rng, n)
        assert learning.best_worth(lists, Budget(AMPLE)) == best(lists, graphs[n])


def closes(lists, target, steps, scale):
    """Whether the steps close the first case, as SPEC.md words it. They are used up."""
    step = steps.pop(0)
    if step is None:
        found = best(lists, dags(3))
        return found is None or found <= target
    if isinstance(step, learning.Split):
        u, v = step
        sides = [
            {s: x for s, x in lists[v].items() if bool(s & 1 << u) == b} for b in (False, True)
        ]
        return all(closes([*lists[:v], s, *lists[v + 1 :]], target, steps, scale) for s in sides)

    def charged(v, s):
        cuts = (w for (c, k), w in step.weights if c >> v & 1 and (s & c).bit_count() >= k)
        return lists[v][s] - Fraction(sum(cuts), scale)

    if not all(lists):
        return step.closes or closes(lists, target, steps, scale)
    tops = [max(charged(v, s) for s in lists[v]) for v in range(3)]
    bound = sum(tops) + Fraction(sum(w * (c.bit_count() - k) for (c, k), w in step.weights), scale)
    if step.closes:
        return bound < target + 1
    kept = [
        {s: x for s, x in lists[v].items() if bound - tops[v] + charged(v, s) >= target + 1}
        for v in range(3)
    ]
    return closes(kept, target, steps, scale)


def test_a_bound_by_cases():
    rng, graphs, seen = random.Random(0), dags(3), set()

    def proof(depth):
        cuts = [(3, 1), (5, 1), (6, 1), (7, 1), (7, 2)]
        weights = [(cut, rng.randint(1, 4)) for cut in rng.sample(cuts, rng.randrange(3))]
        choice = rng.randrange(4 if depth else 0, 9)
        if choice < 2:
            return [learning.Split(*rng.sample(range(3), 2)), *proof(1), *proof(depth + 1)]
        if choice < 5 and depth < 3:
            return [learning.Bound(weights, False), *proof(depth + 1)]
        return [None if choice == 8 else learning.Bound(weights, True)]

    for _ in range(700):
        lists, steps, scale = random_lists(rng, 3), proof(0), rng.randint(1, 3)
        found = best(lists, graphs)
        target = (found or 0) + rng.randint(-1, 1)
        truth = closes(lists, target, steps.copy(), scale)
        assert passes(learning.require_bound, lists, target, steps, scale, Budget(AMPLE)) == truth
        assert not truth or found is None or found <= target
        seen.add(truth)
    assert seen == {True, False}
    for steps, cause in (([], "leaves a case open"), ([None, None], "goes on")):
        with pytest.raises(Rejected, match=cause):
            learning.require_bound([{0: 0}], 0, steps, 1, Budget(AMPLE))
