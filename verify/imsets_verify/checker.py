"""The envelope of a certificate, and the call of the function for its kind."""

from collections.abc import Callable
from functools import lru_cache, partial
from importlib import import_module
from typing import Any

from .kinds import KINDS
from .kinds.claims import Verdict
from .reading import Unreadable, Variables, fields, strings
from .rules import Budget, Refusal, Rejected

FORMAT = "imsets-certificate"
DEFAULT_LIMIT = 1_000_000
# For each version, the reader of a document's kind, variables, claim and proof.
VERSIONS: dict[int, Callable[[Any], list[Any]]] = {
    1: lambda d: fields(d, "format", "version", "kind", "variables", "claim", "proof")[2:]
}
VERSION = max(VERSIONS)
_variables = lru_cache(maxsize=1)(Variables)  # successive certificates often have the same names


def check(document: Any, limit: int = DEFAULT_LIMIT) -> Verdict:
    """Return what the certificate proves, or raise `Rejected`, `Unreadable` or `TooLarge`."""
    try:
        verdict = _check(document, Budget(limit))
        return verdict._replace(kind=document["kind"], recheck=partial(check, document, limit))
    except RecursionError:  # no rule recurses, but quoting a value in a message does
        raise Unreadable("not a certificate: it is nested too deeply") from None


def _check(document: Any, budget: Budget) -> Verdict:
    if type(document) is not dict or document.get("format") != FORMAT:
        raise Unreadable(f'not a certificate: it lacks "format": "{FORMAT}"')
    version = document.get("version")
    if type(version) is not int or version not in VERSIONS:
        known = " or ".join(map(str, VERSIONS))
        raise Unreadable(f"this checker reads version {known}, not version {version!r:.20}")
    kind, names, claim, proof = VERSIONS[version](document)
    if type(kind) is not str or kind not in KINDS:
        raise Rejected(f"unknown kind {kind!r:.60}")
    variables = _variables(tuple(strings(names)))
    module = import_module(f"{__package__}.kinds.{KINDS[kind].module}")
    function: Callable[..., Verdict] = getattr(module, kind.rpartition(".")[2])
    try:
        return function(variables, claim, proof, budget)
    except Refusal as refusal:
        raise variables.naming(refusal) from None
