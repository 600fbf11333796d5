"""Exact linear programs, branch and bound, SAT and facet enumeration."""
