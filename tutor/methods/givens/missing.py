"""What cannot be found, and which further figures would unlock it."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from itertools import combinations

from tutor.engine.quantity import quantity
from tutor.engine.working import Working
from tutor.methods.givens.bounds import SAME_SIGN, never_negative
from tutor.methods.givens.deduction import Deduction
from tutor.methods.givens.rearranging import loses_sign
from tutor.methods.givens.relations import Relation
from tutor.methods.givens.setting import FIT, IN_ANY_MODEL, RANKS, TABLE, Setting

MOST_OFFERED = 3
# What a question is likely to have, most likely first.
_OFFERS = ("n", "k", "Sxy", "Sxx", "Syy", "mean_x", "mean_y", "sx", "sy", "r", "SSE", "SST", "SSR", "r2", "sum_d2")


@dataclass(frozen=True)
class Lack:
    names: list[str]
    keys: tuple[tuple[str, ...], ...]  # any one of these sets of figures is enough


class Reach:
    """What the relations lead to, whatever the numbers."""

    def __init__(self, relations: Sequence[Relation]) -> None:
        self._ways: list[tuple[str, frozenset[str], bool]] = []
        for relation in relations:
            for name in relation.finds:
                backwards = name != relation.formula.result
                needs_sign = backwards and loses_sign(relation.formula, name) and not never_negative(name)
                if not needs_sign or name in SAME_SIGN:
                    self._ways.append((name, frozenset(relation.quantities) - {name}, needs_sign))

    def __call__(self, known: Collection[str]) -> set[str]:
        reached = set(known)
        while True:
            signed = not reached.isdisjoint(SAME_SIGN)
            fresh = {name for name, needs, needs_sign in self._ways if needs <= reached and (signed or not needs_sign)}
            if fresh <= reached:
                return reached
            reached |= fresh


def say_what_is_missing(
    working: Working, setting: Setting, deduction: Deduction, k: int | None, topics: Sequence[str]
) -> None:
    working.begin("given_answers")
    facts = deduction.facts
    if "r2" in facts and "r" not in facts and (k == 1 or (k is None and set(setting.givens) <= {"n", "r2", "alpha"})):
        working.note("sign_unknown")
    if any(name in facts and not facts[name].value for name in ("SSE", "alienation")):
        working.note("perfect_fit")
    offers = [name for name in _OFFERS if k == 1 or name in IN_ANY_MODEL]
    offers += [name for it in setting.coefficients for name in (it, quantity("se", it))]
    reach = Reach(deduction.relations)
    if lacks := _lacks(reach, {*facts, *deduction.too_rounded}, _goals(setting, k, topics), offers):
        working.note("cannot_find", lacks=lacks, terms_known=k is not None)


def _goals(setting: Setting, k: int | None, topics: Sequence[str]) -> list[str]:
    """What a question with these figures might ask for."""
    given, simple = set(setting.givens), k == 1
    predictions: list[str] = [it.id for it in setting.predictions]
    tests: list[str] = [
        quantity("p", name)
        for name in setting.slopes
        if simple or any(f"{part}.{name}" in given for part in ("se", "t", "low", "high"))
    ]
    goals: dict[str, list[str]] = {
        "line": [*(["b", "a"] if simple else []), *predictions],
        "fit": ["Se", "r2"] if simple else ["Se", "r2", "adj_r2"],
        "pearson": ["r", quantity("p", "r")] if simple else [],
        "tests": tests if simple else ["F", quantity("p", "F"), *tests],
        "spearman": ["rs", "n"] if simple and (given & set(RANKS) or "spearman" in topics) else [],
    }
    if not topics and given & set(RANKS) and given <= {"n", "k", "alpha", *RANKS}:
        return goals["spearman"] + predictions
    if not topics and not simple and not given <= set(IN_ANY_MODEL) and not given & {*TABLE, *FIT}:
        return predictions + tests  # a question about coefficients
    return [name for topic in topics or goals for name in goals[topic]]


def _lacks(reach: Reach, known: Collection[str], goals: Sequence[str], offers: Sequence[str]) -> list[Lack]:
    """The goals out of reach, grouped by what would bring them in: one of the `offers` if that will do, else two."""
    reached = reach(known)
    keys: dict[str, list[tuple[str, ...]]] = {goal: [] for goal in goals if goal not in reached}
    for size in (1, 2):
        waiting = [goal for goal, found in keys.items() if not found]
        for extra in combinations([name for name in offers if name not in reached], size) if waiting else ():
            unlocked = reach({*reached, *extra})
            for goal in waiting:
                if goal in unlocked and goal not in extra:
                    keys[goal].append(extra)
    groups: dict[tuple[tuple[str, ...], ...], list[str]] = {}
    for goal, found in keys.items():
        groups.setdefault(tuple(found[: MOST_OFFERED if found and len(found[0]) == 1 else 1]), []).append(goal)
    return sorted((Lack(names, found) for found, names in groups.items()), key=lambda lack: not lack.keys)
