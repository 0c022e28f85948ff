"""The player's keys and device, as footers, the help and sentences name them."""

import re
from collections.abc import Mapping
from typing import Protocol, cast

from textual.content import Content
from textual.dom import DOMNode
from textual.keys import KEY_NAME_REPLACEMENTS, key_to_character

from minewise.ui.keymap import BY_ID

_KEY_NAMES = {"up": "↑", "down": "↓", "left": "←", "right": "→", "pageup": "PgUp", "pagedown": "PgDn"}
_KEY_NAMES |= {"escape": "Esc", "space": "Space", "enter": "Enter", "tab": "Tab"}
_LONG_NAMES = {short: long for long, short in KEY_NAME_REPLACEMENTS.items()}
_EITHER = re.compile(r"<<(.*?)\|(.*?)>>", re.DOTALL)
_ID = re.compile(r"\{(\w+)\}")


class Controls:
    """The keys in force, and whether the player uses touch. It fills in the texts of `display.manual`."""

    def __init__(self, changed: Mapping[str, str], *, monochrome: bool = False) -> None:
        """`changed` has the keys of some bindings by id, with commas between them."""
        self._changed = changed
        self.touch = False
        self.monochrome = monochrome
        """True without colour or with `--ascii`, when characters alone must tell cells apart."""

    def key_names(self, binding_id: str) -> list[str]:
        """A command that has lost all its keys is reached through the palette."""
        keys = self._changed.get(binding_id, BY_ID[binding_id].key) or BY_ID["palette"].key
        return list(map(key_name, keys.split(",")))

    def key_for(self, binding_id: str) -> str:
        return self.key_names(binding_id)[0]

    def plain(self, text: str) -> str:
        return _ID.sub(lambda found: self.key_for(found[1]), self._for_device(text))

    def markup(self, text: str) -> Content:
        """Keys go in as variables, since one may be a bracket."""
        if not text:
            return Content()
        keys = {binding_id: self.key_for(binding_id) for binding_id in _ID.findall(text)}
        return Content.from_markup(_ID.sub(r"${\1}", self._for_device(text)), **keys)

    def _for_device(self, text: str) -> str:
        return _EITHER.sub(r"\2" if self.touch else r"\1", text)


class _HasControls(Protocol):
    controls: Controls


def controls_of(node: DOMNode) -> Controls:
    return cast(_HasControls, node.app).controls


def key_name(key: str) -> str:
    """Textual's name for a key, as it is written on one."""
    character = "" if "+" in key else key_to_character(_LONG_NAMES.get(key, key)) or ""
    printed = character if character.isprintable() else ""
    return _KEY_NAMES.get(key) or printed or key.title().replace("+", "-")
