"""Reading and validating keys.toml, the file in which a player rebinds keys."""

import re
import tomllib
from difflib import get_close_matches
from itertools import combinations
from pathlib import Path

from textual.binding import Binding

from minewise.formats import text
from minewise.ui import keymap
from minewise.ui.controls import key_name
from minewise.ui.runtime import keyboard

Keys = dict[str, list[str]]
"""Textual's names for the keys of each command, by the command's binding id."""

_MAX_BYTES = 1 << 16
_SUPPORTED_KEY = re.compile(
    r"(alt\+)?(ctrl\+)?(shift\+)?(up|down|left|right|home|end|pageup|pagedown|insert|delete|f[1-9]|f1[0-2])"
    r"|space|enter|tab|shift\+tab|escape|backspace|comma|alt\+[a-z0-9]|(?P<twice>[a-z])(?P=twice)"
    # Ctrl-C, P and Z are reserved. Terminals send Ctrl-H, I, J and M for Backspace, Tab and Enter.
    r"|ctrl\+[abd-gklnoq-y]"
)
_COMMAND_ALIASES = {"analyze": "analyse", "progress": "statistics"}
"""The binding ids of commands that have a different name on screen."""
_KEY_ALIASES = {"esc": "escape", "return": "enter", "pgup": "pageup", "pgdn": "pagedown", "del": "delete"}
_KEY_ALIASES |= {
    "↑": "up",
    "↓": "down",
    "←": "left",
    "→": "right",
    "page+up": "pageup",
    "page+down": "pagedown",
}


class _InvalidEntry(Exception):
    """Raised for an entry that cannot be used. The message is shown to the player."""


def read(path: Path, key_set: str = "standard") -> tuple[dict[str, str], list[str]]:
    """Read a key file, and return the changed bindings and an error message for each invalid entry.

    The file applies on top of `key_set`. The bindings map a command's id to its keys, separated by commas.
    An invalid entry leaves its command with the default keys, and an unreadable file does so for all.
    """
    try:
        with path.open("rb") as file:
            data = file.read(_MAX_BYTES + 1)
        if len(data) > _MAX_BYTES:
            return {}, [f"{path.name} is too long, so the default keys are used."]
        entries = tomllib.loads("\n".join(line.text for line in text.split_lines(text.decode(data))))
    except (OSError, ValueError, RecursionError) as error:
        cause = error.strerror if isinstance(error, OSError) else error
        example = 'Each line should look like flag = "x".'
        return {}, [f"{path.name} cannot be read, so the default keys are used: {cause}. {example}"]
    requested: Keys = {}
    errors = []
    if isinstance(entries.get("keys"), dict):
        entries |= entries.pop("keys")
    for name, value in entries.items():
        command = name.lower().replace("-", "_")
        command = _COMMAND_ALIASES.get(command, command)
        try:
            requested[command] = _parse_entry(command, value)
        except _InvalidEntry as error:
            errors.append(str(error))
    while conflict := _first_conflict(requested, key_set):
        command, message = conflict
        errors.append(message)
        del requested[command]
    changed = {command: ",".join(keys) for command, keys in _reassign_keys(requested, key_set).items()}
    return changed, [f"{path.name}: {message}." for message in errors]


def _parse_entry(command: str, value: object) -> list[str]:
    """Return Textual's names for the keys of one entry, without duplicates, or raise `_InvalidEntry`."""
    commands = [binding_id for binding_id, binding in keymap.BY_ID.items() if binding.group]
    if command not in commands:
        similar = get_close_matches(command, commands, 1)
        suggestion = f" (perhaps {similar[0]})" if similar else ""
        raise _InvalidEntry(f"Unknown command: {text.plain(command)}{suggestion}")
    keys = value if isinstance(value, list) else [value]
    if not keys or not all(isinstance(key, str) for key in keys):
        raise _InvalidEntry(f"{command} needs a key in quotes, or a list of keys, so it keeps its default")
    return list(dict.fromkeys(_parse_key(command, str(key)) for key in keys))


def _parse_key(command: str, written: str) -> str:
    """Return Textual's name for a key as a player wrote it, such as "Ctrl-E", or raise `_InvalidEntry`."""
    if len(written) == 1 and written.isprintable() and written not in _KEY_ALIASES:
        return keyboard.latin_twin(keyboard.from_character(written).key)
    name = written.strip().lower().replace("-", "+").replace(" ", "")
    if re.fullmatch(r"shift\+[a-z]", name):
        return name[-1].upper()
    name = _KEY_ALIASES.get(name, name)
    if not _SUPPORTED_KEY.fullmatch(name):
        raise _InvalidEntry(f'Unsupported key: "{text.plain(written)}", so {command} keeps its default')
    if keymap.is_doubled(name) and keymap.BY_ID[command] not in keymap.CURSOR:
        raise _InvalidEntry(f"Only a motion can take a doubled letter, so {command} keeps its default")
    return name


def _active_with(command: str) -> list[str]:
    """Return the other commands that can be active at the same time, and so must not share a key with it."""
    tables = (table for table in keymap.ACTIVE_TOGETHER if keymap.BY_ID[command] in table)
    ids = (binding.id for table in tables for binding in table if isinstance(binding, Binding))
    return [other for other in dict.fromkeys(ids) if other and other != command]


def _reassign_keys(requested: Keys, key_set: str) -> Keys:
    """Return the requested keys, plus the remaining keys of each command that loses one to them."""
    keys = dict(requested)
    for command, taken in requested.items():
        for other in _active_with(command):
            current = keys.get(other, keymap.default_keys(other, key_set))
            if other not in requested and set(current) & set(taken):
                keys[other] = [key for key in current if key not in taken]
    return keys


def _first_conflict(requested: Keys, key_set: str) -> tuple[str, str] | None:
    """Return the first command whose entry has to be ignored and the reason, or None if all can be used.

    An entry is ignored if an earlier entry has the same key, or if it takes the last key of a command
    that needs one. Any other command may be left without a key, since the palette offers it.
    """
    for earlier, command in combinations(requested, 2):
        shared = set(requested[earlier]) & set(requested[command])
        if shared and earlier in _active_with(command):
            key = key_name(min(shared))
            return command, f"{key} is already assigned to {earlier}, so {command} keeps its default"
    for other, remaining in _reassign_keys(requested, key_set).items():
        if remaining or not keymap.needs_a_key(other):
            continue
        lost = set(keymap.default_keys(other, key_set))
        command = next(
            name
            for name in reversed(requested)
            if lost & set(requested[name]) and other in _active_with(name)
        )
        key = key_name(min(lost & set(requested[command])))
        advice = (
            f"Assign another key to {other} too"
            if keymap.BY_ID[other].group
            else "A dialog or the menu needs that key"
        )
        return command, f"{key} is the only key left for {other}, so {command} keeps its default. {advice}"
    return None
