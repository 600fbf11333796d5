"""m-separation from its definition by paths, and MAGs from theirs, without the product.

An edge is (a, mark, b). A graph is its vertices, its edges, and its latent and selected vertices.
"""

from itertools import combinations, product

import reference

ENDS = {"->": "->", "--": "--", "<->": ">>", "o->": "o>", "o-o": "oo", "o--": "o-"}


def steps(edges):
    """Each edge in both directions, as (from, mark there, mark at the other end, to)."""
    return [s for a, m, b in edges for s in ((a, *ENDS[m], b), (b, *ENDS[m][::-1], a))]


def ancestors(edges, vertices):
    found = set(vertices)
    while more := {a for a, mark, b in edges if mark == "->" and b in found} - found:
        found |= more
    return found


def m_separated(edges, a, b, given):
    """No path has all its colliders among the ancestors of `given`, and all else outside it.

    No arrowhead may meet a line.
    """
    opening, moves = ancestors(edges, given), steps(edges)

    def connects(path, entered):
        v = path[-1]
        return v == b or any(
            connects([*path, w], there == ">")
            for u, here, there, w in moves
            if u == v
            and w not in path
            and (v == a or (v in opening if entered and here == ">" else v not in given))
        )

    return not connects([a], False)


def chain_separated(edges, a, b, given):
    """Separation in the moral graph, once each bidirected edge is a hidden parent."""
    pairs = {(x, y) for x, mark, y in edges if mark != "<->"}
    pairs |= {(y, x) for x, mark, y in edges if mark == "--"}
    pairs |= {(f"{x} {y}", v) for x, mark, y in edges if mark == "<->" for v in (x, y)}
    graph = reference.Graph(frozenset({a, b, *given}.union(*pairs)), frozenset(pairs))
    assert reference.is_chain_graph(graph)
    return reference.separated(graph, (a,), (b,), tuple(given))


def elementary(vertices):
    for a, b in combinations(sorted(vertices), 2):
        yield from ((a, b, frozenset(c)) for c in reference.subsets(set(vertices) - {a, b}))


def model(vertices, edges, latent=(), selected=()):
    """The elementary statements about the observed vertices: by paths, where those define it."""
    lined = {v for a, mark, b in edges if mark == "--" for v in (a, b)}
    by_paths = not any(here == ">" and v in lined for v, here, _, _ in steps(edges))
    separated = m_separated if by_paths else chain_separated
    observed = set(vertices) - {*latent, *selected}
    return frozenset(
        (a, b, c) for a, b, c in elementary(observed) if separated(edges, a, b, c | set(selected))
    )


def _acyclic(edges):
    return not any(mark == "->" and b in ancestors(edges, [a]) for a, mark, b in edges)


def _graphs(vertices, marks):
    options = [
        [[], *([(b, "->", a) if m == "<-" else (a, m, b)] for m in marks)]
        for a, b in combinations(vertices, 2)
    ]
    return filter(_acyclic, ([e for some in chosen for e in some] for chosen in product(*options)))


def admgs(vertices):
    bidirected = list(_graphs(vertices, ["<->"]))
    return [dag + more for dag in _graphs(vertices, ["->", "<-"]) for more in bidirected]


def is_ancestral(edges):
    heads = [(v, w) for v, here, _, w in steps(edges) if here == ">"]
    lined = {v for a, mark, b in edges if mark == "--" for v in (a, b)}
    return not any(v in lined or v in ancestors(edges, [w]) for v, w in heads)


def mag_classes(vertices):
    """All maximal ancestral graphs, lines included, grouped by their models."""
    classes = {}
    for edges in filter(is_ancestral, _graphs(vertices, ["->", "<-", "<->", "--"])):
        found = model(vertices, edges)
        if len({(a, b) for a, b, _ in found}) + len(edges) == len(list(combinations(vertices, 2))):
            classes.setdefault(found, []).append(edges)
    return classes


def equivalent_mags(vertices, mag):
    """The ancestral graphs with this one's skeleton and model."""
    wanted = model(vertices, mag)
    options = [[(a, "->", b), (b, "->", a), (a, "<->", b), (a, "--", b)] for a, _, b in mag]

    def colliders(edges):  # which only saves time
        heads = [(v, w) for v, here, _, w in steps(edges) if here == ">"]
        return {(a, v, b) for v, a in heads for u, b in heads if u == v and (a, b) in apart}

    apart = {(a, b) for a, b, _ in wanted}
    own = colliders(mag)
    likely = [[]]
    for choices in options:
        longer = ([*edges, edge] for edges in likely for edge in choices)
        likely = [edges for edges in longer if colliders(edges) <= own and is_ancestral(edges)]
    return [
        edges for edges in likely if colliders(edges) == own and model(vertices, edges) == wanted
    ]


def shared_marks(graphs):
    """The mark at v on its edge to w, or a circle where the graphs differ."""
    marks = {}
    for v, here, _, w in (step for edges in graphs for step in steps(edges)):
        marks[v, w] = here if marks.get((v, w), here) == here else "o"
    return marks


def random_graph(rng, n, hidden=2, into_lines=True):
    """Vertices in levels, with lines inside a level, and arrows from lower levels."""
    vertices = rng.sample("abcdefgh"[:n], n)
    level = {v: rng.randrange(n if into_lines else 3) for v in vertices}
    if not into_lines:
        level = {v: x and 1 + i for i, (v, x) in enumerate(level.items())}
    edges, density, confounding = [], rng.uniform(0.2, 0.6), rng.uniform(0, 0.35)
    for a, b in combinations(sorted(vertices, key=level.get), 2):
        if rng.random() < density:
            edges.append((a, "--" if level[a] == level[b] else "->", b))
        if rng.random() < confounding and (into_lines or level[a]):
            edges.append((a, "<->", b))
    marked = rng.sample(vertices, rng.randrange(min(hidden, n - 2) + 1))
    cut = rng.randrange(len(marked) + 1)
    return vertices, edges, marked[:cut], marked[cut:]
