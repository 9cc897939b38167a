"""What a student would otherwise run: `python baseline.py FILE Y X...` prints statsmodels' summary."""

import sys

import pandas as pd
import statsmodels.api as sm


def summary(data: pd.DataFrame, y: str, xs: list[str]) -> str:
    design = sm.add_constant(pd.get_dummies(data[xs], drop_first=True, dtype=float))
    return str(sm.OLS(data[y], design).fit().summary())


if __name__ == "__main__":
    print(summary(pd.read_csv(sys.argv[1]), sys.argv[2], sys.argv[3:]))
