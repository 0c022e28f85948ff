"""Access to the app's `Appearance`, a reactive attribute that widgets can watch."""

from typing import Protocol, cast

from textual.dom import DOMNode

from minewise.display.appearance import Appearance


class _HasAppearance(Protocol):
    appearance: Appearance


def appearance_of(node: DOMNode) -> Appearance:
    """Return the appearance of the app that a widget or screen belongs to."""
    return cast(_HasAppearance, node.app).appearance
