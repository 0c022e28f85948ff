"""The help: what a screen is about, its keys, and the marks and figures of the game."""

from collections.abc import Iterator
from itertools import chain, zip_longest

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Vertical, VerticalGroup, VerticalScroll
from textual.content import Content
from textual.screen import ModalScreen
from textual.widget import Widget
from textual.widgets import Static

from minewise.display import help_text
from minewise.ui import keymap
from minewise.ui.base_screen import BaseScreen, stylesheet_path
from minewise.ui.widgets.chooser import Chooser
from minewise.ui.widgets.glossary import Glossary
from minewise.ui.widgets.key_bar import KeyBar

_KEY_WIDTH = 18
_MARK_WIDTH = 4


class HelpDialog(BaseScreen, ModalScreen[None]):
    """One page of topics, under a row that jumps to each."""

    CSS_PATH = [stylesheet_path("parts"), stylesheet_path("dialogs")]
    BINDINGS = keymap.HELP

    def __init__(self, bindings: list[Binding], about: dict[str, str], topic: str = "") -> None:
        super().__init__()
        own = [(name, [self._text(text)]) for name, text in about.items()]
        keys = ("Keys", list(self._keys(bindings)))
        touch = ("Touch", [self._text(help_text.TOUCH)])
        marks = [
            (Content.styled(glyph.center(_MARK_WIDTH).replace(" ", "\xa0"), f"bold {style}"), meaning)
            for style, glyph, meaning in help_text.MARKS
        ]
        legend = [
            Glossary(marks, _MARK_WIDTH),
            Static(help_text.MONOCHROME_MARKS, markup=False, classes="aside"),
        ]
        shared = [
            ("Marks", legend[::-1] if self.app.no_color else legend),
            ("Statistics", [self._text(help_text.FIGURES)]),
        ]
        first, last = (touch, keys) if self.controls.touch else (keys, touch)
        self._topics = {
            name: VerticalGroup(Static(name, classes="topic"), *parts)
            for name, parts in [*own[:1], first, *own[1:], *shared, last]
        }
        names = {name: name for name in self._topics}
        self._chooser = Chooser("", names, topic or next(iter(names)), name_width=0)
        self._page = VerticalScroll(*self._topics.values(), can_focus=False)

    def _text(self, markup: str) -> Widget:
        return Static(self.controls.markup(markup))

    def _keys(self, bindings: list[Binding]) -> Iterator[Widget]:
        groups: dict[str, dict[str, list[list[str]]]] = {}
        for binding in bindings:
            rows = groups.setdefault(binding.group.description if binding.group else "", {})
            rows.setdefault(binding.description, []).append(self.controls.key_names(binding.id or ""))
        for title, rows in groups.items():
            names = {text: " ".join(filter(None, chain(*zip_longest(*keys)))) for text, keys in rows.items()}
            yield Static(title, classes="group")
            yield Glossary([(Content.styled(keys, "bold"), text) for text, keys in names.items()], _KEY_WIDTH)
        yield Static(self.controls.plain(help_text.CHANGING_KEYS), markup=False, classes="aside")

    def compose(self) -> ComposeResult:
        with Vertical(classes="dialog tall") as frame:
            frame.border_title = "Help"
            yield from (self._chooser, self._page)
            yield KeyBar(*keymap.footer(next_choice="topic", page_on="more", back="close"))

    def on_mount(self) -> None:
        self.call_after_refresh(self.on_chooser_changed)
        self.watch(self._page, "scroll_y", self._follow_page, init=False)

    def on_chooser_changed(self) -> None:
        topic = self._chooser.value
        self._page.scroll_to(y=self._topics[topic].virtual_region.y, immediate=True)
        self._chooser.choose(topic)  # The last ones cannot come to the top.

    def _follow_page(self, top: float) -> None:
        self._chooser.choose([name for name, one in self._topics.items() if one.virtual_region.y <= top][-1])

    def action_read(self, rows: int) -> None:
        self._page.scroll_relative(y=rows, immediate=True)

    def action_turn(self, way: int) -> None:
        self._chooser.action_turn(way)
