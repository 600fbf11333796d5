"""Graphs, imsets and certificates in Jupyter: a picture where one is quick and legible."""

from base64 import b64encode
from html import escape
from typing import Any

from imsets.algebra import Imset
from imsets.certificates.certificate import Certificate
from imsets.drawing.render import figure_of, render
from imsets.graphs import ChainGraph
from imsets.runtime.errors import InputError, Undecided

_MAX_VARIABLES = 100
_MAX_SIZE = 300  # which lets in the lattice of 6 variables


def mimebundle(subject: ChainGraph | Imset | Certificate) -> dict[str, Any]:
    """What Jupyter shows, by media type.

    >>> sorted(mimebundle(ChainGraph("ab")))
    ['image/svg+xml', 'text/plain']
    """
    text = subject.explain() if isinstance(subject, Certificate) else subject.text(24)
    bundle, svg = {"text/plain": text}, _svg(subject)
    if svg and isinstance(subject, ChainGraph):
        return bundle | {"image/svg+xml": svg.decode()}
    image = f'<img src="data:image/svg+xml;base64,{b64encode(svg).decode()}">' if svg else ""
    return bundle | {"text/html": f'<pre style="white-space: pre-wrap">{escape(text)}</pre>{image}'}


def _svg(subject: ChainGraph | Imset | Certificate) -> bytes:
    if len(subject.variables) > _MAX_VARIABLES:
        return b""
    try:
        figure = figure_of(subject)
    except (InputError, Undecided):  # nothing to draw, or too much
        return b""
    return render(figure, "svg") if figure.size <= _MAX_SIZE else b""
