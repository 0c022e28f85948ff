"""The grid is made of reactive cell buttons, and their watchers paint it."""

from dataclasses import replace

import pytest

from minewise.engine.view import is_open
from minewise.ui.widgets.board_view import BoardView
from minewise.ui.widgets.cell_button import CellButton
from tests.support.games import EXPERT, dealt
from tests.support.player import playing


@pytest.fixture
def watched(monkeypatch):
    """The cells whose watcher has run, by the name of the reactive attribute."""
    cells = {"face": set(), "odds": set()}

    def record_calls(name):
        original = getattr(CellButton, f"watch_{name}")

        def watcher(button):
            cells[name].add(button.cell)
            original(button)

        monkeypatch.setattr(CellButton, f"watch_{name}", watcher)

    record_calls("face")
    record_calls("odds")
    return cells


def expert_game():
    return replace(dealt(EXPERT, 1).record, events=())


async def test_showing_the_odds_on_expert_runs_the_watcher_of_every_covered_cell(watched):
    async with playing(expert_game()) as player:
        await player.press("space o o")
        await player.sees("Chances of a mine")
        covered = {cell for cell, face in enumerate(player.game.faces) if not is_open(face)}
        assert len(covered) > 300
        assert watched["odds"] >= covered


async def test_losing_on_expert_runs_the_watcher_of_every_changed_cell(watched):
    async with playing(expert_game()) as player:
        before = player.grid.faces
        await player.press("space")
        await player.click(*EXPERT.place(min(player.game.layout.mines)))
        await player.sees("You lost")
        changed = {cell for cell, face in enumerate(player.grid.faces) if face != before[cell]}
        assert len(changed) > EXPERT.mines
        assert watched["face"] == changed


async def test_a_class_added_to_one_button_is_not_added_to_another():
    async with playing() as player:
        player.grid.buttons[0].add_class("marked", update=False)
        assert not player.grid.buttons[1].has_class("marked")


async def test_a_border_on_the_board_view_is_drawn():
    async with playing() as player:
        player.app.screen.query_one(BoardView).styles.border = ("double", "red")
        await player.sees("╔══")
