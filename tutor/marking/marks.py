"""What marking finds, before any of it is put into words."""

from dataclasses import dataclass, field
from typing import Literal

from tutor.marking.sheets import Change, ExactSheet
from tutor.marking.spread import Spread
from tutor.marking.written import Answer

Verdict = Literal["imprecise", "correct", "rounded", "follow_through", "wrong"]
# One mark for the method and one for the figure.
MARKS: dict[Verdict, int] = {"correct": 2, "rounded": 2, "follow_through": 1, "imprecise": 0, "wrong": 0}


@dataclass(frozen=True)
class Diagnosis:
    """A mistake that reproduces an answer."""

    mistake: Change
    exact: bool  # with no rounding on the way
    target: str  # the quantity that it gives: the answer's own, or that of another convention
    sheet: ExactSheet | None = None  # the working with the mistake in it
    sure: bool = True  # whether the digits rule out a coincidence


@dataclass
class Mark:
    answer: Answer
    verdict: Verdict
    convention: str = ""  # the quantity that it matches, where that is not its own
    diagnoses: list[Diagnosis] = field(default_factory=list)
    follows: list[str] = field(default_factory=list)  # the student's own wrong answers that it goes on from
    lookalike: Change | None = None  # a mistake that gives the same number as an honest rounding path
    impossible: str = ""  # why it cannot be right, whatever the working
    unrounded: Spread | None = None  # what the student's calculator may have shown

    @property
    def accepted(self) -> bool:
        return self.verdict in ("correct", "rounded")

    @property
    def mistakes(self) -> list[str]:
        return [it.mistake.id for it in self.diagnoses]
