"""The screen that replays a recorded game and shows the coach's review of each move."""

import time
from collections.abc import Callable
from functools import partial

from textual.app import ComposeResult
from textual.content import Content
from textual.screen import Screen

from minewise.coach.annotation import Annotation
from minewise.coach.review import Review, review
from minewise.coach.words import counted, guessing_name
from minewise.display import help_text
from minewise.display.game_statistics import Statistic
from minewise.engine.game import Game
from minewise.engine.partial_position import PartialPosition
from minewise.engine.record import Record
from minewise.features.review.replay import Replay
from minewise.features.review.review_text import (
    describe_speed,
    describe_step,
    moment_lines,
    review_statistics,
)
from minewise.features.review.timeline import Timeline
from minewise.session.player_session import PlayerSession
from minewise.session.policy import Question
from minewise.session.share_options import Shareable
from minewise.ui import keymap, messages
from minewise.ui.base_screen import BaseScreen, stylesheet_path
from minewise.ui.keymap import footer
from minewise.ui.odds_controller import OddsController
from minewise.ui.widgets.board_view import BoardView
from minewise.ui.widgets.grid import BoardGrid
from minewise.ui.widgets.key_bar import KeyBar
from minewise.ui.widgets.notice_panel import Notice, format_statistics
from minewise.ui.widgets.side_panel import SidePanel

# A click on "speed" cycles through all the speeds, since the footer has no button for slowing down.
_SPEED_KEY = footer(faster="speed")[0]._replace(action="speed(0)")
_STEP_KEYS = (*footer(step_back="back", step_on="next"), _SPEED_KEY)
_COMMON_KEYS = footer(help="help", back="exit")
_REVIEW_KEYS = (
    *footer(next_mistake="moment", step_on="next"),
    _SPEED_KEY,
    *footer(try_again="retry", share="share"),
)
_REVIEW_BUTTONS = (
    *footer(next_mistake="moment"),
    *_STEP_KEYS,
    *footer(zini="ZiNi", try_again="retry", odds="odds", share="share"),
)
"""The footer on a touch screen, which has no other way to these commands."""


class ReviewScreen(BaseScreen):
    """Shows a recorded game just before one of its events, with the cursor on that event's cell."""

    CSS_PATH = stylesheet_path("replay")
    BINDINGS = keymap.REPLAY
    ABOUT = {"Review": help_text.REPLAY}

    def __init__(
        self,
        replay: Replay,
        confirm_leaving: Callable[[Question, bool], None],
        *,
        playing: bool = False,
        is_zini: bool = False,
    ) -> None:
        """Create a screen that plays from the start if `playing`, or else opens at the most important move.

        `confirm_leaving` raises NeedsConfirmation if trying again would abandon a game in progress.
        `is_zini` means that the replay shows the ZiNi algorithm's clicks, which are not reviewed.
        """
        super().__init__()
        self._replay = replay
        self._confirm_leaving = confirm_leaving
        self._is_zini = is_zini
        if not playing:
            self._replay.jump(self._replay.most_important_index)
        self._replay.playing = playing
        self._may_auto_jump = not playing
        """True until the first input. Until then, the finished review jumps to the most important move."""
        self._statistics: list[Statistic] = []
        self._timeline = Timeline(self._replay.shares())
        self._key_bar = KeyBar()
        self.grid: BoardGrid = BoardGrid()
        self._side_panel = SidePanel("This game")
        self.board = BoardView(
            self._timeline, self.grid, self.notices, self._side_panel, Notice.ODDS_HEADLINE
        )
        self._odds = OddsController(self.jobs, self.post_message)
        self._shows_odds = False
        self._pending_moment_direction = 0
        """1 or -1 if the player asked for the next or previous key moment before the review was ready."""
        self._last_frame = time.monotonic()

    def replaces(self, other: Screen[object]) -> bool:
        """Return False, so that ZiNi's replay opens on top of the review instead of closing it."""
        return False

    def compose(self) -> ComposeResult:
        yield from (self.board, self._key_bar)

    def on_mount(self) -> None:
        record = self._replay.record
        self.board.show_board(record.board, self._replay.faces, record.board.centre)
        self._frame_timer = self.set_interval(1 / 30, self._advance_frame, pause=True)
        if self._is_zini:
            self._side_panel.show([(Content.styled(help_text.ZINI, "$faint"), "")])
        else:
            self.jobs.start("review", partial(review, record), self._show_review, lambda error: self._show())
        self._show()

    def begin_press(self) -> None:
        super().begin_press()
        self._may_auto_jump = False

    def _show_review(self, found: Review) -> None:
        """Show the statistics, grades and key moments once the background review has finished."""
        replay = self._replay
        self._statistics = review_statistics(found)
        replay.add_review(found)
        self._timeline.grades = {move.index: move.judgement.grade for move in found.moves}
        moments = [(Content.from_markup(line), f"jump({index})") for index, line in moment_lines(replay)]
        heading = Content.styled("Key moments" if moments else "No key moments.", "$faint")
        self._side_panel.show([(format_statistics(self._statistics), ""), (heading, ""), *moments])
        if self._pending_moment_direction:
            self.action_moment(self._pending_moment_direction)
        elif self._may_auto_jump:
            self.action_jump(replay.most_important_index)
        else:
            self._show()

    def _show(self) -> None:
        """Update the screen for the replay's current position, and start computing the coach's comment."""
        replay = self._replay
        self.board.guessing = replay.guessing
        self.board.show_faces(replay.faces)
        if replay.upcoming and replay.upcoming.cell is not None:
            self.board.move_cursor(replay.upcoming.cell)
        else:
            self.grid.cursor = None
        self.grid.rulers = not replay.playing
        self._pending_moment_direction = 0
        self._show_clock()
        review_keys = _REVIEW_BUTTONS if self.controls.touch else _REVIEW_KEYS
        other_keys = (_STEP_KEYS if self._is_zini else review_keys) + _COMMON_KEYS
        self._key_bar.keys = footer(playback="stop" if replay.playing else "play") + other_keys
        if replay.playing:
            self._frame_timer.resume()
        else:
            self._frame_timer.pause()
        self._odds.follow(replay.view if self._shows_odds else None)
        self._show_annotation(None)
        self.jobs.cancel("annotation")
        if not self._is_zini and (commentary := replay.commentary()):
            self.jobs.start("annotation", commentary, self._show_annotation)

    def _show_clock(self) -> None:
        replay = self._replay
        self._timeline.show(replay.index, replay.clock_ms, replay.length_ms, replay.speed, replay.flags_left)

    def _show_annotation(self, annotation: Annotation | None) -> None:
        # If there is no room for the side panel, its statistics appear at the end of the game instead.
        needs_statistics = self._replay.upcoming is None and not self._side_panel.display
        statistics = self._statistics if needs_statistics else ()
        self.board.show_annotation(self._headline(), annotation, figures=statistics)

    def _headline(self) -> Content:
        replay = self._replay
        found = replay.review
        record = replay.record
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

    def _advance_frame(self) -> None:
        """Advance the playback by the time since the last frame. Redraw the board only if it has changed."""
        now = time.monotonic()
        elapsed = now - self._last_frame
        self._last_frame = now
        replay = self._replay
        if not replay.playing:
            return
        previous_index = replay.index
        replay.advance(elapsed)
        self._show_clock()
        if replay.index != previous_index or not replay.playing:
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

    def action_walk(self, direction: int) -> None:
        self._replay.step(direction)
        self._show()

    def action_leap(self, share: float) -> None:
        self._replay.leap(share)
        self._show()

    def action_speed(self, direction: int) -> None:
        self._replay.change_speed(direction)
        self._show()

    def action_moment(self, direction: int) -> None:
        if self._replay.review is None and not self._is_zini:
            self._pending_moment_direction = direction
            return
        with self.attempt():
            self._replay.next_moment(direction)
        self._show()

    def action_analyse(self) -> None:
        position = PartialPosition.of(self._replay.view)
        self.post_message(messages.ScreenRequested("analysis", document=position, is_from_a_game=True))

    def action_zini(self) -> None:
        def watch(record: Record) -> None:
            if self.is_active:
                self.post_message(
                    messages.ScreenRequested("review", record=record, playing=True, is_zini=True)
                )

        if not self._is_zini:
            self.jobs.start("zini", self._replay.zini_record, watch)

    def action_odds(self) -> None:
        self._shows_odds = not self._shows_odds
        self._show()

    def action_try_again(self) -> None:
        with self.attempt("try_again") as confirmed:
            self._confirm_leaving(Question.OTHER_GAME, confirmed)
            self.post_message(messages.GameRequested(self._replay.try_again()))

    def action_share(self, option: str = "") -> None:
        replay = self._replay
        subject = Shareable(Game(replay.record), was_played=not self._is_zini, position=replay.record_so_far)
        self.post_message(messages.ShareRequested(subject, option))


def open_review(
    session: PlayerSession, record: Record, *, playing: bool = False, is_zini: bool = False
) -> ReviewScreen:
    """Return a screen that replays and reviews a recorded game."""
    return ReviewScreen(Replay(record), session.confirm_leaving, playing=playing, is_zini=is_zini)
