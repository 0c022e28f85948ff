"""The options that choose a board, shared by several commands."""

from collections.abc import Callable
from dataclasses import replace
from functools import wraps
from typing import Any, NamedTuple

import click

from minewise.dealing.deal import daily, run_seed
from minewise.engine.board import LEVELS, Board
from minewise.engine.errors import MinewiseError
from minewise.engine.record import FirstClick, Guessing, Logic, Origin, Record
from minewise.formats.files import supplied_board
from minewise.session.new_game import today
from minewise.storage.settings import Settings

_SIZE = ("width", "height", "mines")
_DEALING = ("seed", "first_click", "no_guess", "logic")
_CONFLICTS = {
    "board": ("level", *_SIZE, "daily", *_DEALING),
    "daily": (*_SIZE, "seed", "logic"),
    "level": _SIZE,
}
_OPTIONS = (
    click.option(
        "--level",
        type=click.Choice(list(LEVELS), case_sensitive=False),
        help="8x8 with 8 mines, 9x9 with 10, 16x16 with 40 or 30x16 with 99.",
    ),
    click.option("--width", type=int, metavar="W", help="Columns of a custom board: 1 to 255."),
    click.option("--height", type=int, metavar="H", help="Its rows: 1 to 255."),
    click.option("--mines", type=int, metavar="N", help="Its mines: from 1 to all cells but one."),
    click.option(
        "--board", metavar="FILE_OR_CODE", help="A given layout: a board file, a replay or a share code."
    ),
    click.option(
        "--daily", is_flag=True, help="Today's no-guess board for the level, the same for everyone."
    ),
    click.option("--seed", type=int, metavar="N", help="The same seed and first cell give the same board."),
    click.option(
        "--first-click",
        type=click.Choice([rule.value for rule in FirstClick], case_sensitive=False),
        help="The first cell opens an area (the default), is only safe, or may be a mine.",
    ),
    click.option("--no-guess", is_flag=True, help="Deal a board that logic alone can clear."),
    click.option(
        "--logic",
        type=click.Choice([logic.value for logic in Logic if logic is not Logic.ANY], case_sensitive=False),
        help="A no-guess board that needs single numbers only, two together, or more.",
    ),
    click.option(
        "--guessing",
        type=click.Choice([guessing.value for guessing in Guessing], case_sensitive=False),
        help="Luck decides a guess (the default); a needed one never loses; a needless one also always does.",
    ),
)


class BoardOptions(NamedTuple):
    """The command line's options that choose a board."""

    level: str | None = None
    width: int | None = None
    height: int | None = None
    mines: int | None = None
    board: str | None = None
    daily: bool = False
    seed: int | None = None
    first_click: str | None = None
    no_guess: bool = False
    logic: str | None = None
    guessing: str | None = None

    @property
    def given(self) -> list[str]:
        return [name for name, value in self._asdict().items() if value is not None and value is not False]

    @property
    def any_daily(self) -> bool:
        """Whether today's daily is asked for without a level, so that any started one will do."""
        return self.daily and not self.level

    @property
    def first_click_rule(self) -> FirstClick | None:
        return FirstClick(self.first_click) if self.first_click else None

    @property
    def guessing_rule(self) -> Guessing | None:
        return Guessing(self.guessing) if self.guessing else None

    @property
    def arguments(self) -> list[str]:
        """The command line that gives these options again."""
        values = {_flag(name): getattr(self, name) for name in self.given}
        return [flag if value is True else f"{flag}={value}" for flag, value in values.items()]

    def record(self, usual: Settings | None = None) -> Record:
        """The game that the options ask for. The settings stand in for the options that are not given."""
        self._check()
        try:
            return self._record(usual or Settings())
        except MinewiseError as error:
            raise click.UsageError(str(error)) from None

    def _check(self) -> None:
        given = self.given
        for name, others in _CONFLICTS.items():
            for other in others:
                if name in given and other in given:
                    raise click.UsageError(f"{_flag(name)} and {_flag(other)} cannot be used together")
        if len(missing := [name for name in _SIZE if name not in given]) in (1, 2):
            raise click.UsageError(f"a custom board also needs {' and '.join(map(_flag, missing))}")
        for name in ("logic", "no_guess", "daily"):
            if name in given and self.first_click not in (None, FirstClick.OPENING):
                raise click.UsageError(f"{_flag(name)} needs --first-click opening, not {self.first_click}")
        for name in ("board", "daily"):
            if name in given and self.guessing not in (None, Guessing.CLASSIC):
                why = "that board's layout is fixed, so its mines cannot move"
                raise click.UsageError(
                    f"{_flag(name)} and --guessing {self.guessing} cannot be used together: {why}"
                )

    def _record(self, usual: Settings) -> Record:
        if self.board is not None:
            return supplied_board(self.board)
        board = LEVELS[self.level] if self.level else usual.board
        if self.width is not None and self.height is not None and self.mines is not None:
            board = Board.playable(self.width, self.height, self.mines)
        if self.daily:
            return daily(board if board.level else LEVELS["beginner"], today())
        record = Record(
            board,
            first_click=self.first_click_rule or usual.first_click,
            guessing=self.guessing_rule or usual.guessing,
        )
        if self.no_guess or self.logic:
            record = replace(record, first_click=FirstClick.OPENING, logic=Logic(self.logic or Logic.ANY))
        if self.seed is not None:
            record = replace(record, origin=Origin.SEEDED, seed=run_seed(self.seed, 0))
        return record


def board_options(command: Callable[..., None]) -> Callable[..., None]:
    """Adds the options, and hands them to the command as its first argument."""

    @wraps(command)
    def gather(**values: Any) -> None:
        command(BoardOptions(*map(values.pop, BoardOptions._fields)), **values)

    decorated: Callable[..., None] = gather
    for option in reversed(_OPTIONS):
        decorated = option(decorated)
    return decorated


def _flag(name: str) -> str:
    return f"--{name.replace('_', '-')}"
