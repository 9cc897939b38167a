"""Sheets to hand out: questions, worksheets, a key, and solutions part by part."""

from tutor.handouts.making import handout
from tutor.handouts.pack import Copy, Handout

__all__ = ["Copy", "Handout", "handout"]
