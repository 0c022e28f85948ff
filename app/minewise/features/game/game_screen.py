"""The game: a status bar, the grid and the new-game dialog, bound to the session through messages.

A click goes from the grid to `on_board_grid_button_released`, the controller, the session and the engine.
It comes back as BoardChanged, to `on_board_changed` and the cell buttons.
"""

from __future__ import annotations

from textual import on
from textual.app import ComposeResult
from textual.content import Content
from textual.timer import Timer
from textual.widgets import Input

from minewise.coach.words import guessing_name, sentence
from minewise.display import help_text
from minewise.display.storage_messages import describe
from minewise.engine.errors import MoveError
from minewise.engine.partial_position import PartialPosition
from minewise.engine.record import Action, Outcome
from minewise.features.game import game_text
from minewise.features.game.coach_controller import CoachController
from minewise.features.game.game_controller import GameController
from minewise.features.game.game_messages import AnnotationReady, BoardChanged, GameStarted
from minewise.features.game.game_result import GameResult
from minewise.features.game.move_prompt import MovePrompt
from minewise.features.game.session_panel import session_lines
from minewise.features.game.status_bar import Face, StatusBar
from minewise.session.player_session import PlayerSession
from minewise.session.state import Snapshot, State
from minewise.storage.events import NotSaving, SavingAgain, StorageEvent
from minewise.ui import keymap, messages
from minewise.ui.base_screen import BaseScreen
from minewise.ui.keymap import footer
from minewise.ui.odds_controller import OddsController
from minewise.ui.widgets.board_view import BoardView
from minewise.ui.widgets.grid import BoardGrid
from minewise.ui.widgets.key_bar import KeyBar
from minewise.ui.widgets.notice_panel import Notice
from minewise.ui.widgets.side_panel import SidePanel
from minewise.ui.widgets.span_bar import SpanBar

_LAST = footer(palette="commands", help="help", quit="quit")
_PLAYING = footer(menu="menu", new_game="new", new_board="restart", hint="hint", odds="odds", undo="undo")
_PLAYING += footer(pause="pause") + _LAST
_NEXT = footer(menu="menu", open="next")
_DEAL_FAILED = footer(accept_ordinary="ordinary", new_game="new", cancel="cancel")
_MOODS = {Outcome.WON: Face.WON, Outcome.LOST: Face.LOST}


class GameScreen(BaseScreen):
    """The screen on which the sitting's game is played."""

    BINDINGS = keymap.GAME
    ABOUT = {
        "Play": f"{help_text.RULES_OF_PLAY}<<\n\n{help_text.MOUSE}|>>\n\n{help_text.GUESSING_RULES}",
        "Coach": help_text.COACH,
    }

    def __init__(self, session: PlayerSession) -> None:
        super().__init__()
        self._session = session
        self.status_bar = StatusBar()
        self.key_bar = KeyBar()
        self.grid: BoardGrid = BoardGrid()
        self._aside = SidePanel("This sitting")
        self.board = BoardView(self.status_bar, self.grid, self.notices, self._aside)
        self._game = GameController(session, self.jobs, self.post_message)
        self._coach = CoachController(session, self.jobs, self.post_message, self.controls)
        self._odds = OddsController(self.jobs, self.post_message)
        self._newcomer = session.is_newcomer()
        self._first_game = True
        self._no_move_yet = True
        self._prompt: Input | None = None
        self._timer: Timer | None = None
        self._game.report()  # Now, so that the first frame has the board.

    def compose(self) -> ComposeResult:
        yield self.board
        yield self.key_bar

    def action_new_game(self) -> None:
        self.action_show("new_game")

    # From the grid and the keys to the session

    def on_board_grid_button_pressed(self, message: BoardGrid.ButtonPressed) -> None:
        message.stop()
        self._close_prompt()
        with self.attempt():
            self._game.press(message.button, message.cell, ctrl=message.ctrl)

    def on_board_grid_button_released(self, message: BoardGrid.ButtonReleased) -> None:
        message.stop()
        with self.attempt():
            self._game.release(message.button, message.cell)

    def on_board_grid_pointer_moved(self, message: BoardGrid.PointerMoved) -> None:
        self._game.point_at(message.cell)
        self._show_place()

    def action_step(self, down: int, right: int) -> None:
        self.board.step(down, right)
        self._show_place()

    def action_next_cell(self, way: int) -> None:
        self.board.next_cell(way)
        self._show_place()

    def action_play(self, action: str) -> None:
        if self.board.confirm_current_cell() or self._session.active_game.state is State.OVER:
            with self.attempt():
                self._game.play_key(Action(action), self.board.current_cell)

    def action_flag_mode(self) -> None:
        self.status_bar.flag_mode = self._game.flag_mode = not self._game.flag_mode

    def action_hint(self) -> None:
        with self.attempt("hint") as confirmed, self._game.command() as (active_game, now):
            active_game.ask_hint(now, confirmed=confirmed)

    def action_odds(self) -> None:
        with self.attempt("odds") as confirmed, self._game.command() as (active_game, now):
            active_game.toggle_odds(now, confirmed=confirmed)

    def action_undo(self) -> None:
        with self.attempt("undo") as confirmed, self._game.command() as (active_game, now):
            active_game.undo(now, confirmed=confirmed)

    def action_pause(self) -> None:
        with self._game.command() as (active_game, now):
            active_game.toggle_pause(now)

    def action_new_board(self) -> None:
        with self.attempt("new_board") as confirmed, self._game.command() as (_, now):
            self._session.new_board(now, confirmed=confirmed)

    def action_restart(self) -> None:
        with self._game.command() as (_, now):
            self._session.new_board(now, confirmed=True)

    def action_retry(self) -> None:
        with self.attempt("retry") as confirmed, self._game.command() as (_, now):
            self._session.retry(now, confirmed=confirmed)

    def action_accept_ordinary(self) -> None:
        with self._game.command() as (active_game, now):
            active_game.accept_ordinary(now)

    def action_cancel(self) -> None:
        self._close_prompt()
        self.notices.clear(Notice.TROUBLE)
        with self._game.command() as (active_game, _):
            active_game.cancel_dealing()
            active_game.dismiss_hint()

    def on_screen_suspend(self) -> None:
        self._close_prompt()
        self._game.auto_pause()

    def on_screen_resume(self) -> None:
        if self.is_active:
            with self._game.command() as (active_game, now):
                active_game.auto_resume(now)
            self._show_session()

    def on_session_changed(self) -> None:
        self._close_prompt()
        self._game.report()
        if self.controls.touch:
            self.grid.cursor = None

    # From the session to the widgets

    def on_game_started(self, message: GameStarted) -> None:
        game = message.active_game.game
        cells = message.active_game.last_cell if game.started else game.header.start, game.board.centre
        self._close_prompt()
        self.board.show_board(game.board, game.faces, next(cell for cell in cells if cell is not None))
        self.status_bar.title = game.board.name
        self._show_session()

    def on_board_changed(self, message: BoardChanged) -> None:
        now = message.snapshot
        status_bar = self.status_bar
        self.board.show_faces(now.faces)
        self.grid.pressed = message.pressed
        self.grid.start = now.start
        status_bar.guessing = now.guessing if now.fell_back else guessing_name(now.guessing)
        status_bar.notes = now.label or game_text.ROLE_LABELS.get(self._session.limits.role, "")
        status_bar.flags_left = now.flags_left
        self.board.guessing = now.guessing
        status_bar.seconds = now.clock_ms // 1000
        status_bar.mood = _MOODS.get(now.outcome, Face.TENSE if message.pressed else Face.CALM)
        self._newcomer = self._newcomer and now.outcome is not Outcome.WON
        self.key_bar.keys = self._footer(now)
        self._show_place()
        self._show_state(now)
        self._coach.follow(now)
        self._odds.follow(now.view if now.odds_shown else None)

    def on_game_ended(self, message: messages.GameEnded) -> None:
        self.notices.clear(Notice.TROUBLE)
        self._coach.sum_up(message.active_game)

    def on_annotation_ready(self, message: AnnotationReady) -> None:
        if ending := message.ending:
            self.board.show_annotation(
                message.headline, message.annotation, ending.comparison, ending.figures
            )
            self._show_session()
        else:
            self.board.show_annotation(message.headline, message.annotation)
        self.grid.rulers = bool(self._prompt or self.grid.highlights)
        if message.cursor is not None:
            self.board.move_cursor(message.cursor)
            self._show_place()

    def on_odds_ready(self, message: messages.OddsReady) -> None:
        self.board.show_odds(message.odds, wanted=message.wanted)

    def _footer(self, now: Snapshot) -> tuple[keymap.KeyHint, ...]:
        if now.state is not State.OVER:
            return _DEAL_FAILED if now.state is State.DEAL_FAILED else _PLAYING
        again = footer(review="review", retry="retry", new_game="new")
        if (now.label, now.outcome) == ("daily", Outcome.WON):
            return _NEXT + footer(share_result="copy result") + again + _LAST
        if self._newcomer:
            return _NEXT + footer(undo="undo", drills="course") + again + _LAST
        undo = footer(undo="undo") if now.outcome is Outcome.LOST else ()
        return _NEXT + again[:1] + undo + again[1:] + footer(drills="drills", statistics="progress") + _LAST

    def _show_place(self) -> None:
        self.status_bar.place = self.grid.board.place(self.board.current_cell)

    def _show_session(self) -> None:
        lines = session_lines(self._session.games, self._coach.ending)
        self._aside.show([(Content.from_markup(line), "") for line in lines])

    def show_storage_event(self, storage_event: StorageEvent) -> None:
        if isinstance(storage_event, NotSaving | SavingAgain):
            self.status_bar.unsaved = lasting = isinstance(storage_event, NotSaving)
            self.notices.show(Notice.NOT_SAVING, text=describe(storage_event) if lasting else "")
        else:
            self.notices.append(Notice.TROUBLE, describe(storage_event))

    def _show_state(self, now: Snapshot) -> None:
        """Say what the state asks of the player, and look again when time alone will have changed it."""
        headline, text = game_text.describe_state(now)
        self._no_move_yet = self._no_move_yet and now.state in (State.READY, State.WAITING, State.PAUSED)
        self._first_game = self._first_game and now.state is State.READY
        tip = game_text.tip(now, first_game=self._first_game, newcomer=self._newcomer)
        if self._no_move_yet:
            notes = game_text.launch_notes(self._session.limits.role, self._session.waiting_at_launch)
            tip = "\n".join(filter(None, [*notes, tip]))
        if now.state is State.WAITING and tip:  # Its text would otherwise hide the tip.
            text = f"{text}\n{self.controls.plain(tip)}"
        self.notices.show(Notice.STATE, self.controls.markup(headline), text)
        self.notices.show(Notice.TIP, text=self.controls.plain(tip))
        self.notices.show(Notice.IDLE, text=self.controls.plain(game_text.idle_coach(now)))
        if now.state in (State.RUNNING, State.DEALING, State.DECIDING) and self._timer is None:
            next_second = (1002 - now.clock_ms % 1000) / 1000
            delay = next_second if now.state is State.RUNNING else game_text.QUIET_WAIT_S + 0.01
            self._timer = self.set_timer(delay, self._on_timer)

    def _on_timer(self) -> None:
        self._timer = None
        self._game.report()

    # Typed moves

    def action_type_move(self) -> None:
        with self._game.command() as (active_game, now):
            if active_game.state is not State.OVER and self._prompt is None:
                active_game.resume(now)
                self._prompt = MovePrompt()
                self.grid.rulers = True
                self.board.lay_over_notices(self._prompt)
                self.notices.show(Notice.PROMPT, text=self.controls.plain(help_text.PROMPT))
                self.set_focus(self._prompt)

    def on_input_submitted(self, message: Input.Submitted) -> None:
        try:
            with self._game.command() as (active_game, now):
                if message.value.strip():
                    self.board.move_cursor(active_game.play_typed(message.value, now)[0])
                self._close_prompt()
        except MoveError as error:
            message.input.clear()
            self.show_notice(sentence(str(error)))

    @on(SpanBar.Clicked)
    def _close_prompt(self) -> None:
        if self._prompt:
            self.set_focus(None)
            self._prompt.remove()
            self._prompt = None
            self.grid.rulers = bool(self.grid.highlights)
            self.notices.clear(Notice.PROMPT)

    # Other screens, and sharing

    def action_menu(self) -> None:
        self.action_show("home")

    def action_drills(self) -> None:
        self.action_show("course" if self._newcomer else "drills")
        self._newcomer = False

    def action_analyse(self) -> None:
        with self.attempt("analyse") as confirmed, self._game.command() as (active_game, now):
            view = active_game.view_to_analyse(now, confirmed=confirmed)
            self.post_message(
                messages.ScreenRequested(
                    "analysis", document=PartialPosition.of(view) if view else None, is_from_a_game=True
                )
            )

    def action_review(self) -> None:
        with self.attempt():
            self.post_message(messages.ScreenRequested("review", record=self._session.record_to_review()))

    def action_share(self, what: messages.Shared) -> None:
        with self.attempt():
            self.post_message(messages.ShareRequested(what, self._session.record_to_share(what)))

    def action_share_result(self) -> None:
        with self.attempt():
            ending = self._coach.ending
            record = self._session.record_to_share("result")
            ending = (
                ending if ending and ending.game_id == record.id else GameResult(self._session.active_game)
            )
            self.post_message(messages.ScreenRequested("share", title="Result", text=ending.to_paste))
