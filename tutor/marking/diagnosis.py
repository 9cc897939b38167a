"""Which known mistakes reproduce a wrong answer, and whether its digits support the claim."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import chain

import numpy as np

from tutor.engine.rounding import FEWEST_FIGURES
from tutor.marking.catalogue import MISTAKES, mistakes_towards
from tutor.marking.classroom import STUDENTS, ClassSheet
from tutor.marking.marks import Diagnosis, Mark
from tutor.marking.misreadings import early_roundings
from tutor.marking.routes import Routes, different
from tutor.marking.sheets import Change, ExactSheet
from tutor.marking.spread import Spread
from tutor.marking.written import Written

MOST_NAMED = 3
# How many times likelier a mistake must make an answer than an unknown slip does: to be named, and to be stated.
_WORTH_NAMING = 28
_CONVINCING = 100
_OWN_ODDS = {
    **dict.fromkeys(("wrong_df", "wrong_tails", "z_for_t"), 12),  # so common that less will do
    **dict.fromkeys(("rounded_too_early", "mixed_divisors"), _CONVINCING),  # they land among the unknown slips
}
_DIRECT = 4  # lines from a mistake to the answer. Further on, far more mistakes compete, so each needs better odds
_FAR_OFF = 0.002  # unknown slips mostly land near the right value, so one that lands far off is this much rarer
_DIFFERENCES = ("a", "y_hat", "row")  # rounding can move these any distance


@dataclass(frozen=True)
class Own:
    """A student's earlier answers, and what each may have been before it was written down."""

    change: Change
    spreads: Mapping[str, Spread] = field(default_factory=dict)


@dataclass(frozen=True)
class _Suspect:
    target: str
    sheet: ClassSheet

    @property
    def id(self) -> str:
        return self.sheet.change.id


def _suspects(routes: Routes, target: str, own: Own | None) -> Iterator[_Suspect]:
    for book in different(routes.books, target):
        right = routes.remembered(("class", book), lambda: ClassSheet(book))  # noqa: B023 (called at once)
        if own:
            right = right.with_change(own.change, own.spreads)
        for mistake in chain(mistakes_towards(routes, book, target), early_roundings(book, target)):
            if own:
                mistake = replace(mistake, spared={*mistake.spared, *own.change.values, *own.change.spared})
            if (sheet := right.with_change(mistake)).exact.changed(target):
                yield _Suspect(target, sheet)


def diagnose(
    routes: Routes, said: Written, targets: Sequence[str], own: Own | None, earlier: Mapping[str, Mark]
) -> tuple[list[Diagnosis], Spread | None]:
    """The mistakes that fit, likeliest first, and what the likeliest gives before the last rounding."""
    suspects = [it for target in targets for it in _suspects(routes, target, own)] if own else []
    for target in targets:
        suspects += routes.remembered(("suspects", target), lambda: list(_suspects(routes, target, None)))  # noqa: B023
    accepted = [mark for mark in earlier.values() if mark.accepted and not mark.convention]
    ways = Counter(it.id for it in suspects)
    books = {(it.id, it.target, it.sheet.book) for it in suspects}
    open_to, all_books = Counter(mistake for mistake, *_ in books), len({book[1:] for book in books})
    fits: dict[str, list[tuple[bool, _Suspect, Spread]]] = defaultdict(list)
    for it in suspects:
        exact, values = _fit(it, said)
        if (exact or values) and _agrees(it, accepted):
            fits[it.id].append((exact, it, values))

    by_chance = _by_chance(said, float(routes.working[targets[0]]))
    found = []
    for mistake, fitting in fits.items():
        odds = sum(len(values) for *_, values in fitting) / (STUDENTS * ways[mistake]) / by_chance
        exact, best, values = max(fitting, key=lambda fit: fit[0] or len(fit[2]) / (STUDENTS + 1))
        lines = sum(map(best.sheet.exact.changed, best.sheet.book.steps_to(best.target)))
        # A mistake that needs an unusual route is itself unusual.
        odds *= (1 if best.sheet.book is routes.first else (open_to[mistake] / all_books) ** 2) / max(
            1, lines - _DIRECT + 1
        )
        plain = exact and not best.sheet.change.short and best.sheet.book is routes.first and lines <= _DIRECT
        enough_digits = said.figures >= FEWEST_FIGURES or said.value == best.sheet.exact.get(best.target)
        if odds >= _OWN_ODDS.get(mistake, _WORTH_NAMING) or (plain and enough_digits):
            sure = enough_digits and (odds >= _CONVINCING or plain)
            diagnosis = Diagnosis(best.sheet.change, exact, best.target, best.sheet.exact, sure)
            found.append(((not exact, -np.inf if plain else -odds, MISTAKES.index(mistake)), diagnosis, values))
    found.sort(key=lambda it: it[0])
    return [diagnosis for _, diagnosis, _ in found[:MOST_NAMED]], found[0][2] if found else None


def lookalike(routes: Routes, said: Written, name: str) -> Change | None:
    """A mistake that gives an accepted answer with no rounding at all, and so is worth a word of caution."""
    right = ExactSheet(routes.first)
    for mistake in mistakes_towards(routes, routes.first, name) if said.figures >= FEWEST_FIGURES else ():
        value = right.with_change(mistake).get(name)
        if value is not None and said.is_rounding_of(value):
            return mistake
    return None


def _fit(it: _Suspect, said: Written) -> tuple[bool, Spread]:
    """Whether the mistake gives the answer with no rounding, and what each student who would write it has."""
    number, answer = it.sheet.exact.get(it.target), float(said.value)
    if number is None or (said.figures < 2 and number != said.value):
        return False, Spread.of([])
    value, kind = float(number), it.sheet.working.quantity(it.target).kind
    reach = abs(answer) / 4 + abs(float(it.sheet.working[it.target])) / 20 + said.unit
    if kind not in _DIFFERENCES and abs(value - answer) > reach:
        return False, Spread.of([])
    low, high = said.window(cut_off=False)
    values = Spread.of(np.broadcast_to(it.sheet.value(it.target), STUDENTS))
    nearest, cut_off = values.within(low, high), said.among(values)
    rare = cut_off.low[(cut_off.low < low) | (cut_off.low > high)][::4]  # few students cut the last digit off
    return low <= value <= high, Spread.union([nearest, Spread.of(rare)])


def _by_chance(said: Written, right: float) -> float:
    """How likely a slip that is in no catalogue would be to give these very digits."""
    size = abs(float(said.value))
    near = said.value.sign * right > 0 and abs(right) / 2.2 <= size <= abs(right) * 2.2
    return max(said.unit / (abs(right) if near else max(size, said.unit, 1e-99) / _FAR_OFF), 1e-12)


def _agrees(suspect: _Suspect, accepted: Sequence[Mark]) -> bool:
    """A mistake cannot have been made in a step that the student got right."""
    sheet, steps = suspect.sheet, suspect.sheet.book.steps_to(suspect.target)
    return all(
        mark.answer.said.among(Spread.of(sheet.value(name)))
        for mark in accepted
        if (name := mark.answer.id) in steps and sheet.changed(name) and isinstance(mark.answer.said, Written)
    )
