"""Every setting survives a change, a restart and the new-game dialog."""

from contextlib import closing
from dataclasses import fields, replace

import pytest

from minewise.engine.record import Guessing, Record
from minewise.storage.autosaver import Autosaver
from minewise.storage.settings import Settings
from tests.support.games import EXPERT
from tests.support.player import playing

ROWS = ["theme", "left_chords", "verdicts", "guessing", "first_click", "rules", "question_marks"]
NOT_IN_THE_DIALOG = ["board", "logic", "fair_mentioned", "imported_as"]


def stored(home):
    with closing(Autosaver(home)) as autosaver:
        autosaver.load_settings()
        return replace(autosaver.settings, board=Settings().board)


def test_every_setting_is_listed_here():
    assert {field.name for field in fields(Settings)} == {*ROWS, *NOT_IN_THE_DIALOG}


@pytest.mark.parametrize("name", ROWS)
async def test_a_setting_is_changed_and_changed_back(home, name):
    to_the_row = "comma " + "down " * ROWS.index(name)
    async with playing(Record(EXPERT)) as player:
        await player.press(f"{to_the_row} left escape")
        changed = player.app.session.settings
    assert getattr(changed, name) != getattr(Settings(), name)
    assert stored(home) == replace(Settings(), **{name: getattr(changed, name)})

    async with playing(launch=True) as player:
        await player.press("n enter")
        assert replace(player.app.session.effective_settings, board=changed.board) == changed
        await player.press(f"space {to_the_row} right escape")  # In a game that began under the changed one.
    assert stored(home) == Settings()

    async with playing(launch=True) as player:
        assert replace(player.app.session.effective_settings, board=changed.board) == Settings()
        await player.press("n enter")
        assert player.game.header.guessing is Guessing.CLASSIC
    assert stored(home) == Settings()


async def test_the_dialog_says_when_play_abandons_a_game():
    async with playing(Record(EXPERT)) as player:
        await player.press("n")
        assert "abandons" not in player.text
        await player.press("escape space n")
        assert "Play abandons your started Expert game." in player.text
