from datetime import UTC, datetime
from itertools import islice

import pytest

from minewise.coach.patterns import SINGLE
from minewise.engine.gestures import Click
from minewise.engine.record import Action, Origin
from minewise.engine.view import COVERED, UNSEEN, is_open
from minewise.features.home.overview import drills_due, overview
from minewise.features.training import rush, training_text
from minewise.features.training.course import POSITIONS, Course, unsolved_lessons
from minewise.features.training.drill_sequences import GAMES_PER_SEARCH, DueDrills, PatternDrills
from minewise.features.training.excerpt import excerpt
from minewise.features.training.lessons import LESSONS
from minewise.features.training.puzzle_sequence import Puzzle
from minewise.formats.export import Entry
from minewise.session.new_game import Deal, NewGameRequest
from minewise.session.policy import Refused
from minewise.solver.odds import find_odds
from minewise.storage.drills import Drill
from tests.support.games import EXPERT, bot_game, game_on, is_safe_and_covered, openings


def add_losses(session, count):
    """Each is another position, with a safe cell that only the mine count shows."""
    games = (game_on(" ".join(["..*.." + "." * n] * 3), "1 1", "2 3", id=f"g{n}") for n in range(count))
    session.autosaver.flushed_store().add(Entry(game.record) for game in games)


def answer(run, *, right=True, now=1):
    puzzle = run.puzzle
    cells = [
        cell for cell, face in enumerate(run.faces) if face == COVERED and (cell in puzzle.right) == right
    ]
    run.answer(cells[:1], now)


def solve_all(run):
    solved = []
    while run.advance() or run.puzzle:
        if run.is_asking:
            answer(run)
            solved.append(run.puzzle.drill)
            assert run.last_answer.right
    return solved


def test_every_due_drill_comes_once_and_leaves_the_lesson_of_its_name(session):
    add_losses(session, count := GAMES_PER_SEARCH + 5)
    assert len(solve_all(DueDrills(session.autosaver))) == count
    assert solve_all(DueDrills(session.autosaver)) == []
    assert unsolved_lessons(session.autosaver) == list(LESSONS)


def test_a_skipped_drill_is_not_posed_again_and_a_missed_one_is(session):
    add_losses(session, 2)
    run = DueDrills(session.autosaver)
    run.advance()
    run.advance()
    missed = run.puzzle.drill
    answer(run, right=False)
    assert [drill.view for drill in solve_all(run)] == [missed.view]
    assert run.drills_skipped == 1


@pytest.mark.slow
def test_the_course_shows_before_it_asks_and_goes_round_to_its_end(session):
    run = Course(session.autosaver, "1-2")
    run.advance()
    assert run.is_example is True
    assert run.is_asking is False
    assert run.steps[0].text == LESSONS[4].text
    topics = [drill.topic for drill in solve_all(run)]
    assert topics == [lesson.topic for lesson in (*LESSONS[4:], *LESSONS[:4]) for _ in range(POSITIONS)]
    assert unsolved_lessons(session.autosaver) == []


def test_a_lesson_is_done_only_after_several_right_answers(session):
    run = Course(session.autosaver)
    for right in (True, False, True):
        while run.advance() or not run.is_asking:
            pass
        answer(run, right=right)
    assert unsolved_lessons(session.autosaver) == list(LESSONS)


def test_the_lesson_on_chords_takes_only_a_chord(session):
    run = PatternDrills(session.autosaver, "flags and chords")
    run.advance()
    with pytest.raises(Refused):
        run.targets(min(run.puzzle.right))
    for mine in find_odds(run.puzzle.view).mines:
        run.toggle_flag(mine)
    chords = []
    refusals = set()
    for cell in (cell for cell, face in enumerate(run.faces) if is_open(face)):
        try:
            chords.append(run.targets(cell))
        except Refused as refusal:
            refusals.add(str(refusal).partition(".")[0])
    assert all(chords)
    assert refusals == {"That cell is open already"}
    run.answer(max(chords, key=len), 2)
    assert run.last_answer.right is True
    assert run.last_answer.time_ms == 2000


def test_a_rush_pays_for_runs_charges_for_misses_and_keeps_its_best(session):
    run = rush.Rush(session.autosaver)
    run.start(100)
    first = run.puzzle.drill.topic
    for _ in range(rush.RUN_LENGTH):
        answer(run, now=110)
    assert run.seconds_left(110) == 175
    assert first == "single number"
    assert run.puzzle.drill.topic in ("1-1", "1-2")
    answer(run, right=False, now=120)
    assert run.seconds_left(120) == 155
    answer(run, now=275)
    assert run.phase == rush.Phase.OVER
    assert run.solved == 5
    assert session.autosaver.flushed_store().best_rush() == 5
    assert run.puzzle is None
    run.advance()
    assert run.last_answer.right is False
    assert "pattern" in run.last_answer.annotation.text
    again = rush.Rush(session.autosaver)
    again.start(0)
    answer(again)
    assert again.old_best == 5
    assert session.autosaver.flushed_store().best_rush() == 5


@pytest.fixture
def set_clock(monkeypatch):
    def set_to(day, hour, minute):
        moment = datetime(2027, 3, day, hour, minute, tzinfo=UTC)
        monkeypatch.setattr("time.time_ns", lambda: int(moment.timestamp()) * 10**9)

    return set_to


def test_a_solved_drill_is_due_again_the_next_day(session, set_clock):
    add_losses(session, 1)
    for moment, due in (((1, 23, 0), 1), ((2, 0, 1), 0), ((2, 23, 1), 1), ((5, 23, 0), 0), ((5, 23, 2), 1)):
        set_clock(*moment)
        assert len(solve_all(DueDrills(session.autosaver))) == due
    (topic,) = session.autosaver.store.drilled_topics()
    assert datetime.fromtimestamp(topic.last_date / 1000, UTC).day == 5


def test_the_daily_changes_at_midnight_but_not_under_the_player(session, set_clock):
    def start_daily():
        request = NewGameRequest.of(session.settings, session.settings.board, Deal.DAILY)
        session.start_chosen(request.resolve(session.limits), 0)
        return session.active_game.game

    set_clock(1, 23, 59)
    game = start_daily()
    session.active_game.play(Click(Action.OPEN, game.header.start), 0)
    set_clock(2, 0, 1)
    for cell in range(game.board.cells):
        if is_safe_and_covered(game, cell):
            session.active_game.play(Click(Action.OPEN, cell), 120)
    assert (game.header.seed, *overview(session)[:2]) == ("2027-03-01", None, 1)
    assert start_daily().layout != game.layout
    assert session.active_game.second_try is False
    set_clock(3, 0, 0)
    assert overview(session).daily_streak == 0


def test_only_one_s_own_games_give_drills(session):
    game = game_on("..*.. ..*.. ..*..", "1 1", "2 3", id="replay", origin=Origin.IMPORTED, player="Ada")
    session.autosaver.store.add([Entry(game.record)])
    assert drills_due(session).number == 0
    session.autosaver.set_settings({"imported_as": "Ada"})
    assert drills_due(session).number == 1
    session.autosaver.set_settings({"imported_as": None})
    assert drills_due(session).number == 0


def test_a_deleted_game_takes_its_drill_along(session):
    add_losses(session, 2)
    assert drills_due(session).number == 2
    session.autosaver.store.delete("g0")
    assert drills_due(session).number == 1
    assert len(session.autosaver.store.profile().drills) == 1


@pytest.mark.parametrize(
    ("games", "to_go"), [(GAMES_PER_SEARCH, "20 to go"), (GAMES_PER_SEARCH + 5, "20 or more to go")]
)
def test_the_count_of_drills_says_when_it_may_grow(session, games, to_go):
    add_losses(session, games)
    run = DueDrills(session.autosaver)
    run.advance()
    assert to_go in training_text.caption(run, run.puzzle).headline


def test_a_part_of_a_board_is_hinted_at_and_explained_without_odds(session):
    views = (view for view, _ in openings(bot_game(EXPERT, 2, lucky=True)))
    view = next(view for view in islice(views, 20, None) if find_odds(view).safe)
    run = DueDrills(session.autosaver)
    run._pose(Puzzle.of(Drill(view, SINGLE), excerpt(view, SINGLE), None))
    with pytest.raises(Refused, match="goes on there"):
        run.targets(run.faces.index(UNSEEN))
    run.hint()
    assert run.steps[-1].focus in run.puzzle.right
    answer(run, right=False)
    assert not run.last_answer.right
    assert "%" not in run.last_answer.annotation.text
