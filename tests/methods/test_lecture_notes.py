"""Every figure that the two sets of lecture notes print."""

from decimal import ROUND_HALF_UP, Decimal

import pytest
import sympy

import tutor

ENERGY = """n 8  sum_x 466  sum_y 48  sum_x2 32164  sum_y2 342  sum_xy 3310  Sxy 514.0  Sxx 5019.5  Syy 54.0  b 0.1024
a 0.0352  y_hat 3.6192  SSE 1.3661  Se 0.4772  r2 0.9747  alienation 0.0253  r 0.9873  sum_d2 1.0  rs 0.9880
rs_shortcut 0.9881  rs_corrected 0.9762"""
OVERALL = "multiple_r r2 adj_r2 Se n df_regression SSR MSR F p.F df_residual SSE MSE df_total SST"
# Each row: the coefficient, its standard error, t, p and the 95% limits.
EXCEL = {
    "heating": """
        0.896755 0.80417 0.767452 51.04855 20 3 171220.5 57073.49 21.90118 6.56E-06 16 41695.28 2605.955 19 212915.8
        a 427.1938 59.60143 7.167509 2.24E-06 300.8444 553.5432
        b.temperature -4.58266 0.772319 -5.93364 2.1E-05 -6.21991 -2.94542
        b.insulation -14.8309 4.754412 -3.11939 0.006606 -24.9098 -4.75196
        b.age 6.101032 4.01212 1.52065 0.147862 -2.40428 14.60635""",
    "heating-garage": """
        0.932651 0.869838 0.845433 41.61842 20 3 185202.3 61734.09 35.64133 2.59E-07 16 27713.48 1732.093 19 212915.8
        a 393.6657 45.00128 8.747876 1.71E-07 298.2672 489.0641
        b.temperature -3.96285 0.652657 -6.07186 1.62E-05 -5.34642 -2.57928
        b.insulation -11.334 4.001531 -2.8324 0.01201 -19.8168 -2.85109
        b.garage 77.4321 22.78282 3.398706 0.00367 29.13468 125.7295""",
    "sales-regions": """
        0.964498 0.93026 0.916309 67.18806 25 4 1204251 301062.8 66.69188 2.8E-11 20 90284.71 4514.235 24 1294536
        a 572.197 222.2452 2.574622 0.018092 108.6021 1035.793
        b.advertising 1.2442 0.304009 4.09263 0.00057 0.610045 1.878347
        b.bonus 0.73258 0.446141 1.64203 0.11621 -0.19806 1.663214
        b.region.A -298.34 55.55891 -5.3697 3E-05 -414.231 -182.443
        b.region.B -212.83 44.58088 -4.7739 0.00012 -305.82 -119.831""",
}


def assert_figures(solution, printed):
    found = {
        name: Decimal(str(solution[name].evalf(30))).quantize(Decimal(figure), ROUND_HALF_UP)
        for name, figure in printed.items()
    }
    assert found == {name: Decimal(figure) for name, figure in printed.items()}


def page(name, **options):
    return " ".join(tutor.solve(name, **options).render().replace("│", " ").split())


@pytest.mark.parametrize("method", ["sums", "deviations"])
def test_energy(method):
    words = ENERGY.split()
    assert_figures(tutor.solve("energy", method=method), dict(zip(words[::2], words[1::2], strict=True)))


def test_values_are_exact():
    solution = tutor.solve("energy", method="deviations")
    assert solution["b"] == solution["slope"] == sympy.Rational(1028, 10039)
    assert solution["r"] == 514 / sympy.sqrt(sympy.Rational(10039, 2) * 54)


@pytest.mark.parametrize("name", EXCEL)
def test_excel_output(name):
    overall, *rows = EXCEL[name].strip().splitlines()
    printed = dict(zip(OVERALL.split(), overall.split(), strict=True))
    for coefficient, *figures in map(str.split, rows):
        prefixes = ("", "se.", "t.", "p.", "low.", "high.")
        printed |= {prefix + coefficient: figure for prefix, figure in zip(prefixes, figures, strict=True)}
    assert_figures(tutor.solve(name), printed)


def test_interpretations_use_the_storys_units():
    assert "R35,000 is X = 35" in page("energy")
    assert "97.47% of the variation in energy use is explained by income, and 2.53% is not" in page("energy")
    assert "about $276.57" in page("heating")
    assert "about $77.43 higher than for one without a garage" in page("heating-garage")


def test_the_hospitals_show_the_symptom_and_the_cure():
    solution = tutor.solve("hospitals")
    assert_figures(solution, {"vif.outpatients": "3416.7416", "r.outpatients.inpatients": "0.999827"})
    without = tutor.solve("hospitals", x=["xrays", "inpatients", "population"])
    assert [solution[f"refit.{name}"] for name in ("a", "b.xrays", "Se")] == [
        without[it] for it in ("a", "b.xrays", "Se")
    ]
    assert "is negative, b₁ ≈ −151.1813, although its correlation" in page("hospitals")


def test_perfect_collinearity_gives_the_whole_family():
    assert "b.x1" not in tutor.solve("perfect-collinearity")
    assert tutor.solve("perfect-collinearity")["r.x1.x2"] == 1
    for equation in ("X₂ = X₁", "Ŷ = (1 − λ)X₁ + λX₂", "Ŷ = 0.5X₁ + 0.5X₂", "Ŷ = 2X₁ − X₂"):
        assert equation in page("perfect-collinearity")


def test_the_derivation_differentiates_sse():
    text = page("energy", topic="derivation")
    assert "8a² + 932ab + 32164b² − 96a − 6620b + 342" in text
    assert "466a + 32164b = 3310" in text
