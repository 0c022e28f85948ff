"""The course and the drills in the running app."""

from minewise.engine.view import COVERED
from tests.support.command import run
from tests.support.player import playing


async def lose(player):
    """Lose the default board by opening a provable mine."""
    await player.click(1, 1)
    await player.click(2, 3)


async def answer(player, *, right):
    """Click a right or a wrong cell, check the verdict, and continue."""
    await player.sees("Open a cell that")
    await player.settle()
    puzzle = player.app.screen.sequence.puzzle
    cells = [
        cell
        for cell, face in enumerate(puzzle.view.faces)
        if face == COVERED and (cell in puzzle.right) == right
    ]
    await player.click(*puzzle.view.board.place(cells[0]))
    await player.sees("Right!" if right else "Not this time")
    await player.press("space")


async def test_answers_in_the_course_and_in_drills_from_a_lost_game_are_recorded():
    async with playing() as player:
        await player.press("t enter")
        await player.sees("Lesson 1 of 16: the rules example 1/6")
        await player.press("space " * 6)
        for right in (False, True, True, True):
            await answer(player, right=right)
        await player.sees("Lesson 2 of 16")
        await player.run_command("Lessons")
        await player.sees("✓ 1 the rules 3/4")
        await player.press("down enter")
        await player.sees("Lesson 3 of 16")
        await player.press("escape")
        await lose(player)
        await player.press("t down down enter")
        await player.sees("From your games")
        await answer(player, right=True)
    drills = run("stats", "--json").objects[0]["drills"]
    assert [(drill["pattern"], drill["tries"], drill["right"]) for drill in drills] == [
        ("the rules", 4, 3),
        ("mine count", 1, 1),
    ]
