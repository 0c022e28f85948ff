"""Converts a terminal's key codes to Textual's key events."""

import sys
import unicodedata

from textual.events import Key
from textual.keys import KEY_NAME_REPLACEMENTS

_CONTROLS = {
    "\t": "tab",
    "\r": "enter",
    "\n": "enter",
    "\x1b": "escape",
    "\b": "backspace",
    "\x7f": "backspace",
}
_ARROWS = {"A": "up", "B": "down", "C": "right", "D": "left", "H": "home", "F": "end"}
_BY_FINAL = _ARROWS | {"P": "f1", "Q": "f2", "S": "f4", "Z": "shift+tab"}
_BY_NUMBER = dict(enumerate(("home", "insert", "delete", "end", "pageup", "pagedown", "home", "end"), 1)) | {
    number: f"f{index}" for index, number in enumerate((11, 12, 13, 14, 15, 17, 18, 19, 20, 21, 23, 24), 1)
}
_KITTY_KEYPAD = {57414: "enter"} | dict(
    enumerate(("left", "right", "up", "down", "pageup", "pagedown", "home", "end", "insert", "delete"), 57417)
)
_MODIFIERS = {2: "alt", 4: "ctrl", 16: "hyper", 32: "meta", 1: "shift", 8: "super"}
_JCUKEN = dict(zip("йцукенгшщзфывапролдячсмитьі", "qwertyuiopasdfghjklzxcvbnms", strict=True))
_LATIN_TWINS = _JCUKEN | {letter.upper(): twin.upper() for letter, twin in _JCUKEN.items()}


def from_character(character: str, *, alt: bool = False) -> Key:
    """Return the event for the key that typed a character."""
    if character < " " and character not in _CONTROLS:
        return Key(f"ctrl+{chr(ord(character) + 96)}", None)
    return Key(f"alt+{_name(character)}", None) if alt else Key(_name(character), character)


def from_sequence(parameters: str, final: str) -> list[Key]:
    """Return the key events of an escape sequence, in xterm's or kitty's format.

    A key release, or a modifier pressed alone, gives no event.
    """
    fields = [
        [int(part or 0) for part in field.split(":")] + [0, 0] for field in f"{parameters};;".split(";")
    ]
    (code, shifted, base, *_), (bits, kind, *_), codes, *_ = fields
    if kind == 3 or max(code, shifted, base, *codes) > sys.maxunicode:
        return []
    held = [name for bit, name in _MODIFIERS.items() if max(0, bits - 1) & bit]
    name = {"~": _BY_NUMBER, "u": _KITTY_KEYPAD}[final].get(code) if final in "~u" else _BY_FINAL.get(final)
    if (parameters, final) == ("", "R"):  # With parameters, it reports where the cursor is.
        name = "f3"
    if name or final != "u":
        return [Key("+".join([*held, name]), None)] if name else []
    if chr(code) in _CONTROLS:
        return [Key("+".join([*held, _CONTROLS[chr(code)]]), None)]
    # Identify a letter by its physical key and Shift, ignoring Caps Lock and the keyboard layout.
    key = chr(base) if base and code > 127 else chr(code)
    text = "".join(filter(str.isprintable, map(chr, codes)))
    if held not in ([], ["shift"]) and not text:
        return [Key("+".join([*held, _name(key)]), None)] if key.isprintable() else []
    text = text or chr(shifted or code if held else code)
    if key.isalpha() and len(text) == 1 and text.isalpha():
        return [Key(key.upper() if "shift" in held else key, text)]
    return [from_character(character) for character in text if character.isprintable()]


def latin_twin(key: str) -> str:
    """Return the Latin letter on the same key as a Cyrillic one, in the JCUKEN layout, or else `key`."""
    return _LATIN_TWINS.get(key, key)


def _name(character: str) -> str:
    if character.isalnum() or character in _CONTROLS:
        return _CONTROLS.get(character, character)
    name = unicodedata.name(character, "unknown").lower().replace("-", "_").replace(" ", "_")
    return KEY_NAME_REPLACEMENTS.get(name, name)
