"""The file in which a player changes keys."""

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

_MAX_BYTES = 1 << 16
_NAMED = re.compile(
    r"(alt\+)?(ctrl\+)?(shift\+)?(up|down|left|right|home|end|pageup|pagedown|insert|delete|f[1-9]|f1[0-2])"
    r"|space|enter|tab|shift\+tab|escape|backspace|comma|alt\+[a-z0-9]"
    r"|ctrl\+[abd-gklnoq-y]"  # C, P and Z are the app's, and terminals send H, I, J and M for other keys.
)
_NAMES_ON_SCREEN = {"analyze": "analyse", "progress": "statistics"}
_SPELLINGS = {"esc": "escape", "return": "enter", "pgup": "pageup", "pgdn": "pagedown", "del": "delete"}
_SPELLINGS |= {
    "↑": "up",
    "↓": "down",
    "←": "left",
    "→": "right",
    "page+up": "pageup",
    "page+down": "pagedown",
}


class _Mistake(Exception):
    """What is wrong with one entry."""


def read(path: Path) -> tuple[dict[str, str], list[str]]:
    """The keys that differ from the default, by binding, and a sentence for each mistake."""
    try:
        with path.open("rb") as file:
            data = file.read(_MAX_BYTES + 1)
        if len(data) > _MAX_BYTES:
            return {}, [f"{path.name} is too long, so all keys have their defaults."]
        entries = tomllib.loads("\n".join(line.text for line in text.split_lines(text.decode(data))))
    except (OSError, ValueError, RecursionError) as error:
        cause = error.strerror if isinstance(error, OSError) else error
        return {}, [
            f'{path.name} cannot be read, so all keys have their defaults: {cause}. A line is flag = "x".'
        ]
    wanted: Keys = {}
    mistakes = []
    if isinstance(entries.get("keys"), dict):
        entries |= entries.pop("keys")
    for written, value in entries.items():
        try:
            name = written.lower().replace("-", "_")
            name = _NAMES_ON_SCREEN.get(name, name)
            wanted[name] = _keys_of(name, value)
        except _Mistake as mistake:
            mistakes.append(str(mistake))
    while clash := _first_clash(wanted):
        mistakes.append(clash[1])
        del wanted[clash[0]]
    changed = {name: ",".join(keys) for name, keys in _with_the_rest(wanted).items()}
    return changed, [f"{path.name}: {mistake}." for mistake in mistakes]


def _keys_of(name: str, value: object) -> list[str]:
    commands = [binding_id for binding_id, binding in keymap.BY_ID.items() if binding.group]
    if name not in commands:
        hint = "".join(f" (perhaps {close})" for close in get_close_matches(name, commands, 1))
        raise _Mistake(f"{text.plain(name)} is no command{hint}")
    written = value if isinstance(value, list) else [value]
    if not written or not all(isinstance(key, str) for key in written):
        raise _Mistake(f"{name} needs a key in quotes, or a list of them, and keeps its default")
    return list(dict.fromkeys(_key(name, str(key)) for key in written))


def _key(command: str, written: str) -> str:
    if len(written) == 1 and written.isprintable() and written not in _SPELLINGS:
        return keyboard.latin_twin(keyboard.from_character(written).key)
    name = written.strip().lower().replace("-", "+").replace(" ", "")
    if re.fullmatch(r"shift\+[a-z]", name):
        return name[-1].upper()
    if not _NAMED.fullmatch(name := _SPELLINGS.get(name, name)):
        raise _Mistake(f'"{text.plain(written)}" is no key that can be used, so {command} keeps its default')
    return name


def _rivals(name: str) -> list[str]:
    """The other commands that are in force together with one."""
    tables = (table for table in keymap.TOGETHER if keymap.BY_ID[name] in table)
    ids = (binding.id for table in tables for binding in table if isinstance(binding, Binding))
    return [other for other in dict.fromkeys(ids) if other and other != name]


def _with_the_rest(wanted: Keys) -> Keys:
    """The wanted keys, and what is left to each command from which they take one."""
    keys = dict(wanted)
    for name, taken in wanted.items():
        for rival in _rivals(name):
            had = keys.get(rival, keymap.BY_ID[rival].key.split(","))
            if rival not in wanted and set(had) & set(taken):
                keys[rival] = [key for key in had if key not in taken]
    return keys


def _first_clash(wanted: Keys) -> tuple[str, str] | None:
    """An entry that must go, and why."""
    for first, name in combinations(wanted, 2):
        if (shared := set(wanted[first]) & set(wanted[name])) and first in _rivals(name):
            return name, f"{key_name(min(shared))} is given to {first} too, so {name} keeps its default"
    for rival in (
        name
        for name, keys in _with_the_rest(wanted).items()
        if not keys and name not in keymap.MAY_LOSE_THEIR_KEYS
    ):
        had = set(keymap.BY_ID[rival].key.split(","))
        name = next(name for name in reversed(wanted) if had & set(wanted[name]) and rival in _rivals(name))
        key = key_name(min(had & set(wanted[name])))
        need = f"Give {rival} another key too" if keymap.BY_ID[rival].group else "A menu needs that key"
        return name, f"{key} is the last key of {rival}, so {name} keeps its default. {need}"
    return None
