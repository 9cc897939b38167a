"""The names of what the tutor finds."""

from __future__ import annotations

from typing import Any


class Quantity(str):
    """An id such as `se.b.age`, which remembers what it is made of, so that nothing has to parse a user's names.

    `kind` picks its symbol in a notation (`se.*`), `parts` fill that symbol in, and `name` is what it adds to the
    ids that are made from it. A plain string serves for a quantity with no parts.
    """

    kind: str
    parts: tuple[str | int, ...]
    name: str

    def __new__(cls, text: str, kind: str = "", parts: tuple[str | int, ...] = (), name: str = "") -> Quantity:
        self = super().__new__(cls, text)
        self.kind, self.parts, self.name = kind or text, parts, name or text
        return self

    def __getnewargs__(self) -> tuple[Any, ...]:
        return str(self), self.kind, self.parts, self.name


def as_quantity(name: str) -> Quantity:
    return name if isinstance(name, Quantity) else Quantity(name)


def quantity(prefix: str, *parts: str | int, kind: str = "") -> Quantity:
    """`quantity("se", "b")` is `se.b`, of the kind `se.*`."""
    names = [part.name if isinstance(part, Quantity) else str(part) for part in parts]
    return Quantity(".".join([prefix, *names]), kind or prefix + ".*" * len(parts), parts)


def at_row(column: str, row: int) -> Quantity:
    """One cell of a column, such as `e.3`. Rows count from 1."""
    return Quantity(f"{column}.{row}", "row", (column, row))
