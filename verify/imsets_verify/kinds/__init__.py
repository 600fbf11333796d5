"""Which rules prove which claim, and how a claim is printed and matched.

A new kind needs a function, and a row in `KINDS`. Its module is loaded only when it is used.
"""

from collections.abc import Callable

from ..reading.text import Claim


class Kind:
    """The kind a.b or b is checked by `b(variables, claim, proof, budget) -> Verdict` in `module`.

    A claim given separately asks for the last kind that is `obvious` for it. `options` are a line
    of help for each part of a claim that no earlier kind has.
    """

    def __init__(self, module: str, obvious: Callable[[Claim], object], **options: str) -> None:
        self.module, self.obvious, self.options = module, obvious, options


def _count(claim: Claim, option: str) -> int:
    return len(claim.get(option, ()))


def _outcome(claim: Claim, outcomes: str) -> bool:
    return any(outcome in outcomes.split() for outcome in claim.get("outcome", ()))


KINDS = {
    "separation": Kind(
        "graphs",
        lambda c: True,
        graph="the graph; give it twice for an equivalence",
        statement="the statement, once for each in the certificate",
    ),
    "equivalence": Kind("graphs", lambda c: _count(c, "graph") > 1 and "statement" not in c),
    "cone.membership": Kind(
        "cone",
        lambda c: c.get("imset") or c.get("outcome"),
        imset="the imset; for a comparison, twice and in order",
        outcome="one of combinatorial, not-combinatorial, not-structural, equal, subset, "
        "superset, incomparable, least, same-model, perfect, not-perfect",
    ),
    "cone.comparison": Kind(
        "cone",
        lambda c: _count(c, "imset") > 1 or _outcome(c, "equal subset superset incomparable"),
    ),
    "cone.model": Kind("cone", lambda c: c.get("imset") and "statement" in c),
    "cone.least": Kind(
        "cone", lambda c: (c.get("graph") and c.get("imset")) or _outcome(c, "least same-model")
    ),
    "cone.perfect": Kind(
        "perfect",
        lambda c: (
            _outcome(c, "perfect not-perfect")
            or (c.get("graph") and _outcome(c, "combinatorial not-combinatorial not-structural"))
        ),
    ),
    "cone.closure": Kind("cone", lambda c: "given" in c, given="a premise, once for each"),
    "cone.semigraphoid": Kind("axioms", lambda c: False),
    "entropy.closure": Kind(
        "gluing", lambda c: "open" in c, open="a statement that a closure leaves open; repeats"
    ),
    "cone.implication": Kind("cone", lambda c: False),
    "entropy.implication": Kind(
        "gluing", lambda c: "then" in c, then="the conclusion of an implication"
    ),
    "polytope.optimum": Kind(
        "polytope",
        lambda c: c.keys() & {"family", "maximise", "minimise"},
        family="the ordered DAGs: 'a,b,c; fix a -> c; forbid b -> c; max-parents 2', "
        "or 'diagnosis M N'; or 'all-dags N', 'chordal N', 'skeleton on a,b,c; {a -- b}', "
        "'hull on a,b; {a -> b}; {}'",
        maximise="the objective that is maximised, written like a point",
        minimise="the objective that is minimised",
    ),
    "polytope.neighbours": Kind("polytope", lambda c: "family" in c and _count(c, "graph") > 1),
    "polytope.point": Kind(
        "polytope",
        lambda c: "point" in c or c.keys() == {"family"},
        point="the point, such as 'a,b = 1/2; a,b,c = 1'",
    ),
    "learning": Kind(
        "learning",
        lambda c: "data" in c or "score" in c,
        data="the file of data, or of local scores, that a graph was learned from",
        score="its score: bic, aic, k2, gaussian-bic, listed, or such as 'bdeu 10'",
    ),
    "facet": Kind(
        "polytope",
        lambda c: "function" in c,
        function="a facet's function, such as 'a,b = 1; a,b,c = 1'; repeats",
    ),
    "axioms.closure": Kind(
        "axioms",
        lambda c: "axioms" in c,
        axioms="the rules: semigraphoid, graphoid, compositional-graphoid, gaussoid, or a file",
        on="all the variables of a claim about axioms, such as a,b,c",
    ),
    "axioms.implication": Kind("axioms", lambda c: "axioms" in c and "then" in c),
    "inequality.shannon": Kind("inequalities", lambda c: False),
    "inequality.entropy": Kind(
        "inequalities",
        lambda c: "inequality" in c,
        inequality="a relation such as 'I(a;b) <= H(a)', whose conditions go in --given",
    ),
    "inequality.minimum": Kind(
        "inequalities",
        lambda c: "bound" in c or ("family" not in c and "(" in "".join(c.get("minimise", ()))),
        bound="the least value of an expression in H and I, such as 3/2",
    ),
}
OPTIONS = {option: text for kind in KINDS.values() for option, text in kind.options.items()}


def obvious_kind(claim: Claim) -> str:
    """The kind that these options ask for. A certificate must not choose what is claimed."""
    return next(name for name in reversed(KINDS) if KINDS[name].obvious(claim))
