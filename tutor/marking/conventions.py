"""Where more than one answer is taught as right."""

from collections.abc import Iterator

from tutor.engine import formulas as f
from tutor.engine.column import Column
from tutor.engine.quantity import at_row, quantity
from tutor.engine.working import Working
from tutor.marking.routes import Routes
from tutor.marking.sheets import Change

RANK_CORRELATIONS = ("rs", "rs_shortcut", "rs_corrected")
_FROM_THE_TOP = ("rank_x", "rank_y", "d")
_LOG_TABLES = (3, 4, 5, 6)  # decimals


def add_conventions(working: Working) -> None:
    """Work out what the solution leaves aside: the t test of each rank correlation, and ranks from the largest."""
    working.begin("conventions")
    for name in RANK_CORRELATIONS:
        if name in working and "n" in working:
            if "df_residual" not in working:
                working.apply(f.DF_CORRELATION, unrounded=True)
            if quantity("t", name) not in working:
                working.apply(f.T_CORRELATION.about(t=quantity("t", name), r=name))
    if "rank_x" in working.columns:
        for name in _FROM_THE_TOP:
            column = -working.columns[name] + (0 if name == "d" else working["n"] + 1)
            working.enter(quantity("again", name), column, unrounded=True)


def add_p_by_t(working: Working, tail: str) -> None:
    for name in RANK_CORRELATIONS:
        working.apply(f.P_T[tail].about(p=quantity("again", quantity("p", name)), t=quantity("t", name)))


def conventions(working: Working, name: str) -> list[str]:
    """The quantities whose values would each be a right answer, its own first."""
    column, _, row = name.rpartition(".")
    others = {
        "rs": RANK_CORRELATIONS[1:],
        "t.rs": [f"t.{it}" for it in RANK_CORRELATIONS[1:]],
        "p.rs": [f"again.p.{it}" for it in RANK_CORRELATIONS],
    }.get(name, [at_row(f"again.{column}", int(row))] if column in _FROM_THE_TOP else [])
    return [name, *(it for it in others if it in working)]


def either_sign(name: str) -> bool:
    """Tables give the size of a critical t, and books differ on whether to write its sign."""
    return name in ("t_critical", "t_interval")


def from_short_logs(routes: Routes) -> Iterator[Change]:
    """A transformed column never ends, so a student writes it down to some decimals, and that is then the data."""
    model = routes.model
    if not model or len(model.terms) > 2 or all(term.column.exact for term in model.columns):
        return
    for decimals in _LOG_TABLES:
        short: dict[object, Column] = {
            term: term.column if term.column.exact else term.column.rounded(-decimals) for term in model.columns
        }
        values = {model.id_of("sum", term): short[term].total() for term in model.columns}
        yield Change(values=values | {model.id_of("products", u, v): short[u].dot(short[v]) for u, v in model.pairs})
