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

FINE = 96  # ranges kept of each operand
OUTLINE = 1  # only the ends: enough to rule most mistakes out, and far quicker
SLACK = 1e-12  # floating point's own error, which must not decide a tie
_UNBOUNDED = 1e100
_CARRIED_FIGURES = np.arange(FEWEST_FIGURES, 11)[:, None]


def _leading(values: Any) -> Any:
    return np.floor(np.log10(np.where(values == 0, 1, np.abs(values))))


def _rounded(values: Any, place: Any, nudge: float = SLACK) -> Any:
    unit = 10.0**place
    return np.sign(values) * np.floor(np.abs(values) / unit * (1 + nudge) + 0.5) * unit


@dataclass(frozen=True)
class Precision:
    """A habit of rounding: to so many figures, to so many decimals, or to whichever keeps more."""

    figures: int | None = None
    decimals: int | None = None

    def _place(self, leading: Any) -> Any:
        if self.figures is None:
            return -(self.decimals or 0)
        place = leading - self.figures + 1
        return place if self.decimals is None else np.minimum(place, -self.decimals)

    def of_floats(self, values: Any) -> Any:
        return _rounded(values, self._place(_leading(values)))

    def of_number(self, value: Number) -> Number:
        return Number(at_place(value, int(self._place(value.decimal.adjusted()))).digits)

    def figures_left(self, value: Number) -> int:
        leading = value.decimal.adjusted()
        return leading - int(self._place(leading)) + 1


HONEST_HABITS = (*map(Precision, (3, 4, 5, 6)), *(Precision(FEWEST_FIGURES, decimals) for decimals in (2, 3, 4, 5)))


class Spread:
    __slots__ = ("high", "low", "most")

    def __init__(self, low: Floats, high: Floats, most: int = FINE) -> None:
        self.low, self.high, self.most = low, high, most

    @classmethod
    def of(cls, values: Any, most: int = FINE) -> Spread:
        points = np.array(values, dtype=np.float64).ravel()
        return cls(points, points, most)

    @classmethod
    def between(cls, low: float, high: float, most: int = FINE) -> Spread:
        return cls(np.array([low]), np.array([high]), most)

    @classmethod
    def union(cls, spreads: Iterable[Spread], most: int = FINE) -> Spread:
        parts = list(spreads) or [cls.of([])]
        if len(parts) == 1:
            return cls(parts[0].low, parts[0].high, most)
        return cls(np.concatenate([it.low for it in parts]), np.concatenate([it.high for it in parts]), most)

    def __len__(self) -> int:
        return len(self.low)

    def within(self, low: float, high: float) -> Spread:
        inside = (self.high >= low) & (self.low <= high)
        return Spread(np.maximum(self.low[inside], low), np.minimum(self.high[inside], high), self.most)

    def joined(self, most: int) -> Spread:
        """At most so many ranges: only the widest gaps stay open."""
        if len(self) <= most:
            return self
        if most == 1:
            return Spread(np.fmin.reduce(self.low, keepdims=True), np.fmax.reduce(self.high, keepdims=True), self.most)
        finite = np.isfinite(self.low) & np.isfinite(self.high)
        low, high = np.sort(self.low[finite]), np.sort(self.high[finite])
        if not len(low):
            return Spread(low, high, self.most)
        gaps = low[1:] - high[:-1]
        kept = np.flatnonzero(gaps > np.abs(low[1:]) * SLACK)
        if len(kept) >= most:
            kept = np.sort(kept[np.argpartition(gaps[kept], 1 - most)[1 - most :]])
        return Spread(np.append(low[0], low[kept + 1]), np.append(high[kept], high[-1]), self.most)

    def carried(self, two_decimals: bool) -> Spread:
        """These values, and each of them rounded to any honest length. A tie may go either way."""
        it = self.joined(self.most)
        ends = np.concatenate([it.low, it.high])
        places = _leading(ends) + 1 - (_CARRIED_FIGURES[:2] if self.most == OUTLINE else _CARRIED_FIGURES)
        if two_decimals:
            places = np.vstack([places, np.minimum(_leading(ends) - 1, -2)])
        shortened = Spread.of([_rounded(ends, places), _rounded(ends, places, -SLACK)])
        return Spread.union([it, shortened], self.most).joined(self.most)

    def shortened(self, precision: Precision) -> Spread:
        it = self.joined(self.most)
        low, high = precision.of_floats(it.low), precision.of_floats(it.high)
        return Spread(low, high, OUTLINE) if self.most == OUTLINE else Spread.of([low, high], self.most)

    def through(self, function: Callable[[Any], Any]) -> Spread:
        """The values of a function that only rises or only falls."""
        first, second = function(self.low), function(self.high)
        return Spread(np.fmin(first, second), np.fmax(first, second), self.most)

    def __add__(self, other: Spread) -> Spread:
        left, right = self.joined(self.most), other.joined(self.most)
        return Spread((left.low[:, None] + right.low).ravel(), (left.high[:, None] + right.high).ravel(), self.most)

    def __mul__(self, other: Spread) -> Spread:
        left, right = self.joined(self.most), other.joined(self.most)
        low, high = left.low[:, None], left.high[:, None]
        corners = np.array([low * right.low, low * right.high, high * right.low, high * right.high])
        return Spread(corners.min(axis=0).ravel(), corners.max(axis=0).ravel(), self.most)

    def __neg__(self) -> Spread:
        return Spread(-self.high, -self.low, self.most)

    def __truediv__(self, divisor: int) -> Spread:
        return self.through(lambda values: values / divisor)

    def __abs__(self) -> Spread:
        return Spread(np.maximum(np.maximum(self.low, -self.high), 0), np.maximum(-self.low, self.high), self.most)

    def __pow__(self, power: int) -> Spread:
        it = self if power % 2 else abs(self)
        if power < 0 and (spans_zero := (it.low <= 0) & (it.high >= 0)).any():
            if self.most == OUTLINE:
                return Spread.between(-_UNBOUNDED, _UNBOUNDED, OUTLINE)
            ends = np.concatenate([it.low[spans_zero], it.high[spans_zero]])
            rest = Spread(it.low[~spans_zero], it.high[~spans_zero])
            it = Spread.union([rest, Spread.of(ends[ends != 0])], self.most)
        return it.through(lambda values: values**power)

    def sqrt(self) -> Spread:
        return self.within(0, np.inf).through(np.sqrt)
