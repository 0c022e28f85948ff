"""The replay viewer, with the coach's review."""

import time
from functools import partial

from textual.app import ComposeResult
from textual.content import Content
from textual.screen import Screen

from minewise.coach.annotation import Annotation
from minewise.coach.review import Review, review
from minewise.coach.words import counted, guessing_name
from minewise.display import help_text
from minewise.display.figures import Statistic
from minewise.engine.partial_position import PartialPosition
from minewise.engine.record import Record
from minewise.features.review.replay import Replay
from minewise.features.review.review_text import describe_speed, describe_step, moment_lines, review_figures
from minewise.features.review.timeline import Timeline
from minewise.session.player_session import PlayerSession
from minewise.session.policy import Question
from minewise.ui import keymap, messages
from minewise.ui.base_screen import BaseScreen, stylesheet_path
from minewise.ui.keymap import footer
from minewise.ui.odds_controller import OddsController
from minewise.ui.widgets.board_view import BoardView
from minewise.ui.widgets.grid import BoardGrid
from minewise.ui.widgets.key_bar import KeyBar
from minewise.ui.widgets.notice_panel import Notice, figure_table
from minewise.ui.widgets.side_panel import SidePanel

_STEPS = (*footer(step_back="back", step_on="on"), footer(faster="speed")[0]._replace(action="speed(0)"))
_LAST = footer(help="help", back="exit")
_FOOTER = (
    *footer(next_mistake="moment"),
    *_STEPS,
    *footer(zini="ZiNi", try_again="try", odds="odds"),
    *_LAST,
)


class ReviewScreen(BaseScreen):
    """A recorded game as it stood before an event, with the cursor where that event is about to fall."""

    CSS_PATH = stylesheet_path("replay")
    BINDINGS = keymap.REPLAY
    ABOUT = {"Review": help_text.REPLAY}

    def __init__(
        self, session: PlayerSession, record: Record, *, playing: bool = False, is_zini: bool = False
    ) -> None:
        super().__init__()
        self._is_zini = is_zini
        self._replay = Replay(record)
        self._session = session
        if not playing:
            self._replay.jump(self._replay.what_matters)
        self._replay.playing = playing
        self._untouched = not playing
        self._figures: list[Statistic] = []
        self._timeline = Timeline(self._replay.shares())
        self._key_bar = KeyBar()
        self.grid: BoardGrid = BoardGrid()
        self._aside = SidePanel("This game")
        self.board = BoardView(self._timeline, self.grid, self.notices, self._aside, Notice.ODDS_ALONE)
        self._odds = OddsController(self.jobs, self.post_message)
        self._odds_wanted = False
        self._moment_wanted = 0
        """The way to the key moment that was asked for before the review came."""
        self._last_frame = time.monotonic()

    def replaces(self, other: Screen[object]) -> bool:
        """Keep the review below, since ZiNi's replay opens on top of it."""
        return False

    def compose(self) -> ComposeResult:
        yield from (self.board, self._key_bar)

    def on_mount(self) -> None:
        record = self._replay.record
        self.board.show_board(record.board, self._replay.faces, record.board.centre)
        self._frames = self.set_interval(1 / 30, self._on_frame, pause=True)
        if self._is_zini:
            self._aside.show([(Content.styled(help_text.ZINI, "$faint"), "")])
        else:
            self.jobs.start("review", partial(review, record), self._reviewed, lambda error: self._show())
        self._show()

    def begin_press(self) -> None:
        super().begin_press()
        self._untouched = False

    def _reviewed(self, found: Review) -> None:
        replay = self._replay
        self._figures = review_figures(found)
        replay.add_review(found)
        self._timeline.grades = {move.index: move.judgement.grade for move in found.moves}
        moments = [(Content.from_markup(line), f"jump({index})") for index, line in moment_lines(replay)]
        heading = Content.styled("Key moments" if moments else "No key moment.", "$faint")
        self._aside.show([(figure_table(self._figures), ""), (heading, ""), *moments])
        if self._moment_wanted:
            self.action_moment(self._moment_wanted)
        elif self._untouched:
            self.action_jump(replay.what_matters)
        else:
            self._show()

    def _show(self) -> None:
        replay = self._replay
        self.board.guessing = replay.guessing
        self.board.show_faces(replay.faces)
        if replay.upcoming and replay.upcoming.cell is not None:
            self.board.move_cursor(replay.upcoming.cell)
        else:
            self.grid.cursor = None
        self.grid.rulers = not replay.playing
        self._moment_wanted = 0
        self._show_clock()
        others = _STEPS + _LAST if self._is_zini else _FOOTER
        self._key_bar.keys = footer(playback="stop" if replay.playing else "play") + others
        (self._frames.resume if replay.playing else self._frames.pause)()
        self._odds.follow(replay.view if self._odds_wanted else None)
        self._show_annotation(None)
        self.jobs.cancel("remark")
        if not self._is_zini and (commentary := replay.commentary()):
            self.jobs.start("remark", commentary, self._show_annotation)

    def _show_clock(self) -> None:
        replay = self._replay
        self._timeline.show(replay.index, replay.clock_ms, replay.length_ms, replay.speed, replay.flags_left)

    def _show_annotation(self, annotation: Annotation | None) -> None:
        at_end = self._replay.upcoming is None and not self._aside.display
        self.board.show_annotation(self._headline(), annotation, figures=self._figures if at_end else ())

    def _headline(self) -> Content:
        replay = self._replay
        found = self._replay.review
        record = self._replay.record
        if self._is_zini:
            return Content.from_markup(
                f"[b]ZiNi[/]  {replay.index} of {counted(len(replay.events), 'click')}"
            )
        if found is None:
            return Content.styled("Reviewing..." if self.jobs.is_running("review") else "No review", "$faint")
        if replay.upcoming is None:
            return Content.assemble(
                (found.outcome.title(), "bold"), f" after {found.metrics.time / 1000:.3f} s"
            )
        names = record.board.name, guessing_name(record.guessing), record.player[:20], record.mode[:20]
        title = Content.styled(", ".join(filter(None, names)), "bold")
        if replay.playing:
            return title + Content.from_markup(f"  {describe_speed(replay)}")
        if replay.shows_summary:
            return title + f"  {counted(len(found.moves), 'move')}: {found.tally() or 'none'}"
        return Content.from_markup(describe_step(replay, found))

    def _on_frame(self) -> None:
        replay = self._replay
        index = self._replay.index
        before = self._last_frame
        self._last_frame = time.monotonic()
        if replay.playing:
            replay.advance(self._last_frame - before)
            self._show_clock()
            if replay.index != index or not replay.playing:
                self._show()

    def on_odds_ready(self, message: messages.OddsReady) -> None:
        self.board.show_odds(message.odds, wanted=message.wanted)

    def on_screen_suspend(self) -> None:
        if self._replay.playing:
            self.action_playback()

    def on_timeline_jumped(self, message: Timeline.Jumped) -> None:
        self.action_jump(message.index)

    def action_jump(self, index: int) -> None:
        self._replay.jump(index)
        self._show()

    def action_playback(self) -> None:
        self._last_frame = time.monotonic()
        self._replay.toggle_playback()
        self._show()

    def action_walk(self, way: int) -> None:
        self._replay.step(way)
        self._show()

    def action_leap(self, share: float) -> None:
        self._replay.leap(share)
        self._show()

    def action_speed(self, way: int) -> None:
        self._replay.change_speed(way)
        self._show()

    def action_moment(self, way: int) -> None:
        if self._replay.review is None and not self._is_zini:
            self._moment_wanted = way
            return
        with self.attempt():
            self._replay.next_moment(way)
        self._show()

    def action_analyse(self) -> None:
        self.post_message(
            messages.ScreenRequested(
                "analysis", document=PartialPosition.of(self._replay.view), is_from_a_game=True
            )
        )

    def action_zini(self) -> None:
        def watch(record: Record) -> None:
            if self.is_active:
                self.post_message(
                    messages.ScreenRequested("review", record=record, playing=True, is_zini=True)
                )

        if not self._is_zini:
            self.jobs.start("zini", self._replay.zini_record, watch)

    def action_odds(self) -> None:
        self._odds_wanted = not self._odds_wanted
        self._show()

    def action_try_again(self) -> None:
        with self.attempt("try_again") as confirmed:
            self._session.confirm_leaving(Question.OTHER_GAME, confirmed)
            self.post_message(messages.GameRequested(self._replay.try_again()))

    def action_share(self, what: messages.Shared) -> None:
        record = self._replay.record_so_far if what == "position" else self._replay.record
        self.post_message(messages.ShareRequested(what, record))
