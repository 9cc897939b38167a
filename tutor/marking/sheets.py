"""A sheet is one student's working: a book's routes, with some change, worked in one kind of arithmetic.

A sheet with a change lies on one without it, and works out again only what the change reaches.
"""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections import ChainMap
from collections.abc import Callable, Collection, Mapping, Sequence
from copy import copy
from dataclasses import dataclass, field
from typing import Any, Self

import numpy as np

from tutor.engine import formulas as f
from tutor.engine.column import Column
from tutor.engine.formula import DISTRIBUTIONS, Formula, Functions
from tutor.engine.number import Number
from tutor.engine.working import Working
from tutor.marking.routes import Book, ResidualTable, Route
from tutor.marking.spread import Precision

_MOST_EXACT = 12  # values of a distribution at one time


@dataclass(frozen=True, eq=False)
class Change:
    """How a student's working departs from the right one: by a mistake, or by going on from their own answers."""

    id: str = ""  # of the mistake. Its wording is in `marking/mistakes.j2`, which receives the details
    formulas: Mapping[str, Formula] = field(default_factory=dict)  # by the quantity that each now gives
    values: Mapping[str, Any] = field(default_factory=dict)
    columns: Mapping[str, Column] = field(default_factory=dict)
    borrowed: Mapping[str, str] = field(default_factory=dict)  # quantity -> the one whose right value it takes
    negated: Collection[str] = ()
    short: Mapping[str, Precision] = field(default_factory=dict)  # rounded like this wherever they are used
    spared: Collection[str] = ()  # left as they are on the sheet beneath
    details: Mapping[str, Any] = field(default_factory=dict)

    def replaces(self, name: str) -> bool:
        return name in self.formulas or name in self.values or name in self.borrowed or name in self.negated


def is_carried(working: Working, name: str) -> bool:
    """Whether an honest path may round it: not data, sums of data, or the entries of an inverse."""
    it = working.quantity(name)
    if it.kind == "row":
        return it.parts[0] not in working.unrounded or not working[name].exact
    if it.kind == "at.*.*":
        return not working[name].exact
    if not working.columns:  # a given figure is printed in full, but may be an earlier result like any other
        return not name.startswith(("sum", "rank.sum", "df_")) and name not in ("n", "k", "alpha")
    return name in working.values and name not in working.unrounded and it.kind != "c.*.*"


class Sheet(ABC):
    def __init__(self, book: Book) -> None:
        self.book, self.working, self.change = book, book.working, Change()
        self.under: Self | None = None
        self._values: dict[str, Any] = {}
        self._operands: dict[str, Any] = {}
        self._changed: dict[str, bool] = {}

    def with_change(self, change: Change) -> Self:
        sheet = copy(self)
        sheet.under, sheet.change = self, change
        sheet._values, sheet._operands, sheet._changed = {}, {}, {}
        return sheet

    def routes(self, name: str) -> Sequence[Route]:
        return [self.change.formulas[name]] if name in self.change.formulas else self.book.routes(name)

    def _changed_cell(self, name: str) -> Number | None:
        column, _, row = name.rpartition(".")
        return self.change.columns[column][int(row) - 1] if column in self.change.columns and row.isdigit() else None

    def changed(self, name: str) -> bool:
        if name not in self._changed:
            operands = (operand for route in self.routes(name) for operand in route.operands)
            self._changed[name] = name not in self.change.spared and (
                self.change.replaces(name)
                or self._changed_cell(name) is not None
                or any(operand in self.change.short or self.changed(operand) for operand in operands)
            )
        return self._changed[name]

    def value(self, name: str) -> Any:
        if self.under and not self.changed(name):
            return self.under.value(name)
        if name not in self._values:
            self._values[name] = self._find(name)
        return self._values[name]

    def _find(self, name: str) -> Any:
        change = self.change
        if name in change.values:
            return self._lift(change.values[name])
        if self.under and name in change.borrowed:
            return self.under.value(change.borrowed[name])
        if self.under and name in change.negated:
            return -self.under.value(name)
        if routes := self.routes(name):
            return self._work(routes)
        cell = self._changed_cell(name)
        return self._lift(self.working[name] if cell is None else cell)

    def operand(self, name: str) -> Any:
        """A value as a later line uses it."""
        if self.under and name not in self.change.short and not self.changed(name):
            return self.under.operand(name)
        if name not in self._operands:
            value, short = self.value(name), self.change.short.get(name)
            self._operands[name] = self._shorten(value, short) if short else self._carry(name, value)
        return self._operands[name]

    def operands(self, route: Route) -> dict[str, Any]:
        return {name: self.operand(name) for name in route.operands}

    def _carry(self, name: str, value: Any) -> Any:
        return value

    @abstractmethod
    def _lift(self, value: Any) -> Any: ...

    @abstractmethod
    def _shorten(self, value: Any, precision: Precision) -> Any: ...

    @abstractmethod
    def _work(self, routes: Sequence[Route]) -> Any: ...


class ExactSheet(Sheet):
    """With no rounding but the change's own. A value that is undefined raises ArithmeticError."""

    def get(self, name: str) -> Number | None:
        try:
            value: Number = self.value(name)
        except ArithmeticError:
            return None
        return value

    def _find(self, name: str) -> Any:
        return super()._find(name) if self.under or name not in self.working else self.working[name]

    def _lift(self, value: Number) -> Number:
        return value

    def _shorten(self, value: Number, precision: Precision) -> Number:
        return precision.of_number(value)

    def _work(self, routes: Sequence[Route]) -> Any:
        route = routes[0]
        if isinstance(route, ResidualTable):
            columns = self.working.columns
            fitted = route.equation.evaluate(ChainMap(self.operands(route), columns))
            e = f.RESIDUAL.evaluate({"Y": columns["Y"], "fitted": fitted})
            return e.dot(e)
        return route.evaluate(self.operands(route))


def _on_floats(function: Callable[..., Number]) -> Callable[..., Any]:
    def one(*arguments: float) -> float:
        try:
            return float(function(*(Number(f"{argument:.13g}") for argument in arguments)))
        except (ArithmeticError, ValueError):
            return np.nan

    def each(*arguments: Any) -> Any:
        arrays = np.broadcast_arrays(*arguments)
        cases = list(zip(*(array.ravel().tolist() for array in arrays), strict=True))
        if len(set(cases)) > _MOST_EXACT and len({case[1:] for case in cases}) == 1:
            # The tails of a class's statistics, which lie close together: a few are worked, and a curve gives the rest.
            statistics = arrays[0].ravel()
            few = np.linspace(np.nanmin(statistics), np.nanmax(statistics), 4)
            tails = np.log([one(it, *cases[0][1:]) for it in few])
            if np.isfinite(tails).all():
                return np.exp(np.polyval(np.polyfit(few - few[0], tails, 3), arrays[0] - few[0]))
            return np.full(arrays[0].shape, np.nan)
        results = {case: one(*case) for case in set(cases)}
        return np.array([results[case] for case in cases]).reshape(arrays[0].shape)

    return each


FLOATS: Functions = {
    **{name: _on_floats(function) for name, function in DISTRIBUTIONS.items()},
    "constant": np.float64,
    "sqrt": np.sqrt,
    "Abs": np.abs,
    "log": np.log,
    "log10": np.log10,
    "exp": np.exp,
    "power10": lambda power: 10.0**power,
}


class FloatSheet(Sheet):
    """In floating point, for many candidates at once. A value that is undefined is not finite."""

    def _find(self, name: str) -> Any:
        return super()._find(name) if self.under else self._lift(self.working[name])

    def _lift(self, value: Any) -> Any:
        return np.float64(float(value)) if isinstance(value, Number) else value

    def _shorten(self, value: Any, precision: Precision) -> Any:
        return precision.of_floats(value)

    def _work(self, routes: Sequence[Route]) -> Any:
        route = routes[0]
        assert isinstance(route, Formula)
        return route.evaluate(self.operands(route), FLOATS)
