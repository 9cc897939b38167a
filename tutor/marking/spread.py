"""Every value that rounding on the way can give a quantity.

The paths multiply at each step, so they are never listed. A spread holds their values as ranges, most of them single
points. When there are too many, the nearest are joined: a spread may gain values between two paths, but it never
loses a path.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any

import numpy as np

from tutor.engine.column import Floats
from tutor.engine.number import Number
from tutor.engine.rounding import FEWEST_FIGURES, at_place

MOST_RANGES = 160  # ranges kept of each operand
SLACK = 1e-12  # floating point's own error, which must not decide a tie
TWO_DECIMALS = ("r", "r2", "rs", "rs_shortcut", "rs_corrected", "multiple_r", "r.*.*")  # may be carried at two figures
_LOWEST_POWER = -300
_POWERS = 10.0 ** np.arange(_LOWEST_POWER, 301)  # looking one up is far quicker than raising ten to it
_CARRIED_FIGURES = np.arange(FEWEST_FIGURES, 11)[:, None]


def leading(values: Any) -> Any:
    return np.floor(np.log10(np.where(values == 0, 1, np.abs(values))))


def rounded(values: Any, place: Any, nudge: float = SLACK) -> Any:
    unit = _POWERS.take(np.asarray(place - _LOWEST_POWER).astype(np.intp), mode="clip")
    return np.sign(values) * np.floor(np.abs(values) / unit * (1 + nudge) + 0.5) * unit


@dataclass(frozen=True)
class Precision:
    """A habit of rounding: to so many figures, to so many decimals, or to whichever keeps more."""

    figures: int | None = None
    decimals: int | None = None

    def _place(self, first: Any) -> Any:
        if self.figures is None:
            return -(self.decimals or 0)
        place = first - self.figures + 1
        return place if self.decimals is None else np.minimum(place, -self.decimals)

    def of_floats(self, values: Any) -> Any:
        return rounded(values, self._place(leading(values)))

    def of_number(self, value: Number) -> Number:
        return Number(at_place(value, int(self._place(value.decimal.adjusted()))).digits)

    def figures_left(self, value: Number) -> int:
        first = value.decimal.adjusted()
        return first - int(self._place(first)) + 1


HONEST_HABITS = (*map(Precision, (3, 4, 5, 6)), *(Precision(FEWEST_FIGURES, decimals) for decimals in (2, 3, 4, 5)))


class Spread:
    __slots__ = ("high", "low")

    def __init__(self, low: Floats, high: Floats) -> None:
        self.low, self.high = low, high

    @classmethod
    def of(cls, values: Any) -> Spread:
        points = np.array(values, dtype=np.float64).ravel()
        return cls(points, points)

    @classmethod
    def between(cls, low: float, high: float) -> Spread:
        return cls(np.array([low]), np.array([high]))

    @classmethod
    def union(cls, spreads: Iterable[Spread]) -> Spread:
        parts = list(spreads) or [cls.of([])]
        return cls(np.concatenate([it.low for it in parts]), np.concatenate([it.high for it in parts]))

    def __len__(self) -> int:
        return len(self.low)

    @property
    def _ends(self) -> tuple[float, float]:
        ends = np.concatenate([self.low, self.high])
        ends = ends[np.isfinite(ends)]
        return (ends.min(), ends.max()) if len(ends) else (0, 0)

    @property
    def width(self) -> float:
        """From end to end, as a share of its size."""
        low, high = self._ends
        return (high - low) / (max(-low, high) or 1)

    def halves(self) -> list[Spread]:
        middle = sum(self._ends) / 2
        return [self.joined().within(*side) for side in ((-np.inf, middle), (middle, np.inf))]

    def within(self, low: float, high: float) -> Spread:
        inside = (self.high >= low) & (self.low <= high)
        return Spread(np.maximum(self.low[inside], low), np.minimum(self.high[inside], high))

    def joined(self, most: int = MOST_RANGES) -> Spread:
        """At most so many ranges: only the widest gaps stay open."""
        if len(self) <= most:
            return self
        finite = np.isfinite(self.low) & np.isfinite(self.high)
        low, high = np.sort(self.low[finite]), np.sort(self.high[finite])
        if not len(low):
            return Spread(low, high)
        gaps = low[1:] - high[:-1]
        kept = np.flatnonzero(gaps > np.abs(low[1:]) * SLACK)
        if len(kept) >= most:
            kept = np.sort(kept[np.argpartition(gaps[kept], len(kept) - most)[len(kept) - most + 1 :]])
        return Spread(np.append(low[0], low[kept + 1]), np.append(high[kept], high[-1]))

    def carried(self, two_decimals: bool, fewest: int = FEWEST_FIGURES) -> Spread:
        """These values, and each of them rounded to any honest length. A tie may go either way."""
        it = self.joined()
        ends = np.concatenate([it.low, it.high])
        places = leading(ends) + 1 - _CARRIED_FIGURES[fewest - FEWEST_FIGURES :]
        if two_decimals:
            places = np.vstack([places, np.minimum(leading(ends) - 1, -2)])
        shortened = Spread.of([rounded(ends, places), rounded(ends, places, -SLACK)])
        return Spread.union([it, shortened]).joined()

    def through(self, function: Callable[[Any], Any]) -> Spread:
        """The values of a function that only rises or only falls."""
        first, second = function(self.low), function(self.high)
        return Spread(np.fmin(first, second), np.fmax(first, second))

    def __add__(self, other: Spread) -> Spread:
        left, right = self.joined(), other.joined()
        return Spread((left.low[:, None] + right.low).ravel(), (left.high[:, None] + right.high).ravel())

    def __mul__(self, other: Spread) -> Spread:
        left, right = self.joined(), other.joined()
        low, high = left.low[:, None], left.high[:, None]
        corners = np.array([low * right.low, low * right.high, high * right.low, high * right.high])
        return Spread(corners.min(axis=0).ravel(), corners.max(axis=0).ravel())

    def __neg__(self) -> Spread:
        return Spread(-self.high, -self.low)

    def __truediv__(self, divisor: int) -> Spread:
        return self.through(lambda values: values / divisor)

    def __abs__(self) -> Spread:
        return Spread(np.maximum(np.maximum(self.low, -self.high), 0), np.maximum(-self.low, self.high))

    def __pow__(self, power: int) -> Spread:
        it = self if power % 2 else abs(self)
        if power < 0 and (spans_zero := (it.low <= 0) & (it.high >= 0)).any():
            ends = np.concatenate([it.low[spans_zero], it.high[spans_zero]])
            rest = Spread(it.low[~spans_zero], it.high[~spans_zero])
            it = Spread.union([rest, Spread.of(ends[ends != 0])])
        return it.through(lambda values: values**power)

    def sqrt(self) -> Spread:
        return self.within(0, np.inf).through(np.sqrt)
