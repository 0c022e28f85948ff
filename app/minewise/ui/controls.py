"""The player's key bindings and input device, and how footers, the help and messages name them."""

import re
from collections.abc import Mapping
from typing import Protocol, cast

from textual.content import Content
from textual.dom import DOMNode
from textual.keys import KEY_NAME_REPLACEMENTS, key_to_character

from minewise.ui.keymap import command_name, default_keys, is_doubled

_KEY_NAMES = {"up": "↑", "down": "↓", "left": "←", "right": "→", "pageup": "PgUp", "pagedown": "PgDn"}
_KEY_NAMES |= {"escape": "Esc", "space": "Space", "enter": "Enter", "tab": "Tab"}
_LONG_NAMES = {short: long for long, short in KEY_NAME_REPLACEMENTS.items()}
_DEVICE_WORDING = re.compile(r"<<(.*?)\|(.*?)>>", re.DOTALL)
_KEY_PLACEHOLDER = re.compile(r"\{(\w+)\}")


class Controls:
    """The key bindings in effect, and whether the player is using a touch screen.

    It fills in templates such as those in `display.help_text`. There, `{flag}` stands for the key of the
    binding with that id, and `<<click|tap>>` gives one wording for a keyboard and mouse, and one for touch.
    """

    def __init__(self, *, monochrome: bool = False) -> None:
        self.changed_keys: Mapping[str, str] = {}
        """The keys of each command that differs from the standard set, separated by commas."""
        self.touch = False
        self.monochrome = monochrome
        """True without colour or with `--ascii`, when characters alone must tell cells apart."""

    def key_names(self, binding_id: str) -> list[str]:
        """Return the display names of a binding's keys. The list is empty for a command without a key."""
        changed = self.changed_keys.get(binding_id)
        keys = default_keys(binding_id) if changed is None else changed.split(",")
        return [key_name(key) for key in keys if key]

    def first_key(self, binding_id: str) -> str:
        """Return the display name of a binding's first key, or "" if it has none."""
        return next(iter(self.key_names(binding_id)), "")

    def key_for(self, binding_id: str) -> str:
        """Return what a sentence tells the player to press: a key, or else the way through the palette."""
        return self.first_key(binding_id) or f"{self.first_key('palette')} ▸ {command_name(binding_id)}"

    def plain(self, text: str) -> str:
        """Fill in a template, and return it as plain text."""
        return _KEY_PLACEHOLDER.sub(lambda match: self.key_for(match[1]), self._for_device(text))

    def markup(self, text: str) -> Content:
        """Fill in a template and parse its markup. Keys are passed as variables, as one may be a bracket."""
        if not text:
            return Content()
        keys = {binding_id: self.key_for(binding_id) for binding_id in _KEY_PLACEHOLDER.findall(text)}
        return Content.from_markup(_KEY_PLACEHOLDER.sub(r"${\1}", self._for_device(text)), **keys)

    def _for_device(self, text: str) -> str:
        return _DEVICE_WORDING.sub(r"\2" if self.touch else r"\1", text)


class _HasControls(Protocol):
    controls: Controls


def controls_of(node: DOMNode) -> Controls:
    """Return the `Controls` of the app that a widget or screen belongs to."""
    return cast(_HasControls, node.app).controls


def key_name(key: str) -> str:
    """Convert Textual's name for a key to the name that players see, such as "?", "Esc" or "Ctrl-P"."""
    modifiers, _, last = key.rpartition("+")
    if last in ("up", "down", "left", "right") and modifiers:
        return f"{modifiers.title().replace('+', '-')}-{_KEY_NAMES[last]}"
    if modifiers == "alt" and len(last) == 1:
        return f"Alt-{last}"  # A capital would be read as Shift where letters are motions.
    if is_doubled(key):
        return key
    character = "" if "+" in key else key_to_character(_LONG_NAMES.get(key, key)) or ""
    printed = character if character.isprintable() else ""
    return _KEY_NAMES.get(key) or printed or key.title().replace("+", "-")
