"""Where pages break, in LaTeX and in PDF alike."""

import pytest
from sample_documents import document, equation, grid, inline, ordinary
from typesetting import compile_latex, pdf_pages

from tutor.render.blocks import Heading, PageBreak, Paragraph, Plot
from tutor.render.formats import lay_out
from tutor.render.style import Style

FOLLOWERS = [
    equation(r"\frac{777}{2} = 388.5"),
    grid(["Row", "Value"], [[777, 1]] * 5),
    grid(["Row", "Value"], [[777, 1]] * 30, total=["Total", 30]),
    next(block for block in ordinary().blocks if isinstance(block, Plot)),
]


@pytest.mark.needs("pdftotext")
@pytest.mark.parametrize("format", ["pdf", pytest.param("latex", marks=pytest.mark.needs("pdflatex"))])
def test_a_heading_and_its_lead_in_stay_with_what_they_introduce(format, tmp_path):
    blocks = []
    for follower in FOLLOWERS:
        for filler in range(26, 42):
            blocks += [Paragraph(inline("Filler."))] * filler
            blocks += [Heading(2, inline("Step")), Paragraph(inline("Lead-in:")), follower, PageBreak()]
    content = lay_out(document(*blocks), format, Style()).content
    pages = pdf_pages(content if format == "pdf" else compile_latex(content, "pdflatex", tmp_path))
    headed = [page for page in pages if "Step" in page]
    assert len(headed) == 64
    assert [page for page in headed if "Lead-in" not in page or not ("777" in page or "fitted line" in page)] == []
    assert [page for page in pages if "Total" in page and "777" not in page] == []
