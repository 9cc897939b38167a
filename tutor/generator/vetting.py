"""Holding a finished variant to the promises that only its solution can show."""

from dataclasses import replace
from fractions import Fraction

from tutor.engine.column import Column
from tutor.engine.number import Number
from tutor.engine.rounding import Rounding
from tutor.generator.plan import Plan
from tutor.generator.sketch import MissError
from tutor.generator.story import Measure
from tutor.methods.course import work
from tutor.problems.problem import Problem
from tutor.problems.spellings import resolve_id


def vet(problem: Problem, plan: Plan) -> None:
    if plan.story.original:
        _check_predictions(problem, plan.xs[0])
    topics = problem.topics and (*problem.topics, *(["tests"] if plan.kind != "spearman" else []))
    working = work(replace(problem, topics=topics), Rounding())
    if plan.significant is not None:
        p = working.get("p.rs" if plan.kind == "spearman" else "p.b") or working["p.F"]
        if (p < problem.alpha) != plan.significant:
            raise MissError("significant")
    ids = [id for question in problem.questions for name in question.find if (id := resolve_id(name, working))]
    assert ids


def _check_predictions(problem: Problem, measure: Measure) -> None:
    """What was well within the original's data must not become an extrapolation."""
    x, margin = problem.xs[0], Fraction(measure.span, 10)
    for at in (each[x.name] for each in problem.predictions):
        if isinstance(at, Number) and isinstance(x.values, Column):
            inside = measure.low + margin <= at.fraction / measure.step <= measure.high - margin
            if inside and not x.values.lowest <= at <= x.values.highest:
                raise MissError("friendly")
