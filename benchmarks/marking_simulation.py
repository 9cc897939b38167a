"""How well `tutor check` marks simulated students, on fresh data sets.

    python benchmarks/marking_simulation.py [--sets 500] [--seed 1] [--jobs 2]

The students' arithmetic is written here, apart from the engine, and their tables come from scipy. Each gives one final
answer and nothing else.
"""

import argparse
import random
import sys
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from decimal import ROUND_DOWN, ROUND_HALF_UP, Decimal
from functools import cache, cached_property
from math import isfinite, sqrt

import numpy as np
from scipy import stats

from tutor.marking.answers import entries_of, read_answers
from tutor.marking.marker import Marker
from tutor.solving import read

SIMPLE = [
    *("Sxx", "Sxy", "b", "a", "y_hat", "e.1", "SSE", "Se", "r2", "r", "rs", "F"),
    *("se.b", "t.b", "t_critical", "high.b", "high.y_hat", "pi_high.y_hat"),
]
MULTIPLE = ["b.x1", "b.x2", "a", "y_hat", "SSE", "Se", "r2", "adj_r2", "F", "se.b.x1", "t.b.x1", "t_critical"]
# The target for guesses is measured on the answers that a first course asks for. The other quantities are small
# differences, or are found from them, so honest rounding itself reaches more of their numbers: they are reported too.
FINAL = ["b", "a", "y_hat", "Se", "r2", "r", "rs", "b.x1", "b.x2"]
# Each mistake, and the final answers that may be brought with it.
MISTAKES = {
    "squares_confused": "Sxx b a y_hat r",
    "product_of_sums": "Sxy b a y_hat r",
    "correction_not_divided": "Sxx b a y_hat",
    "no_correction": "b a y_hat r",
    "swapped_x_y": "b a y_hat Se",
    "slope_inverted": "b a y_hat",
    "swapped_a_b": "y_hat",
    "intercept_sign": "a y_hat",
    "intercept_means_swapped": "a y_hat",
    "intercept_not_divided": "a y_hat",
    "rounded_too_early": "a y_hat",
    "wrong_units": "y_hat",
    "sign_lost": "r",
    "residual_reversed": "e.1",
    "root_forgotten": "Se se.b t.b",
    "r_r2_confused": "r2",
    "mixed_divisors": "r",
    "wrong_df": "Se se.b t.b t_critical high.b",
    "wrong_tails": "t_critical high.b",
    "z_for_t": "t_critical high.b",
    "f_from_sums": "F",
    "ssr_sse_swapped": "r2 F",
    "intervals_confused": "high.y_hat pi_high.y_hat",
    "ranks_not_used": "rs",
    "ties_not_averaged": "rs",
    "ranks_opposite": "rs",
    "spearman_denominator": "rs",
    "row_left_out": "b a y_hat r Se",
    "value_miscopied": "b a y_hat r Se",
}
IN_MULTIPLE = {
    "intercept_sign": "a y_hat",
    "root_forgotten": "Se t.b.x1",
    "wrong_df": "Se F t.b.x1",
    "f_from_sums": "F",
    "ssr_sse_swapped": "r2",
    "row_left_out": "b.x1 a r2",
}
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


def draw(rng, predictors):
    """Class-sized data, as a textbook would print them."""
    n, places = rng.randint(6, 15) + 2 * (predictors - 1), rng.choice([0, 0, 1])
    tops = [rng.choice([20, 50, 100, 400]) for _ in range(predictors)]
    slopes = [rng.choice([-1, 1]) * rng.uniform(15, 120) / top for top in tops]
    r = rng.uniform(0.6, 0.97)
    noise = sqrt(sum((b * top) ** 2 for b, top in zip(slopes, tops, strict=True))) * 0.26 * sqrt(1 / r**2 - 1)
    xs = [[round(rng.uniform(top / 10, top), places) for top in tops] for _ in range(n)]
    ys = [np.dot(x, slopes) + rng.gauss(0, noise) for x in xs]
    lift = rng.uniform(2, 60) - min(ys)
    rows = [[*x, round(float(y + lift), places)] for x, y in zip(xs, ys, strict=True)]
    return rows, [round(rng.uniform(top / 5, top * 0.9)) for top in tops]


def one_data_set(seed):
    rng = random.Random(seed)
    predictors = rng.choice([1, 1, 1, 1, 1, 1, 1, 1, 2, 3])
    rows, at = draw(rng, predictors)
    kind, names, mistakes = (
        (SimpleStudent, SIMPLE, MISTAKES) if predictors == 1 else (MultipleStudent, MULTIPLE, IN_MULTIPLE)
    )
    xs = [f"x{i + 1}" for i in range(predictors)]
    columns = dict(zip([*xs, "y"], map(list, zip(*rows, strict=True)), strict=True))
    marker = Marker(*read(columns, {"y": "y", "x": xs, "predict": dict(zip(xs, at, strict=True))}))
    counts, misses = Counter(), []

    def mark(name, value, figures, rounding=ROUND_HALF_UP):
        text = f"{written(value, figures, rounding):f}"
        return marker.mark_all(read_answers(entries_of({name: text}), marker.working))[name]

    def work(student, name):
        try:
            with np.errstate(all="ignore"):
                value = float(student.answer(name))
        except (ArithmeticError, ValueError):  # a negative SSE: the student would have stopped
            return None
        return value if isfinite(value) and abs(value) > 1e-9 else None

    def count(measure, part, hit, expected, marked):
        counts[measure, part, True] += hit
        counts[measure, part, False] += not hit
        if hit != expected:
            misses.append(
                f"{measure}: seed {seed}, {part}, {marked.answer.id} = {marked.answer.text}, {marked.mistakes}"
            )

    for name in rng.sample(names, 8):
        if (value := work(kind(rng, rows, at), name)) is not None:
            marked = mark(name, value, rng.choice([3, 4, 5]), rng.choice([ROUND_HALF_UP] * 4 + [ROUND_DOWN]))
            count("honest", name, marked.accepted, True, marked)
        if (value := work(kind(rng, rows, at, rounds=False), name)) is not None:
            for _ in range(3):
                marked = mark(name, value * rng.uniform(0.5, 1.5), 4)
                measure = "guess" if name in FINAL else "other guess"
                count(measure, name, marked.accepted or bool(marked.mistakes), False, marked)
                counts[measure + " accepted", name, marked.accepted] += 1
        for mistake in (it for it in mistakes if name in mistakes[it].split()):
            if (value := work(kind(rng, rows, at, mistake), name)) is not None:
                marked = mark(name, value, 5 if mistake in ONE_ROW else 4)
                if not marked.accepted:
                    count("mistake", mistake, mistake in marked.mistakes, True, marked)
    return counts, misses


def simulate(sets, seed=1, jobs=1):
    """How many students of each kind were accepted or diagnosed, and each case that went the wrong way."""
    seeds = range(seed * 1_000_000, seed * 1_000_000 + sets)
    if jobs == 1:
        results = list(map(one_data_set, seeds))
    else:
        with ProcessPoolExecutor(jobs) as pool:
            results = list(pool.map(one_data_set, seeds, chunksize=5))
    return sum((counts for counts, _ in results), Counter()), [miss for _, misses in results for miss in misses]


def share(counts, measure, part=None):
    hits, rest = (
        sum(n for (kind, name, hit), n in counts.items() if kind == measure and hit == wanted and part in (None, name))
        for wanted in (True, False)
    )
    return hits / (hits + rest), hits + rest


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--sets", type=int, default=500)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--jobs", type=int, default=2)
    parser.add_argument("--misses", action="store_true", help="list each case that went the wrong way")
    options = parser.parse_args()
    counts, misses = simulate(options.sets, options.seed, options.jobs)
    targets = {
        "honest": ("Honest paths accepted", 1, 1),
        "mistake": ("Mistakes named, of those that no honest path reaches", 0.95, 1),
        "guess": ("Guesses at final answers accepted or diagnosed", 0, 0.02),
    }
    for measure, (title, lowest, highest) in targets.items():
        rate, total = share(counts, measure)
        print(f"{title}: {rate:.2%} of {total:,} (target {lowest:.0%} to {highest:.0%})")
        for part in sorted({name for kind, name, _ in counts if kind == measure}):
            if not lowest <= (result := share(counts, measure, part))[0] <= highest:
                print(f"    {part}: {result[0]:.1%} of {result[1]:,}")
    for title, measures in (("other quantities", ["other guess"]), ("all quantities", ["guess", "other guess"])):
        rates = [[share(counts, it + ending) for it in measures] for ending in ("", " accepted")]
        either, accepted = (sum(rate * n for rate, n in it) / sum(n for _, n in it) for it in rates)
        print(f"Guesses at {title}: {either:.2%} accepted or diagnosed, {accepted:.2%} accepted")
    for part in sorted({name for kind, name, _ in counts if kind == "other guess"}):
        print(f"    {part}: {share(counts, 'other guess', part)[0]:.1%}")
    if options.misses:
        print(*sorted(misses), sep="\n")
    return not all(lowest <= share(counts, it)[0] <= highest for it, (_, lowest, highest) in targets.items())


if __name__ == "__main__":
    sys.exit(main())
