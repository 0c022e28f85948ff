"""One game in progress: its clock, the help that it used, and its autosave."""

from __future__ import annotations

import os
from dataclasses import replace

from minewise.dealing.deal import deal, run_seed
from minewise.engine.game import Changes, Game
from minewise.engine.gestures import Click
from minewise.engine.layout import Layout
from minewise.engine.record import Action, Event, FirstClick, Origin, Record
from minewise.storage.games import Summary, summarise
from minewise.storage.keeper import Keeper, now
from minewise.storage.settings import Settings


class Session:
    """`stamp` arguments are seconds on any monotonic clock: the moment that the input was read."""

    def __init__(self, record: Record, keeper: Keeper | None = None) -> None:
        """A record with an id is a stored game coming back; any other is a new one."""
        self._restored = bool(record.id)
        if not record.id:
            record = replace(
                record, id=os.urandom(8).hex(), date=now(), seed=record.seed or os.urandom(16).hex()
            )
        self.game = Game(record)
        self._keeper = keeper
        self._usual_first_click = keeper.settings.first_click if keeper and self._dealt_here else None
        self._banked = self.game.time
        self._running_since: float | None = None
        self._loss: Summary | None = None
        """It never changes again, and is too slow to work out for each move after an undo."""
        self.paused = False
        self.last_cell = next(
            (event.cell for event in reversed(record.events) if event.cell is not None), None
        )
        if self._restored and self.in_progress:
            self.game.apply(Event(self._banked, Action.RESUME))

    @property
    def _dealt_here(self) -> bool:
        return self.game.header.origin in (Origin.DEALT, Origin.SEEDED)

    @property
    def in_progress(self) -> bool:
        return self.game.started and not self.game.over

    @property
    def label(self) -> str:
        """What sets this game apart from an ordinary one that counts in full."""
        header = self.game.header
        if self.game.assisted:
            return "assisted"
        if header.origin is Origin.DEALT:
            return "no-guess" if header.logic else ""
        return "daily" if header.origin is Origin.DAILY else "practice"

    @property
    def running(self) -> bool:
        return self._running_since is not None

    def clock(self, input_time: float) -> int:
        """Milliseconds."""
        running = 0 if self._running_since is None else round((input_time - self._running_since) * 1000)
        return max(self._banked + running, self.game.time)

    def needs_layout(self, click: Click) -> bool:
        return self.game.layout is None and bool(self.game.targets(*click))

    def lay(self, layout: Layout) -> None:
        self.game.header = replace(self.game.header, layout=layout)

    def allow_guesses(self) -> None:
        """Fall back to an ordinary board, after no-guess dealing has failed."""
        self.game.header = replace(self.game.header, logic=None)

    def play(self, click: Click, input_time: float) -> Changes:
        """Deals the board if it must. For a no-guess board that can be slow, so the app does it first."""
        game = self.game
        if click.cell is not None and self.needs_layout(click):
            self.lay(deal(game.header, click.cell))
        started, logged = game.started, len(game.events)
        changes = game.apply(Event(self.clock(input_time), *click))
        if len(game.events) == logged:
            return changes
        if game.started and not started:
            game.header = replace(game.header, date=now())
        if changes and click.cell is not None:
            self.last_cell = click.cell
        if game.over:
            self._stop(input_time)
        elif game.started and not self.running:
            self._running_since = input_time
        self.save()
        return changes

    def note(self, action: Action, input_time: float) -> Changes:
        """An undo, or a use of help."""
        return self.play(Click(action, None), input_time)

    def switch_question_marks(self, input_time: float) -> None:
        """It is no move, so a standing clock stays as it is."""
        self.game.apply(Event(self.clock(input_time), Action.MARKS))
        self.save()

    def pause(self, input_time: float) -> None:
        if self.running:
            self._stop(input_time)
            self.paused = True
            self.game.apply(Event(self._banked, Action.PAUSE))
            self.save()

    def unpause(self, input_time: float) -> None:
        if self.paused:
            self.paused, self._running_since = False, input_time

    def save(self) -> None:
        if self._keeper:
            summary = self._loss or summarise(self.game)
            self._loss = summary if self.game.first_loss else None
            self._keeper.save(summary, self.game.record, on_screen=not self.game.over)

    def leave(self, input_time: float) -> None:
        """Another game takes its place. If it was started and not finished, it is abandoned."""
        if self._keeper and not self.game.over:
            self.pause(input_time)
            self._keeper.save(summarise(self.game, abandoned=True), self.game.record, on_screen=False)

    def next_board(self, settings: Settings) -> Record:
        """A new board of the same kind. A seeded run goes on, but only for as long as this copy runs."""
        old = self.game.header
        board = old.board if 0 < old.board.mines < old.board.cells else settings.board
        # The game's own rule may come from a flag, which holds until the setting is changed.
        first_click = (
            old.first_click if settings.first_click is self._usual_first_click else settings.first_click
        )
        new = usual_board(replace(settings, board=board, first_click=first_click, logic=old.logic))
        if old.origin is not Origin.SEEDED or self._restored:
            return new
        seed, index = map(int, old.seed.split("/"))
        return replace(new, origin=Origin.SEEDED, seed=run_seed(seed, index + 1))

    def _stop(self, input_time: float) -> None:
        self._banked = self.game.time if self.game.over else self.clock(input_time)
        self._running_since = None


def usual_board(settings: Settings) -> Record:
    first_click = FirstClick.OPENING if settings.logic else settings.first_click
    return Record(
        settings.board, settings.rules, settings.question_marks, Origin.DEALT, first_click, settings.logic
    )


def same_daily(one: Record, other: Record) -> bool:
    """Asking for today's board again must not give up the try that counts."""
    return one.origin is other.origin is Origin.DAILY and (one.seed, one.board) == (other.seed, other.board)


def retried(record: Record) -> Record:
    """The same board from its beginning, as practice."""
    start = Game(record).first_cell if record.start is None else record.start
    if start is not None and record.layout and record.layout.is_mine[start]:
        start = None
    return replace(played_on(record, 0), start=start)


def played_on(record: Record, events: int, *, assisted: bool = False) -> Record:
    """A practice copy of a game, as it stood after so many events."""
    kept = record.events[:events]
    if assisted:
        kept += (Event(kept[-1].time if kept else 0, Action.HINT),)
    return replace(record, origin=Origin.RETRIED, events=kept, id="", player="", mode="")
