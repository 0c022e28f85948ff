"""The game screen: a status bar, the grid and the new-game dialog, bound to the session by messages.

A click travels from the grid to `on_board_grid_button_released`, and then through the controller and the
session to the engine. It comes back as a BoardChanged message, which `on_board_changed` passes on to the cell
buttons.
"""

from __future__ import annotations

from textual import events, on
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
from minewise.engine.view import HIT
from minewise.features.game import game_text
from minewise.features.game.coach_controller import CoachController
from minewise.features.game.game_controller import GameController
from minewise.features.game.game_footer import game_footer
from minewise.features.game.game_messages import AnnotationReady, BoardChanged, GameStarted
from minewise.features.game.ghost import Ghost
from minewise.features.game.move_prompt import MovePrompt
from minewise.features.game.session_panel import session_lines
from minewise.features.game.status_bar import Face, StatusBar
from minewise.session.new_game import NewGame, with_player_rules
from minewise.session.player_session import PlayerSession
from minewise.session.sharing import pasted_board
from minewise.session.state import Snapshot, State
from minewise.storage.events import NotSaving, SavingAgain, StorageEvent
from minewise.ui import keymap, messages
from minewise.ui.board_screen import BoardScreen
from minewise.ui.odds_controller import OddsController
from minewise.ui.widgets.board_view import BoardView
from minewise.ui.widgets.grid import BoardGrid
from minewise.ui.widgets.key_bar import KeyBar
from minewise.ui.widgets.notice_panel import Notice
from minewise.ui.widgets.side_panel import SidePanel
from minewise.ui.widgets.span_bar import SpanBar
from minewise.ui.widgets.win_wave import WinWave

_OUTCOME_FACES = {Outcome.WON: Face.WON, Outcome.LOST: Face.LOST}

_VIM_QUIT = ("q", "q!", "wq", "x")


class GameScreen(BoardScreen):
    """The screen on which the session's active game is played."""

    BINDINGS = keymap.GAME
    ABOUT = {
        "Rules": f"{help_text.RULES_OF_PLAY}<<\n\n{help_text.MOUSE}|>>",
        "Coach": help_text.COACH,
        "Luck": help_text.GUESSING_RULES,
    }

    def __init__(self, session: PlayerSession) -> None:
        super().__init__()
        self._session = session
        self.status_bar = StatusBar()
        self.key_bar = KeyBar()
        self.grid: BoardGrid = BoardGrid()
        self._aside = SidePanel("This session")
        self.board = BoardView(self.status_bar, self.grid, self.notices, self._aside, takes_counts=True)
        self._controller = GameController(session, self.jobs, self.post_message)
        self._coach = CoachController(session, self.jobs, self.post_message, self.controls)
        self._odds = OddsController(self.jobs, self.post_message)
        self._win_wave = WinWave(self.grid)
        self._ghost = Ghost(session, self.jobs, self._controller.report)
        self._newcomer = session.is_newcomer()
        self._no_move_yet = True
        self._prompt: Input | None = None
        self._timer: Timer | None = None
        self._controller.report()  # Report at once, so that the first frame already shows the board.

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
            self._controller.press(message.button, message.cell, ctrl=message.ctrl)

    def on_board_grid_button_released(self, message: BoardGrid.ButtonReleased) -> None:
        message.stop()
        with self.attempt():
            self._controller.release(message.button, message.cell)

    def on_board_grid_pointer_moved(self, message: BoardGrid.PointerMoved) -> None:
        self._controller.point_at(message.cell)
        self._show_place()

    def on_click(self, event: events.Click) -> None:
        """Resume a paused game after a click beside the board. One on the footer was meant for a button."""
        if event.widget not in (self.grid, self.key_bar):
            self._controller.resume_by_click()

    def move_cursor(self, cell: int) -> None:
        """Move the cursor or, in a pause, only end that."""
        if self._session.active_game.state is State.PAUSED:
            self.action_pause()
        else:
            super().move_cursor(cell)
            self._show_place()

    def move_and_play(self, cell: int, action: str) -> None:
        """Play a cell. In a paused or a finished game, do only what a plain motion does."""
        state = self._session.active_game.state
        if self.board.confirm_current_cell():
            self.move_cursor(cell)
            if state not in (State.PAUSED, State.OVER):
                self.action_play(action)

    def note_travel(self) -> None:
        self._session.active_game.note_key(self.jobs.inputs.input_time)

    def action_play(self, action: str) -> None:
        if self.board.confirm_current_cell() or self._session.active_game.state is State.OVER:
            with self.attempt():
                self._controller.play_key(Action(action), self.board.current_cell)

    def action_flag_mode(self) -> None:
        self._controller.flag_mode = not self._controller.flag_mode
        self.status_bar.flag_mode = self._controller.flag_mode

    def action_hint(self) -> None:
        with self.attempt("hint") as confirmed, self._controller.command() as (active_game, now):
            active_game.ask_hint(now, confirmed=confirmed)

    def action_odds(self) -> None:
        with self.attempt("odds") as confirmed, self._controller.command() as (active_game, now):
            active_game.toggle_odds(now, confirmed=confirmed)

    def action_undo(self) -> None:
        with self.attempt("undo") as confirmed, self._controller.command() as (active_game, now):
            active_game.undo(now, confirmed=confirmed)

    def action_pause(self) -> None:
        with self._controller.command() as (active_game, now):
            active_game.toggle_pause(now)

    def action_new_board(self) -> None:
        """Start a new board, asking for confirmation if a game is in progress."""
        with self.attempt("new_board") as confirmed, self._controller.command() as (_, now):
            self._session.new_board(now, confirmed=confirmed)

    def action_restart(self) -> None:
        """Start a new board without asking for confirmation."""
        with self._controller.command() as (_, now):
            self._session.new_board(now, confirmed=True)

    def action_retry(self) -> None:
        with self.attempt("retry") as confirmed, self._controller.command() as (_, now):
            self._session.retry(now, confirmed=confirmed)

    def action_accept_ordinary(self) -> None:
        with self._controller.command() as (active_game, now):
            active_game.accept_ordinary(now)

    def action_cancel(self) -> None:
        self._close_prompt()
        self.notices.clear(Notice.STORAGE)
        with self._controller.command() as (active_game, _):
            if self._coach.is_teaching:
                self._coach.end_tutorial()
            active_game.cancel_dealing()
            active_game.dismiss_hint()

    def on_screen_suspend(self) -> None:
        self._close_prompt()
        self._controller.auto_pause()

    def on_screen_resume(self) -> None:
        if self.is_active:
            with self._controller.command() as (active_game, now):
                active_game.auto_resume(now)
                self._ghost.start(active_game.game.header)
            self._show_session()

    def on_session_changed(self) -> None:
        """Refresh the screen after the game or the settings were changed from elsewhere."""
        self._close_prompt()
        self._coach.reword()
        self._controller.report()
        if self.controls.touch:
            self.grid.cursor = None

    # From the session to the widgets

    def on_game_started(self, message: GameStarted) -> None:
        game = message.active_game.game
        cursor = message.active_game.last_cell if game.started else game.header.start
        self._close_prompt()
        self.board.show_board(game.board, game.faces, game.board.centre if cursor is None else cursor)
        self.status_bar.title = game.board.name
        self._ghost.start(game.header)
        self._win_wave.stop()
        if game.outcome is Outcome.WON:
            self._win_wave.finish()
        self._show_session()
        if message.active_game.state is State.WAITING:
            self.call_after_refresh(self.on_screen_resume)

    def on_board_changed(self, message: BoardChanged) -> None:
        snapshot = message.snapshot
        status_bar = self.status_bar
        self.board.show_faces(snapshot.faces)
        self.grid.pressed = message.pressed
        self.grid.start = snapshot.start
        if snapshot.outcome is not Outcome.WON:
            self._win_wave.stop()
        status_bar.guessing = snapshot.guessing if snapshot.fell_back else guessing_name(snapshot.guessing)
        status_bar.notes = snapshot.label or game_text.ROLE_LABELS.get(self._session.limits.role, "")
        status_bar.flags_left = snapshot.flags_left
        self.board.guessing = snapshot.guessing
        status_bar.seconds = snapshot.clock_ms // 1000
        status_bar.mood = _OUTCOME_FACES.get(snapshot.outcome, Face.TENSE if message.pressed else Face.CALM)
        self._newcomer = self._newcomer and snapshot.outcome is not Outcome.WON
        self._show_place()
        self._show_state(snapshot)
        self._coach.follow(snapshot)
        self.key_bar.keys = game_footer(snapshot, newcomer=self._newcomer, teaching=self._coach.is_teaching)
        self._odds.follow(snapshot.view if snapshot.odds_shown else None)

    def on_game_ended(self, message: messages.GameEnded) -> None:
        self.notices.clear(Notice.STORAGE)
        self._coach.show_result(message.active_game)
        game = message.active_game.game
        if game.outcome is Outcome.WON:
            self.grid.cursor = None
            self._win_wave.start(self.board.current_cell)
        elif HIT in game.faces:
            self.grid.follow(game.faces.index(HIT))

    def on_annotation_ready(self, message: AnnotationReady) -> None:
        if result := message.result:
            self.board.show_annotation(
                message.headline, message.annotation, result.comparison, result.statistics
            )
            self._show_session()
        else:
            self.board.show_annotation(message.headline, message.annotation)
        self.grid.rulers = bool(self._prompt or (self.grid.highlights and self._coach.is_hinting))
        if message.cursor is not None:
            self.board.move_cursor(message.cursor)
            self._show_place()

    def on_odds_ready(self, message: messages.OddsReady) -> None:
        self.board.show_odds(message.odds, wanted=message.wanted)

    def _show_place(self) -> None:
        """Show the current cell's row and column in the status bar, if the board has to scroll."""
        board = self.grid.board
        is_scrolled = len(self.grid.buttons) < board.cells
        self.status_bar.place = board.place(self.board.current_cell) if is_scrolled else None

    def _show_session(self) -> None:
        lines = session_lines(self._session.games, self._coach.last_result)
        self._aside.show([(Content.from_markup(line), "") for line in lines])

    def show_storage_event(self, storage_event: StorageEvent) -> None:
        """Show a storage problem. The warning that games are not being saved stays until saving works."""
        if isinstance(storage_event, NotSaving | SavingAgain):
            unsaved = isinstance(storage_event, NotSaving)
            self.status_bar.unsaved = unsaved
            self.notices.show(Notice.NOT_SAVING, text=describe(storage_event) if unsaved else "")
        else:
            self.notices.append(Notice.STORAGE, describe(storage_event))

    def _show_state(self, snapshot: Snapshot) -> None:
        """Show the notices for the game's state, and set a timer for when the clock will next change them."""
        headline, text = game_text.describe_state(snapshot)
        self._no_move_yet = self._no_move_yet and not self._session.active_game.has_moved
        tip = game_text.tip(snapshot, newcomer=self._newcomer)
        is_waiting = snapshot.state is State.WAITING and not self._session.active_game.restored
        notes = [game_text.WAITING] if is_waiting else []
        if self._no_move_yet:
            notes += game_text.launch_notes(self._session.limits.role, self._session.waiting_at_launch)
        self.notices.show(Notice.BEFORE_PLAY, text=self.controls.plain("\n".join(notes)))
        self.notices.show(Notice.STATE, self.controls.markup(headline), text)
        invitation = self._session.active_game.invitation if not self._session.active_game.has_moved else ""
        self.notices.show(Notice.TIP, text=f"{invitation}\n{self.controls.plain(tip)}".strip())
        self.notices.show(Notice.GHOST, text=self._ghost.bars(snapshot, self.notices.size.width or 30))
        if snapshot.state in (State.RUNNING, State.DEALING, State.DECIDING) and self._timer is None:
            next_second = (1002 - snapshot.clock_ms % 1000) / 1000
            delay = next_second if snapshot.state is State.RUNNING else game_text.QUIET_WAIT_S + 0.01
            self._timer = self.set_timer(delay, self._on_timer)

    def _on_timer(self) -> None:
        self._timer = None
        with self._controller.command() as (active_game, now):
            active_game.save_clock(now)

    # Typed moves

    def action_type_move(self) -> None:
        with self._controller.command() as (active_game, now):
            if active_game.state is not State.OVER and self._prompt is None:
                active_game.resume(now)
                self._prompt = MovePrompt()
                self.board.require_rulers(True)
                self.board.lay_over_notices(self._prompt)
                self.notices.show(Notice.PROMPT, text=self.controls.plain(help_text.PROMPT))
                self.set_focus(self._prompt)

    async def on_input_submitted(self, message: Input.Submitted) -> None:
        if message.value.strip() in _VIM_QUIT:
            await self.app.action_quit()
            return
        try:
            with self._controller.command() as (active_game, now):
                if message.value.strip():
                    cell, _ = active_game.play_typed(message.value, now)
                    self.board.move_cursor(cell)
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
            self.board.require_rulers(False)
            self.notices.clear(Notice.PROMPT)

    # Other screens, and sharing

    def action_menu(self) -> None:
        self.action_show("home")

    def action_analyse(self) -> None:
        with self.attempt("analyse") as confirmed, self._controller.command() as (active_game, now):
            view = active_game.view_to_analyse(now, confirmed=confirmed)
            self.post_message(
                messages.ScreenRequested(
                    "analysis", document=PartialPosition.of(view) if view else None, is_from_a_game=True
                )
            )

    def action_review(self) -> None:
        with self.attempt():
            self.post_message(messages.ScreenRequested("review", record=self._session.record_to_review()))

    def action_share(self, option: str = "") -> None:
        self.post_message(messages.ShareRequested(self._session.game_to_share(), option))

    def on_paste(self, event: events.Paste) -> None:
        """Open the board of a pasted share code or link. The app asks before it abandons a game."""
        settings = self._session.effective_settings
        with self.attempt():
            record = with_player_rules(pasted_board(event.text, self._session.limits), settings)
            self.post_message(messages.NewGameRequested(NewGame(record, settings), confirmed=False))
