"""The editor without a screen: painting, undo and redo, and what it saves."""

import pytest

from minewise.engine.board import LEVELS
from minewise.engine.errors import MinewiseError
from minewise.engine.partial_position import Side
from minewise.engine.view import MINE
from minewise.features.analysis import loading
from minewise.features.analysis.documents import Tool
from minewise.features.analysis.editor import DocumentStore, Edges, Editor
from minewise.session.new_game import Limits
from minewise.session.policy import Refused
from tests.features.analysis.samples import BOARD, POSITION, board, marks, position

WALLS = Edges(frozenset(), frozenset())


@pytest.fixture
def store(session):
    return DocumentStore(session.autosaver)


def new_editor(store):
    return Editor(store, Limits(), LEVELS["beginner"])


def editor_on(store, document):
    editor = new_editor(store)
    editor.open(document)
    return editor


@pytest.mark.parametrize("document", [BOARD, board("*0."), POSITION, position("F1. 11.", cut=[Side.TOP])])
def test_a_new_editor_starts_on_the_latest_document(store, document):
    editor_on(store, document)
    assert new_editor(store).document == document


def test_a_stroke_is_undone_in_one_step_and_an_edit_clears_the_redo_history(store):
    editor = editor_on(store, POSITION)
    editor.paint(2, 2, dragging=True)
    editor.paint(5, 2, dragging=True)
    editor.paint(0, 2)
    editor.undo()
    assert editor.document.faces == marks("F12 112")
    editor.undo()
    assert editor.document == POSITION
    editor.redo()
    assert editor.document.faces == marks("F12 112")
    editor.paint(0, 3)
    editor.clear()
    editor.paint(0, 1, dragging=True)
    editor.undo()
    assert editor.document.faces == marks("... ...")
    editor.paint(1, 1)
    with pytest.raises(Refused, match="nothing to redo"):
        editor.redo()
    with pytest.raises(Refused, match="nothing to undo"):
        new_editor(store).undo()


def test_a_tool_that_does_not_apply_changes_nothing(store):
    editor = editor_on(store, POSITION)
    editor.paint(2, Tool.START)
    editor.paint(1, Tool.FILL)
    assert editor.document == POSITION


def test_the_start_can_be_put_on_any_cell_but_a_mine(store):
    editor = editor_on(store, BOARD)
    editor.paint(1, MINE)
    editor.paint(2, Tool.START)
    assert editor.document == board("**. ...", start=2)
    with pytest.raises(Refused, match="start on a mine"):
        editor.paint(0, Tool.START)


@pytest.mark.parametrize(("width", "height", "mines"), [(3, 2, 7), (None, 2, 1), (3, None, 1)])
def test_an_invalid_size_or_total_is_refused(store, width, height, mines):
    with pytest.raises(MinewiseError):
        editor_on(store, POSITION).set_up(width, height, mines, WALLS)


def test_the_total_may_be_unknown_and_need_not_fit_a_cut_position(store):
    editor = editor_on(store, POSITION)
    editor.set_up(3, 2, None, WALLS)
    editor.set_up(3, 2, 7, Edges(frozenset([Side.TOP]), frozenset()))
    assert editor.document == position("F1. 11.", mines=7, cut=[Side.TOP])


def test_a_board_ignores_the_total(store):
    editor = editor_on(store, BOARD)
    editor.set_up(3, 2, 7, WALLS)
    assert editor.document == BOARD


def test_a_document_opened_without_saving_is_stored_once_it_is_edited(store):
    editor_on(store, BOARD)
    editor = new_editor(store)
    editor.open(POSITION, save=False)
    assert new_editor(store).document == BOARD
    editor.paint(0, 5)
    assert new_editor(store).document == editor.document
    assert new_editor(store).recent() == [BOARD]


def test_undo_and_redo_across_two_documents_keep_both(store):
    editor = editor_on(store, BOARD)
    editor.open(POSITION)
    editor.undo()
    editor.redo()
    editor.clear()
    assert new_editor(store).recent() == [POSITION, BOARD]


def test_a_pasted_mine_counter_is_ignored_when_the_sides_are_cut(store):
    editor = editor_on(store, position("F1. 11.", mines=1, cut=Side))
    pasted, _ = loading.open_document("Mines: 1\n###\n#1#\n###\n###", Limits())
    editor.open_pasted(pasted)
    assert editor.document.content.most_mines is None
