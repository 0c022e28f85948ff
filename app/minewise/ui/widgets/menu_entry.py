"""A menu item, as used in the menu and for the progress screen's findings."""

from textual import events
from textual.content import Content
from textual.reactive import reactive
from textual.widget import Widget

from minewise.ui.controls import controls_of
from minewise.ui.widgets.span_bar import SpanBar, is_tap
from minewise.ui.widgets.text_panel import wrapped


class MenuEntry(Widget, can_focus=True):
    """A title and its key, above a status line for that activity. A click runs `action` on the screen."""

    title = reactive("", layout=True)
    state = reactive("", layout=True)
    enabled = reactive(True)
    """False for an entry that only informs. It then shows no key."""

    def __init__(self, title: str, action: str, binding_id: str = "", state: str = "") -> None:
        super().__init__()
        self.action = action
        self._binding_id = binding_id
        self.set_reactive(MenuEntry.title, title)
        self.set_reactive(MenuEntry.state, state)

    @property
    def _key(self) -> str:
        controls = controls_of(self)
        return (
            controls.first_key(self._binding_id)
            if self._binding_id and self.enabled and not controls.touch
            else ""
        )

    def _title_lines(self, width: int) -> list[str]:
        return [line.plain for line in wrapped(Content(self.title), max(1, width - len(self._key) - 3))]

    def _state_lines(self, width: int) -> list[Content]:
        if not self.state and not self.can_focus:
            return []
        return list(wrapped(Content.styled(self.state, "$faint"), max(1, width - 2)))

    def get_content_height(self, container: object, viewport: object, width: int) -> int:
        return len(self._title_lines(width)) + len(self._state_lines(width))

    def render(self) -> Content:
        width = self.size.width
        key = self._key
        first, *rest = self._title_lines(width)
        style = "bold $accent" if self.has_focus else "bold"
        title = f"{'▸' if self.has_focus else ' '} {first}".ljust(width - len(key) - 1)
        heading = Content.assemble((title, style), (key, "$accent"))
        return Content("\n  ").join(
            [heading, *(Content.styled(line, style) for line in rest), *self._state_lines(width)]
        )

    def on_click(self, event: events.Click) -> None:
        if is_tap(event, self):
            self.post_message(SpanBar.Clicked(self.action))
