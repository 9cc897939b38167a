"""The whole way through: choose the stories, then draw, solve, and keep or draw again."""

import os
from collections import Counter
from collections.abc import Callable, Hashable
from dataclasses import replace
from functools import partial
from inspect import signature
from typing import Any

from tutor.errors import TutorError, unknown
from tutor.generator.controls import Controls, read_controls, whole_number
from tutor.generator.dice import Dice
from tutor.generator.drawing import Draw, draw_data
from tutor.generator.figures import ANOVA_PATTERNS, draw_anova, draw_summary
from tutor.generator.like import story_of
from tutor.generator.plan import Plan, make_plan
from tutor.generator.sketch import MissError
from tutor.generator.story_files import built_in_stories, read_story
from tutor.generator.variants import Variants
from tutor.generator.vetting import vet
from tutor.generator.wording import worded
from tutor.problems.options import said
from tutor.problems.problem import Problem
from tutor.problems.reading import read_problem

MOST_WORK = 40_000  # for one variant, where a draw costs its rows and a few more, and solving it costs
SOLVING = 150
MOST_REPEATS = 25  # draws with a main answer that is taken, before it is enough that another answer is new
_READING_OPTIONS = tuple(signature(read_problem).parameters)[1:]
_OBSTACLES = {
    "friendly": "short coefficients within the story's ranges",
    "strength": "a correlation of that size and short coefficients",
    "related": "predictors that are related as this kind needs",
    "ties": "ties",
    "outlier": "one clear outlier and a correlation of that size",
    "significant": "that correlation and that result of the test",
    "mistake": "answers that no common mistake lands on",
    "repeat": "answers that differ from those of the earlier variants",
}


def generate(
    kind: str | None = None,
    *,
    count: int = 1,
    seed: int | None = None,
    rows: int | None = None,
    r: float | str | None = None,
    ties: bool | None = None,
    significant: bool | None = None,
    outlier: bool = False,
    story: str | os.PathLike[str] | None = None,
    like: Any = None,
    **options: Any,
) -> Variants:
    """Make exercises whose numbers suit hand work. The options are those of `tutor generate`.

    `story` is a built-in story, a story file, or "mixed". `like` is any problem that `tutor.solve` takes, read with
    the other `options`, such as `x` and `y`. With no `seed` one is chosen, and the result keeps it.
    """
    controls = read_controls(kind, count, rows, r, ties, significant, outlier)
    seed = whole_number(seed, "seed", 0) if said(seed) else int.from_bytes(os.urandom(4)) % 1_000_000
    original = _read_like(like, story, options)
    plans = [make_plan(controls, *story_of(original))] if original else _plans(controls, story, Dice(seed, "story"))
    shown = Dice(seed, "table").pick(ANOVA_PATTERNS)
    drawers: dict[str, Callable[[Plan, Dice], Draw]] = {
        "summary": draw_summary,
        "anova": partial(draw_anova, shown=shown),
    }
    makers = [_Maker(plan, drawers.get(controls.kind, draw_data)) for plan in plans]
    stem = plans[0].story.name if original else controls.kind
    width = max(3, len(str(controls.count)))
    problems = (
        replace(makers[number % len(makers)].make(number, seed), name=f"{stem}-{number:0{width}}")
        for number in range(1, controls.count + 1)
    )
    return Variants(tuple(problems), seed)


def _read_like(like: Any, story: object, options: dict[str, Any]) -> Problem | None:
    for name in options:
        if name not in _READING_OPTIONS:
            raise unknown("option", name, [*list(signature(generate).parameters)[:-1], *_READING_OPTIONS])
    if not said(like):
        for name in (name for name, value in options.items() if said(value)):
            flag = "no-intercept" if name == "intercept" else name.replace("_", "-")
            raise TutorError(f"--{flag} says how to read the exercise of --like. Add --like, or leave it out.", name)
        return None
    if said(story):
        raise TutorError("--like brings its own story. Give either --like or --story.", "story")
    return read_problem(like, **options)


def _plans(controls: Controls, story: object, dice: Dice) -> list[Plan]:
    """One plan for each story that the set uses."""
    if said(story) and story != "mixed":
        return [make_plan(controls, read_story(story))]
    plans, refusals = [], []
    for each in dice.shuffled(built_in_stories()):
        if each.suits(controls.kind) and each.x.direction * (controls.r or 0) >= 0:
            try:
                plans.append(make_plan(controls, each))
            except TutorError as error:
                refusals.append(error)
            if plans and story != "mixed":
                break
    if not plans:
        raise refusals[0]
    return plans


class _Maker:
    """Makes the variants of one story, each with answers that those before it do not have."""

    def __init__(self, plan: Plan, drawer: Callable[[Plan, Dice], Draw]) -> None:
        self._plan, self._drawer = plan, drawer
        self._taken: set[tuple[Hashable, ...]] = set()
        self._compared = 1  # how many answers, taken together, must be new

    def make(self, number: int, seed: int) -> Problem:
        dice, misses, work = Dice(seed, number), Counter[str](), 0
        while work < MOST_WORK:
            work += self._plan.rows // 4 + 10
            try:
                draw = self._drawer(self._plan, dice)
                if draw.answers[: self._compared] in self._taken:
                    if misses["repeat"] % MOST_REPEATS == MOST_REPEATS - 1:
                        self._compared += 1
                    raise MissError("repeat")
                problem = worded(draw, self._plan)
                work += SOLVING
                vet(problem, self._plan)
            except MissError as miss:
                misses[miss.args[0]] += 1
                continue
            self._taken.update(draw.answers[:size] for size in range(1, len(draw.answers) + 1))
            return problem
        raise self._refusal(number, misses)

    def _refusal(self, number: int, misses: Counter[str]) -> TutorError:
        """Blame the last hurdle at which many draws fell."""
        order = ("mistake", "significant", "repeat", "outlier", "ties", "strength", "related")
        obstacle = next((each for each in order if misses[each] >= 10), "friendly")
        made = f" Only {number - 1} could be made, so ask for no more than that." if number > 1 else ""
        return TutorError(
            f"No data of {self._plan.rows} rows could be found with {_OBSTACLES[obstacle]}.{made} "
            "Try other --rows, another story, or fewer controls.",
            "count" if number > 1 else "rows",
        )
