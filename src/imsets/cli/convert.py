"""`imsets convert`: a graph in another format."""

from argparse import ArgumentParser, Namespace

from imsets.cli.common import add_graph, graph_of, report
from imsets.formats import format_graph, write_graph
from imsets.formats.latent import latent_of


def configure(parser: ArgumentParser) -> None:
    add_graph(parser, "graph")
    parser.add_argument("-o", "--output", metavar="FILE", help="write here, and not to the screen")
    parser.add_argument(
        "--to", metavar="FORMAT", help="text, dot, graphml or adjacency (by FILE's extension)"
    )


def run(args: Namespace) -> int:
    graph = graph_of(args, args.graph)
    if args.output in (None, "-"):
        text = format_graph(graph, args.to or "text").removesuffix("\n")
    else:
        write_graph(graph, args.output, args.to)
        text = f"{len(graph):,} vertices and {len(graph.edges()):,} edges written to {args.output}"
    data = {"variables": list(graph.variables), "arrows": graph.arrows(), "lines": graph.lines()}
    if latent := latent_of(graph):
        data["latent"] = list(latent)
    report(args, data, [text])
    return 0
