"""Runs the slow work of the progress screen in the background."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

from textual.message import Message

from minewise.engine.record import Record
from minewise.features.progress.findings import Progress
from minewise.features.progress.improvement import describe_improvement
from minewise.features.progress.report import ProgressReport, Selection, own_sources
from minewise.features.progress.target import parse_time
from minewise.session.new_game import today
from minewise.solver.budget import Checkpoint
from minewise.storage.games import Kind
from minewise.storage.metrics_cache import Period
from minewise.storage.settings import TARGETS, Settings
from minewise.storage.statistics import BestGame, Records, Statistics
from minewise.storage.store import Store
from minewise.ui.messages import Post
from minewise.ui.runtime.jobs import Jobs


@dataclass
class ChoicesFound(Message, bubble=False):
    """The choices for the screen's filters."""

    kinds: list[Kind]
    """The current game's kind of board, followed by the other kinds that have been played."""
    players: list[str]
    """The player names that occur in imported replays."""


@dataclass
class MetricsComputed(Message, bubble=False):
    """Of the `missing` games that had no cached metrics, `done` have now been analysed."""

    done: int
    missing: int


@dataclass
class ProgressReady(Message, bubble=False):
    """The totals and findings for the selected games are ready."""

    progress: Progress


@dataclass
class RecordsReady(Message, bubble=False):
    """The statistics, and the records on the selected kind of board, are ready."""

    statistics: Statistics
    records: Records
    history: list[BestGame]
    """The games that were each the best when they were played."""


@dataclass
class DaysReady(Message, bubble=False):
    """The whole history of the selected kind of board, day by day, and its best times are ready."""

    days: list[Period]
    improvement: str
    best: list[BestGame]


class ProgressController:
    """Reads and analyses games in background jobs, and posts the results as messages."""

    def __init__(
        self,
        current_kind: Kind,
        get_store: Callable[[], Store],
        get_settings: Callable[[], Settings],
        set_settings: Callable[[dict[str, Any]], None],
        jobs: Jobs,
        post: Post,
    ) -> None:
        """Set up the controller. `get_store` may block, so it is only called from jobs."""
        self._current_kind = current_kind
        self._get_store = get_store
        self._get_settings = get_settings
        self._set_settings = set_settings
        self._jobs = jobs
        self._post = post

    @property
    def imported_as(self) -> str | None:
        """The name under which imported replays count as the player's own, if any."""
        return self._get_settings().imported_as

    def load_choices(self) -> None:
        """Start looking up what the screen's filters can offer, and then post ChoicesFound."""
        sources = own_sources(self.imported_as)

        def load(checkpoint: Checkpoint) -> ChoicesFound:
            store = self._get_store()
            kinds = dict.fromkeys([self._current_kind, *store.kinds_played(sources)])
            return ChoicesFound(list(kinds), store.imported_players())

        self._jobs.start("choices", load, self._post)

    def claim_imports(self, player: str | None) -> None:
        """Count the replays imported under a name as the player's own. With None, count no imports."""
        self._set_settings({"imported_as": player})
        self.load_choices()

    def load_progress(self, kind: Kind, last: int) -> None:
        """Start summing up the `last` most recent games of a kind, and then post ProgressReady.

        Games without cached metrics are analysed first, and MetricsComputed is posted for each.
        """
        selection = Selection(kind, own_sources(self.imported_as), last)
        self._jobs.start("progress", partial(self._compute_progress, selection), self._post)

    def _compute_progress(self, selection: Selection, checkpoint: Checkpoint) -> ProgressReady:
        report = ProgressReport(self._get_store(), selection)
        missing = len(report.missing)
        if missing:
            self._post(MetricsComputed(0, missing))
        for done in report.compute_missing_metrics(checkpoint):
            checkpoint()
            self._post(MetricsComputed(done, missing))
        return ProgressReady(report.progress)

    def load_days(self, kind: Kind) -> None:
        """Start reading the whole history of a kind of board, and then post DaysReady."""
        sources = own_sources(self.imported_as)

        def load(checkpoint: Checkpoint) -> DaysReady:
            store = self._get_store()
            days = store.days_played(kind, sources)
            return DaysReady(days, describe_improvement(days), store.best_games(kind))

        self._jobs.start("days", load, self._post)

    def open_game(self, game_id: str, show: Callable[[Record], object]) -> None:
        """Load a stored game, and pass it to `show`."""
        self._jobs.start("game", lambda _: self._get_store().load(game_id), show)

    def target(self, kind: Kind) -> int:
        """Return the time to reach on a kind of board, or 0 if there is none."""
        return self._get_settings().targets.get(kind.key, 0)

    def set_target(self, kind: Kind, text: str) -> None:
        """Save a typed time as the one to reach. Raise Refused if it is no time."""
        self._set_settings({TARGETS + kind.key: parse_time(text)})

    def load_records(self, kind: Kind) -> None:
        """Start reading the statistics and the records for a kind of board, and then post RecordsReady."""

        def load(checkpoint: Checkpoint) -> RecordsReady:
            store = self._get_store()
            return RecordsReady(store.statistics(today()), store.records(kind), store.record_history(kind))

        self._jobs.start("records", load, self._post)
