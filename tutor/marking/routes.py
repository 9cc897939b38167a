"""The ways to each quantity: the working's own lines, and the other formulas that textbooks teach."""

from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, TypeVar

import sympy

from tutor.engine import formulas as f
from tutor.engine.formula import Formula
from tutor.engine.steps import Line, Stated
from tutor.engine.working import Working
from tutor.methods.line import equation_at
from tutor.methods.model import Model

LONGEST_BY_HAND = 200  # rows of a table of residuals
T = TypeVar("T")
_SAME = 1e-9
_SAME_FROM_GIVENS = 0.02  # given figures are themselves rounded

_R_FROM_R2 = replace(f.MULTIPLE_R.about(multiple_r="r"), name="r_from_r2")
_OTHER_FORMULAS = (
    *(f.SXX, f.SYY, f.SXY, f.SLOPE, f.SLOPE_FROM_SUMS, f.SLOPE_FROM_R, f.INTERCEPT, f.INTERCEPT_FROM_MEANS),
    *(f.SSE_FROM_S, f.SSE_FROM_SLOPE, f.SSR_FROM_S, f.SSR_FROM_SSE, f.SE_FROM_MSE),
    *(f.SSE_FROM_TOTAL, f.SSR_FROM_SLOPE, f.SSR_FROM_SXX, f.SSE_FROM_R2, f.F_FROM_R2, f.ADJUSTED_R2_FROM_MSE),
    *(f.R2, f.R2_FROM_SLOPE, f.R2_FROM_R, f.R2_FROM_SSR, f.R2_FROM_SSE, f.PEARSON, f.PEARSON_FROM_DEVIATIONS),
    _R_FROM_R2,
    replace(_R_FROM_R2, right=sympy.Mul(-1, _R_FROM_R2.right, evaluate=False)),
    f.T_CORRELATION.about(t="t.b"),
)

# One student keeps to one way for each quantity. Each book names those that it prefers to the working's own.
_BOOKS = (
    "",
    "sse_from_table",
    "slope intercept_from_means sse_from_slope ssr_from_slope r2_from_slope standard_error_from_mse",
    "slope_from_r pearson_from_deviations r2_from_r intercept_from_means t_correlation",
    "r2_from_ssr r_from_r2 ssr_from_sse f_from_t",
    "r2_from_ssr ssr_from_sse sse_from_slope",
    "r2_from_sse slope_from_sums sse_from_total",
    "total_from_parts ssr_from_sxx",
    "sse_from_r2 f_from_r2 adjusted_r2_from_mse",
)
_ALONE = ["total_from_parts", "ssr_from_sxx", "sse_from_r2", "f_from_r2"]  # mixed in, they would let most numbers pass
# The other ways may be mixed freely, short of going round in a circle. Each mixture names those that it leaves out.
_MIXTURES = (
    "slope_from_r r_from_r2 ssr_from_sse t_correlation",
    "slope_from_r r2_from_r sse_from_total t_correlation",
    "slope slope_from_sums sse_from_slope ssr_from_slope r2_from_slope r_from_r2 ssr_from_sse",
)


@dataclass(frozen=True, eq=False)
class ResidualTable:
    """The way to SSE that no one formula holds: each row's fitted value, its residual, and the total of the squares."""

    model: Model
    name = "sse_from_table"
    result = "SSE"

    @property
    def operands(self) -> tuple[str, ...]:
        return tuple(self.model.coefficients)

    @cached_property
    def equation(self) -> Formula:
        return equation_at(self.model, "fitted", [term.id for term in self.model.terms])


Route = Formula | ResidualTable


class Book:
    """A choice of routes, with no circles. A quantity that has none is read from the working."""

    def __init__(self, working: Working, routes: Mapping[str, Sequence[Route]]) -> None:
        self.working, self._routes = working, dict(routes)
        self._steps: dict[str, dict[str, None]] = {}

    def routes(self, name: str) -> Sequence[Route]:
        if name not in self._routes:
            cell = self.working.quantity(name)
            column, row = cell.parts if cell.kind == "row" else ("", 0)
            worked = column in self.working.row_formulas
            self._routes[name] = [self.working.row_formula(str(column), int(row))] if worked else []
        return self._routes[name]

    def steps_to(self, name: str) -> Mapping[str, None]:
        """The quantities that it comes from, each after its own operands, and then itself."""
        if name not in self._steps:
            steps: dict[str, None] = {}
            for route in self.routes(name):
                for operand in route.operands:
                    steps.update(self.steps_to(operand))
            self._steps[name] = {**steps, name: None}
        return self._steps[name]

    def offer(self, route: Route, alone: bool) -> None:
        """Take a route, in place of the others or beside them, unless it would close a circle."""
        known = self.routes(route.result)
        if (alone or route not in known) and not any(route.result in self.steps_to(it) for it in route.operands):
            self._routes[route.result] = [route] if alone else [*known, route]
            self._steps = {name: steps for name, steps in self._steps.items() if route.result not in steps}


class Routes:
    def __init__(self, working: Working) -> None:
        self.working = working
        self._found: dict[Hashable, Any] = {}
        self.model: Model | None = working.findings.get("model") if working.columns else None
        self.given = set() if working.columns else {step.id for step in working.steps(Stated)}
        lines: dict[str, list[Route]] = {}
        for line in working.steps(Line):
            if line.id not in self.given and line.id == line.formula.result:
                lines.setdefault(line.id, []).append(line.formula)
        self.first = Book(working, {})
        for routes in lines.values():
            self.first.offer(routes[0], alone=True)
        taken = {(route.name, name) for name, routes in lines.items() for route in routes}
        self._others = [route for routes in lines.values() for route in routes[1:]]
        self._others += [route for route in self._that_apply() if (route.name, route.result) not in taken]
        for route in self._others:
            if not self.first.routes(route.result):
                self.first.offer(route, alone=True)

    def _that_apply(self) -> Iterator[Route]:
        """A formula applies where it gives the working's own value: b = Sxy/Sxx does not, with no intercept."""
        values = self.working.values
        for formula in _OTHER_FORMULAS:
            if formula.result in self.given or any(name not in values for name in (formula.result, *formula.operands)):
                continue
            try:
                value, right = float(formula.evaluate(values)), float(values[formula.result])
            except ArithmeticError:
                continue
            if abs(value - right) <= abs(right) * (_SAME_FROM_GIVENS if self.given else _SAME):
                yield formula
        if self.model and "fitted" in self.working.columns and self.working.row_count <= LONGEST_BY_HAND:
            yield ResidualTable(self.model)

    def remembered(self, key: Hashable, find: Callable[[], T]) -> T:
        """What is slow to find, and the same for every answer."""
        if key not in self._found:
            self._found[key] = find()
        found: T = self._found[key]
        return found

    def _copy(self) -> Book:
        return Book(self.working, {name: self.first.routes(name) for name in self.working.values})

    @cached_property
    def books(self) -> list[Book]:
        books = []
        for preferred in _BOOKS:
            book = self._copy() if preferred else self.first
            for route in self._others:
                if route.name in preferred.split():
                    book.offer(route, alone=True)
            books.append(book)
        return books

    @cached_property
    def mixtures(self) -> list[Book]:
        books = []
        for names in _MIXTURES:
            book, left_out = self._copy(), _ALONE + names.split()
            for route in self._others:
                if route.name not in left_out:
                    book.offer(route, alone=all(it.name in left_out for it in book.routes(route.result)))
            books.append(book)
        return books


def different(books: Sequence[Book], name: str) -> list[Book]:
    """Those of the books that differ on the way to one quantity."""
    ways: dict[tuple[Route, ...], Book] = {}
    for book in books:
        ways.setdefault(tuple(route for step in book.steps_to(name) for route in book.routes(step)), book)
    return list(ways.values())
