"""Random small certificates of every kind, to mutate."""

import random
from collections.abc import Iterator
from itertools import combinations
from typing import Any

import imsets
import reference
from imsets import Certificate, Statement
from imsets.certificates.cone import classify, compare
from imsets.certificates.cone_least import least_imset
from imsets.certificates.cone_models import closure, imset_model, semigraphoid_closure
from imsets.certificates.cone_premises import implies
from imsets.certificates.facet import prove_facets
from imsets.certificates.polytope import optimise, prove_inside, prove_neighbours
from imsets.cone.facets import Facets
from imsets.polytope import OrderedFamily


def generated(rng: random.Random, rounds: int = 25) -> list[dict[str, Any]]:
    """The documents of so many rounds, each of which makes every kind."""
    makers = [_of_graphs, _of_imsets, _of_polytopes] * rounds
    return [certificate.document for make in makers for certificate in make(rng)]


def _statements(rng: random.Random, names: str, count: int) -> list[Statement]:
    return [Statement(*reference.random_statement(rng, names)) for _ in range(count)]


def _of_graphs(rng: random.Random) -> Iterator[Certificate]:
    def graph(n: int) -> str:
        return str(reference.random_chain_graph(rng, n))

    yield imsets.prove(graph(6), *_statements(rng, "abcdef", 1)).elementary()
    yield imsets.prove_all(graph(5), _statements(rng, "abcde", 3))
    yield imsets.prove_all(graph(6), _statements(rng, "abcdef", 3), compact=True)
    first = imsets.read_graph(graph(4))
    yield imsets.prove_equivalence(first, graph(4))
    yield imsets.prove_equivalence(first, imsets.essential_graph(first))
    yield least_imset(first)
    yield implies(_statements(rng, "abcd", 1), *_statements(rng, "abcd", 1), graph=first)


def _of_imsets(rng: random.Random) -> Iterator[Certificate]:
    def imset(signs: str) -> str:
        terms = [map(",".join, s.to_json()) for s in _statements(rng, "abcd", len(signs))]
        return " ".join(
            f"{x} u<{{{a}}},{{{b}}}|{c}>" for x, (a, b, c) in zip(signs, terms, strict=True)
        )

    yield classify(imset("++"))
    yield classify(imset("+++-"))
    yield compare(imset("+++"), imset("+"))
    yield imset_model(imset("++"))
    yield implies(_statements(rng, "abcd", 3), *_statements(rng, "abcd", 1))
    yield closure(_statements(rng, "abcd", 2))
    yield semigraphoid_closure(_statements(rng, "abcd", 2))
    facets = Facets(rng.choice([3, 4]))
    yield prove_facets([facets[rng.randrange(len(facets))]])


def _of_polytopes(rng: random.Random) -> Iterator[Certificate]:
    pairs = rng.sample(list(combinations("abcd", 2)), 3)
    fixed, forbidden = pairs[: rng.randrange(2)], pairs[1 : rng.randrange(1, 4)]
    family = OrderedFamily("abcd", fixed, forbidden, max_parents=rng.choice([None, 1, 2]))
    g, h = rng.sample(list(family.graphs()), 2)
    sets = [",".join(s) for size in (2, 3, 4) for s in combinations("abcd", size)]
    objective = "; ".join(f"{s} = {rng.randrange(-4, 5)}" for s in sets)
    point = [f"{a},{b} = 1" for a, b in fixed] + [f"{a},{b} = 1/3" for a, b in pairs[1:]]
    yield prove_neighbours(family, g, h)
    yield prove_inside(family, "; ".join(point))
    yield optimise(family, objective, minimise=rng.random() < 0.5)
    yield optimise(family, objective, graph=g)
