"""The ghost: two slim bars that compare the player's progress with a pace. They show no cell."""

from collections.abc import Callable

from textual.content import Content

from minewise.engine.pace import Pace, share_open
from minewise.engine.record import Record
from minewise.session.player_session import PlayerSession
from minewise.session.state import Snapshot, State
from minewise.storage.games import Kind
from minewise.ui.runtime.jobs import Jobs

_MAX_WIDTH = 78
_MAX_NAME = 12
_RACING = (State.RUNNING, State.DECIDING, State.WAITING)


class Ghost:
    """Follows the pace to beat: a challenger's, or by a setting that of the player's own best time."""

    def __init__(self, session: PlayerSession, jobs: Jobs, on_loaded: Callable[[], object]) -> None:
        self._session = session
        self._jobs = jobs
        self._on_loaded = on_loaded
        self._pace: Pace | None = None

    def start(self, header: Record) -> None:
        """Take the pace to beat in a game. The player's own best is loaded in the background."""
        self._jobs.cancel("ghost")
        self._pace = header.rival
        if self._pace is None and self._session.settings.race_best:
            self._jobs.start("ghost", lambda _: self._session.best_pace(Kind.of(header)), self._take)

    def _take(self, pace: Pace | None) -> None:
        self._pace = pace
        self._on_loaded()

    def bars(self, snapshot: Snapshot, width: int) -> Content:
        """Return the rival's bar above the player's, or nothing unless a race is running."""
        if self._pace is None or snapshot.state not in _RACING or snapshot.assisted:
            return Content()
        rival = self._pace.share_at(snapshot.clock_ms)
        own = share_open(snapshot.view.board, snapshot.faces)
        name = Content(self._pace.name.replace(" ", "\xa0")).truncate(_MAX_NAME, ellipsis=True)
        name_width = max(3, name.cell_length)
        length = max(1, min(width, _MAX_WIDTH) - name_width - 6)

        def bar(label: Content, share: float, colour: str) -> Content:
            filled = int(share * length)
            track = ("━" * filled, colour), ("·" * (length - filled), "$faint")
            percent = f"{int(100 * share)}%".rjust(5, "\xa0")
            return Content.assemble(label, "\xa0" * (name_width + 1 - label.cell_length), *track, percent)

        return bar(name, rival, "$warning") + "\n" + bar(Content("You"), own, "$accent")
