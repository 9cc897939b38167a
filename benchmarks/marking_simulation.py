"""How well `tutor check` marks simulated students, on fresh data sets.

    python benchmarks/marking_simulation.py [--sets 500] [--seed 1] [--jobs 2]

Each of the `students` gives one final answer and nothing else.
"""

import argparse
import random
import sys
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from decimal import ROUND_DOWN, ROUND_HALF_UP
from math import isfinite, sqrt

import numpy as np
from students import ONE_ROW, MultipleStudent, SimpleStudent, written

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
