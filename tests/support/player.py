"""The app under Pilot, driven by the events that a terminal would send."""

import asyncio
from contextlib import asynccontextmanager, closing

from textual import events

from minewise.app import MinewiseApp
from minewise.session.player_session import PlayerSession
from minewise.storage.autosaver import Autosaver
from minewise.storage.folder import data_folder
from tests.support.games import WALL, game_on

LEFT = 1
MIDDLE = 2
RIGHT = 3
PATIENCE_S = 20


class Player:
    def __init__(self, pilot):
        self.pilot = pilot
        self.app = pilot.app

    @property
    def game(self):
        return self.app.session.active_game.game

    @property
    def active_game(self):
        return self.app.session.active_game

    @property
    def grid(self):
        return self.app.screen.grid

    @property
    def lines(self):
        # Textual has no public way to read the screen as text.
        return [strip.text for strip in self.app.screen._compositor.render_strips()]

    @property
    def status_bar(self):
        return " ".join(self.lines[y] for y in self.app.screen.status_bar.region.line_range)

    @property
    def text(self):
        """Return the screen's text, followed by the notices alone, whose lines the board interrupts."""
        lines = self.lines
        (x, y, width, height) = getattr(self.app.screen, "notices", self.app.screen).content_region
        notices = [line[x : x + width] for line in lines[y : y + height]]
        return " ".join(" ".join(lines + notices).split())

    def post_key(self, key):
        character = key if len(key) == 1 else " " if key == "space" else None
        self.app.post_message(events.Key({"?": "question_mark", ",": "comma"}.get(key, key), character))

    def post_mouse(self, kind, x, y, button=LEFT, ctrl=False):
        self.app.post_message(kind(None, x, y, 0, 0, button, False, False, ctrl, x, y))

    async def settle(self):
        await self.pilot.pause(0)
        # An app that has failed takes no more input, and leaving `playing` raises its error.
        await asyncio.wait_for(self.app.inputs.drained(), 15)
        await self.pilot.pause(0.01)

    async def press(self, keys):
        for key in keys.split():
            self.post_key(key)
        await self.settle()

    async def run_command(self, name):
        """Run the palette's command whose title starts with `name`."""
        await self.press("ctrl+p")
        self.app.screen.query_one("Input").value = name
        options = self.app.screen.query_one("OptionList")
        await self.sees(lambda: options.options and str(options.options[0].prompt).startswith(name))
        await self.pilot.pause(0.15)
        await self.press("enter")
        await self.sees(lambda: not options.is_attached)
        await self.settle()

    def at(self, row, column):
        region = self.grid.region_of(self.grid.board.cell_at(row, column))
        return self.grid.region.offset + region.offset + ((region.width - 1) // 2, region.height // 2)

    def glyph(self, row, column):
        x, y = self.at(row, column)
        return self.lines[y][x]

    async def mouse(self, kind, place, button=LEFT, ctrl=False):
        self.post_mouse(kind, *place, button, ctrl)
        await self.settle()

    async def click(self, row, column, button=LEFT, ctrl=False):
        for kind in (events.MouseDown, events.MouseUp):
            await self.mouse(kind, self.at(row, column), button, ctrl)

    def find(self, words):
        return [(line.index(words), y) for y, line in enumerate(self.lines) if words in line][-1]

    async def click_on(self, words):
        await self.sees(words)
        place = self.find(words)
        for kind in (events.MouseDown, events.MouseUp):
            await self.mouse(kind, place)

    async def sees(self, wanted):
        """Wait until the text is on screen or the function returns True, then for pending messages."""
        for _ in range(PATIENCE_S * 50):
            if wanted() if callable(wanted) else wanted in self.text:
                await self.pilot.pause(0)
                return
            await asyncio.sleep(0.02)
        raise AssertionError("\n".join([f"never saw {wanted!r} on:", *self.lines]))


@asynccontextmanager
async def playing(record=None, size=(80, 24), *, launch=False, tutorial=False, **options):
    """Play a record or, with `launch`, whatever the command without options would open."""
    # As App.run does, and run_test does not: from Python 3.12 a task runs before its creation returns.
    asyncio.get_running_loop().set_task_factory(getattr(asyncio, "eager_task_factory", None))
    with closing(Autosaver(data_folder())) as autosaver:
        autosaver.load_settings()
        session = PlayerSession(autosaver)
        if not tutorial:
            session.end_tutorial()
        if launch:
            session.launch(None, 0)
        else:
            session.start(record or game_on(WALL).record, 0)
        app = MinewiseApp(session, **options)
        async with app.run_test(size=size) as pilot:
            player = Player(pilot)
            await player.settle()
            yield player
