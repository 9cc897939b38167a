"""A step-by-step tutor for correlation and regression."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from tutor.errors import TutorError

if TYPE_CHECKING:
    from tutor.solution import Solution
    from tutor.solving import solve

__all__ = ["Solution", "TutorError", "solve"]

# Loaded on first use, so that `tutor --help` does not wait for sympy.
_HOMES = {
    "Solution": "solution",
    "solve": "solving",
}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'tutor' has no attribute {name!r}")
    return getattr(import_module(f"tutor.{_HOMES[name]}"), name)
