"""A player's progress: which games it is drawn from, and the analysis of those that lack one."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from minewise.coach.analysis import Analysis, analyse
from minewise.coach.drills import MAX_DRILL_CELLS
from minewise.coach.progress import Played, Progress
from minewise.engine.game import Game
from minewise.engine.record import Origin, Record
from minewise.solver.budget import Checkpoint
from minewise.storage.analyses import OWN, Source
from minewise.storage.autosaver import Autosaver
from minewise.storage.database import StorageError
from minewise.storage.games import DamagedGame, Kind, Result
from minewise.storage.statistics import Records
from minewise.storage.store import Store

USUAL_GAMES = 100
_STYLES_AT_ONCE = 100


class Selection(NamedTuple):
    """The games to add up."""

    kind: Kind
    sources: list[Source]
    last: int = USUAL_GAMES


def own_sources(imported_as: str | None) -> list[Source]:
    return OWN if imported_as is None else [*OWN, (Origin.IMPORTED, imported_as)]


class ProgressReport:
    """The selected games, as far as they are analysed. Making one blocks, and so does catching up."""

    def __init__(self, store: Store, selection: Selection) -> None:
        self._store, self.selection = store, selection
        rows = store.analysed_games(*selection)
        self._summaries = [row.summary for row in rows]
        self._analyses = {row.summary.id: row.analysis for row in rows if row.analysis}
        self.missing = [row.summary.id for row in reversed(rows) if not row.analysis]

    def catch_up(self, checkpoint: Checkpoint | None = None) -> Iterator[int]:
        """Analyse the missing games, and yield how many are done. One that is damaged is left out."""
        for done, game_id in enumerate(self.missing, 1):
            with suppress(DamagedGame):
                self._analyses[game_id] = _analyse_and_keep(
                    self._store, self._store.load(game_id), checkpoint
                )
            yield done
        self.missing = []

    @property
    def progress(self) -> Progress:
        analysed = (game for game in self._summaries if game.id in self._analyses)
        return Progress(
            [
                Played(one.result == Result.WON, one.time, one.bbbv, one.clicks, self._analyses[one.id])
                for one in analysed
            ]
        )


def analyse_finished(autosaver: Autosaver, record: Record, checkpoint: Checkpoint | None = None) -> None:
    """Analyse a game that has just ended, if it counts. A vast one waits until its progress is asked for."""
    if (record.origin, record.player) in OWN and record.board.cells <= MAX_DRILL_CELLS:
        _analyse_and_keep(autosaver.flushed_store(), record, checkpoint)


def _analyse_and_keep(store: Store, record: Record, checkpoint: Checkpoint | None) -> Analysis:
    analysis = analyse(record, checkpoint)
    with suppress(StorageError):
        store.keep_analysis(record.id, analysis)
    return analysis


def records(store: Store, kind: Kind, checkpoint: Checkpoint | None = None) -> Records:
    """The records on a kind of board. The first time, old wins are looked through for flags."""
    unknown = store.wins_of_unknown_style(kind)
    for first in range(0, len(unknown), _STYLES_AT_ONCE):
        styles = dict.fromkeys(unknown[first : first + _STYLES_AT_ONCE], False)
        for game_id in styles:
            if checkpoint:
                checkpoint()
            with suppress(DamagedGame):
                styles[game_id] = Game(store.load(game_id)).no_flag
        store.note_styles(styles)
    return store.records(kind)
