"""A session's commands at their edges."""

from dataclasses import replace

import pytest

from minewise.engine.gestures import Click
from minewise.engine.metrics import measure
from minewise.engine.record import Action, Event, Logic, Origin, Record
from minewise.engine.view import COVERED, FLAG
from minewise.session.active_game import ActiveGame
from minewise.session.policy import Refused, check_may_reveal
from minewise.session.state import State
from minewise.storage.games import LazySummary
from tests.support.games import EXPERT, WALL, game_on


def opening(cell):
    return Click(Action.OPEN, cell)


def flagging(cell):
    return Click(Action.FLAG, cell)


def running(autosaver=None, **header):
    active_game = ActiveGame(game_on(WALL, **header).record, autosaver)
    active_game.play(opening(0), 0)
    return active_game


def dealing():
    active_game = ActiveGame(Record(EXPERT, logic=Logic.ANY, seed="1"))
    active_game.play(opening(0), 5)
    return active_game


def deal(active_game):
    active_game.finish_dealing(active_game.dealer()(None), 9)


def actions(active_game):
    return [event.action for event in active_game.game.events]


def stored(session, active_game):
    return session.autosaver.flushed_store().load(active_game.game.header.id).events[-1].action


def test_new_games_differ_and_stored_ones_come_back_as_they_were():
    assert ActiveGame(Record(EXPERT)).game.header.seed != ActiveGame(Record(EXPERT)).game.header.seed
    lost, blank = (ActiveGame(game_on(WALL, *moves, id="a").record) for moves in (("1 1", "2 3"), ()))
    assert lost.state == State.OVER
    assert lost.last_cell == 7
    assert lost.second_try is False
    assert actions(blank) == []
    assert actions(ActiveGame(game_on(WALL, "1 1").record)) == [Action.OPEN]


def test_a_snapshot_has_the_start_until_it_is_opened_and_no_help_in_a_pause():
    active_game = ActiveGame(game_on(WALL, start=0).record)
    assert active_game.snapshot(0).start == 0
    assert active_game.snapshot(0).odds_shown is False
    active_game.play(opening(0), 0)
    active_game.toggle_odds(1, confirmed=True)
    active_game.ask_hint(1, confirmed=True)
    shown = active_game.snapshot(1)
    assert shown.start is None
    assert shown.faces[0] == 0
    assert shown.hint_steps == 1
    assert shown.odds_shown is True
    active_game.pause(2)
    assert active_game.snapshot(2).hint_steps == 0
    assert active_game.snapshot(2).odds_shown is False


def test_labels():
    headers = {"logic": Logic.ANY}, {"origin": Origin.RETRIED}, {}
    assert [running(**header).snapshot(0).label for header in headers] == ["no-guess", "practice", ""]


def test_a_click_that_ends_a_pause_does_nothing_else_but_a_typed_move_and_a_hint_do():
    active_game = running()
    for command, last in (
        (lambda: active_game.play(flagging(2), 2), Action.PAUSE),
        (lambda: active_game.play_typed("1 3 F", 2), Action.FLAG),
        (lambda: active_game.ask_hint(2, confirmed=True), Action.HINT),
    ):
        active_game.auto_pause(1)
        command()
        assert active_game.state == State.RUNNING
        assert actions(active_game)[-1] == last
    active_game.pause(3)
    active_game.auto_pause(3)
    active_game.auto_resume(4)
    assert active_game.state is State.PAUSED


def test_only_an_opening_of_a_number_may_become_a_chord():
    active_game = running()
    active_game.play(opening(1), 1)
    for click in (opening(1), flagging(1), opening(None), opening(3)):
        active_game.play(click, 1, may_chord=True)
    assert actions(active_game)[1:] == [Action.OPEN, Action.CHORD, Action.FLAG, Action.OPEN, Action.OPEN]


def test_a_flag_lays_no_mines():
    active_game = ActiveGame(Record(EXPERT))
    active_game.play(flagging(0), 0)
    assert active_game.game.layout is None


def test_only_a_flag_too_many_is_refused():
    active_game = ActiveGame(game_on("*..* ....", "2 2").record)
    for click in (flagging(2), flagging(3), flagging(None), flagging(5), opening(1)):
        active_game.play(click, 1)
    for cell in (0, 4):
        with pytest.raises(Refused, match="used up"):
            active_game.play(flagging(cell), 1)
    active_game.play(opening(0), 1)
    active_game.play(flagging(4), 1)
    assert active_game.state is State.OVER


def test_a_pause_and_a_change_of_marks_are_stored_and_no_change_is_no_event(session):
    active_game = running(session.autosaver)
    active_game.switch_question_marks(False, 1)
    assert actions(active_game) == [Action.OPEN]
    active_game.switch_question_marks(True, 1)
    assert stored(session, active_game) is Action.MARKS
    active_game.pause(2)
    assert stored(session, active_game) is Action.PAUSE


def test_a_hint_goes_with_a_move_or_when_dismissed_and_help_leaves_the_last_cell():
    active_game = running()
    for away in (active_game.dismiss_hint, lambda: active_game.play(flagging(2), 1)):
        active_game.ask_hint(1, confirmed=True)
        away()
        assert active_game.snapshot(1).hint_steps == 0
    active_game.undo(2, confirmed=True)
    assert active_game.last_cell == 2


def test_a_finished_game_takes_no_pause_and_no_help():
    active_game = running()
    active_game.toggle_odds(1, confirmed=True)
    active_game.play(opening(7), 1)
    active_game.ask_hint(2, confirmed=True)
    active_game.pause(2)
    assert active_game.state == State.OVER
    assert active_game.snapshot(2).odds_shown is False
    assert active_game.snapshot(2).hint_steps == 0


def test_there_are_no_odds_and_no_position_before_the_first_opening():
    active_game = ActiveGame(Record(EXPERT))
    assert active_game.view_to_analyse(0, confirmed=True) is None
    with pytest.raises(Refused):
        active_game.toggle_odds(0, confirmed=True)
    with pytest.raises(Refused):
        dealing().view_to_analyse(0, confirmed=True)


def test_a_game_is_dated_by_its_first_opening(monkeypatch):
    dates = iter(range(1, 9))
    monkeypatch.setattr("minewise.session.active_game.now_ms", lambda: next(dates))
    active_game = ActiveGame(game_on(WALL).record)
    clicks = flagging(2), opening(0), opening(3)
    assert [active_game.play(click, 0) or active_game.game.header.date for click in clicks] == [1, 2, 2]


@pytest.mark.parametrize(
    ("command", "action"),
    [
        (lambda active_game: active_game.ask_hint(6, confirmed=True), Action.HINT),
        (lambda active_game: active_game.toggle_odds(6, confirmed=True), Action.ODDS),
        (lambda active_game: active_game.pause(6), Action.PAUSE),
        (lambda active_game: active_game.toggle_pause(6), Action.PAUSE),
        (
            lambda active_game: (
                active_game.toggle_pause(6),
                active_game.toggle_pause(6),
                active_game.play(flagging(99), 6),
            ),
            Action.FLAG,
        ),
        (
            lambda active_game: (
                active_game.play(flagging(99), 6),
                active_game.auto_pause(6),
                active_game.auto_resume(7),
            ),
            Action.FLAG,
        ),
    ],
)
def test_commands_wait_behind_the_deal(command, action):
    active_game = dealing()
    command(active_game)
    assert actions(active_game) == []
    assert active_game.snapshot(7).busy_s == 2
    deal(active_game)
    assert actions(active_game)[0] == Action.OPEN
    assert actions(active_game)[-1] == action


def test_what_waited_is_dropped_with_the_deal():
    failed = dealing()
    cancelled = dealing()
    left = dealing()
    for active_game in (failed, cancelled):
        active_game.play(flagging(99), 6)
    failed.fail_dealing(ValueError())
    failed.accept_ordinary(7)
    cancelled.cancel_dealing()
    cancelled.play(opening(0), 7)
    deal(cancelled)
    left.abandon(7)
    assert actions(failed) == [Action.OPEN]
    assert actions(cancelled) == [Action.OPEN]
    assert left.state == State.READY


def test_leaving_stops_the_clock(session):
    active_game = running(session.autosaver)
    active_game.abandon(3)
    assert active_game.outline.summary.time == 3000
    assert active_game.outline.summary.result == "abandoned"


def test_an_undo_before_the_start_removes_the_last_flag_that_is_left():
    active_game = ActiveGame(Record(EXPERT))
    for cell in (1, 2, 3, 3):
        active_game.play(flagging(cell), 0)
    active_game.undo(0, confirmed=False)
    assert list(active_game.game.faces[1:4]) == [FLAG, COVERED, COVERED]


def test_a_board_that_the_player_brought_may_be_shared_until_it_is_played():
    for moves, given in ((["1 3 F"], 0), (["1 1"], 1)):
        check_may_reveal(game_on(WALL, *moves, origin=Origin.SUPPLIED, given=given), "code")
    with pytest.raises(Refused, match="no board to share yet"):
        check_may_reveal(ActiveGame(Record(EXPERT)).game, "code")


def test_the_game_played_last_is_the_one_with_the_last_move(session):
    first = running(session.autosaver)
    _ = running(session.autosaver)
    first.game.header = replace(first.game.header, date=1)
    first.play(flagging(2), 1)
    assert session.autosaver.flushed_store().last_id() == first.game.header.id


def test_a_summary_has_the_3bv_of_its_moment_however_late_that_is_counted():
    game = game_on(WALL, "1 1", "2 3")
    lost = LazySummary(game)
    game.apply(Event(game.time, Action.UNDO))
    game.apply(Event(game.time, Action.OPEN, 4))
    assert lost.summary.bbbv == 1
    assert lost.summary.result == "lost"
    assert measure(game).solved_bbbv == 2


def test_a_puzzles_open_cells_are_no_part_of_its_stored_3bv():
    assert LazySummary(game_on(WALL, "1 1", "1 5", given=1)).summary.bbbv == 1
