"""Questions for a problem that has none of its own."""

from tutor.problems.problem import Question
from tutor.solution import Solution


def usual_questions(solution: Solution) -> tuple[Question, ...]:
    asked = (Question("Find the line.", ("b", "a"), 5), Question("Find the correlation.", ("r",), 2))
    return tuple(it for it in asked if all(name in solution.working for name in it.find))
