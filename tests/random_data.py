"""Seeded data sets of the awkward kinds: negatives, decimals, ties, huge offsets, tiny values."""

import random
from decimal import Decimal

KINDS = {
    "small": lambda z: Decimal(round(20 + 8 * z)),
    "negative": lambda z: Decimal(round(-5 + 30 * z)),
    "decimals": lambda z: Decimal(f"{3 * z:.2f}"),
    "long": lambda z: Decimal(f"{z:.11f}"),
    "ties": lambda z: Decimal(round(2 * z)),
    "offset": lambda z: Decimal(10**9 + round(40 * z)),
    "tiny": lambda z: Decimal(round(300 * z)).scaleb(-9),
    "large": lambda z: Decimal(round(250 + 90 * z) * 1000),
}


def random_columns(seed, predictors=1, kinds=tuple(KINDS), rows=None):
    """Columns x1, x2, … and y, as text. None is constant."""
    draw = random.Random(seed)
    n = rows or draw.randint(predictors + 3, predictors + 14)
    while True:
        scores = {f"x{j + 1}": [draw.gauss(0, 1) for _ in range(n)] for j in range(predictors)}
        weight, noise = draw.uniform(-1, 1), draw.choice([0.1, 0.5, 1])
        scores["y"] = [weight * sum(row) + draw.gauss(0, noise) for row in zip(*scores.values(), strict=True)]
        columns = {}
        for name, values in scores.items():
            kind = KINDS[draw.choice(kinds)]
            columns[name] = [f"{kind(z):f}" for z in values]
        if all(len(set(map(Decimal, column))) > 2 for column in columns.values()):
            return columns
