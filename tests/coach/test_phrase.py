"""Building text from words and references to cells."""

import pytest

from minewise.coach.phrase import Phrase, StepNumber, cell_list, cell_ref, join_sentences, number_ref, phrase
from minewise.engine.view import View

VIEW = View.from_rows(["1..", "..."], 1)
CELL = cell_ref(VIEW.board, 4)


def test_plain_text_has_coordinates():
    text = phrase("{} touches {cells}", number_ref(VIEW, 0), cells=cell_list(VIEW.board, [4, 1, 3]))
    assert text.as_sentence().plain == "The 1 at (1,1) touches (1,2), (2,1) and (2,2)."


def test_a_nested_phrase_keeps_its_references():
    assert phrase("So {}.", phrase("{} is safe", CELL)).parts == ("So ", CELL, " is safe.")


def test_braces_in_a_value_are_not_fields():
    assert phrase("Press {}.", "{hint}").plain == "Press {hint}."


def test_joining_sentences_skips_empty_ones():
    assert join_sentences("", "Look.", Phrase(), Phrase.of(StepNumber(1), "Open.")).plain == "Look. 1) Open."


def test_converting_the_words_keeps_the_references():
    assert phrase("open {}", CELL).map_words(str.upper).parts == ("OPEN ", CELL)


def test_a_phrase_cannot_be_put_in_an_f_string():
    with pytest.raises(TypeError):
        _ = f"{Phrase.of(CELL)}"
