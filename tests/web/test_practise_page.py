import pytest
from web_pages import Page

import tutor
from tutor.choices import KINDS
from tutor.marking.prompts import prompts
from tutor.render.style import Style
from tutor.web.bounds import MOVES


def test_a_fresh_problem_has_an_address_that_brings_it_back():
    page = Page.open("/practise", kind="spearman")
    assert Page.open("/practise", **page.response.request.args).text == page.text
    assert page.response.request.args["seed"].isdigit()


@pytest.mark.parametrize("kind", KINDS)
def test_every_kind_can_be_practised_to_its_end(kind):
    total = len(prompts(tutor.generate(kind, seed=3)[0], Style()))
    page = Page.open("/practise", kind=kind, seed=3)
    assert f"Step 1 of {total}" in page.words
    assert "How it went" in page.submit(moves=["hint", "show"] * total).by_id["summary"]


def test_a_right_answer_moves_on_and_a_wrong_one_does_not():
    right = str(tutor.solve(tutor.generate(seed=3)[0])["sum_x"])
    page = Page.open("/practise", seed=3).submit(move="answer", answer="-1")
    assert "Step 1 of" in page.words
    assert "Not right" in page.by_id["latest"]
    page = page.submit(move="answer", answer=right)
    assert "Step 2 of" in page.words
    assert "Correct" in page.by_id["latest"]
    assert page.fields["answer"] == [""]


@pytest.mark.parametrize("typed", ["", "lots", "show"])
def test_an_answer_that_cannot_be_read_is_kept_and_is_no_move(typed):
    page = Page.open("/practise", seed=3).submit(move="hint").submit(move="answer", answer=typed)
    assert list(page.errors) == ["answer"]
    assert (page.fields["answer"], page.fields["moves"]) == ([typed], ["hint"])


def test_a_student_can_finish_early_and_then_carry_on():
    page = Page.open("/practise", seed=3).submit(move="skip").submit(move="finish")
    assert "skipped" in page.by_id["summary"]
    assert "Step 2 of" in page.submit().words


def test_no_more_moves_are_replayed_than_the_limit():
    page = Page.open("/practise", seed=3).submit(moves=["hint"] * (MOVES + 50), move="hint")
    assert len(page.fields["moves"]) == MOVES
    assert f"up to {MOVES}" in page.by_id["summary"]
