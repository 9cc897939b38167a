"""How a document is to look, as against what the problem is."""

from dataclasses import dataclass, field
from pathlib import Path

from tutor.engine.rounding import Rounding
from tutor.render.notation import Notation, read_notation


@dataclass(frozen=True)
class Style:
    notation: Notation = field(default_factory=read_notation)
    rounding: Rounding = field(default_factory=Rounding)
    fractions: bool = False
    decimal_comma: bool = False
    tie_corrected: bool = False
    templates: Path | None = None  # a folder whose files replace the built-in ones of the same name
    paper: str = "a4"
    fragment: bool = False
