"""The functions of `imsets.graphs`, made to take any graph that `read_graph` takes."""

from collections.abc import Callable
from functools import wraps
from typing import Any, Concatenate, ParamSpec, TypeVar, get_args

from imsets.algebra import Imset
from imsets.formats import read_graph
from imsets.formats.latent import observed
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

P = ParamSpec("P")
T = TypeVar("T")


def _reading(
    function: Callable[Concatenate[ChainGraph, P], T], whole: bool = False
) -> Callable[Concatenate[Any, P], T]:
    """Read each argument that is declared to be a `ChainGraph`.

    `whole` marks a question about the whole model, which can have no latent variables.
    """
    hints = function.__annotations__
    graphs = {name for name, hint in hints.items() if ChainGraph in (hint, *get_args(hint))}

    def read(name: str, value: Any) -> Any:
        if name not in graphs or isinstance(value, Imset | None):
            return value
        return observed(read_graph(value)) if whole else read_graph(value)

    @wraps(function)
    def wrapper(*args: Any, **kwargs: Any) -> T:
        named = {name: read(name, value) for name, value in kwargs.items()}
        return function(*map(read, hints, args), **named)

    wrapper.__module__ = __name__  # where pickle finds it
    return wrapper


active_route = _reading(separation.active_route)
characteristic_imset = _reading(characteristic.characteristic_imset, whole=True)
characteristic_value = _reading(characteristic.characteristic_value, whole=True)
chordless_cycle = _reading(chordal.chordless_cycle)
clique_separators = _reading(primes.clique_separators)
closure_graph = _reading(moral.closure_graph)
complexes = _reading(complexes_module.complexes)
count_minimal_triangulations = _reading(triangulations.count_minimal_triangulations)
distinguishing_statement = _reading(complexes_module.distinguishing_statement, whole=True)
equivalent = _reading(complexes_module.equivalent, whole=True)
equivalent_dag = _reading(chordal.equivalent_dag, whole=True)
essential_graph = _reading(merging.essential_graph, whole=True)
is_feasible = _reading(merging.is_feasible)
largest_chain_graph = _reading(merging.largest_chain_graph, whole=True)
merge = _reading(merging.merge)
mergings = _reading(merging.mergings)
meta_arrows = _reading(merging.meta_arrows)
minimal_triangulations = _reading(triangulations.minimal_triangulations)
model = _reading(model_module.model, whole=True)
moral_graph = _reading(moral.moral_graph)
prime_components = _reading(primes.prime_components)
separated_all = _reading(batch.separated_all)
separated = _reading(separation.separated)
standard_imset = _reading(standard.standard_imset, whole=True)
triangulation_imset = _reading(standard.triangulation_imset, whole=True)
