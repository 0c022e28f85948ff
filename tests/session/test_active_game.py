"""The commands of ActiveGame, with its clock, its help and its input queue."""

from dataclasses import replace

import pytest

from minewise.engine.board import Board
from minewise.engine.gestures import Click
from minewise.engine.metrics import measure
from minewise.engine.record import Action, Event, Logic, Origin, Record
from minewise.engine.view import COVERED, FLAG
from minewise.session.active_game import ActiveGame
from minewise.session.policy import NeedsConfirmation, Refused
from minewise.session.state import State
from minewise.storage.games import LazySummary
from tests.support.games import EXPERT, WALL, game_on


def opening(cell):
    return Click(Action.OPEN, cell)


def flagging(cell):
    return Click(Action.FLAG, cell)


def running_game(autosaver=None, **header):
    active_game = ActiveGame(game_on(WALL, **header).record, autosaver)
    active_game.play(opening(0), 0)
    return active_game


def dealing_game():
    active_game = ActiveGame(Record(EXPERT, logic=Logic.ANY, seed="1"))
    active_game.play(opening(0), 5)
    return active_game


def deal(active_game):
    active_game.finish_dealing(active_game.dealer()(None), 9)


def actions(active_game):
    return [event.action for event in active_game.game.events]


def last_stored_action(session, active_game):
    return session.autosaver.flushed_store().load(active_game.game.header.id).events[-1].action


def test_new_games_get_different_seeds_and_stored_games_are_restored_unchanged():
    assert ActiveGame(Record(EXPERT)).game.header.seed != ActiveGame(Record(EXPERT)).game.header.seed
    lost = ActiveGame(game_on(WALL, "1 1", "2 3", id="a").record)
    blank = ActiveGame(game_on(WALL, id="a").record)
    assert lost.state == State.OVER
    assert lost.last_cell == 7
    assert lost.second_try is False
    assert actions(blank) == []
    assert actions(ActiveGame(game_on(WALL, "1 1").record)) == [Action.OPEN]


def test_a_snapshot_shows_the_start_until_it_is_opened_and_hides_help_during_a_pause():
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


def test_no_guess_and_practice_games_are_labelled():
    headers = {"logic": Logic.ANY}, {"origin": Origin.RETRIED}, {}
    assert [running_game(**header).snapshot(0).label for header in headers] == ["no-guess", "practice", ""]


def test_a_click_only_ends_a_pause_but_a_typed_move_or_a_hint_also_takes_effect():
    active_game = running_game()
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
    active_game = running_game()
    active_game.play(opening(1), 1)
    for click in (opening(1), flagging(1), opening(None), opening(3)):
        active_game.play(click, 1, may_chord=True)
    assert actions(active_game)[1:] == [Action.OPEN, Action.CHORD, Action.FLAG, Action.OPEN, Action.OPEN]


def test_a_flag_lays_no_mines():
    active_game = ActiveGame(Record(EXPERT))
    active_game.play(flagging(0), 0)
    assert active_game.game.layout is None


def test_a_flag_is_refused_only_when_none_is_left():
    active_game = ActiveGame(game_on("*..* ....", "2 2").record)
    for click in (flagging(2), flagging(3), flagging(None), flagging(5), opening(1)):
        active_game.play(click, 1)
    for cell in (0, 4):
        with pytest.raises(Refused, match="used up"):
            active_game.play(flagging(cell), 1)
    active_game.play(opening(0), 1)
    active_game.play(flagging(4), 1)
    assert active_game.state is State.OVER


def test_pausing_and_switching_question_marks_are_saved_but_an_unchanged_option_is_not(session):
    active_game = running_game(session.autosaver)
    active_game.switch_question_marks(False, 1)
    assert actions(active_game) == [Action.OPEN]
    active_game.switch_question_marks(True, 1)
    assert last_stored_action(session, active_game) is Action.MARKS
    active_game.pause(2)
    assert last_stored_action(session, active_game) is Action.PAUSE


def test_a_move_or_a_dismissal_clears_the_hint_and_undo_keeps_the_last_cell():
    active_game = running_game()
    for dismiss in (active_game.dismiss_hint, lambda: active_game.play(flagging(2), 1)):
        active_game.ask_hint(1, confirmed=True)
        dismiss()
        assert active_game.snapshot(1).hint_steps == 0
    active_game.undo(2, confirmed=True)
    assert active_game.last_cell == 2


def test_a_finished_game_ignores_pauses_and_hints():
    active_game = running_game()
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
        dealing_game().view_to_analyse(0, confirmed=True)


def test_a_game_is_dated_by_its_first_opening(monkeypatch):
    dates = iter(range(1, 9))
    monkeypatch.setattr("minewise.session.active_game.now_ms", lambda: next(dates))
    active_game = ActiveGame(game_on(WALL).record)
    dates_after_each_click = []
    for click in (flagging(2), opening(0), opening(3)):
        active_game.play(click, 0)
        dates_after_each_click.append(active_game.game.header.date)
    assert dates_after_each_click == [1, 2, 2]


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
def test_commands_are_queued_until_the_board_is_dealt(command, action):
    active_game = dealing_game()
    command(active_game)
    assert actions(active_game) == []
    assert active_game.snapshot(7).busy_s == 2
    deal(active_game)
    assert actions(active_game)[0] == Action.OPEN
    assert actions(active_game)[-1] == action


def test_queued_commands_are_dropped_when_the_deal_fails_or_is_cancelled():
    failed = dealing_game()
    cancelled = dealing_game()
    left = dealing_game()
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


def test_abandoning_a_game_stops_the_clock(session):
    active_game = running_game(session.autosaver)
    active_game.abandon(3)
    assert active_game.saved_summary.summary.time == 3000
    assert active_game.saved_summary.summary.result == "abandoned"


def test_an_undo_before_the_first_opening_removes_the_latest_remaining_flag():
    active_game = ActiveGame(Record(EXPERT))
    for cell in (1, 2, 3, 3):
        active_game.play(flagging(cell), 0)
    active_game.undo(0, confirmed=False)
    assert list(active_game.game.faces[1:4]) == [FLAG, COVERED, COVERED]


def test_the_game_played_last_is_the_one_with_the_last_move(session):
    first = running_game(session.autosaver)
    _ = running_game(session.autosaver)
    first.game.header = replace(first.game.header, date=1)
    first.play(flagging(2), 1)
    assert session.autosaver.flushed_store().last_id() == first.game.header.id


def test_a_lazy_summary_keeps_the_3bv_from_when_it_was_created():
    game = game_on(WALL, "1 1", "2 3")
    lost = LazySummary(game)
    game.apply(Event(game.time, Action.UNDO))
    game.apply(Event(game.time, Action.OPEN, 4))
    assert lost.summary.bbbv == 1
    assert lost.summary.result == "lost"
    assert measure(game).solved_bbbv == 2


def test_cells_open_from_the_start_do_not_count_towards_the_stored_3bv():
    assert LazySummary(game_on(WALL, "1 1", "1 5", given=1)).summary.bbbv == 1


def test_the_clock_starts_at_the_first_opening_and_stops_during_a_pause():
    active_game = ActiveGame(game_on(WALL).record)
    active_game.play(Click(Action.FLAG, 2), 90)
    active_game.play(Click(Action.OPEN, 0), 100)
    active_game.pause(101.5)
    assert active_game.clock_ms(150) == 1500
    active_game.resume(200)
    active_game.play(Click(Action.OPEN, 4), 200.25)
    assert active_game.game.time == 1750
    assert active_game.clock_ms(999) == 1750


def test_resuming_is_logged_as_a_pause_and_the_clock_runs_once_the_board_is_shown():
    active_game = ActiveGame(game_on(WALL, "1 1", "1 3 F", id="stored").record)
    assert actions(active_game)[-1] == Action.PAUSE
    assert active_game.clock_ms(5000) == 1000
    active_game.auto_resume(6000)
    assert active_game.clock_ms(6002) == 3000


@pytest.mark.parametrize("marks", [False, True])
def test_an_undo_before_the_first_opening_does_not_count_as_help(marks):
    active_game = ActiveGame(game_on(WALL, "1 1 F", "2 2 F", question_marks=marks).record)
    active_game.undo(0, confirmed=False)
    assert active_game.game.view.rows == ["F....", ".....", "....."]
    assert active_game.game.assisted is False


def test_queued_commands_are_played_even_if_a_dialog_opens_during_the_deal():
    active_game = ActiveGame(Record(EXPERT, logic=Logic.ANY, seed="1"))
    active_game.play(Click(Action.OPEN, EXPERT.centre), 0)
    active_game.play(Click(Action.FLAG, 0), 1)
    with pytest.raises(NeedsConfirmation):
        active_game.undo(2, confirmed=False)
    active_game.undo(2, confirmed=True)
    active_game.auto_pause(3)
    active_game.finish_dealing(active_game.dealer()(None), 10)
    assert actions(active_game) == [Action.OPEN, Action.FLAG, Action.UNDO, Action.PAUSE]
    active_game.auto_resume(20)
    assert active_game.state == State.RUNNING
    assert active_game.clock_ms(21) == 1000


def test_a_board_that_arrives_after_the_deal_was_cancelled_is_ignored():
    active_game = ActiveGame(Record(Board(9, 9, 10), logic=Logic.ANY))
    active_game.play(Click(Action.OPEN, 0), 0)
    dealer = active_game.dealer()
    active_game.cancel_dealing()
    active_game.finish_dealing(dealer(None), 1)
    assert active_game.state == State.READY
    assert active_game.game.layout is None
