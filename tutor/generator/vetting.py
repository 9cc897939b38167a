"""Holding a finished variant to the promises that only its solution can show."""

from dataclasses import replace

from tutor.engine.rounding import Rounding
from tutor.generator.plan import Plan
from tutor.generator.sketch import MissError
from tutor.methods.course import work
from tutor.problems.problem import Problem
from tutor.problems.spellings import resolve_id


def vet(problem: Problem, plan: Plan) -> None:
    if problem.givens:
        return
    topics = problem.topics and (*problem.topics, *(["tests"] if plan.kind != "spearman" else []))
    working = work(replace(problem, topics=topics), Rounding())
    if plan.significant is not None:
        p = working.get("p.rs" if plan.kind == "spearman" else "p.b") or working["p.F"]
        if (p < problem.alpha) != plan.significant:
            raise MissError("significant")
    ids = [id for question in problem.questions for name in question.find if (id := resolve_id(name, working))]
    assert ids
