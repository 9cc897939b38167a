"""Which steps a problem takes, and in what order."""

from collections.abc import Iterable
from dataclasses import replace

from tutor.choices import TOPICS
from tutor.engine.rounding import Rounding
from tutor.engine.working import Working
from tutor.errors import TutorError
from tutor.methods import carrying, collinearity, correlation, figures, fit, intervals, line, significance, sums
from tutor.methods.derivation import derive
from tutor.methods.diagnostics import diagnose
from tutor.methods.model import Model, build_model
from tutor.methods.predictions import Prediction, predict
from tutor.methods.shapes import Shape, judge_shape
from tutor.problems.problem import Problem

ON_REQUEST = ("diagnostics", "derivation")
# A topic brings the ones that its numbers come from. Each stands before those that it brings.
_BUILDS_ON = {"tests": "fit", "diagnostics": "fit", "collinearity": "fit", "fit": "line", "derivation": "line"}


def work(problem: Problem, rounding: Rounding, everything: bool = False) -> Working:
    """Solve a problem. With `everything`, take every topic that applies, whatever the problem asks for."""
    working = Working(rounding)
    for note in problem.notes:
        if note.code != "questions_left_out":  # a solution lists no questions; a handout warns of it
            working.add(note)
    if problem.givens:
        from tutor.methods.givens import work_givens

        work_givens(working, problem, with_bases(problem.topics if problem.topics and not everything else TOPICS))
        return working
    working.state("alpha", problem.alpha, unrounded=True)
    model = build_model(problem)
    topics = set(topics_that_apply(model)) if everything else _choose_topics(problem, model)
    working.finding("model", model)
    working.finding("topics", topics)
    sums.enter_data(working, model)
    if model.y.column.constant and model.intercept:
        working.note("constant_y")
    sums.name_terms(working, model)
    shape = judge_shape(model.terms[0].column, model.y.column) if model.one_term else Shape("plain")
    working.finding("shape", shape)
    if figures.can_plot(model):
        working.begin("plot")  # it stands first, though its line is known only later
    _take_topics(working, model, problem, topics)
    if figures.can_plot(model):
        working.begin("plot")
        working.add(figures.scatter(working, model))
    working.begin("answers")
    if rounding.carry:
        carrying.refuse_impossible(working, model)
        carrying.point_out_drift(working, work(problem, replace(rounding, carry=False), everything), model)
    return working


def topics_that_apply(model: Model) -> list[str]:
    needs = {
        "pearson": model.one_term,
        "spearman": model.one_term,
        "collinearity": model.intercept and not model.one_term,
    }
    return [topic for topic in TOPICS if needs.get(topic, True)]


def with_bases(chosen: Iterable[str]) -> set[str]:
    topics = set(chosen)
    for topic, basis in _BUILDS_ON.items():
        if topic in topics:
            topics.add(basis)
    return topics


def _choose_topics(problem: Problem, model: Model) -> set[str]:
    possible = topics_that_apply(model)
    for topic in problem.topics:
        if topic not in possible:
            needs = "two or more predictors and an intercept" if topic == "collinearity" else "exactly one term"
            raise TutorError(f"The topic {topic} needs {needs}. Choose from {', '.join(possible)}.", "topic")
    if problem.method == "deviations" and not model.simple:
        raise TutorError("--method deviations needs one predictor and an intercept. Leave it out.", "method")
    left_out = {*ON_REQUEST, *([] if model.intercept else ["pearson", "spearman"])}
    if len(model.predictors) == 1:
        left_out.add("collinearity")  # powers and dummies of one variable are related by design
    topics = with_bases(problem.topics or (topic for topic in possible if topic not in left_out))
    if model.simple and ("tests" in topics or (problem.method == "deviations" and "line" in topics)):
        topics.add("pearson")
    return topics


def _take_topics(working: Working, model: Model, problem: Problem, topics: set[str]) -> None:
    by_deviations = problem.method == "deviations" and model.simple
    if by_deviations and topics != {"spearman"}:
        sums.measure_deviations(working, model)
        correlation.find_pearson(working, from_deviations=True)
    elif topics != {"spearman"}:
        sums.add_columns(working, model)
        if model.intercept or "pearson" in topics:
            sums.measure_variation(working, model)

    predictions: list[Prediction] = []
    if "line" in topics:
        if model.one_term:
            line.find_line(working, model, by_deviations)
        elif not line.solve_normal_equations(working, model):
            collinearity.explain_dependency(working, model, problem.tail)
            return
        predictions = predict(working, model, problem)
    if "fit" in topics:
        fit.find_residuals(working, model)
        fit.find_determination(working, model)
    if "pearson" in topics and not by_deviations:
        correlation.find_pearson(working, from_deviations=False)
    if "spearman" in topics:
        correlation.find_spearman(working, model)

    if "tests" in topics:
        significance.analyse_variance(working, model)
        if "F" in working:
            significance.judge_coefficients(working, model, problem.tail)
            intervals.find_intervals(working, model, predictions)
    if "pearson" in topics and model.intercept:
        significance.judge_correlation(working, "r", problem.tail)
    if "spearman" in topics and model.intercept:
        significance.judge_spearman(working, problem.tail)
    if "collinearity" in topics:
        collinearity.measure_collinearity(working, model, problem.tail)
    if "diagnostics" in topics:
        diagnose(working, model)
    if "derivation" in topics:
        derive(working, model)
    if "F" in working:
        working.begin("summary_output")
