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

_SIZE_OPTIONS = ("width", "height", "mines")
_DEALING_OPTIONS = ("seed", "first_click", "no_guess", "logic")
_CONFLICTS = {
    "board": ("level", *_SIZE_OPTIONS, "daily", *_DEALING_OPTIONS),
    "daily": (*_SIZE_OPTIONS, "seed", "logic"),
    "level": _SIZE_OPTIONS,
}
"""For each option, the options that cannot be combined with it."""
_OPTIONS = (
    click.option(
        "--level",
        type=click.Choice(list(LEVELS), case_sensitive=False),
        help="8x8 with 8 mines, 9x9 with 10, 16x16 with 40 or 30x16 with 99.",
    ),
    click.option("--width", type=int, metavar="W", help="Width of a custom board: 1 to 255."),
    click.option("--height", type=int, metavar="H", help="Height of a custom board: 1 to 255."),
    click.option(
        "--mines",
        type=int,
        metavar="N",
        help="Mines on a custom board: at least 1, and fewer than its cells.",
    ),
    click.option(
        "--board", metavar="FILE_OR_CODE", help="Use the layout from a board file, a replay or a share code."
    ),
    click.option(
        "--daily",
        is_flag=True,
        help="Use today's no-guess board for the level, which is the same for everyone.",
    ),
    click.option("--seed", type=int, metavar="N", help="The same seed and first cell give the same board."),
    click.option(
        "--first-click",
        type=click.Choice([rule.value for rule in FirstClick], case_sensitive=False),
        help="Whether the first cell opens an area (the default), is merely safe, or may be a mine.",
    ),
    click.option("--no-guess", is_flag=True, help="Deal a board that logic alone can clear."),
    click.option(
        "--logic",
        type=click.Choice([logic.value for logic in Logic if logic is not Logic.ANY], case_sensitive=False),
        help="Deal a no-guess board that needs only single numbers, pairs of numbers, or deeper logic.",
    ),
    click.option(
        "--guessing",
        type=click.Choice([guessing.value for guessing in Guessing], case_sensitive=False),
        help="classic (the default): luck decides a guess. fair: a necessary guess never loses. "
        "strict: like fair, but an unnecessary guess always loses.",
    ),
)


class BoardOptions(NamedTuple):
    """The values of the command-line options that choose a board."""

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
        """The field names of the options that were given."""
        return [name for name, value in self._asdict().items() if value is not None and value is not False]

    @property
    def any_daily(self) -> bool:
        """True if --daily was given without a level, so that a started daily of any level is accepted."""
        return self.daily and not self.level

    @property
    def first_click_rule(self) -> FirstClick | None:
        return FirstClick(self.first_click) if self.first_click else None

    @property
    def guessing_rule(self) -> Guessing | None:
        return Guessing(self.guessing) if self.guessing else None

    @property
    def arguments(self) -> list[str]:
        """The command-line arguments that reproduce these options."""
        values = {_flag(name): getattr(self, name) for name in self.given}
        return [flag if value is True else f"{flag}={value}" for flag, value in values.items()]

    def record(self, defaults: Settings | None = None) -> Record:
        """Return the game that the options ask for, using `defaults` for those that were not given.

        Raise click.UsageError if the options conflict or do not describe a valid board.
        """
        self._check()
        try:
            return self._record(defaults or Settings())
        except MinewiseError as error:
            raise click.UsageError(str(error)) from None

    def _check(self) -> None:
        """Raise click.UsageError if the options conflict, or if a custom size is incomplete."""
        given = self.given
        for name, others in _CONFLICTS.items():
            for other in others:
                if name in given and other in given:
                    raise click.UsageError(f"{_flag(name)} and {_flag(other)} cannot be used together")
        missing = [name for name in _SIZE_OPTIONS if name not in given]
        if 0 < len(missing) < len(_SIZE_OPTIONS):
            raise click.UsageError(f"a custom board also needs {' and '.join(map(_flag, missing))}")
        for name in ("logic", "no_guess", "daily"):
            if name in given and self.first_click not in (None, FirstClick.OPENING):
                raise click.UsageError(f"{_flag(name)} needs --first-click opening, not {self.first_click}")
        for name in ("board", "daily"):
            if name in given and self.guessing not in (None, Guessing.CLASSIC):
                reason = "that board's layout is fixed, so its mines cannot move"
                raise click.UsageError(
                    f"{_flag(name)} and --guessing {self.guessing} cannot be used together: {reason}"
                )

    def _record(self, defaults: Settings) -> Record:
        if self.board is not None:
            return supplied_board(self.board)
        board = LEVELS[self.level] if self.level else defaults.board
        if self.width is not None and self.height is not None and self.mines is not None:
            board = Board.playable(self.width, self.height, self.mines)
        if self.daily:
            return daily(board if board.level else LEVELS["beginner"], today())
        record = Record(
            board,
            first_click=self.first_click_rule or defaults.first_click,
            guessing=self.guessing_rule or defaults.guessing,
        )
        if self.no_guess or self.logic:
            record = replace(record, first_click=FirstClick.OPENING, logic=Logic(self.logic or Logic.ANY))
        if self.seed is not None:
            record = replace(record, origin=Origin.SEEDED, seed=run_seed(self.seed, 0))
        return record


def board_options(command: Callable[..., None]) -> Callable[..., None]:
    """Add the board options to a command, which receives them as its first argument, a `BoardOptions`."""

    @wraps(command)
    def wrapper(**values: Any) -> None:
        options = BoardOptions(*(values.pop(field) for field in BoardOptions._fields))
        command(options, **values)

    decorated: Callable[..., None] = wrapper
    for option in reversed(_OPTIONS):
        decorated = option(decorated)
    return decorated


def _flag(name: str) -> str:
    """Return the command-line spelling of a field's name, such as `--no-guess` for `no_guess`."""
    return f"--{name.replace('_', '-')}"
