"""The two kinds of document: editing, converting, reading and storing them."""

import json
from dataclasses import replace
from pathlib import Path

import pytest

from minewise.engine.custom_board import OPEN
from minewise.engine.errors import MinewiseError
from minewise.engine.partial_position import PartialPosition, Side
from minewise.engine.view import COVERED, FLAG, MINE
from minewise.features.analysis import documents, loading
from minewise.features.analysis.documents import PositionDocument, Tool
from minewise.formats import export, mine
from minewise.session import sharing
from minewise.session.new_game import Limits
from minewise.session.policy import Refused
from minewise.solver.budget import Budget
from tests.features.analysis.samples import BOARD, POSITION, board, marks, position
from tests.support.games import game_on


def read(source, **limits):
    document, _ = loading.open_document(source, Limits(**limits))
    return document


@pytest.mark.parametrize(("rows", "start"), [("**. ...", 5), ("... ..*", None), ("*0. ...", None)])
def test_the_start_is_kept_unless_it_becomes_a_mine_or_a_cell_is_opened(rows, start):
    assert BOARD.with_marks(marks(rows)).start == start


@pytest.mark.parametrize(("size", "start"), [((4, 3), 6), ((2, 2), None), ((3, 1), None)])
def test_resizing_keeps_the_start_if_it_is_still_on_the_board(size, start):
    assert BOARD.resized(*size).start == start


def test_enlarging_adds_covered_cells():
    assert board("*.. ...").resized(4, 3) == board("*... .... ....")


def test_each_kind_of_document_has_its_own_brushes():
    assert [POSITION.brush_for(character) for character in "3*.q"] == [3, FLAG, COVERED, None]
    assert [BOARD.brush_for(character) for character in "0*.3"] == [OPEN, MINE, COVERED, None]
    assert Tool.START in BOARD.brushes
    assert Tool.START not in POSITION.brushes


def test_no_layout_is_dealt_when_the_odds_are_only_estimates(monkeypatch):
    monkeypatch.setattr("minewise.solver.odds.Budget", lambda checkpoint: Budget(0))
    with pytest.raises(Refused, match="too large"):
        position(".1. ...", mines=1).counterpart()


def test_a_board_converts_to_the_position_after_its_first_move():
    assert BOARD.counterpart() == position(".10 .10", mines=1)


def test_a_board_without_mines_converts_to_a_position_without_a_total():
    assert board("0.").counterpart() == position("0.")


def test_a_position_without_open_cells_converts_its_flags_to_mines():
    assert position("F. ..").counterpart() == board("*. ..")


@pytest.mark.parametrize("source", ["typed", "game", "position", "#1#\n###"])
def test_a_position_or_a_game_opens_as_a_position(source):
    game = game_on("*.. ...", "1 2", id="a")
    Path("typed").write_text("#1#\n###\n")
    Path("game").write_text(export.write([export.Entry(game.record)]))
    Path("position").write_text(mine.write(game.view))
    document = read(source)
    assert type(document) is PositionDocument
    assert document.faces == marks(".1. ...")


def test_a_layout_opens_as_a_board():
    assert read("*..\n...") == board("*.. ...")


def test_a_puzzle_code_opens_as_a_board():
    puzzle = board("*0. ...")
    assert read(sharing.share_code(puzzle.practice_record())) == puzzle


def test_the_replay_of_a_puzzle_opens_as_its_last_position():
    record = replace(board("*0. ...").practice_record(), id="a")
    assert read(export.write([export.Entry(record)])) == position(".1. ...", mines=1)


def test_a_puzzle_with_moves_opens_as_its_last_position():
    record = replace(game_on("*.. ...", "1 2", "2 1", id="a").record, given=1)
    document = read(export.write([export.Entry(record)]))
    assert type(document) is PositionDocument
    assert document.faces == marks(".1. 1..")


def test_a_grid_whose_mines_could_be_covered_cells_opens_as_a_position():
    assert read("#1\n11") == position(".1 11").map_position(PartialPosition.with_unknown_edges)


def test_a_missing_file_is_reported():
    with pytest.raises(MinewiseError, match="missing"):
        read("missing")


def test_a_file_over_the_size_limit_is_refused():
    Path("typed").write_text("#1#\n###\n")
    with pytest.raises(MinewiseError, match="from 1 to 2 cells"):
        read("typed", max_side=2)


def test_a_guest_cannot_open_a_file():
    Path("typed").write_text("#1#\n###\n")
    with pytest.raises(MinewiseError, match="that text"):
        read("typed", files=False)


@pytest.mark.parametrize(
    ("document", "text"),
    [
        (board("*.", start=1), '{"width": 2, "marks": "0c09", "start": 1}'),
        (
            position("1.", mines=1, cut=[Side.TOP]),
            '{"width": 2, "marks": "0109", "mines": 1, "cut": ["top"], "maybe_walls": []}',
        ),
    ],
)
def test_the_stored_text_keeps_its_format(document, text):
    assert document.to_text() == text
    assert documents.from_text(text) == document


@pytest.mark.parametrize(
    "fields", ['"marks": "0c03", "start": 0', '"marks": "0c09", "start": 2', '"marks": "09"']
)
def test_a_corrupt_stored_text_is_read_as_none(fields):
    assert documents.from_text(f'{{"width": 2, {fields}}}') is None


@pytest.mark.parametrize(("mines", "has_unknown_edges"), [(None, True), (1, False)])
def test_a_position_from_an_earlier_release_has_walls_only_if_it_has_a_total(mines, has_unknown_edges):
    text = json.dumps({"width": 2, "marks": "0109", "mines": mines, "cut": []})
    assert bool(documents.from_text(text).content.maybe_walls) == has_unknown_edges
