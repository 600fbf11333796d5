"""Derivations from axioms, over elementary statements."""

from collections.abc import Iterable, Sequence
from math import perm
from typing import NamedTuple

from imsets.algebra.bits import members
from imsets.algebra.triplets import Triplet, dominates
from imsets.certificates.cone_models import SemigraphoidCertificate
from imsets.certificates.encoding import decode_triplets
from imsets.certificates.lean.source import CHECK, Source, fields, listed, rows

Pattern = tuple[int, int, Sequence[int]]  # the places of two variables, and of their condition


class Rule(NamedTuple):
    """On `size` distinct variables and given any others, the premises give some conclusion."""

    size: int
    premises: Sequence[Pattern]
    conclusions: Sequence[Pattern]


SEMIGRAPHOID = [Rule(3, [(0, 1, []), (0, 2, [1])], [end]) for end in ((0, 2, []), (0, 1, [2]))]

_INSTANCES = 25_000  # Lean tests this many instances of rules in about a minute
_MODELS = "∀ M, Closed rules M → (∀ s ∈ given, Has M s) →"


def _define_rules(source: Source, rules: Sequence[Rule], given: Iterable[Triplet]) -> None:
    def patterns(items: Sequence[Pattern]) -> str:
        return listed(fields(i, j, listed(ks)) for i, j, ks in items)

    source.use("models")
    texts = (fields(size, patterns(before), patterns(after)) for size, before, after in rules)
    source.define("rules", "List Rule", rows(texts))
    source.define("given", "List Statement", rows(map(source.statement, given)))


def _instances(rules: Sequence[Rule], n: int) -> int:
    return sum(perm(n, rule.size) << max(0, n - rule.size) for rule in rules)


def _define_tree(source: Source, statements: Iterable[Triplet]) -> None:
    """`tree`, a balanced search tree of these elementary statements."""

    def node(keys: list[tuple[int, ...]]) -> str:
        if not keys:
            return ".nil"
        given, a, b = keys[middle := len(keys) // 2]
        space = "\n    " if len(keys) > 3 else " "
        before, after = node(keys[:middle]), node(keys[middle + 1 :])
        return f"(.node {before}{space}{a} {b} {given:#x}{space}{after})"

    source.data("tree", "Tree", node(sorted({(c, *members(a | b)) for a, b, c in statements})))


def _given_step(given: Sequence[Triplet], e: Triplet) -> str:
    """The step that takes an elementary part of a premise."""
    place = next((i for i, premise in enumerate(given) if dominates(premise, e)), 0)
    a, b = (e[0], e[1]) if e[0] & given[place][0] else (e[1], e[0])
    return f".given {place} {members(a)[0]} {members(b)[0]} {e[2]:#x}"


def _closure(
    source: Source, rules: Sequence[Rule], statements: list[Triplet], steps: list[str]
) -> None:
    """The steps derive the statements; if Lean can test that they are closed, there are no more."""
    _define_tree(source, statements)
    source.data("steps", "List Step", rows([*steps, ".goal 0"]))
    named = (
        f"elementary {' '.join(source.names[v] for v in members(a | b))} {source.named(c)}"
        for a, b, c in statements
    )
    source.define("closure", "List Elementary", rows(named))
    if _instances(rules, len(source.names)) > _INSTANCES:
        source.theorem(
            "These statements follow from the rules. That no others do is not proved here.",
            f"{_MODELS}\n    ∀ s ∈ closure.map Elementary.statement, Has M s",
            f"fun _ closed has => derive_all closed has tree steps {CHECK}",
        )
        return
    source.use("closures")
    source.theorem(
        "Exactly these elementary statements, and their mirror images, follow from the rules.",
        f"∀ e : Elementary, e.On N →\n    (({_MODELS} M e) ↔\n"
        "    e ∈ closure ∨ ⟨e.b, e.a, e.K⟩ ∈ closure)",
        f"closure_exact tree steps {CHECK}",
    )


def semigraphoid(source: Source, certificate: SemigraphoidCertificate) -> None:
    """The closure of the premises under the semigraphoid axioms."""
    claim = certificate.document["claim"]
    given, statements = decode_triplets(claim["given"]), decode_triplets(claim["statements"])
    _define_rules(source, SEMIGRAPHOID, given)
    steps = []
    for e, reason in zip(statements, certificate.document["proof"]["reasons"], strict=True):
        if not reason:
            steps.append(_given_step(given, e))
            continue
        first, second = (statements[int(place)] for place in reason)
        ab, ac = first[0] | first[1], second[0] | second[1]
        x = [v for mask in (ab & ac, ab & ~ac, ac & ~ab) for v in members(mask)]
        steps.append(f".rule {int(e[2] != first[2])} {listed(x)} {first[2]:#x}")
    _closure(source, SEMIGRAPHOID, statements, steps)
