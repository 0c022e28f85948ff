"""After a change of looks: pytest --snapshot-update tests/ui/test_snapshots.py, and look at the pictures."""

from contextlib import closing
from dataclasses import replace

import pytest

from minewise.engine.board import LEVELS
from minewise.session import Session
from minewise.storage.keeper import Keeper
from minewise.storage.settings import Settings
from minewise.ui.app import MinewiseApp
from tests.support.games import bot_game


@pytest.mark.parametrize(
    ("theme", "level", "keys"),
    [("dark", "expert", []), ("light", "beginner", []), ("classic", "starter", ["n"])],
)
def test_looks(snap_compare, home, theme, level, keys):
    record = bot_game(LEVELS[level], 3, lucky=True).record
    with closing(Keeper(home)) as keeper:
        keeper.settings = Settings(theme=theme)
        session = Session(replace(record, events=record.events[: len(record.events) // 2]), keeper)
        assert snap_compare(MinewiseApp(keeper, session), press=keys)
