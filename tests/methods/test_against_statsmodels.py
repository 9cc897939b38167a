"""Random problems, with scipy and statsmodels as independent oracles."""

from decimal import Decimal
from itertools import permutations

import numpy as np
import pytest
import statsmodels.api as sm
from random_data import random_columns
from scipy import stats
from statsmodels.stats.outliers_influence import variance_inflation_factor

import tutor

WELL_SCALED = ("small", "negative", "decimals", "long", "ties")


def agree(solution, expected, tolerance=1e-7):
    assert {name: float(solution[name]) for name in expected} == pytest.approx(expected, rel=tolerance, abs=1e-300)


def floats(column, origin=0):
    return np.array([float(Decimal(cell) - Decimal(origin)) for cell in column])


@pytest.mark.parametrize("seed", range(60))
def test_two_variables(seed):
    columns = random_columns(seed)
    solution = tutor.solve(x=columns["x1"], y=columns["y"])
    # The oracle works in floating point, so a huge offset is taken off for it.
    x, y = (floats(column, column[0]) for column in columns.values())
    fit = stats.linregress(x, y)
    agree(solution, {"b": fit.slope, "r": fit.rvalue, "se.b": fit.stderr, "p.b": fit.pvalue, "p.r": fit.pvalue})
    start = float(columns["y"][0]) + fit.intercept - fit.slope * float(columns["x1"][0])
    agree(
        solution, {"a": start, "sx": x.std(ddof=1), "Se": np.sqrt(sm.OLS(y, sm.add_constant(x / x.std())).fit().scale)}
    )
    assert float(solution["rs"]) == pytest.approx(stats.spearmanr(x, y).statistic, abs=1e-12)


@pytest.mark.parametrize("seed", range(24))
def test_any_model(seed):
    count, intercept = 1 + seed % 4, seed % 3 > 0
    columns = random_columns(seed, count, WELL_SCALED)
    names = list(columns)[:-1]
    at = {name: columns[name][j] for j, name in enumerate(names)}
    topics = ["tests", "diagnostics", *(["collinearity"] if intercept and count > 1 else [])]
    solution = tutor.solve(columns, y="y", x=names, intercept=intercept, predict=at, alpha="0.1", topic=topics)
    design = np.column_stack([np.ones(len(columns["y"]))] * intercept + [floats(columns[name]) for name in names])
    fit = sm.OLS(floats(columns["y"]), design, hasconst=intercept).fit()
    agree(solution, {"r2": fit.rsquared, "adj_r2": fit.rsquared_adj, "F": fit.fvalue, "p.F": fit.f_pvalue})
    agree(solution, {"SSE": fit.ssr, "SSR": fit.ess, "MSE": fit.scale, "e.2": fit.resid[1]})
    for i, name in enumerate(["a"] * intercept + (["b"] if count == 1 else [f"b.{name}" for name in names])):
        low, high = fit.conf_int(0.1)[i]
        agree(solution, {name: fit.params[i], f"se.{name}": fit.bse[i], f"p.{name}": fit.pvalues[i]})
        agree(solution, {f"low.{name}": low, f"high.{name}": high})
    new = fit.get_prediction([1] * intercept + list(floats(at.values()))).summary_frame(0.1).iloc[0]
    agree(solution, {"y_hat": new["mean"], "low.y_hat": new["mean_ci_lower"], "pi_high.y_hat": new["obs_ci_upper"]})
    influence = fit.get_influence()
    agree(solution, {"leverage.3": influence.hat_matrix_diag[2], "cook.3": influence.cooks_distance[0][2]})
    agree(solution, {"standardised.3": influence.resid_studentized_internal[2]})
    if "collinearity" in topics:
        agree(solution, {f"vif.{name}": variance_inflation_factor(design, j) for j, name in enumerate(names, 1)})


@pytest.mark.parametrize(("tail", "alternative"), [("two", "two-sided"), ("upper", "greater"), ("lower", "less")])
def test_tails(tail, alternative):
    columns = random_columns(3, kinds=["small"], rows=14)
    solution = tutor.solve(x=columns["x1"], y=columns["y"], tail=tail)
    x, y = map(floats, columns.values())
    p = stats.pearsonr(x, y, alternative=alternative).pvalue
    agree(solution, {"p.r": p, "p.b": p, "p.rs": stats.spearmanr(x, y, alternative=alternative).pvalue})
    critical = {"two": stats.t.isf(0.025, 12), "upper": stats.t.isf(0.05, 12), "lower": stats.t.ppf(0.05, 12)}[tail]
    agree(solution, {"t_critical": critical, "t_interval": stats.t.isf(0.025, 12), "p.F": stats.pearsonr(x, y).pvalue})


@pytest.mark.parametrize("seed", range(9))
def test_spearmans_exact_test_counts_every_ordering(seed):
    columns = random_columns(seed, kinds=["ties", "small"], rows=5 + seed % 3)
    tail = ["two", "upper", "lower"][seed // 3]
    x, y = (stats.rankdata(floats(column)) - (len(column) + 1) / 2 for column in columns.values())
    sums = np.array(list(permutations(y))) @ x
    extreme = {"two": abs(sums) >= abs(x @ y), "upper": sums >= x @ y, "lower": sums <= x @ y}[tail]
    agree(tutor.solve(x=columns["x1"], y=columns["y"], tail=tail), {"p.rs": extreme.mean()})


def test_a_far_tail():
    x = np.arange(150)
    y = 3 * x + (x * 7919) % 11
    fit = stats.linregress(x, y)
    assert 0 < fit.pvalue < 1e-200
    agree(tutor.solve(x=x, y=y), {"p.b": fit.pvalue, "p.F": fit.pvalue})


@pytest.mark.parametrize(
    ("transform", "forward", "back"),
    [
        ("log", np.log, np.exp),
        ("log10", np.log10, lambda v: 10**v),
        ("sqrt", np.sqrt, np.square),
        ("inverse", np.reciprocal, np.reciprocal),
    ],
)
def test_a_transformed_model_predicts_in_the_original_units(transform, forward, back):
    x, y = np.array([1.0, 2, 3, 5, 8, 9, 12]), np.array([12.5, 14, 17, 21, 30, 31.5, 45])
    solution = tutor.solve(x=x, y=y, transform={"x": "log", "y": transform}, predict=4)
    new = sm.OLS(forward(y), sm.add_constant(np.log(x))).fit().get_prediction([1, np.log(4)]).summary_frame().iloc[0]
    low, high = sorted(back(new[["obs_ci_lower", "obs_ci_upper"]]))
    agree(solution, {"y_hat": back(new["mean"]), "pi_low.y_hat": low, "pi_high.y_hat": high})
    assert "median" in solution.render()
