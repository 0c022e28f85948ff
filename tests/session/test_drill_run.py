from datetime import UTC, datetime
from itertools import islice

import pytest

from minewise.coach.course import LESSONS
from minewise.coach.drills import Drill
from minewise.coach.excerpt import excerpt
from minewise.coach.patterns import SINGLE
from minewise.display import training
from minewise.engine.gestures import Click
from minewise.engine.record import Action, Origin
from minewise.engine.view import COVERED, UNSEEN, is_open
from minewise.formats.export import Entry
from minewise.session import rush
from minewise.session.course_run import POSITIONS, CourseRun, unsolved_lessons
from minewise.session.drill_run import GAMES_PER_SEARCH, DueDrills, PatternDrills
from minewise.session.new_game import Deal, NewGameRequest
from minewise.session.overview import drills_due, overview
from minewise.session.policy import Refused
from minewise.session.run import Puzzle
from minewise.solver.odds import find_odds
from tests.support.games import EXPERT, bot_game, game_on, is_safe_and_covered, openings


def add_losses(sitting, count):
    """Each is another position, with a safe cell that only the mine count shows."""
    games = (game_on(" ".join(["..*.." + "." * n] * 3), "1 1", "2 3", id=f"g{n}") for n in range(count))
    sitting.autosaver.flushed_store().add(Entry(game.record) for game in games)


def answer(run, *, right=True, now=1):
    puzzle = run.puzzle
    cells = [
        cell for cell, face in enumerate(run.faces) if face == COVERED and (cell in puzzle.right) == right
    ]
    run.answer(cells[:1], now)


def solve_all(run):
    solved = []
    while run.go_on() or run.puzzle:
        if run.is_asking:
            answer(run)
            solved.append(run.puzzle.drill)
            assert run.last_answer.right
    return solved


def test_every_due_drill_comes_once_and_leaves_the_lesson_of_its_name(sitting):
    add_losses(sitting, count := GAMES_PER_SEARCH + 5)
    assert len(solve_all(DueDrills(sitting.autosaver))) == count
    assert (solve_all(DueDrills(sitting.autosaver)), unsolved_lessons(sitting.autosaver)) == (
        [],
        list(LESSONS),
    )


def test_a_skipped_drill_is_not_posed_again_and_a_missed_one_is(sitting):
    add_losses(sitting, 2)
    run = DueDrills(sitting.autosaver)
    run.go_on()
    run.go_on()
    missed = run.puzzle.drill
    answer(run, right=False)
    assert ([drill.view for drill in solve_all(run)], run.drills_skipped) == ([missed.view], 1)


@pytest.mark.slow
def test_the_course_shows_before_it_asks_and_goes_round_to_its_end(sitting):
    run = CourseRun(sitting.autosaver, "1-2")
    run.go_on()
    assert (run.is_example, run.is_asking, run.steps[0].text) == (True, False, LESSONS[4].text)
    topics = [drill.topic for drill in solve_all(run)]
    assert topics == [lesson.topic for lesson in (*LESSONS[4:], *LESSONS[:4]) for _ in range(POSITIONS)]
    assert unsolved_lessons(sitting.autosaver) == []


def test_a_lesson_is_done_only_after_several_right_answers(sitting):
    run = CourseRun(sitting.autosaver)
    for right in (True, False, True):
        while run.go_on() or not run.is_asking:
            pass
        answer(run, right=right)
    assert unsolved_lessons(sitting.autosaver) == list(LESSONS)


def test_the_lesson_on_chords_takes_only_a_chord(sitting):
    run = PatternDrills(sitting.autosaver, "flags and chords")
    run.go_on()
    with pytest.raises(Refused):
        run.targets(min(run.puzzle.right))
    for mine in find_odds(run.puzzle.view).mines:
        run.toggle_flag(mine)
    chords, refusals = [], set()
    for cell in (cell for cell, face in enumerate(run.faces) if is_open(face)):
        try:
            chords.append(run.targets(cell))
        except Refused as refusal:
            refusals.add(str(refusal).partition(".")[0])
    assert (all(chords), refusals) == (True, {"That cell is open already"})
    run.answer(max(chords, key=len), 2)
    assert (run.last_answer.right, run.last_answer.time_ms) == (True, 2000)


def test_a_rush_pays_for_runs_charges_for_misses_and_keeps_its_best(sitting):
    run = rush.Rush(sitting.autosaver)
    run.start(100)
    first = run.puzzle.drill.topic
    for _ in range(rush.RUN_LENGTH):
        answer(run, now=110)
    assert run.seconds_left(110) == 175
    assert (first, run.puzzle.drill.topic in ("1-1", "1-2")) == ("single number", True)
    answer(run, right=False, now=120)
    assert run.seconds_left(120) == 155
    answer(run, now=275)
    assert (run.phase, run.solved, sitting.autosaver.flushed_store().best_rush(), run.puzzle) == (
        rush.Phase.OVER,
        5,
        5,
        None,
    )
    run.go_on()
    assert (run.last_answer.right, "pattern" in run.last_answer.remark.text) == (False, True)
    again = rush.Rush(sitting.autosaver)
    again.start(0)
    answer(again)
    assert (again.old_best, sitting.autosaver.flushed_store().best_rush()) == (5, 5)


@pytest.fixture
def set_clock(monkeypatch):
    def set_to(day, hour, minute):
        moment = datetime(2027, 3, day, hour, minute, tzinfo=UTC)
        monkeypatch.setattr("time.time_ns", lambda: int(moment.timestamp()) * 10**9)

    return set_to


def test_a_solved_drill_is_due_again_the_next_day(sitting, set_clock):
    add_losses(sitting, 1)
    for moment, due in (((1, 23, 0), 1), ((2, 0, 1), 0), ((2, 23, 1), 1), ((5, 23, 0), 0), ((5, 23, 2), 1)):
        set_clock(*moment)
        assert len(solve_all(DueDrills(sitting.autosaver))) == due
    (topic,) = sitting.autosaver.store.drilled_topics()
    assert datetime.fromtimestamp(topic.last_date / 1000, UTC).day == 5


def test_the_daily_changes_at_midnight_but_not_under_the_player(sitting, set_clock):
    def start_daily():
        request = NewGameRequest.of(sitting.settings, sitting.settings.board, Deal.DAILY)
        sitting.start_chosen(request.resolve(sitting.limits), 0)
        return sitting.session.game

    set_clock(1, 23, 59)
    game = start_daily()
    sitting.session.play(Click(Action.OPEN, game.header.start), 0)
    set_clock(2, 0, 1)
    for cell in range(game.board.cells):
        if is_safe_and_covered(game, cell):
            sitting.session.play(Click(Action.OPEN, cell), 120)
    assert (game.header.seed, *overview(sitting)[:2]) == ("2027-03-01", None, 1)
    assert (start_daily().layout != game.layout, sitting.session.second_try) == (True, False)
    set_clock(3, 0, 0)
    assert overview(sitting).daily_streak == 0


def test_only_one_s_own_games_give_drills(sitting):
    game = game_on("..*.. ..*.. ..*..", "1 1", "2 3", id="replay", origin=Origin.IMPORTED, player="Ada")
    sitting.autosaver.store.add([Entry(game.record)])
    assert drills_due(sitting).number == 0
    sitting.autosaver.set_settings({"imported_as": "Ada"})
    assert drills_due(sitting).number == 1
    sitting.autosaver.set_settings({"imported_as": None})
    assert drills_due(sitting).number == 0


def test_a_deleted_game_takes_its_drill_along(sitting):
    add_losses(sitting, 2)
    assert drills_due(sitting).number == 2
    sitting.autosaver.store.delete("g0")
    assert drills_due(sitting).number == 1
    assert len(sitting.autosaver.store.profile().drills) == 1


@pytest.mark.parametrize(
    ("games", "to_go"), [(GAMES_PER_SEARCH, "20 to go"), (GAMES_PER_SEARCH + 5, "20 or more to go")]
)
def test_the_count_of_drills_says_when_it_may_grow(sitting, games, to_go):
    add_losses(sitting, games)
    run = DueDrills(sitting.autosaver)
    run.go_on()
    assert to_go in training.caption(run, run.puzzle).headline


def test_a_part_of_a_board_is_hinted_at_and_explained_without_odds(sitting):
    views = (view for view, _ in openings(bot_game(EXPERT, 2, lucky=True)))
    view = next(view for view in islice(views, 20, None) if find_odds(view).safe)
    run = DueDrills(sitting.autosaver)
    run._pose(Puzzle.of(Drill(view, SINGLE), excerpt(view, SINGLE), None))
    with pytest.raises(Refused, match="goes on there"):
        run.targets(run.faces.index(UNSEEN))
    run.hint()
    assert run.steps[-1].focus in run.puzzle.right
    answer(run, right=False)
    assert not run.last_answer.right
    assert "%" not in run.last_answer.remark.text
