"""A set of variants, and saving it."""

import os
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import overload

from tutor.errors import TutorError, listed, quoted
from tutor.problems.problem import Problem
from tutor.problems.writing import exercise_text
from tutor.report import write_files


@dataclass(frozen=True, repr=False)
class Variants(Sequence[Problem]):
    """Problems that `tutor.solve` takes. The same `seed` and options make them again."""

    problems: tuple[Problem, ...]
    seed: int

    @overload
    def __getitem__(self, position: int) -> Problem: ...
    @overload
    def __getitem__(self, position: slice) -> "Variants": ...
    def __getitem__(self, position: int | slice) -> "Problem | Variants":
        return Variants(self.problems[position], self.seed) if isinstance(position, slice) else self.problems[position]

    def __len__(self) -> int:
        return len(self.problems)

    def __repr__(self) -> str:
        return f"<Variants: {len(self)} from seed {self.seed}>"

    def save(self, folder: str | os.PathLike[str], overwrite: bool = False) -> list[Path]:
        """Write one exercise file each. Without `overwrite`, nothing is written if any of the names is taken."""
        contents = {Path(folder, f"{problem.name}.toml"): exercise_text(problem) for problem in self}
        if not overwrite and (taken := [path.name for path in contents if os.path.lexists(path)]):
            raise TutorError(
                f"{quoted(folder, 200)} already holds {listed(taken, 3)}, so nothing was written. "
                "Choose another folder, or add --overwrite.",
                "output",
            )
        try:
            Path(folder).mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise TutorError(
                f"The folder {quoted(folder, 200)} cannot be made: {error.strerror}. Choose another place.", "output"
            ) from None
        write_files(contents, {path for problem in self for path in problem.files})
        return list(contents)
