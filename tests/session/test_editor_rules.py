"""Drafts and their editor, without a screen."""

import json
from dataclasses import replace
from pathlib import Path

import pytest

from minewise.engine.design import OPEN, Design
from minewise.engine.errors import MinewiseError
from minewise.engine.sketch import Side, Sketch
from minewise.engine.view import COVERED, FLAG, MINE
from minewise.formats import export, mine
from minewise.session import drafts, sharing
from minewise.session.editor import Edges, Editor, Tool
from minewise.session.new_game import Limits
from minewise.session.policy import Refused
from minewise.solver.budget import Budget
from tests.support.games import game_on

_MARKS = {".": COVERED, "*": MINE, "F": FLAG}


def marks(text):
    return bytes(_MARKS.get(one) or int(one) for one in text.replace(" ", ""))


DESIGN, SKETCH = Design(3, 2, marks("*.. ..."), 5), Sketch(3, 2, marks("F1. 11."), 1)

WALLS = Edges(frozenset(), frozenset())


def editing(sitting, draft):
    editor = Editor(sitting)
    editor.open(draft)
    return editor


def test_a_start_stays_until_it_is_mined_or_cut_off_or_a_cell_is_opened():
    assert [drafts.with_marks(DESIGN, marks(one)).start for one in ("**. ...", "... ..*", "*0. ...")] == [
        5,
        None,
        None,
    ]
    assert [drafts.resized(DESIGN, *size).start for size in ((4, 3), (2, 2), (3, 1))] == [6, None, None]
    assert drafts.resized(replace(DESIGN, start=None), 4, 3) == Design(4, 3, marks("*... .... ...."))


@pytest.mark.parametrize(
    "draft",
    [DESIGN, Design(3, 1, marks("*0.")), SKETCH, replace(SKETCH, mines=None, cut=frozenset([Side.TOP]))],
)
def test_the_last_draft_is_kept(sitting, draft):
    editing(sitting, draft)
    assert Editor(sitting).draft == draft


@pytest.mark.parametrize(
    "rest", ['"marks": "0c03", "start": 0', '"marks": "0c09", "start": 2', '"marks": "09"']
)
def test_a_damaged_draft_is_none(rest):
    assert drafts.from_text(f'{{"width": 2, {rest}}}') is None


def test_a_board_opens_as_a_design_and_a_position_or_a_game_as_a_sketch():
    game = game_on("*.. ...", "1 2", id="a")
    Path("typed").write_text("#1#\n###\n")
    Path("game").write_text(export.write([export.Entry(game.record)]))
    Path("position").write_text(mine.write(game.view))
    for source in ("typed", "game", "position", "#1#\n###"):
        draft = drafts.open_draft(source, Limits())[0]
        assert (type(draft), draft.faces) == (Sketch, marks(".1. ..."))
    assert drafts.open_draft("*..\n...", Limits())[0] == replace(DESIGN, start=None)
    puzzle = drafts.open_draft(sharing.share_code(Design(3, 2, marks("*0. ...")).record), Limits())[0]
    assert puzzle == Design(3, 2, marks("*0. ..."))
    with pytest.raises(MinewiseError, match="missing"):
        drafts.open_draft("missing", Limits())
    with pytest.raises(MinewiseError, match="from 1 to 2 cells"):
        drafts.open_draft("typed", Limits(max_side=2))


def test_no_layout_is_dealt_for_estimates(monkeypatch):
    monkeypatch.setattr("minewise.solver.odds.Budget", lambda checkpoint: Budget(0))
    with pytest.raises(Refused, match="too large"):
        drafts.dealt_for(Sketch(3, 2, marks(".1. ..."), 1))


def test_a_design_is_seen_from_its_start():
    assert drafts.as_seen(DESIGN) == Sketch(3, 2, marks(".10 .10"), 1)
    assert drafts.as_seen(Design(2, 1, marks("0."))) == Sketch(2, 1, marks("0."))


def test_a_stroke_is_undone_as_one_and_an_edit_ends_the_redos(sitting):
    editor = editing(sitting, SKETCH)
    for cell, drags in ((2, True), (5, True), (0, False)):
        editor.paint(cell, 2, drags=drags)
    editor.undo()
    assert editor.draft.faces == marks("F12 112")
    editor.undo()
    assert editor.draft == SKETCH
    editor.redo()
    assert editor.draft.faces == marks("F12 112")
    editor.paint(0, 3)
    editor.clear()
    editor.paint(0, 1, drags=True)
    editor.undo()
    assert editor.draft.faces == marks("... ...")
    editor.paint(1, 1)
    with pytest.raises(Refused, match="nothing to redo"):
        editor.redo()
    with pytest.raises(Refused, match="nothing to undo"):
        Editor(sitting).undo()


def test_each_kind_of_draft_has_its_own_brushes(sitting):
    sketching, designing = editing(sitting, SKETCH), editing(sitting, DESIGN)
    assert [sketching.brush_for(one) for one in "3*.q"] == [3, FLAG, COVERED, None]
    assert [designing.brush_for(one) for one in "3*.q"] == [OPEN, MINE, COVERED, None]
    assert (Tool.START in designing.brushes, Tool.START in sketching.brushes) == (True, False)
    sketching.paint(2, Tool.START)
    sketching.paint(1, Tool.FILL)
    assert sketching.draft == SKETCH
    designing.paint(1, MINE)
    designing.paint(2, Tool.START)
    assert designing.draft == Design(3, 2, marks("**. ..."), 2)
    with pytest.raises(Refused, match="start on a mine"):
        designing.paint(0, Tool.START)


def test_the_total_must_fit_only_a_whole_sketch(sitting):
    sketching, designing, top = editing(sitting, SKETCH), editing(sitting, DESIGN), frozenset([Side.TOP])
    for size in ((3, 2, 7), (None, 2, 1), (3, None, 1)):
        with pytest.raises(MinewiseError):
            sketching.set_up(*size, WALLS)
    sketching.set_up(3, 2, None, WALLS)
    sketching.set_up(3, 2, 7, Edges(top, frozenset()))
    designing.set_up(3, 2, 7, WALLS)
    assert (sketching.draft, designing.draft) == (replace(SKETCH, mines=7, cut=top), DESIGN)


def test_the_replay_of_a_puzzle_opens_as_its_last_position():
    record = replace(Design(3, 2, marks("*0. ...")).record, id="a")
    assert drafts.open_draft(export.write([export.Entry(record)]), Limits())[0] == Sketch(
        3, 2, marks(".1. ..."), 1
    )


def test_a_visitor_opens_no_file():
    Path("typed").write_text("#1#\n###\n")
    with pytest.raises(MinewiseError, match="that text"):
        drafts.open_draft("typed", Limits(files=False))


def test_a_board_whose_mines_could_be_covered_cells_opens_as_a_position():
    assert drafts.open_draft("#1\n11", Limits())[0] == Sketch(2, 2, marks(".1 11")).with_unknown_edges()


def test_a_game_on_a_puzzle_opens_as_its_last_position():
    record = replace(game_on("*.. ...", "1 2", "2 1", id="a").record, given=1)
    draft = drafts.open_draft(export.write([export.Entry(record)]), Limits())[0]
    assert (type(draft), draft.faces) == (Sketch, marks(".1. 1.."))


def test_a_game_s_position_is_stored_only_once_it_is_edited(sitting):
    editing(sitting, DESIGN)
    editor = Editor(sitting)
    editor.open(SKETCH, keep=False)
    assert Editor(sitting).draft == DESIGN
    editor.paint(0, 5)
    assert Editor(sitting).draft == editor.draft
    assert Editor(sitting).recent() == [DESIGN]


def test_undo_and_redo_across_documents_lose_neither(sitting):
    editor = editing(sitting, DESIGN)
    editor.open(SKETCH)
    editor.undo()
    editor.redo()
    editor.clear()
    assert Editor(sitting).recent() == [SKETCH, DESIGN]


def test_a_position_of_an_earlier_release_has_walls_only_with_its_total():
    for mines, is_unknown in ((None, True), (1, False)):
        text = json.dumps({"width": 2, "marks": "0109", "mines": mines, "cut": []})
        assert bool(drafts.from_text(text).maybe_walls) == is_unknown


def test_a_pasted_counter_is_no_limit_once_the_sides_are_cut(sitting):
    editor = editing(sitting, SKETCH.with_cut(frozenset(Side)))
    editor.open_pasted(drafts.open_draft("Mines: 1\n###\n#1#\n###\n###", Limits())[0])
    assert editor.draft.most_mines is None
