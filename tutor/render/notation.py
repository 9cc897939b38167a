"""Notations: which symbol and which word each quantity goes by."""

import re
import tomllib
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache, lru_cache
from importlib.resources import files
from pathlib import Path

from tutor.engine.formula import Formula
from tutor.engine.quantity import as_quantity
from tutor.render import maths
from tutor.render.printer import SYMBOLS, Binds, Piece, spell

DEFAULT = "notes"
_REFERENCE = re.compile(r"@([A-Za-z][A-Za-z0-9]*(?:_[A-Za-z0-9]+)*)")
_PART = re.compile(r"([#%])([1-3])")


@dataclass(frozen=True, eq=False)
class Notation:
    symbols: Mapping[str, str]  # by kind of quantity
    words: Mapping[str, str]
    sig_figs: int | None = None
    files: tuple[Path, ...] = ()  # a user's own
    _expanded: dict[str, str] = field(default_factory=dict)

    def expand(self, source: str) -> str:
        """Replace each `@kind` by its symbol."""
        return _REFERENCE.sub(lambda match: f"{{{self._of_kind(match[1])}}}", source) if "@" in source else source

    def _of_kind(self, kind: str) -> str:
        if kind not in self._expanded:
            self._expanded[kind] = self.expand(self.symbols[kind])
        return self._expanded[kind]

    def symbol(self, name: str | int) -> str:
        """A quantity's symbol. In its pattern, `#1` is the symbol of its first part and `%1` that part's index."""
        if isinstance(name, int):
            return str(name)
        quantity = as_quantity(name)

        def fill(match: re.Match[str]) -> str:
            part = quantity.parts[int(match[2]) - 1]
            if match[1] == "%" and isinstance(part, str):
                part = next(iter(as_quantity(part).parts), part)
            return f"{{{self.symbol(part)}}}"

        pattern = self._of_kind(quantity.kind)
        return _PART.sub(fill, pattern) if quantity.parts else pattern

    def equation(self, formula: Formula) -> str:
        """A formula in symbols, for a lesson that names one without applying it."""
        right = spell(formula.right, lambda symbol: piece(self.symbol(formula.quantity_of(symbol))), SYMBOLS)
        return f"{self.symbol(formula.result)} = {right}"

    def for_terms(self, count: int) -> "Notation":
        """With several terms r² is written R², and from ten on, two indices need a comma between them."""
        return self if count < 2 else _for_several(self, count > 9)


@lru_cache(maxsize=4096)
def piece(symbol: str) -> Piece:
    """A symbol, with how tightly it holds together."""
    node = maths.parse(symbol)
    if not isinstance(node, maths.Row):
        return f"{{{symbol}}}", Binds.ATOM
    is_sum = any(isinstance(item, maths.Atom) and item.text in ("+", "−") for item in node.items)
    return symbol, Binds.SUM if is_sum else Binds.PRODUCT


@lru_cache(maxsize=16)
def _for_several(notation: Notation, commas: bool) -> Notation:
    symbols = {kind: text.replace("%1%2", "%1,%2") if commas else text for kind, text in notation.symbols.items()}
    return Notation(symbols | {"r2": symbols["R2"]}, notation.words, notation.sig_figs)


@cache
def read_notation(name: str = DEFAULT) -> Notation:
    table = tomllib.loads((files("tutor.templates") / "notations" / f"{name}.toml").read_text("utf-8"))
    return Notation(table["symbols"], table["words"])
