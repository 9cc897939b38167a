"""The class list."""

import csv
import os
import re
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

from tutor.errors import TutorError, quoted
from tutor.limits import limits, refuse_over
from tutor.problems.files import decoded
from tutor.problems.sources import Upload, read_file

LONGEST_NAME = 200


def read_roster(roster: Any) -> list[str]:
    """The names, in the order given. `roster` is a file, an upload, or the names themselves."""
    try:
        if isinstance(roster, Upload):
            names = _names(_rows(roster.content))
        elif isinstance(roster, str | os.PathLike):
            names = _names(_rows(read_file(Path(roster))))
        elif isinstance(roster, Iterable) and not isinstance(roster, bytes):
            names = [str(name) for name in roster if name is not None]
        else:
            raise TutorError(f"Give a file or a list of names, not {quoted(roster)}.")
        names = [" ".join(name.split()) for name in names if name.strip()]
        if not names:
            raise TutorError("There are no names. Put one on each line.")
        refuse_over(limits().variants, len(names), "students")
        refuse_over(LONGEST_NAME, max(map(len, names)), "characters in a name")
    except TutorError as error:
        raise TutorError(f"In the roster: {error}", "roster") from None
    return names


def _rows(content: bytes | str) -> list[list[str]]:
    return list(csv.reader(decoded(content).splitlines()))


def _names(rows: Sequence[Sequence[str]]) -> list[str]:
    return [row[0] for row in rows if row and not re.fullmatch("(?i)names?", row[0])]
