"""The message that is shown when a game ends."""

from dataclasses import replace

from minewise.engine.record import Guessing, Origin, Outcome
from minewise.session.post_game_message import post_game_message
from minewise.storage.settings import Settings
from tests.support.games import game_on


def test_the_verdict_has_a_time_limit(monkeypatch):
    record = game_on("..*.. ..*.. ..*..", "1 1", "1 5").record
    assert "left to the review" not in post_game_message(record, Settings()).annotation.text
    monkeypatch.setattr("minewise.session.post_game_message._VERDICT_S", -1)
    assert "left to the review" in post_game_message(record, Settings()).annotation.text


def test_fair_guessing_is_mentioned_once_and_only_after_bad_luck(session):
    def mentioned(game):
        assert game.outcome is Outcome.LOST
        message = post_game_message(game.record, session.settings)
        message.mark_as_shown(session.autosaver)
        return "fair guessing" in message.annotation.text

    blunder = game_on(".*..", "1 1", "1 2")
    unlucky = game_on(".* ..", "1 1", "1 2")
    assert [mentioned(game) for game in (blunder, unlucky, unlucky)] == [False, True, False]


def test_without_verdicts_the_result_still_says_what_was_forgiven(session):
    record = game_on(".* ..", "1 1", "1 2", guessing=Guessing.FAIR).record
    assert (
        "was forgiven" in post_game_message(record, replace(session.settings, verdicts=False)).annotation.text
    )


def test_fair_guessing_is_mentioned_only_to_a_player_who_could_use_it():
    unlucky = game_on(".* ..", "1 1", "1 2").record
    assert "With --guessing fair" in post_game_message(unlucky, Settings(), typed=True).annotation.text
    assert not post_game_message(unlucky, Settings(guessing=Guessing.FAIR)).mentions_fair
    assert not post_game_message(replace(unlucky, origin=Origin.SUPPLIED), Settings()).mentions_fair
