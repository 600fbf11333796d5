"""The envelope of a certificate, and the choice of the rule for its kind.

A kind is `family` or `family.name`. Each family is a module here with `KINDS`, which maps a kind
to `check(variables, claim, proof, budget) -> Verdict`, and `OPTIONS`, which maps each part of its
claims that can be given separately to a line of help.
"""

from functools import cache, partial
from importlib import import_module
from types import ModuleType
from typing import Any

from .reading import Budget, Refusal, Rejected, Unreadable, fields, strings, variables_named
from .verdict import Verdict

FORMAT = "imsets-certificate"
VERSION = 1
DEFAULT_LIMIT = 1_000_000
FAMILIES = ("separation", "equivalence", "cone", "facet", "polytope")


@cache
def family(name: str) -> ModuleType:
    """The module of one of `FAMILIES`."""
    return import_module(f".{name}", __package__)


def kinds() -> list[str]:
    """The kinds of all families."""
    return [kind for name in FAMILIES for kind in family(name).KINDS]


def check(document: Any, limit: int = DEFAULT_LIMIT) -> Verdict:
    """Return what the certificate proves, or raise `Rejected`, `Unreadable` or `TooLarge`."""
    try:
        verdict = _check(document, Budget(limit))
    except RecursionError:  # no rule recurses, but quoting a value in a message does
        raise Unreadable("not a certificate: it is nested too deeply") from None
    return verdict._replace(kind=document["kind"], recheck=partial(check, document, limit))


def _check(document: Any, budget: Budget) -> Verdict:
    if type(document) is not dict or document.get("format") != FORMAT:
        raise Unreadable(f'not a certificate: it lacks "format": "{FORMAT}"')
    version = document.get("version")
    if type(version) is not int or version != VERSION:
        raise Unreadable(f"this checker reads version {VERSION}, not version {version!r:.20}")
    _, _, kind, names, claim, proof = fields(
        document, "format", "version", "kind", "variables", "claim", "proof"
    )
    name = kind.partition(".")[0] if type(kind) is str else None
    if name not in FAMILIES or kind not in family(name).KINDS:
        raise Rejected(f"unknown kind {kind!r:.60}")
    variables = variables_named(tuple(strings(names)))
    try:
        verdict: Verdict = family(name).KINDS[kind](variables, claim, proof, budget)
    except Refusal as refusal:
        if refusal.about is None:
            raise
        raise type(refusal)(str(refusal).replace("{}", variables.text(refusal.about))) from None
    return verdict
