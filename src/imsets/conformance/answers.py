"""The forms of an answer: how each is read from JSON, compared with the right one, and shown.

Reading gives a canonical value, itself in the protocol's form, so equal answers compare equal.
"""

from collections import Counter
from collections.abc import Iterable
from itertools import combinations

from imsets.algebra.notation import quote, signed_sum
from imsets.certificates.certificate import Certificate
from imsets.conformance.cases import Case, Graph, Json
from imsets.graphs.chordal import chordless_cycle


class Malformed(Exception):
    """An answer does not have its task's form."""


def _require(condition: bool) -> None:
    if not condition:
        raise Malformed


def _items(value: Json, count: int | None = None) -> list[Json]:
    _require(isinstance(value, list | tuple) and count in (None, len(value)))
    return list(value)


def _names(value: Json, count: int | None = None) -> list[str]:
    names = _items(value, count)
    _require(all(isinstance(name, str) for name in names))
    return names


def read_set(value: Json) -> tuple[str, ...]:
    """A set of names, sorted. Raises `Malformed`."""
    return tuple(sorted(set(_names(value))))


def braces(names: Iterable[str]) -> str:
    """A set of names, for people."""
    return "{" + ",".join(map(quote, names)) + "}"


class Form:
    """A kind of answer. `shape` completes "the answer is not ..."."""

    shape: str

    def read(self, answer: Json) -> Json:
        """The canonical value. Raises `Malformed`."""
        raise NotImplementedError

    def symptom(self, case: Case, answer: Json, expected: Json) -> str | None:
        """What is wrong, in words that like failures share; None if nothing is."""
        raise NotImplementedError

    def text(self, value: Json) -> str:
        """A canonical value, for people."""
        raise NotImplementedError

    def expectation(self, value: Json) -> str:
        """A right answer, for people."""
        return self.text(value)

    def refutation(self, case: Case, answer: Json) -> Certificate | None:
        """A proof against a wrong answer, where that of a right one would not show the fault."""
        return None


class YesOrNo(Form):
    """Whether something has a property, which `word` names."""

    shape = "true or false"

    def __init__(self, word: str) -> None:
        self.word = word

    def read(self, answer: Json) -> Json:
        _require(isinstance(answer, bool))
        return answer

    def symptom(self, case: Case, answer: Json, expected: Json) -> str | None:
        return None if answer == expected else f"wrongly says {self.text(answer)}"

    def text(self, value: Json) -> str:
        return self.word if value else f"not {self.word}"


class OneGraph(Form):
    """A graph that is unique. It is not assumed to be a chain graph."""

    shape = 'a graph: {"vertices": [...], "arrows": [[a, b], ...], "lines": [[a, b], ...]}'
    further: tuple[str, ...] = ()  # lists of pairs that it may have too

    def read(self, answer: Json) -> Json:
        keys = ("arrows", "lines", *self.further)
        _require(isinstance(answer, dict) and answer.keys() <= {"vertices", *keys})
        value: dict[str, Json] = {"vertices": read_set(answer.get("vertices"))}
        for key in keys:
            order = sorted if key in ("lines", "bidirected") else list
            value[key] = sorted({tuple(order(_names(e, 2))) for e in _items(answer.get(key, []))})
        return value

    def symptom(self, case: Case, answer: Json, expected: Json) -> str | None:
        if answer == expected:
            return None
        if answer["vertices"] != expected["vertices"]:
            return "has other vertices"
        found, right = (
            {frozenset(edge[::2]) for edge in Graph(**g).edges_with_marks()}
            for g in (answer, expected)
        )
        if found != right:
            return "lacks an edge" if right - found else "has an edge too many"
        return self._wrong_mark(answer, expected)

    def _wrong_mark(self, answer: Json, expected: Json) -> str:
        if set(answer["arrows"]) - set(expected["arrows"]):
            return "has a wrong arrow"
        return "has a line in place of an arrow"

    def text(self, value: Json) -> str:
        return str(Graph(**value))


class AncestralGraph(OneGraph):
    """A MAG or a PAG. It is not assumed to be one."""

    shape = 'a graph with only "vertices", "arrows", "lines", "bidirected" and "circles"'
    further = ("bidirected", "circles")

    def read(self, answer: Json) -> Json:
        value = super().read(answer)
        tails = {*value["arrows"], *value["lines"], *(line[::-1] for line in value["lines"])}
        _require(tails.issuperset(value["circles"]))
        return value

    def _wrong_mark(self, answer: Json, expected: Json) -> str:
        circles = set(answer["circles"])
        found, right = (
            {*g["arrows"], *g["bidirected"], *(edge[::-1] for edge in g["bidirected"])}
            for g in (answer, expected)
        )
        if found != right:
            return "has a wrong arrowhead" if found - right else "lacks an arrowhead"
        if circles - set(expected["circles"]):
            return "has a circle in place of a tail"
        return "has a wrong tail"


class Triangulation(OneGraph):
    """Any minimal triangulation: chordal, and not so without any one of its added edges.

    If some added edges can be spared, then a single one can. An edge of a chordal graph can be
    spared exactly when the common neighbours of its ends are a clique.
    """

    def expectation(self, value: Json) -> str:
        return f"for example {self.text(value)}"

    def symptom(self, case: Case, answer: Json, expected: Json) -> str | None:
        vertices, lines = answer["vertices"], set(answer["lines"])
        if vertices != expected["vertices"] or not set(vertices) >= {v for e in lines for v in e}:
            return "has other vertices"
        if answer["arrows"] or any(a == b for a, b in lines):
            return "has an arrow or a loop"
        given = {tuple(sorted(line)) for line in case.graphs[0].lines}
        if given - lines:
            return "lacks an edge"
        graph = Graph(**answer).chain_graph
        if chordless_cycle(graph):
            return "is not chordal"
        adjacent = graph.adjacent
        for a, b in map(graph.variables.indices, lines - given):
            if all(v in adjacent[w] for v, w in combinations(adjacent[a] & adjacent[b], 2)):
                return "is not minimal"
        return None


class Primes(Form):
    """Components and separators in any order. The empty separators may all be left out."""

    shape = '{"components": [[...], ...], "separators": [[...], ...]}'

    def read(self, answer: Json) -> Json:
        keys = ("components", "separators")
        _require(isinstance(answer, dict) and answer.keys() == set(keys))
        components, separators = (sorted(map(read_set, _items(answer[key]))) for key in keys)
        return {"components": [part for part in components if part], "separators": separators}

    def symptom(self, case: Case, answer: Json, expected: Json) -> str | None:
        if answer["components"] != expected["components"]:
            return "has wrong components"
        found = answer["separators"]
        right = [part for part in expected["separators"] if part or () in found]
        if set(found) != set(right):
            return "has wrong separators"
        return None if found == right else "has a separator with the wrong multiplicity"

    def text(self, value: Json) -> str:
        return "; ".join(f"{key} {' '.join(map(braces, v)) or 'none'}" for key, v in value.items())


class SetFunction(Form):
    """An imset, as sets with values. Only sets of `least` or more variables are compared."""

    shape = "an imset: [[set, integer], ...]"

    def __init__(self, least: int = 0) -> None:
        self.least = least

    def read(self, answer: Json) -> Json:
        values: Counter[tuple[str, ...]] = Counter()
        for entry in _items(answer):
            names, value = _items(entry, 2)
            _require(type(value) is int or (type(value) is float and value.is_integer()))
            values[read_set(names)] += int(value)
        kept = [(key, value) for key, value in values.items() if value and len(key) >= self.least]
        return sorted(kept, key=lambda entry: (len(entry[0]), entry[0]))

    def symptom(self, case: Case, answer: Json, expected: Json) -> str | None:
        if answer == expected:
            return None
        found, right = ({key: abs(value) for key, value in u} for u in (answer, expected))
        return "has a wrong sign" if found == right else "has a wrong value"

    def text(self, value: Json) -> str:
        return signed_sum(((v, f"δ{braces(names)}") for names, v in value), len(value), None)
