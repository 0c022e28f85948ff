"""The replay viewer, with the coach's review."""

from __future__ import annotations

import time
from bisect import bisect_right

from textual.content import Content
from textual.timer import Timer

from minewise.coach.comment import advice
from minewise.coach.grading import MISTAKES, Grade, Move
from minewise.coach.remark import Remark
from minewise.coach.review import Review, review
from minewise.coach.verdict import verdict
from minewise.coach.words import counted, percent
from minewise.engine.errors import MinewiseError
from minewise.engine.game import Game, game_before
from minewise.engine.record import CLICKS, Action, Record
from minewise.engine.view import View
from minewise.session import played_on
from minewise.ui import sharing
from minewise.ui.odds_overlay import OddsOverlay
from minewise.ui.screens.board_page import SHARE_COMMANDS, BoardPage
from minewise.ui.screens.page import BACK, HELP, QUIT, command, sheet
from minewise.ui.widgets.key_bar import Key
from minewise.ui.widgets.timeline import Timeline

_SPEEDS = (0.25, 0.5, 1, 2, 4, 8)
_GRADE_STYLES = {
    Grade.SAFE: "$success",
    Grade.BLUNDER: "$error",
    Grade.NEEDLESS: "$warning",
    Grade.RISKY: "$warning",
}


class ViewerScreen(BoardPage[None]):
    """It shows the board as it stood before an event, with the cursor where that event is about to fall."""

    CSS_PATH = sheet("viewer")
    BINDINGS = [
        command("space", "play", "Play or pause", "Space"),
        command("right,l", "walk(1)", "Step forward", "→, l"),
        command("left,h", "walk(-1)", "Step back", "←, h"),
        command("up,plus,k", "speed(1)", "Faster", "↑, +"),
        command("down,minus,j", "speed(-1)", "Slower", "↓, -"),
        command("pagedown", "leap(0.1)", "A tenth of the game forward", "PgDn"),
        command("pageup", "leap(-0.1)", "A tenth of the game back", "PgUp"),
        command("home", "leap(-1)", "To the start, and the summary", "Home"),
        command("end", "leap(1)", "To the end, and the verdict", "End"),
        command("m,tab", "mistake(1)", "Next mistake", "m, Tab"),
        command("M,shift+tab", "mistake(-1)", "Previous mistake", "M, Shift-Tab"),
        command("o", "odds", "Show or hide the odds"),
        command("a", "try_again", "Try again from here, as an assisted game"),
        *SHARE_COMMANDS,
        HELP,
        BACK,
        QUIT,
    ]
    ABOUT = """\
[b $accent]The review[/]
Each move is graded from what could be seen at the time, never from how it turned out. Click the timeline \
to jump. Its marks are [$success]━[/] safe, [$accent]=[/] a guess that was forced, [$warning]?[/] risky: a \
safer guess was there, [$warning]![/] needless: a safe cell was there, [$error]✗[/] a mine that could be \
seen, and ~ too large to judge."""

    def __init__(self, record: Record, *, monochrome: bool, playing: bool) -> None:
        self._timeline = Timeline()
        super().__init__(self._timeline, monochrome=monochrome, takes_keys=False)
        self._record, self._events = record, Game(record).events
        self._times = [event.time for event in self._events]
        self._game, self._index = game_before(record, 0), 0
        self._review: Review | None = None
        self._moves: dict[int, Move] = {}
        self._remark: Remark | None = None
        self._odds = OddsOverlay(self)
        self._speed, self._clock, self._autoplay = 1.0, 0.0, playing
        self._player: Timer | None = None
        self._last_frame = 0.0
        self._mistake_wanted = 0
        self._without_review = "Reviewing..."

    @property
    def view(self) -> View:
        return self._game.view

    @property
    def _length(self) -> int:
        return self._times[-1] if self._times else 0

    def on_mount(self) -> None:
        # A game that was played by a script has no times worth spreading it by.
        count = len(self._times)
        timed = self._length > 20 * count
        self._timeline.shares = [
            at / self._length if timed else n / count for n, at in enumerate(self._times)
        ]
        self.show_board(self._record.board, self._game.faces, self._record.board.centre)
        self.jobs.start(
            "review", lambda checkpoint: review(self._record, checkpoint), self._reviewed, self._failed
        )
        self._seek(0)
        if self._autoplay:
            self.action_play()

    def _reviewed(self, found: Review) -> None:
        self._review, self._moves = found, {move.index: move for move in found.moves}
        self._timeline.grades = {move.index: move.judgement.grade for move in found.moves}
        if self._mistake_wanted:
            self.action_mistake(self._mistake_wanted)
        else:
            self._explain()

    def _failed(self, error: MinewiseError) -> None:
        self._without_review = "This game could not be reviewed."
        self.update()

    def _seek(self, index: int) -> None:
        index = max(0, min(index, len(self._events)))
        if index < self._index:
            self._game, self._index = game_before(self._record, 0), 0
        for event in self._events[self._index : index]:
            self._game.apply(event)
        self._index = index
        self.grid.show_faces(self._game.faces)
        upcoming = self._events[index] if index < len(self._events) else None
        if not self._player:
            self._clock = upcoming.time if upcoming else self._length
        if upcoming and upcoming.cell is not None:
            self.move_cursor(upcoming.cell)
        else:
            self.grid.cursor = None
        self._odds.refresh()
        self._explain()

    def _explain(self) -> None:
        self.jobs.cancel("remark")
        self._remark, record, move = None, self._record, self._moves.get(self._index)
        if self._index == len(self._events):
            self.jobs.start("remark", lambda checkpoint: verdict(record, checkpoint), self._say)
        elif self._index == 0 and self._review:
            self._remark = Remark(self._review.time_spent)
        elif move and not self._player:
            self.jobs.start("remark", lambda checkpoint: advice(record, move, checkpoint), self._say)
        self.update()

    def _say(self, remark: Remark) -> None:
        self._remark = remark
        if remark.focus is not None:
            self.grid.follow(remark.focus)
        self.update()

    def show_state(self) -> None:
        remark, timeline = self._remark, self._timeline
        self.grid.highlights, self.grid.rulers = remark.highlights if remark else {}, not self._player
        self.panel.headline = self._odds.legend(self.spot) if self._odds.on else self._headline()
        self.panel.text = remark.text if remark else ""
        total = f"{self._length / 1000:.2f}"
        timeline.clock = f"{self._clock / 1000:{len(total)}.2f}/{total} s x{self._speed:<4g}"
        timeline.now = timeline.shares[self._index] if self._index < len(timeline.shares) else 1.0
        self.key_bar.keys = (
            Key("Space", "stop" if self._player else "play", "play"),
            Key("←", "back", "walk(-1)"),
            Key("→", "on", "walk(1)"),
            Key("+", "speed", "speed(0)"),
            Key("m", "mistake", "mistake(1)"),
            Key("o", "odds", "odds"),
            Key("a", "try", "try_again"),
            Key("?", "help", "help"),
            Key("Esc", "exit", "back"),
        )

    def _headline(self) -> Content:
        found, record = self._review, self._record
        if found is None:
            return Content.styled(self._without_review, "$faint")
        if self._index == len(self._events):
            return Content.assemble((found.outcome.title(), "bold"), f"  {found.metrics.line}")
        if self._index == 0 or self._player:
            told = found.tally(first=False)
            title = ", ".join(filter(None, [record.board.name, record.player[:20], record.mode[:20]]))
            return Content.assemble((title, "bold"), f"  {told or counted(len(found.moves), 'move')}")
        if (move := self._moves.get(self._index)) is None:
            action = self._events[self._index].action
            next_up = {Action.OPEN: "a click that does nothing", Action.CHORD: "a chord that does nothing"}
            return Content.styled(f"Next: {next_up.get(action, action)}", "$faint")
        grade, risk = move.judgement.grade, move.judgement.risk
        return Content.assemble(
            (f"Move {found.moves.index(move) + 1} of {len(found.moves)}  ", "$faint"),
            (grade, f"bold {_GRADE_STYLES.get(grade, '$accent')}"),
            f"  risk {percent(risk)}" if risk else "",
            (f"  after {move.pause / 1000:.1f} s", "$faint"),
        )

    def _jump(self, index: int) -> None:
        self._stop()
        self._mistake_wanted = 0
        self._seek(index)

    def _stop(self) -> None:
        if self._player:
            self._player.stop()
            self._player = None

    def _frame(self) -> None:
        if not self._player:
            return
        now = time.monotonic()
        self._clock += (now - self._last_frame) * 1000 * self._speed
        self._last_frame = now
        index = bisect_right(self._times, self._clock)
        if index == len(self._events):
            self._jump(index)
        elif index > self._index:
            self._seek(index)
        else:
            self.update()

    def on_screen_suspend(self) -> None:
        self._stop()

    def on_timeline_jumped(self, message: Timeline.Jumped) -> None:
        self._jump(message.index)

    def action_play(self) -> None:
        if self._player:
            self._jump(self._index)
            return
        if self._index == len(self._events):
            self._seek(0)
        self._player, self._last_frame = self.set_interval(1 / 30, self._frame), time.monotonic()
        self._explain()

    def action_walk(self, way: int) -> None:
        """Past pauses and uses of help, which change nothing on the board."""
        index = self._index + way
        while 0 < index < len(self._events) and self._events[index].action not in (*CLICKS, Action.UNDO):
            index += way
        self._jump(index)

    def action_leap(self, share: float) -> None:
        self._jump(self._index + int(share * len(self._events)) + (1 if share > 0 else -1))

    def action_speed(self, way: int) -> None:
        """A way of 0 goes round, for the mouse."""
        at = _SPEEDS.index(self._speed)
        self._speed = _SPEEDS[max(0, min(at + way, len(_SPEEDS) - 1)) if way else (at + 1) % len(_SPEEDS)]
        self.update()

    def action_mistake(self, way: int) -> None:
        if self._review is None:
            self._mistake_wanted = way
            return
        mistakes = [index for index, move in self._moves.items() if move.judgement.grade in MISTAKES][::way]
        if mistakes:
            self._jump(next((index for index in mistakes if (index - self._index) * way > 0), mistakes[0]))
        else:
            self._tell_here("The coach found no mistake in this game.")

    def action_odds(self) -> None:
        self._odds.switch(not self._odds.on)
        self.update()

    def action_try_again(self) -> None:
        self.minewise.play(played_on(self._record, self._index - self._game.over, assisted=True))

    def action_share(self, what: str) -> None:
        self._tell_here(sharing.share(self.app, what, self._record, self.view))

    def _tell_here(self, message: str) -> None:
        self._jump(self._index)
        self.jobs.cancel("remark")
        self._say(Remark(message))
