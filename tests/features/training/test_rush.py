"""Scoring and timing in Rush, on generated positions."""

from minewise.features.training.rush import STREAK_FOR_BONUS, Phase, Rush
from tests.support.training import answer


def test_a_streak_adds_time_a_miss_costs_time_and_the_best_score_is_saved(session):
    rush = Rush(session.autosaver.flushed_store, session.autosaver.save_rush_score)
    rush.start(100)
    first_topic = rush.puzzle.drill.topic
    for _ in range(STREAK_FOR_BONUS):
        answer(rush, now=110)
    assert rush.seconds_left(110) == 175
    assert first_topic == "single number"
    assert rush.puzzle.drill.topic in ("1-1", "1-2")
    answer(rush, right=False, now=120)
    assert rush.seconds_left(120) == 155
    answer(rush, now=275)
    assert rush.phase == Phase.OVER
    assert rush.solved == 5
    assert session.autosaver.flushed_store().best_rush() == 5
    assert rush.puzzle is None
    rush.advance()
    assert rush.last_answer.right is False
    assert "pattern" in rush.last_answer.annotation.text
    second_rush = Rush(session.autosaver.flushed_store, session.autosaver.save_rush_score)
    second_rush.start(0)
    answer(second_rush)
    assert second_rush.previous_best == 5
    assert session.autosaver.flushed_store().best_rush() == 5
