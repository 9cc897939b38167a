"""Whether a column's decimal mark is the point or the comma."""

import re
from collections import Counter
from collections.abc import Iterable
from itertools import islice

from tutor.errors import TutorError
from tutor.problems.numerals import MARKS, either, fitting_marks
from tutor.problems.table import Table, sample, shared_unit

ENOUGH = 25  # cells that fit one mark only


def decimal_mark(table: Table, at: int) -> tuple[str, str]:
    """The mark of the column at this position, and a cell such as `1,234` if it could only be inferred."""
    if table.mark:
        return table.mark, ""
    cells = _cells(table, at)
    if mark := evident_mark(cells):
        return mark, ""
    doubtful = [cell for cell in cells if _marked(cell) and len(fitting_marks(cell)) == 2]
    if not doubtful:
        return ".", ""
    written = "," if "," in doubtful[0] else "."
    other = "." if written == "," else ","
    if written == "." and table.delimiter == ",":
        return ".", ""
    if mark := _file_mark(table):
        return mark, "" if mark == written else doubtful[0]
    # 960 beside 1,050: as decimals, either 960 would have its three places or 1,050 would have lost its nought.
    hundreds = [len(re.sub("[^0-9]", "", cell)) == 3 for cell in cells if not _marked(cell) and fitting_marks(cell)]
    thousands = 2 * sum(hundreds) > len(hundreds)
    if table.delimiter == "," or (thousands and any(re.search("0[^0-9]*$", cell) for cell in doubtful)):
        return other, doubtful[0]
    if written == "." and table.delimiter != ";" and not thousands:
        return ".", ""
    row = next(row for row, cell in enumerate(table.columns[at]) if cell.startswith(doubtful[0]))
    raise TutorError(
        f"{table.place(row, at)}: {either(doubtful[0])} Nothing else in the data says which. "
        "Add --decimal-mark point or --decimal-mark comma.",
        "decimal_mark",
    )


def usual_mark(table: Table) -> str | None:
    """The mark that a number typed beside this table is likely to have."""
    return table.mark or _file_mark(table, thorough=False) or {",": ".", ";": ","}.get(table.delimiter)


def evident_mark(cells: Iterable[str]) -> str | None:
    """The mark of most of the cells that fit only one, such as `2,5` or `1,234,567`."""
    fits = (fitting_marks(cell) for cell in cells if _marked(cell))
    votes = Counter(islice((marks[0] for marks in fits if len(marks) == 1), ENOUGH))
    return max(MARKS, key=votes.__getitem__) if votes else None


def _file_mark(table: Table, thorough: bool = True) -> str | None:
    numeric = [at for at, is_numeric in enumerate(table.numeric) if is_numeric]
    marks = {evident_mark(_cells(table, at) if thorough else sample(table.columns[at])) for at in numeric} - {None}
    return marks.pop() if len(marks) == 1 else None


def _cells(table: Table, at: int) -> Iterable[str]:
    unit = shared_unit(sample(table.columns[at]))
    return [cell.removesuffix(unit) for cell in table.columns[at]] if unit else table.columns[at]


def _marked(cell: str) -> bool:
    return ("." in cell or "," in cell) and _BETWEEN_DIGITS.search(cell) is not None


_BETWEEN_DIGITS = re.compile("[.,][0-9]")
