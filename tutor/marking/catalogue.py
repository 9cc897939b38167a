"""The mistakes that students make with formulas.

To add one, put its wrong formula beside the right one in `_SLIPS`, and word it in `marking/mistakes.j2`. It then
shows in every later quantity. Wrong readings of the data are in `misreadings`, and slips in one row in `rows`.
"""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace

import numpy as np
import sympy
from sympy import Abs, sqrt

from tutor.engine import formulas as f
from tutor.engine.formula import Formula, f_point, f_tail, t_tail
from tutor.engine.formulas import (
    MSE,
    SSE,
    SSR,
    F,
    Se,
    Sxx,
    Sxy,
    Syy,
    X,
    Y,
    a,
    alpha,
    b,
    c,
    df_regression,
    df_residual,
    fitted,
    h,
    k,
    mean_x,
    mean_y,
    n,
    r,
    sum_d2,
    sum_x,
    sum_x2,
    sum_xy,
    sum_y,
    t,
    tie_term,
)
from tutor.engine.number import Number
from tutor.engine.working import Working
from tutor.marking import misreadings
from tutor.marking.paths import NORMAL_DF
from tutor.marking.routes import Book, Routes
from tutor.marking.sheets import Change, FloatSheet
from tutor.marking.spread import Precision

# Likeliest first: the order in which explanations of one number are listed.
MISTAKES = (
    *("sign_lost", "r_r2_confused", "root_forgotten", "swapped_x_y", "swapped_a_b", "wrong_df", "wrong_tails"),
    *("z_for_t", "slope_inverted", "intercept_sign", "intercept_means_swapped", "intercept_not_divided"),
    *("squares_confused", "product_of_sums", "correction_not_divided", "no_correction", "residual_reversed"),
    *("ssr_sse_swapped", "f_from_sums", "intervals_confused", "mixed_divisors", "wrong_units", "ranks_opposite"),
    *("spearman_denominator", "ties_not_averaged", "ranks_not_used", "rounded_too_early", "row_left_out"),
    *("value_miscopied", "other_baseline"),
)
_MOST_APART = 3  # places at which a slip is also tried alone


@dataclass(frozen=True)
class _Slip:
    id: str
    wrong: Mapping[Formula, sympy.Expr]  # made together, wherever a student meets these formulas
    several_terms: bool = False  # with one term it is no mistake, or is listed already


def _counting(df: sympy.Expr, several_terms: bool = False) -> _Slip:
    wrong = {f.DF_RESIDUAL: df, f.DF_CORRELATION: df, f.SE_SIMPLE: sqrt(SSE / df)}
    return _Slip("wrong_df", wrong | {f.T_CORRELATION: r * sqrt(df) / sqrt(1 - r**2)}, several_terms)


_CRITICAL, _P = f.T_CRITICAL, f.P_T
with sympy.evaluate(False):
    _SLIPS = (
        _Slip("squares_confused", {f.SXX: sum_x**2 - sum_x**2 / n}),
        _Slip("squares_confused", {f.SXX: sum_x2 - sum_x2 / n}),
        _Slip("squares_confused", {f.SXX: sum_x**2 - sum_x2 / n}),
        _Slip("product_of_sums", {f.SXY: sum_x * sum_y - sum_x * sum_y / n}),
        _Slip("product_of_sums", {f.SXY: sum_xy - sum_xy / n}),
        _Slip("correction_not_divided", {f.SXX: sum_x2 - sum_x**2, f.SXY: sum_xy - sum_x * sum_y}),
        _Slip("no_correction", {f.SXX: sum_x2, f.SXY: sum_xy}),
        _Slip("slope_inverted", {f.SLOPE: Sxx / Sxy}),
        _Slip("swapped_a_b", {f.PREDICTION: b + a * X}),
        _Slip("intercept_sign", {f.INTERCEPT: (sum_y + b * sum_x) / n, f.INTERCEPT_FROM_MEANS: mean_y + b * mean_x}),
        _Slip(
            "intercept_means_swapped",
            {f.INTERCEPT: (sum_x - b * sum_y) / n, f.INTERCEPT_FROM_MEANS: mean_x - b * mean_y},
        ),
        _Slip("intercept_not_divided", {f.INTERCEPT: sum_y - b * sum_x}),
        _Slip("residual_reversed", {f.RESIDUAL: fitted - Y}),
        _Slip("root_forgotten", {f.PEARSON: Sxy / (Sxx * Syy)}),
        _Slip("root_forgotten", {f.SE_SIMPLE: SSE / (n - 2), f.SE: SSE / df_residual, f.SE_FROM_MSE: MSE}),
        _Slip("root_forgotten", {f.SE_SLOPE: Se / Sxx, f.SE_COEFFICIENT: Se * c}),
        _Slip("root_forgotten", {f.SE_SLOPE: Se**2 / Sxx, f.SE_COEFFICIENT: Se**2 * c}),
        _Slip("root_forgotten", {f.SE_MEAN: Se * h, f.SE_NEW_CASE: Se * (1 + h)}),
        _Slip("root_forgotten", {f.SE_INTERCEPT: Se * (1 / n + mean_x**2 / Sxx)}),
        _Slip("root_forgotten", {f.SD_X: Sxx / (n - 1), f.T_CORRELATION: r * sqrt(n - 2) / (1 - r**2)}),
        _Slip(
            "mixed_divisors",
            {f.PEARSON: (n - 1) * Sxy / (n * sqrt(Sxx * Syy)), f.SLOPE: (n - 1) * Sxy / (n * Sxx)},
        ),
        _Slip(
            "mixed_divisors",
            {f.PEARSON: n * Sxy / ((n - 1) * sqrt(Sxx * Syy)), f.SLOPE: n * Sxy / ((n - 1) * Sxx)},
        ),
        _Slip("mixed_divisors", {f.PEARSON_FROM_DEVIATIONS: Sxy / (n * f.sx * f.sy)}),
        _counting(n - 1),
        _counting(n),
        _counting(n - 2, several_terms=True),
        _counting(n - k, several_terms=True),
        _Slip("wrong_df", {f.DF_RESIDUAL_NO_INTERCEPT: f.DF_RESIDUAL.right}),
        _Slip("wrong_df", {f.DF_RESIDUAL_NO_INTERCEPT: n}),
        _Slip(
            "wrong_df",
            {f.F_CRITICAL: f_point(alpha, df_residual, df_regression), f.P_F: f_tail(F, df_residual, df_regression)},
        ),
        _Slip("wrong_tails", {_CRITICAL["two"]: _CRITICAL["upper"].right, _P["two"]: t_tail(Abs(t), df_residual)}),
        _Slip("wrong_tails", {_CRITICAL["upper"]: _CRITICAL["two"].right, _P["upper"]: _P["two"].right}),
        _Slip("wrong_tails", {_CRITICAL["lower"]: -_CRITICAL["two"].right, _P["lower"]: _P["two"].right}),
        _Slip("wrong_tails", {_P["upper"]: _P["lower"].right, _P["lower"]: _P["upper"].right}),
        _Slip("wrong_tails", {f.F_CRITICAL: f_point(alpha / 2, df_regression, df_residual)}),
        _Slip("f_from_sums", {f.F_RATIO: SSR / SSE}),
        _Slip("intervals_confused", {f.SE_MEAN: f.SE_NEW_CASE.right, f.SE_NEW_CASE: f.SE_MEAN.right}),
        _Slip(
            "spearman_denominator",
            {
                f.SPEARMAN_SHORTCUT: 1 - 6 * sum_d2 / (n * (n - 1)),
                f.SPEARMAN_CORRECTED: 1 - 6 * (sum_d2 + tie_term) / (n * (n - 1)),
            },
        ),
    )
    _SD_OVER_N = sqrt(Sxx / n)
_BY_NAME = [{(it.name, it.left): wrong for it, wrong in slip.wrong.items()} for slip in _SLIPS]
_BY_T = {it.name for it in (*_CRITICAL.values(), *_P.values())}
_OF_TOTALS = {"sum_x2": ("sum_x",), "sum_y2": ("sum_y",), "sum_xy": ("sum_x", "sum_y")}


def mistakes_towards(routes: Routes, book: Book, name: str) -> Iterator[Change]:
    """The mistakes of method that a student who follows this book can make on the way to a quantity."""
    working = book.working
    terms = working.get("k") or Number(1)
    formulas = [it for step in book.steps_to(name) for it in book.routes(step) if isinstance(it, Formula)]
    if terms > 2:  # the inverse is no formula, so a slip in a cross product cannot be followed through it
        formulas = [it for it in formulas if it.result == name or not it.result.startswith("S.")]
    for slip, by_name in zip(_SLIPS, _BY_NAME, strict=True):
        if terms > 1 or not slip.several_terms:
            met = [it for it in formulas if (it.name, it.left) in by_name]
            if slip.id == "intervals_confused":
                met = [it for it in met if it.result != "se.a"]
            if slip.id == "mixed_divisors":  # rare but in r, and so small that it would fit many a later answer
                met = [it for it in met if it.result == "r" or it.result == name != "rs"]
            wrong = [replace(it, right=by_name[it.name, it.left]) for it in met]
            yield from _together_and_apart(slip.id, [it for it in wrong if all(map(working.__contains__, it.operands))])
    for it in formulas:
        if it.name in _BY_T:
            normal = {it.result: it.about(df_residual="df_normal")}
            yield Change("z_for_t", normal, {"df_normal": Number(NORMAL_DF)})
        elif it.name == f.SD_X.name and it.result == name:
            yield Change("wrong_df", {name: replace(it, right=_SD_OVER_N)})
        elif it.name == f.INTERCEPT_FROM_MEANS.name and "start" in it.symbols:
            start, *factors = map(it.quantity_of, it.symbols)
            pairs = list(zip(factors[::2], factors[1::2], strict=True))
            yield Change("intercept_sign", {"a": f.sum_of_products(it.name, "a", pairs, start)})
    if name in _OF_TOTALS and all(total in working for total in _OF_TOTALS[name]):
        first, *second = _OF_TOTALS[name]
        product = f.PRODUCT.about(Y=second[0]) if second else f.SQUARE
        yield Change("product_of_sums" if second else "squares_confused", {name: product.about(product=name, X=first)})
    yield from misreadings.towards(routes, book, name)


def _together_and_apart(mistake: str, wrong: list[Formula]) -> Iterator[Change]:
    if wrong:
        yield Change(mistake, {it.result: it for it in wrong})
    if 1 < len(wrong) <= _MOST_APART:
        yield from (Change(mistake, {it.result: it}) for it in wrong)


def lands_on_answer(working: Working, ids: Iterable[str]) -> list[str]:
    """The mistakes that change the method, and yet give the right value of one of `ids` to three figures."""
    routes = Routes(working)
    sheet, three = FloatSheet(routes.first), Precision(3)
    landed = set()
    with np.errstate(all="ignore"):
        for name in (name for name in ids if name in working):
            right = sheet.value(name)
            for mistake in mistakes_towards(routes, routes.first, name):
                wrong = sheet.with_change(mistake)
                near = wrong.changed(name) and abs(wrong.value(name) - right) <= abs(right) / 100
                same = near and three.of_floats(wrong.value(name)) == three.of_floats(right)
                if same and (mistake.values or _can_alter(sheet, mistake, name)):
                    landed.add(mistake.id)
    return sorted(landed, key=MISTAKES.index)


def _can_alter(sheet: FloatSheet, mistake: Change, name: str) -> bool:
    """Whether it gives another value once the totals are a little different. Swapping X and Y never alters r."""
    book = sheet.book
    totals = [it for it in book.steps_to(name) if not book.routes(it) and it not in ("n", "k", "alpha")]
    nudged = {it: (sheet.value(it) + 1e-4) * (1 + (i + 2) ** 0.5 * 1e-5) for i, it in enumerate(totals)}
    other = sheet.with_change(Change(values=nudged))
    right, wrong = other.value(name), other.with_change(mistake).value(name)
    return not abs(wrong - right) <= abs(right) * 1e-9
