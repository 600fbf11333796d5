"""Families of cases, graded by size. A case is named by an integer, so shards are small."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from random import Random
from typing import Any, Generic, TypeVar

import numpy as np

from imsets.graphs import generate_codes as coded
from imsets.graphs import mixed_codes
from imsets.graphs.generate import (
    MIXED_KINDS,
    Listed,
    code_groups,
    codes_of_kind,
    count_graphs,
    decode,
    encode,
    is_of_kind,
    markov_keys,
    noun,
    random_graph,
    validate_kind,
    validate_request,
)
from imsets.graphs.shrink import smaller_admgs, smaller_graphs

T = TypeVar("T")

# The names of some cases, and for each the number of cases that it stands for.
Group = tuple[list[int], list[int]]

# The most vertices listed in full unless asked: labelled or by Markov class, and by isomorphism.
_EXHAUSTIVE = {
    "undirected-graphs": (6, 8),
    "chordal-graphs": (6, 8),
    "dags": (5, 7),
    "chain-graphs": (5, 6),
    "mags": (4, 5),
    "admgs": (4, 4),
}
_ALL_TWINS = 4  # up to this size a representative is compared with its whole class


class Family(ABC, Generic[T]):
    """The cases of each size, in a fixed order. Conjectures on equal families share one pass."""

    smallest: int = 1

    @abstractmethod
    def exhaustive_size(self, wanted: int | None) -> int:
        """The largest size to list in full, given what the user asked for."""

    @abstractmethod
    def total(self, n: int) -> int:
        """The number of names in the groups of size n."""

    @abstractmethod
    def groups(self, n: int) -> Iterator[Group]:
        """The cases of size n, the smallest first, in groups that are best kept in one shard."""

    @abstractmethod
    def build(self, n: int, name: int) -> T:
        """The case with this name."""

    @abstractmethod
    def sampler(self) -> Callable[[int, Random], T] | None:
        """The function that draws a case of a given size, if there is one."""

    @abstractmethod
    def describe(self, sizes: range) -> str:
        """These sizes of the family, in words."""

    def describe_all(self, sizes: range) -> str:
        """Every case of these sizes, in words."""
        return f"all {self.describe(sizes)}"

    def validate(self, n: int) -> None:
        """Refuse, before any work, a size that cannot be listed."""
        return None

    def smaller(self, case: T) -> Iterable[T]:
        """The members of the family that a counterexample may shrink to."""
        return ()

    def twins(self, case: T) -> Iterable[T]:
        """Some cases that this one stands for, on which a predicate must give the same answer."""
        return ()


def span(sizes: range) -> str:
    """`4`, or `1 to 4`."""
    return str(sizes[0]) if len(sizes) == 1 else f"{sizes[0]} to {sizes[-1]}"


@dataclass(frozen=True)
class Graphs(Family[Listed]):
    """The graphs of a kind: all labelled ones, or one of each class.

    Giving `up_to` declares that the predicate is constant on the classes. Unless `audit` is off,
    the sweep tests that declaration on other members of each class.

    >>> Graphs("dags", up_to="isomorphism").total(4)
    31
    """

    kind: str
    up_to: str | None = None
    audit: bool = True

    def __post_init__(self) -> None:
        validate_kind(self.kind, self.up_to)

    def exhaustive_size(self, wanted: int | None) -> int:
        labelled, unlabelled = _EXHAUSTIVE[self.kind]
        usual = {"isomorphism": unlabelled, "both": max(unlabelled, 6)}
        return usual.get(self.up_to or "", labelled) if wanted is None else wanted

    def total(self, n: int) -> int:
        return count_graphs(self.kind, n, self.up_to)

    def groups(self, n: int) -> Iterator[Group]:
        for codes, sizes in code_groups(self.kind, n, self.up_to):
            yield codes.tolist(), sizes.tolist()

    def build(self, n: int, name: int) -> Listed:
        return decode(n, name, self.kind)

    def sampler(self) -> Callable[[int, Random], Listed]:
        return lambda n, rng: random_graph(self.kind, n, rng)

    def describe(self, sizes: range) -> str:
        return f"{noun(self.kind)} on {span(sizes)} vertices"

    def describe_all(self, sizes: range) -> str:
        how = {"isomorphism": ", up to isomorphism", "markov": ", up to Markov equivalence"}
        how["both"] = ", up to isomorphism and Markov equivalence"
        return super().describe_all(sizes) + how.get(self.up_to or "", "")

    def validate(self, n: int) -> None:
        validate_request(self.kind, n, self.up_to)

    def smaller(self, case: Listed) -> Iterable[Listed]:
        variants = smaller_admgs(case) if self.kind in MIXED_KINDS else smaller_graphs(case)
        return (graph for graph in variants if is_of_kind(graph, self.kind))

    def twins(self, case: Listed) -> Iterable[Listed]:
        if self.up_to is None or not self.audit:
            return ()
        n = len(case)
        code, members = self._class_of(n, case)
        others = members[members != code]
        if n > _ALL_TWINS and len(others):
            others = others[[Random(code).randrange(len(others))]]
        return [decode(n, other, self.kind) for other in sorted(set(others.tolist()))]

    def _class_of(self, n: int, case: Listed) -> tuple[int, coded.Codes]:
        """The code of a graph, and those of its copies and of the graphs equivalent to it."""
        if self.kind == "admgs":
            arrows, bidirected = (
                coded.images(part, coded.orders(n)).astype(object)
                for part in mixed_codes.encode(case)
            )
            copies = arrows + (bidirected << mixed_codes.ABOVE)
            return copies[0], copies
        code = sum(mixed_codes.encode(case)) if self.kind == "mags" else encode(case)
        parts = [] if self.up_to == "markov" else [coded.images(code, coded.orders(n))]
        if self.up_to != "isomorphism":
            codes, keys = _markov_keys(self.kind, n, code | coded.reverse(code))
            parts.append(codes[keys == keys[codes.searchsorted(code)]])
        return code, np.concatenate(parts)


@lru_cache(maxsize=1)
def _markov_keys(kind: str, n: int, skeleton: int) -> tuple[coded.Codes, coded.Codes]:
    codes = codes_of_kind(kind, n, skeleton)
    return codes, markov_keys(kind, n, skeleton, codes)


@dataclass(frozen=True)
class Cases(Family[T]):
    """Any other family: `cases(n)` lists those of size n, in the same order in every process.

    `description` has `{}` where the sizes go, and so has `listing`, which replaces it if `cases`
    lists only some. Sizes past `exhaustive` are drawn by `sample` and shrunk by `variants`, or left
    out if there is no `sample`.

    >>> Cases("numbers below 2^n for n = {}", lambda n: range(2**n)).total(3)
    8
    """

    description: str
    cases: Callable[[int], Iterable[T]]
    smallest: int = 1
    exhaustive: int = 1 << 30
    sample: Callable[[int, Random], T] | None = None
    variants: Callable[[T], Iterable[T]] | None = None
    listing: str | None = None

    def exhaustive_size(self, wanted: int | None) -> int:
        return self.exhaustive if wanted is None else min(wanted, self.exhaustive)

    def total(self, n: int) -> int:
        return len(_listed(self.cases, n))

    def groups(self, n: int) -> Iterator[Group]:
        return (([k], [1]) for k in range(self.total(n)))

    def build(self, n: int, name: int) -> T:
        case: T = _listed(self.cases, n)[name]
        return case

    def sampler(self) -> Callable[[int, Random], T] | None:
        return self.sample

    def describe(self, sizes: range) -> str:
        return self.description.replace("{}", span(sizes))

    def describe_all(self, sizes: range) -> str:
        return (self.listing or f"all {self.description}").replace("{}", span(sizes))

    def smaller(self, case: T) -> Iterable[T]:
        return self.variants(case) if self.variants else ()


@lru_cache(maxsize=4)
def _listed(cases: Callable[[int], Iterable[Any]], n: int) -> list[Any]:
    return list(cases(n))
