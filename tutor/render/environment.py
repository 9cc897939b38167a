"""Where templates come from, for the lessons and the formats alike."""

from importlib.resources import files
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemBytecodeCache, FileSystemLoader, StrictUndefined


def environment(
    replacements: Path | None, loader: type[FileSystemLoader] = FileSystemLoader, trim: bool = True, **settings: Any
) -> Environment:
    """An environment in which a file in the folder `replacements` stands in for the built-in one of its name."""
    folders = [*([str(replacements)] if replacements else []), str(files("tutor.templates"))]
    return Environment(
        loader=loader(folders),
        undefined=StrictUndefined,
        trim_blocks=trim,
        lstrip_blocks=trim,
        auto_reload=replacements is not None,
        # Compiling the templates takes longer than solving the problem.
        bytecode_cache=FileSystemBytecodeCache(pattern="regression-tutor-%s.cache"),
        **settings,
    )
