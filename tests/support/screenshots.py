"""Screenshots of games in progress, drawn in random skins."""

import io
import random
from dataclasses import replace
from typing import NamedTuple

from PIL import Image, ImageDraw

from minewise.engine.board import LEVELS
from minewise.engine.game import Game
from minewise.engine.record import Action, Event
from tests.support.games import bot_game
from tests.support.skins import Skin, degraded, draw_pointer


class Drawn(NamedTuple):
    """A picture of a game, with the board's top left corner and the cell size in its pixels."""

    picture: Image.Image
    game: Game
    left: float
    top: float
    pitch: float

    def cell_at(self, x, y):
        """Return the game's cell at a pixel, or None off the board."""
        row = (y - self.top) // self.pitch
        column = (x - self.left) // self.pitch
        board = self.game.board
        return (
            int(row * board.width + column) if 0 <= row < board.height and 0 <= column < board.width else None
        )

    def file(self, kind="PNG", **options):
        file = io.BytesIO()
        self.picture.save(file, kind, **options)
        return file.getvalue()


def half_played(board, rng):
    """Return a game partway through, with some of the mines beside its numbers flagged."""
    events = (record := bot_game(board, rng.randrange(10**6), lucky=True).record).events
    game = Game(replace(record, events=events[: max(1, int(len(events) * rng.uniform(0.2, 0.8)))]))
    share = rng.choice([0, 0.5, 1])
    for cell in game.view.frontier:
        if game.layout.is_mine[cell] and rng.random() < share:
            game.apply(Event(game.time, Action.FLAG, cell))
    return game


def window(seed, level="beginner", pitch=24, size=None):
    """Return a clean picture of a game on a page with some text, which is just large enough or of `size`."""
    rng = random.Random(seed)
    game = half_played(LEVELS[level], rng)
    skin = Skin(rng)
    board = skin.board(game.view.rows, pitch)
    size = size or (board.width + 2 * pitch, board.height + 4 * pitch)
    picture = Image.new("RGB", size, skin.page)
    left = (size[0] - board.width) // 2
    top = (size[1] - board.height) // 2 + pitch
    picture.paste(board, (left, top))
    ImageDraw.Draw(picture).text((pitch, pitch // 2), "Mines 010   Time 123", "gray", font_size=pitch)
    return Drawn(picture, game, left, top, pitch)


def mangled(seed):
    """Return a picture that may have a pointer on it, and be cropped anywhere, scaled and compressed."""
    rng = random.Random(f"mangled {seed}")
    picture, game, left, top, pitch = window(seed, rng.choice(list(LEVELS)), rng.randint(16, 40))
    if rng.random() < 0.4:
        draw_pointer(
            picture, rng.uniform(0, picture.width), rng.uniform(0, picture.height), rng.uniform(16, 32), rng
        )
    cuts = [round(rng.choice([0, rng.uniform(0, 0.3)]) * side) for side in picture.size * 2]
    picture = picture.crop((cuts[0], cuts[1], picture.width - cuts[2], picture.height - cuts[3]))
    scale = rng.choice([1, rng.uniform(14 / pitch, 1.6)])
    return Drawn(
        degraded(picture, rng, scale), game, (left - cuts[0]) * scale, (top - cuts[1]) * scale, pitch * scale
    )
