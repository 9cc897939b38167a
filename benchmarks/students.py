"""Simulated students. Their arithmetic is written apart from the engine, and their tables come from scipy."""

from decimal import ROUND_HALF_UP, Decimal
from functools import cache, cached_property
from math import sqrt

import numpy as np
from scipy import stats

ONE_ROW = ("row_left_out", "value_miscopied")


def written(value, figures, rounding=ROUND_HALF_UP):
    digits = Decimal(f"{value:.13g}")
    return digits.quantize(Decimal(1).scaleb(digits.adjusted() - figures + 1), rounding)


@cache
def t_table(tail, df):
    return float(stats.t.isf(tail, df))


class Student:
    """Has a habit of rounding, which is applied or not at each use, and a favourite formula for each quantity."""

    def __init__(self, rng, rows, at, mistake=None, rounds=True):
        self.rng, self.at, self.mistake = rng, at, mistake
        self.figures, self.decimals = rng.choice([(3, 0), (4, 0), (5, 0), (3, 2), (3, 3), (3, 4)])
        self.how_often = rng.choice([1, 1, 0.5]) if rounds else 0
        rows = [list(row) for row in rows]
        if mistake == "row_left_out":
            del rows[rng.randrange(len(rows))]
        if mistake == "value_miscopied":
            row, column = rng.choice(rows), rng.randrange(2)
            text = f"{row[column]:g}"
            swaps = len(text) > 1 and text[:2].isdigit() and rng.random() < 0.5
            row[column] = float(text[1] + text[0] + text[2:]) if swaps else row[column] * rng.choice([10, 0.1])
        *self.xs, self.y = np.array(rows)[:, :: -1 if mistake == "swapped_x_y" else 1].T
        self.x, self.n = self.xs[0], len(rows)
        self.df = self.n - len(self.xs) - 1 if mistake != "wrong_df" else self.n - rng.choice([0, 1])

    def habit(self, value):
        places = max(self.decimals, self.figures - 1 - Decimal(f"{value:.13g}").adjusted())
        figures = places + 1 + Decimal(f"{value:.13g}").adjusted() if self.decimals else self.figures
        return float(written(value, figures))

    def use(self, value):
        return self.habit(value) if self.rng.random() < self.how_often else value

    def use_r(self, value):
        two_decimals = self.how_often and self.decimals == 2 and abs(value) >= 0.1
        return float(written(value, 2)) if two_decimals and abs(value) < 1 else self.use(value)

    def way(self, *ways):
        return self.rng.choice(ways)()

    def S(self, u, v):
        total, correction = u @ v, u.sum() * v.sum()
        if self.mistake == "squares_confused" and u is v is self.x:
            total = correction
        if self.mistake == "product_of_sums" and u is not v:
            total = correction
        return total - {"correction_not_divided": correction, "no_correction": 0}.get(self.mistake, correction / self.n)

    @cached_property
    def Se(self):
        variance = self.use(self.SSE) / self.df
        return (
            variance
            if self.mistake == "root_forgotten"
            else sqrt(self.way(lambda: variance, lambda: self.use(variance)))
        )

    @cached_property
    def t_critical(self):
        if self.mistake == "z_for_t":
            return float(stats.norm.isf(0.025))
        return t_table(0.05 if self.mistake == "wrong_tails" else 0.025, self.df)

    @property
    def F(self):
        ssr, sse = (self.SSE, self.SSR) if self.mistake == "ssr_sse_swapped" else (self.SSR, self.SSE)
        if self.mistake == "f_from_sums":
            return self.use(ssr) / self.use(sse)
        return self.use(self.use(ssr) / len(self.xs)) / self.use(self.use(sse) / self.df)

    def answer(self, name):
        return getattr(self, name.replace(".", "_"))


class SimpleStudent(Student):
    Sxx = property(lambda self: self.S(self.x, self.x))
    Syy = property(lambda self: self.S(self.y, self.y))
    Sxy = property(lambda self: self.S(self.x, self.y))

    def sd(self, squares):
        return self.use(sqrt(self.use(squares) / (self.n - 1)))

    @cached_property
    def from_r(self):
        return self.mistake not in ("slope_inverted", "correction_not_divided") and self.rng.random() < 0.2

    @cached_property
    def b(self):
        if self.from_r:
            return self.use_r(self.r) * self.sd(self.Syy) / self.sd(self.Sxx)
        return (self.use(self.Sxy) / self.use(self.Sxx)) ** (-1 if self.mistake == "slope_inverted" else 1)

    @property
    def slope(self):
        return float(written(self.b, 2)) if self.mistake == "rounded_too_early" else self.use(self.b)

    @cached_property
    def a(self):
        x, y = (self.y, self.x) if self.mistake == "intercept_means_swapped" else (self.x, self.y)
        b = -self.slope if self.mistake == "intercept_sign" else self.slope
        if self.mistake == "intercept_not_divided":
            return y.sum() - b * x.sum()
        return self.way(lambda: (y.sum() - b * x.sum()) / self.n, lambda: self.use(y.mean()) - b * self.use(x.mean()))

    def line(self, x):
        a, b = (self.slope, self.use(self.a)) if self.mistake == "swapped_a_b" else (self.use(self.a), self.slope)
        return a + b * x

    @cached_property
    def y_hat(self):
        return self.line(self.at[0] * (1000 if self.mistake == "wrong_units" else 1))

    @property
    def e_1(self):
        return (self.y[0] - self.use(self.line(self.x[0]))) * (-1 if self.mistake == "residual_reversed" else 1)

    def sse_by_table(self):
        short = self.habit if self.how_often == 1 else float
        a = short(self.y.mean() - self.way(lambda: self.b, lambda: short(self.b)) * self.x.mean())
        return sum(short(short(y - short(a + short(self.b) * x)) ** 2) for x, y in zip(self.x, self.y, strict=True))

    @cached_property
    def SSE(self):
        ways = [lambda: self.use(self.Syy) - self.use(self.Sxy) ** 2 / self.use(self.Sxx)]
        if not self.from_r:
            ways += [lambda: self.use(self.Syy) - self.slope * self.use(self.Sxy)]
            ways += [self.sse_by_table] * (self.how_often != 0.5)
        return self.way(*ways) if self.mistake not in ONE_ROW else ways[0]()

    @cached_property
    def SSR(self):
        return self.way(lambda: self.use(self.Sxy) ** 2 / self.use(self.Sxx), lambda: self.Syy - self.use(self.SSE))

    @cached_property
    def r(self):
        r = self.way(
            lambda: self.use(self.Sxy) / sqrt(self.use(self.Sxx) * self.use(self.Syy)),
            lambda: self.use(self.Sxy) / ((self.n - 1) * self.sd(self.Sxx) * self.sd(self.Syy)),
        )
        if self.mistake == "sign_lost":
            return abs(r)
        return r * (self.n - 1) / self.n if self.mistake == "mixed_divisors" else r

    @property
    def r2(self):
        if self.mistake == "r_r2_confused":
            return self.r
        if self.mistake == "ssr_sse_swapped":
            return self.use(self.SSE) / self.use(self.Syy)
        return self.way(
            lambda: self.use(self.Sxy) ** 2 / (self.use(self.Sxx) * self.use(self.Syy)),
            lambda: self.use_r(self.r) ** 2,
            lambda: self.use(self.SSR) / self.use(self.Syy),
            lambda: 1 - self.use(self.SSE) / self.use(self.Syy),
        )

    @property
    def rs(self):
        method = self.rng.choice(["min", "dense"]) if self.mistake == "ties_not_averaged" else "average"
        x, y = (stats.rankdata(it, method) for it in (self.x, -self.y if self.mistake == "ranks_opposite" else self.y))
        d = self.x - self.y if self.mistake == "ranks_not_used" else x - y
        if self.mistake is None and self.rng.random() < 0.5:
            return self.use(self.S(x, y)) / sqrt(self.use(self.S(x, x)) * self.use(self.S(y, y)))
        return 1 - 6 * (d @ d) / (self.n * (self.n ** (1 if self.mistake == "spearman_denominator" else 2) - 1))

    @cached_property
    def se_b(self):
        return self.use(self.Se) / sqrt(self.use(self.Sxx))

    @property
    def t_b(self):
        return self.slope / self.use(self.se_b)

    @property
    def high_b(self):
        return self.slope + float(written(self.t_critical, 4)) * self.use(self.se_b)

    def limit(self, new_case):
        h = 1 / self.n + (self.at[0] - self.use(self.x.mean())) ** 2 / self.use(self.Sxx)
        se = self.use(self.Se) * sqrt(self.use(h) + (new_case != (self.mistake == "intervals_confused")))
        return self.use(self.y_hat) + self.use(self.t_critical) * self.use(se)

    high_y_hat = property(lambda self: self.limit(False))
    pi_high_y_hat = property(lambda self: self.limit(True))


class MultipleStudent(Student):
    @cached_property
    def inverse(self):
        return np.linalg.inv([[self.S(u, v) for v in self.xs] for u in self.xs])

    @cached_property
    def slopes(self):
        return self.inverse @ [self.S(x, self.y) for x in self.xs]

    b_x1 = property(lambda self: self.slopes[0])
    b_x2 = property(lambda self: self.slopes[1])

    def weighted(self, values):
        return sum(self.use(b) * value for b, value in zip(self.slopes, values, strict=True))

    @cached_property
    def a(self):
        moved = self.weighted(self.use(x.mean()) for x in self.xs)
        return self.use(self.y.mean()) - (-moved if self.mistake == "intercept_sign" else moved)

    y_hat = property(lambda self: self.use(self.a) + self.weighted(self.at))
    SST = property(lambda self: self.S(self.y, self.y))
    SSR = cached_property(lambda self: self.weighted(self.use(self.S(x, self.y)) for x in self.xs))
    SSE = cached_property(lambda self: self.use(self.SST) - self.use(self.SSR))
    r2 = property(
        lambda self: self.use(self.SSE if self.mistake == "ssr_sse_swapped" else self.SSR) / self.use(self.SST)
    )
    adj_r2 = property(lambda self: 1 - (1 - self.use_r(self.r2)) * (self.n - 1) / self.df)
    se_b_x1 = property(lambda self: self.use(self.Se) * sqrt(self.inverse[0, 0]))
    t_b_x1 = property(lambda self: self.use(self.slopes[0]) / self.use(self.se_b_x1))
