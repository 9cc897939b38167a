"""What a worksheet sets out for each part: empty tables, squared axes and room to write.

Nothing here is drawn from a result. The axes fit the data alone, and a cell is filled only with what the sheet
has already given.
"""

from dataclasses import replace

from tutor.engine.steps import Figure, Matrix, Table
from tutor.handouts.parts import Part
from tutor.handouts.variant import Variant
from tutor.render.blocks import Block, Grid, Plot, Space
from tutor.render.writer import Writer

LINES_FOR_A_FORMULA = 2
LINES_FOR_WORDS = 3
MOST_LINES = 30
WIDEST_MATRIX = 7
NOT_BY_HAND = ("cure",)  # it is there only when a result is high, so room for it would tell


def room_for(part: Part, variant: Variant, writer: Writer) -> list[Block]:
    working = variant.solution.working
    sections = [section for section in part.sections if section not in NOT_BY_HAND]
    steps = [step for section in sections for step in working.sections[section]]
    text = writer.write(
        "handouts/room.j2",
        sections=sections,
        axes=[step for step in steps if isinstance(step, Figure) and step.id == "scatter"],
        blank_tables=[step for step in steps if isinstance(step, Table) and len(step.rows) == working.row_count],
        blank_matrices=[
            step
            for step in steps
            if isinstance(step, Matrix) and len(step.columns) <= WIDEST_MATRIX and _shown(step, variant)
        ],
        points_only=lambda figure: Figure("axes", figure.points),
    )
    formulas = {name for section in sections for name in variant.outline.shows[section] if name in working.values}
    lines = LINES_FOR_A_FORMULA * len(formulas) + LINES_FOR_WORDS if sections else LINES_FOR_WORDS + (part.marks or 0)
    return [*map(_emptied, writer.blocks(text)), Space(min(lines, MOST_LINES))]


def _shown(matrix: Matrix, variant: Variant) -> bool:
    """With two terms, the solution goes by single lines and leaves these matrices out."""
    return matrix.id in ("products", "r") or (matrix.id in ("S", "c") and variant.solution.working["k"] > 2)


def _emptied(block: Block) -> Block:
    if isinstance(block, Plot):
        return replace(block, points=(), squared=True)
    return replace(block, fill_in=True) if isinstance(block, Grid) else block
