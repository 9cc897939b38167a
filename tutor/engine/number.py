"""Exact numbers of the form p/q · √m.

Every result of a regression has this form until a distribution or a logarithm enters. sympy can hold such
numbers too, but it tries to factor m at each step, which takes seconds on long decimals.
"""

from __future__ import annotations

from collections.abc import Callable
from decimal import MAX_EMAX, MIN_EMIN, ROUND_DOWN, Context, Decimal
from fractions import Fraction
from functools import total_ordering
from math import gcd, isqrt

import sympy

# Cutting off, then rounding halves up, is the same as rounding the exact value once.
WIDE = Context(prec=60, rounding=ROUND_DOWN, Emax=MAX_EMAX, Emin=MIN_EMIN)
# A logarithm, or a root that is to serve as data, is rounded once, to this many figures.
FORTY_FIGURES = Context(prec=40, Emax=MAX_EMAX, Emin=MIN_EMIN)
# What is left when 40-figure values cancel to this degree is their rounding, not a result.
NOISE = Fraction(1, 10**34)
LONGEST_FACTORED = 10**60


class UndefinedError(ArithmeticError):
    """A root or a logarithm that has no real value."""


@total_ordering
class Number:
    """`factor` times the square root of `radicand`. It is not `exact` once anything rounded has gone into it."""

    __slots__ = ("_decimal", "exact", "factor", "radicand")

    def __init__(self, factor: Fraction | Decimal | int | str, radicand: int = 1, exact: bool = True) -> None:
        self.factor: Fraction = factor if type(factor) is Fraction else Fraction(factor)
        self.radicand: int = radicand if self.factor else 1
        self.exact = exact
        self._decimal = WIDE.plus(factor) if isinstance(factor, Decimal) and radicand == 1 else None

    @property
    def decimal(self) -> Decimal:
        """The first 60 figures."""
        if self._decimal is None:
            value = WIDE.divide(self.factor.numerator, self.factor.denominator)
            self._decimal = value if self.radicand == 1 else WIDE.multiply(value, WIDE.sqrt(self.radicand))
        return self._decimal

    @property
    def fraction(self) -> Fraction:
        """The value itself if it is rational, else its first 60 figures."""
        return self.factor if self.radicand == 1 else Fraction(self.decimal)

    @property
    def rational(self) -> bool:
        return self.exact and self.radicand == 1

    @property
    def sign(self) -> int:
        return (self.factor.numerator > 0) - (self.factor.numerator < 0)

    def symbolic(self) -> sympy.Expr:
        if not self.exact:
            return sympy.Float(str(self.decimal), 25)
        factor = sympy.Rational(self.factor.numerator, self.factor.denominator)
        if self.radicand < LONGEST_FACTORED:
            return factor * sympy.sqrt(self.radicand)
        return sympy.Mul(factor, sympy.sqrt(self.radicand, evaluate=False), evaluate=False)

    def __add__(self, other: Number | int) -> Number:
        if isinstance(other, int):
            other = Number(other)
        elif not isinstance(other, Number):
            return NotImplemented
        exact = self.exact and other.exact
        if self.radicand == other.radicand:
            total = Number(self.factor + other.factor, self.radicand, exact)
        elif not self or not other:
            return Number(self.factor + other.factor, self.radicand * other.radicand, exact)
        elif (ratio := other / self).radicand == 1:
            total = Number(self.factor * (1 + ratio.factor), self.radicand, exact)
        else:
            return Number(self.fraction + other.fraction, exact=False)
        return total if exact or abs(total.factor) > abs(self.factor) * NOISE else Number(0, exact=False)

    def __mul__(self, other: Number | int) -> Number:
        if isinstance(other, int):
            return Number(self.factor * other, self.radicand, self.exact)
        if not isinstance(other, Number):
            return NotImplemented
        factor, exact = self.factor * other.factor, self.exact and other.exact
        if self.radicand == 1 or other.radicand == 1:
            return Number(factor, self.radicand * other.radicand, exact)
        shared = gcd(self.radicand, other.radicand)
        return _times_root(factor * shared, (self.radicand // shared) * (other.radicand // shared), exact)

    __radd__ = __add__
    __rmul__ = __mul__

    def __neg__(self) -> Number:
        return Number(-self.factor, self.radicand, self.exact)

    def __abs__(self) -> Number:
        return -self if self.sign < 0 else self

    def __sub__(self, other: Number | int) -> Number:
        return self + -other

    def __rsub__(self, other: int) -> Number:
        return -self + other

    def __truediv__(self, other: Number | int) -> Number:
        return self * (Number(other) if isinstance(other, int) else other) ** -1

    def __rtruediv__(self, other: int) -> Number:
        return self**-1 * other

    def __pow__(self, power: int) -> Number:
        factor = self.factor**power
        if self.radicand == 1:
            return Number(factor, 1, self.exact)
        pairs, odd = divmod(power, 2)
        return Number(factor * Fraction(self.radicand) ** pairs, self.radicand if odd else 1, self.exact)

    def sqrt(self) -> Number:
        if self.sign < 0:
            raise UndefinedError("the root of a negative number")
        value = self.fraction
        return _times_root(Fraction(1, value.denominator), value.numerator * value.denominator, self.rational)

    def through(self, function: Callable[[Decimal], Decimal]) -> Number:
        """The value of a function with no exact form, such as `FORTY_FIGURES.ln`."""
        result = function(self.decimal)
        if not result.is_finite() or abs(result.adjusted()) > 1000:
            raise UndefinedError("out of range")
        return Number(result, exact=False)

    def _signed_square(self) -> Fraction:
        return self.factor * abs(self.factor) * self.radicand

    def _comparable(self, other: Number | Fraction | int) -> tuple[Fraction, Fraction]:
        if not isinstance(other, Number):
            other = Number(other)
        if self.radicand == other.radicand:
            return self.factor, other.factor
        return self._signed_square(), other._signed_square()

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Number | Fraction | int):
            return NotImplemented
        left, right = self._comparable(other)
        return left == right

    def __lt__(self, other: Number | Fraction | int) -> bool:
        left, right = self._comparable(other)
        return left < right

    def __hash__(self) -> int:
        return hash(self.factor if self.radicand == 1 else self._signed_square())

    def __bool__(self) -> bool:
        return bool(self.factor)

    def __float__(self) -> float:
        return float(self.decimal)

    def __repr__(self) -> str:
        return f"Number({self.decimal:.12g})"


def _times_root(factor: Fraction, radicand: int, exact: bool) -> Number:
    root = isqrt(radicand)
    return Number(factor * root, 1, exact) if root * root == radicand else Number(factor, radicand, exact)
