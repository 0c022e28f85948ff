"""Building the record of a new game from the player's request and settings."""

from dataclasses import astuple, replace
from datetime import UTC, date, datetime
from enum import Enum, StrEnum, auto
from typing import NamedTuple, Self

from minewise.dealing.deal import daily, run_seed
from minewise.engine.board import MAX_SIDE, Board
from minewise.engine.errors import BoardError
from minewise.engine.game import Game
from minewise.engine.record import Action, Event, FirstClick, Guessing, Logic, Origin, Record
from minewise.formats.files import supplied_board, typed_path
from minewise.storage.games import now_ms
from minewise.storage.settings import Settings


class Role(Enum):
    """Whose history a player is using."""

    OWNER = auto()
    GUEST = auto()
    """A visitor to `minewise serve` who lacks the owner's secret. Each guest has their own history."""
    ANYONE = auto()
    """A visitor to `textual serve`. All of them share one history, from which nothing can be deleted."""


class Limits(NamedTuple):
    """The restrictions on what a player may ask for. A visitor must never reach the server's files."""

    max_side: int = MAX_SIDE
    files: bool = True
    role: Role = Role.OWNER

    def check(self, board: Board) -> Board:
        """Return the board, or raise BoardError if it is larger than allowed."""
        if max(board.width, board.height) > self.max_side:
            raise BoardError(f"on this server a side is from 1 to {self.max_side} cells")
        return board


class Deal(StrEnum):
    """The kinds of board that a player can ask for."""

    RANDOM = "random"
    NO_GUESS = "no-guess"
    DAILY = "daily"


class NewGame(NamedTuple):
    """A game to start, and the settings to save when it is chosen."""

    record: Record
    settings: Settings


class NewGameRequest(NamedTuple):
    """The player's choices for a new game, not yet validated."""

    settings: Settings
    """The player's settings, updated with the chosen rules."""
    size: tuple[int | None, ...]
    """The width, the height and the number of mines. None represents an empty field."""
    daily: bool = False
    source: str = ""
    """A share code, a link or a file name. If it is given, the size is ignored."""

    @classmethod
    def of(cls, settings: Settings, board: Board, deal: Deal, guessing: Guessing | None = None) -> Self:
        """Return a request for the given kind of board, with the player's usual rules."""
        logic = settings.logic
        if deal is Deal.RANDOM:
            logic = None
        elif deal is Deal.NO_GUESS:
            logic = settings.logic or Logic.ANY
        settings = replace(settings, logic=logic, guessing=guessing or settings.guessing)
        return cls(settings, astuple(board), deal is Deal.DAILY)

    def board(self, limits: Limits) -> Board:
        """Return the requested board, or raise BoardError if the size is incomplete or not allowed."""
        width, height, mines = self.size
        if width is None or height is None or mines is None:
            missing = ("width", "height", "number of mines")[self.size.index(None)]
            raise BoardError(f"type the {missing}")
        board = limits.check(Board.playable(width, height, mines))
        if self.daily and not board.level:
            raise BoardError("only the four levels have a daily board")
        return board

    def resolve(self, limits: Limits) -> NewGame:
        """Validate the request and return the game. This can be slow if it has to read a source file."""
        settings = self.settings
        if self.source:
            source = typed_path(self.source) if limits.files else self.source
            record = supplied_board(source, paths=limits.files)
            limits.check(record.board)
        elif self.daily:
            record = daily(self.board(limits), today())
        else:
            settings = replace(settings, board=self.board(limits))
            record = default_game(settings)
        return NewGame(with_player_rules(record, settings), settings)


def today() -> date:
    """Return the date of the current daily board. It is in UTC, so that it is the same everywhere."""
    return datetime.fromtimestamp(now_ms() / 1000, UTC).date()


def with_player_rules(record: Record, settings: Settings) -> Record:
    """Return the record with the flag rules and the question-mark option from the settings."""
    return replace(record, rules=settings.rules, question_marks=settings.question_marks)


def default_game(settings: Settings) -> Record:
    """Return the record of a new dealt game with the board and the rules from the settings."""
    first_click = FirstClick.OPENING if settings.logic else settings.first_click
    record = Record(settings.board, first_click=first_click, logic=settings.logic, guessing=settings.guessing)
    return with_player_rules(record, settings)


def next_board(old: Record, settings: Settings, *, continue_run: bool) -> Record:
    """Return a new game with the same size and no-guess logic as `old`.

    With `continue_run`, a seeded game is followed by the next board from its seed.
    """
    board = old.board if 0 < old.board.mines < old.board.cells else settings.board
    new = default_game(replace(settings, board=board, logic=old.logic))
    if old.origin is not Origin.SEEDED or not continue_run:
        return new
    seed, index = map(int, old.seed.split("/"))
    # Ignore the player's own rules, so that a seed gives everyone the same boards.
    new = replace(new, first_click=old.first_click, guessing=old.guessing)
    return replace(new, origin=Origin.SEEDED, seed=run_seed(seed, index + 1))


def same_daily(one: Record, other: Record) -> bool:
    """Return True if both records are the daily board of the same date and level."""
    return one.origin is other.origin is Origin.DAILY and (one.seed, one.board) == (other.seed, other.board)


def practice_copy(record: Record, events: int = 0, *, assisted: bool = False) -> Record:
    """Return a practice copy of a game, as it was after the given number of events.

    The copy marks the cell at which the original began. It uses classic guessing, so its mines never move.
    With `assisted`, it counts as assisted from the start.
    """
    start = Game(record).first_cell if record.start is None and not record.given else record.start
    if start is not None and record.layout and record.layout.is_mine[start]:
        start = None
    kept = record.events[: max(events, record.given)]
    if assisted:
        kept += (Event(kept[-1].time if kept else 0, Action.HINT),)
    logic = None if record.forgiven or record.punished else record.logic
    record = replace(record, guessing=Guessing.CLASSIC, forgiven=(), punished=(), queued=(), logic=logic)
    return replace(record, origin=Origin.RETRIED, events=kept, start=start, id="", player="", mode="")
