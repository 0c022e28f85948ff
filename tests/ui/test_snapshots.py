"""After a change of looks: pytest --snapshot-update tests/ui/test_snapshots.py, and look at the pictures."""

from contextlib import closing
from dataclasses import replace

import pytest

from minewise.engine.board import LEVELS
from minewise.session.sitting import Sitting
from minewise.storage.autosaver import Autosaver
from minewise.storage.settings import Settings
from minewise.ui.app import MinewiseApp
from tests.support.games import bot_game


@pytest.mark.parametrize(
    ("theme", "level", "keys"),
    [("dark", "expert", []), ("light", "beginner", []), ("classic", "starter", ["n"])],
)
def test_looks(snap_compare, home, theme, level, keys):
    record = bot_game(LEVELS[level], 3, lucky=True).record
    with closing(Autosaver(home)) as autosaver:
        autosaver.settings = Settings(theme=theme)
        sitting = Sitting(autosaver)
        sitting.start(replace(record, events=record.events[: len(record.events) // 2]), 0)
        assert snap_compare(MinewiseApp(sitting), press=keys)
