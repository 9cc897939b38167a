import re
import subprocess
import sys

import pytest
from rich.cells import cell_len
from sample_documents import SPECIAL_TEXTS, awkward, document, everywhere, grid, ordinary

from tutor.render.formats import lay_out
from tutor.render.style import Style


def text(sample, **options):
    return lay_out(sample, "text", Style(), **options).content


@pytest.mark.parametrize("width", [30, 47, 80, 132])
@pytest.mark.parametrize("sample", [ordinary(), awkward(), everywhere("가구 소득과 에너지" * 9)[0]])
def test_no_line_is_wider_than_the_window(sample, width):
    assert max(map(cell_len, text(sample, width=width).splitlines())) <= width


def test_there_is_no_latex_and_no_colour_unless_asked():
    plain, coloured = text(ordinary()), text(ordinary(), colour=True)
    assert not re.search(r"[\\${}\x1b]", plain)
    assert "\x1b[1m3.6 thousand Btu" in coloured
    assert re.sub(r"\x1b\[\d+m", "", coloured) == plain


def test_wide_letters_keep_a_table_aligned():
    lines = text(document(grid(["지역", "$X^2$"], [["서울특별시", "−1.5"], ["A", "100.25"]]))).splitlines()
    assert lines == ["  지역            X²", "  ──────────  ──────", "  서울특별시    −1.5", "  A           100.25"]


def test_a_plot_shows_each_point_and_the_mark():
    page = text(ordinary())
    assert (page.count("●"), page.count("○")) == (8, 1)


@pytest.mark.parametrize("name", SPECIAL_TEXTS)
def test_special_characters_print_as_themselves(name):
    sample, times = everywhere(name)
    assert text(sample).count(name) == times + 1  # and on the axis


def test_text_loads_no_other_format():
    script = (
        "import sys; from tutor.render.formats import lay_out; from tutor.render.style import Style;"
        "from tutor.render.blocks import Document; lay_out(Document('', ()), 'text', Style());"
        "print({'rich.console', 'typst', 'tutor.render.formats.latex'} & set(sys.modules))"
    )
    assert subprocess.run([sys.executable, "-c", script], capture_output=True, text=True).stdout == "set()\n"
