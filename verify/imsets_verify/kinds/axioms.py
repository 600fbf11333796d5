"""The kinds "axioms.*", and "cone.semigraphoid": what follows from statements by given rules."""

from typing import Any

from ..reading import Variables, array, boolean, fields, integers
from ..reading.axioms import Masks, read_rule, read_rules_text, spell_rule, standard, system_of
from ..reading.cone import read_model
from ..reading.text import alternatives, read_set
from ..rules import Budget, Rejected, Statement
from ..rules.axioms import (
    Rule,
    Triplet,
    instance,
    ordered,
    parts,
    require_derivation,
    require_model,
)
from .claims import Matcher, Verdict, each, require_same, spell, statement_matcher

_PER_MEMBER = 60  # steps for the two semigraphoid instances that a member of a condition gives


class _Setting:
    """The rules, the premises and the variables of a claim."""

    def __init__(self, variables: Variables, rules: list[Rule], given: Any) -> None:
        self.variables, self.rules = variables, rules
        self.given = list(map(variables.statement, array(given)))

    def title(self) -> str:
        """The rules, in a few words."""
        return f"the {name} axioms" if (name := system_of(self.rules)) else "the rules below"

    def lines(self) -> list[str]:
        """The variables, the rules and the premises."""
        given = [spell(self.variables, statement) for statement in self.given] or ["nothing"]
        return [
            f"on {{{', '.join(self.variables.quoted)}}}, where a statement stands for its "
            "elementary parts, a small letter for one variable and a capital for a set",
            *(f"rule {spell_rule(rule)}" for rule in self.rules),
            *(f"given {text}" for text in given),
        ]

    def matchers(self) -> dict[str, Matcher]:
        """Tests of the rules, the premises and the variables."""

        def axioms(texts: list[str]) -> None:
            given = read_rules_text("\n".join(texts))
            require_same("axioms", standard(given), standard(self.rules))

        def on(text: str) -> None:
            require_same("variables", set(read_set(text)), set(self.variables.quoted))

        given = statement_matcher(self.variables, "premises", self.given)
        return {"axioms": axioms, "given": given, "on": each(on)}

    def premises(self, *asked: Statement) -> frozenset[str]:
        """A user's rules may derive more with spare variables, so those are a premise too."""
        named = {v for statement in (*self.given, *asked) for side in statement for v in side}
        spare = len(named) < len(self.variables.names) and not system_of(self.rules)
        return frozenset(["axioms", *["given"] * bool(self.given), *["on"] * spare])


def implication(variables: Variables, claim: Any, proof: Any, budget: Budget) -> Verdict:
    """The claim is {"rules", "given", "then", "holds"}; `then` lists alternatives."""
    rules, premises, conclusions, holds = fields(claim, "rules", "given", "then", "holds")
    setting = _Setting(variables, list(map(read_rule, array(rules))), premises)
    if not (then := list(map(variables.statement, array(conclusions)))):
        raise Rejected("an implication needs a conclusion")
    masks = Masks(variables, budget)
    given, goals = masks.triplets(setting.given), [[goal] for goal in masks.triplets(then)]
    if boolean(holds):
        require_derivation(
            given, masks.steps(setting.rules, *fields(proof, "steps")), goals, budget
        )
    else:
        model = set(masks.triplets(read_model(variables, *fields(proof, "model"))))
        require_model(setting.rules, len(variables.names), given, model, budget)
        if any(all(map(model.__contains__, parts(goal, budget))) for goal in goals):
            raise Rejected("the model does not break the conclusion")

    def describe() -> list[str]:
        verdict = "follows from" if holds else "does not follow from"
        return [
            f"the conclusion {verdict} {setting.title()}; this says nothing of distributions",
            "then " + " or ".join(spell(variables, statement) for statement in then),
            *setting.lines(),
        ]

    match = statement_matcher(variables, "conclusion", then)
    matchers = setting.matchers() | {"then": each(lambda text: match(alternatives(text)))}
    return Verdict((holds,), describe, matchers, setting.premises(*then))


def closure(variables: Variables, claim: Any, proof: Any, budget: Budget) -> Verdict:
    """The claim is {"rules", "given", "statements"}: what all models of the premises share."""
    rules, premises, listed = fields(claim, "rules", "given", "statements")
    setting = _Setting(variables, list(map(read_rule, array(rules))), premises)
    statements, masks = read_model(variables, listed), Masks(variables, budget)
    given, closed = masks.triplets(setting.given), masks.triplets(statements)
    steps, models = fields(proof, "steps", "models")
    require_derivation(given, masks.steps(setting.rules, steps), [closed], budget)
    extras = [set(masks.triplets(read_model(variables, more))) for more in array(models)]
    if not extras or set.intersection(*extras):
        raise Rejected("there must be models, and no further statement that they all have")
    for more in extras:
        require_model(setting.rules, len(variables.names), given, more.union(closed), budget)

    def describe() -> list[str]:
        return [
            f"under {setting.title()}, the closure has exactly {len(closed)} elementary statements",
            *setting.lines(),
            *(spell(variables, statement) for statement in statements),
        ]

    matchers = {"statement": statement_matcher(variables, "statements", statements)}
    return Verdict((True,), describe, setting.matchers() | matchers, setting.premises())


def _exchanged(rule: Rule, first: Triplet, second: Triplet, budget: Budget) -> list[Triplet]:
    """What the semigraphoid rule gives from these two, as its letters a, b, L and c are in them."""
    one, other = first[0] | first[1], second[0] | second[1]
    try:
        step = instance(rule, [one & other, one & ~other, first[2], other & ~one], budget)
    except Rejected:
        return []
    matches = [ordered(*premise) for premise in step.premises] == [first, second]
    return [ordered(*statement) for statement in step.alternatives[0] if matches]


def semigraphoid(variables: Variables, claim: Any, proof: Any, budget: Budget) -> Verdict:
    """The claim is {"given", "statements"}. Each reason names the premises of an instance."""
    premises, listed = fields(claim, "given", "statements")
    setting = _Setting(variables, read_rules_text("semigraphoid"), premises)
    statements, masks = read_model(variables, listed), Masks(variables, budget)
    given, closed = masks.triplets(setting.given), masks.triplets(statements)
    reasons = list(map(integers, array(fields(proof, "reasons")[0], len(closed))))
    if not all(map(set(closed).__contains__, parts(given, budget))):
        raise Rejected("the closure lacks a part of a premise")
    rule, start = setting.rules[0], set(parts(given, budget))
    for i, (statement, uses) in enumerate(zip(closed, reasons, strict=True)):
        if len(uses) not in (0, 2) or not all(0 <= k < i for k in uses):
            raise Rejected(f"the reason for statement {i} is not empty or two earlier statements")
        follow = _exchanged(rule, closed[uses[0]], closed[uses[1]], budget) if uses else start
        if statement not in follow:
            raise Rejected(f"statement {i} does not follow by its reason")
    budget.allow(_PER_MEMBER * sum(len(c) for _, _, c in statements))
    require_model(setting.rules, len(variables.names), [], set(closed), budget)

    def describe() -> list[str]:
        return [
            f"the semigraphoid closure has exactly {len(closed)} elementary statements",
            *(line for line in setting.lines() if line.startswith("given ")),
            *(spell(variables, statement) for statement in statements),
        ]

    matchers = {"statement": statement_matcher(variables, "statements", statements)}
    verdict = Verdict((True,), describe, setting.matchers() | matchers, frozenset(["given"]))
    return verdict._replace(conclusions=frozenset(["axioms"] if given else []))
