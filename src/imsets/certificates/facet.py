"""Certificates that functions give facets of the cone, and the smallest face of an imset."""

from collections.abc import Iterable
from typing import Any

from imsets.algebra import Imset, Variables
from imsets.algebra.notation import json_integer
from imsets.algebra.triplets import Triplet, elementary_triplets, normal
from imsets.algebra.variables import WholeNames
from imsets.certificates.certificate import Certificate, Claim
from imsets.certificates.cone_models import ModelCertificate, imset_model
from imsets.certificates.encoding import decode_values, encode_masks, encode_vector
from imsets.certificates.explain import Formula, Line
from imsets.cone.faces import Face, independent
from imsets.cone.facets import Facet
from imsets.formats.vector import read_vector, vector_text
from imsets.runtime.budget import DEFAULT_TIME_LIMIT, Budget
from imsets.runtime.errors import InputError
from imsets.runtime.progress import track


class FacetCertificate(Certificate):
    """Each listed function gives a facet. It does not say that there are no others."""

    kind = "facet"

    @property
    def functions(self) -> list[Imset]:
        """The supermodular functions, as vectors."""
        functions = self.document["claim"]["functions"]
        return [Imset(self.variables, decode_values(self.variables, rows)) for rows in functions]

    def claim_texts(self, claim: Claim, known: Variables | None) -> dict[str, list[str]]:
        """A function may be a `Facet`, or in any form that `read_vector` takes."""
        texts = super().claim_texts(claim, known)
        if "function" in claim:
            sources = (m.function if isinstance(m, Facet) else m for m in claim["function"])
            texts["function"] = [
                vector_text(read_vector(m, known or WholeNames(self.variables))) for m in sources
            ]
        return texts

    def data(self) -> dict[str, Any]:
        """The functions, each as [[set, value], ...]."""
        functions = [[[list(s), json_integer(x)] for s, x in m.items()] for m in self.functions]
        return {"variables": list(self.variables), "holds": True, "functions": functions}

    def explanation(self) -> list[Line]:
        """The functions, and why each gives a facet."""
        rank = len(self.document["proof"]["bases"][0])
        return [
            ("Each m gives a facet ", Formula("<m, u> >= 0", r"\langle m, u \rangle \ge 0"), ":"),
            *((Formula("  m = ", "m = "), m) for m in self.functions),
            (f"It is supermodular, and is 0 on {rank} independent elementary imsets.",),
        ]


def prove_facets(facets: Iterable[Facet]) -> FacetCertificate:
    """A certificate that each of these is a facet.

    >>> from imsets.cone.facets import Facets
    >>> print(prove_facets([Facets(3)[0]]))
    Each m gives a facet <m, u> >= 0:
      m = δ{bc} + δ{abc}
    It is supermodular, and is 0 on 3 independent elementary imsets.
    """
    facets = list(facets)
    if len({facet.variables for facet in facets}) != 1:
        raise InputError("a certificate needs at least one facet, and all on the same variables")
    functions, bases = [], []
    for facet in track(facets, "facets"):
        functions.append(encode_vector(dict(enumerate(facet.values))))
        bases.append(list(map(encode_masks, _basis(facet))))
    return FacetCertificate.build(facets[0].variables, {"functions": functions}, {"bases": bases})


def _basis(facet: Facet) -> list[Triplet]:
    m, n = facet.values, len(facet.variables)
    if len(m) != 1 << n or any(value for mask, value in enumerate(m) if mask.bit_count() < 2):
        raise InputError("a facet has 2^n values, with 0 on sets of fewer than two variables")
    slacks = {
        (a, b, c): m[a | b | c] + m[c] - m[a | c] - m[b | c] for a, b, c in elementary_triplets(n)
    }
    basis = independent(triplet for triplet, slack in slacks.items() if not slack)
    if min(slacks.values(), default=0) < 0 or len(basis) != 2**n - n - 2:
        raise InputError(f"{facet.function.text(12)} is not an extreme supermodular function")
    return basis


def face_of(model: ModelCertificate, budget: Budget) -> Face:
    """The face that a model's elementary imsets generate."""
    statements = model.statements
    triplets = (normal(*statement.masks(model.variables)) for statement in statements)
    return Face(model.variables, statements, len(independent(triplets, budget)))


def smallest_face(
    imset: Any,
    *,
    variables: str | Iterable[str] | None = None,
    time_limit: float = DEFAULT_TIME_LIMIT,
) -> Face:
    """The smallest face that holds a structural imset, in any form that `read_imset` takes.

    >>> face = smallest_face("u<a,b|c> + u<a,c>")
    >>> face.dimension, len(face.model)
    (3, 4)
    """
    budget = Budget(time_limit)
    model = imset_model(imset, variables=variables, time_limit=time_limit)
    return face_of(model, budget)
