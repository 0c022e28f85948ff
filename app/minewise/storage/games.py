"""Stored games. Each has a compressed record of its moves, and a summary row for lists and statistics."""

import sqlite3
import time
import zlib
from contextlib import suppress
from enum import StrEnum
from functools import cached_property
from typing import NamedTuple, Self

from minewise.engine.board import MAX_SIDE, Board
from minewise.engine.errors import MinewiseError
from minewise.engine.game import Game, game_before
from minewise.engine.metrics import given_bbbv, solved_bbbv
from minewise.engine.record import CLICKS, LAST_DATE, Action, Guessing, Origin, Outcome, Record
from minewise.formats.export import Entry, from_line, to_line


class Result(StrEnum):
    """The result of a stored game, as the history and the statistics count it."""

    READY = "ready"
    """The game is on screen but has not been started, so it is not part of the history."""
    UNFINISHED = "unfinished"
    WON = "won"
    ASSISTED = "assisted"
    """The game was won with help."""
    LOST = "lost"
    ABANDONED = "abandoned"


class DamagedGame(MinewiseError):
    """A stored game's record cannot be read."""


class Kind(NamedTuple):
    """The board size and rules that games must share for their results to be comparable."""

    board: Board
    no_guess: bool
    guessing: Guessing

    @classmethod
    def of(cls, record: Record) -> Self:
        """Return the kind of a game."""
        return cls(record.board, record.logic is not None, record.guessing)

    @property
    def key(self) -> str:
        """A text that identifies the kind."""
        return " ".join(map(str, self.columns))

    @property
    def columns(self) -> tuple[int, int, int, bool, str]:
        """The values of the columns `width`, `height`, `mines`, `no_guess` and `guessing`."""
        return self.board.width, self.board.height, self.board.mines, self.no_guess, self.guessing


class Summary(NamedTuple):
    """A game's summary: the columns of the `games` table that are derived from its record."""

    id: str
    date: int
    width: int
    height: int
    mines: int
    no_guess: bool
    origin: str
    result: str
    paused: bool
    may_be_best: bool
    """True for a win without help that was timed and never resumed, so it can be a personal best."""
    time: int
    bbbv: int
    """The part of the board's 3BV that the player solved."""
    clicks: int
    player: str
    label: str
    """A daily board's date, or an imported game's mode."""
    guessing: str
    no_flag: int
    """1 if no flag was ever set, and otherwise 0.

    It is -1 (unknown) for games that were stored before database version 4 and are not wins.
    """

    @property
    def board(self) -> Board:
        return Board(self.width, self.height, self.mines)

    @property
    def kind(self) -> Kind:
        return Kind(self.board, bool(self.no_guess), Guessing(self.guessing))


COLUMNS = ", ".join(Summary._fields)
PLACEHOLDERS = ", ".join("?" * len(Summary._fields))
_TEXT_COLUMNS = ("id", "origin", "result", "player", "label", "guessing")
VALID_ROW = " AND ".join(
    [
        *(f"typeof({name}) = '{'text' if name in _TEXT_COLUMNS else 'integer'}'" for name in Summary._fields),
        f"date BETWEEN 0 AND {LAST_DATE} AND time >= 0 AND bbbv >= 0 AND clicks >= 0 AND no_guess IN (0, 1)",
        f"width BETWEEN 1 AND {MAX_SIDE} AND height BETWEEN 1 AND {MAX_SIDE}",
        "mines BETWEEN 0 AND width * height AND typeof(seat) IN ('null', 'text')",
        f"origin IN {tuple(map(str, Origin))} AND result IN {tuple(map(str, Result))}",
        f"guessing IN {tuple(map(str, Guessing))}",
        f"typeof(play_order) = 'integer' AND play_order BETWEEN 0 AND {LAST_DATE}",
    ]
)
"""An SQL condition: every value in a row of `games` has the right type and is in range."""
IN_PLAY = f"(seat IS NOT NULL OR result = '{Result.UNFINISHED}')"
"""An SQL condition: the game can still be played. This includes a lost game that continues after an undo."""
_RESULT_RANKS: dict[str, int] = {Result.WON: 2, Result.ASSISTED: 2, Result.LOST: 1}
_RESULT_AND_MOVES_DIGITS = 10
"""The length of the part of a progress key that holds the result and the number of moves."""


def now_ms() -> int:
    """Return the current time in the form that is stored: milliseconds since 1970."""
    return time.time_ns() // 1_000_000


def _result_of(game: Game, *, abandoned: bool = False) -> Result:
    if game.outcome is Outcome.LOST:
        return Result.LOST
    if game.outcome is Outcome.WON:
        return Result.ASSISTED if game.assisted else Result.WON
    if not game.started:
        return Result.READY
    return Result.ABANDONED if abandoned else Result.UNFINISHED


class LazySummary:
    """A snapshot of a game's summary, whose 3BV is counted on first use and from any thread.

    Counting takes several frames on a large board. A lost game is summarised at its first loss, even if that
    was undone afterwards.
    """

    def __init__(self, game: Game, *, abandoned: bool = False) -> None:
        record = game.record
        board = game.board
        if game.first_loss and game.first_loss < len(game.events):
            game = game_before(record, game.first_loss)
        result = _result_of(game, abandoned=abandoned)
        if record.origin is Origin.IMPORTED and result in (Result.READY, Result.UNFINISHED):
            result = Result.ABANDONED
        may_be_best = result is Result.WON and game.time > 0 and Action.RESUME not in game.actions_used
        self._record = record
        self._faces = bytes(game.faces)
        self.brief = Summary(
            id=record.id,
            date=record.date,
            width=board.width,
            height=board.height,
            mines=board.mines,
            no_guess=record.logic is not None,
            origin=record.origin,
            result=result,
            paused=Action.PAUSE in game.actions_used,
            may_be_best=may_be_best,
            time=game.time,
            bbbv=0,
            clicks=game.clicks.total,
            player=record.player,
            label=record.seed if record.origin is Origin.DAILY else record.mode,
            guessing=record.guessing,
            no_flag=game.no_flag,
        )
        """The summary with a 3BV of 0, which is available at once."""

    @cached_property
    def summary(self) -> Summary:
        """The full summary. The 3BV is left at 0 for an unfinished game."""
        layout = self._record.layout
        # A running game is saved after every move, and nothing shows its 3BV.
        if layout is None or self.brief.result == Result.UNFINISHED:
            return self.brief
        return self.brief._replace(bbbv=solved_bbbv(layout, self._faces) - given_bbbv(self._record))


def summarise(game: Game, *, abandoned: bool = False) -> Summary:
    """Return a game's full summary, counting its 3BV now."""
    return LazySummary(game, abandoned=abandoned).summary


def progress_key(result: str, record: Record) -> str:
    """Return a string that sorts copies of one game by how far they were played.

    A win sorts above a loss, and a loss above any other result. Ties are broken by the number of moves, then
    by being abandoned, by the time and by the number of events.
    """
    moves = sum(event.action in CLICKS or event.action is Action.UNDO for event in record.events)
    time = record.events[-1].time if record.events else 0
    rank = _RESULT_RANKS.get(result, 0)
    abandoned = result == Result.ABANDONED
    return f"{rank}{moves:09}{abandoned:d}{time:014}{len(record.events):09}"


def stored_progress_key(db: sqlite3.Connection, game_id: str) -> str:
    """Return the stored game's progress key, or "" if the game is missing or corrupt."""
    query = "SELECT result, data FROM games LEFT JOIN records USING (number) WHERE id = ?"
    for result, data in db.execute(query, (game_id,)).fetchall():
        with suppress(DamagedGame):
            return progress_key(result, unpack(data, game_id))
    return ""


def is_superseded(db: sqlite3.Connection, summary: Summary, record: Record) -> bool:
    """Return True if the same game has been imported, and the imported copy was played further."""
    imported = db.execute("SELECT 1 FROM games WHERE id = ? AND saved IS NULL", (summary.id,)).fetchone()
    if not imported:
        return False
    # Compare only the result and the moves: a game that was resumed from the history is no longer abandoned.
    stored = stored_progress_key(db, summary.id)[:_RESULT_AND_MOVES_DIGITS]
    return stored > progress_key(summary.result, record)[:_RESULT_AND_MOVES_DIGITS]


def has_invalid_row(db: sqlite3.Connection) -> bool:
    """Return True if any row of `games` holds a value of the wrong type or out of range."""
    return db.execute(f"SELECT 1 FROM games WHERE NOT ({VALID_ROW})").fetchone() is not None


def pack(record: Record) -> bytes:
    """Return a record in its stored form: a line of the export format, compressed."""
    return zlib.compress(to_line(Entry(record)).encode())


def unpack(data: bytes, game_id: str) -> Record:
    """Return the record that `pack` stored. Raise DamagedGame, naming `game_id`, if it is corrupt."""
    try:
        return from_line(zlib.decompress(data)).record
    except (zlib.error, TypeError, ValueError, MinewiseError):
        raise DamagedGame(f"the stored game {game_id} is damaged") from None


def fill_in_no_flag(db: sqlite3.Connection) -> None:
    """Replay each win that was stored before database version 4, and set its `no_flag` column.

    Call this within a transaction. A win whose record is damaged counts as played with flags, so that it
    sets no record. Other games are skipped, because the column is only read for wins and replaying is slow.
    The migration to version 5 calls this, so it must use only the columns of that version.
    """
    wins = db.execute(f"SELECT number, id FROM games WHERE no_flag < 0 AND result = '{Result.WON}'")
    for number, game_id in wins.fetchall():
        row = db.execute("SELECT data FROM records WHERE number = ?", (number,)).fetchone()
        try:
            no_flag = row is not None and Game(unpack(row[0], game_id)).no_flag
        except MinewiseError:
            no_flag = False
        db.execute("UPDATE games SET no_flag = ? WHERE number = ?", (no_flag, number))


def save(db: sqlite3.Connection, summary: Summary, record: Record, holder: str | None, tab: str) -> None:
    """Insert or update a game, within a transaction.

    `holder` is the name of the lock of the instance that has the game on screen, or None.
    """
    names = f"{COLUMNS}, seat, tab, saved, play_order"
    placeholders = f"{PLACEHOLDERS}, ?, ?, ?, ?"
    saved = _after_existing_values(db, now_ms(), "saved", "seat IS NOT NULL")
    values = (*summary, holder, tab, saved, _play_order(db, summary))
    db.execute(
        f"INSERT INTO games ({names}) VALUES ({placeholders}) "
        f"ON CONFLICT (id) DO UPDATE SET ({names}) = ({placeholders})",
        values * 2,
    )
    db.execute("REPLACE INTO records SELECT number, ? FROM games WHERE id = ?", (pack(record), summary.id))


def _play_order(db: sqlite3.Connection, summary: Summary) -> int:
    """Return a game's place in the order of play, which is fixed when it starts.

    That is its date, unless the clock has been set back since an earlier game.
    """
    started = f"result != '{Result.READY}'"
    for (order,) in db.execute(f"SELECT play_order FROM games WHERE id = ? AND {started}", (summary.id,)):
        return int(order)
    if summary.result == Result.READY:
        return summary.date
    return _after_existing_values(
        db, summary.date, "play_order", f"{started} AND +origin != '{Origin.IMPORTED}'"
    )


def _after_existing_values(db: sqlite3.Connection, date: int, column: str, condition: str) -> int:
    """Return `date`, raised if necessary to exceed `column` in all games that match `condition`."""
    query = f"SELECT {column} FROM games WHERE {condition} AND {column} >= ? AND {column} < ? ORDER BY 1 DESC"
    latest = db.execute(f"{query} LIMIT 1", (date, LAST_DATE)).fetchone()
    return int(latest[0]) + 1 if latest else date


def exists(db: sqlite3.Connection, game_id: str) -> bool:
    return db.execute("SELECT 1 FROM games WHERE id = ?", (game_id,)).fetchone() is not None


def load(db: sqlite3.Connection, game_id: str) -> Record:
    """Return a game's record.

    Raise MinewiseError if there is no such game, or DamagedGame if it is corrupt.
    """
    row = db.execute(
        "SELECT data FROM games LEFT JOIN records USING (number) WHERE id = ?", (game_id,)
    ).fetchone()
    if row is None:
        raise MinewiseError(f"there is no game with the id {game_id!r}")
    return unpack(row[0], game_id)


def delete(db: sqlite3.Connection, game_id: str) -> None:
    db.execute("DELETE FROM games WHERE id = ?", (game_id,))


def drop_unstarted(db: sqlite3.Connection, game_id: str) -> None:
    """Delete a game, but only if it was never started."""
    db.execute("DELETE FROM games WHERE id = ? AND result = ?", (game_id, Result.READY))
