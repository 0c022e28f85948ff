"""Stored games: each is its record, beside a summary for lists and statistics."""

from __future__ import annotations

import sqlite3
import time
import zlib
from enum import StrEnum
from typing import NamedTuple

from minewise.engine.board import Board
from minewise.engine.errors import MinewiseError
from minewise.engine.game import Game, game_before
from minewise.engine.metrics import Metrics, measure
from minewise.engine.record import Action, Origin, Outcome, Record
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

    @property
    def board(self) -> Board:
        return Board(self.width, self.height, self.mines)


COLUMNS = ", ".join(Summary._fields)
PLACEHOLDERS = ", ".join("?" * len(Summary._fields))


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


def summarise(game: Game, *, abandoned: bool = False) -> Summary:
    """Work out a game's columns. A loss stays as it was, whatever was undone afterwards."""
    record, board = game.record, game.board
    if game.first_loss and game.first_loss < len(game.events):
        game = game_before(record, game.first_loss)
    result = _result_of(game, abandoned=abandoned)
    if record.origin is Origin.IMPORTED and result in (Result.READY, Result.UNFINISHED):
        result = Result.ABANDONED
    # A running game is saved after every move, and nothing shows its 3BV.
    metrics = Metrics(game.time, game.clicks) if result is Result.UNFINISHED else measure(game)
    may_be_best = result is Result.WON and game.time > 0 and Action.RESUME not in game.actions_used
    return Summary(
        *(record.id, record.date, board.width, board.height, board.mines, record.logic is not None),
        *(record.origin, result, Action.PAUSE in game.actions_used, may_be_best),
        *(game.time, metrics.solved_bbbv, metrics.clicks.total, record.player),
        label=record.seed if record.origin is Origin.DAILY else record.mode,
    )


def pack(record: Record) -> bytes:
    return zlib.compress(to_line(Entry(record)).encode())


def unpack(data: bytes, game_id: str) -> Record:
    try:
        return from_line(zlib.decompress(data)).record
    except (zlib.error, TypeError, MinewiseError):
        raise DamagedGame(f"the stored game {game_id} is damaged") from None


def save(db: sqlite3.Connection, summary: Summary, record: Record, holder: str | None, tab: str) -> None:
    """Write a game, within a transaction. `holder` is the lock of the copy that has it on screen."""
    names = f"{COLUMNS}, seat, tab, saved"
    marks = f"{PLACEHOLDERS}, ?, ?, ?"
    values = (*summary, holder, tab, now_ms())
    db.execute(
        f"INSERT INTO games ({names}) VALUES ({marks}) ON CONFLICT (id) DO UPDATE SET ({names}) = ({marks})",
        values * 2,
    )
    db.execute("REPLACE INTO records SELECT number, ? FROM games WHERE id = ?", (pack(record), summary.id))


def load(db: sqlite3.Connection, game_id: str) -> Record:
    row = db.execute(
        "SELECT data FROM games LEFT JOIN records USING (number) WHERE id = ?", (game_id,)
    ).fetchone()
    if row is None:
        raise MinewiseError(f"there is no game with the id {game_id!r}")
    return unpack(row[0], game_id)


def set_holder(db: sqlite3.Connection, game_id: str, holder: str | None) -> None:
    db.execute("UPDATE games SET seat = ? WHERE id = ?", (holder, game_id))


def tab_of(db: sqlite3.Connection, game_id: str) -> str | None:
    return next((tab for (tab,) in db.execute("SELECT tab FROM games WHERE id = ?", (game_id,))), None)


def delete(db: sqlite3.Connection, game_id: str) -> None:
    db.execute("DELETE FROM games WHERE id = ?", (game_id,))


def keep_newest(db: sqlite3.Connection, most: int) -> None:
    db.execute(
        "DELETE FROM games WHERE seat IS NULL AND number NOT IN "
        "(SELECT number FROM games ORDER BY date DESC LIMIT ?)",
        (most,),
    )
