"""The quantities to ask a student for, in order."""

from dataclasses import dataclass

from tutor.engine.steps import Finding, Line
from tutor.marking.feedback import Feedback
from tutor.marking.marker import Marker
from tutor.methods.course import BUILDS_ON
from tutor.problems.problem import Problem
from tutor.problems.spellings import resolve_id
from tutor.render.blocks import Inline
from tutor.render.formats import plain_text
from tutor.render.style import Style

_TOTALS = ("sum_x", "sum_y", "sum_x2", "sum_y2", "sum_xy")
# By kind: what each topic asks for, and what is worth asking on the way there.
_ASKED = {
    "line": ("b", "b.*", "a", "y_hat", "y_hat_original"),
    "fit": ("SSE", "Se", "r2"),
    "pearson": ("r",),
    "spearman": ("rs",),
    "tests": ("F",),
    "collinearity": ("vif.*",),
}
_ON_THE_WAY = (
    *(*_TOTALS, "Sxy", "Sxx", "Syy", "b", "b.*", "a", "y_hat", "SSE", "Se", "SSR", "SST", "MSR", "MSE", "F"),
    *("r2", "r", "sum_d2", "se.*", "t.*"),
)
_BY_DEVIATIONS = ("mean_x", "mean_y", "sx", "sy")
_MOST_TESTED = 4  # terms whose tests are asked for one by one


@dataclass(frozen=True)
class Prompt:
    id: str
    label: Inline


def prompts(problem: Problem, style: Style) -> list[Prompt]:
    return prompts_of(marker_for(problem, style))


def marker_for(problem: Problem, style: Style) -> Marker:
    """One that knows every quantity that the problem asks for."""
    marker = Marker(problem, style)
    asked = [text for question in problem.questions for text in question.find]
    known = all(text in marker.tests or resolve_id(text, marker.working) for text in asked)
    topics = next((step.value for step in marker.working.steps(Finding) if step.id == "topics"), problem.topics)
    enough = known and _ASKED.keys() & set(problem.topics) <= set(topics)
    return marker if enough else Marker(problem, style, everything=True)


def prompts_of(marker: Marker) -> list[Prompt]:
    names = _with_steps(marker, _from_questions(marker) or _from_topics(marker))
    return [Prompt(str(name), label) for name, label in zip(names, Feedback(marker).labels(names), strict=True)]


def blank_answers(problem: Problem, style: Style) -> str:
    """A file for `--answers`, with nothing filled in."""
    marker = marker_for(problem, style)
    top = [plain_text(getattr(block, "content", ())) for block in Feedback(marker).blocks("blank")]
    lines = [f"# {text}" for text in top]
    for prompt in prompts_of(marker):
        lines += ["", f"# {plain_text(prompt.label)}", f"{prompt.id} ="]
    return "".join(" ".join("".join(filter(str.isprintable, line)).split()) + "\n" for line in lines)


def _from_questions(marker: Marker) -> list[str]:
    names = []
    for text in (text for question in marker.problem.questions for text in question.find):
        name = next((it for it in marker.tests if it == text), None) or resolve_id(text, marker.working)
        names += [name] if name else []
        names += [it for it, test in marker.tests.items() if test.p == name]
    return names


def _from_topics(marker: Marker) -> list[str]:
    working, problem = marker.working, marker.problem
    findings = {step.id: step.value for step in working.steps(Finding)}
    model, given = findings["model"], marker.routes.given
    topics = set(problem.topics or findings.get("topics", _ASKED))
    for topic, basis in BUILDS_ON.items():
        topics |= {basis} if topic in topics else set()
    kinds = {kind for topic in topics for kind in _ASKED.get(topic, ())}
    kinds |= {"adj_r2"} if "fit" in topics and not model.one_term else set()
    names: list[str] = [it for it in map(working.quantity, working.values) if it.kind in kinds and it not in given]
    if "tests" in topics:
        slopes = [model.slope(term) for term in model.terms] if len(model.terms) <= _MOST_TESTED else []
        tests = {it: test for it, test in marker.tests.items() if test.id in slopes or test.id == "F"}
        if model.one_term and "reject.b" in tests:
            names = [it for it in names if it != "F" or given]
            tests.pop("reject.F", None)
        for name, test in (tests or marker.tests if given else tests).items():
            names += [it for it in (test.statistic, test.critical, name) if it]
    names = [it for it in dict.fromkeys(names) if it not in given]
    if given and not names:
        names = list(dict.fromkeys(line.id for line in working.steps(Line) if line.id in findings.get("answers", ())))
    return sorted(names, key=marker.position)


def _with_steps(marker: Marker, targets: list[str]) -> list[str]:
    working, book, model = marker.working, marker.routes.first, marker.routes.model
    by_deviations = marker.problem.method == "deviations" and model is not None
    kinds = {*_ON_THE_WAY, *(_BY_DEVIATIONS if by_deviations or not model else ())}
    if by_deviations:
        kinds -= {"sum_x2", "sum_y2", "sum_xy"}
    names: dict[str, None] = {}
    for target in targets:
        if target not in marker.tests:
            way = "rs_shortcut" if target == "rs" and "rs_shortcut" in working else target
            steps = [it for it in map(working.quantity, book.steps_to(way)) if it.kind in kinds and it != target]
            if model and not model.one_term and target in model.coefficients:
                steps = [it for it in steps if it.kind == "b.*"]
            totals = [it for it in _TOTALS if it in kinds] if model and model.simple and "sum_x" in steps else []
            names |= dict.fromkeys([*totals, *sorted(steps, key=marker.position)])
        names[target] = None
    return [name for name in names if name not in marker.routes.given]
