"""Which results the page works out, under which headings and in what order."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass

from tutor.engine.steps import Decision
from tutor.engine.working import Working
from tutor.methods.givens.deduction import Fact
from tutor.methods.givens.setting import (
    COUNTS,
    CRITICAL,
    ON_RANKS,
    RANKS,
    S_VALUES,
    SPREADS,
    SUMS,
    TABLE,
    Setting,
    all_ids,
)

ANOVA = ("df_regression", "df_residual", "df_total", "SSR", "SSE", "SST", "MSR", "MSE", "F")


@dataclass(frozen=True)
class Stage:
    section: str
    topics: tuple[str, ...]  # any of which brings it
    goals: list[str]
    # A section that problems with data have too shows only these; what they need comes under the heading before.
    borrowed: bool = False


def plan(setting: Setting, facts: Mapping[str, Fact], simple: bool, asked: Collection[str]) -> list[Stage]:
    """`asked` are the quantities that an exercise's questions name."""
    given = set(setting.givens)

    def known(*names: str) -> list[str]:
        return [name for name in names if name in facts]

    def natural(family: tuple[str, ...], *kin: str) -> list[str]:
        """A result backwards belongs on the page only where the question deals in its kind."""
        return known(*family) if given & {*family, *kin} else []

    slopes = list(setting.slopes)
    table_given = bool(given & {"df_regression", "df_total", "MSR", "MSE", "F"}) or len(given & {*ANOVA}) > 1
    variation = natural(S_VALUES, *SUMS, "covariance" * ("n" in given)) + natural(SUMS[2:] if simple else (), *SUMS)
    variation += natural(SPREADS[:2], *SPREADS)
    fit = known("SSE", "Se", "r2") + known(*["adj_r2", "multiple_r"] * (not simple))
    of_f = table_given or not simple or "r2" in given or len(known("MSR", "MSE")) == 2
    subjects = tested(setting, facts)
    tests = known(*(f"{part}.{name}" for name in subjects for part in ("se", "t", "p")))
    of_r = "r" in given or "t.r" in given or "b" not in subjects or bool(given & {*SUMS, *S_VALUES})
    around = list(_prediction_intervals(setting, facts))
    estimates = subjects + [it.id for it in setting.predictions if not around]
    ends = known(*(f"{end}.{name}" for name in estimates for end in ("low", "high")))
    ranks = known(*list(ON_RANKS.values())[5:], "sum_d2" * ("sum_d2" in asked), "rs_shortcut" * ("rs" not in given))

    first = [
        Stage("given_variation", ("line", "pearson"), variation),
        Stage("given_line", ("line",), known(*slopes, "a")),
        Stage("given_predictions", ("line",), known(*(it.id for it in setting.predictions))),
    ]
    measures = [
        Stage("given_fit", ("fit",), fit + known("alienation")),
        Stage("given_correlation", ("pearson",), known("r")),
        Stage("correlation_test", ("pearson",), known("t.r", "p.r") if of_r and "p.r" in facts else [], borrowed=True),
    ]
    table = known(*ANOVA) if of_f and (table_given or "F" in facts) else []
    analysis = [
        Stage("given_anova", ("tests",), table + known(*["n", "k"] * table_given)),
        Stage("f_test", ("tests",), known("p.F") if table and len(known(*ANOVA[:2], "F")) == 3 else [], borrowed=True),
    ]
    coefficients = [
        Stage("given_tests", ("tests",), tests),
        Stage("given_intervals", ("tests",), ends),
    ]
    last = [
        Stage("prediction_intervals", ("tests",), around, borrowed=True),
        Stage("given_ranks", ("spearman",), ranks + known("rs", "rs_corrected") if given & {*RANKS, "t.rs"} else []),
        Stage("given_others", (), known(*asked, *(name for name in COUNTS[:1] if name not in given))),
    ]
    if given & {"se.b", "t.b", "low.b", "high.b"} and not given & {"r", "r2", *TABLE, "Syy", "sum_y2", "sy"}:
        middle = coefficients + analysis + measures  # the fit is then found from the test, not the test from the fit
    else:
        middle = (analysis + measures if table_given else measures + analysis) + coefficients
    return [stage for stage in first + middle + last if stage.goals]


def tested(setting: Setting, facts: Collection[str]) -> list[str]:
    """The coefficients to test: a slope that has a standard error, and any whose test the question starts on."""
    return [
        name
        for name in setting.coefficients
        if any(f"{part}.{name}" in setting.givens for part in ("se", "t", "p", "low", "high"))
        or (name != "a" and f"se.{name}" in facts)
        if f"t.{name}" in facts or f"p.{name}" in facts
    ]


def closing(
    setting: Setting, working: Working, on_page: Collection[str], given_or_asked: Collection[str]
) -> tuple[list[str], list[str]]:
    """The table of answers, and the other figures that follow but were not worth a step."""
    ids = all_ids(setting.slopes, (it.id for it in setting.predictions))
    found = [name for name in ids if name in working and name not in setting.givens]
    minor = (
        "k",
        "alienation",
        "rs_shortcut",
        *CRITICAL,
        *(f"{part}.{it.id}" for it in setting.predictions for part in ("h", "se", "pi_se")),
    )
    shown = {*on_page, *(it.p for it in working.steps(Decision) if it.id == "rs"), *["t.rs"]}
    answers = [name for name in found if name in shown and (name not in minor or name in given_or_asked)]
    if "t.b" in answers:
        answers = [name for name in answers if name not in ("t.r", "p.r") or name in given_or_asked]
    plain = (*SUMS, "mean_x", "mean_y", *S_VALUES, *SPREADS, *TABLE, "adj_r2", "se.a", "sum_d2")
    return answers, [name for name in found if name in plain and name not in shown]


def _prediction_intervals(setting: Setting, facts: Mapping[str, Fact]) -> Iterator[str]:
    parts = ("h", "se", "low", "high", "pi_se", "pi_low", "pi_high")
    names = [f"{part}.{it.id}" for it in setting.predictions for part in parts]
    if all(name in facts for name in names):
        yield from names
