"""The training screens on a phone: tapping to continue, double taps, and text that must fit."""

import pytest

from minewise.features.training.course import TrainingProgress
from minewise.features.training.lessons import LESSONS
from minewise.features.training.pattern_map import PatternMap
from minewise.features.training.pattern_positions import TOPICS
from minewise.features.training.rush import Phase
from minewise.storage.statistics import TopicStatistics
from tests.support.phone import on_phone, show, tap


async def start_course(player, steps=0):
    await show(player, "course", "Lesson 1")
    await player.press("space " * steps)
    await player.sees(lambda: player.app.screen.sequence.steps_shown == steps + 1)
    await player.settle()
    return player.app.screen.sequence


async def test_a_tap_anywhere_continues():
    async with on_phone() as player:
        course = await start_course(player)
        places = [player.at(1, 1), player.find("Lesson 1"), (0, 0), player.grid.region.offset, (34, 22)]
        for page, place in enumerate(places, 2):
            await tap(player, place)
            assert course.steps_shown == page


async def test_a_tap_beside_the_board_does_not_skip_a_puzzle():
    async with on_phone() as player:
        await show(player, "pattern", "Drilling", topic="1-1")
        puzzle = player.app.screen.sequence.puzzle
        await tap(player, player.find("Drilling"))
        assert player.app.screen.sequence.puzzle is puzzle
        assert player.app.screen.sequence.awaits_answer


async def test_a_tap_on_more_shows_the_rest_of_the_text_instead_of_continuing():
    async with on_phone(size=(35, 12)) as player:
        course = await start_course(player)
        before = player.text
        await tap(player, player.find("…"))
        assert course.steps_shown == 1
        assert player.text != before


async def test_a_tap_on_empty_space_starts_a_rush_and_its_double_does_not_answer():
    async with on_phone() as player:
        await show(player, "rush", "A tap starts")
        await tap(player, (17, 3), (15, 4))
        assert player.app.screen.sequence.phase is Phase.RUNNING
        assert player.app.screen.sequence.answered == 0


@pytest.mark.parametrize("words", ["next", "Lesson 1"])
async def test_two_quick_taps_show_two_steps(words):
    async with on_phone() as player:
        course = await start_course(player)
        await tap(player, player.find(words), player.find(words))
        assert course.steps_shown == 3


@pytest.mark.parametrize("shift", [0, 3])
async def test_a_double_tap_does_not_hit_the_footer_button_that_replaces_the_first(shift):
    async with on_phone() as player:
        course = await start_course(player, steps=5)
        x, y = player.find("next")
        await tap(player, (x, y), (x + shift, y))
        assert course.awaits_answer
        assert course.steps_shown == 0


async def test_an_inexact_double_tap_does_not_skip_the_verdict():
    async with on_phone() as player:
        await show(player, "pattern", "Drilling", topic="1-1")
        puzzle = player.app.screen.sequence.puzzle
        x, y = player.at(*puzzle.view.board.place(min(puzzle.right)))
        await tap(player, (x, y), (x + 3, y + 2))
        assert "Right!" in player.text


@pytest.mark.parametrize("width", [35, 40, 45])
@pytest.mark.parametrize("name", ["course", "pattern"])
async def test_the_lists_show_every_name_and_score(name, width):
    result = TopicStatistics._make(1_700_000_000_000 for _ in TopicStatistics._fields)
    results = dict.fromkeys(TOPICS, result._replace(solved=1000, answers=1234))
    async with on_phone(size=(width, 30)) as player:
        player.app.push_screen(PatternMap(name, lambda: TrainingProgress(set(TOPICS), results)))
        await player.sees("1000/")
        assert "…" not in player.text
        for topic in [lesson.topic for lesson in LESSONS] if name == "course" else TOPICS:
            assert f"{topic} 1000/1234" in player.text


async def test_the_title_bar_shows_the_whole_score_and_clock():
    async with on_phone() as player:
        await show(player, "pattern", "Drilling", topic="1-1")
        drills = player.app.screen.sequence
        drills.solved = 100
        drills.answered = 120
        drills.shown_at -= 100
        await player.sees("100/120")
        assert " left " in player.lines[0]
        assert player.lines[0].rstrip().endswith(" s")


async def test_every_page_of_the_first_lesson_fits():
    async with on_phone() as player:
        course = await start_course(player)
        for step in course.steps:
            await player.sees(" ".join(step.text.split()[-2:]))
            assert "…" not in player.text
            await tap(player, (0, 0))
