"""The test of a rank correlation whose ranks are not given."""

from fractions import Fraction
from itertools import permutations
from math import ceil, floor

from tutor.engine.column import Column
from tutor.engine.working import Working
from tutor.methods.significance import judge_spearman


def count_orderings(working: Working, rs: Fraction, slack: Fraction, tail: str) -> None:
    """The exact test, as its printed tables have it: on any untied ranking that gives this rs, or the next beyond it.

    `slack` is how far rs may have been rounded.
    """
    n = int(working["n"].factor)
    largest = n * (n * n - 1) // 3  # of Σd², which without ties is even
    half = (1 - rs) * largest / 4
    if abs(half - round(half)) <= slack * largest / 4:
        half = Fraction(round(half))
    downwards = tail == "upper" or (tail == "two" and rs > 0)
    total = 2 * (floor(half) if downwards else ceil(half))
    while (ranking := _ranking(n, total, largest)) is None:
        total += -2 if downwards else 2
    working.columns.update(rank_x=Column(range(1, n + 1)), rank_y=Column(ranking))
    judge_spearman(working, tail)
    working.columns.clear()  # they are not the question's ranks


def _ranking(n: int, total: int, largest: int) -> tuple[int, ...] | None:
    """A ranking with this Σd². The search starts from the nearer end."""
    ranks = range(1, n + 1)
    orderings = permutations(ranks if 2 * total <= largest else ranks[::-1])
    return next((it for it in orderings if sum((x - y) ** 2 for x, y in enumerate(it, 1)) == total), None)
