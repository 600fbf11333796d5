"""GraphML, XMLBIF and XDSL, by expat. Entities, which let a small file expand, are refused."""

import re
from collections.abc import Iterator
from functools import cache
from itertools import product
from typing import Any
from xml.etree.ElementTree import Element, SubElement, TreeBuilder, indent, tostring
from xml.parsers import expat

from imsets.algebra.notation import quote
from imsets.formats import common
from imsets.formats.common import error_at
from imsets.formats.hidden import LAYOUT_KEYS, VERTEX_KEYS, marked, marks_of
from imsets.formats.yed import Drawing
from imsets.graphs import Graph
from imsets.runtime.errors import InputError


class _Document:
    """A tree whose tags are in lower case and have no prefix."""

    def __init__(self, text: str, source: str, root: str) -> None:
        self.source = source
        self.line: dict[Element, int] = {}
        builder, parser = TreeBuilder(), expat.ParserCreate("utf-8")
        plain = cache(lambda tag: tag.rpartition(":")[2].lower())
        blank = text.count("\n", 0, len(text) - len(text.lstrip()))

        def start(tag: str, attributes: dict[str, str]) -> None:
            self.line[builder.start(plain(tag), attributes)] = blank + parser.CurrentLineNumber

        def entity(name: str, *_: object) -> None:
            line = blank + parser.CurrentLineNumber
            raise error_at(source, line, f"XML entities such as {quote(name)} are not read")

        parser.specified_attributes = parser.buffer_text = True
        parser.StartElementHandler = start
        parser.EndElementHandler = lambda tag: builder.end(plain(tag))
        parser.CharacterDataHandler = builder.data
        parser.EntityDeclHandler = parser.SkippedEntityHandler = entity
        try:
            parser.Parse(text.lstrip().encode(errors="surrogatepass"), True)
        except expat.ExpatError as error:
            cause = f"not well-formed XML: {expat.ErrorString(error.code)}"
            raise error_at(source, blank + error.lineno, cause) from None
        self.root = builder.close()
        if self.root.tag != root:
            raise self.error(self.root, f"expected <{root}>, not <{self.root.tag}>")

    def error(self, element: Element, cause: str) -> InputError:
        return error_at(self.source, self.line[element], cause)

    def only(self, parent: Element, tag: str) -> Element:
        found = parent.findall(tag)
        if len(found) != 1:
            raise self.error(parent, f"<{parent.tag}> needs one <{tag}>, and has {len(found)}")
        return found[0]

    def attribute(self, element: Element, name: str) -> str:
        if not (value := element.get(name)):
            raise self.error(element, f"<{element.tag}> has no {name}")
        return value


def _text(element: Element) -> str:
    return (element.text or "").strip()


def parse_xmlbif(text: str, source: str) -> Graph:
    """Read XMLBIF. A variable with no definition has no parents."""
    text = re.sub(r"<!-\s[^<>\n]*->", "", text)  # a comment, as pyAgrum 2.2.1 writes it
    document = _Document(text, source, "bif")
    declared, families = [], []
    for element in document.only(document.root, "network"):
        line = document.line[element]
        if element.tag == "variable":
            kind = element.get("TYPE", element.get("type", "")).lower()
            if kind in ("decision", "utility"):
                raise document.error(element, f"a {kind} node; only chance variables are read")
            declared.append((_text(document.only(element, "name")), line))
        elif element.tag in ("definition", "probability"):
            parents = [_text(given) for given in element.findall("given")]
            families.append((_text(document.only(element, "for")), parents, line))
        elif element.tag not in ("name", "property"):
            raise document.error(element, f"<{element.tag}> is not part of XMLBIF")
    return common.from_families(declared, families, source, None)


def parse_xdsl(text: str, source: str) -> Graph:
    """Read GeNIe's XDSL. A variable is named by its identifier."""
    document = _Document(text, source, "smile")
    for element in document.root.findall("dynamic"):
        raise document.error(element, "a dynamic network; unroll it, and save the result")
    families = []
    for node in document.only(document.root, "nodes"):
        if node.tag not in ("cpt", "deterministic", "noisymax", "noisyadder", "equation"):
            raise document.error(node, f"a {node.tag} node; only chance variables are read")
        parents = [name for item in node.findall("parents") for name in _text(item).split()]
        families.append((document.attribute(node, "id"), parents, document.line[node]))
    declared = [(name, line) for name, _, line in families]
    return common.from_families(declared, families, source, None)


def parse_graphml(text: str, source: str) -> Graph:
    """Read GraphML. Two opposite arrows are a line."""
    document = _Document(text, source, "graphml")
    graph = document.only(document.root, "graph")
    for element in graph.iter():
        if element.tag == "hyperedge" or (element.tag == "graph" and element is not graph):
            raise document.error(element, "hyperedges and nested graphs are not read")
    keys, drawing = _Keys(document.root), Drawing(document.root)
    data: dict[str, dict[str, str]] = {}
    for node in graph.findall("node"):
        if (name := document.attribute(node, "id")) in data:
            raise document.error(node, f"the node {quote(name)} is declared twice")
        data[name] = keys.data(node)
        if len(node) and "label" not in data[name]:
            data[name]["label"] = drawing.label(node)
    labels = {v: own.get("name") or own.get("label", "") for v, own in data.items()}
    names = common.display_names(data, labels)
    edges = common.stated_edges(_graphml_edges(document, graph, names, keys, drawing))
    hidden = marked(((names[v], own) for v, own in data.items()), source)
    return common.build(names.values(), edges, source, *hidden)


class _Keys:
    """The declared attributes that bear on the graph, and their defaults."""

    def __init__(self, root: Element) -> None:
        used = {"name", "label", *VERTEX_KEYS, *LAYOUT_KEYS, *common.EDGE_KEYS}
        self.names: dict[str | None, str] = {}
        self.defaults: dict[str, dict[str, str]] = {"node": {}, "edge": {}}
        for key in root.findall("key"):
            if (name := key.get("attr.name", key.get("id", "")).lower()) in used:
                self.names[key.get("id")] = name
                for default, tag in product(key.findall("default"), self.defaults):
                    if key.get("for", "all") in (tag, "all"):
                        self.defaults[tag][name] = _text(default)

    def data(self, element: Element) -> dict[str, str]:
        items = (item for item in element if item.tag == "data" and item.get("key") in self.names)
        return self.defaults[element.tag] | {self.names[i.get("key")]: _text(i) for i in items}


def _graphml_edges(
    document: _Document, graph: Element, names: dict[str, str], keys: _Keys, drawing: Drawing
) -> Iterator[tuple[str, str, bool, dict[Any, Any], str]]:
    for edge in graph.findall("edge"):
        a, b = document.attribute(edge, "source"), document.attribute(edge, "target")
        for name in a, b:
            if name not in names:
                raise document.error(edge, f"the node {quote(name)} is not declared")
        kind = (edge.get("directed") or document.attribute(graph, "edgedefault")).lower()
        if kind not in ("directed", "true", "1", "undirected", "false", "0"):
            raise document.error(
                edge, f"{common.excerpt(kind)} says neither directed nor undirected"
            )
        place = common.at(document.source, document.line[edge])
        directed = kind in ("directed", "true", "1")
        own: dict[Any, Any] = {}
        if len(edge) or keys.defaults["edge"] or drawing.default is not None:
            own |= keys.data(edge)
            if ends := drawing.ends(edge, place):
                own[common.ENDS] = ends
        yield names[a], names[b], directed, own, place


def graphml_text(graph: Graph) -> str:
    """GraphML, with the edges that `common.exported_edges` gives."""
    directed, edges = common.exported_edges(graph)
    root, hidden = (
        Element("graphml", xmlns="http://graphml.graphdrawing.org/xmlns"),
        marks_of(graph),
    )
    keys = [(mark, "node", "boolean") for mark in sorted(set(hidden.values()))]
    keys += [("type", "edge", "string")] * any(own for _, _, own in edges)
    for name, owner, kind in keys:
        SubElement(root, "key", {"id": name, "for": owner, "attr.name": name, "attr.type": kind})
    body = SubElement(root, "graph", edgedefault="directed" if directed else "undirected")
    for name in graph.variables:
        common.check_writable(name, "XML")
        node = SubElement(body, "node", id=name)
        if name in hidden:
            SubElement(node, "data", key=hidden[name]).text = "true"
    for a, b, own in edges:
        edge = SubElement(body, "edge", source=a, target=b)
        if own:
            SubElement(edge, "data", key="type").text = own["type"]
    indent(root)
    return '<?xml version="1.0" encoding="UTF-8"?>\n' + tostring(root, encoding="unicode") + "\n"
