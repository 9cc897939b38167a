import io
import re

import pytest
import typst
from pypdf import PdfReader
from sample_documents import SPECIAL_TEXTS, awkward, document, equation, everywhere, ordinary
from typesetting import pdf_pages, pdf_text, squashed

from tutor.render.blocks import PageBreak
from tutor.render.formats import lay_out, pdf
from tutor.render.maths import TEX_NAMES
from tutor.render.style import Style

pytestmark = pytest.mark.needs("pdftotext")


def printed(sample, **style):
    return lay_out(sample, "pdf", Style(**style))


def test_special_characters_print_as_themselves():
    for name in [*SPECIAL_TEXTS, "\"a\" 'b'", "Café Łódź", "Ελλάδα"]:
        sample, times = everywhere(name)
        output = printed(sample)
        assert squashed(pdf_text(output.content)).count(squashed(name)) == times + 1, name  # and the axis
        assert output.warnings == ()


def test_every_sign_is_set():
    for sign in TEX_NAMES:
        (page,) = pdf_pages(printed(document(equation(rf"\frac{{7 {sign} 8}}{{9^{{{sign}}}}}"))).content)
        assert len(squashed(page)) == 6, sign  # with the page's number


@pytest.mark.parametrize(("paper", "size"), [("a4", (595, 842)), ("letter", (612, 792))])
def test_nothing_runs_into_the_margins(paper, size):
    content = printed(awkward(), paper=paper).content
    box = PdfReader(io.BytesIO(content)).pages[0].mediabox
    assert (round(box.width), round(box.height)) == size
    edges = [float(edge) for edge in re.findall(r'xM(?:in|ax)="([-\d.]+)"', pdf_text(content, "-bbox"))]
    assert max(abs(edge - size[0] / 2) for edge in edges) < 80 / 25.4 * 72 + 3
    assert all(page.startswith("Row") for page in pdf_pages(content)[2:7])


def test_korean_prints_or_the_missing_font_is_named():
    output = printed(everywhere("소득")[0])
    page = squashed(pdf_text(output.content))
    assert page.count("U+C18CU+B4DD" if output.warnings else "소득") == 12


def test_a_letter_with_no_font_is_shown_by_its_code(monkeypatch):
    monkeypatch.setattr(pdf, "_fonts", lambda system: typst.Fonts(include_system_fonts=False))
    output = printed(everywhere("소득 \U0010fffd")[0])
    assert "U+C18CU+B4DDU+10FFFD" in squashed(pdf_pages(output.content)[0])
    assert "a Korean font, such as NanumMyeongjo" in output.warnings[0]


def test_the_machines_fonts_are_left_alone_when_none_is_needed(monkeypatch):
    asked = set()
    monkeypatch.setattr(pdf, "_fonts", lambda system: asked.add(system) or typst.Fonts(include_system_fonts=False))
    printed(ordinary())
    assert asked == {False}


def test_a_handout_set_in_batches_is_the_same_as_one_set_whole(monkeypatch):
    handout = document(*(*ordinary().blocks, PageBreak()) * 3)
    whole = printed(handout).content
    monkeypatch.setattr(pdf, "_BATCH", 1)
    joined = printed(handout).content
    assert joined != whole
    assert pdf_pages(joined) == pdf_pages(whole)
    reader = PdfReader(io.BytesIO(joined))
    assert reader.metadata.title == "Sample"
    assert [reader.get_destination_page_number(title) for title in reader.outline[::2]] == [0, 2, 4]
