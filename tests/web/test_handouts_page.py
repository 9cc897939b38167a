import pytest
from web_pages import Page

import tutor
from tutor.choices import KINDS, SHEETS


@pytest.mark.parametrize("sheet", SHEETS)
def test_a_download_is_what_the_library_makes_from_that_seed(sheet):
    page = Page.open("/handouts", kind="spearman", count=3, seed=7, title="Quiz 3", format="latex")
    expected = tutor.handout(tutor.generate("spearman", count=3, seed=7), sheet, title="Quiz 3")
    assert page.submit(download=sheet).text == expected.render("latex")


@pytest.mark.parametrize("kind", KINDS)
def test_every_kind_has_a_preview_of_its_first_variant(kind):
    page = Page.open("/handouts", kind=kind, seed=2)
    assert tutor.generate(kind, count=3, seed=2)[0].title in page.by_id["preview"]


def test_a_seed_is_chosen_and_then_kept():
    page = Page.open("/handouts")
    assert page.fields["seed"][0].isdigit()
    assert page.submit().by_id["preview"] == page.by_id["preview"]


@pytest.mark.parametrize(
    ("fields", "at_fault"),
    [({"count": "61"}, "count"), ({"count": "0"}, "count"), ({"seed": "-1"}, "seed"), ({"seed": ""}, "seed")],
)
def test_nothing_is_downloaded_without_a_fit_count_and_seed(fields, at_fault):
    assert list(Page.open("/handouts").submit(fields, download="key").errors) == [at_fault]
