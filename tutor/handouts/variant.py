"""One problem of a handout, solved and divided into parts."""

from collections.abc import Hashable
from dataclasses import dataclass, replace

from tutor.handouts.outline import Outline, layout_of, outline
from tutor.handouts.parts import Part, divide, lacking
from tutor.handouts.usual import usual_questions
from tutor.methods.course import work
from tutor.problems.problem import Problem
from tutor.render.style import Style
from tutor.solution import Solution


@dataclass(frozen=True)
class Variant:
    solution: Solution
    outline: Outline
    parts: tuple[Part, ...]

    @property
    def marks(self) -> int:
        return sum(part.marks or 0 for part in self.parts)

    @property
    def names_answers(self) -> bool:
        """Where no part says what it finds, nothing can be left out of the working."""
        return any(part.answers for part in self.parts)


def prepare(problem: Problem, style: Style, outlines: dict[Hashable, Outline]) -> Variant:
    """`outlines` is shared by the variants of one handout."""
    working = work(problem, style.rounding)
    if any(lacking(question, working) for question in problem.questions):
        working = work(problem, style.rounding, everything=True)
    if not problem.questions:
        problem = replace(problem, questions=usual_questions(Solution(problem, working, style)))
    solution, layout = Solution(problem, working, style), layout_of(working)
    if layout not in outlines:
        outlines[layout] = outline(solution)
    return Variant(solution, outlines[layout], divide(problem.questions, working, outlines[layout]))
