"""Axiom systems: rules, what they derive, and the models that obey them."""
