"""The new-game dialog."""

from dataclasses import asdict, astuple, replace
from functools import partial

from textual import events
from textual.app import ComposeResult
from textual.containers import Horizontal, VerticalScroll
from textual.screen import ModalScreen
from textual.widgets import Button, Static

from minewise.display import manual
from minewise.engine.board import LEVELS
from minewise.engine.errors import BoardError, MinewiseError
from minewise.engine.record import Logic, Origin, Record
from minewise.session.new_game import Limits, NewGame, NewGameRequest
from minewise.storage.settings import Settings
from minewise.ui import keymap
from minewise.ui.base_screen import BaseScreen, sheet
from minewise.ui.dialogs.rule_choosers import RuleChoosers
from minewise.ui.messages import NewGameRequested
from minewise.ui.widgets.chooser import Chooser
from minewise.ui.widgets.number_field import NumberField
from minewise.ui.widgets.source_field import SourceField


class NewGameDialog(BaseScreen, ModalScreen[None]):
    """The form for a new game, filled in like the current one. It posts NewGameRequested."""

    CSS_PATH = sheet("dialogs")
    BINDINGS = keymap.NEW_GAME

    def __init__(self, current: Record, settings: Settings, limits: Limits) -> None:
        super().__init__()
        self._settings, self._limits, board = settings, limits, current.board
        logic = current.logic if current.origin in (Origin.DEALT, Origin.SEEDED) else settings.logic
        levels = {name.title(): name for name in LEVELS} | {"Custom": None}
        self._level = Chooser("Level", levels, board.level)
        self._sizes = [NumberField(name.title(), value) for name, value in asdict(board).items()]
        self._density = Static(id="density", markup=False)
        self._deal = Chooser("Deal", {name: name for name in manual.DEALS}, "no-guess" if logic else "random")
        self._logic = Chooser("Logic", {logic.value: logic for logic in Logic}, logic or Logic.ANY)
        self._rules = RuleChoosers(settings)
        sources = "a share code, link or file" if limits.files else "a share code or link"
        self._source = SourceField("Or play", sources)
        self._meaning = Static(classes="meaning", markup=False)

    def compose(self) -> ComposeResult:
        with VerticalScroll(classes="dialog", can_focus=False) as frame:
            frame.border_title = "New game"
            yield from (self._level, *self._sizes, self._density, self._deal, self._logic)
            yield from (*self._rules.widgets, self._source, self._meaning)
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

    def _request(self) -> NewGameRequest:
        settings, deal = self._rules.chosen(self._settings), self._deal.value
        if deal != "daily" and not self._source.text:
            settings = replace(settings, logic=self._logic.value if deal == "no-guess" else None)
        size = tuple(field.value for field in self._sizes)
        return NewGameRequest(settings, size, deal == "daily", self._source.text)

    def _update(self) -> None:
        self._logic.disabled = self._deal.value != "no-guess"
        self._rules.first_click.disabled = self._deal.value != "random"
        try:
            board = self._request().board(self._limits)
            self._show(self._density, f"{board.mines / board.cells:.1%} of the cells are mines")
        except BoardError as error:
            self._show(self._density, error)
        meanings = self._rules.meanings() | {
            self._deal: manual.DEALS[self._deal.value],
            self._logic: manual.LOGIC[self._logic.value],
            self._source.input: "A board given here is played as it is, as practice.",
        }
        keys = keymap.with_keys("Arrows choose, {play} plays, {back} goes back.")
        self._show(self._meaning, meanings.get(self.focused, keys))

    def _show(self, line: Static, text: str | MinewiseError) -> None:
        failed = isinstance(text, MinewiseError)
        line.update(f"✗ {text}" if failed else str(text))
        line.set_class(failed, "error")

    def action_play(self) -> None:
        request, show_error = self._request(), partial(self._show, self._meaning)
        if request.source:
            self.jobs.start("load", lambda checkpoint: request.resolve(self._limits), self._post, show_error)
            return
        try:
            self._post(request.resolve(self._limits))
        except BoardError as error:
            show_error(error)

    def _post(self, chosen: NewGame) -> None:
        if self.is_active:
            self.post_message(NewGameRequested(chosen))
