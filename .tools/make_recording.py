"""`make recording`: the served game in Chromium, played from its first click through a hint to a win."""

import io
import sys

from PIL import Image
from playwright.sync_api import sync_playwright

from minewise.coach.hint import find_hint
from minewise.engine.board import LEVELS
from minewise.engine.record import Action, Event, Logic
from minewise.engine.view import COVERED
from minewise.solver.odds import find_odds
from tests.benchmarks.report import new_home
from tests.support.browser import CHROMIUM, GamePage
from tests.support.games import dealt
from tests.support.server import Server

BOARD = LEVELS["beginner"]
VIEWPORT = {"width": 720, "height": 740}
MOVE_MS = 350
READING_MS = 1500


def play_by_hints(seed):
    """Return a won game's moves, and how many of them come before its first 1-2-1 pattern, or None."""
    game = dealt(BOARD, seed, logic=Logic.ANY)
    game.apply(Event(0, Action.OPEN, last := BOARD.centre))
    pattern_at = None
    while not game.over:
        hint = find_hint(find_odds(game.view), last)
        if pattern_at is None and hint.text.startswith("A 1-2-1 pattern:"):
            pattern_at = len(game.events)
        for cell in sorted({mine for step in hint.proof.steps for mine in step.mines}):
            if game.faces[cell] == COVERED:
                game.apply(Event(0, Action.FLAG, cell))
        game.apply(Event(0, Action.OPEN, last := hint.cell))
    return game.events, pattern_at


def record(seed, moves, pattern_at):
    """Yield each frame with the milliseconds for which to show it."""
    with new_home(), Server("--no-guess", "--seed", seed) as server, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM)
        game = GamePage(browser.new_context(viewport=VIEWPORT), f"{server.link}&fontsize=14", BOARD)

        def frame(duration):
            game.page.wait_for_timeout(min(duration, READING_MS))
            return Image.open(io.BytesIO(game.page.screenshot())).convert("RGB"), duration

        for number, (_, action, cell, *_) in enumerate(moves):
            if number == pattern_at:
                game.page.keyboard.type("iii")
                yield frame(READING_MS)
                game.page.keyboard.type("i")
                yield frame(4 * READING_MS)
            game.click(cell, "right" if action is Action.FLAG else "left")
            yield frame(MOVE_MS)
        yield frame(2 * READING_MS)


def main(path):
    games = ((seed, *play_by_hints(seed)) for seed in range(10_000))
    game = next((seed, moves, at) for seed, moves, at in games if at and 6 <= at <= 10 and len(moves) < 25)
    (first, *rest), durations = zip(*record(*game), strict=True)
    first.save(path, save_all=True, append_images=rest, duration=durations, loop=0)


if __name__ == "__main__":
    main(sys.argv[1])
