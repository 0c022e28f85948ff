"""The line-by-line game, for pipes, dumb terminals and screen readers. All of it is ASCII."""

from __future__ import annotations

import threading
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import TextIO

from minewise.coach.hint import find_hint
from minewise.coach.words import counted
from minewise.dealing.no_guess import DealingFailed
from minewise.display.help_text import GUESSING
from minewise.engine.errors import MoveError
from minewise.engine.metrics import measure
from minewise.engine.record import Guessing, Outcome
from minewise.engine.typed_moves import PointlessMove
from minewise.engine.view import FLAG
from minewise.features.game.game_text import SECOND_TRY
from minewise.session.active_game import ActiveGame
from minewise.session.policy import Refused
from minewise.session.post_game_message import post_game_message
from minewise.session.state import State
from minewise.solver.odds import find_odds
from minewise.storage.autosaver import Autosaver
from minewise.suspend import POLL_INTERVAL_S, StopDetector

INSTRUCTIONS = """\
Type a row and a column, such as 2 3, to open that cell.
Add F to flag it (2 3 F), U to unflag it, or C to chord: that opens the other
neighbours of a number whose flags are all set. Type hint for help, q to quit."""

_MARKS = "012345678.F?MMF"
_CLEAR = "\x1b[2J\x1b[H"


class PlainGame:
    """A session played line by line, through two text streams."""

    def __init__(
        self, active_game: ActiveGame, autosaver: Autosaver, source: TextIO, out: TextIO, *, clear: bool
    ) -> None:
        self._active_game = active_game
        self._game = active_game.game
        self._source = source
        self._out = out
        self._autosaver = autosaver
        self._clear = clear

    def run(self) -> None:
        board = self._game.board
        start = self._game.header.start
        self._say(
            f"Minewise: {board.width}x{board.height} with {counted(board.mines, 'mine')}.", INSTRUCTIONS
        )
        if (guessing := self._game.guessing) is not Guessing.CLASSIC:
            self._say(f"Guessing is {guessing}. {GUESSING[guessing]}")
        if self._active_game.second_try:
            self._say(SECOND_TRY)
        if start is not None:
            self._say("Start at row {}, column {}.".format(*board.place(start)))
        self._show_board()
        try:
            while not self._game.over:
                line = self._ask("Your move: ")
                if line.lower() in ("q", "quit"):
                    return
                self._answer(line)
        except EOFError:
            return
        finally:
            self._active_game.pause(time.monotonic())
        self._finish()

    def _answer(self, line: str) -> None:
        if line.lower() == "hint":
            self._say(self._hint())
        elif line.lower() in ("help", "?"):
            self._say(INSTRUCTIONS)
        else:
            try:
                self._move(line)
            except PointlessMove as reason:
                self._say(str(reason))
            except MoveError as reason:
                self._say(f"That is no move: {reason}.", INSTRUCTIONS)

    def _move(self, line: str) -> None:
        cell, letter = self._active_game.play_typed(line, time.monotonic())
        self._active_game.settle(time.monotonic)
        if self._active_game.state is State.DEALING and not self._deal():
            return
        if self._clear:
            self._out.write(_CLEAR)
        self._show_board()
        if letter in ("F", "U"):
            done = "set" if self._game.faces[cell] == FLAG else "removed"
            self._say("Flag {} at row {}, column {}.".format(done, *self._game.board.place(cell)))

    def _deal(self) -> bool:
        """Deal a no-guess board, and say whether the game could begin."""
        active_game = self._active_game
        try:
            active_game.finish_dealing(active_game.dealer()(None), time.monotonic())
        except DealingFailed as reason:
            active_game.fail_dealing(reason)
            answer = self._ask(f"Minewise {reason}.\nPlay an ordinary board instead? (y/n) ")
            if answer.lower() in ("y", "yes"):
                active_game.accept_ordinary(time.monotonic())
        return self._game.started

    def _hint(self) -> str:
        try:
            self._active_game.ask_hint(time.monotonic(), confirmed=True)  # A typed word is no slip.
        except Refused as advice:
            return str(advice)
        hint = find_hint(
            find_odds(self._game.view), self._active_game.last_cell, guessing=self._game.guessing
        )
        return hint.text if hint else "Nothing is left to open."

    def _show_board(self) -> None:
        game = self._game
        board = self._game.board
        marks = "".join(_MARKS[face] for face in game.faces)
        if game.over and game.layout:
            marks = "".join(
                "M" if mine else mark for mark, mine in zip(marks, game.layout.is_mine, strict=True)
            )
        margin = len(str(board.height))
        pitch = len(str(board.width)) + 1

        def line(label: object, cells: Iterable[object]) -> str:
            return f"{label:>{margin}} " + "".join(f"{cell:>{pitch}}" for cell in cells)

        rows = [line(number, row) for number, row in enumerate(board.rows(marks), 1)]
        self._say("", line("", range(1, board.width + 1)), *rows, "")
        if not game.over:
            self._say(f"Flags left: {game.flags_left}")

    def _finish(self) -> None:
        game = self._game
        self._say(measure(game).line)
        words = post_game_message(game.record, self._autosaver.settings, typed=True)
        if words.annotation.text:
            self._say(words.annotation.text)
        words.mark_as_shown(self._autosaver)
        self._say("You won!" if game.outcome is Outcome.WON else "You lost.")

    def _ask(self, prompt: str) -> str:
        self._out.write(prompt)
        self._out.flush()
        with self._stops_left_out():
            line = self._source.readline()
        # Only a terminal echoes the line's end.
        if not line or not (self._source.isatty() and self._out.isatty()):
            self._say("")
        if not line:
            raise EOFError
        return line.lstrip("\ufeff").strip()

    @contextmanager
    def _stops_left_out(self) -> Iterator[None]:
        """Keep the time for which the process is stopped, as by Ctrl-Z, off the clock."""
        detector = StopDetector()
        done = threading.Event()

        def watch() -> None:
            finished = False
            while not finished:
                finished = done.wait(POLL_INTERVAL_S)
                if (stopped_at := detector.poll()) is not None:
                    self._active_game.pause(stopped_at)
                    self._active_game.resume(time.monotonic())

        watcher = threading.Thread(target=watch, name="stops", daemon=True)
        watcher.start()
        try:
            yield
        finally:
            done.set()
            watcher.join()

    def _say(self, *lines: str) -> None:
        self._out.write("\n".join(lines) + "\n")
