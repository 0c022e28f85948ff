"""The new-game dialog."""

from __future__ import annotations

from dataclasses import asdict, astuple, replace
from datetime import UTC, datetime
from typing import TYPE_CHECKING

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal, VerticalScroll
from textual.widgets import Button, Static

from minewise.dealing.deal import daily
from minewise.engine.board import LEVELS, Board
from minewise.engine.errors import BoardError, MinewiseError
from minewise.engine.record import Logic, Origin, Record
from minewise.session import usual_board
from minewise.storage.settings import Settings
from minewise.ui.screens.choices import RuleChoosers
from minewise.ui.screens.page import Dialog
from minewise.ui.widgets.chooser import Chooser
from minewise.ui.widgets.number_field import NumberField
from minewise.ui.widgets.source_field import SourceField

if TYPE_CHECKING:
    from minewise.ui.app import MinewiseApp

_DEALS = {
    "random": "Mines anywhere: the board may need a guess.",
    "no-guess": "Logic alone clears the board.",
    "daily": "Today's no-guess board for this level, the same for everyone.",
}
_LOGIC = {
    Logic.ANY: "Any logic may be needed.",
    Logic.SIMPLE: "Single numbers are enough.",
    Logic.PAIRS: "It needs two numbers together, and nothing harder.",
    Logic.DEEP: "It needs a larger group of numbers, or the mine count.",
}


class NewGameDialog(Dialog[Record | None]):
    BINDINGS = [Binding("enter", "play")]

    def __init__(self, app: MinewiseApp, current: Record) -> None:
        super().__init__()
        settings, board = app.keeper.settings, current.board
        logic = current.logic if current.origin in (Origin.DEALT, Origin.SEEDED) else settings.logic
        self._level = Chooser(
            "Level", {name.title(): name for name in LEVELS} | {"Custom": None}, board.level
        )
        self._sizes = [NumberField(name.title(), value) for name, value in asdict(board).items()]
        self._density = Static(id="density", markup=False)
        self._deal = Chooser("Deal", {name: name for name in _DEALS}, "no-guess" if logic else "random")
        self._logic = Chooser("Logic", {logic.value: logic for logic in Logic}, logic or Logic.ANY)
        self._rules = RuleChoosers(settings)
        sources = "a share code or link" if app.is_web else "a share code, link or file"
        self._source = SourceField("Or play", sources)
        self._meaning = Static(classes="meaning", markup=False)

    def compose(self) -> ComposeResult:
        with VerticalScroll(classes="dialog", can_focus=False) as frame:
            frame.border_title = "New game"
            yield from (
                self._level,
                *self._sizes,
                self._density,
                self._deal,
                self._logic,
                *self._rules.widgets,
            )
            yield from (self._source, self._meaning)
            with Horizontal(classes="buttons"):
                yield Button("Play", "primary", compact=True, action="screen.play")
                yield Button("Cancel", compact=True, action="screen.back")

    def on_mount(self) -> None:
        self._update()

    def on_chooser_changed(self, message: Chooser.Changed) -> None:
        if message.chooser is self._level and self._level.value:
            for field, value in zip(self._sizes, astuple(LEVELS[self._level.value]), strict=True):
                field.value = value
        self._update()

    def on_number_field_changed(self) -> None:
        sizes = tuple(field.value for field in self._sizes)
        self._level.choose(next((name for name, board in LEVELS.items() if astuple(board) == sizes), None))
        self._update()

    def on_descendant_focus(self) -> None:
        self._update()

    def on_paste(self, event: events.Paste) -> None:
        event.stop()
        self._source.paste(event.text)

    def on_input_changed(self) -> None:
        self._update()

    def on_input_submitted(self) -> None:
        self.action_play()

    def _board(self) -> Board:
        sizes = [field.value for field in self._sizes]
        width, height, mines = sizes
        if width is None or height is None or mines is None:
            raise BoardError(f"type the {('width', 'height', 'number of mines')[sizes.index(None)]}")
        board = self._within_limit(Board.playable(width, height, mines))
        if self._deal.value == "daily" and not board.level:
            raise BoardError("only the four levels have a daily board")
        return board

    def _within_limit(self, board: Board) -> Board:
        if max(board.width, board.height) > (limit := self.minewise.max_side):
            raise BoardError(f"on this server a side is from 1 to {limit} cells")
        return board

    def _update(self) -> None:
        self._logic.disabled = self._deal.value != "no-guess"
        self._rules.first_click.disabled = self._deal.value != "random"
        try:
            board = self._board()
            self._show(self._density, f"{board.mines / board.cells:.1%} of the cells are mines")
        except BoardError as error:
            self._show(self._density, error)
        meanings = self._rules.meanings() | {
            self._deal: _DEALS[self._deal.value],
            self._logic: _LOGIC[self._logic.value],
            self._source.input: "A board given here is played as it is, as practice.",
        }
        self._show(self._meaning, meanings.get(self.focused, "Arrows choose, Enter plays, Esc goes back."))

    def _show(self, line: Static, text: str | MinewiseError) -> None:
        failed = isinstance(text, MinewiseError)
        line.update(f"✗ {text}" if failed else str(text))
        line.set_class(failed, "error")

    def action_play(self) -> None:
        settings = self._rules.chosen(self.minewise.keeper.settings)
        if source := self._source.text:
            self._load(source, settings)
            return
        try:
            board = self._board()
        except BoardError as error:
            self._show(self._meaning, error)
            return
        if self._deal.value == "daily":
            self._start(daily(board, datetime.now(UTC).date()), settings)
        else:
            settings = replace(
                settings, board=board, logic=None if self._logic.disabled else self._logic.value
            )
            self._start(usual_board(settings), settings)

    def _load(self, source: str, settings: Settings) -> None:
        # A visitor must never reach the server's files.
        paths = not self.app.is_web

        def load(checkpoint: object) -> Record:
            from minewise.formats.files import supplied_board, typed_path

            record = supplied_board(typed_path(source) if paths else source, paths=paths)
            self._within_limit(record.board)
            return record

        self.jobs.start(
            "load",
            load,
            lambda record: self._start(record, settings),
            lambda error: self._show(self._meaning, error),
        )

    def _start(self, record: Record, settings: Settings) -> None:
        if self.is_active:
            self.minewise.keeper.save_settings(settings)
            self.dismiss(replace(record, rules=settings.rules, question_marks=settings.question_marks))
