"""What a worksheet sets out for each part: empty tables, squared axes and room to write.

Nothing here is drawn from a result. The axes fit the data alone, and a cell is filled only with what the sheet
has already given.
"""

from collections.abc import Iterator
from dataclasses import replace

from tutor.engine.steps import Figure, Line, Matrix, Step, Table
from tutor.engine.working import Working
from tutor.handouts.parts import Part
from tutor.handouts.variant import Variant
from tutor.render.blocks import Block, Grid, Plot, Space, Text
from tutor.render.writer import Writer

LINES_FOR_A_FORMULA = 2
LINES_FOR_WORDS = 2
MOST_LINES = 22
WIDEST_MATRIX = 7
UNKNOWN = (Text("?"),)
# One section has both tables of ranks, but only rs needs the second.
RANK_SUMS, ITS_TOTAL = "rank_sums", "rank.sum_xy"


def rooms(variant: Variant, writer: Writer) -> Iterator[list[Block]]:
    """One for each part."""
    working = variant.solution.working
    operands = {line.id: line.formula.operands for line in reversed(list(working.steps(Line)))}
    done: set[str] = set()
    for part in variant.parts:
        fresh = _drawn_on(part, operands) - done
        done |= fresh
        work = LINES_FOR_A_FORMULA * max(len(fresh & operands.keys()), part.marks or 1)
        steps = [step for section in part.sections for step in working.sections[section] if not _is_rank_sums(step)]
        steps += filter(_is_rank_sums, working.steps(Table) if ITS_TOTAL in fresh else ())
        text = writer.write(
            "handouts/room.j2",
            part=part,
            axes=[Figure("axes", it.points) for it in steps if isinstance(it, Figure) and it.id == "scatter"],
            blank_tables=[it for it in steps if isinstance(it, Table) and len(it.rows) == working.row_count],
            blank_matrices=[it for it in steps if isinstance(it, Matrix) and _is_shown(it, working)],
            every_id=working.values,
            space=writer.embed(lambda: [Space(min(work + LINES_FOR_WORDS, MOST_LINES))]),  # noqa: B023 (built at once)
        )
        yield list(map(_emptied, writer.blocks(text)))


def _drawn_on(part: Part, operands: dict[str, tuple[str, ...]]) -> set[str]:
    """The part's quantities, and all that they are found from."""
    names, waiting = set[str](), list(part.needs)
    while waiting:
        if (name := waiting.pop()) not in names:
            names.add(name)
            waiting += operands.get(name, ())
    return names


def _is_rank_sums(step: Step) -> bool:
    return isinstance(step, Table) and step.id == RANK_SUMS


def _is_shown(matrix: Matrix, working: Working) -> bool:
    """With two terms, the solution goes by single lines in place of the second pair of matrices."""
    shown = matrix.id in ("products", "r") or (matrix.id in ("S", "c") and working["k"] > 2)
    return shown and len(matrix.columns) <= WIDEST_MATRIX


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
