"""From a data file's bytes to its table."""

import csv
from dataclasses import dataclass, replace

from tutor.problems.table import Table


@dataclass(frozen=True)
class Hints:
    mark: str | None = None
    worksheet: str | None = None
    names: tuple[str, ...] = ()


def decoded(content: bytes | str) -> str:
    return content if isinstance(content, str) else content.decode("utf-8-sig")


def file_table(content: bytes | str, hints: Hints) -> Table:
    head, *rows = csv.reader(decoded(content).splitlines())
    return replace(Table.of(head, zip(*rows, strict=False), hints.mark), delimiter=",")
