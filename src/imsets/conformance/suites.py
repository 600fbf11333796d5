"""The cases of a suite: all small ones, smallest first, and then seeded random larger ones.

Small graphs are listed up to isomorphism. Each is shown plainly once, and then under other names
with its vertices, edges and sets shuffled. A suite depends only on its task, class and settings.
"""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import cache
from itertools import chain, combinations, product
from random import Random
from typing import Any, NamedTuple

from imsets.algebra import Statement, elementary_statements, parse_statement
from imsets.conformance.cases import Case, Graph, Triple, arranged
from imsets.graphs import ChainGraph, generate
from imsets.graphs.complexes import equivalent
from imsets.graphs.merging import largest_chain_graph
from imsets.graphs.model import model
from imsets.graphs.separation import ancestral_set, search
from imsets.graphs.shrink import smaller_graphs
from imsets.runtime.errors import InputError

KINDS = {"dag": "dags", "undirected": "undirected-graphs", "chain": "chain-graphs"}
SHUFFLES = {"dag": 3, "undirected": 3, "chain": 1}  # of each small graph
_DRAWS = 5  # of a random statement, until one has a separator
_MOVES = 10  # tried on a random graph, to reach another member of its class
STATEMENTS = 20  # for each random graph
MOST_PREMISES = 3  # in the exhaustive implications

# Names that sort unlike their numbers, run together, differ only in case, or need quoting.
_NAMES = (
    list("ABCDEFGHIJKL"),
    [f"X{k}" for k in range(1, 13)],
    [str(k) for k in range(12)],
    ["a", "b", "c", "ab", "ba", "bc", "abc", "A", "B", "aa", "Ab", "a_b"],
    ["rain", "wet grass", "x.1", "größe", "β", "age-group", "T", "F", "NA", "in", "y'", "z_0"],
)


class Plan(NamedTuple):
    """A suite: exhaustive up to `small` vertices, then `random` draws with up to `large`."""

    task: str
    variant: str
    small: int
    large: int
    random: int
    rng: Random

    def case(self, graphs: Iterable[ChainGraph], statements: Iterable[Triple] = ()) -> Case:
        """A case of this suite."""
        return Case(self.task, self.variant, tuple(map(Graph.of, graphs)), tuple(statements))

    def shuffled(self, items: Iterable[Any]) -> list[Any]:
        """The items in a random order."""
        return sorted(items, key=lambda _: self.rng.random())

    def disguised(self, case: Case) -> Case:
        """The case under other names and in another order."""
        names = self.shuffled(self.rng.choice(_NAMES))
        renamed = case.renamed(dict(zip(case.graphs[0].vertices, names, strict=False)))
        return renamed.arranged(self.shuffled)

    def versions(self, case: Case) -> list[Case]:
        """The case, and its disguises."""
        count = SHUFFLES[self.variant] if case.graphs[0].vertices else 0
        return [case, *(self.disguised(case) for _ in range(count))]

    def small_graphs(self) -> Iterator[ChainGraph]:
        """One graph of each isomorphism class, from the empty graph on."""
        for n in range(self.small + 1):
            yield from (graph for graph, _ in generate.graph_classes(KINDS[self.variant], n))

    def random_graphs(self) -> Iterator[ChainGraph]:
        """Mostly sparse graphs, as dense ones have few independences."""
        for _ in range(self.random):
            n = self.rng.randint(min(max(self.small + 1, 3), self.large), self.large)
            kind = KINDS[self.variant]
            if self.variant == "undirected" and self.rng.random() < 0.25:
                kind = "chordal-graphs"
            yield generate.random_graph(kind, n, self.rng, self.rng.uniform(1, 5) / n)


Generator = Callable[[Plan], Iterator[Case]]


def graphs(plan: Plan) -> Iterator[Case]:
    """Cases of one graph."""
    for graph in plan.small_graphs():
        yield from plan.versions(plan.case([graph]))
    for graph in plan.random_graphs():
        yield plan.disguised(plan.case([graph]))


@cache
def _triples(n: int) -> list[tuple[list[int], ...]]:
    """Every statement on n vertices once, by number, with the shortest first."""
    found = (
        tuple([v for v in range(n) if roles[v] == role] for role in range(3))
        for roles in product(range(4), repeat=n)
    )
    return sorted((t for t in found if t[0] and t[0] < t[1]), key=lambda t: sum(map(len, t)))


def _all_statements(names: list[str]) -> list[Triple]:
    return [
        tuple([tuple([names[v] for v in s]) for s in triple]) for triple in _triples(len(names))
    ]


def separations(plan: Plan) -> Iterator[Case]:
    """Cases of a graph and a statement. Those of one graph come together, and share it."""
    for graph in plan.small_graphs():
        for k, case in enumerate(plan.versions(plan.case([graph]))):
            for triple in _all_statements(case.graphs[0].vertices):
                yield case._replace(statements=(arranged(triple, plan.shuffled) if k else triple,))
    for graph in plan.random_graphs():
        case = plan.disguised(plan.case([graph]))
        for k in range(STATEMENTS):
            triple = _random_statement(case.graph, plan, borderline=k % 2 == 0)
            yield case._replace(statements=(triple,))


def _random_statement(graph: ChainGraph, plan: Plan, borderline: bool) -> Triple:
    """A borderline C is one vertex away from a minimal separator, so that one route decides."""
    rng, n = plan.rng, len(graph)
    for _ in range(_DRAWS):
        order = plan.shuffled(range(n))
        i = min(rng.choice((1, 1, 1, 2, 3)), n - 1)
        j = min(i + rng.choice((1, 1, 1, 2, 3)), n)
        a, b, c = order[:i], order[i:j], order[j : rng.randint(j, n)]
        if not borderline:
            break
        ancestral = ancestral_set(graph, a + b)
        separator = [v for v in order[j:] if v in ancestral]  # it separates if any set does
        if not search(graph, a, b, separator).route:
            for v in separator.copy():
                if not search(graph, a, b, fewer := [w for w in separator if w != v]).route:
                    separator = fewer
            c = plan.shuffled(sorted(set(separator) ^ set(plan.shuffled(order[j:])[:1])))
            break
    return tuple([tuple([graph.variables[v] for v in part]) for part in (a, b, c)])


def pairs(plan: Plan) -> Iterator[Case]:
    """Cases of two graphs: with one skeleton, where the arrows decide, or an edge apart."""
    for graph in plan.small_graphs():
        n, lines = len(graph), [(a, "--", b) for a, _, b in graph.edges()]
        skeleton = generate.encode(ChainGraph(graph.variables, lines))
        codes = generate.codes_of_kind(KINDS[plan.variant], n, skeleton).tolist()
        alike = (generate.decode(n, code) for code in codes)
        for other in chain(alike, smaller_graphs(graph, graph.variables)):
            plain = plan.case([graph, other])
            yield plain
            yield plan.disguised(plan.case(plan.shuffled([graph, other])))
    for graph in plan.random_graphs():
        other = largest_chain_graph(graph) if plan.variant == "chain" else graph
        for _ in range(_MOVES):
            if equivalent(graph, changed := _reoriented(other, plan)):
                other = changed
        for second in (other, _reoriented(other, plan)):
            yield plan.disguised(plan.case([graph, second]))


def _reoriented(graph: ChainGraph, plan: Plan) -> ChainGraph:
    """The graph with one edge's marks changed, if some such change makes no directed cycle."""
    edges = graph.edges()
    for k in plan.shuffled(range(len(edges))):
        a, _, b = edges[k]
        forms = [(a, "->", b), (b, "->", a), *[(a, "--", b)] * (plan.variant == "chain")]
        edge = plan.rng.choice([form for form in forms if form != edges[k]])
        with suppress(InputError):
            return ChainGraph(graph.variables, [*edges[:k], edge, *edges[k + 1 :]])
    return graph


def implications(plan: Plan) -> Iterator[Case]:
    """Cases of premises and a conclusion, which is fixed up to a renaming of the variables.

    Up to three variables they are any statements, and beyond that elementary ones. A random case
    takes all its statements from one graph's model, where they often imply each other. For
    distributions, the terms of Ingleton's inequality get each further premise.
    """

    def case(n: int, statements: Iterable[Triple]) -> Case:
        return plan.disguised(plan.case([ChainGraph(generate.letters(n))], statements))

    def triple(statement: Statement) -> Triple:
        return statement.a, statement.b, statement.c

    for n in range(2, plan.small + 1):
        variables = generate.letters(n)
        pool = _all_statements(list(variables))
        if n > 3:
            pool = list(map(triple, elementary_statements(variables)))
        goals = {(frozenset(map(len, goal[:2])), len(goal[2])): goal for goal in pool}.values()
        for count in range(MOST_PREMISES + 1):
            for given, goal in product(combinations(pool, count), goals):
                yield case(n, [*given, goal])
    large = plan.large
    if plan.variant == "probabilistic":
        large = 4  # where every implication is decided
        if plan.small >= 4:
            ingleton = [triple(parse_statement(s)) for s in ("a⊥b", "c⊥d|a", "c⊥d|b", "c⊥d")]
            for extra in map(triple, elementary_statements(generate.letters(4))):
                yield case(4, [extra, *ingleton])
    for _ in range(plan.random):
        holding: list[Statement] = []
        while len(holding) < 2:
            holding = list(model(generate.random_graph("chain-graphs", large, plan.rng)))
        yield case(large, map(triple, plan.shuffled(holding)[: plan.rng.randint(2, 6)]))
