"""The kind "learning": a DAG has the best score in a family, for the data in the claim."""

from fractions import Fraction
from functools import cache
from typing import Any

from ..reading import Variables, brief, fields, positive, strings
from ..reading import learning as read
from ..reading.text import graph_items
from ..rules import NEW, Budget, Rejected
from ..rules import learning as rules
from ..rules.scores import ONE, Discrete, Gaussian, Score, members
from .claims import Verdict, arrows, each, require_same

SCORES = ("listed", "BIC", "AIC", "K2", "BDeu", "Gaussian BIC")
UNITS, TOLERANCE = 10**12, 10**6  # for data, the values in a score of 1, and the tolerance in them


def learning(variables: Variables, claim: Any, proof: Any, budget: Budget) -> Verdict:
    """The claim is {"family", "score", "prior", "data", "graph"}."""
    shape, name, weight, table, graph = fields(claim, "family", "score", "prior", "data", "graph")
    sets, cuts, scale, steps = fields(proof, "sets", "cuts", "scale", "steps")
    if name not in SCORES or (weight is None) == (name == "BDeu"):
        raise Rejected(f"the score must be one of {', '.join(SCORES)}, with a prior for BDeu alone")
    prior = None if weight is None else Fraction(*map(positive, strings(weight, 2)))
    family = read.read_family(variables, shape, budget)
    dag = read.read_masks(variables, strings(graph, len(variables.names)), budget)
    rules.require_member(family, dag, budget)
    data = read.read_data(variables, name, table, budget)
    lists = read.read_lists(variables, sets, budget)
    budget.spend(NEW * (size := read.repeated_text(data)), held=size)
    if isinstance(data, read.Listed):
        for v, scores in enumerate(data.scores):
            if dag[v] not in scores:
                raise Rejected("the parents of {} have no score", {v})
            rules.require_listed_cover(family, v, lists[v], scores, budget)
        target = sum(scores[parents] for scores, parents in zip(data.scores, dag, strict=True))
        line = f"this graph scores {Fraction(target, data.denominator)}, and no DAG scores more"
    else:
        score: Score
        if isinstance(data, read.Numbers):
            score = Gaussian(*data, budget)
        else:
            score = Discrete(name, prior, list(map(len, data.states)), data.columns, budget)
        for v, listed in enumerate(lists):
            rules.require_cover(family, v, listed, score, UNITS, budget)
        least = sum(score.least(v, parents) for v, parents in enumerate(dag)) * UNITS // ONE
        target = least + TOLERANCE
        whole, part = divmod(abs(rounded := round(Fraction(least * 10**4, UNITS))), 10**4)
        value = f"{'-' * (rounded < 0)}{whole}.{part:04}"
        line = f"this graph scores about {value}, and no DAG scores over 0.000001 more"
    rules.require_bound(
        lists, target, read.read_steps(variables, cuts, steps, budget), positive(scale), budget
    )
    title = name if prior is None else f"{name} {prior}"
    return _verdict(variables, claim, family, data, title, line, budget.limit)


def _verdict(
    variables: Variables,
    claim: Any,
    family: rules.Family,
    data: read.Data,
    score: str,
    line: str,
    limit: int,
) -> Verdict:
    contents, shape = cache(lambda: read.contents(variables, data)), claim["family"]

    def edges(rows: list[str]) -> list[str]:
        return arrows(variables, [variables.sets[text] for text in rows])

    def family_text() -> str:
        tiers = [variables.named(members(tier)) for tier in dict.fromkeys(family.tiers)]
        order = ",".join("{" + ",".join(tier) + "}" if tier[1:] else tier[0] for tier in tiers)
        bound = [] if shape["max_parents"] is None else [f"max-parents {family.most}"]
        kinds = ("fix", shape["fixed"]), ("forbid", shape["forbidden"])
        return "; ".join([order, *bound, *(f"{w} {a}" for w, rows in kinds for a in edges(rows))])

    def describe() -> list[str]:
        names, items = contents()
        listed = isinstance(data, read.Listed)
        source = "scores" if listed else "rows"
        return [
            f"among the DAGs {family_text()}",
            f"by the score {score}, for the {items.total()} {source} in this certificate",
            line,
            f"graph: {'; '.join(edges(claim['graph'])) or 'no edges'}",
            f"{source} of {','.join(names)}: "
            + "; ".join(item if listed else f"{k} of {item}" for item, k in items.items()),
        ]

    def match_data(text: str) -> None:
        names, items = read.given_contents(text, claim["score"], Budget(limit))
        own_names, own = contents()
        if names != own_names:
            sides = brief(names, ","), brief(own_names, ",")
            raise Rejected("claim mismatch: the data has {}, and the certificate {}".format(*sides))
        if items != own:
            counted = [{f"{k} of {item}" for item, k in side.items()} for side in (items, own)]
            require_same("data", *counted)

    def match_score(text: str) -> None:
        if text.lower().replace("-", " ") != score.lower():
            raise Rejected(f"claim mismatch: the certificate's score is {score:.100}")

    def match_family(text: str) -> None:
        require_same("family", read.family_items(text), read.family_items(family_text()))

    def match_graph(text: str) -> None:
        require_same("graph", graph_items(text) - set(variables.quoted), set(edges(claim["graph"])))

    tests = {"data": match_data, "score": match_score, "family": match_family, "graph": match_graph}
    matchers = {option: each(test) for option, test in tests.items()}
    # Any graph is the best of some family, so whoever gives the graph gives the constraints.
    constrained = shape["tiers"][1:] or any(shape["fixed"] + shape["forbidden"])
    premises = ["family"] if constrained or family.most < len(variables.names) - 1 else []
    return Verdict(
        (True,), describe, matchers, frozenset(premises), conclusions=frozenset(["graph"])
    )
