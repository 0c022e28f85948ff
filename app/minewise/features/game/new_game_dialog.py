"""The new-game dialog."""

from dataclasses import asdict, astuple, replace

from textual import events, on
from textual.app import ComposeResult
from textual.containers import Horizontal, VerticalGroup, VerticalScroll
from textual.screen import ModalScreen
from textual.widgets import Button, Checkbox, Collapsible, Input, Static

from minewise.display import help_text
from minewise.engine.board import LEVELS
from minewise.engine.errors import BoardError, MinewiseError
from minewise.engine.record import Origin
from minewise.formats.contents import Contents
from minewise.formats.grid.reader import AmbiguousGrid
from minewise.session.luck import Luck, LuckChoice
from minewise.session.new_game import NewGame, NewGameRequest, with_player_rules
from minewise.session.player_session import PlayerSession
from minewise.ui import keymap
from minewise.ui.base_screen import BaseScreen, stylesheet_path
from minewise.ui.dialogs.ambiguous_grid import ambiguous_grid_dialog
from minewise.ui.dialogs.rule_fields import RuleFields
from minewise.ui.messages import NewGameRequested
from minewise.ui.widgets.chooser import Chooser
from minewise.ui.widgets.form_fields import ExplainedField, NumberField, SourceField

_MORE = "More choices"


class NewGameDialog(BaseScreen, ModalScreen[None]):
    """The form for a new game, filled in from the current game. It posts `NewGameRequested`."""

    CSS_PATH = [stylesheet_path("parts"), stylesheet_path("dialogs")]
    BINDINGS = keymap.NEW_GAME

    def __init__(self, session: PlayerSession) -> None:
        super().__init__()
        current = session.current_header
        settings = session.effective_settings
        self._session = session
        self._settings = settings
        self._limits = session.limits
        board = current.board
        is_dealt = current.origin in (Origin.DEALT, Origin.SEEDED)
        logic = current.logic if is_dealt else settings.logic
        levels = {name.title(): name for name in LEVELS} | {"Custom": None}
        self._level = Chooser("Level", levels, board.level)
        self._sizes = [NumberField(name.title(), value) for name, value in asdict(board).items()]
        self._size_description = Static(classes="meaning", markup=False)
        choice = LuckChoice.of(logic, settings.guessing)
        self._board = ExplainedField("Board", help_text.BOARDS, "new")
        self._luck = ExplainedField("Luck", help_text.LUCK, choice.luck)
        self._strict = ExplainedField("Strict", help_text.STRICT, choice.strict)
        self._fair_too = ExplainedField("Fair", help_text.FAIR_TOO, choice.fair_too)
        self._logic = ExplainedField("Logic", help_text.LOGIC, choice.kind_of_logic)
        self._rules = RuleFields(settings)
        self._source = SourceField(
            "Or play", "a share code, link or file" if session.limits.files else "a code or link"
        )
        folded = (self._logic, self._strict, self._fair_too, *self._rules.widgets)
        self._more = Collapsible(*folded, title=_MORE, collapsed_symbol="+", expanded_symbol="-")
        self._error = Static(classes="error", markup=False)
        self._warning = Static(
            f"Play abandons your started {board.name} game.", classes="warning", markup=False
        )

    def compose(self) -> ComposeResult:
        with VerticalGroup(classes="dialog") as frame:
            frame.border_title = "New game"
            with VerticalScroll(can_focus=False):
                yield from (self._level, *self._sizes, self._size_description)
                yield from (self._board, self._luck, self._source)
                yield Static("A challenge, or someone else's board to practise on.", classes="meaning")
                yield self._more
            with VerticalGroup(classes="foot"):
                yield self._error
                yield self._warning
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

    def on_paste(self, event: events.Paste) -> None:
        event.stop()
        self._source.paste(event.text)

    def on_input_submitted(self) -> None:
        self.action_play()

    @property
    def _luck_choice(self) -> LuckChoice:
        return LuckChoice(self._luck.value, self._strict.value, self._fair_too.value, self._logic.value)

    @property
    def _is_daily(self) -> bool:
        return self._board.value == "daily"

    @property
    def _asks_about_luck(self) -> bool:
        """Return False for a daily or supplied board, whose mines are already laid."""
        return not (self._is_daily or self._source.text)

    def _request(self) -> NewGameRequest:
        """Return the request that the form describes. It has not been validated."""
        settings = self._rules.apply_to(self._settings)
        if self._asks_about_luck:
            choice = self._luck_choice
            settings = replace(settings, logic=choice.logic, guessing=choice.guessing)
        size = tuple(field.value for field in self._sizes)
        return NewGameRequest(settings, size, self._is_daily, self._source.text)

    def _show_luck(self) -> None:
        """Show the rows about luck that apply, and name the folded choices that are in effect."""
        choice = self._luck_choice
        asks = self._asks_about_luck
        is_no_guess = asks and choice.luck is Luck.NO_GUESS
        self._luck.display = asks
        self._strict.display = asks and choice.luck is not Luck.CLASSIC
        self._fair_too.display = is_no_guess and not choice.strict
        self._logic.display = is_no_guess
        self._rules.first_click.display = asks and not is_no_guess
        in_effect = ", ".join(choice.folded_choices) if asks else ""
        self._more.title = f"{_MORE}: {in_effect}" if in_effect else _MORE

    @on(NumberField.Changed)
    @on(Input.Changed)
    @on(Checkbox.Changed)
    def _update(self) -> None:
        """Show only the rows that apply, and refresh the size description and the warning."""
        for field in self._sizes:
            field.display = self._level.value is None
        self._show_luck()
        self._error.display = False
        request = self._request()
        daily_level = LEVELS.get(self._level.value or "") if request.daily and not request.source else None
        self._warning.display = self._session.would_abandon(daily_level)
        try:
            self._size_description.update(help_text.describe_size(request.board(self._limits)))
            self._size_description.remove_class("error")
        except BoardError as error:
            self._size_description.update(f"✗ {error}")
            self._size_description.add_class("error")

    def _ask_or_show_error(self, error: MinewiseError) -> None:
        """Ask which reading was meant if the text is ambiguous. Show any other error."""
        if isinstance(error, AmbiguousGrid) and self.is_active:
            self.app.push_screen(ambiguous_grid_dialog(error, self._play_reading))
        else:
            self._show_error(error)

    def _play_reading(self, contents: Contents) -> None:
        """Start a game on the reading of an ambiguous grid that the player picked."""
        settings = self._request().settings
        try:
            record = contents.as_game()
            self._limits.check(record.board)
        except MinewiseError as error:
            self._show_error(error)
        else:
            self.post_message(NewGameRequested(NewGame(with_player_rules(record, settings), settings)))

    def _show_error(self, error: MinewiseError) -> None:
        self._error.update(f"✗ {error}")
        self._error.display = True

    def action_play(self) -> None:
        """Request the game, or show why it cannot be played. A code or file is loaded in the background."""
        request = self._request()
        if request.source:
            self.jobs.start(
                "load",
                lambda checkpoint: request.resolve(self._limits),
                self._post_request,
                self._ask_or_show_error,
            )
            return
        try:
            self._post_request(request.resolve(self._limits))
        except BoardError as error:
            self._show_error(error)

    def _post_request(self, new_game: NewGame) -> None:
        if self.is_active:
            self.post_message(NewGameRequested(new_game))
