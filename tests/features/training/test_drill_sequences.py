"""Which drills are shown, and when they are due again."""

from datetime import UTC, datetime
from itertools import islice

import pytest

from minewise.coach.patterns import SINGLE
from minewise.engine.record import Origin
from minewise.engine.view import UNSEEN, is_open
from minewise.features.training.course import unsolved_lessons
from minewise.features.training.drill_sequences import (
    GAMES_PER_SEARCH,
    DueDrills,
    PatternDrills,
    due_drills,
    search_for_drills,
)
from minewise.features.training.excerpt import excerpt
from minewise.features.training.lessons import LESSONS
from minewise.features.training.puzzle_sequence import Puzzle
from minewise.formats.export import Entry
from minewise.session.policy import Refused
from minewise.solver.odds import find_odds
from minewise.storage.drills import Drill
from tests.support.games import EXPERT, bot_game, game_on, openings
from tests.support.training import answer, solve_all


def add_losses(session, count):
    """Store lost games on different boards, each with a safe cell that only the mine count proves."""
    games = (game_on(" ".join(["..*.." + "." * n] * 3), "1 1", "2 3", id=f"g{n}") for n in range(count))
    session.autosaver.flushed_store().add(Entry(game.record) for game in games)


@pytest.fixture
def set_clock(monkeypatch):
    """Return a function that sets the clock to a day and time in March 2027, UTC."""

    def set_to(day, hour, minute):
        moment = datetime(2027, 3, day, hour, minute, tzinfo=UTC)
        monkeypatch.setattr("time.time_ns", lambda: int(moment.timestamp()) * 10**9)

    return set_to


def test_each_due_drill_is_shown_once_and_completes_no_lesson(session):
    count = GAMES_PER_SEARCH + 5
    add_losses(session, count)
    assert len(solve_all(DueDrills(session.autosaver.flushed_store))) == count
    assert solve_all(DueDrills(session.autosaver.flushed_store)) == []
    assert unsolved_lessons(session.autosaver.flushed_store()) == list(LESSONS)


def test_a_missed_drill_is_shown_again_and_a_skipped_one_is_not(session):
    add_losses(session, 2)
    sequence = DueDrills(session.autosaver.flushed_store)
    sequence.advance()
    sequence.advance()
    missed = sequence.puzzle.drill
    answer(sequence, right=False)
    assert [drill.view for drill in solve_all(sequence)] == [missed.view]
    assert sequence.drills_skipped == 1


def test_a_drill_on_chords_accepts_only_a_chord(session):
    sequence = PatternDrills(session.autosaver.flushed_store, "flags and chords")
    sequence.advance()
    with pytest.raises(Refused):
        sequence.targets(min(sequence.puzzle.right))
    for mine in find_odds(sequence.puzzle.view).mines:
        sequence.toggle_flag(mine)
    chords = []
    refusals = set()
    for cell in (cell for cell, face in enumerate(sequence.faces) if is_open(face)):
        try:
            chords.append(sequence.targets(cell))
        except Refused as refusal:
            refusals.add(str(refusal).partition(".")[0])
    assert all(chords)
    assert refusals == {"That cell is already open"}
    sequence.answer(max(chords, key=len), 2)
    assert sequence.last_answer.right is True
    assert sequence.last_answer.time_ms == 2000


def test_a_solved_drill_is_due_again_the_next_day(session, set_clock):
    add_losses(session, 1)
    for moment, due in (((1, 23, 0), 1), ((2, 0, 1), 0), ((2, 23, 1), 1), ((5, 23, 0), 0), ((5, 23, 2), 1)):
        set_clock(*moment)
        assert len(solve_all(DueDrills(session.autosaver.flushed_store))) == due
    (topic,) = session.autosaver.store.drilled_topics()
    assert datetime.fromtimestamp(topic.last_date / 1000, UTC).day == 5


def count_due(session):
    store = session.autosaver.flushed_store()
    search_for_drills(store, session.settings.imported_as)
    return len(due_drills(store, session.settings.imported_as))


def test_imported_games_give_drills_only_if_they_are_the_players_own(session):
    game = game_on("..*.. ..*.. ..*..", "1 1", "2 3", id="replay", origin=Origin.IMPORTED, player="Ada")
    session.autosaver.store.add([Entry(game.record)])
    assert count_due(session) == 0
    session.autosaver.set_settings({"imported_as": "Ada"})
    assert count_due(session) == 1
    session.autosaver.set_settings({"imported_as": None})
    assert count_due(session) == 0


def test_deleting_a_game_deletes_its_drill(session):
    add_losses(session, 2)
    assert count_due(session) == 2
    session.autosaver.store.delete("g0")
    assert count_due(session) == 1
    assert len(session.autosaver.store.profile().drills) == 1


def test_a_cropped_position_has_hints_and_is_explained_without_odds(session):
    views = (view for view, _ in openings(bot_game(EXPERT, 2, lucky=True)))
    view = next(view for view in islice(views, 20, None) if find_odds(view).safe)
    sequence = DueDrills(session.autosaver.flushed_store)
    sequence._set_puzzle(Puzzle.of(Drill(view, SINGLE), excerpt(view, SINGLE), None))
    with pytest.raises(Refused, match="is not shown"):
        sequence.targets(sequence.faces.index(UNSEEN))
    sequence.hint()
    assert sequence.steps[-1].focus in sequence.puzzle.right
    answer(sequence, right=False)
    assert not sequence.last_answer.right
    assert "%" not in sequence.last_answer.annotation.text
