"""Moving through a recorded game."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Callable
from dataclasses import replace
from functools import partial

from minewise.coach.annotation import Annotation
from minewise.coach.comment import advice
from minewise.coach.grading import Move
from minewise.coach.pauses import describe_time_lost
from minewise.coach.review import Review
from minewise.coach.verdict import verdict_for
from minewise.engine.changes import Changes
from minewise.engine.game import game_before
from minewise.engine.metrics import given_bbbv, solved_bbbv
from minewise.engine.record import CLICKS, Action, Event, Guessing, Record
from minewise.engine.view import FLAG, HIT, WRONG_FLAG, View
from minewise.engine.zini import zini_game
from minewise.features.review.key_moments import Moment, explain_moment, key_moments
from minewise.session.new_game import practice_copy
from minewise.session.policy import Refused
from minewise.session.post_game_message import timely_verdict
from minewise.solver.budget import Checkpoint

SPEEDS = (0.25, 0.5, 1, 2, 4, 8)


class Replay:
    """A game as it stood before the event with some index, and the playback that moves that index.

    It keeps what each event changed, so a step back costs what a step forward does.
    """

    def __init__(self, record: Record) -> None:
        self.record = record
        game = game_before(record, 0)
        self.faces = bytearray(game.faces)
        self._changes: list[tuple[Changes, bytes]] = []
        """For each event, the faces before it and after it."""
        for event in record.events:
            before = game.apply(event)
            if len(game.events) > len(self._changes):
                self._changes.append((before, bytes(game.faces[cell] for cell in before)))
        self.events = game.events
        self._ends_over = game.over
        self._opening_undone = game.opening_undone
        self._times = [event.time for event in self.events]
        self.length_ms = game.time
        self.index = 0
        self.clock_ms = 0.0
        self.playing = False
        self.speed = 1.0
        self.review: Review | None = None
        self.moments: dict[int, Moment] = {}
        """By the index of the event."""
        self._move_numbers: dict[int, int] = {}
        self._first_loss = game.first_loss
        self._given_bbbv = given_bbbv(record)
        self._seek(record.given)

    @property
    def view(self) -> View:
        return View.of(self.record.board, self.faces)

    @property
    def guessing(self) -> Guessing:
        undone = self._opening_undone is not None and self.index > self._opening_undone
        return Guessing.CLASSIC if undone else self.record.guessing

    @property
    def flags_left(self) -> int:
        return self.record.board.mines - self.faces.count(FLAG) - self.faces.count(WRONG_FLAG)

    @property
    def solved_bbbv(self) -> int:
        return solved_bbbv(self.record.layout, self.faces) - self._given_bbbv if self.record.layout else 0

    @property
    def shows_summary(self) -> bool:
        """Whether this is the start, and no key moment."""
        return self.index == self.record.given and self.index not in self.moments

    @property
    def what_matters(self) -> int:
        """The index of the fatal move, else that of the costliest moment, else the end."""
        if self._first_loss:
            return self._first_loss - 1
        costliest = max(self.moments.values(), key=lambda moment: moment.cost_ms, default=None)
        return costliest.index if costliest and costliest.cost_ms else len(self.events)

    @property
    def record_so_far(self) -> Record:
        return replace(self.record, events=tuple(self.events[: self.index]))

    @property
    def upcoming(self) -> Event | None:
        return self.events[self.index] if self.index < len(self.events) else None

    @property
    def upcoming_move(self) -> tuple[int, Move] | None:
        """The graded move that comes next, with its number from 1."""
        number = self._move_numbers.get(self.index)
        return (number, self.review.moves[number - 1]) if self.review and number else None

    def shares(self) -> list[float]:
        """For each event, how far through the game it lies. A script's game is spread evenly."""
        count = len(self._times)
        timed = self.length_ms > 20 * count
        return [time / self.length_ms if timed else n / count for n, time in enumerate(self._times)]

    def add_review(self, review: Review) -> None:
        self.review = review
        self.moments = {moment.index: moment for moment in key_moments(review)}
        self._move_numbers = {move.index: number for number, move in enumerate(review.moves, 1)}

    def commentary(self) -> Callable[[Checkpoint], Annotation] | None:
        """The work of finding what the coach says here, if anything. Any thread may do it."""
        if self.upcoming is None:
            return partial(verdict_for, self.review) if self.review else partial(timely_verdict, self.record)
        if self.shows_summary and (review := self.review):
            return lambda checkpoint: Annotation(
                f"{review.describe_clicks} {describe_time_lost(review.pauses)}".strip()
            )
        if self.index in self.moments and not self.playing:
            return partial(explain_moment, self.record, self.moments[self.index], view=self.view)
        if self.upcoming_move and not self.playing:
            return partial(advice, self.record, self.upcoming_move[1], view=self.view)
        return None

    def jump(self, index: int) -> None:
        """Stop the playback, and go to an event."""
        self._seek(max(self.record.given, min(index, len(self.events))))
        self.playing = False
        self.clock_ms = self.upcoming.time if self.upcoming else self.length_ms

    def step(self, way: int) -> None:
        """Go one move on or back, past pauses and uses of help."""
        index = self.index + way
        while 0 < index < len(self.events) and self.events[index].action not in (*CLICKS, Action.UNDO):
            index += way
        self.jump(index)

    def leap(self, share: float) -> None:
        self.jump(self.index + int(share * len(self.events)) + (1 if share > 0 else -1))

    def next_moment(self, way: int) -> None:
        """Go to the next or the previous key moment, round the end."""
        indexes = list(self.moments)[::way]
        if not indexes:
            raise Refused("This game has no guess, mistake, long pause or wasted click.")
        self.jump(next((index for index in indexes if (index - self.index) * way > 0), indexes[0]))

    def zini_record(self, checkpoint: Checkpoint | None = None) -> Record:
        """ZiNi's clicks on the same board. This is slow on a large one."""
        if self.record.layout is None:
            raise Refused("This game has no mines yet.")
        return zini_game(self.record.layout, checkpoint=checkpoint).record

    def toggle_playback(self) -> None:
        was_playing = self.playing
        self.jump(self.index if self.upcoming else 0)
        self.playing = not was_playing

    def advance(self, seconds: float) -> None:
        """Let the playback run on."""
        self.clock_ms += seconds * 1000 * self.speed
        self._seek(bisect_right(self._times, self.clock_ms))
        if self.upcoming is None:
            self.jump(self.index)

    def change_speed(self, way: int) -> None:
        """Go faster or slower. A way of 0 goes faster and round the end."""
        at = SPEEDS.index(self.speed)
        self.speed = SPEEDS[max(0, min(at + way, len(SPEEDS) - 1)) if way else (at + 1) % len(SPEEDS)]

    def try_again(self) -> Record:
        """An assisted practice game from here, or from just before the end."""
        over = HIT in self.faces or (self.upcoming is None and self._ends_over)
        return practice_copy(self.record, self.index - 1 if over else self.index, assisted=True)

    def _seek(self, index: int) -> None:
        for before, after in self._changes[self.index : index]:
            for cell, face in zip(before, after, strict=True):
                self.faces[cell] = face
        for before, _ in reversed(self._changes[index : self.index]):
            for cell, face in before.items():
                self.faces[cell] = face
        self.index = index
