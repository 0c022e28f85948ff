"""A game being played: the grid's messages go to the session, and the changes to the widgets."""

from __future__ import annotations

from textual import events
from textual.content import Content
from textual.timer import Timer

from minewise.coach.words import sentence
from minewise.engine.errors import MoveError
from minewise.engine.game import Changes
from minewise.engine.gestures import Click, Gestures, MouseButton
from minewise.engine.record import Action, Outcome, Record
from minewise.engine.typed import clicks_for, parse_move
from minewise.engine.view import View, is_open
from minewise.session import Session, same_daily
from minewise.ui.assistant import Assistant
from minewise.ui.dealer import Dealer
from minewise.ui.odds_overlay import OddsOverlay
from minewise.ui.screens import game_keys
from minewise.ui.screens.board_page import BoardPage
from minewise.ui.widgets.grid import BoardGrid
from minewise.ui.widgets.notice_panel import NoticePanel
from minewise.ui.widgets.status_bar import Mood, StatusBar
from minewise.ui.widgets.tiles import START


class PlayPage(BoardPage[None]):
    def __init__(self, session: Session, *, monochrome: bool) -> None:
        self.status = StatusBar()
        super().__init__(self.status, monochrome=monochrome)
        self.session = session
        self._assistant, self._dealer, self._odds = Assistant(self), Dealer(self), OddsOverlay(self)
        self._gestures = Gestures(session.game, left_chords=True)
        self._question: tuple[str, str] | None = None
        """The key that awaits its second press, and the line that says so."""
        self._notice = self._warning = ""
        self._tip = game_keys.FIRST_TIP
        self._paused_by_dialog = False
        self._tick: Timer | None = None

    @property
    def view(self) -> View:
        return self.session.game.view

    @property
    def _stamp(self) -> float:
        return self.minewise.inputs.input_time

    def on_mount(self) -> None:
        self._begin()

    def start(self, record: Record | None) -> None:
        current = self.session.game
        if record and not (
            record.id == current.header.id or (same_daily(record, current.header) and not current.over)
        ):
            self._tip = "" if current.started else self._tip
            self.session.leave(self._stamp)
            self.session, self._warning = Session(record, self.minewise.keeper), ""
            self._begin()

    def _begin(self) -> None:
        session, game = self.session, self.session.game
        self._gestures = Gestures(game, left_chords=self.minewise.keeper.settings.left_chords)
        self._dealer.cancel()
        self._assistant.dismiss()
        self._odds.switch(False)
        self.panel.close_prompt()
        self._question = None
        self._notice = "The clock stands until your next move." if game.started else ""
        starts = (session.last_cell if game.started else game.header.start, game.board.centre)
        self.show_board(game.board, game.faces, next(cell for cell in starts if cell is not None))
        session.save()
        self.update()

    def tell(self, message: str) -> None:
        self._warning = f"{self._warning} {message}".strip()
        self.update()

    def show_state(self) -> None:
        session, game, grid, status = self.session, self.session.game, self.grid, self.status
        remark, start = self._assistant.remark, game.header.start
        grid.concealed = session.paused
        grid.pressed = self._gestures.sunk(grid.hovered)
        grid.highlights = (
            remark.highlights if remark else {} if game.started or start is None else {start: START}
        )
        grid.rulers = self.panel.typed is not None or bool(remark and remark.highlights)

        status.title, status.notes = game.board.name, session.label
        status.flags_left, status.place = game.flags_left, game.board.place(self.spot)
        moods = {Outcome.WON: Mood.WON, Outcome.LOST: Mood.LOST}
        status.mood = moods.get(game.outcome, Mood.TENSE if grid.pressed else Mood.CALM)
        self._show_clock()

        self.panel.headline = self._headline()
        said = "" if session.paused or not remark else remark.text
        tip = "" if game.started else self._tip if start is None else game_keys.START_TIP
        self.panel.text = self._dealer.failure or self._warning or self._notice or said or tip
        after = game_keys.AFTER_A_GAME if game.over else game_keys.WHILE_PLAYING
        self.key_bar.keys = game_keys.AFTER_A_FAILED_DEAL if self._dealer.failure else after

    def _headline(self) -> Content:
        if self._question:
            return Content.styled(self._question[1], "bold $warning")
        if self.session.paused:
            return Content.assemble(("Paused", "bold $accent"), ("   p or a click goes on", "$faint"))
        if self._dealer.failure:
            return Content.styled(
                "Press y to play an ordinary board instead, which may need a guess.", "bold $warning"
            )
        if self._dealer.progress:
            return Content.styled(self._dealer.progress, "$accent")
        return self._assistant.headline or (self._odds.legend(self.spot) if self._odds.on else Content())

    def _show_clock(self) -> None:
        """It wakes once a second, on the second."""
        clock = self.session.clock(self._stamp)
        self.status.seconds = max(
            clock // 1000, self.status.seconds if self._tick and self.session.running else 0
        )
        if self.session.running and self._tick is None:
            self._tick = self.set_timer((1002 - clock % 1000) / 1000, self._on_tick)

    def _on_tick(self) -> None:
        self._tick = None
        self._show_clock()

    # Moves

    def on_board_grid_button_pressed(self, message: BoardGrid.ButtonPressed) -> None:
        message.stop()
        self.panel.close_prompt()
        if not self._go_on():
            cell, game = message.cell, self.session.game
            covered = cell is not None and not is_open(game.faces[cell])
            means = MouseButton.RIGHT if message.ctrl or (self.status.flag_mode and covered) else None
            self._mouse(self._gestures.press(message.button, cell, means=means), cell)

    def on_board_grid_button_released(self, message: BoardGrid.ButtonReleased) -> None:
        message.stop()
        self._mouse(self._gestures.release(message.button, message.cell), message.cell)

    def _mouse(self, click: Click | None, cell: int | None) -> None:
        self.point_at(cell)
        self.cursor = self.cursor if cell is None else cell
        self._question = None
        if click:
            self._play(click)
        else:
            self.update()

    async def on_board_grid_move_key_pressed(self, message: BoardGrid.MoveKeyPressed) -> None:
        """Textual calls the base class's handler too."""
        self._question = None

    def action_open(self) -> None:
        on_number = is_open(self.session.game.faces[self.cursor])
        self._key_move(Action.CHORD if on_number else Action.OPEN)

    def action_flag(self) -> None:
        self._key_move(Action.FLAG)

    def _key_move(self, action: Action) -> None:
        self.move_cursor(self.cursor)
        if not self._go_on():
            self._play(Click(action, self.cursor))

    def action_type_move(self) -> None:
        if not self.session.game.over:
            self._go_on()
            self._notice = "A row and a column open a cell. Add F to flag, U to unflag or C to chord."
            self.panel.open_prompt()
            self.update()

    def on_notice_panel_move_typed(self, message: NoticePanel.MoveTyped) -> None:
        try:
            cell, letter = parse_move(message.text, self.session.game)
            clicks = clicks_for(self.session.game, cell, letter)
        except MoveError as error:
            self.panel.typed = ""
            self._say(sentence(str(error)))
            return
        self.panel.close_prompt()
        self.move_cursor(cell)
        for click in clicks:
            self._play(click)

    def on_notice_panel_prompt_closed(self) -> None:
        self.set_focus(self.grid)
        self._say("")

    def _play(self, click: Click) -> None:
        session = self.session

        def play() -> None:
            if not session.game.over:
                self._show(session.play(click, self._stamp), click)

        slow_to_deal = session.game.header.logic and session.needs_layout(click)
        if slow_to_deal and click.cell is not None and not self._dealer.busy:
            self._dealer.deal(session, click.cell, play)
        else:
            self._dealer.when_dealt(play)

    def _show(self, changes: Changes, click: Click) -> None:
        game = self.session.game
        refused = click.action is Action.FLAG and not changes and game.out_of_flags
        self._notice = "The flags are used up: remove one first." if refused else ""
        self.grid.show_faces(game.faces, changes)
        if changes:
            self._assistant.dismiss()
        if game.over:
            self._warning = ""
            self._odds.switch(False)
            self._assistant.sum_up(game)
        elif changes and self._odds.on and click.action is not Action.FLAG:
            self._odds.refresh()
        self.update()

    def _say(self, notice: str) -> None:
        self._notice, self._warning = notice, ""
        self.update()

    # Pausing

    def _go_on(self) -> bool:
        """Whether the game was paused. The input that ends a pause makes no move."""
        paused = self.session.paused
        if paused:
            self.session.unpause(self._stamp)
            self.update()
        return paused

    def pause(self) -> None:
        self.session.pause(self._stamp)
        self._gestures.cancel()
        self.update()

    def action_pause(self) -> None:
        if not self._go_on():
            self.pause()

    def on_screen_suspend(self) -> None:
        self._paused_by_dialog = self._paused_by_dialog or self.session.running
        self._dealer.cancel()
        self._question = None
        self.pause()

    def on_screen_resume(self, event: events.ScreenResume) -> None:
        # At launch the styles have only just been applied.
        event.refresh_styles = event.refresh_styles and bool(self.outer_size)
        if self._paused_by_dialog and self.is_active:
            self._paused_by_dialog = False
            self._go_on()
        self._gestures.left_chords = self.minewise.keeper.settings.left_chords
        self.update()
