"""The rules of SPEC.md, as pure functions on values: the part that one has to trust.

A function named `require_...` returns if its rule is met, and raises `Rejected` if not.
"""
