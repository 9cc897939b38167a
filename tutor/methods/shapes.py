"""What the eye sees in a scatter diagram, so that a sentence about the data is true of them.

These are judgements, made in floating point. No printed result depends on them.
"""

from dataclasses import dataclass
from fractions import Fraction

import numpy as np

from tutor.engine.column import Column, Floats
from tutor.engine.distributions import f_tail
from tutor.engine.number import Number

FEWEST_TO_JUDGE = 5
LONE_LEVERAGE = 0.85  # one point holds nearly all the variation in X
STRIKING_GAIN = 0.25  # the share of SSE that a bend or one point must account for,
STRIKING_P = Fraction(1, 100)  # and how rarely chance would do as much


@dataclass(frozen=True)
class Shape:
    kind: str  # "few", "lone_point", "outlier", "curve" or "plain"
    row: int | None = None


def judge_shape(x_column: Column, y_column: Column) -> Shape:
    n = len(x_column)
    if y_column.constant or x_column.constant:
        return Shape("plain")
    if n < FEWEST_TO_JUDGE:
        return Shape("few")
    x, y = _unit(_from_lowest(x_column)), _unit(_from_lowest(y_column))
    e = y - (x @ y) * x
    sse = float(e @ e)
    if sse < 1e-20:
        return Shape("plain")
    leverage = 1 / n + x * x
    if leverage.max() > LONE_LEVERAGE:
        return Shape("lone_point", int(leverage.argmax()) + 1)
    without_each = e * e / (1 - leverage) / sse
    candidates = [(float(without_each.max()), n, Shape("outlier", int(without_each.argmax()) + 1))]
    bend = x * x - 1 / n - (x @ (x * x)) * x
    if bend @ bend > 1e-20:
        candidates.append((float((bend @ e) ** 2 / (bend @ bend) / sse), 1, Shape("curve")))
    gain, tries, shape = max(candidates, key=lambda candidate: candidate[0])
    if gain < STRIKING_GAIN:
        return Shape("plain")
    ratio = Fraction(gain * (n - 3) / max(1 - gain, 1e-15))
    return shape if f_tail(Number(ratio), Number(1), Number(n - 3)) * tries < STRIKING_P else Shape("plain")


def _from_lowest(column: Column) -> Floats:
    """A huge offset is taken off exactly, before floating point can lose the rest."""
    return (column - column.lowest).floats()


def _unit(values: Floats) -> Floats:
    centred = values - values.mean()
    return np.asarray(centred / np.sqrt(centred @ centred))
