"""Honest rounding paths: each earlier result may be carried at three figures or more, at each use."""

from collections import Counter
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import product
from typing import Any, Self

import numpy as np

from tutor.engine import formulas as f
from tutor.engine.formula import Formula, Functions
from tutor.engine.number import Number
from tutor.engine.rounding import FEWEST_FIGURES
from tutor.marking.routes import Book, ResidualTable, Route
from tutor.marking.sheets import FLOATS, Change, ExactSheet, Sheet, is_carried
from tutor.marking.spread import HONEST_HABITS, TWO_DECIMALS, Precision, Spread
from tutor.render.phrases import MATRIX_FIGURES

NORMAL_DF = 10**9  # a table's last row
# The rows that printed tables of t and F have beyond 30.
_TABLE_ROWS = ((30, 40, 60, 120, NORMAL_DF), (30, 35, 40, 45, 50, 60, 70, 80, 90, 100, 200, 500, 1000, NORMAL_DF))
_MOST_TAILS = 6  # each is slow to work out
_MOST_HALVINGS = 40  # after these, the student has the benefit of the doubt
_ONE_VALUE = 1e-3  # the width of a spread that needs no more narrowing


def _table_rows(df: float) -> list[float]:
    """Its own degrees of freedom, and the rows on either side in a table that lacks them."""
    rows = {df}
    for table in _TABLE_ROWS if 30 < df < NORMAL_DF else ():
        rows |= {max(row for row in table if row <= df), min(row for row in table if row >= df)}
    return sorted(rows)


def _tail(name: str) -> Callable[..., Spread]:
    def tail(statistic: Spread, *dfs: Spread) -> Spread:
        it = statistic.joined(_MOST_TAILS)
        if not all(map(len, dfs)):
            return Spread.of([])
        it = it.within(0, np.inf) if name == "f_tail" else it
        return it.through(lambda values: FLOATS[name](values, *(df.low[0] for df in dfs)))

    return tail


def _point(name: str) -> Callable[..., Spread]:
    def point(*arguments: Spread) -> Spread:
        if not all(map(len, arguments)):
            return Spread.of([])
        *others, df = (it.low[0] for it in arguments)
        return Spread.of(FLOATS[name](*others, np.array(_table_rows(df))))

    return point


def _rising(name: str) -> Callable[[Spread], Spread]:
    return lambda spread: spread.through(FLOATS[name])


_SPREADS: Functions = {
    "constant": Spread.of,
    "sqrt": Spread.sqrt,
    "Abs": abs,
    **{name: _rising(name) for name in ("log", "log10", "exp", "power10")},
    **{name: _tail(name) for name in ("t_tail", "f_tail")},
    **{name: _point(name) for name in ("t_point", "f_point")},
}


def habits(book: Book, name: str, fixed: Collection[str] = ()) -> Iterator[Change]:
    """A few of the paths: students who round every result alike, but for those that they keep in the calculator."""
    carried = [it for it in book.steps_to(name) if it != name and is_carried(book.working, it)]
    for kept, habit in product((("Sx", "Sy", "S.", "mean"), ("Sx", "Sy", "S."), ()), HONEST_HABITS):
        short = dict.fromkeys((it for it in carried if not it.startswith(kept)), habit)
        yield Change(short=short, spared=fixed)
        if "a" in short:  # found from the full slope
            yield Change(short=short, spared={"a", *fixed})


class PathSheet(Sheet):
    """Each value is the spread of all its honest paths."""

    def __init__(self, book: Book) -> None:
        super().__init__(book)
        self.exact = ExactSheet(book)

    def with_change(self, change: Change, spreads: Mapping[str, Spread] | None = None) -> Self:
        """`spreads` are all that the change's values may have been before they were written down."""
        sheet = super().with_change(replace(change, values={**change.values, **spreads}) if spreads else change)
        sheet.exact = self.exact.with_change(change)
        return sheet

    def reaching(self, name: str, among: Callable[[Spread], Spread]) -> Spread:
        """The values of a quantity that `among` keeps, if a path leads to one of them.

        Spreads let two lines use different values of b, though a student has only one. So each result that is used
        twice is narrowed by halves, until it is as good as one value or no half leads there.
        """
        found = self._among(name, among)
        uses = Counter(it for step in self.book.steps_to(name) for it in self._used_by(step)) if found else {}
        shared = [it for it, count in uses.items() if count > 1 and it not in self.change.spared]
        sheets = [self]
        for _ in range(_MOST_HALVINGS):
            sheet = sheets.pop()
            if sheet is self or sheet._among(name, among):
                widest = max(shared, key=lambda it: sheet.value(it).width, default=None)
                if widest is None or sheet.value(widest).width < _ONE_VALUE:
                    break
                sheets += [sheet._narrowed(widest, half) for half in sheet.value(widest).halves()]
            elif not sheets:
                return Spread.of([])
        return found

    def _used_by(self, name: str) -> set[str]:
        routes = () if name in self.change.values else self.routes(name)
        return {it for route in routes if isinstance(route, Formula) for it in route.operands}

    def _narrowed(self, name: str, spread: Spread) -> Self:
        change = replace(self.change, values={**self.change.values, name: spread})
        sheet = Sheet.with_change(self.under or self, change)
        sheet.exact = self.exact
        return sheet

    def _among(self, name: str, among: Callable[[Spread], Spread]) -> Spread:
        """Tail areas are too slow to work out for every path, so the statistic's spread is halved towards them."""
        route = next(iter(self.routes(name)), None)
        if not (isinstance(route, Formula) and route.uses_distribution and name.startswith(("p.", "again.p."))):
            return among(self.value(name))
        operands, statistic = self.operands(route), route.operands[0]
        parts = [operands[statistic].joined()]
        while parts:
            part = parts.pop()
            if part and (found := among(route.evaluate(operands | {statistic: part.joined(1)}, _SPREADS))):
                if len(part) == 1:
                    return found
                parts += map(Spread, np.array_split(part.low, 2), np.array_split(part.high, 2))
        return Spread.of([])

    def _lift(self, value: Number | Spread) -> Spread:
        return value if isinstance(value, Spread) else Spread.of(float(value))

    def _shorten(self, value: Spread, precision: Precision) -> Spread:
        return value.through(precision.of_floats)

    def _carry(self, name: str, value: Spread) -> Spread:
        if not is_carried(self.working, name):
            return value
        kind = self.working.quantity(name).kind
        return value.carried(kind in TWO_DECIMALS, self._of_cross_products if kind == "S.*.*" else FEWEST_FIGURES)

    @cached_property
    def _of_cross_products(self) -> int:
        """The fewest figures that they may keep. Each tenfold inflation loses one, and with three, nearly any number
        would pass for a coefficient of collinear predictors. A solution's matrices show enough."""
        entries = [it for it in map(self.working.quantity, self.working.values) if it.kind == "c.*.*"]
        squares = {it: self.working.get("S" + it[1:]) for it in entries if it.parts[0] == it.parts[1]}
        inflation = max((float(self.working[it] * spread) for it, spread in squares.items() if spread), default=1)
        return min(FEWEST_FIGURES + int(np.log10(max(1, inflation))), MATRIX_FIGURES)

    def _work(self, routes: Sequence[Route]) -> Spread:
        spreads = [self._by_table(it) if isinstance(it, ResidualTable) else self._by_formula(it) for it in routes]
        return Spread.union(spreads)

    def _by_formula(self, formula: Formula) -> Spread:
        if formula.uses_distribution or any(len(it) != 1 or it.low < it.high for it in self.operands(formula).values()):
            spread: Spread = formula.evaluate(self.operands(formula), _SPREADS)
            return spread
        try:  # sums of data with a large offset would cancel to nothing in floating point
            return self._lift(formula.evaluate(self.exact.operands(formula)))
        except ArithmeticError:
            return Spread.of([])

    def _by_table(self, table: ResidualTable) -> Spread:
        """A table has too many cells for each to go its own way, so each column keeps to one habit."""
        if any(self.exact.get(name) is None for name in table.operands):
            return Spread.of([])
        columns: dict[str, Any] = {term.id: term.column.approximate() for term in table.model.columns}
        fitted = table.equation.evaluate(columns | self._coefficients(table), FLOATS)
        totals = []
        for habit in HONEST_HABITS:
            for short in (fitted, habit.of_floats(fitted)):
                e = f.RESIDUAL.evaluate({"Y": columns["Y"], "fitted": short}, FLOATS)
                squares = np.array([e, habit.of_floats(e)]) ** 2
                cells = [squares, habit.of_floats(squares)]
                if habit.decimals:  # a column to so many decimals, however small a cell is
                    column = Precision(decimals=habit.decimals)
                    cells += [column.of_floats(e) ** 2, column.of_floats(column.of_floats(e) ** 2)]
                totals += [it.sum(axis=-1).ravel() for it in cells]
        return Spread.of(np.concatenate(totals))

    def _coefficients(self, table: ResidualTable) -> dict[str, Any]:
        """The equations that students write down, one a row. The intercept may come from the slopes as rounded."""
        model = table.model
        full = np.array([float(self.exact.operand(name)) for name in table.operands])
        rows = [full, *(habit.of_floats(full) for habit in HONEST_HABITS)]
        if model.intercept:
            means = np.array([float(self.working[model.id_of("mean", term)]) for term in model.columns])
            weights = np.append(-1, full[1:])
            for habit, short_means in product(HONEST_HABITS, (False, True)):
                for found in (weights, np.append(-1, self._slopes(table, habit))):
                    short = habit.of_floats(found)
                    for used in (found, short):
                        a = full[0] + weights @ means - used @ (habit.of_floats(means) if short_means else means)
                        rows += [np.append(it, short[1:]) for it in (a, habit.of_floats(a))]
        return dict(zip(table.operands, np.unique(rows, axis=0).T[:, :, None], strict=True))

    def _slopes(self, table: ResidualTable, habit: Precision) -> list[float]:
        """The slopes of a student who rounded the sums of squares and products first."""
        slopes = table.operands[1:]
        steps = {it for name in slopes for it in self.book.steps_to(name) if it.startswith("S")}
        sheet = self.exact.with_change(Change(short=dict.fromkeys(steps, habit)))
        return [float(sheet.get(name) or self.exact.operand(name)) for name in slopes]
