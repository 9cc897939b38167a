"""Slips in one row of the data: the row left out, or one of its cells miscopied.

There are so many candidates that some would fit nearly any short answer. So one is named only from five figures, or
from two answers that agree, and only where few other numbers would have found a candidate too.
"""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from decimal import Decimal
from itertools import pairwise, product
from typing import Any

import numpy as np

from tutor.engine import formulas as f
from tutor.engine.rounding import in_full
from tutor.marking.conventions import conventions
from tutor.marking.marks import Diagnosis, Mark
from tutor.marking.paths import habits
from tutor.marking.routes import ResidualTable, Routes, different
from tutor.marking.sheets import FLOATS, Change, FloatSheet
from tutor.marking.written import Written
from tutor.methods.model import Model, Term

FIGURES_NEEDED = 5
_LIKELY_COINCIDENCE = 0.02  # the share of nearby numbers that would find a candidate: above it, the slip is a "may be"
_MERE_COINCIDENCE = 0.25  # and above this, it goes unmentioned
_MOST_PRODUCTS = 500_000  # candidates times cross products
_MOST_CELLS = 600  # for miscopied cells, and for rounding on the way
_MOST_RANKED = 50
_NEARBY = 0.05


@dataclass(frozen=True)
class _Candidates:
    id: str
    rows: Any  # from 0
    cells: Any  # what stands in each row instead, a column for each term; NaN where the row has gone
    copied: tuple[tuple[Term, Decimal, Decimal], ...] = ()  # the term, and its cell as given and as copied


def _left_out(data: Any, n_kept: bool) -> _Candidates:
    return _Candidates("row_left_out", np.arange(len(data)), np.full(data.shape, 0 if n_kept else np.nan))


def _miscopies(value: Decimal) -> set[Decimal]:
    text = f"{value:f}"
    places = [i for i, letter in enumerate(text) if letter.isdigit()]
    found = {value.scaleb(1), value.scaleb(-1), Decimal(text.replace(".", ""))}
    for i, j in pairwise(places):
        found.add(Decimal(text[:i] + text[j] + text[i + 1 : j] + text[i] + text[j + 1 :]))
    return found - {value}


def _miscopied(model: Model, data: Any) -> _Candidates:
    rows, cells, copied = [], [], []
    for term in model.columns:
        if term.level is not None or term.power > 1 or term.variable.transform:
            continue
        powers = [it for it in model.columns if it.variable is term.variable]
        for row, value in enumerate(term.column):
            given = in_full(value)
            for wrong in sorted(_miscopies(given.digits)) if given else ():
                assert given
                cells.append(data[row].copy())
                for it in powers:
                    cells[-1][it.index] = float(wrong) ** it.power
                rows.append(row)
                copied.append((term, given.digits, wrong))
    return _Candidates("value_miscopied", np.array(rows, dtype=int), np.array(cells), tuple(copied))


def _totals(routes: Routes, model: Model, data: Any, it: _Candidates) -> dict[str, Any]:
    """What each candidate makes of the quantities that come straight from the data."""
    working, present = routes.working, ~np.isnan(it.cells[:, 0])
    old, new = data[it.rows], np.nan_to_num(it.cells)
    n = len(data) - 1.0 + present
    values: dict[str, Any] = {"n": n}
    for term in model.columns:
        total = model.id_of("sum", term)
        values[total] = float(working[total]) - old[:, term.index] + new[:, term.index]
        if len(data) <= _MOST_RANKED and it.copied:
            values |= {
                f"{term.id}.{row + 1}": np.where(it.rows == row, new[:, term.index], data[row, term.index])
                for row in range(len(data))
            }
    means = data.mean(axis=0)
    old_gap, new_gap = old - means, (new - means) * present[:, None]
    for u, v in model.pairs:
        i, j = u.index, v.index
        products, centred = model.id_of("products", u, v), model.id_of("S", u, v)
        values[products] = float(working[products]) - old[:, i] * old[:, j] + new[:, i] * new[:, j]
        if centred in working:  # measured from the old means, so that a large offset cancels nothing
            about_means = float(working[centred]) - old_gap[:, i] * old_gap[:, j] + new_gap[:, i] * new_gap[:, j]
            sums = {"sum_x": new_gap[:, i] - old_gap[:, i], "sum_y": new_gap[:, j] - old_gap[:, j]}
            values[centred] = f.SXY.evaluate({"sum_xy": about_means, "n": n, **sums}, FLOATS)
    if len(model.terms) > 2 and model.id_of("c", model.terms[0], model.terms[0]) in working:
        matrices = np.array([[values[model.cross(u, v)] for v in model.terms] for u in model.terms]).transpose(2, 0, 1)
        matrices[np.linalg.slogdet(matrices).sign == 0] = np.eye(len(model.terms))
        inverses = np.linalg.inv(matrices)
        for (i, u), (j, v) in product(enumerate(model.terms), repeat=2):
            values[model.id_of("c", u, v)] = inverses[:, i, j]
    if "rank_x" in working.columns and len(data) <= _MOST_RANKED:
        values |= _rank_totals(data, it)
    return values


def _rank_totals(data: Any, it: _Candidates) -> dict[str, Any]:
    tables = np.repeat(data[None], len(it.rows), axis=0)
    tables[np.arange(len(it.rows)), it.rows] = it.cells
    tied = (tables[:, :, None] == tables[:, None]).sum(axis=2)
    ranks = ((tables[:, :, None] > tables[:, None]).sum(axis=2) + (tied + 1) / 2) * (tied > 0)
    y, x = ranks[..., 0], ranks[..., 1]
    columns = {"sum_x": x, "sum_y": y, "sum_x2": x * x, "sum_y2": y * y, "sum_xy": x * y}
    totals = {f"rank.{name}": column.sum(axis=1) for name, column in columns.items()}
    return totals | {
        "sum_d2": ((x - y) ** 2).sum(axis=1),
        "tie_term": ((tied**2 - 1) * (tied > 0)).sum(axis=(1, 2)) / 12,
    }


def _values(routes: Routes, totals: Mapping[str, Any], name: str, rounding: bool) -> Any:
    """A row for each way of working, and a column for each candidate. None if the slip cannot be followed there."""
    found = []
    for target in conventions(routes.working, name):
        for book in different(routes.books[:5] if rounding else [routes.first], target):
            steps = book.steps_to(target)
            leaves = [it for it in steps if not book.routes(it) and not it.startswith(("at.", "k", "alpha", "zero"))]
            by_table = any(isinstance(route, ResidualTable) for it in steps for route in book.routes(it))
            if by_table or name.startswith("p.") or any(it not in totals and it[0] not in "XY" for it in leaves):
                continue
            sheet = FloatSheet(book).with_change(Change(values=totals))
            sheets = [sheet.with_change(habit) for habit in habits(book, target, totals)] if rounding else [sheet]
            found += [np.broadcast_to(it.value(target), totals["n"].shape) for it in sheets]
    return np.array(found) if found else None


def _fitting(values: Any, said: Written) -> Any:
    low, high = said.window()
    return ((values >= low) & (values <= high)).any(axis=0)


def _coincidence(values: Any, said: Written) -> float:
    """The share of the numbers near this one, of as many digits, that some candidate would give."""
    centre, unit = float(said.value), said.unit or 1e-12
    reach = max(abs(centre) * _NEARBY, 20 * unit)
    near = values[np.abs(values - centre) <= reach]
    return min(1, 1.5 * len(np.unique(np.round(near / unit))) * unit / (2 * reach))


def _searches(routes: Routes, model: Model) -> Iterator[tuple[_Candidates, dict[str, Any]]]:
    rows, columns = routes.working.row_count, len(model.columns)
    if rows * columns**2 > _MOST_PRODUCTS or model.id_of("sum", model.y) not in routes.working:
        return
    data = np.column_stack([term.column.approximate() for term in model.columns])
    candidates = [_left_out(data, n_kept=False)]
    if rows * columns <= _MOST_CELLS:
        candidates += [_miscopied(model, data), _left_out(data, n_kept=True)]
    yield from ((it, _totals(routes, model, data, it)) for it in candidates if len(it.rows))


def diagnose(routes: Routes, marks: Mapping[str, Mark]) -> dict[str, list[Diagnosis]]:
    """The slip in one row, if any, that explains each of the wrong answers."""
    said = {name: it for name, mark in marks.items() if isinstance(it := mark.answer.said, Written)}
    wrong = [name for name in said if marks[name].verdict == "wrong"]
    wrong = [name for name in wrong if said[name].figures >= (2 if name in routes.working.unrounded else 3)]
    wrong = [name for name in wrong if not any(it.exact and it.sure for it in marks[name].diagnoses)]
    model = routes.model
    if not model or not wrong or (len(wrong) == 1 and said[wrong[0]].figures < FIGURES_NEEDED):
        return {}
    searches = routes.remembered("rows", lambda: list(_searches(routes, model)))
    small = routes.working.row_count * len(model.columns) <= _MOST_CELLS
    found: dict[str, list[Diagnosis]] = {}
    for rounding, (number, (it, _)) in product((False, True)[: 1 + small], enumerate(searches)):

        def values(name: str, rounding: bool = rounding, number: int = number) -> Any:
            totals = searches[number][1]
            return routes.remembered((number, name, rounding), lambda: _values(routes, totals, name, rounding))

        open_ = [name for name in wrong if not any(d.mistake.id == it.id for d in found.get(name, []))]
        fits = {name: _fitting(values(name), said[name]) for name in open_ if values(name) is not None}
        if not any(fit.any() for fit in fits.values()):
            continue
        votes = np.sum(list(fits.values()), axis=0)
        for name in (name for name in said if marks[name].accepted and not marks[name].convention):
            if (gives := values(name, small)) is not None:  # the slip must lead to their right answers too
                votes *= _fitting(gives, said[name])
        best = np.flatnonzero(votes == max(1, votes.max()))
        names = [name for name, fit in fits.items() if len(best) and fit[best[0]]]
        if not names or (len(names) == 1 and said[names[0]].figures < FIGURES_NEEDED):
            continue
        chance = float(np.prod([_coincidence(values(name), said[name]) for name in names]))
        if chance <= _MERE_COINCIDENCE and len(best) <= 3:
            details = {
                "rows": sorted({int(it.rows[i]) + 1 for i in best}),
                "cells": [(int(it.rows[i]) + 1, *it.copied[i]) for i in best if it.copied],
                "n_kept": not it.copied and not np.isnan(it.cells[0, 0]),
            }
            for name in names:
                sure = chance <= _LIKELY_COINCIDENCE
                found.setdefault(name, []).append(
                    Diagnosis(Change(it.id, details=details), not rounding, name, None, sure)
                )
    return found
