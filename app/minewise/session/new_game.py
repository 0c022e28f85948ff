"""From a wish for a game to its record."""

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
    """A visitor of `minewise serve` without the owner's secret, who has a history of their own."""
    ANYONE = auto()
    """A visitor of `textual serve`. They all share one history, in which nothing can be deleted."""


class Limits(NamedTuple):
    """What a player may ask for. A visitor must never reach the server's files."""

    max_side: int = MAX_SIDE
    files: bool = True
    role: Role = Role.OWNER

    def check(self, board: Board) -> Board:
        if max(board.width, board.height) > self.max_side:
            raise BoardError(f"on this server a side is from 1 to {self.max_side} cells")
        return board


class Deal(StrEnum):
    """The kinds of board that a player can ask for."""

    RANDOM = "random"
    NO_GUESS = "no-guess"
    DAILY = "daily"


class NewGame(NamedTuple):
    """A game to start, and the settings that choosing it leaves behind."""

    record: Record
    settings: Settings


class NewGameRequest(NamedTuple):
    """A new game as the player filled it in, right or wrong."""

    settings: Settings
    """With the chosen rules."""
    size: tuple[int | None, ...]
    """The width, the height and the mines."""
    daily: bool = False
    source: str = ""
    """A share code, a link or a file's name, which takes the place of the size."""

    @classmethod
    def of(cls, settings: Settings, board: Board, deal: Deal, guessing: Guessing | None = None) -> Self:
        """A board of one kind, under the player's usual rules."""
        logic = {Deal.RANDOM: None, Deal.NO_GUESS: settings.logic or Logic.ANY}.get(deal, settings.logic)
        settings = replace(settings, logic=logic, guessing=guessing or settings.guessing)
        return cls(settings, astuple(board), deal is Deal.DAILY)

    def board(self, limits: Limits) -> Board:
        width, height, mines = self.size
        if width is None or height is None or mines is None:
            raise BoardError(f"type the {('width', 'height', 'number of mines')[self.size.index(None)]}")
        board = limits.check(Board.playable(width, height, mines))
        if self.daily and not board.level:
            raise BoardError("only the four levels have a daily board")
        return board

    def resolve(self, limits: Limits) -> NewGame:
        """The game that is asked for. With a source this reads a file, and can be slow."""
        settings = self.settings
        if self.source:
            source = typed_path(self.source) if limits.files else self.source
            record = supplied_board(source, paths=limits.files)
            limits.check(record.board)
        elif self.daily:
            record = daily(self.board(limits), today())
        else:
            settings = replace(settings, board=self.board(limits))
            record = usual_board(settings)
        return NewGame(under_rules(record, settings), settings)


def today() -> date:
    """The day of the daily board, which is the same everywhere."""
    return datetime.fromtimestamp(now_ms() / 1000, UTC).date()


def under_rules(record: Record, settings: Settings) -> Record:
    return replace(record, rules=settings.rules, question_marks=settings.question_marks)


def usual_board(settings: Settings) -> Record:
    first_click = FirstClick.OPENING if settings.logic else settings.first_click
    record = Record(settings.board, first_click=first_click, logic=settings.logic, guessing=settings.guessing)
    return under_rules(record, settings)


def next_board(old: Record, settings: Settings, *, continue_run: bool) -> Record:
    """A new board of the same size and logic, or the next of a seeded run."""
    board = old.board if 0 < old.board.mines < old.board.cells else settings.board
    new = usual_board(replace(settings, board=board, logic=old.logic))
    if old.origin is not Origin.SEEDED or not continue_run:
        return new
    seed, index = map(int, old.seed.split("/"))
    new = replace(new, first_click=old.first_click, guessing=old.guessing)  # The same for everyone.
    return replace(new, origin=Origin.SEEDED, seed=run_seed(seed, index + 1))


def same_daily(one: Record, other: Record) -> bool:
    return one.origin is other.origin is Origin.DAILY and (one.seed, one.board) == (other.seed, other.board)


def practice_copy(record: Record, events: int = 0, *, assisted: bool = False) -> Record:
    """A game as it stood after so many events, with the cell at which it began. Its mines stay put."""
    start = Game(record).first_cell if record.start is None and not record.given else record.start
    if start is not None and record.layout and record.layout.is_mine[start]:
        start = None
    kept = record.events[: max(events, record.given)]
    if assisted:
        kept += (Event(kept[-1].time if kept else 0, Action.HINT),)
    logic = None if record.forgiven or record.punished else record.logic
    record = replace(record, guessing=Guessing.CLASSIC, forgiven=(), punished=(), queued=(), logic=logic)
    return replace(record, origin=Origin.RETRIED, events=kept, start=start, id="", player="", mode="")
