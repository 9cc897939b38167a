"""PDF, typeset by Typst with the fonts that come with it: no TeX and no network."""

import os
import re
import unicodedata
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import cache, partial
from io import BytesIO

import typst

from tutor.errors import TutorError, listed
from tutor.render.blocks import Block, Document, Grid, Inline, PageBreak, Text
from tutor.render.formats import pages
from tutor.render.formats.layout import Output, Request, Templates
from tutor.render.formats.letters import printable
from tutor.render.formats.svg import svg
from tutor.render.formats.typst_maths import spell, string
from tutor.render.formats.widths import maths_width
from tutor.render.maths import Node
from tutor.render.style import Style

# After these, Typst tries any font that has the letter.
_FONTS = ("New Computer Modern", "Libertinus Serif", "New Computer Modern Math", "NanumMyeongjo", "Noto Serif CJK KR")
_BATCH = 400  # blocks and rows of tables: about 20 pages
_MOST_AT_ONCE = 3  # each batch holds its own memory
_BEYOND_LATIN = re.compile(r"[^\x00-\u017f\u200b]")
_LACKING = re.compile(r'the text `"(.+?)"` could not be displayed')


def lay_out(document: Document, request: Request) -> Output:
    parts = [replace(document, blocks=blocks) for blocks in _batches(document.blocks)]
    # Typst lets go of Python's lock, so one batch is set while the next is written.
    with ThreadPoolExecutor(min(_MOST_AT_ONCE, os.cpu_count() or 1)) as pool:
        batches = list(pool.map(partial(_typeset, style=request.style), parts))
    lacking = sorted({letter for _, letters in batches for letter in letters})
    content = _joined([pdf for pdf, _ in batches], printable(document.title))
    return Output(content, warnings=(_warning(lacking),) if lacking else ())


def _batches(blocks: tuple[Block, ...]) -> Iterator[tuple[Block, ...]]:
    """Runs of whole sheets. Typst holds over a megabyte for each page, so a class's worth is set a few at a time."""
    start = size = 0
    for place, block in enumerate(blocks[:-1]):
        size += len(block.rows) if isinstance(block, Grid) else 1
        if size >= _BATCH and isinstance(block, PageBreak):
            yield blocks[start:place]
            start, size = place + 1, 0
    yield blocks[start:]


def _joined(pdfs: list[bytes], title: str) -> bytes:
    if len(pdfs) == 1:
        return pdfs[0]
    from pypdf import PdfWriter

    writer = PdfWriter()
    writer.add_metadata({"/Title": title})
    for pdf in pdfs:
        writer.append(BytesIO(pdf))
    joined = BytesIO()
    writer.write(joined)
    return joined.getvalue()


def _typeset(document: Document, style: Style) -> tuple[bytes, set[str]]:
    """The PDF, and the letters for which there was no font."""
    figure = partial(svg, style=style, fonts=", ".join(_FONTS))
    source = _TEMPLATES.fill(
        "typst/document.typ", style, document=document, paper=style.paper, fonts=_FONTS, pages=pages, svg=figure
    )
    lacking = _lacking(set(_BEYOND_LATIN.findall(source)), system=False)
    system = bool(lacking)  # looking through the machine's fonts is slow
    lacking = _lacking(lacking, system=True)
    for letter in lacking:
        source = source.replace(letter, f"U+{ord(letter):04X}")
    try:
        # Tags for screen readers cost time and memory; HTML is the format for those.
        return typst.compile(source.encode(), font_paths=_fonts(system), pdf_tags=False), lacking
    except typst.TypstError as error:
        if style.templates is None:
            raise
        raise TutorError(
            f"Typst cannot set the document: {error.message}. Mend your templates in {style.templates}.", "templates"
        ) from None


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
