"""A refutation's distribution, written out as a probability table."""

import imsets_verify
from imsets.algebra.distribution import Distribution
from imsets.certificates.certificate import Certificate, library_errors, load_certificate
from imsets.certificates.separation import SeparationCertificate
from imsets.runtime.errors import InputError


def refutation_table(certificate: Certificate, item: int | None = None) -> Distribution:
    """The distribution in a refutation of any kind. `item` picks one of many statements, from 0.

    >>> from imsets import prove
    >>> table = refutation_table(prove("a -> c <- b", "a _||_ b | c"))
    >>> table.holds("a _||_ b"), table.holds("a _||_ b | c")
    (True, False)
    """
    if item is not None:
        if not isinstance(certificate, SeparationCertificate) or not 0 <= item < len(certificate):
            raise InputError("the certificate has no statement with that number")
        certificate = certificate[item]
    if isinstance(table := getattr(certificate, "distribution", None), Distribution):
        return table
    if (xors := getattr(certificate, "xors", None)) is None:
        what = "is a proof" if certificate.holds else "refutes its claim without a distribution"
        raise InputError(f"this certificate {what}, so it has no probability table")
    return Distribution.from_xors(certificate.variables, xors)


def certificate_in(text: str, limit: int = imsets_verify.DEFAULT_LIMIT) -> Certificate | None:
    """The checked certificate in a file's text, or None if that is no JSON with a proof in it."""
    if text.lstrip()[:1] != "{" or imsets_verify.FORMAT not in text:
        return None
    with library_errors():
        return load_certificate(imsets_verify.loads(text.encode()), limit=limit)
