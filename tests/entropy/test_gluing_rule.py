"""Each step of the gluing rule, against the glued distribution itself, in exact arithmetic."""

from collections import Counter
from fractions import Fraction
from itertools import product
from math import prod
from random import Random

import pytest

from imsets.algebra.triplets import elementary_triplets
from imsets.cone.model import structural_closure
from imsets.entropy.gluing import Gluing, Known, chordal_graphs
from imsets.runtime.budget import Budget


def part(outcome, mask):
    return tuple(x for v, x in enumerate(outcome) if mask >> v & 1)


def marginals(table, n):
    found = [Counter() for _ in range(1 << n)]
    for (outcome, weight), mask in product(table.items(), range(1 << n)):
        found[mask][part(outcome, mask)] += weight
    return found


def holds(p, triplet, outcomes):
    a, b, c = triplet
    return all(
        p[a | b | c][part(x, a | b | c)] * p[c][part(x, c)]
        == p[a | c][part(x, a | c)] * p[b | c][part(x, b | c)]
        for x in outcomes
    )


def mean_logarithm(weights, marginal):
    """The mean of log marginal, as a rational multiple of each prime's logarithm."""
    found = Counter()
    for x, weight in weights.items():
        rest = marginal[x]
        assert rest > 0
        for prime in range(2, rest + 1):
            while not rest % prime:
                rest //= prime
                found[prime] += weight
    return dict(found)


def sparse_table(random, n, states):
    """A few outcomes of any sort, or functions of two independent and unfair sources."""
    table = Counter()
    if random.random() < 0.3:
        for _ in range(random.randint(3, 6)):
            table[tuple(random.choices(range(states), k=n))] += random.choice([1, 1, 2])
        return table
    first, second = ([random.randint(1, 2) for _ in range(random.randint(2, 3))] for _ in range(2))
    for (i, v), (j, w) in product(enumerate(first), enumerate(second)):
        table[i % states, j % states, *random.choices(range(states), k=n - 2)] += v * w
    return table


@pytest.mark.parametrize(
    ("n", "states", "count", "graphs"),
    [
        (4, 2, 40, 25),
        pytest.param(4, 3, 150, 60, marks=pytest.mark.slow),
        pytest.param(5, 2, 150, 60, marks=pytest.mark.slow),
    ],
)
def test_on_sparse_tables(n, states, count, graphs):
    random, seen = Random(n * states), Counter()
    outcomes = list(product(range(states), repeat=n))
    for _ in range(count):
        table = sparse_table(random, n, states)
        p, total = marginals(table, n), table.total()
        model = [t for t in elementary_triplets(n) if holds(p, t, outcomes)]
        if random.random() < 0.3:  # the rule may know only some of what holds
            model = structural_closure(
                n, random.sample(model, len(model) // 2), Budget()
            ).statements
        for factors in random.sample(chordal_graphs(n), graphs):
            glued = {
                x: prod(Fraction(p[a | c][part(x, a | c)], p[c][part(x, c)]) for a, c in factors)
                for x in outcomes
                if all(p[a | c][part(x, a | c)] for a, c in factors)
            }
            assert sum(glued.values()) == 1
            q = marginals({x: total * weight for x, weight in glued.items()}, n)
            gluing = Gluing(Known(n, model), factors, Budget())
            assert all(holds(p, t, outcomes) for t in gluing.news)
            assert all(p[s] == q[s] for s in gluing.shared)
            seen["shared outside the cliques"] += any(gluing.shared.values())
            for s in gluing.even:
                assert mean_logarithm(q[s], p[s]) == mean_logarithm(p[s], p[s])
                seen["even, with another marginal"] += p[s] != q[s]
                seen["and q has more outcomes"] += p[s] != q[s] and len(glued) > len(table)
            for _ in range(3):
                if bound := gluing.broken([random.random() for _ in p]):
                    # T·h(S) is a constant less the logarithm of the product of the w^w.
                    powers = [(w, w * x) for s, x in bound.imset().items() for w in p[s].values()]
                    assert prod(Fraction(w) ** power for w, power in powers) >= 1
                    seen["a bound that needs more"] += any(
                        a | c not in gluing.shared for a, c in bound.dag
                    )
    assert len(seen) == 4 and min(seen.values()) > 0, seen
