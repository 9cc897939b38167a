"""Every built-in exercise, in each format that another program has to accept."""

from importlib.resources import files
from xml.etree import ElementTree

import pytest
from rich.cells import cell_len
from typesetting import ENGINES, compile_latex, pandoc

import tutor

NAMES = sorted(path.name[:-5] for path in files("tutor.exercises").iterdir() if path.name.endswith(".toml"))


@pytest.fixture(scope="module", params=NAMES)
def solution(request):
    return tutor.solve(request.param)


@pytest.mark.parametrize("engine", ENGINES)
def test_latex_compiles_with_no_overfull_line(solution, engine, tmp_path):
    output = solution.output("latex")
    assert output.warnings == ()
    assert compile_latex(output.content, engine, tmp_path).startswith(b"%PDF")


def test_the_pdf_has_every_letter(solution):
    output = solution.output("pdf")
    assert (output.content[:4], output.warnings) == (b"%PDF", ())


@pytest.mark.needs("pandoc")
def test_pandoc_reads_all_the_maths(solution):
    assert "$" not in pandoc(solution.render("markdown"), "--mathml").replace("<span>$</span>", "")


def test_html_is_well_formed(solution):
    main = solution.render("html").partition("<body>")[2].partition("</body>")[0]
    assert ElementTree.fromstring(main).find(".//math") is not None


def test_text_fits_the_window(solution):
    assert max(map(cell_len, solution.render("text").splitlines())) <= 80
