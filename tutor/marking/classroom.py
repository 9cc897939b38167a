"""A class of students who all work one sheet, each rounding in their own way.

Some rounding path leads from a mistake to nearly any nearby number. What counts is how many students would take it.
"""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Any, Self
from zlib import crc32

import numpy as np

from tutor.engine import formulas as f
from tutor.engine.number import Number
from tutor.engine.rounding import FEWEST_FIGURES
from tutor.marking.routes import Book, ResidualTable, Route
from tutor.marking.sheets import FLOATS, Change, ExactSheet, FloatSheet, Sheet, is_carried
from tutor.marking.spread import TWO_DECIMALS, Spread, leading, rounded

STUDENTS = 900
_ANY = -99  # decimals, for a student who counts only figures
_HABITS = np.array([(3, _ANY), (4, _ANY), (4, _ANY), (5, _ANY), (6, _ANY), (3, 2), (3, 3), (3, 4), (3, 4)])
_STUDENT = np.arange(STUDENTS)
_OWN_HABIT = _STUDENT % len(_HABITS)
_TEMPER = _STUDENT // len(_HABITS) % 10
_ROUNDS_ALL, _KEEPS_TOTALS, _ROUNDS_NONE, _HAS_NO_HABIT = _TEMPER < 4, _TEMPER % 2 == 0, _TEMPER == 4, _TEMPER > 7


@lru_cache(maxsize=1024)
def _whims(about: str) -> Any:
    """A number for each student that looks random, and is always the same."""
    mixed = (_STUDENT.astype(np.uint64) + np.uint64(crc32(about.encode()))) * np.uint64(0x9E3779B97F4A7C15)
    return ((mixed ^ mixed >> np.uint64(31)) * np.uint64(0xBF58476D1CE4E5B9) >> np.uint64(40)).astype(np.int64)


@lru_cache(maxsize=1024)
def _habits(name: str, two_decimals: bool) -> tuple[Any, Any]:
    figures, decimals = _HABITS[np.where(_HAS_NO_HABIT, _whims(name) % len(_HABITS), _OWN_HABIT)].T
    return np.where(two_decimals & (decimals == 2), FEWEST_FIGURES - 1, figures), decimals


def _short(values: Any, name: str, two_decimals: bool = False) -> Any:
    figures, decimals = _habits(name, two_decimals)
    return rounded(values, np.minimum(leading(values) - figures + 1, -decimals))


@lru_cache(maxsize=1024)
def _rounds(name: str, use: str) -> Any:
    """Who uses the short form of this quantity in this line."""
    keeps = _KEEPS_TOTALS if name.startswith(("Sx", "Sy", "S.")) else False
    return (_ROUNDS_ALL | (_whims(f"{name} in {use}") % 2 == 0)) & ~(_ROUNDS_NONE | keeps)


class ClassSheet(FloatSheet):
    """Each value has an entry for each student."""

    def __init__(self, book: Book) -> None:
        super().__init__(book)
        self.exact = ExactSheet(book)

    def with_change(self, change: Change, spreads: Mapping[str, Spread] | None = None) -> Self:
        """Half the class goes on from an answer as it was written, and half from what it was before that."""
        sheet = super().with_change(change)
        sheet.exact = self.exact.with_change(change)
        for name, spread in (spreads or {}).items():
            before = (spread.low[-1] + spread.high[-1]) / 2
            sheet._values[name] = np.where(_whims(name) % 2, float(change.values[name]), before)
        return sheet

    def _find(self, name: str) -> Any:
        return Sheet._find(self, name)

    def _carry(self, name: str, value: Any) -> Any:
        if not is_carried(self.working, name):
            return value
        return _short(value, name, self.working.quantity(name).kind in TWO_DECIMALS)

    def _work(self, routes: Sequence[Route]) -> Any:
        route, short = routes[0], self.change.short
        if not any(is_carried(self.working, name) for name in route.operands) and not isinstance(route, ResidualTable):
            value: Number | None = self.exact.get(route.result)  # floats would lose it to a large offset
            return np.float64(np.nan if value is None else float(value))
        operands = {
            name: rounded if name in short else np.where(_rounds(name, route.result), rounded, self.value(name))
            for name, rounded in self.operands(route).items()
        }
        if not isinstance(route, ResidualTable):
            return route.evaluate(operands, FLOATS)
        columns: dict[str, Any] = {term.id: term.column.approximate()[:, None] for term in route.model.columns}

        def written(cells: Any, column: str) -> Any:
            return np.where(_rounds(column, route.result), _short(cells, column), cells)

        fitted = written(route.equation.evaluate(columns | operands, FLOATS), "fitted")
        e = written(f.RESIDUAL.evaluate({"Y": columns["Y"], "fitted": fitted}, FLOATS), "e")
        return written(e**2, "squares").sum(axis=0)
