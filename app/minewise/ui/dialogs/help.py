"""The help dialog: what the current screen is for, its keys, and the game's marks and statistics."""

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
    """One scrolling page of topics, below a row of topic names that jumps to each."""

    CSS_PATH = [stylesheet_path("parts"), stylesheet_path("dialogs")]
    BINDINGS = keymap.HELP

    def __init__(self, bindings: list[Binding], about: dict[str, str], topic: str = "") -> None:
        """List `bindings`, and the screen's own texts in `about` by topic. Open at `topic` if it is given."""
        super().__init__()
        screen_topics = [(name, [self._text(text)]) for name, text in about.items()]
        keys = ("Keys", list(self._key_list(bindings)))
        touch = ("Touch", [self._text(help_text.TOUCH)])
        shared_topics = [("Marks", self._legend()), ("Statistics", [self._text(help_text.STATISTICS)])]
        # The player's own input device comes early, and the other one last.
        own_device, other_device = (touch, keys) if self.controls.touch else (keys, touch)
        topics = [*screen_topics[:1], own_device, *screen_topics[1:], *shared_topics, other_device]
        self._topics = {name: VerticalGroup(Static(name, classes="topic"), *parts) for name, parts in topics}
        names = {name: name for name in self._topics}
        self._chooser = Chooser("", names, topic or next(iter(names)), label_width=0)
        self._page = VerticalScroll(*self._topics.values(), can_focus=False)

    def _text(self, markup: str) -> Widget:
        return Static(self.controls.markup(markup))

    def _legend(self) -> list[Widget]:
        """Return the legend of the marks on cells. The note on NO_COLOR comes first if it is set."""
        marks = [
            (Content.styled(glyph.center(_MARK_WIDTH).replace(" ", "\xa0"), f"bold {style}"), meaning)
            for style, glyph, meaning in help_text.MARKS
        ]
        glossary = Glossary(marks, _MARK_WIDTH)
        note = Static(help_text.MONOCHROME_MARKS, markup=False, classes="aside")
        return [note, glossary] if self.app.no_color else [glossary, note]

    def _motion_picture(self) -> Widget:
        """Return three short rows of cells, which show a count before each kind of motion."""
        start = Content.assemble(("[ ]", "$cursor on $open-area"), (" ·  · ", "$faint on $floor"))
        rows = [
            start + Content.styled(f"[{glyph}]", f"bold {style}") + f"  {self.controls.plain(caption)}"
            for style, glyph, caption in help_text.MOTIONS
        ]
        return Static(Content("\n").join(rows))

    def _key_list(self, bindings: list[Binding]) -> Iterator[Widget]:
        """Yield a heading and a table for each group of bindings. Equal descriptions share one row."""
        groups: dict[str, dict[str, list[list[str]]]] = {}
        keyless = []
        if keymap.BY_ID["right"] in bindings:
            yield self._motion_picture()
        for binding in bindings:
            binding_id = binding.id or ""
            names = self.controls.key_names(binding_id)
            if not names:
                if binding not in keymap.CURSOR:
                    keyless.append(keymap.command_name(binding_id))
                continue
            if binding in keymap.STEP_AND_PLAY:
                names = names[:1]
            rows = groups.setdefault(binding.group.description if binding.group else "", {})
            rows.setdefault(binding.description, []).append(names)
        for title, rows in groups.items():
            entries = [(Content.styled(_interleave(keys), "bold"), text) for text, keys in rows.items()]
            yield Static(title, classes="group")
            yield Glossary(entries, _KEY_WIDTH)
        if keyless:
            yield Static(self.controls.plain(help_text.WITHOUT_A_KEY), markup=False, classes="group")
            yield Static(f"{', '.join(keyless)}.", markup=False)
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
        # The last topics cannot scroll to the top, so `_follow_page` may have selected an earlier one.
        self._chooser.choose(topic)

    def _follow_page(self, top: float) -> None:
        """Select the topic that has been scrolled to the top of the page."""
        reached = [name for name, topic in self._topics.items() if topic.virtual_region.y <= top]
        self._chooser.choose(reached[-1])

    def action_read(self, rows: int) -> None:
        """Scroll the page down by `rows`, or up if it is negative."""
        self._page.scroll_relative(y=rows, immediate=True)

    def action_turn(self, direction: int) -> None:
        """Jump to the next topic (1) or the previous one (-1)."""
        self._chooser.action_turn(direction)


def _interleave(key_lists: list[list[str]]) -> str:
    """Join the keys of several bindings, with every binding's first key first: "↑ ↓ k j"."""
    return " ".join(key for key in chain(*zip_longest(*key_lists)) if key)
