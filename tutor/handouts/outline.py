"""Which sections of a working an answer rests on.

A step is not always shown in the section that took it, and an instructor may replace a lesson. So the lessons
themselves are run through once, to see which lines each one shows.
"""

from collections.abc import Hashable, Iterable, Mapping
from dataclasses import dataclass

from markupsafe import Markup

from tutor.engine.steps import Line, Note, Stated, Step, Table
from tutor.engine.working import Working
from tutor.render.writer import Writer
from tutor.solution import Solution

OPENING = "problem"
GIVEN = "given_figures"  # it belongs to the statement, and to no one part
ANSWERS = ("answers", "given_answers")
SUMMARIES = (*ANSWERS, "summary_output")  # they only repeat
# What a section needs beyond the operands of its lines: the meaning of its symbols or results, or what it refers to.
GOES_WITH = {
    "sums": ("terms",),
    "multiple_sums": ("terms",),
    "deviations": ("terms",),
    "line": ("plot",),
    "pearson": ("plot",),
    "spearman": ("plot",),
    "normal_equations": ("plot", "equation"),
    "standard_error": ("residuals",),
    "collinearity": ("cure",),
    "perfect_collinearity": ("multiple_sums", "multiple_variation", "normal_equations"),
    "derivation": ("line", "normal_equations"),
}
COUNTS = ("df_regression", "df_residual", "df_total")  # a test says what its own are, and they are plain from n


@dataclass(frozen=True)
class Outline:
    shows: Mapping[str, Mapping[str, tuple[str, ...]]]  # by section, in order: each quantity shown, and its operands
    homes: Mapping[str, tuple[str, ...]]  # by quantity or column: the sections that give it
    operands: Mapping[str, tuple[str, ...]]  # of the quantities that no lesson shows

    def sections_for(self, names: Iterable[str], also: Iterable[str] = ()) -> list[str]:
        """The sections that find these quantities, those in `also`, and all that they draw on, in order."""
        needed: set[str] = set()
        for section in also:
            self._take(section, needed)
        for name in names:
            self._find(name, needed)
        return [section for section in self.shows if section in needed]

    def _find(self, name: str, needed: set[str]) -> None:
        for section in self.homes.get(name) or self.homes.get(name.rpartition(".")[0], ()):
            self._take(section, needed)
        for operand in self.operands.get(name, ()):
            self._find(operand, needed)

    def _take(self, section: str, needed: set[str]) -> None:
        if section in needed or section not in self.shows:
            return
        needed.add(section)
        for other in GOES_WITH.get(section, ()):
            self._take(other, needed)
        for operands in self.shows[section].values():
            for name in operands:
                if name not in self.shows[section]:
                    self._find(name, needed)


class _Surveyor(Writer):
    """Writes nothing, but notes which lines a lesson asks for."""

    def survey(self, section: str) -> dict[str, tuple[str, ...]]:
        self._asked: dict[str, tuple[str, ...]] = {}
        self.write(f"lessons/{section}.j2")
        return self._asked

    def show_line(self, line: Line, stage: str = "result") -> Markup:
        name = line.id.removeprefix("again.")
        self._asked[name] = self._asked.get(name, ()) + line.formula.operands
        return Markup(" ")

    def stated(self, name: str, being: str = "") -> Markup:
        self._asked.setdefault(name, ())
        return Markup(" ")


def layout_of(working: Working) -> Hashable:
    """The same for variants that take the same steps, which can then share an outline."""
    return tuple((section, *map(_outlined, steps)) for section, steps in working.sections.items())


def _outlined(step: Step) -> Hashable:
    if isinstance(step, Line):
        return step.id, step.formula.operands
    return step.code if isinstance(step, Note) else step.id


def outline(solution: Solution) -> Outline:
    working = solution.working
    surveyor = _Surveyor(working, solution.problem, solution.style)
    shows = {
        section: surveyor.survey(section) for section in working.sections if section not in (OPENING, GIVEN, *SUMMARIES)
    }
    homes: dict[str, tuple[str, ...]] = {}
    operands: dict[str, tuple[str, ...]] = {}
    for section, shown in shows.items():
        for step in working.sections[section]:
            if isinstance(step, Table):
                for column in step.columns:
                    if column in working.row_formulas:
                        shown.setdefault(column, working.row_formulas[column].operands)
                    if column in working.row_formulas or column.startswith("rank_"):
                        homes.setdefault(column, (section,))
            elif isinstance(step, Line | Stated) and step.id not in homes:
                showing = [other for other in (section, *shows) if step.id in shows[other]][:1]
                homes[step.id] = (*showing, section) if isinstance(step, Stated) or not showing else (*showing,)
                if isinstance(step, Line) and not showing:
                    operands[step.id] = step.formula.operands
    if working.row_count or ("n" in surveyor.context["figures_given"] and working.get("k") == 1):
        for shown in shows.values():
            shown.update({name: tuple(it for it in needs if it not in COUNTS) for name, needs in shown.items()})
    return Outline(shows, homes, operands)
