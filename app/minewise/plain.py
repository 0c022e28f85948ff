"""Plain mode: the game played line by line, for pipes, dumb terminals and screen readers.

All of its output is ASCII, except for a rival's name.
"""

from __future__ import annotations

import re
import threading
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import TextIO

from minewise.coach.hint import find_hint
from minewise.coach.words import counted
from minewise.dealing.no_guess import DealingFailed
from minewise.display import spoken
from minewise.display.help_text import GUESSING
from minewise.engine.errors import MoveError
from minewise.engine.metrics import measure
from minewise.engine.pace import share_open
from minewise.engine.record import Guessing, Outcome
from minewise.engine.typed_moves import PointlessMove, parse_move
from minewise.engine.view import FLAG
from minewise.features.game.game_text import SECOND_TRY
from minewise.session import racing
from minewise.session.active_game import ActiveGame
from minewise.session.policy import Refused
from minewise.session.post_game_message import post_game_message
from minewise.session.share_options import DailyStanding, Sender, Shareable, share_options
from minewise.session.state import State
from minewise.solver.odds import find_odds
from minewise.storage.autosaver import Autosaver
from minewise.suspend import POLL_INTERVAL_S, SuspendDetector

INSTRUCTIONS = """\
Type a row and a column, such as 2 3, to open that cell.
Add F to flag it (2 3 F), U to unflag it, or C to chord: that opens the other
neighbours of a number whose flags are all set. Type hint for help, q to quit.
To hear the board, type look 2 3 for a cell, row 2 for a row, or flags."""

_FACE_CHARACTERS = "012345678.F?MMF"
"""The character for each face, indexed by the face's value."""
_CLEAR_SCREEN = "\x1b[2J\x1b[H"


class PlainGame:
    """One game, played line by line through an input and an output stream."""

    def __init__(
        self,
        active_game: ActiveGame,
        autosaver: Autosaver,
        source: TextIO,
        out: TextIO,
        *,
        clear: bool,
        draws_board: bool = True,
    ) -> None:
        self._active_game = active_game
        self._game = active_game.game
        self._source = source
        self._out = out
        self._autosaver = autosaver
        self._clear = clear and draws_board
        self._draws_board = draws_board

    def run(self) -> None:
        """Play until the game ends, the player quits or the input runs out."""
        board = self._game.board
        start = self._game.header.start
        self._print(
            f"Minewise: {board.width}x{board.height} with {counted(board.mines, 'mine')}.", INSTRUCTIONS
        )
        if (guessing := self._game.guessing) is not Guessing.CLASSIC:
            self._print(f"Guessing is {guessing}. {GUESSING[guessing]}")
        if self._active_game.second_try:
            self._print(SECOND_TRY)
        if self._active_game.invitation:
            self._print(self._active_game.invitation)
            self._show_reply()
        if start is not None and self._game.header.rival:
            self._print(f"Your first move opens the start, at {spoken.name_cell(board, start)}.")
        elif start is not None:
            self._print("Start at row {}, column {}.".format(*board.place(start)))
        self._show_board()
        try:
            while not self._game.over:
                line = self._ask("Your move: ")
                if line.lower() in ("q", "quit"):
                    return
                self._handle_line(line)
        except EOFError:
            return
        finally:
            self._active_game.pause(time.monotonic())
        self._show_result()

    def _handle_line(self, line: str) -> None:
        """Carry out one line of input: a move, or a request for a hint or for the instructions."""
        if line.lower() == "hint":
            self._print(self._hint())
        elif line.lower() == "flags":
            self._print(f"Flags left: {self._game.flags_left}")
        elif line.lower() in ("help", "?"):
            self._print(INSTRUCTIONS)
        else:
            try:
                self._move_or_describe(line)
            except PointlessMove as reason:
                self._print(str(reason))
            except MoveError as reason:
                self._print(
                    f"Invalid move: {reason}.", INSTRUCTIONS if self._draws_board else "Type help for more."
                )

    def _move_or_describe(self, line: str) -> None:
        board = self._game.board
        faces = bytes(self._game.faces)
        if look := re.fullmatch(r"look\b[\s,]*(.*)", line, re.IGNORECASE):
            if not re.fullmatch(r"-?\d+[\s,]+-?\d+", look[1]):
                raise MoveError("look takes a row and a column, such as look 2 3")
            self._print(spoken.describe_cell(board, faces, parse_move(look[1], self._game)[0]))
        elif row := re.fullmatch(r"row\b[\s,]*(.*)", line, re.IGNORECASE):
            if not re.fullmatch(r"-?\d{1,9}", row[1]):
                raise MoveError("row takes one number, such as row 2")
            self._print(spoken.describe_row(board, faces, int(row[1])))
        else:
            self._move(line)

    def _move(self, line: str) -> None:
        before = bytes(self._game.faces)
        cell, letter = self._active_game.play_typed(line, time.monotonic())
        self._active_game.settle(time.monotonic)
        if self._active_game.state is State.DEALING and not self._deal():
            return
        if self._clear:
            self._out.write(_CLEAR_SCREEN)
        self._show_board()
        if letter in ("F", "U"):
            change = "set" if self._game.faces[cell] == FLAG else "removed"
            self._print(f"Flag {change} at {spoken.name_cell(self._game.board, cell)}.")
            if not self._draws_board:
                self._print(f"Flags left: {self._game.flags_left}")
        else:
            self._print(spoken.describe_opening(self._game.board, before, bytes(self._game.faces)))
        if (rival := self._game.header.rival) and self._game.started and not self._game.over:
            own = share_open(self._game.board, self._game.faces)
            self._print(
                f"You are at {own:.0%}, and {rival.name} was at {rival.share_at(self._game.time):.0%}."
            )

    def _deal(self) -> bool:
        """Deal a no-guess board, or offer an ordinary one if that fails. Return True if the game began."""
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
            self._active_game.ask_hint(time.monotonic(), confirmed=True)  # Typing it is deliberate.
        except Refused as advice:
            return str(advice)
        hint = find_hint(
            find_odds(self._game.view), self._active_game.last_cell, guessing=self._game.guessing
        )
        return hint.text if hint else "Nothing is left to open."

    def _show_board(self) -> None:
        if not self._draws_board:
            return
        game = self._game
        board = self._game.board
        marks = "".join(_FACE_CHARACTERS[face] for face in game.faces)
        if game.over and game.layout:
            marks = "".join(
                "M" if mine else mark for mark, mine in zip(marks, game.layout.is_mine, strict=True)
            )
        margin = len(str(board.height))
        column_width = len(str(board.width)) + 1

        def format_row(label: object, cells: Iterable[object]) -> str:
            return f"{label:>{margin}} " + "".join(f"{cell:>{column_width}}" for cell in cells)

        rows = [format_row(number, row) for number, row in enumerate(board.rows(marks), 1)]
        self._print("", format_row("", range(1, board.width + 1)), *rows, "")
        if not game.over:
            self._print(f"Flags left: {game.flags_left}")

    def _show_result(self) -> None:
        """Print the finished game's metrics, the coach's comment and the result."""
        game = self._game
        self._print(measure(game).line)
        message = post_game_message(game.record, self._autosaver.settings, typed=True)
        if message.annotation.text:
            self._print(message.annotation.text)
        message.mark_as_shown(self._autosaver)
        if game.header.rival:
            self._print(racing.describe_result(game, self._autosaver))
            self._show_reply()
        self._print("You won!" if game.outcome is Outcome.WON else "You lost.")

    def _show_reply(self) -> None:
        """Print the reply to a challenge, if the player's first try at its board has ended."""
        sender = Sender(self._autosaver.settings.name, racing.counted_try(self._game, self._autosaver))
        for option in share_options(Shareable(self._game), DailyStanding(), sender=sender):
            if option.name == "reply" and option.content:
                self._print("Your reply:", str(option.content))

    def _ask(self, prompt: str) -> str:
        """Show a prompt and return the line that is typed. Raise EOFError at the end of the input."""
        self._out.write(prompt)
        self._out.flush()
        with self._excluding_suspended_time():
            line = self._source.readline()
        # Only a terminal echoes the newline, so otherwise print one.
        if not line or not (self._source.isatty() and self._out.isatty()):
            self._print("")
        if not line:
            raise EOFError
        return line.lstrip("\ufeff").strip()

    @contextmanager
    def _excluding_suspended_time(self) -> Iterator[None]:
        """Keep any time for which the process is suspended, as by Ctrl-Z, off the game's clock."""
        detector = SuspendDetector()
        done = threading.Event()

        def watch() -> None:
            finished = False
            while not finished:
                finished = done.wait(POLL_INTERVAL_S)
                if (stopped_at := detector.poll()) is not None:
                    self._active_game.pause(stopped_at)
                    self._active_game.resume(time.monotonic())
                self._active_game.save_clock(time.monotonic())

        watcher = threading.Thread(target=watch, name="suspend-watcher", daemon=True)
        watcher.start()
        try:
            yield
        finally:
            done.set()
            watcher.join()

    def _print(self, *lines: str) -> None:
        self._out.write("\n".join(lines) + "\n")
