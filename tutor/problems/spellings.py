"""The natural ways to write a quantity's id: `slope`, `r²`, `SSxy`, `Σxy`, `b0`, `rho`."""

import re
import unicodedata
from collections.abc import Iterable

from tutor.engine.working import Working

_SPELLINGS = {
    "a": "intercept b0 constant yintercept",
    "b": "slope gradient b1",
    "r": "pearson pmcc correlation",
    "r2": "rsquared rsquare rsq determination",
    "adj_r2": "adjustedr2 r2adj adjustedrsquare adjustedrsquared",
    "alienation": "1r2",
    "rs": "rho ρ spearman",
    "Sxx": "ssxx ssx",
    "Syy": "ssyy ssy",
    "Sxy": "ssxy sp spxy",
    "mean_x": "xbar xmean x\N{COMBINING MACRON}",
    "mean_y": "ybar ymean y\N{COMBINING MACRON}",
    "sx": "sdx",
    "sy": "sdy",
    "var_x": "variancex sx2 s2x",
    "var_y": "variancey sy2 s2y",
    "covariance": "cov covxy covx,y",
    "y_hat": "prediction y\N{COMBINING CIRCUMFLEX ACCENT}",
    "SSE": "sume2 ssres ssresidual sserror",
    "SSR": "ssreg ssregression",
    "SST": "tss sstotal ssto",
    "Se": "see",
    "se.b": "sb sb1 seb1",
    "se.a": "sa sb0 seb0",
    "t.b": "t",
    "p.b": "p",
    "df_residual": "df dferror dfe dfres df2",
    "df_regression": "dfr dfreg dfmodel df1",
    "df_total": "dft",
    "MSR": "msreg msregression",
    "MSE": "msres msresidual mserror",
    "t_critical": "tcrit",
    "F_critical": "fcrit",
}
_MEANINGS = {spelling: name for name, spellings in _SPELLINGS.items() for spelling in spellings.split()}
_SQUARED_TOTAL = re.compile(r"\)\s*(\^|\*\*)?\s*[2²]$")
_NUMBERED_SLOPE = re.compile(r"(?<![^.(])b_?([1-9]\d?)\)?$")


def _folded(text: str) -> str:
    """Without case, superscripts or punctuation, and with Σ spelt out."""
    plain = unicodedata.normalize("NFKD", text.replace("Σ", "sum").replace("∑", "sum")).casefold()
    return re.sub(r"[\s_.^(){}*−-]", "", plain)


def resolve_among(text: str, ids: Iterable[str]) -> str | None:
    """The one of `ids` that `text` names, if any."""
    known, text = list(ids), text.strip()
    if text in known:
        return known[known.index(text)]
    if _SQUARED_TOTAL.search(text):  # (Σx)² is not Σx², though they fold alike
        return None
    if text == "R" and "r" not in known:
        text = "multiple_r"
    slopes = [name for name in known if name.startswith("b.")]
    if (numbered := _NUMBERED_SLOPE.search(text.casefold())) and int(numbered[1]) <= len(slopes):
        text = text[: numbered.start()] + slopes[int(numbered[1]) - 1]
    for fold, wanted in ((str.casefold, text), (_folded, text), (_folded, _MEANINGS.get(_folded(text), ""))):
        matches = [name for name in known if fold(name) == fold(wanted)]
        if len(matches) == 1:
            return matches[0]
    return "multiple_r" if text == "r" and "multiple_r" in known and slopes else None


def resolve_id(text: str, working: Working) -> str | None:
    """The quantity or the cell of this working that `text` names, if any."""
    if text in working:
        return working.quantity(text)
    cell = re.fullmatch(r"(.+?)[._]?(\d{1,9})", text.strip())
    name = resolve_among(text, working.values)
    if name is None and cell and (column := resolve_among(cell[1], {*working.columns, *working.row_formulas})):
        name = f"{column}.{int(cell[2])}"
    return working.quantity(name) if name and name in working else None
