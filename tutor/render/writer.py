"""Fills in the lessons' templates from a working, and turns the result into blocks.

A template is given the working's findings by name, the macros of `lessons/words.j2` as `say`, those of
`lessons/parts.j2` as `show`, and the helpers in `Writer.context`. See docs/templates.md.
"""

from collections.abc import Callable
from functools import lru_cache
from pathlib import Path
from typing import Any

from jinja2 import Environment
from markupsafe import Markup

from tutor.engine.quantity import at_row, quantity
from tutor.engine.rounding import Printed
from tutor.engine.steps import Decision, Figure, Line, Matrix, Note, Stated, Table
from tutor.engine.working import Working
from tutor.problems.problem import Problem
from tutor.render import markup, maths, plots
from tutor.render.blocks import Block, Equation, Inline
from tutor.render.environment import blaming, environment
from tutor.render.equations import Equations, Stage
from tutor.render.formats import plain_text
from tutor.render.grids import print_table
from tutor.render.original_units import in_original_units, reshaped
from tutor.render.phrases import Phrases, capital, series
from tutor.render.style import Style

_PHRASES = (
    "about", "amount", "apart", "change", "column", "combination", "compared", "data_cells", "datum", "equals",
    "extra_digits", "percent", "told_apart",
)  # fmt: skip


@lru_cache(maxsize=8)
def _lessons(replacements: Path | None) -> Environment:
    lessons = environment(replacements, markup.MarkupLoader, trim=False, autoescape=True)
    lessons.filters.update(series=series, capital=capital, table_rows=markup.table_rows)
    return lessons


class Writer:
    """Call `write` for each template in reading order, then `blocks` on all that it returned."""

    def __init__(self, working: Working, problem: Problem, style: Style) -> None:
        self.working, self.style = working, style
        self.notation = style.notation.for_terms(int(float(working.get("k") or 1)))
        self.equations = Equations(working, self.notation, style)
        self.phrases = phrases = Phrases(self.equations)
        self._lines: dict[str, list[Line]] = {}
        for line in working.steps(Line):
            self._lines.setdefault(line.id.removeprefix("again."), []).append(line)
        self._embeds: list[Callable[[], list[Block]]] = []
        self._shown: set[Line | Note] = set()
        self._found: set[str] = set()  # quantities whose step has been shown
        self.context: dict[str, Any] = {
            **working.findings,
            "problem": problem,
            "style": style,
            "words": self.notation.words,
            "case": problem.case or "case",
            "value": working.__getitem__,
            "has": working.__contains__,
            "id": quantity,
            "at_row": at_row,
            "quantity": working.quantity,
            "decisions": {step.id: step for step in working.steps(Decision)},
            "matrices": {step.id: step for step in working.steps(Matrix)},
            "tables": {step.id: step for step in working.steps(Table)},
            "figures": {step.id: step for step in working.steps(Figure)},
            "print_table": lambda table: print_table(working, table, phrases),
            "shown": self._found.__contains__,
            "line": self.line,
            "stated": self.stated,
            "figure": self.figure,
            "notes": self.notes,
            "boxed": lambda caller: Markup("<boxed>%s<p>") % caller(),
            "sym": phrases.symbol,
            "num": phrases.number,
            "sig": phrases.figures,
            "reshaped": lambda term: markup.as_maths(reshaped(self.equations, term)),
            "in_original_units": lambda *given: markup.as_maths(in_original_units(self.equations, *given)),
        } | {name: getattr(phrases, name) for name in _PHRASES}
        for name, file in (("say", "lessons/words.j2"), ("show", "lessons/parts.j2")):
            with blaming(style.templates, file):
                self.context[name] = self._template(file).make_module(self.context)

    def _template(self, name: str) -> Any:
        return _lessons(self.style.templates).get_template(name)

    def write(self, template: str, **extra: Any) -> Markup:
        with blaming(self.style.templates, template):
            return Markup(self._template(template).render(self.context, **extra))

    def section(self, name: str, **extra: Any) -> Markup:
        """A section's lesson, followed by any of its notes that the lesson did not place."""
        text = self.write(f"lessons/{name}.j2", **extra)
        return (
            text
            + Markup("<p>")
            + self._remarks([step for step in self.working.sections[name] if isinstance(step, Note)])
        )

    def blocks(self, text: str) -> list[Block]:
        with blaming(self.style.templates, "for a lesson"):
            return list(markup.blocks(text, self.notation.expand, lambda number: self._embeds[number]()))

    def inline(self, text: str) -> Inline:
        return markup.inline(text, self.notation.expand)

    def embed(self, build: Callable[[], list[Block]]) -> Markup:
        """A place for blocks that are built once everything has been written."""
        self._embeds.append(build)
        return markup.embedded(len(self._embeds) - 1)

    def note_text(self, note: Note) -> Markup:
        return self.write(f"lessons/notes/{note.code}.j2", **note.details)

    def _remarks(self, notes: list[Note]) -> Markup:
        fresh = [note for note in notes if note not in self._shown]
        self._shown.update(fresh)
        return Markup().join(Markup("<remark>%s<p>") % self.note_text(note) for note in fresh)

    def notes(self, code: str, subject: str | None = None) -> Markup:
        """Place the notes of one code here, or those of them that are about one quantity."""
        notes = [note for note in self.working.steps(Note) if note.code == code]
        return self._remarks([note for note in notes if subject in (None, note.details.get("subject"))])

    def line(self, name: str, formula: str | None = None) -> Markup:
        """The line that finds a quantity, or the one that does so by the named formula. Each is shown once."""
        lines = [line for line in self._lines.get(name, []) if formula in (None, line.formula.name)]
        return self.show_line(lines[0]) if lines and lines[0] not in self._shown else Markup()

    def show_line(self, line: Line, stage: Stage = "result") -> Markup:
        if stage == "symbols":
            return self.embed(lambda: [self.equations.equation(line, stage)])
        operands = self.equations.prepare(line)
        unseen = {
            name: markup.as_maths(self.equations.numerals.maths(operand)[0])
            for name, operand in (operands or {}).items()
            if self._comes_from_nowhere(name, operand)
        }
        finds_it = line.id not in self._found
        if stage == "result":
            self._shown.add(line)
            self._found.add(line.id)
        text = self.embed(lambda: [self.equations.equation(line, stage, finds_it)])
        if line.id.startswith("again."):
            text += Markup(self.context["show"].differs())
        if operands is None:
            return text + Markup(self.context["show"].full_precision())
        exact = {name for name, operand in operands.items() if not isinstance(operand, Printed) or operand.exact}
        return Markup(self.context["show"].more_figures(unseen, exact)) + text if unseen and stage == "result" else text

    def _comes_from_nowhere(self, name: str, operand: object) -> bool:
        """Whether a line is about to use digits that no earlier step or table shows."""
        if name in self._found or (isinstance(operand, Printed) and operand.exact and name in self.working.unrounded):
            return False
        if not isinstance(operand, Printed):
            return True
        seen = self.phrases.seen.get(name, 0)
        self.phrases.saw(name, operand)
        return operand.figures > seen

    def stated(self, name: str, being: str = "") -> Markup:
        """A value that no formula gives, displayed. `being` is what it equals, in symbols."""
        self._found.add(name)
        start = [self.equations.symbol(name), *([f"= {self.notation.expand(being)}"] if being else [])]
        # The step has the value as it was before any carried rounding.
        value = next((step.value for step in self.working.steps(Stated) if step.id == name), self.working[name])
        return self.embed(lambda: [Equation(maths.parse(" ".join(start + self.equations.result(name, value, True))))])

    def figure(self, figure: Figure, caller: Callable[[], str], **labels: str) -> Markup:
        """The body of the call is the caption."""
        caption, *texts = (plain_text(self.inline(Markup.escape(text))) for text in (caller(), *labels.values()))
        return self.embed(
            lambda: [plots.plot(figure, caption, dict(zip(labels, texts, strict=True)), self.equations.numerals)]
        )
