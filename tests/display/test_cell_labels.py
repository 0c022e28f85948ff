"""Annotations on screen, with letters and colours in place of coordinates."""

import re

import pytest

from minewise.coach.annotation import MAX_ANNOTATION_CHARS, Annotation, Highlight
from minewise.coach.hint import find_hint
from minewise.coach.phrase import Phrase, StepNumber, cell_list, cell_ref, join_sentences, number_ref, phrase
from minewise.coach.verdict import verdict
from minewise.display.cell_labels import STRUCK, CellLabeler
from minewise.engine.view import View
from minewise.solver.odds import find_odds
from tests.support.games import EXPERT, bot_game, game_on, openings

VIEW = View.from_rows(["1...", "....", "...."], 3)


def labelled(content, **options):
    return CellLabeler(Annotation(content), VIEW.board, VIEW.faces, **options)


@pytest.fixture(scope="module")
def hints():
    views = [view for view, _ in openings(bot_game(EXPERT, 4, lucky=True))][::3]
    return [(view, find_hint(find_odds(view))) for view in views]


def test_hints_fit_under_the_board_and_every_letter_is_on_it(hints):
    for view, hint in hints:
        letters = {}
        for step in hint.steps:
            labeler = CellLabeler(step, view.board, view.faces)
            assert len(labeler.text) <= MAX_ANNOTATION_CHARS
            assert not re.search(r"\(\d+,\d+\)", labeler.text)
            mentioned = {
                letter for text, colour in labeler.pieces if colour for letter in re.findall("[A-Z]", text)
            }
            assert mentioned == set(labeler.letters.values())
            assert all(letters.setdefault(letter, cell) == cell for cell, letter in labeler.letters.items())


def test_a_hint_highlights_every_cell_that_its_proof_relies_on(hints):
    for _, hint in hints:
        highlighted = {cell for step in hint.steps[1:] for cell in step.highlights}
        assert not hint.proof or hint.proof.steps[-1].premises <= highlighted


def test_mines_from_single_numbers_take_one_step(hints):
    assert max(hint.text.count("touches only") for _, hint in hints) == 1
    assert any("Single numbers show" in hint.text for _, hint in hints)


def test_numbers_that_look_alike_are_told_apart():
    view = View.from_rows(["11.", "...", "..."], 3)
    text = CellLabeler(find_hint(find_odds(view)).steps[2], view.board, view.faces).text
    assert "the left  1 " in text
    assert "the right  1 " in text


@pytest.mark.parametrize(("row", "says_why"), [("1.2F.", True), ("1F2F.", False)])
def test_a_hint_explains_a_mine_count_that_differs_from_the_counter(row, says_why):
    text = find_hint(find_odds(View.from_rows([row], 2))).text
    assert ("The counter shows 1, but 1 known mine has no flag" in text) == says_why


def test_the_mine_that_was_hit_has_its_own_colour():
    game = game_on("..*.. ..*.. ..*..", "1 1", "2 3")
    labeler = CellLabeler(verdict(game.record), game.board, bytes(game.faces))
    colours = {text.strip(): colour for text, colour in labeler.pieces}
    assert colours[labeler.letters[7]] == STRUCK
    assert colours[labeler.letters[2]] == Highlight.MINE


@pytest.mark.parametrize(
    ("template", "shown"),
    [
        ("Because of {number}, {cell} is safe.", "Because of the  1 ,  A  is safe."),
        ("Try{cell}! It is beside '{number}'.", "Try A ! It is beside 'the  1 '."),
        ("Not the 2 at {cell}, but {number}.", "Not the 2 at  A , but the  1 ."),
    ],
)
def test_a_reworded_sentence_keeps_its_letters(template, shown):
    labeler = labelled(phrase(template, number=number_ref(VIEW, 0), cell=cell_ref(VIEW.board, 5)))
    assert labeler.text == shown
    assert labeler.letters == {5: "A"}


def test_words_that_only_look_like_references_get_no_letters():
    words = "Neither (2,2) nor the 1 at (1,1) is a reference, and 2) is not a step."
    labeler = labelled(words, step_break="\n")
    assert labeler.text == words
    assert labeler.letters == {}
    assert labeler.highlights == {}


@pytest.mark.parametrize(
    ("cells", "shown"), [([3, 1, 2], " A ,  B  and  C "), ([1, 2, 3, 4], "the 4 cells lit  ✓ ")]
)
def test_a_short_list_gets_letters_and_a_long_one_a_colour(cells, shown):
    assert labelled(Phrase.of(cell_list(VIEW.board, cells))).text == shown


def test_numbered_steps_can_start_on_new_lines():
    steps = join_sentences(Phrase.of(StepNumber(1), "First."), Phrase.of(StepNumber(2), "Second."))
    assert labelled(steps, step_break="\n").text == "1)\xa0First.\n2)\xa0Second."
