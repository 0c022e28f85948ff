"""The slow work behind the progress screen."""

from dataclasses import dataclass, replace
from functools import partial

from textual.message import Message

from minewise.features.progress.findings import Progress
from minewise.features.progress.report import ProgressReport, Selection, own_sources
from minewise.session.new_game import today
from minewise.session.player_session import PlayerSession
from minewise.solver.budget import Checkpoint
from minewise.storage.games import Kind
from minewise.storage.statistics import Records, Statistics
from minewise.ui.messages import Post
from minewise.ui.runtime.jobs import Jobs


@dataclass
class ChoicesFound(Message, bubble=False):
    """The kinds of board that have games, the one in play first, and the names in imported replays."""

    kinds: list[Kind]
    players: list[str]


@dataclass
class CaughtUp(Message, bubble=False):
    """So many of the games that lacked an analysis have one now."""

    done: int
    missing: int


@dataclass
class ProgressReady(Message, bubble=False):
    """All the selected games are added up."""

    progress: Progress


@dataclass
class RecordsReady(Message, bubble=False):
    """The statistics, and the further records on the selected kind of board."""

    statistics: Statistics
    records: Records


class ProgressController:
    """Reads and analyses games in jobs, and posts what it finds."""

    def __init__(self, session: PlayerSession, jobs: Jobs, post: Post) -> None:
        self._session = session
        self._jobs = jobs
        self._post = post

    def find_choices(self) -> None:
        session = self._session
        in_play = Kind.of(session.current_kind)
        sources = own_sources(session.settings.imported_as)

        def find(checkpoint: Checkpoint) -> ChoicesFound:
            store = session.autosaver.flushed_store()
            return ChoicesFound(
                list(dict.fromkeys([in_play, *store.kinds_played(sources)])), store.imported_players()
            )

        self._jobs.start("choices", find, self._post)

    def claim_imports(self, player: str | None) -> None:
        """Count the imported games of a name as the player's own, or with None nobody's."""
        self._session.autosaver.save_settings(replace(self._session.settings, imported_as=player))
        self.find_choices()

    def add_up(self, kind: Kind, last: int) -> None:
        selection = Selection(kind, own_sources(self._session.settings.imported_as), last)
        self._jobs.start("progress", partial(self._add_up, selection), self._post)

    def _add_up(self, selection: Selection, checkpoint: Checkpoint) -> ProgressReady:
        report = ProgressReport(self._session.autosaver.flushed_store(), selection)
        if missing := len(report.missing):
            self._post(CaughtUp(0, missing))
        for done in report.catch_up(checkpoint):
            checkpoint()
            self._post(CaughtUp(done, missing))
        return ProgressReady(report.progress)

    def find_records(self, kind: Kind) -> None:
        def find(checkpoint: Checkpoint) -> RecordsReady:
            store = self._session.autosaver.flushed_store()
            return RecordsReady(store.statistics(today()), store.records(kind))

        self._jobs.start("records", find, self._post)
