"""A case: one question, with the names and the order in which an implementation receives it.

`ChainGraph` forgets the order of its edges, and faults can depend on it, so cases keep theirs.
"""

from collections.abc import Callable, Iterable, Mapping
from typing import Any, NamedTuple

from imsets.algebra import Statement
from imsets.conformance.graph import Graph as Graph
from imsets.graphs import ChainGraph

Json = Any
Triple = tuple[tuple[str, ...], ...]  # A, B and C


class Case(NamedTuple):
    """`variant` is the class that an implementation declares, such as "dag" or "structural".

    An implication has one graph, without edges, for its variables, and its conclusion comes last.
    """

    task: str
    variant: str
    graphs: tuple[Graph, ...]
    statements: tuple[Triple, ...] = ()

    @property
    def graph(self) -> ChainGraph:
        """The first graph."""
        return self.graphs[0].chain_graph

    def input(self) -> dict[str, Json]:
        """The task's own fields of a request."""
        if self.task == "implication":
            *given, then = self.statements
            return {"variables": self.graphs[0].vertices, "given": given, "then": then}
        fields: dict[str, Json] = {"graph": self.graphs[0].to_json()}
        if len(self.graphs) > 1:
            fields["other"] = self.graphs[1].to_json()
        if self.statements:
            fields["statement"] = self.statements[0]
        return fields

    def request(self, number: int) -> dict[str, Json]:
        """The request that asks this case."""
        return {"id": number, "task": self.task, "class": self.variant, **self.input()}

    def described(self) -> list[tuple[str, str]]:
        """The input for people, as labels and text."""
        statements = [str(Statement(*triple)) for triple in self.statements]
        if self.task == "implication":
            return [("given", "; ".join(statements[:-1]) or "nothing"), ("then", statements[-1])]
        graphs = zip(("graph", "other"), map(str, self.graphs), strict=False)
        return [*graphs, *(("statement", text) for text in statements)]

    def renamed(self, names: Mapping[str, str]) -> "Case":
        """The same case, in the same order, under other names."""

        def rename(sets: Iterable[Iterable[str]]) -> Triple:
            return tuple([tuple([names[v] for v in part]) for part in sets])

        graphs = (
            Graph(map(names.__getitem__, g.vertices), rename(g.arrows), rename(g.lines))
            for g in self.graphs
        )
        return self._replace(graphs=tuple(graphs), statements=tuple(map(rename, self.statements)))

    def arranged(self, order: Callable[[Iterable[Any]], list[Any]]) -> "Case":
        """The same case with `order` applied wherever order means nothing."""
        graphs = [
            Graph(order(g.vertices), order(g.arrows), order(map(order, g.lines)))
            for g in self.graphs
        ]
        statements = [arranged(triple, order) for triple in self.statements]
        return self._replace(
            graphs=tuple(graphs), statements=(*order(statements[:-1]), *statements[-1:])
        )


def arranged(
    triple: Iterable[Iterable[str]], order: Callable[[Iterable[Any]], list[Any]]
) -> Triple:
    """The same statement with `order` applied to its sets and to its two sides."""
    a, b, c = [tuple(order(part)) for part in triple]
    return (*order((a, b)), c)
