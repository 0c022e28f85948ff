"""Train, and whom the game points at the course."""

import pytest

from minewise.engine.view import View
from minewise.features.training.lessons import LESSONS
from minewise.storage.drills import Drill
from tests.support.player import playing


def finish_lessons(player, lessons):
    for lesson in lessons:
        drill = Drill(View.from_rows(["1."], 1), lesson.topic)
        player.app.session.autosaver.store.add_answer(drill, solved=True, time_ms=1, lesson=True)


@pytest.mark.parametrize(
    ("entry", "words"),
    [
        ("Course", "Lesson 1"),
        ("Drills", "Nothing is due"),
        ("Pattern", "Drill a pattern"),
        ("Rush", "starts"),
    ],
)
async def test_each_entry_opens_its_screen_in_place_of_the_dialog(entry, words):
    async with playing() as player:
        await player.press("t")
        await player.click_on(f" {entry} ")
        await player.sees(words)
        await player.press("escape")
        assert player.app.screen is player.app.game_screen


async def test_the_course_leads_until_it_is_finished():
    async with playing() as player:
        await player.press("t")
        assert "▸ Course" in player.text
        finish_lessons(player, LESSONS)
        await player.press("escape t")
        assert "▸ Today" in player.text


async def test_a_player_is_new_until_a_win():
    async with playing() as player:
        await player.click(1, 1)
        await player.click(2, 3)
    async with playing(launch=True) as player:
        assert "Press t for a short course" in player.text
    async with playing() as player:
        await player.click(1, 1)
        await player.click(1, 5)
    async with playing(launch=True) as player:
        assert not player.app.session.is_newcomer()
        assert "t train" in player.lines[-1]


async def test_a_finished_lesson_ends_being_new():
    async with playing() as player:
        finish_lessons(player, LESSONS[:1])
        assert not player.app.session.is_newcomer()
