from minewise.coach.course import LESSONS
from minewise.formats.export import Entry
from minewise.session.drill_run import GAMES_PER_SEARCH, DrillRun
from minewise.solver.odds import find_odds
from tests.support.games import game_on


def add_losses(sitting, count):
    """Each is another position, with a safe cell that only the mine count shows."""
    games = (game_on(" ".join(["..*.." + "." * n] * 3), "1 1", "2 3", id=f"g{n}") for n in range(count))
    sitting.autosaver.flushed_store().add(Entry(game.record) for game in games)


def solve_all(run):
    solved = []
    while puzzle := run.pose_next():
        run.answer(find_odds(puzzle.view).safe[0], 1000)
        solved.append(puzzle)
    assert run.solved == len(solved)
    return solved


def test_every_due_drill_comes_and_then_every_lesson(sitting):
    add_losses(sitting, count := GAMES_PER_SEARCH + 5)
    solved = solve_all(DrillRun(sitting.autosaver))
    assert [puzzle.lesson for puzzle in solved] == [None] * count + list(LESSONS)
    assert solve_all(DrillRun(sitting.autosaver)) == []


def test_a_solved_drill_leaves_the_lesson_of_its_name(sitting):
    add_losses(sitting, 1)
    run = DrillRun(sitting.autosaver)
    drill, view, _ = run.pose_next()
    run.answer(find_odds(view).safe[0], 1000)
    assert drill.topic in [puzzle.lesson.topic for puzzle in solve_all(DrillRun(sitting.autosaver))]


def test_a_skipped_drill_is_not_posed_again_and_a_missed_one_is(sitting):
    add_losses(sitting, 2)
    run = DrillRun(sitting.autosaver)
    run.pose_next()
    missed = run.pose_next()
    run.answer(find_odds(missed.view).mines[0], 1000)
    drills = [puzzle.drill.view for puzzle in iter(run.pose_next, None) if not puzzle.lesson]
    assert (drills, run.drills_skipped) == ([missed.drill.view], 2)
