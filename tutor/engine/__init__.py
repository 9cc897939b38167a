"""Exact numbers, formulas and steps. Nothing here knows any wording or format."""
