"""A number as a student wrote it. Its digits, and never a fixed tolerance, say what it can stand for."""

from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction

from tutor.engine.number import Number
from tutor.engine.rounding import FEWEST_FIGURES, MOST_FIGURES, at_place
from tutor.marking.spread import SLACK, Spread

# A computer prints more figures than it has right.
_FLOAT_FIGURES = (15, 16, 17)
_FLOAT_ERROR = 1e-14


@dataclass(frozen=True)
class Written:
    value: Number
    digits: Decimal | None  # None for a fraction, which is exact
    padded: bool = False  # whether the zeros that end a whole number may only be holding places

    @property
    def _last(self) -> int:
        return int(self.digits.as_tuple().exponent) if self.digits is not None else 0

    @property
    def _zeros(self) -> int:
        if not self.padded or not self.digits or self._last:
            return 0
        text = f"{self.digits:f}"
        return len(text) - len(text.rstrip("0"))

    @property
    def figures(self) -> int:
        """The zeros that end a whole number count as far as the third figure."""
        if self.digits is None:
            return MOST_FIGURES
        length = len(self.digits.as_tuple().digits) if self.digits else 0
        return max(length - self._zeros, min(length, FEWEST_FIGURES))

    @property
    def too_short(self) -> bool:
        return self.figures < 2 and self._last > -2

    def says_too_little_of(self, value: Number) -> bool:
        """200 says enough of 200.4, but not of 231."""
        low, high = self.window()
        one_figure = self._zeros and len(f"{abs(self.digits or 0):f}") - self._zeros < 2
        return value != self.value and (self.too_short or (bool(one_figure) and not low <= float(value) <= high))

    @property
    def unit(self) -> float:
        """The worth of the last figure."""
        if self.digits is None:
            return 0
        return 10.0 ** (self.digits.adjusted() - self.figures + 1 if self.digits else self._last)

    def is_rounding_of(self, value: Number) -> bool:
        if self.digits is None:
            return value == self.value
        if self.figures in _FLOAT_FIGURES and abs(float(value - self.value)) <= abs(float(value)) * _FLOAT_ERROR:
            return True
        return at_place(value, self._last + self._zeros).digits == self.digits

    def window(self, cut_off: bool = True) -> tuple[float, float]:
        """The values that would be written like this, with the last digit rounded or else cut off."""
        size = abs(float(self.value))
        low, high = size - self.unit / 2, size + self.unit * (1 - 1e-6 if cut_off else 0.5)
        low, high = low - size * SLACK, high + size * SLACK
        if not self.value:
            return -high, high
        return (low, high) if self.value.sign > 0 else (-high, -low)

    def among(self, spread: Spread) -> Spread:
        return spread.within(*self.window())


@dataclass(frozen=True)
class Bound:
    """A p-value as a table gives it: below one figure, above another, or between the two."""

    low: Number = Number(Fraction(0))  # noqa: RUF009 (never changed)
    high: Number = Number(Fraction(1))  # noqa: RUF009

    @property
    def too_short(self) -> bool:
        return self.low <= 0 and self.high >= 1

    def says_too_little_of(self, value: Number) -> bool:
        return self.too_short

    def is_rounding_of(self, value: Number) -> bool:
        return self.low <= value <= self.high

    def among(self, spread: Spread) -> Spread:
        return spread.within(float(self.low), float(self.high))


@dataclass(frozen=True)
class Answer:
    id: str
    text: str  # as typed
    said: Written | Bound | bool  # a yes or a no is for `reject.…`
