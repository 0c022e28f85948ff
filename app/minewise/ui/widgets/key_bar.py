"""The footer: the main keys, each of which can also be clicked."""

from textual.reactive import reactive

from minewise.ui.keymap import KeyHint
from minewise.ui.widgets.bar import Bar, Span, length


class KeyBar(Bar):
    """A footer. Where the line is too short, the keys go first, then the entries before the last."""

    PREFIX = "keys"
    COMPONENT_CLASSES = {"keys--key"}

    keys: reactive[tuple[KeyHint, ...]] = reactive(())

    def __init__(self, *keys: KeyHint) -> None:
        super().__init__()
        self.set_reactive(KeyBar.keys, keys)

    def spans(self, width: int) -> list[Span]:
        keys = list(self.keys)
        for gap in ("   ", "  ", " "):
            spans = [
                label
                for key, name, action in keys
                for label in (Span(key, "key", action), Span(f" {name}", "", action), Span(gap))
            ][:-1]
            if length(spans) <= width:
                break
        else:
            # Too narrow for keys to matter: this is most likely a touch screen.
            while len(keys) > 1 and sum(len(key.label) + 1 for key in keys) > width:
                del keys[-2]
            spans = [label for key in keys for label in (Span(key.label, "key", key.action), Span(" "))]
        return [Span(" " * ((width - length(spans)) // 2)), *spans]
