"""PDF, typeset by Typst with the fonts that come with it: no TeX and no network."""

import re
import unicodedata
from functools import cache, partial

import typst

from tutor.errors import TutorError, listed
from tutor.render.blocks import Document, Inline, Text
from tutor.render.formats import pages
from tutor.render.formats.layout import Output, Request, Templates
from tutor.render.formats.svg import svg
from tutor.render.formats.typst_maths import spell, string
from tutor.render.formats.widths import maths_width
from tutor.render.maths import Node

_FONT = "New Computer Modern"
# After these, Typst tries any font that has the letter.
_FALLBACKS = ("Libertinus Serif", "New Computer Modern Math", "NanumMyeongjo", "Noto Serif CJK KR")
_BEYOND_LATIN = re.compile(r"[^\x00-\u017f\u200b]")
_LACKING = re.compile(r'the text `"(.+?)"` could not be displayed')


def lay_out(document: Document, request: Request) -> Output:
    style = request.style
    figure = partial(svg, style=style, fonts=", ".join((_FONT, *_FALLBACKS)))
    source = _TEMPLATES.fill(
        "typst/document.typ",
        style,
        document=document,
        paper=style.paper,
        fonts=(_FONT, *_FALLBACKS),
        pages=pages,
        svg=figure,
    )
    lacking = _lacking(set(_BEYOND_LATIN.findall(source)), system=False)
    system = bool(lacking)  # looking through the machine's fonts is slow
    lacking = _lacking(lacking, system=True)
    source = source.translate({ord(letter): f"U+{ord(letter):04X}" for letter in lacking})
    try:
        # Tags for screen readers would double the time and the size; HTML is the format for those.
        content = typst.compile(source.encode(), font_paths=_fonts(system), pdf_tags=False)
    except typst.TypstError as error:
        if style.templates is None:
            raise
        raise TutorError(
            f"Typst cannot set the document: {error.message}. Mend your templates in {style.templates}.", "templates"
        ) from None
    return Output(content, warnings=(_warning(sorted(lacking)),) if lacking else ())


@cache
def _fonts(system: bool) -> typst.Fonts:
    return typst.Fonts(include_system_fonts=system)


def _lacking(letters: set[str], system: bool) -> set[str]:
    """The letters that no font has. Typst prints them as silent boxes, but names them when asked for PDF/A."""
    if not letters:
        return set()
    trial = "\n\n".join(f"#{string(letter)}" for letter in sorted(letters))
    try:
        typst.compile(trial.encode(), font_paths=_fonts(system), pdf_standards=["a-2b"], pdf_tags=False)
    except typst.TypstError as error:
        named = "".join(_LACKING.findall(error.diagnostic))
        return {letter for letter in letters if letter in named or f"\\u{{{ord(letter):x}}}" in named}
    return set()


def _warning(letters: list[str]) -> str:
    korean = any(unicodedata.name(letter, "").startswith("HANGUL") for letter in letters)
    font = "a Korean font, such as NanumMyeongjo (fonts-nanum)" if korean else "a font that has them, such as Noto"
    return (
        f"No font here has {listed(letters, 8)}, so the PDF shows their codes instead. Install {font}, and try again."
    )


def _text(text: str) -> str:
    return string(pages.with_breaks(text))


def _inline(inline: Inline) -> str:
    """Content as a Typst expression. A lone string is the cheapest, and most cells are one."""
    parts = [_words(part) if isinstance(part, Text) else _maths(part.node) for part in inline]
    return parts[0] if len(parts) == 1 else f"[{''.join(f'#{part}' if part[0] != '$' else part for part in parts)}]"


def _words(part: Text) -> str:
    text = _text(part.text)
    return f"raw({text})" if part.code else f"strong({text})" if part.strong else text


def _maths(node: Node) -> str:
    pieces = [
        f"#fitted(${spell(piece)}$)" if maths_width(piece) > pages.LONG_WORD else f"${spell(piece)}$"
        for piece in pages.inline_pieces(node)
    ]
    return pieces[0].removeprefix("#") if len(pieces) == 1 else f"[{'#sym.zws;'.join(pieces)}]"


_TEMPLATES = Templates(
    {"string": string, "text": _text, "inline": _inline, "maths": spell},
    comment_start_string="{##",  # Typst writes `{#` itself
)
