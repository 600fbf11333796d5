"""LaTeX for certificates, imsets, graphs and statements.

The output is ASCII and needs only amsmath and the fonts of a minimal TeX. Formulas are set in the
line, where TeX can break them, since a decomposition may run over many pages.
"""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

from imsets.algebra import Block, Imset, Statement, Variables, parse_statement
from imsets.algebra.notation import QUOTED
from imsets.algebra.terms import blocks_of
from imsets.certificates.certificate import Certificate
from imsets.certificates.explain import Formula, Line, Names, Part, Sum
from imsets.graphs import ChainGraph
from imsets.runtime.errors import InputError, Undecided

MAX_CHARACTERS = 50_000_000
_PARAGRAPH = 5000  # TeX holds a paragraph in memory, so a long one is split

_PREAMBLE = r"""\documentclass{article}
\usepackage{amsmath}
\pagestyle{empty}
\begin{document}
"""
_INDEPENDENT = r"\mathrel{\perp\!\!\!\perp}"
_GREEK = "alpha beta gamma delta varepsilon zeta eta theta iota kappa lambda mu nu xi - pi rho "
_GREEK += "varsigma sigma tau upsilon varphi chi psi omega"
_CAPITALS = "Gamma Delta Theta Lambda Xi Pi Sigma Upsilon Phi Psi Omega"
_MATH = {
    **dict(zip("αβγδεζηθικλμνξοπρςστυφχψω", _GREEK.split(), strict=True)),
    **dict(zip("ΓΔΘΛΞΠΣΥΦΨΩ", _CAPITALS.split(), strict=True)),
    **{"·": "cdot", "×": "times", "≤": "le", "≥": "ge", "≠": "ne", "∅": "emptyset", "⊥": "perp"},
    **{"⟨": "langle", "⟩": "rangle", "→": "to", "←": "gets", "⊕": "oplus", "⊆": "subseteq"},
}
_TEXT = {
    **{sign: rf"\ensuremath{{\{name}}}" for sign, name in _MATH.items() if name != "-"},
    # Only the typewriter font has all of ASCII.
    **{sign: rf"\textup{{\ttfamily\char{ord(sign)}}}" for sign in '"$\\^`{}~'},
    **{sign: rf"\ensuremath{{{sign}}}" for sign in "<>|"},
    **{sign: "\\" + sign for sign in "#%&_"},
    **{"-": "-{}", "'": "'{}", "ß": r"\ss{}", "ø": r"\o{}", "Ø": r"\O{}", "æ": r"\ae{}"},
}
_ACCENTS = dict(zip("\u0300\u0301\u0302\u0303\u0308\u030a\u030c\u0327", "`'^~\"rvc", strict=True))
_MARKS = {"->": r"\to", "<-": r"\gets", "--": r"\mathrel{-}", "_||_": _INDEPENDENT}
_MARK_IN_PROSE = re.compile(rf"({QUOTED})|(?<= )(->|<-|--|_\|\|_)(?= )")


def latex(
    subject: Certificate | Imset | ChainGraph | Statement | str,
    standalone: bool = True,
    most: int | None = None,
) -> str:
    r"""A document for pdflatex or, without `standalone`, its body. A string is a statement.

    `most` cuts each sum and set to that many items.

    >>> print(latex("a _||_ b | c", standalone=False))
    $a \mathrel{\perp\!\!\!\perp} b \mid c$
    """
    subject = parse_statement(subject) if isinstance(subject, str) else subject
    if isinstance(subject, Certificate):
        writer = _Writer(subject.variables, most)
        paragraphs = (rf"\hangindent=2em {writer.line(line)}\par" for line in subject.explanation())
        body = "\n".join([r"\begin{flushleft}", *paragraphs, r"\end{flushleft}"])
    elif isinstance(subject, Imset | ChainGraph | Statement):
        names = subject.names if isinstance(subject, Statement) else subject.variables
        body = _Writer(Variables.of(names), most).line([subject])
        body = f"\\raggedright\n{body}" if standalone else body
    else:
        raise InputError(f"cannot write a {type(subject).__name__} as LaTeX")
    return f"{_PREAMBLE}{body}\n\\end{{document}}\n" if standalone else body


def escape(text: str) -> str:
    r"""Text that prints as itself. A character that pdflatex lacks prints as its code.

    >>> print(escape("50% é 队"))
    50\% \'{e} [U+961F]
    """
    return "".join(map(_character, unicodedata.normalize("NFC", text)))


def _character(sign: str) -> str:
    if sign in _TEXT or " " <= sign <= "~":
        return _TEXT.get(sign, sign)
    letter, *accents = list(unicodedata.normalize("NFD", sign))
    if letter.isascii() and letter.isalpha() and len(accents) == 1 and accents[0] in _ACCENTS:
        return f"\\{_ACCENTS[accents[0]]}{{{letter}}}"
    return f"[U+{ord(sign):04X}]"


class _Writer:
    def __init__(self, variables: Variables, most: int | None) -> None:
        self.variables, self.most, self.written = variables, most, 0
        self.symbols: dict[str, str] = {}
        # A subscript cannot be broken over lines, so it is used only if every set is short.
        self.subscripts = variables.are_letters or len(",".join(variables)) <= 50
        self.comma = ", " if self.subscripts else ",\\allowbreak\n"

    def line(self, parts: Line) -> str:
        """Prose, with each run of mathematics in one formula."""
        pieces, in_math, pending = [], False, 0
        for part in parts:
            for piece in [_prose(part)] if isinstance(part, str) else self.math(part):
                if pending > _PARAGRAPH and not isinstance(part, str):
                    pieces.append("$" * in_math + "\\par\n\\hangindent=2em \\quad ")
                    in_math, pending = False, 0
                if piece:
                    pieces.append("$" * (in_math == isinstance(part, str)) + piece)
                    in_math, pending = not isinstance(part, str), pending + len(piece)
                self.written += len(piece)
                if self.written > MAX_CHARACTERS:
                    raise Undecided(f"the LaTeX passes {MAX_CHARACTERS:,} characters; shorten it")
        return "".join(pieces) + "$" * in_math

    def math(self, part: Part) -> Iterable[str]:
        match part:
            case Formula():
                return [part.latex + " " * part.latex[-1:].isalpha()]
            case Names():
                return [self.set(part.names)]
            case Block():
                return self.sum([(part.weight, self.block(part))], 1)
            case Sum():
                blocks = blocks_of(self.variables, part.terms)
                return self.sum(((b.weight, self.block(b)) for b in blocks), part.count_blocks())
            case Imset():
                return self.sum(((v, self.identifier(s)) for s, v in part.items()), len(part))
            case Statement():
                given = rf" \mid {self.set(part.c)}" if part.c else ""
                return [f"{self.set(part.a)} {_INDEPENDENT} {self.set(part.b)}{given}"]
            case ChainGraph():
                edges = [f"{self.name(a)} {_MARKS[m]} {self.name(b)}" for a, m, b in part.edges()]
                alone = (v for v, row in zip(part.variables, part.adjacent, strict=True) if not row)
                items = [f"{{{item}}}" for item in (*edges, *map(self.name, alone))]
                return self.listed(items, len(items), ";\\allowbreak\\;\n")
        raise TypeError(f"no LaTeX for {type(part).__name__}")

    def name(self, name: str) -> str:
        if name not in self.symbols:
            plain = len(name) == 1 and name.isascii() and name.isalnum()
            font = "textrm" if name.isdecimal() else "textit"
            self.symbols[name] = name if plain else f"\\{font}{{{escape(name)}}}"
        return self.symbols[name]

    def listed(self, items: Iterable[str], count: int, separator: str) -> Iterator[str]:
        shown = count if self.most is None or count <= self.most + 1 else self.most
        for i, item in enumerate(islice(items, shown)):
            yield separator + item if i else item
        if shown < count:
            yield rf"{separator}\ldots\ (\text{{{count - shown:,} more}})"

    def set(self, names: Sequence[str]) -> str:
        if self.variables.are_letters:
            return "".join(map(self.name, names)) or r"\emptyset "
        items = self.listed(map(self.name, names), len(names), self.comma)
        return "".join(items) or r"\emptyset "

    def indexed(self, symbol: str, index: str) -> str:
        return f"{symbol}_{{{index}}}" if self.subscripts else symbol + " " + index

    def identifier(self, names: Sequence[str]) -> str:
        index = self.set(names)
        if names and not self.variables.are_letters:
            index = rf"\{{{index}\}}"
        return self.indexed(r"\delta", index)

    def block(self, block: Block) -> str:
        braced = not self.variables.are_letters
        a, b = (rf"\{{{self.set(s)}\}}" if braced and s[1:] else self.set(s) for s in block[1:3])
        given = rf" \mid {self.set(block.c)}" if block.c else ""
        return self.indexed("u", rf"\langle {a}{self.comma}{b}{given} \rangle")

    def sum(self, terms: Iterable[tuple[int, str]], count: int) -> Iterable[str]:
        def signed(i: int, value: int, symbol: str) -> str:
            sign = "- " if value < 0 else "+ " if i else ""
            return sign + (symbol if abs(value) == 1 else rf"{abs(value)}\,{symbol}")

        items = (signed(i, *term) for i, term in enumerate(terms))
        return self.listed(items, count, "\n" if count > 4 else " ") if count else ["0"]


def _prose(text: str) -> str:
    """Edge marks between names, as in a route, become symbols. Leading spaces indent."""
    pieces = iter(_MARK_IN_PROSE.split(text.replace("\n", " ")))
    written = escape(next(pieces))
    for name, mark, rest in zip(pieces, pieces, pieces, strict=True):
        written += (escape(name) if name else f"\\ensuremath{{{_MARKS[mark]}}}") + escape(rest)
    return re.sub(r"^  +", r"\\quad ", written)
