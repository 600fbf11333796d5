"""The checker's rules about axioms, hidden variables and listed hulls, against brute force."""

import random
from itertools import combinations, product

import pytest

import hidden_reference
from imsets_verify.reading.axioms import read_rules_text, spell_rule
from imsets_verify.rules import Budget, axioms, hidden, listed
from imsets_verify.rules.polytope import Point
from reference import subsets
from verify import brute_axioms, brute_learning
from verify.test_checker_parts import passes

AMPLE = 10**9
RULES = [
    "A _||_ B | C => A _||_ B or A _||_ C",
    "a _||_ b | L & a _||_ c | b,L => a _||_ c | L & a _||_ b | c,L",
    "a _||_ B | C => a _||_ B | C,D",
    "a,b _||_ c => a _||_ b",
    "a _||_ b,C & a _||_ d => b _||_ d | C",
    "A _||_ b | c => A _||_ c,D",
]


def triplet(statement):
    pair, given = statement
    return *(1 << v for v in sorted(pair)), sum(1 << v for v in given)


@pytest.mark.parametrize("text", RULES)
def test_a_model_obeys_every_instance(text):
    rng, (rule,), seen = random.Random(text), read_rules_text(text), set()
    instances = brute_axioms.instances(spell_rule(rule), tuple(range(4)))
    every = brute_axioms.elementary(range(4))

    def broken(model):
        return [i for i in instances if i[0] <= model and not any(s <= model for s in i[1:])]

    for _ in range(50):
        model = set(rng.sample(every, rng.randrange(1, 16)))
        while missing := broken(model):
            model |= rng.choice(missing[0][1:])
        model ^= set(rng.sample(every, rng.randrange(3)))
        arguments = [rule], 4, [], set(map(triplet, model)), Budget(AMPLE)
        seen.add(truth := not broken(model))
        assert passes(axioms.require_model, *arguments) == truth
    assert seen == {True, False}


def test_an_instance_has_disjoint_values_and_no_empty_side():
    rule = axioms.Rule("aBC", [("a", "B", "C")], [[("C", "a", "B")]])
    for a, b, c in product(range(16), repeat=3):
        wanted = a.bit_count() == 1 and all([b, c]) and a + b + c == a | b | c
        assert passes(axioms.instance, rule, [a, b, c], Budget(AMPLE)) == wanted


def derives(known, steps, goals):
    """What is known at the end of a case, with "goal" once a goal is reached; or a ValueError."""
    while steps and steps[0] is not None:
        premises, alternatives = steps.pop(0)
        if not known >= {*premises}:
            raise ValueError
        if len(alternatives) == 1:
            known = known | {*alternatives[0]}
            continue
        ends = []
        for alternative in alternatives:
            ends.append(derives(known | {*alternative}, steps, goals))
            if not steps:
                raise ValueError
            steps.pop(0)
        ends = [end for end in ends if "goal" not in end]
        known = set.intersection(*ends) if ends else known | {"goal"}
    return known | {"goal"} if any(known >= {*goal} for goal in goals) else known


def test_a_derivation_keeps_what_its_open_cases_share():
    rng, seen = random.Random(0), set()
    atoms = list(map(triplet, brute_axioms.elementary(range(3))))

    def some(most=2):
        return rng.sample(atoms, rng.randint(1, most))

    def proof(depth):
        for _ in range(rng.randrange(3)):
            alternatives = [some() for _ in range(rng.randint(1, 3 if depth < 2 else 1))]
            yield axioms.Instance(some() if rng.random() < 0.15 else [], alternatives)
            for _ in alternatives if alternatives[1:] else ():
                yield from [*proof(depth + 1), None]

    for _ in range(1500):
        given, goals, steps = some(1), [some(3), some(3)], list(proof(0))
        steps = rng.choice([steps] * 8 + [steps[:-1], [*steps, None]])
        try:
            truth = "goal" in derives({*given}, rest := steps.copy(), goals) and not rest
        except ValueError:
            truth = False
        assert passes(axioms.require_derivation, given, steps, goals, Budget(AMPLE)) == truth
        seen.add(truth)
    assert seen == {True, False}


def with_hidden(n, edges, observed, selected=()):
    """Vertices are numbers, the observed ones first."""
    parents = [frozenset(a for a, m, b in edges if m == "->" and b == v) for v in range(n)]
    lines, pairs = ([frozenset([a, b]) for a, m, b in edges if m == x] for x in ("--", "<->"))
    neighbours = [frozenset(w for e in lines if v in e for w in e - {v}) for v in range(n)]
    chain = hidden.with_hidden_parents(parents, neighbours, pairs)
    return hidden.Hidden(chain, observed, frozenset(selected))


def test_mags_are_equivalent_if_their_graphs_have_the_same_statements():
    rng, seen = random.Random(0), set()
    for _ in range(250):
        n, observed = rng.choice([(4, 4), (5, 5), (6, 4), (7, 4)])
        selected = range(observed, n)[: rng.randrange(2)]
        order = rng.sample(range(n), n)
        lined = order[: rng.choice([0, 0, 2, 3])]

        def edge(a, b, lined=lined):
            marks = ["--"] if b in lined else ["->"] if a in lined else ["->", "<->"]
            return a, rng.choice(marks), b

        edges = [edge(*pair) for pair in combinations(order, 2) if rng.random() < 2.8 / n]
        other = [edge(a, b) if rng.random() < 0.5 else (a, m, b) for a, m, b in edges]
        other = other[rng.random() < 0.1 :]
        latent = [v for v in range(observed, n) if v not in selected]
        models = [
            hidden_reference.model(range(observed), e, latent, selected) for e in (edges, other)
        ]
        graphs = [with_hidden(n, e, observed, selected) for e in (edges, other)]
        seen.add(truth := models[0] == models[1])
        assert passes(hidden.require_equivalent_mags, *graphs, Budget(AMPLE)) == truth
    assert seen == {True, False}


def test_each_mark_near_a_discriminating_path():
    """0 *-> 1 <-> 2 <-* 3 *-* 4, where 1 and 2 are parents of 4, with one or two edges changed."""
    rng, seen = random.Random(0), set()
    path = [(0, "->", 1), (1, "<->", 2), (2, "<->", 3), (1, "->", 4), (2, "->", 4), (3, "->", 4)]

    def changed(edges):
        a, b = rng.sample(range(5), 2)
        edges = [e for e in edges if {e[0], e[2]} != {a, b}]
        return edges + rng.choice([[], [(a, "->", b)], [(a, "<->", b)]])

    for _ in range(250):
        names, first = rng.sample(range(5), 5), changed(path)
        second = [*first[:-1], (first[-1][0], "<->", first[-1][2])]
        second = rng.choice(
            [second, changed(first), [(3, "<->", 4) if e == path[-1] else e for e in first]]
        )
        both = [[(names[a], m, names[b]) for a, m, b in e] for e in rng.sample([first, second], 2)]
        if all(passes(with_hidden, 5, edges, 5) for edges in both):
            seen.add(
                truth := len({frozenset(hidden_reference.model(range(5), e)) for e in both}) == 1
            )
            graphs = [with_hidden(5, edges, 5) for edges in both]
            assert passes(hidden.require_equivalent_mags, *graphs, Budget(AMPLE)) == truth
    assert seen == {True, False}


def characteristic(dag):
    return frozenset(
        s for s in subsets(range(len(dag))) if any(s - {v} <= dag[v] for v in s) and len(s) > 1
    )


def test_the_vertices_of_each_listed_family():
    dags, budget = brute_learning.all_dags(4), Budget(AMPLE)
    every = set(map(characteristic, dags))
    assert listed.vertices("all-dags", 4, [], budget) == every
    chordal = {c for c in every if all(s - {v} in c for s in c if len(s) > 2 for v in s)}
    assert listed.vertices("chordal", 4, [], budget) == chordal
    path = [frozenset(), frozenset([0]), frozenset([1]), frozenset([1, 2])]
    pairs = {s for s in characteristic(path) if len(s) == 2}
    wanted = {c for c in every if {s for s in c if len(s) == 2} == pairs}
    assert listed.vertices("skeleton", 4, [path], budget) == wanted
    assert listed.vertices("hull", 4, [path], budget) == {characteristic(path)}


def by_last_node(values):
    return [{s - {v}: x for s, x in values.items() if max(s) == v and x} for v in range(3)]


def test_mixtures_and_costs_over_a_listed_family():
    rng, budget, seen = random.Random(0), Budget(AMPLE), set()
    dags = sorted(brute_learning.all_dags(3), key=lambda dag: list(map(sorted, dag)))
    sets = [s for s in subsets(range(3)) if len(s) > 1]
    for _ in range(1200):
        mixture = [(rng.randint(1, 2), dag) for dag in rng.sample(dags, 2)]
        total = sum(w for w, _ in mixture)
        mean = {s: sum(w for w, dag in mixture if s in characteristic(dag)) for s in sets}
        x = {s: 2 * value + rng.choice([0] * 6 + [1, -1]) for s, value in mean.items()}
        point = Point(denominator=2 * total, parts=by_last_node(x))
        same = x == {s: 2 * value for s, value in mean.items()}
        assert passes(listed.require_mean, mixture, point, budget) == same
        g, h = rng.sample(list(dict.fromkeys(map(characteristic, dags))), 2)
        between = not {g, h} & {characteristic(dag) for _, dag in mixture} and any(
            all(mean[s] == k * (s in g) + (total - k) * (s in h) for s in sets) for k in range(5)
        )
        assert passes(listed.require_no_edge, g, h, mixture, budget) == between
        w, bound = {s: rng.randint(-2, 2) for s in sets}, rng.randint(0, 3)
        values = listed.costs([g, h, frozenset(sets)], by_last_node(w), budget)
        assert values == {c: sum(w[s] for s in c) for c in (g, h, frozenset(sets))}
        outside = max(values.values()) <= bound < sum(w[s] * x[s] for s in sets) / (2 * total)
        assert passes(listed.require_outside, values, point, by_last_node(w), bound) == outside
        assert passes(listed.require_better, values, g, h) == (values[h] > values[g])
        assert passes(listed.require_optimal, values, g) == (values[g] == max(values.values()))
        seen |= {("mean", same), ("between", between), ("outside", outside)}
    assert len(seen) == 6
