import html
import re
import zipfile
from urllib.parse import unquote
from xml.etree import ElementTree

import pytest
from sample_documents import SPECIAL_TEXTS, awkward, document, everywhere, inline, ordinary
from typesetting import pandoc

from tutor.render.blocks import Equation, Paragraph, Text
from tutor.render.formats import lay_out
from tutor.render.style import Style


def markdown(sample, **options):
    return lay_out(sample, "markdown", Style(), **options)


def read(source, dialect):
    return html.unescape(re.sub("<[^>]*>", "", pandoc(source, "--from", dialect, "--wrap=none")))


@pytest.mark.needs("pandoc")
@pytest.mark.parametrize("dialect", ["markdown", "gfm"])
def test_special_characters_print_as_themselves(dialect):
    samples = {name: everywhere(name) for name in SPECIAL_TEXTS}
    page = read(markdown(document(*(b for sample, _ in samples.values() for b in sample.blocks))).content, dialect)
    assert {name: page.count(name) for name in samples} == {name: times for name, (_, times) in samples.items()}


@pytest.mark.needs("pandoc")
def test_maths_survives_a_pass_of_markdown_as_on_github():
    risky = Paragraph(inline(r"$\hat{Y}_{12}$ and $\bar{X}_{12}$, $a^* [b](c) \, d^*$, $\abs{e} < 5\%$"))
    source = markdown(document(*ordinary().blocks, risky)).content
    maths = re.findall(r"\$\$\n(.*)\n\$\$", source) + re.findall(r"\$([^$\n]+)\$", source)
    page = read(source, "gfm")
    assert len(maths) > 15
    assert [each for each in maths if each not in page] == []


def test_a_thin_space_is_kept_only_between_names_or_numbers():
    source = markdown(document(Paragraph(inline(r"$b \, X + \mathrm{SS} \, X + 2 \, 3$")))).content
    assert source == "$b X + \\mathrm{SS}\\text{ }X + 2\\text{ }3$\n"


def test_maths_that_touches_a_word_is_written_out():
    assert markdown(document(Paragraph(inline("the $i$th $r^2$-value")))).content == "the ith $r^2$-value\n"


@pytest.mark.needs("pandoc")
@pytest.mark.parametrize("sample", [ordinary(), awkward()])
def test_pandoc_makes_a_word_file_with_real_equations_and_the_figures(sample, tmp_path):
    output = markdown(sample, figure_stem="week 3 (a)")
    for name, content in output.files.items():
        (tmp_path / name).write_text(content, "utf-8")
    pandoc(output.content, "-o", "out.docx", folder=tmp_path)
    with zipfile.ZipFile(tmp_path / "out.docx") as word:
        body = word.read("word/document.xml").decode()
        assert sum(name.endswith(".svg") for name in word.namelist()) == len(output.files) > 0
    assert body.count("<m:oMathPara>") == sum(isinstance(block, Equation) for block in sample.blocks)
    assert "<m:f>" in body
    assert "\\" not in body


@pytest.mark.parametrize(("stem", "start"), [("my [notes] (1)", "my [notes] (1)"), ("../a#b", "a-b")])
def test_figures_have_safe_distinct_names_and_are_linked(stem, start):
    output = markdown(awkward(), figure_stem=stem)
    assert list(output.files) == [f"{start}-scatter.svg", f"{start}-scatter-2.svg"]
    assert [unquote(link) for link in re.findall(r"\]\(([^ ()]+)\)", output.content)] == list(output.files)


def test_with_nowhere_to_save_a_figure_only_its_caption_is_shown():
    output = markdown(ordinary())
    assert (output.files, "![" in output.content) == ({}, False)
    assert "with the fitted line" in output.content


@pytest.mark.parametrize("name", SPECIAL_TEXTS)
def test_a_name_stays_text_in_a_figure(name):
    (figure,) = markdown(everywhere(name)[0], figure_stem="a").files.values()
    assert list(ElementTree.fromstring(figure).itertext()).count(name) == 2  # its title and its axis


@pytest.mark.needs("pandoc")
def test_bold_text_that_touches_a_word_is_still_bold():
    source = markdown(document(Paragraph((Text("a"), Text("(b)", strong=True), Text("c"))))).content
    assert pandoc(source, "--from", "gfm") == "<p>a<strong>(b)</strong>c</p>\n"
