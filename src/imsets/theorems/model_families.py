"""The models of an axiom system, and the structural and probabilistic ones, as families."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

import numpy as np

from imsets.algebra.model import Model
from imsets.algebra.triplets import elementary_triplets
from imsets.axioms import models
from imsets.axioms.rules import MODEL_KINDS
from imsets.formats.rules import Axioms, read_rules
from imsets.runtime.errors import InputError
from imsets.theorems.families import Family, Group, span


@dataclass(init=False, unsafe_hash=True)
class Models(Family[Model]):
    """The models of a kind, or of your own `axioms`, on the variables a, b, c and d.

    With `up_to="isomorphism"`, one stands for all that differ from it by a renaming. Unless
    `audit` is off, a sweep tests that the predicate agrees on all of those.

    >>> Models("graphoids").count(4), Models("graphoids", "isomorphism").count(4)
    (6482, 421)
    >>> [str(model) for model in Models(axioms="semigraphoid").all(2)]
    ['no statements', 'a _||_ b']
    """

    noun: str
    source: models.Source
    unlabelled: bool
    audit: bool

    def __init__(
        self,
        kind: str | None = None,
        up_to: str | None = None,
        audit: bool = True,
        *,
        axioms: Axioms | None = None,
    ) -> None:
        if up_to not in (None, "isomorphism"):
            raise InputError(f'for models, up_to is "isomorphism" or None, not {up_to!r}')
        if kind and kind in MODEL_KINDS and axioms is None:
            self.noun, self.source = kind.replace("-", " "), MODEL_KINDS[kind]
        elif kind is None and axioms is not None:
            self.noun, self.source = "models of the rules", read_rules(axioms)
        else:
            raise InputError(f"give either axioms or one of the kinds {', '.join(MODEL_KINDS)}")
        self.unlabelled, self.audit = up_to is not None, audit

    def count(self, n: int) -> int:
        """The number of models on n variables, or of their types."""
        return models.count(self.source, n, self.unlabelled)

    def all(self, n: int) -> Iterator[Model]:
        """The models on n variables, or one of each type, those with fewest statements first."""
        codes, _ = models.model_codes(self.source, n, self.unlabelled)
        return (self.build(n, int(code)) for code in codes)

    def exhaustive_size(self, wanted: int | None) -> int:
        return 1 << 30 if wanted is None else wanted  # none are drawn, so too large is refused

    def total(self, n: int) -> int:
        return self.count(n)

    def groups(self, n: int) -> Iterator[Group]:
        codes, sizes = models.model_codes(self.source, n, self.unlabelled)
        return (([int(code)], [int(size)]) for code, size in zip(codes, sizes, strict=True))

    def build(self, n: int, name: int) -> Model:
        return models.decode(n, name)

    def sampler(self) -> None:
        return None

    def describe(self, sizes: range) -> str:
        return f"{self.noun} on {span(sizes)} variables"

    def describe_all(self, sizes: range) -> str:
        return super().describe_all(sizes) + ", up to isomorphism" * self.unlabelled

    def validate(self, n: int) -> None:
        models.require_listable(n)

    def twins(self, case: Model) -> Iterable[Model]:
        if not (self.unlabelled and self.audit):
            return ()
        n = len(case.variables)
        code = sum(1 << i for i, t in enumerate(elementary_triplets(n)) if t in case.triplets)
        others = {int(image[0]) for image in models.images(np.array([code], np.uint64), n)}
        return [self.build(n, other) for other in sorted(others - {code})]
