"""Which known mistakes reproduce a wrong answer."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import chain

from tutor.engine.rounding import FEWEST_FIGURES
from tutor.marking.catalogue import MISTAKES, mistakes_towards
from tutor.marking.marks import Diagnosis, Mark
from tutor.marking.misreadings import early_roundings
from tutor.marking.paths import PathSheet
from tutor.marking.routes import Book, Routes, different
from tutor.marking.sheets import Change
from tutor.marking.spread import FINE, OUTLINE, Spread
from tutor.marking.written import Written

MOST_NAMED = 3


@dataclass(frozen=True)
class Own:
    """A student's earlier answers, and what each may have been before it was written down."""

    change: Change
    spreads: Mapping[str, Spread] = field(default_factory=dict)


def honest_sheet(routes: Routes, book: Book, most: int) -> PathSheet:
    return routes.remembered((book, most), lambda: PathSheet(book, most))


@dataclass(frozen=True)
class _Suspect:
    mistake: Change
    target: str
    outline: PathSheet
    fine: PathSheet


def _suspects(routes: Routes, target: str, own: Own | None) -> Iterator[_Suspect]:
    tried = set()
    for book in different(routes.books, target):
        sheets = [honest_sheet(routes, book, most) for most in (OUTLINE, FINE)]
        if own:
            sheets = [sheet.with_change(own.change, own.spreads) for sheet in sheets]
        for mistake in chain(mistakes_towards(routes, book, target), early_roundings(book, target)):
            if own:
                mistake = replace(mistake, spared={*mistake.spared, *own.change.values, *own.change.spared})
            outline, fine = (sheet.with_change(mistake) for sheet in sheets)
            if outline.changed(target) and (key := _reached(outline, target)) not in tried:
                tried.add(key)
                yield _Suspect(mistake, target, outline, fine)


def _reached(sheet: PathSheet, target: str) -> tuple[object, ...]:
    """What a mistake does on the way to a quantity. Books that differ only elsewhere need it tried just once."""
    change, steps = sheet.change, sheet.book.steps_to(target)
    routes = [route for step in steps if sheet.changed(step) for route in sheet.routes(step)]
    parts = [(route.result, getattr(route, "right", None)) for route in routes]
    return change.id, *parts, *change.values.items(), *change.borrowed, *change.negated, *change.short.items()


def diagnose(
    routes: Routes, said: Written, targets: Sequence[str], own: Own | None, earlier: Mapping[str, Mark]
) -> tuple[list[Diagnosis], Spread | None]:
    """The mistakes that fit, likeliest first, and the values that the likeliest gives before the last rounding."""
    suspects = [it for target in targets for it in _suspects(routes, target, own)] if own else []
    for target in targets:
        suspects += routes.remembered(("suspects", target), lambda: list(_suspects(routes, target, None)))  # noqa: B023
    accepted = [mark for mark in earlier.values() if mark.accepted and not mark.convention]
    low, high = said.window(cut_off=False)
    found: dict[str, tuple[Diagnosis, Spread]] = {}

    for it in suspects:
        value = it.fine.exact.get(it.target) if it.mistake.id not in found else None
        if value is None or not low <= float(value) <= high or (said.figures < 2 and value != said.value):
            continue
        if _agrees(it, accepted):
            sure = said.figures >= FEWEST_FIGURES or value == said.value
            found[it.mistake.id] = Diagnosis(it.mistake, True, it.target, it.fine.exact, sure), Spread.of(float(value))
    # Two figures and a free choice of roundings would fit nearly anything.
    for it in suspects if said.figures >= FEWEST_FIGURES else ():
        if it.mistake.id not in found and said.among(it.outline.value(it.target)):
            values = said.among(it.fine.value(it.target))
            if values and _agrees(it, accepted):
                sure = said.figures > FEWEST_FIGURES and not it.mistake.short
                found[it.mistake.id] = Diagnosis(it.mistake, False, it.target, it.fine.exact, sure), values
    ranked = sorted(found.values(), key=lambda it: (not it[0].exact, MISTAKES.index(it[0].mistake.id)))[:MOST_NAMED]
    return [diagnosis for diagnosis, _ in ranked], ranked[0][1] if ranked else None


def _agrees(suspect: _Suspect, accepted: Sequence[Mark]) -> bool:
    """A mistake cannot have been made in a step that the student got right."""
    sheet, steps = suspect.fine, suspect.fine.book.steps_to(suspect.target)
    return all(
        mark.answer.said.among(sheet.value(name))
        for mark in accepted
        if (name := mark.answer.id) in steps and sheet.changed(name) and isinstance(mark.answer.said, Written)
    )
