"""A user's own probability table as the counterexample to an implication."""

from collections.abc import Iterable
from itertools import chain

from imsets.algebra import Statement, Variables
from imsets.algebra.bits import mask_of
from imsets.algebra.distribution import Distribution
from imsets.algebra.notation import quote
from imsets.algebra.triplets import Triplet
from imsets.algebra.witnesses import Outcomes
from imsets.cone.graph_premise import statements_on
from imsets.formats.distribution import read_distribution
from imsets.graphs import ChainGraph
from imsets.graphs.markov import obeys
from imsets.runtime.errors import InputError
from imsets.runtime.files import FilePath


def own_table(source: Distribution | FilePath, variables: Variables) -> Distribution:
    """The marginal of a table, or of its file, on the variables."""
    table = source if isinstance(source, Distribution) else read_distribution(source)
    try:
        return table.marginal(variables)
    except InputError as error:
        raise InputError(f"the table needs a column for each variable: {error}") from None


def own_counterexample(
    source: Distribution | FilePath,
    variables: Variables,
    graph: ChainGraph | None,
    given: Iterable[Triplet],
    goal: Triplet,
    limit: int,
) -> Outcomes:
    """The table's marginal on the variables, or an error that says why it is no counterexample."""
    table = own_table(source, variables)
    witness = table.witness(variables)
    premises: Iterable[tuple[str, Triplet]] = (("the premise", t) for t in given)
    if graph is not None and not obeys(table, graph, limit):
        stated = statements_on(graph, mask_of(witness.on), limit)
        premises = chain(premises, (("the graph's statement", t) for t in stated))
    for what, triplet in premises:
        statement = Statement.from_masks(variables, *triplet)
        if found := table.violation(statement):
            values = ", ".join(f"{quote(name)}={quote(x)}" for name, x in found.values.items())
            raise InputError(
                f"the table is no counterexample: it breaks {what} {statement}, at {values}"
            )
    if table.holds(conclusion := Statement.from_masks(variables, *goal)):
        raise InputError(f"the table is no counterexample: the conclusion {conclusion} holds in it")
    return witness
