"""Which results the page works out, under which headings and in what order."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass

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
)

ANOVA = ("df_regression", "df_residual", "df_total", "SST", "SSR", "SSE", "MSR", "MSE", "F")
_ROUND = ("h", "se", "pi_se", "low", "high", "pi_low", "pi_high")  # what goes with a prediction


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
    table_given = _table_given(given)
    totals = tuple(total for total, of in zip(SUMS[2:], ("Sxx", "Syy", "Sxy"), strict=True) if of not in given)
    variation = natural(S_VALUES, *SUMS, "covariance" * ("n" in given)) + natural(totals if simple else (), *SUMS)
    variation += natural(SPREADS[:2], *SPREADS)
    variation = natural(("mean_x", "mean_y") if setting.predictions else (), *SUMS) + variation
    fit = known("SSE", "Se", "r2", "alienation") + known(*["adj_r2", "multiple_r"] * (not simple and "k" in facts))
    of_f = table_given or not simple or "r2" in given or len(known("MSR", "MSE")) == 2
    subjects = tested(setting, facts)
    tests = known(*(f"{part}.{name}" for name in subjects for part in ("se", "t", "p")))
    of_r = "r" in given or "t.r" in given or "b" not in subjects or bool(given & {*SUMS, *S_VALUES})
    around = list(_prediction_intervals(setting, facts))
    estimates = subjects + [it.id for it in setting.predictions if not around]
    ends = known(*(f"{end}.{name}" for name in estimates for end in ("low", "high")))
    ranks = known(*list(ON_RANKS.values())[5:], "sum_d2" * ("sum_d2" in asked), "rs_shortcut" * ("sum_d2" in given))

    first = [
        Stage("given_variation", ("line", "pearson"), variation),
        Stage("given_line", ("line",), known(*slopes, "a")),
        Stage("given_predictions", ("line",), known(*(it.id for it in setting.predictions))),
    ]
    measures = [
        Stage("given_fit", ("fit",), fit),
        Stage("given_correlation", ("pearson",), known("r")),
        Stage("correlation_test", ("pearson",), known("t.r", "p.r") if of_r and "p.r" in facts else [], borrowed=True),
    ]
    if "r2" in facts and "r" in facts["r2"].operands:
        measures.append(measures.pop(0))
    table = known(*ANOVA) if of_f and (table_given or "F" in facts) else []
    analysis = [
        Stage("given_anova", ("tests",), table + known(*["n"] * table_given)),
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
    setting: Setting, working: Working, on_page: Sequence[str], asked: Collection[str]
) -> tuple[list[str], list[str]]:
    """The table of answers, and the other figures that follow but were not worth a step."""
    given = set(setting.givens)
    found = [name for name in dict.fromkeys([*on_page, "t.rs", "p.rs"]) if name in working and name not in given]
    on_the_way = {
        "k",
        "alienation",
        *CRITICAL,
        *(f"{part}.{it.id}" for it in setting.predictions for part in _ROUND[:3]),
    }
    if not _table_given(given):
        on_the_way |= {*ANOVA[:3], "MSR", "MSE"}
    if "t.b" in found:
        on_the_way |= {"t.r", "p.r"}
    if "rs" in working and working["rs"] == working.get("rs_shortcut"):
        on_the_way.add("rs_shortcut")
    if "n" in working and "n" not in {*given, *found}:
        found.insert(0, "n")
    answers = [name for name in found if name not in on_the_way or name in asked]
    plain = [*SUMS, "mean_x", "mean_y", *S_VALUES, *SPREADS, "r", *TABLE, "adj_r2", "sum_d2"]
    if not setting.model.one_term:
        plain = [name for name in plain if name not in ("Syy", "sy")]
    return answers, [name for name in plain if name in working and name not in {*found, *given}]


def _table_given(given: set[str]) -> bool:
    return bool(given & {"df_regression", "df_total", "MSR", "MSE", "F"}) or len(given & {*ANOVA}) > 1


def _prediction_intervals(setting: Setting, facts: Mapping[str, Fact]) -> Iterator[str]:
    names = [f"{part}.{it.id}" for it in setting.predictions for part in _ROUND]
    if all(name in facts for name in names):
        yield from names
