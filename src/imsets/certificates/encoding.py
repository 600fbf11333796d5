"""The pieces of the certificate format (verify/SPEC.md), to and from the library's objects."""

import json
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache, lru_cache
from itertools import chain
from typing import Any

from imsets.algebra import Statement, Variables
from imsets.algebra.terms import Indices, Term
from imsets.graphs.chain_graph import Adjacency, ChainGraph, once_per_graph
from imsets.graphs.decomposition import Ancestral, Compact, Explicit
from imsets.graphs.separation import Dependence

Case = Explicit | Ancestral | Compact | Dependence  # the proof of one statement of a graph


def encode_set(indices: Iterable[int]) -> str:
    """A set of numbers, such as `"0 2 5"`."""
    return " ".join(map(str, sorted(indices)))


def decode_set(text: str) -> list[int]:
    """The inverse of `encode_set`."""
    return list(map(int, text.split()))


def encode_statement(variables: Variables, statement: Statement) -> list[str]:
    """[A, B, C]."""
    return [encode_set(map(variables.index, s)) for s in (statement.a, statement.b, statement.c)]


def decode_statement(variables: Variables, sets: Sequence[str]) -> Statement:
    """The inverse of `encode_statement`."""
    return Statement(*(variables.named(decode_set(text)) for text in sets))


def _encode_rows(rows: Adjacency) -> list[str]:
    """`encode_set` for each row, several times faster."""
    return json.dumps(rows, separators=(" ", ":"))[2:-2].split("] [")[: len(rows)]


@once_per_graph
def _graph_rows(graph: ChainGraph) -> tuple[list[str], list[str]]:
    no_lines = [""] * len(graph)
    return _encode_rows(graph.parents), no_lines if graph.is_dag else _encode_rows(graph.neighbours)


@once_per_graph
def _set_encoder(graph: ChainGraph) -> Callable[[Indices], str]:
    """`encode_set`, with room to remember each vertex and its parents, which proofs repeat."""
    return lru_cache(3 * len(graph))(encode_set)


def encode_graph(graph: ChainGraph) -> dict[str, list[str]]:
    """The parents and the neighbours of each vertex."""
    parents, neighbours = _graph_rows(graph)
    return {"parents": parents.copy(), "neighbours": neighbours.copy()}


def decode_graph(variables: Variables, rows: dict[str, list[str]]) -> ChainGraph:
    """The inverse of `encode_graph`."""
    parents, neighbours = map(decode_set, rows["parents"]), map(decode_set, rows["neighbours"])
    return ChainGraph.from_indices(variables, parents, neighbours)


def encode_xors(xors: Mapping[int, Iterable[Iterable[int]]]) -> dict[str, Any]:
    """The fields `bits` and `xors` of a distribution in which each of bits 0, 1, ... is used."""
    bits = 1 + max([max(xor) for row in xors.values() for xor in row])
    return {"bits": str(bits), "xors": [[str(v), *map(encode_set, xors[v])] for v in sorted(xors)]}


def decode_xors(variables: Variables, rows: Iterable[Sequence[str]]) -> dict[str, list[list[int]]]:
    """The field `xors`, by name."""
    return {variables[int(row[0])]: list(map(decode_set, row[1:])) for row in rows}


def encode_terms(
    terms: Iterable[Term], text: Callable[[Indices], str] | None = None
) -> list[list[str] | dict[str, list[str]]]:
    """[weight, A, B, C, A', C', ...] for each term, or {"cut", "steps"} if it has a cut."""
    text = text or cache(encode_set)
    encoded: list[list[str] | dict[str, list[str]]] = []
    for weight, start, steps, cut in terms:
        pairs = list(map(text, chain.from_iterable(steps)))
        if cut:
            encoded.append({"cut": list(map(encode_set, cut)), "steps": pairs})
        else:
            b = tuple(sorted(set(start).difference(steps[0][1])))
            encoded.append([str(weight), pairs[0], text(b), *pairs[1:]])
    return encoded


def decode_terms(encoded: Iterable[Any]) -> list[Term]:
    """The inverse of `encode_terms`."""
    indices = cache(lambda text: tuple(decode_set(text)))

    def steps(texts: list[str]) -> list[tuple[Indices, Indices]]:
        return list(zip(map(indices, texts[::2]), map(indices, texts[1::2]), strict=True))

    def term(value: Any) -> Term:
        if isinstance(value, dict):
            return Term(1, (), steps(value["steps"]), steps(value["cut"])[0])
        weight, a, b, c, *later = value
        return Term(int(weight), tuple(sorted(indices(b) + indices(c))), steps([a, c, *later]))

    return list(map(term, encoded))


def encode_case(graph: ChainGraph, case: Case) -> dict[str, Any]:
    """A case of the kind `separation`."""
    text = _set_encoder(graph)
    match case:
        case Explicit(less, terms):
            return {"less": encode_set(less), "terms": encode_terms(terms, text)}
        case Ancestral(terms):
            return {"ancestral": encode_terms(terms, text)}
        case Compact(dag, terms):
            return {"triangulation": _graph_rows(dag)[0].copy(), "terms": encode_terms(terms, text)}
        case Dependence(route, xors):
            return {"route": list(map(str, route)), **encode_xors(xors)}


def decode_case(variables: Variables, case: dict[str, Any]) -> Case:
    """The inverse of `encode_case`."""
    if "route" in case:
        xors = {int(row[0]): list(map(decode_set, row[1:])) for row in case["xors"]}
        return Dependence(list(map(int, case["route"])), xors)
    if "ancestral" in case:
        return Ancestral(decode_terms(case["ancestral"]))
    if "less" in case:
        return Explicit(tuple(decode_set(case["less"])), decode_terms(case["terms"]))
    rows = {"parents": case["triangulation"], "neighbours": [""] * len(variables)}
    return Compact(decode_graph(variables, rows), decode_terms(case["terms"]))


def to_json(value: Any, indent: str = "") -> str:
    """JSON in ASCII, with each list of strings on one line."""
    inner = indent + " "
    if isinstance(value, dict) and value:
        rows = [f"{inner}{_inline(key)}: {to_json(item, inner)}" for key, item in value.items()]
        return "{\n" + ",\n".join(rows) + f"\n{indent}}}"
    if isinstance(value, list) and value and isinstance(value[0], list | dict):
        return "[\n" + ",\n".join([inner + to_json(item, inner) for item in value]) + f"\n{indent}]"
    return _inline(value)


_inline = json.JSONEncoder(separators=(",", ":"), check_circular=False).encode
