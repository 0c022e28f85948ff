"""Drafts and their editor, without a screen."""

import json
from dataclasses import replace
from pathlib import Path

import pytest

from minewise.engine.custom_board import OPEN, CustomBoard
from minewise.engine.errors import MinewiseError
from minewise.engine.partial_position import PartialPosition, Side
from minewise.engine.view import COVERED, FLAG, MINE
from minewise.features.analysis import documents
from minewise.features.analysis.editor import Edges, Editor, Tool
from minewise.formats import export, mine
from minewise.session import sharing
from minewise.session.new_game import Limits
from minewise.session.policy import Refused
from minewise.solver.budget import Budget
from tests.support.games import game_on

_MARKS = {".": COVERED, "*": MINE, "F": FLAG}


def marks(text):
    return bytes(_MARKS.get(one) or int(one) for one in text.replace(" ", ""))


DESIGN = CustomBoard(3, 2, marks("*.. ..."), 5)
SKETCH = PartialPosition(3, 2, marks("F1. 11."), 1)

WALLS = Edges(frozenset(), frozenset())


def editing(session, document):
    editor = Editor(session)
    editor.open(document)
    return editor


def test_a_start_stays_until_it_is_mined_or_cut_off_or_a_cell_is_opened():
    assert [documents.with_marks(DESIGN, marks(one)).start for one in ("**. ...", "... ..*", "*0. ...")] == [
        5,
        None,
        None,
    ]
    assert [documents.resized(DESIGN, *size).start for size in ((4, 3), (2, 2), (3, 1))] == [6, None, None]
    assert documents.resized(replace(DESIGN, start=None), 4, 3) == CustomBoard(4, 3, marks("*... .... ...."))


@pytest.mark.parametrize(
    "document",
    [DESIGN, CustomBoard(3, 1, marks("*0.")), SKETCH, replace(SKETCH, mines=None, cut=frozenset([Side.TOP]))],
)
def test_the_last_draft_is_kept(session, document):
    editing(session, document)
    assert Editor(session).document == document


@pytest.mark.parametrize(
    "rest", ['"marks": "0c03", "start": 0', '"marks": "0c09", "start": 2', '"marks": "09"']
)
def test_a_damaged_draft_is_none(rest):
    assert documents.from_text(f'{{"width": 2, {rest}}}') is None


def test_a_board_opens_as_a_design_and_a_position_or_a_game_as_a_sketch():
    game = game_on("*.. ...", "1 2", id="a")
    Path("typed").write_text("#1#\n###\n")
    Path("game").write_text(export.write([export.Entry(game.record)]))
    Path("position").write_text(mine.write(game.view))
    for source in ("typed", "game", "position", "#1#\n###"):
        document = documents.open_document(source, Limits())[0]
        assert type(document) is PartialPosition
        assert document.faces == marks(".1. ...")
    assert documents.open_document("*..\n...", Limits())[0] == replace(DESIGN, start=None)
    puzzle = documents.open_document(
        sharing.share_code(CustomBoard(3, 2, marks("*0. ...")).record), Limits()
    )[0]
    assert puzzle == CustomBoard(3, 2, marks("*0. ..."))
    with pytest.raises(MinewiseError, match="missing"):
        documents.open_document("missing", Limits())
    with pytest.raises(MinewiseError, match="from 1 to 2 cells"):
        documents.open_document("typed", Limits(max_side=2))


def test_no_layout_is_dealt_for_estimates(monkeypatch):
    monkeypatch.setattr("minewise.solver.odds.Budget", lambda checkpoint: Budget(0))
    with pytest.raises(Refused, match="too large"):
        documents.dealt_for(PartialPosition(3, 2, marks(".1. ..."), 1))


def test_a_design_is_seen_from_its_start():
    assert documents.as_seen(DESIGN) == PartialPosition(3, 2, marks(".10 .10"), 1)
    assert documents.as_seen(CustomBoard(2, 1, marks("0."))) == PartialPosition(2, 1, marks("0."))


def test_a_stroke_is_undone_as_one_and_an_edit_ends_the_redos(session):
    editor = editing(session, SKETCH)
    for cell, drags in ((2, True), (5, True), (0, False)):
        editor.paint(cell, 2, drags=drags)
    editor.undo()
    assert editor.document.faces == marks("F12 112")
    editor.undo()
    assert editor.document == SKETCH
    editor.redo()
    assert editor.document.faces == marks("F12 112")
    editor.paint(0, 3)
    editor.clear()
    editor.paint(0, 1, drags=True)
    editor.undo()
    assert editor.document.faces == marks("... ...")
    editor.paint(1, 1)
    with pytest.raises(Refused, match="nothing to redo"):
        editor.redo()
    with pytest.raises(Refused, match="nothing to undo"):
        Editor(session).undo()


def test_each_kind_of_draft_has_its_own_brushes(session):
    sketching = editing(session, SKETCH)
    designing = editing(session, DESIGN)
    assert [sketching.brush_for(one) for one in "3*.q"] == [3, FLAG, COVERED, None]
    assert [designing.brush_for(one) for one in "3*.q"] == [OPEN, MINE, COVERED, None]
    assert Tool.START in designing.brushes
    assert Tool.START not in sketching.brushes
    sketching.paint(2, Tool.START)
    sketching.paint(1, Tool.FILL)
    assert sketching.document == SKETCH
    designing.paint(1, MINE)
    designing.paint(2, Tool.START)
    assert designing.document == CustomBoard(3, 2, marks("**. ..."), 2)
    with pytest.raises(Refused, match="start on a mine"):
        designing.paint(0, Tool.START)


def test_the_total_must_fit_only_a_whole_sketch(session):
    sketching = editing(session, SKETCH)
    designing = editing(session, DESIGN)
    top = frozenset([Side.TOP])
    for size in ((3, 2, 7), (None, 2, 1), (3, None, 1)):
        with pytest.raises(MinewiseError):
            sketching.set_up(*size, WALLS)
    sketching.set_up(3, 2, None, WALLS)
    sketching.set_up(3, 2, 7, Edges(top, frozenset()))
    designing.set_up(3, 2, 7, WALLS)
    assert sketching.document == replace(SKETCH, mines=7, cut=top)
    assert designing.document == DESIGN


def test_the_replay_of_a_puzzle_opens_as_its_last_position():
    record = replace(CustomBoard(3, 2, marks("*0. ...")).record, id="a")
    assert documents.open_document(export.write([export.Entry(record)]), Limits())[0] == PartialPosition(
        3, 2, marks(".1. ..."), 1
    )


def test_a_visitor_opens_no_file():
    Path("typed").write_text("#1#\n###\n")
    with pytest.raises(MinewiseError, match="that text"):
        documents.open_document("typed", Limits(files=False))


def test_a_board_whose_mines_could_be_covered_cells_opens_as_a_position():
    assert (
        documents.open_document("#1\n11", Limits())[0]
        == PartialPosition(2, 2, marks(".1 11")).with_unknown_edges()
    )


def test_a_game_on_a_puzzle_opens_as_its_last_position():
    record = replace(game_on("*.. ...", "1 2", "2 1", id="a").record, given=1)
    document = documents.open_document(export.write([export.Entry(record)]), Limits())[0]
    assert type(document) is PartialPosition
    assert document.faces == marks(".1. 1..")


def test_a_game_s_position_is_stored_only_once_it_is_edited(session):
    editing(session, DESIGN)
    editor = Editor(session)
    editor.open(SKETCH, keep=False)
    assert Editor(session).document == DESIGN
    editor.paint(0, 5)
    assert Editor(session).document == editor.document
    assert Editor(session).recent() == [DESIGN]


def test_undo_and_redo_across_documents_lose_neither(session):
    editor = editing(session, DESIGN)
    editor.open(SKETCH)
    editor.undo()
    editor.redo()
    editor.clear()
    assert Editor(session).recent() == [SKETCH, DESIGN]


def test_a_position_of_an_earlier_release_has_walls_only_with_its_total():
    for mines, is_unknown in ((None, True), (1, False)):
        text = json.dumps({"width": 2, "marks": "0109", "mines": mines, "cut": []})
        assert bool(documents.from_text(text).maybe_walls) == is_unknown


def test_a_pasted_counter_is_no_limit_once_the_sides_are_cut(session):
    editor = editing(session, SKETCH.with_cut(frozenset(Side)))
    editor.open_pasted(documents.open_document("Mines: 1\n###\n#1#\n###\n###", Limits())[0])
    assert editor.document.most_mines is None
