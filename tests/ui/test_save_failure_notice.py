"""The notice that games are not being saved."""

from contextlib import closing

from minewise.storage import database
from tests.support.player import playing


async def test_the_notice_stays_for_as_long_as_the_database_is_locked(home, monkeypatch):
    monkeypatch.setattr("minewise.storage.autosaver.RETRY_S", 0.05)
    async with playing() as player:
        player.app.session.autosaver.flush()
        with closing(database.connect(home)) as other:
            for _ in range(2):
                other.execute("BEGIN EXCLUSIVE")
                await player.press("f2 space")
                await player.sees("not being saved")
                await player.press("escape f2")
                assert "not being saved" in player.text
                assert "not saved" in player.text
                other.execute("ROLLBACK")
                await player.sees(lambda: "saved" not in player.text)
