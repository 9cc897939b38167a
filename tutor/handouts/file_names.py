"""Students' names as file names that are safe, and all different, on every system."""

import re
import unicodedata
from collections.abc import Iterable

LONGEST_NAME = 120  # bytes, which leaves room for a number, a figure's name and an ending
_DEVICES = re.compile(r"con|prn|aux|nul|(com|lpt)[0-9¹²³]", re.IGNORECASE)  # Windows keeps these, whatever the ending


def file_stems(names: Iterable[str]) -> list[str]:
    stems: dict[str, str] = {}
    for name in names:
        stem = safe = _safe(name)
        copies = 1
        while _as_compared(stem) in stems:
            copies += 1
            stem = f"{safe}-{copies}"
        stems[_as_compared(stem)] = stem
    return list(stems.values())


def _safe(name: str) -> str:
    """The letters, accents and digits of any alphabet stay. Everything else becomes a hyphen."""
    letters = (it if unicodedata.category(it)[0] in "LMN" else " " for it in unicodedata.normalize("NFC", name))
    stem = "-".join("".join(letters).split()).encode()[:LONGEST_NAME].decode(errors="ignore").rstrip("-")
    return f"{stem}-sheet" if _DEVICES.fullmatch(stem) else stem or "sheet"


def _as_compared(stem: str) -> str:
    """Some file systems ignore letter case, and how an accent is encoded."""
    return unicodedata.normalize("NFKD", stem.upper().casefold())
