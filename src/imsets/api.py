"""The functions of `imsets.graphs`, made to take any graph that `read_graph` takes."""

from collections.abc import Callable, Iterable, Iterator
from functools import wraps
from inspect import signature
from typing import Any, Concatenate, ParamSpec, TypeVar, cast

from imsets.algebra import Imset, Statement
from imsets.formats import GraphLike, read_chain_graph
from imsets.graphs import (
    ChainGraph,
    batch,
    characteristic,
    chordal,
    merging,
    moral,
    primes,
    separation,
    standard,
    triangulations,
)
from imsets.graphs import complexes as complexes_module
from imsets.graphs import model as model_module
from imsets_verify import DEFAULT_LIMIT

P = ParamSpec("P")
T = TypeVar("T")


def _reading(
    function: Callable[Concatenate[ChainGraph, P], T],
) -> Callable[Concatenate[GraphLike, P], T]:
    """The same function, but that its first argument, `graph`, is read."""

    @wraps(function)
    def wrapper(graph: GraphLike, *args: Any, **kwargs: Any) -> T:
        return function(read_chain_graph(graph, function.__name__), *args, **kwargs)

    first, *others = (old := signature(function)).parameters.values()
    shown = old.replace(parameters=[first.replace(annotation=GraphLike), *others])
    vars(wrapper)["__signature__"] = shown  # for `help`
    wrapper.__module__ = __name__  # where pickle finds it
    return cast("Callable[Concatenate[GraphLike, P], T]", wrapper)


def characteristic_imset(source: Imset | GraphLike, limit: int = DEFAULT_LIMIT) -> Imset:
    """The characteristic imset of a graph, or of a standard imset."""
    source = source if isinstance(source, Imset) else read_chain_graph(source, "this imset")
    return characteristic.characteristic_imset(source, limit)


def characteristic_value(
    source: Imset | GraphLike, names: Iterable[str], limit: int = DEFAULT_LIMIT
) -> int:
    """The value of the characteristic imset at one set."""
    source = source if isinstance(source, Imset) else read_chain_graph(source, "this imset")
    return characteristic.characteristic_value(source, names, limit)


def distinguishing_statement(first: GraphLike, second: GraphLike) -> Statement | None:
    """A statement that holds in just one of two graphs, or None if they are equivalent."""
    return complexes_module.distinguishing_statement(
        read_chain_graph(first), read_chain_graph(second)
    )


def equivalent(first: GraphLike, second: GraphLike) -> bool:
    """Whether two graphs have the same model."""
    return complexes_module.equivalent(read_chain_graph(first), read_chain_graph(second))


def mergings(graph: GraphLike, larger: GraphLike | None = None) -> Iterator[merging.Merging]:
    """Feasible mergings that lead to `larger`, by default the largest equivalent chain graph."""
    return merging.mergings(
        read_chain_graph(graph, "merging"),
        None if larger is None else read_chain_graph(larger, "merging"),
    )


active_route = _reading(separation.active_route)
chordless_cycle = _reading(chordal.chordless_cycle)
clique_separators = _reading(primes.clique_separators)
closure_graph = _reading(moral.closure_graph)
complexes = _reading(complexes_module.complexes)
count_minimal_triangulations = _reading(triangulations.count_minimal_triangulations)
equivalent_dag = _reading(chordal.equivalent_dag)
essential_graph = _reading(merging.essential_graph)
is_feasible = _reading(merging.is_feasible)
largest_chain_graph = _reading(merging.largest_chain_graph)
merge = _reading(merging.merge)
meta_arrows = _reading(merging.meta_arrows)
minimal_triangulations = _reading(triangulations.minimal_triangulations)
model = _reading(model_module.model)
moral_graph = _reading(moral.moral_graph)
prime_components = _reading(primes.prime_components)
separated_all = _reading(batch.separated_all)
separated = _reading(separation.separated)
standard_imset = _reading(standard.standard_imset)
triangulation_imset = _reading(standard.triangulation_imset)
