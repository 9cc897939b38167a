"""What a worksheet sets out for each part: empty tables, squared axes and room to write.

Nothing here is drawn from a result. The axes fit the data alone, and a cell is filled only with what the sheet
has already given.
"""

from dataclasses import replace
from functools import partial

from tutor.engine.steps import Figure, Matrix, Table
from tutor.handouts.parts import Part
from tutor.handouts.variant import Variant
from tutor.render.blocks import Block, Grid, Plot, Space, Text
from tutor.render.writer import Writer

LINES_FOR_A_FORMULA = 2
LINES_FOR_WORDS = 3
MOST_LINES = 24
UNBROKEN_LINES = 12  # more may run over the page
WIDEST_MATRIX = 7
UNKNOWN = (Text("?"),)
NOT_BY_HAND = ("cure",)  # it is there only when a result is high, so room for it would tell


def room_for(part: Part, variant: Variant, writer: Writer) -> list[Block]:
    working = variant.solution.working
    sections = [section for section in part.sections if section not in NOT_BY_HAND]
    steps = [step for section in sections for step in working.sections[section]]
    text = writer.write(
        "handouts/room.j2",
        part=part,
        sections=sections,
        every_id=working.values,
        spaces=[writer.embed(partial(list, [space])) for space in _spaces(part, sections, variant)],
        axes=[step for step in steps if isinstance(step, Figure) and step.id == "scatter"],
        blank_tables=[step for step in steps if isinstance(step, Table) and len(step.rows) == working.row_count],
        blank_matrices=[
            step
            for step in steps
            if isinstance(step, Matrix) and len(step.columns) <= WIDEST_MATRIX and _shown(step, variant)
        ],
        points_only=lambda figure: Figure("axes", figure.points),
    )
    return list(map(_emptied, writer.blocks(text)))


def _spaces(part: Part, sections: list[str], variant: Variant) -> list[Space]:
    values = variant.solution.working.values
    formulas = {name for section in sections for name in variant.outline.shows[section] if name in values}
    work = LINES_FOR_A_FORMULA * max(len(formulas), part.marks or 0)
    lines = min(work + LINES_FOR_WORDS, MOST_LINES)
    # The last space must not run over, or the sheet would end on an empty page.
    if part is variant.parts[-1] and lines > UNBROKEN_LINES:
        return [Space(lines // 2)] * 2 if lines > UNBROKEN_LINES + LINES_FOR_WORDS else [Space(UNBROKEN_LINES)]
    return [Space(lines)]


def _shown(matrix: Matrix, variant: Variant) -> bool:
    """With two terms, the solution goes by single lines and leaves these matrices out."""
    return matrix.id in ("products", "r") or (matrix.id in ("S", "c") and variant.solution.working["k"] > 2)


def _emptied(block: Block) -> Block:
    if isinstance(block, Plot):
        return replace(block, points=(), squared=True)
    return replace(block, fill_in=True) if isinstance(block, Grid) else block


def with_blanks_opened(block: Block) -> Block:
    """A table that marks its missing entries with ? gets room to write them in."""
    if not isinstance(block, Grid) or not any(UNKNOWN in row[1:] for row in block.rows):
        return block
    rows = tuple(tuple(() if cell == UNKNOWN else cell for cell in row) for row in block.rows)
    return replace(block, rows=rows, fill_in=True)
