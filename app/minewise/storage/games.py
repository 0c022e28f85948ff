"""Stored games: each is its record, beside a summary for lists and statistics."""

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
    """How a stored game counts."""

    READY = "ready"
    """On screen, but not started: it is no part of the history."""
    UNFINISHED = "unfinished"
    WON = "won"
    ASSISTED = "assisted"
    LOST = "lost"
    ABANDONED = "abandoned"


class DamagedGame(MinewiseError):
    """A stored record that cannot be read."""


class Kind(NamedTuple):
    """What games must share to be compared."""

    board: Board
    no_guess: bool
    guessing: Guessing

    @classmethod
    def of(cls, record: Record) -> Self:
        return cls(record.board, record.logic is not None, record.guessing)

    @property
    def columns(self) -> tuple[int, int, int, bool, str]:
        return self.board.width, self.board.height, self.board.mines, self.no_guess, self.guessing


class Summary(NamedTuple):
    """The columns of `games` that derive from the record."""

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
    time: int
    bbbv: int
    """Solved 3BV."""
    clicks: int
    player: str
    label: str
    """A daily board's date, or an imported game's mode."""
    guessing: str
    no_flag: int
    """1 if no flag was ever set, else 0. It is -1 in games from before version 4 that were not won."""

    @property
    def board(self) -> Board:
        return Board(self.width, self.height, self.mines)

    @property
    def kind(self) -> Kind:
        return Kind(self.board, bool(self.no_guess), Guessing(self.guessing))


COLUMNS = ", ".join(Summary._fields)
PLACEHOLDERS = ", ".join("?" * len(Summary._fields))
_TEXTS = ("id", "origin", "result", "player", "label", "guessing")
SOUND = " AND ".join(
    [
        *(f"typeof({name}) = '{'text' if name in _TEXTS else 'integer'}'" for name in Summary._fields),
        f"date BETWEEN 0 AND {LAST_DATE} AND time >= 0 AND bbbv >= 0 AND clicks >= 0 AND no_guess IN (0, 1)",
        f"width BETWEEN 1 AND {MAX_SIDE} AND height BETWEEN 1 AND {MAX_SIDE}",
        "mines BETWEEN 0 AND width * height AND typeof(seat) IN ('null', 'text')",
        f"origin IN {tuple(map(str, Origin))} AND result IN {tuple(map(str, Result))}",
        f"guessing IN {tuple(map(str, Guessing))}",
        f"typeof(play_order) = 'integer' AND play_order BETWEEN 0 AND {LAST_DATE}",
    ]
)
"""The condition that a row of `games` holds no value that cannot be."""
IN_PLAY = f"(seat IS NOT NULL OR result = '{Result.UNFINISHED}')"
"""The condition that a game can still be played. So can a lost one, after an undo."""
_ENDS: dict[str, int] = {Result.WON: 2, Result.ASSISTED: 2, Result.LOST: 1}


def now_ms() -> int:
    """The date as it is stored: milliseconds since 1970."""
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
    """A game's summary as it stood at one moment, short of the 3BV, which any thread may count later.

    Counting takes several frames on a large board. A loss stays as it was, whatever was undone afterwards.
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
            *(record.id, record.date, board.width, board.height, board.mines, record.logic is not None),
            *(record.origin, result, Action.PAUSE in game.actions_used, may_be_best),
            *(game.time, 0, game.clicks.total, record.player),
            label=record.seed if record.origin is Origin.DAILY else record.mode,
            guessing=record.guessing,
            no_flag=game.no_flag,
        )
        """The summary with a 3BV of 0."""

    @cached_property
    def summary(self) -> Summary:
        layout = self._record.layout
        # A running game is saved after every move, and nothing shows its 3BV.
        if layout is None or self.brief.result == Result.UNFINISHED:
            return self.brief
        return self.brief._replace(bbbv=solved_bbbv(layout, self._faces) - given_bbbv(self._record))


def summarise(game: Game, *, abandoned: bool = False) -> Summary:
    return LazySummary(game, abandoned=abandoned).summary


def progress(result: str, record: Record) -> str:
    """How far a copy of a game was played, as a text that sorts: a win, then a loss, then more moves."""
    moves = sum(event.action in CLICKS or event.action is Action.UNDO for event in record.events)
    time = record.events[-1].time if record.events else 0
    return f"{_ENDS.get(result, 0)}{moves:09}{result == Result.ABANDONED:d}{time:014}{len(record.events):09}"


def stored_progress(db: sqlite3.Connection, game_id: str) -> str:
    """That of the stored copy. A damaged one has none."""
    query = "SELECT result, data FROM games LEFT JOIN records USING (number) WHERE id = ?"
    for result, data in db.execute(query, (game_id,)).fetchall():
        with suppress(DamagedGame):
            return progress(result, unpack(data, game_id))
    return ""


def is_outplayed(db: sqlite3.Connection, summary: Summary, record: Record) -> bool:
    """Whether an import has brought the same game, played further."""
    imported = db.execute("SELECT 1 FROM games WHERE id = ? AND saved IS NULL", (summary.id,)).fetchone()
    # Up to the moves only: a copy that has come back from the history is no longer abandoned.
    return bool(imported) and stored_progress(db, summary.id)[:10] > progress(summary.result, record)[:10]


def has_unsound_row(db: sqlite3.Connection) -> bool:
    return db.execute(f"SELECT 1 FROM games WHERE NOT ({SOUND})").fetchone() is not None


def pack(record: Record) -> bytes:
    return zlib.compress(to_line(Entry(record)).encode())


def unpack(data: bytes, game_id: str) -> Record:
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
    """Write a game, within a transaction. `holder` is the lock of the instance that has it on screen."""
    names = f"{COLUMNS}, seat, tab, saved, play_order"
    marks = f"{PLACEHOLDERS}, ?, ?, ?, ?"
    saved = _not_before_any(db, now_ms(), "saved", "seat IS NOT NULL")
    values = (*summary, holder, tab, saved, _play_order(db, summary))
    db.execute(
        f"INSERT INTO games ({names}) VALUES ({marks}) ON CONFLICT (id) DO UPDATE SET ({names}) = ({marks})",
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
    return _not_before_any(db, summary.date, "play_order", f"{started} AND +origin != '{Origin.IMPORTED}'")


def _not_before_any(db: sqlite3.Connection, date: int, column: str, condition: str) -> int:
    """Return `date`, raised where necessary to come after the column's values in the matching games."""
    query = f"SELECT {column} FROM games WHERE {condition} AND {column} >= ? AND {column} < ? ORDER BY 1 DESC"
    latest = db.execute(f"{query} LIMIT 1", (date, LAST_DATE)).fetchone()
    return int(latest[0]) + 1 if latest else date


def exists(db: sqlite3.Connection, game_id: str) -> bool:
    return db.execute("SELECT 1 FROM games WHERE id = ?", (game_id,)).fetchone() is not None


def load(db: sqlite3.Connection, game_id: str) -> Record:
    row = db.execute(
        "SELECT data FROM games LEFT JOIN records USING (number) WHERE id = ?", (game_id,)
    ).fetchone()
    if row is None:
        raise MinewiseError(f"there is no game with the id {game_id!r}")
    return unpack(row[0], game_id)


def delete(db: sqlite3.Connection, game_id: str) -> None:
    db.execute("DELETE FROM games WHERE id = ?", (game_id,))


def drop_unstarted(db: sqlite3.Connection, game_id: str) -> None:
    db.execute("DELETE FROM games WHERE id = ? AND result = ?", (game_id, Result.READY))
