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
from imsets.learning.tiers import Order, TieredFamily
from imsets.polytope.family import Arrow
from imsets.runtime.errors import InputError
from imsets.runtime.files import FilePath, read_text, source_name


def default_time_limit(max_parents: int | None) -> float:
    """Seconds. A search with no bound may be hopeless, so it gives up sooner."""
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
    """The score "bic" (the default), "aic" or "bdeu" of data, or the scores that are listed.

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
    from imsets.algebra.dataset import Dataset
    from imsets.formats.data import read_data
    from imsets.learning.data_scores import DataScore, score_name

    score = score_name(score or "bic")  # before the data can be refused for another cause
    if isinstance(data, Dataset):
        _refuse("data that has been read", **reading)
    else:
        data = read_data(data, **reading)
    return DataScore(data, score, equivalent_sample_size)


def _refuse(what: str, **options: object) -> None:
    for option, value in options.items():
        if value not in (None, (), []):
            raise InputError(f"the option {option.replace('_', '-')} does not apply to {what}")


def learn(
    data: Any,
    order: Order | None = None,
    score: str | None = None,
    *,
    fixed: Iterable[Arrow] = (),
    forbidden: Iterable[Arrow] = (),
    max_parents: int | None = None,
    time_limit: float | None = None,
    **options: Any,
) -> Learned:
    """The DAG of highest score that follows the order, by default that of the columns.

    An item of `order` is a name, or a list of names that may come in any order. Edges are pairs
    (parent, child). `data`, `score` and `options` go to `local_score`. The result is proved
    optimal. After `time_limit` seconds (60, or 600 with `max_parents`; `math.inf` for no limit),
    `OutOfTime` is raised with the best graph found as `best`.

    >>> learn({"a": {(): -2, "b": -1}, "b": {(): -3, "a": -2.5}}, order=[["a", "b"]])
    Learned(graph=<ChainGraph b -> a>, score=-4.0, optimal=True)
    """
    if isinstance(order, str | set | frozenset):
        raise InputError("the order is a list of names and tiers, such as ['a', ['b', 'c'], 'd']")
    scores = local_score(data, score, **options)
    order = scores.variables if order is None else order
    time_limit = default_time_limit(max_parents) if time_limit is None else time_limit
    return optimum(scores, TieredFamily(order, fixed, forbidden, max_parents), time_limit)
