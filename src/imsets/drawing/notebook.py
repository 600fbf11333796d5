"""Graphs, imsets and certificates in Jupyter: typeset, with a picture if that is quick."""

import re
from base64 import b64encode
from html import escape
from typing import Any

from imsets.algebra import Imset
from imsets.certificates.certificate import Certificate
from imsets.certificates.explain import BRIEF, brief
from imsets.certificates.latex import Writer
from imsets.drawing.render import figure_of, render
from imsets.graphs import Graph
from imsets.runtime.errors import InputError, Undecided

_MAX_VARIABLES = 100
_MAX_SIZE = 300  # which lets in the lattice of 6 variables
_TAME = re.compile(r"[\w .+/-]+")  # names that mean nothing to Markdown, HTML or MathJax


class _Markdown(Writer):
    display = "\n$$\\begin{aligned}\n%s\n\\end{aligned}$$\n"

    def prose(self, text: str) -> str:
        return re.sub(r"[^\w ,]|_", lambda sign: f"&#{ord(sign[0])};", text)

    def text(self, name: str) -> str:
        return name.replace(" ", "\N{NO-BREAK SPACE}").replace("_", r"}\_\textit{")


def mimebundle(subject: Graph | Imset | Certificate) -> dict[str, Any]:
    """What Jupyter shows, by media type.

    >>> from imsets import ChainGraph
    >>> sorted(mimebundle(ChainGraph("ab")))
    ['image/svg+xml', 'text/plain']
    """
    text = subject.explain() if isinstance(subject, Certificate) else subject.text(24)
    bundle, svg = {"text/plain": text}, _svg(subject)
    if svg and isinstance(subject, Graph):
        return bundle | {"image/svg+xml": svg.decode()}
    image = f'<img src="data:image/svg+xml;base64,{b64encode(svg).decode()}">' if svg else ""
    # Jupyter shows one type only, and prefers HTML. Markdown can hold formulas and a picture.
    lines = subject.explanation() if isinstance(subject, Certificate) else [[subject]]
    graphs = [part for line in lines for part in line if isinstance(part, Graph)]
    if all(_TAME.fullmatch(name) for owner in (subject, *graphs) for name in owner.variables):
        body = _Markdown(subject.variables, 3 * BRIEF).body(brief(lines, BRIEF))
        return bundle | {"text/markdown": f"{body}\n\n{image}"}
    return bundle | {"text/html": f'<pre style="white-space: pre-wrap">{escape(text)}</pre>{image}'}


def _svg(subject: Graph | Imset | Certificate) -> bytes:
    if len(subject.variables) > _MAX_VARIABLES:
        return b""
    try:
        figure = figure_of(subject)
        return render(figure, "svg") if figure.size <= _MAX_SIZE else b""
    except (InputError, Undecided):  # nothing to draw, too much, or no extra `draw`
        return b""
