"""Structure learning in one call, from a file, a DataFrame or local scores."""

import os
from collections.abc import Iterable, Mapping
from typing import Any

from imsets.formats.jkl import is_jkl, parse_scores
from imsets.formats.table import Table
from imsets.learning.exact import Rational
from imsets.learning.problem import Learned
from imsets.learning.scores import LocalScore, TableScore
from imsets.learning.search import optimum
from imsets.learning.tiers import Order, TieredFamily, UnorderedFamily
from imsets.polytope.family import Arrow
from imsets.runtime.errors import InputError
from imsets.runtime.files import FilePath, read_text, source_name


def default_time_limit(max_parents: int | None, given: float | None = None) -> float:
    """Seconds, unless given. A search with no bound may be hopeless, so it gives up sooner."""
    if given is not None:
        return given
    return 60.0 if max_parents is None else 600.0


def read_scores(path: FilePath) -> TableScore:
    """The local scores of a `.jkl` file."""
    return TableScore(*parse_scores(read_text(path), source_name(path)))


def local_score(
    data: Any,
    score: str | None = None,
    *,
    equivalent_sample_size: Rational | float | str | None = None,
    **reading: Any,
) -> LocalScore:
    """The score "bic" (the default), "aic", "bdeu", "k2" or "gaussian-bic", or listed scores.

    `data` is a CSV or `.jkl` file, a DataFrame, a `Dataset`, {child: {parents: score}} or a
    `LocalScore`. `reading` goes to `read_data`.

    >>> local_score({"a": {(): -2}, "b": {(): -3, "a": -1}})("b", ["a"])
    Exact(-1)
    """
    if isinstance(data, str | os.PathLike):
        text, source = read_text(data), source_name(data)
        if is_jkl(text, source):
            data = TableScore(*parse_scores(text, source))
        else:
            data = Table(text, source, clean=False)
    elif isinstance(data, Mapping):
        data = TableScore.of(data)
    if isinstance(data, LocalScore):
        _refuse(
            "local scores", score=score, equivalent_sample_size=equivalent_sample_size, **reading
        )
        return data
    from imsets.algebra.dataset import Dataset, Measurements
    from imsets.formats.data import read_data, read_measurements
    from imsets.learning.data_scores import DataScore, score_name
    from imsets.learning.gaussian import GaussianScore

    # The name comes first, before the data can be refused for another cause.
    gaussian = score_name(score := score or "bic", equivalent_sample_size) == GaussianScore.name
    if isinstance(data, Measurements if gaussian else Dataset):
        _refuse("data that has been read", **reading)
    elif gaussian:
        _refuse(
            "gaussian-bic", **{key: reading.pop(key, None) for key in ("discrete", "spellings")}
        )
        data = read_measurements(data, **reading)
    else:
        data = read_data(data, **reading)
    return GaussianScore(data) if gaussian else DataScore(data, score, equivalent_sample_size)


def _refuse(what: str, **options: object) -> None:
    for option, value in options.items():
        if value not in (None, (), []):
            raise InputError(f"the option {option.replace('_', '-')} does not apply to {what}")


def learn(
    data: Any,
    order: Order | None = None,
    score: str | None = None,
    *,
    no_order: bool = False,
    fixed: Iterable[Arrow] = (),
    forbidden: Iterable[Arrow] = (),
    max_parents: int | None = None,
    time_limit: float | None = None,
    **options: Any,
) -> Learned:
    """The DAG of highest score that follows the order, by default that of the columns.

    An item of `order` is a name, or a list of names that may come in any order. Edges are pairs
    (parent, child). `data`, `score` and `options` go to `local_score`. With `no_order`, all
    DAGs compete. After `time_limit` seconds (60, or 600 with `max_parents`; `math.inf` for no
    limit), `OutOfTime` is raised with the best graph found as `best`.

    >>> learn({"a": {(): -2, "b": -1}, "b": {(): -3, "a": -2.5}}, order=[["a", "b"]])
    Learned(graph=<ChainGraph b -> a>, score=-4.0, optimal=True)
    """
    scores = local_score(data, score, **options)
    family = family_of(scores, order, no_order, fixed, forbidden, max_parents)
    return optimum(scores, family, default_time_limit(max_parents, time_limit))


def family_of(
    score: LocalScore,
    order: Order | None,
    no_order: bool,
    fixed: Iterable[Arrow],
    forbidden: Iterable[Arrow],
    max_parents: int | None,
) -> TieredFamily:
    """The DAGs that these arguments of `learn` describe."""
    if isinstance(order, str | set | frozenset):
        raise InputError("the order is a list of names and tiers, such as ['a', ['b', 'c'], 'd']")
    if no_order and order is not None:
        raise InputError("give an order or --no-order, not both")
    family = UnorderedFamily if no_order else TieredFamily
    return family(score.variables if order is None else order, fixed, forbidden, max_parents)  # type: ignore[arg-type]
