"""The history's pages, and the commands that it refuses."""

import pytest

from minewise.engine.gestures import Click
from minewise.engine.record import Action
from minewise.features.history.past_games import PAGE_SIZE, History
from minewise.session.policy import Refused
from minewise.storage.game_list import GameFilter
from tests.support.stored_games import store_games


@pytest.mark.parametrize(
    ("requested", "number", "first_id", "has_more"),
    [(0, 0, "g0", True), (1, 1, f"g{PAGE_SIZE}", False), (2, 1, f"g{PAGE_SIZE}", False)],
)
def test_games_come_in_pages_and_a_page_past_the_end_gives_the_last(
    session, requested, number, first_id, has_more
):
    store_games(session, *["1 1,1 5"] * 2 * PAGE_SIZE)
    page = History.of(session).page(GameFilter(descending=False), requested)
    assert page.number == number
    assert page.games[0].summary.id == first_id
    assert len(page.games) == PAGE_SIZE
    assert page.has_more is has_more


def test_only_an_unfinished_game_can_be_continued_and_it_cannot_be_deleted_while_in_play(session):
    store_games(session, "1 1,1 5", "1 1,2 3", "1 1")
    history = History.of(session)
    won, lost, unfinished = history.page(GameFilter(descending=False), 0).games
    for game in (won, lost):
        with pytest.raises(Refused, match="is over"):
            history.play_on(game, confirmed=True)()
    assert unfinished.in_play
    session.start(history.play_on(unfinished, confirmed=True)(), 0)
    with pytest.raises(Refused, match="on the board"):
        history.delete(unfinished, 0, confirmed=True)
    session.active_game.play(Click(Action.OPEN, 7), 1)
    history.delete(unfinished, 2, confirmed=True)()
    assert session.games == []
