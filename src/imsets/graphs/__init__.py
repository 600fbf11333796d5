"""Chain graphs and their standard imsets (Kashimura and Takemura), and hidden variables."""

from imsets.graphs.chain_graph import ChainGraph, Edge
from imsets.graphs.mixed import PAG, Graph, MixedGraph, build_graph

__all__ = ["PAG", "ChainGraph", "Edge", "Graph", "MixedGraph", "build_graph"]
