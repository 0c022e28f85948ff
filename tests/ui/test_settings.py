"""A changed setting is saved, and survives a restart and the new-game dialog."""

from contextlib import closing
from dataclasses import fields, replace

import pytest

from minewise.engine.record import Guessing, Record
from minewise.storage.autosaver import Autosaver
from minewise.storage.settings import Settings
from tests.support.games import EXPERT
from tests.support.player import playing

ROWS = ["theme", "cell_size", "fade_numbers", "animations"]
ROWS += [
    "key_set",
    "count_rulers",
    "left_chords",
    "flag_chords",
    "pause_on_focus_loss",
    "verdicts",
    "race_best",
]
ROWS += ["guessing", "first_click", "rules", "question_marks"]
NOT_IN_THE_DIALOG = ["board", "logic", "fair_mentioned", "imported_as", "tutorial_ended"]
NOT_IN_THE_DIALOG += ["name", "trained_on", "targets"]


def saved_settings(home):
    """Return the saved settings, without what the app itself sets."""
    with closing(Autosaver(home)) as autosaver:
        autosaver.load_settings()
        return replace(autosaver.settings, board=Settings().board, tutorial_ended=False)


def test_these_tests_list_every_setting():
    assert {field.name for field in fields(Settings)} == {*ROWS, *NOT_IN_THE_DIALOG}


@pytest.mark.parametrize("name", ROWS)
async def test_a_setting_is_changed_and_changed_back(home, name):
    keys_to_row = "comma " + "down " * ROWS.index(name)
    async with playing(Record(EXPERT)) as player:
        await player.press(f"{keys_to_row} left escape")
        changed = player.app.session.settings
    assert getattr(changed, name) != getattr(Settings(), name)
    assert saved_settings(home) == replace(Settings(), **{name: getattr(changed, name)})

    async with playing(launch=True) as player:
        await player.press("n enter")
        assert replace(player.app.session.effective_settings, board=changed.board) == changed
        # Change the setting back during a game that was started with the changed value.
        await player.press(f"space {keys_to_row} right escape")
    assert saved_settings(home) == Settings()

    async with playing(launch=True) as player:
        assert replace(player.app.session.effective_settings, board=changed.board) == Settings(
            tutorial_ended=True
        )
        await player.press("n enter")
        assert player.game.header.guessing is Guessing.CLASSIC
    assert saved_settings(home) == Settings()


async def test_the_new_game_dialog_warns_before_abandoning_a_started_game():
    async with playing(Record(EXPERT)) as player:
        await player.press("n")
        assert "abandons" not in player.text
        await player.press("escape space n")
        assert "Play abandons your started Expert game." in player.text
