"""Proofs about every finite distribution p that obeys some statements: sums, and the gluing rule.

Glue marginals of p into a distribution q. A set is *shared* if p and q have the same marginal on
it. It is *even* if p's marginal on it is positive wherever q is, and its logarithm has the same
mean under p and q. Each method below is one step, and keeps these true:

- each statement in `Facts` holds in its distribution;
- each subset of a set in `shared` is shared, and so even, and each set in `even` is even;
- each imset that `bound` returns has <h, u> <= 0 for the entropy h of p, as elementary ones have.
"""

from collections.abc import Iterable, Sequence

from . import NEW, Budget, Rejected, Set, Statement
from .cone import require_sum
from .sums import Imset, Step, Term, add, add_statement, add_steps, imset_of, require_combinatorial


class Facts:
    """Statements that hold in one distribution, which has this `name`."""

    def __init__(self, name: str, statements: Iterable[Statement], budget: Budget) -> None:
        self.name, self.statements, self.budget = name, dict.fromkeys(statements), budget

    def require(self, statement: Statement) -> None:
        """It is one of them, or follows from one by symmetry, decomposition and weak union."""
        if statement in self.statements:
            return
        x, y, z = statement
        for a, b, c in self.statements:
            self.budget.spend(NEW + len(x) + len(y) + 2 * len(z))
            if c <= z and z - c - a <= b and ((x <= a and y <= b) or (x <= b and y <= a)):
                return
        raise Rejected(f"{{}} _||_ {{}} | {{}} is not known in {self.name}", x, y, z)

    def add(self, statement: Statement) -> None:
        """Keep a statement that has been shown to hold."""
        self.statements[statement] = None

    def imset(self, weighted: Iterable[tuple[int, Statement]]) -> Imset:
        """A sum of statements that hold, so that its product with the entropy is 0."""
        u: Imset = {}
        for weight, statement in weighted:
            self.require(statement)
            add_statement(u, statement, weight)
        return u

    def deduce(
        self,
        statement: Statement,
        known: Iterable[tuple[int, Statement]],
        bounds: Iterable[tuple[int, Imset]],
        terms: Iterable[Term],
    ) -> None:
        """The known statements add up to this one, the terms and the bounds, so all those are 0."""
        t = imset_of(statement)
        for weight, bound in bounds:
            self.budget.spend(sum(NEW + len(where) + weight.bit_length() // 64 for where in bound))
            for where, value in bound.items():
                add(t, where, weight * value)
        require_sum(self.imset(known), t, (1, terms))
        self.add(statement)


class Gluing:
    """q is the product of p(A | C) over the factors (A, C), on the variables of all the A."""

    def __init__(self, p: Facts, factors: Sequence[Step], budget: Budget) -> None:
        self.p, self.q, self.factors, self.budget = p, Facts("q", (), budget), factors, budget
        self.on = require_combinatorial(Term(1, frozenset(), factors))
        self.shared: list[Set] = [frozenset()]
        self.even: set[Set] = set()
        budget.spend(size := len(factors) * len(self.on), held=size)
        before: Set = frozenset()
        for a, c in factors:
            self._require_shared(c)
            self.shared.append(a | c)
            if before != c:
                self.q.add((a, before - c, c))
            before |= a

    def _is_shared(self, where: Set) -> bool:
        self.budget.spend(len(self.shared) * (1 + len(where)))
        return any(where <= other for other in self.shared)

    def _require_shared(self, where: Set) -> None:
        if not self._is_shared(where):
            raise Rejected("{} is not known to be shared", where)

    def _require_even(self, where: Set) -> None:
        if where not in self.even and not self._is_shared(where):
            raise Rejected("{} is not known to be even", where)

    def carry(self, statement: Statement, to: Facts) -> None:
        """A statement is about one marginal."""
        a, b, c = statement
        (self.q if to is self.p else self.p).require(statement)
        self._require_shared(a | b | c)
        to.add(statement)

    def share(self, statement: Statement) -> None:
        """Where a statement holds, the marginals on AC and BC determine that on ABC."""
        a, b, c = statement
        self.p.require(statement)
        self.q.require(statement)
        self._require_shared(a | c)
        self._require_shared(b | c)
        self.shared.append(a | b | c)

    def make_even(self, where: Set, statement: Statement) -> None:
        """p(ABC)·p(C) = p(AC)·p(BC) at every outcome."""
        a, b, c = statement
        self.p.require(statement)
        if where not in (corners := (a | b | c, a | c, b | c, c)):
            raise Rejected("{} is none of the four sets of its statement", where)
        for other in corners:
            if other != where:
                self._require_even(other)
        self.even.add(where)

    def bound(self, dag: Sequence[Step]) -> Imset:
        """u_G - u_Q, by Gibbs' inequality: the product of p(A | C) along G sums to at most 1."""
        if require_combinatorial(Term(1, frozenset(), dag)) != self.on:
            raise Rejected("the DAG is not on the variables that are glued, {}", self.on)
        for a, c in dag:
            self._require_even(c)
            self._require_even(a | c)
        self.budget.spend(sum(NEW + len(a) + len(c) for a, c in self.factors))
        u: Imset = {}
        add_steps(u, dag, 1)
        add_steps(u, self.factors, -1)
        return u
