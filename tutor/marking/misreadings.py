"""Mistakes that keep the formulas and feed them wrong numbers: one quantity for another, bad ranks, short values."""

from collections.abc import Collection, Iterator
from fractions import Fraction

import numpy as np

from tutor.engine import formulas as f
from tutor.engine.column import Column
from tutor.engine.formula import Formula
from tutor.engine.number import Number
from tutor.engine.rounding import FEWEST_FIGURES
from tutor.engine.working import Working
from tutor.marking.routes import Book, Routes
from tutor.marking.sheets import Change, ExactSheet, is_carried
from tutor.marking.spread import Precision
from tutor.marking.written import Written

_MIRRORS = (("sum_x", "sum_y"), ("sum_x2", "sum_y2"), ("mean_x", "mean_y"), ("Sxx", "Syy"), ("sx", "sy"))
_CONFUSED = (
    ("r_r2_confused", "r", "r2"),
    ("r_r2_confused", "multiple_r", "r2"),
    ("ssr_sse_swapped", "SSR", "SSE"),
)
_SIGNED = ("Sxy", "a", "b", "b.*", "r", "rs", "rs_shortcut", "rank.Sxy")
_OTHER_UNITS = (1000, Fraction(1, 1000), 100, Fraction(1, 100))
_TOO_SHORT = (Precision(2), Precision(decimals=2), Precision(decimals=1), Precision(decimals=3), Precision(1))
_EVER_SHORT = (Precision(3), Precision(4), Precision(decimals=2), Precision(decimals=1), Precision(decimals=4))
_OFTEN_SHORT = (("b", "b.*"), ("a", "b", "b.*"), ("mean_x", "mean_y", "mean.*"), ("r",), ("Se",), ("se.*",))
_FROM_MEANS = (f.SXX_FROM_MEAN, f.SYY_FROM_MEAN, f.SXY_FROM_MEANS)


def towards(routes: Routes, book: Book, name: str) -> Iterator[Change]:
    working, steps = book.working, book.steps_to(name)
    for step in reversed(list(steps)):
        itself = step == name and not name.startswith("e.")  # that is the residual reversed
        if (itself or working.quantity(step).kind in _SIGNED) and working[step].sign < 0:
            yield Change("sign_lost", negated={step})
    for mistake, one, other in _CONFUSED:
        if one in working and other in working:
            swaps = {one: other, other: one}
            met = {step: swaps[step] for step in steps if step in swaps}
            yield from (Change(mistake, borrowed={step: met[step]}) for step in met)
            if len(met) > 1 and mistake == "ssr_sse_swapped":
                yield Change(mistake, borrowed=met)
    if name in ("a", "b") and "a" in working and "b" in working:
        yield Change("swapped_a_b", borrowed={name: "b" if name == "a" else "a"})
    yield from _swapped_x_y(routes, book, name)
    yield from _wrong_units(routes, steps)
    if "rank_x" in working.columns and any(it.startswith(("rank", "sum_d2")) for it in steps):
        yield from routes.remembered("rankings", lambda: list(_wrong_ranks(working)))


def _swapped_x_y(routes: Routes, book: Book, name: str) -> Iterator[Change]:
    working, steps = book.working, book.steps_to(name)
    swaps = {u: v for pair in _MIRRORS for u, v in (pair, pair[::-1]) if u in working and v in working}
    borrowed = {step: swaps[step] for step in steps if step in swaps}
    if borrowed and all(isinstance(route, Formula) for step in steps for route in book.routes(step)):
        columns = {"X": working.columns["Y"], "Y": working.columns["X"]} if routes.model else {}
        yield Change("swapped_x_y", borrowed=borrowed, columns=columns)


def _wrong_units(routes: Routes, steps: Collection[str]) -> Iterator[Change]:
    working = routes.working
    terms = {term.id: term for term in routes.model.terms} if routes.model else {}
    for step in steps:
        it = working.quantity(step)
        term = terms.get(it.parts[1]) if it.kind == "at.*.*" else None  # type: ignore[call-overload]
        if it.kind != "at.*.*" or (term and (term.level is not None or term.variable.transform or term.power > 1)):
            continue
        for factor in [term.variable.scale] if term and term.variable.scale > 1 else _OTHER_UNITS:
            value = working[step] * Number(factor)
            yield Change("wrong_units", values={step: value}, details={"input": step, "used": value})


def _unaveraged(column: Column) -> list[Column]:
    """Ties given the lowest of their places, the next whole number, the highest place, or places as they come."""
    _, which, counts = column.distinct
    ends = np.cumsum(counts)
    in_order = np.empty(len(column), dtype=np.int64)
    in_order[np.argsort(which, kind="stable")] = np.arange(1, len(column) + 1)
    return [Column(ranks) for ranks in ((ends - counts + 1)[which], which + 1, ends[which], in_order)]


def _wrong_ranks(working: Working) -> Iterator[Change]:
    columns, last = working.columns, working["n"] + 1
    x, y = columns["rank_x"], columns["rank_y"]
    yield _ranked("ranks_opposite", x, -y + last)
    yield _ranked("ranks_opposite", -x + last, y)
    yield _ranked("ranks_not_used", columns["X"], columns["Y"])
    if working["tie_term"]:
        for ranks in zip(_unaveraged(columns["X"]), _unaveraged(columns["Y"]), strict=True):
            yield _ranked("ties_not_averaged", *ranks)


def _ranked(mistake: str, x: Column, y: Column) -> Change:
    d = f.RANK_DIFFERENCE.evaluate({"rank_x": x, "rank_y": y})
    sums = {"sum_x": x.total(), "sum_y": y.total(), "sum_x2": x.dot(x), "sum_y2": y.dot(y), "sum_xy": x.dot(y)}
    values = {f"rank.{name}": total for name, total in sums.items()} | {"sum_d2": d.dot(d)}
    return Change(mistake, values=values, columns={"rank_x": x, "rank_y": y})


def early_roundings(book: Book, name: str) -> Iterator[Change]:
    """Results carried at under three figures, and any rounding of what must be carried in full."""
    working = book.working
    earlier = [working.quantity(step) for step in book.steps_to(name) if step != name]
    carried = [step for step in earlier if is_carried(working, step) and book.routes(step)]
    seen = set()

    def shortened(names: Collection[str], precision: Precision, fewest: int | None) -> dict[str, Precision]:
        short = {it: precision.of_number(working[it]) for it in names}
        altered = {it: value for it, value in short.items() if value != working[it]}
        if fewest and all(precision.figures_left(working[it]) >= fewest for it in altered):
            return {}
        key = frozenset(altered.items()), fewest
        if key in seen or not all(altered.values()):
            return {}
        seen.add(key)
        return dict.fromkeys(names, precision) if altered else {}

    for precision in _TOO_SHORT:
        groups = [[it for it in carried if it.kind in kinds] for kinds in _OFTEN_SHORT]
        for names in groups[:1] if precision == Precision(1) else [*groups, carried]:
            if short := shortened(names, precision, FEWEST_FIGURES):
                yield Change("rounded_too_early", short=short)
                if names is groups[0] and "a" in earlier:  # the intercept from the full slope
                    yield Change("rounded_too_early", short=short, spared={"a"})

    sums = [it for it in earlier if it.kind in ("sum_x2", "sum_y2", "sum_xy", "sum_x", "sum_y")]
    inverse = [it for it in earlier if it.kind == "c.*.*"]
    by_means = {
        it.result: it
        for it in _FROM_MEANS
        if it.result in book.steps_to(name) and book.routes(it.result) and all(map(working.__contains__, it.operands))
    }
    means = [it for it in ("mean_x", "mean_y") if any(it in formula.operands for formula in by_means.values())]
    for precision in _EVER_SHORT:
        if short := shortened(means, precision, None):
            yield Change("rounded_too_early", by_means, short=short, details={"in_full": True})
        for names in (sums, inverse):
            if short := shortened(names, precision, None):
                yield Change("rounded_too_early", short=short, details={"in_full": True})


def unaveraged_ties_give(routes: Routes, said: Written) -> bool:
    """Whether ranking tied values wrongly happens to give this rank correlation too."""
    if "rank_x" not in routes.working.columns:
        return False
    mistakes = [it for it in towards(routes, routes.first, "rs_shortcut") if it.id == "ties_not_averaged"]
    values = [ExactSheet(routes.first).with_change(it).get("rs_shortcut") for it in mistakes]
    return any(value is not None and said.is_rounding_of(value) for value in values)
