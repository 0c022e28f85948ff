from minewise.features.training.daily_training import LENGTH, DailyTraining
from tests.support.player import playing
from tests.support.stored_games import store_games


def test_due_drills_come_first_and_then_the_findings_in_turn(session):
    store_games(session, "1 2,2 2,1 3")
    training = DailyTraining(session.autosaver.flushed_store, None, lambda _: ["1-2", "hole"], lambda: None)
    topics = []
    while training.advance() or training.puzzle:
        topics.append(training.puzzle.drill.topic)
    assert topics[1:] == ["1-2", "hole"] * 4 + ["1-2"]
    assert len(topics) == LENGTH


async def test_the_training_has_an_end_and_a_summary_and_is_done_for_today():
    async with playing() as player:
        await player.press("t")
        await player.click_on("Today's training")
        for number in range(1, LENGTH + 1):
            await player.sees(f"Position {number} of {LENGTH}")
            player.app.screen.move_cursor(min(player.app.screen.sequence.puzzle.right))
            await player.press("space")
            await player.sees("Right!")
            await player.press("space")
        await player.sees("Done for today")
        assert "You got 10 of 10 right" in player.text
        await player.press("t")
        await player.sees("done; more tomorrow")
