"""The state of a replay: stepping, jumping and playing through a recorded game."""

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
from minewise.coach.verdict import verdict_from_review
from minewise.engine.changes import Changes
from minewise.engine.game import game_before
from minewise.engine.metrics import given_bbbv, solved_bbbv
from minewise.engine.record import CLICKS, Action, Event, Guessing, Record
from minewise.engine.view import FLAG, HIT, WRONG_FLAG, View
from minewise.engine.zini import zini_game
from minewise.features.review.key_moments import Moment, explain_moment, key_moments
from minewise.session.new_game import practice_copy
from minewise.session.policy import Refused
from minewise.session.post_game_message import time_limited_verdict
from minewise.solver.budget import Checkpoint

SPEEDS = (0.25, 0.5, 1, 2, 4, 8)


class Replay:
    """A recorded game at the point just before the event at `index`, with the controls that move that point.

    It keeps what each event changed, so stepping back is as fast as stepping forward.
    """

    def __init__(self, record: Record) -> None:
        self.record = record
        game = game_before(record, 0)
        self.faces = bytearray(game.faces)
        self._changes: list[tuple[Changes, bytes]] = []
        """For each event, the cells that it changed with their old faces, and then their new faces."""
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
        """The key moments, by event index. It is empty until `add_review` is called."""
        self._move_numbers: dict[int, int] = {}
        self._first_loss = game.first_loss
        self._given_bbbv = given_bbbv(record)
        self._seek(record.given)

    @property
    def view(self) -> View:
        return View.of(self.record.board, self.faces)

    @property
    def guessing(self) -> Guessing:
        """The guessing mode at this point. It becomes classic once an opening has been undone."""
        undone = self._opening_undone is not None and self.index > self._opening_undone
        return Guessing.CLASSIC if undone else self.record.guessing

    @property
    def flags_left(self) -> int:
        return self.record.board.mines - self.faces.count(FLAG) - self.faces.count(WRONG_FLAG)

    @property
    def solved_bbbv(self) -> int:
        """The 3BV that the player has solved so far, not counting any that was open from the start."""
        return solved_bbbv(self.record.layout, self.faces) - self._given_bbbv if self.record.layout else 0

    @property
    def shows_summary(self) -> bool:
        """True at the start of the game, where a summary is shown unless the first event is a key moment."""
        return self.index == self.record.given and self.index not in self.moments

    @property
    def most_important_index(self) -> int:
        """The index of the first losing move, or else of the costliest moment, or else of the end."""
        if self._first_loss:
            return self._first_loss - 1
        costliest = max(self.moments.values(), key=lambda moment: moment.cost_ms, default=None)
        return costliest.index if costliest and costliest.cost_ms else len(self.events)

    @property
    def record_so_far(self) -> Record:
        return replace(self.record, events=tuple(self.events[: self.index]))

    @property
    def upcoming(self) -> Event | None:
        """The next event, or None at the end of the game."""
        return self.events[self.index] if self.index < len(self.events) else None

    @property
    def upcoming_move(self) -> tuple[int, Move] | None:
        """The number, counting from 1, and the grading of the next event, if it is a graded move."""
        number = self._move_numbers.get(self.index)
        return (number, self.review.moves[number - 1]) if self.review and number else None

    def shares(self) -> list[float]:
        """Return how far through the game each event is, from 0 to 1.

        If the game is too fast to have been played by hand, its events are spread evenly.
        """
        count = len(self._times)
        timed = self.length_ms > 20 * count
        return [time / self.length_ms if timed else n / count for n, time in enumerate(self._times)]

    def add_review(self, review: Review) -> None:
        """Attach the game's review, which provides the grades and the key moments."""
        self.review = review
        self.moments = {moment.index: moment for moment in key_moments(review)}
        self._move_numbers = {move.index: number for number, move in enumerate(review.moves, 1)}

    def commentary(self) -> Callable[[Checkpoint], Annotation] | None:
        """Return a function that computes the coach's comment at this point, or None if there is none.

        Any thread may call that function.
        """
        if self.upcoming is None:
            return (
                partial(verdict_from_review, self.review)
                if self.review
                else partial(time_limited_verdict, self.record)
            )
        if self.shows_summary and (review := self.review):
            return lambda checkpoint: Annotation(
                f"{review.describe_clicks} {describe_time_lost(review.pauses, review.moves)}".strip()
            )
        if self.index in self.moments and not self.playing:
            return partial(explain_moment, self.record, self.moments[self.index], view=self.view)
        if self.upcoming_move and not self.playing:
            return partial(advice, self.record, self.upcoming_move[1], view=self.view)
        return None

    def jump(self, index: int) -> None:
        """Stop the playback, and go to the point just before an event."""
        self._seek(max(self.record.given, min(index, len(self.events))))
        self.playing = False
        self.clock_ms = self.upcoming.time if self.upcoming else self.length_ms

    def step(self, direction: int) -> None:
        """Go one move forward (`direction` 1) or back (-1), skipping pauses and uses of help."""
        index = self.index + direction
        while 0 < index < len(self.events) and self.events[index].action not in (*CLICKS, Action.UNDO):
            index += direction
        self.jump(index)

    def leap(self, share: float) -> None:
        """Jump by a fraction of the game's events, and by at least one. A negative `share` jumps back."""
        self.jump(self.index + int(share * len(self.events)) + (1 if share > 0 else -1))

    def next_moment(self, direction: int) -> None:
        """Go to the next key moment (`direction` 1) or the previous one (-1), wrapping around at the ends."""
        indexes = list(self.moments)[::direction]
        if not indexes:
            raise Refused("This game has no guess, mistake, long pause or wasted click.")
        self.jump(next((index for index in indexes if (index - self.index) * direction > 0), indexes[0]))

    def zini_record(self, checkpoint: Checkpoint | None = None) -> Record:
        """Return a game in which the ZiNi algorithm clears the same board. This is slow on a large board."""
        if self.record.layout is None:
            raise Refused("This game has no mines yet.")
        return zini_game(self.record.layout, checkpoint=checkpoint).record

    def toggle_playback(self) -> None:
        """Start or stop the playback. At the end of the game, start again from the beginning."""
        was_playing = self.playing
        self.jump(self.index if self.upcoming else 0)
        self.playing = not was_playing

    def advance(self, seconds: float) -> None:
        """Advance the playback by some seconds of real time, and stop it at the end of the game."""
        self.clock_ms += seconds * 1000 * self.speed
        self._seek(bisect_right(self._times, self.clock_ms))
        if self.upcoming is None:
            self.jump(self.index)

    def change_speed(self, direction: int) -> None:
        """Select the next faster speed (`direction` 1) or slower one (-1).

        A direction of 0 also selects the next faster speed, but wraps around to the slowest.
        """
        index = SPEEDS.index(self.speed)
        if direction:
            self.speed = SPEEDS[max(0, min(index + direction, len(SPEEDS) - 1))]
        else:
            self.speed = SPEEDS[(index + 1) % len(SPEEDS)]

    def try_again(self) -> Record:
        """Return an assisted practice game from this point, or from one event earlier if the game is over."""
        over = HIT in self.faces or (self.upcoming is None and self._ends_over)
        return practice_copy(self.record, self.index - 1 if over else self.index, assisted=True)

    def _seek(self, index: int) -> None:
        """Apply or undo events until the faces are those just before the event at `index`."""
        for before, after in self._changes[self.index : index]:
            for cell, face in zip(before, after, strict=True):
                self.faces[cell] = face
        for before, _ in reversed(self._changes[index : self.index]):
            for cell, face in before.items():
                self.faces[cell] = face
        self.index = index
