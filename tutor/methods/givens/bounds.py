"""The values that each figure can take."""

from collections.abc import Mapping
from dataclasses import dataclass

from tutor.engine.formula import Formula
from tutor.engine.number import Number
from tutor.engine.quantity import as_quantity
from tutor.methods.givens.setting import COUNTS

MOST_CASES = 10**9
MOST_ZEROS = 50_000  # of a p-value, which is held in full
# With one predictor, these all have the sign of the slope.
SAME_SIGN = ("b", "r", "Sxy", "covariance", "t.b", "t.r")
# The first of each pair cannot exceed the second.
IN_ORDER = (
    *(("SSE", "SST"), ("SSR", "SST"), ("MSE", "SSE"), ("MSR", "SSR"), ("MSE", "SST"), ("MSR", "SST")),
    *(("Sxx", "sum_x2"), ("Syy", "sum_y2"), ("adj_r2", "r2")),
)


@dataclass(frozen=True)
class Bounds:
    low: int | None = None
    high: int | None = None

    def allow(self, value: Number) -> bool:
        return (self.low is None or value >= self.low) and (self.high is None or value <= self.high)

    def reached_by(self, least: Number, most: Number) -> bool:
        return (self.low is None or most > self.low) and (self.high is None or least < self.high)

    @property
    def rule(self) -> str:
        if self.low is None:
            return f"cannot be above {self.high}"
        return "cannot be negative" if self.high is None else f"must lie between {self.low} and {self.high:,}"


_NOT_NEGATIVE = (
    "sum_x2 sum_y2 Sxx Syy sx sy var_x var_y SSE SSR SST MSE MSR Se F F_critical t_interval se.* pi_se.* h.* "
    "sum_d2 tie_term rank.sum_x rank.sum_y rank.sum_x2 rank.sum_y2 rank.sum_xy rank.Sxx rank.Syy"
)
_BOUNDS = {
    **dict.fromkeys(_NOT_NEGATIVE.split(), Bounds(0)),
    **dict.fromkeys(("r2", "alienation", "multiple_r", "p.*"), Bounds(0, 1)),
    **dict.fromkeys(("r", "rs", "rs_shortcut"), Bounds(-1, 1)),
    **dict.fromkeys(("adj_r2", "rs_corrected"), Bounds(high=1)),
    **{name: Bounds(fewest, MOST_CASES) for name, fewest in zip(COUNTS, (2, 1, 1, 0, 1), strict=True)},
}


def bounds_of(name: str) -> Bounds:
    return _BOUNDS.get(as_quantity(name).kind, Bounds())


def never_negative(name: str) -> bool:
    low = bounds_of(name).low
    return low is not None and low >= 0


def p_too_small(formula: Formula, values: Mapping[str, Number]) -> bool:
    """Far out, the tail of F (or of t²) is about (1 + F df₁/df₂) to the power −df₂/2."""
    statistic, df = values[formula.operands[0]], values["df_residual"]
    ratio = (statistic * values["df_regression"] if "df_regression" in values else statistic**2) / df
    return (1 + ratio).decimal.log10() * df.decimal / 2 > MOST_ZEROS


def rule_for(name: str, value: Number) -> str:
    """What a value outside its bounds has broken."""
    bounds = bounds_of(name)
    if name in COUNTS and value < MOST_CASES:
        return f"{name} must be a whole number, at least {bounds.low}"
    return f"{name} {bounds.rule}"
