"""Every key. The footers, the help, the palette and the key names in sentences all come from here."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from textual.binding import Binding, BindingType

from minewise.engine.board import MAX_SIDE

BY_ID: dict[str, Binding] = {}
_KEY_NAMES = {
    **{"up": "↑", "down": "↓", "left": "←", "right": "→", "pageup": "PgUp", "pagedown": "PgDn"},
    **{"escape": "Esc", "question_mark": "?", "comma": ",", "plus": "+", "minus": "-"},
    **{"left_square_bracket": "[", "right_square_bracket": "]"},
}


class KeyHint(NamedTuple):
    """An entry of a footer."""

    key: str
    label: str
    action: str


def _table(*rows: tuple[str, str, str, str], priority: bool = False) -> list[BindingType]:
    """Bindings from rows of id, keys, action and description. The help lists those with a description."""
    new = {id: Binding(keys, action, text, id=id, priority=priority) for id, keys, action, text in rows}
    BY_ID.update(new)
    return list(new.values())


def key_names(binding: Binding) -> list[str]:
    keys = binding.key.split(",")
    return [_KEY_NAMES.get(key, key if len(key) == 1 else key.title().replace("+", "-")) for key in keys]


def key_for(binding_id: str) -> str:
    """The name of a command's first key, for a sentence."""
    return key_names(BY_ID[binding_id])[0]


def with_keys(text: str) -> str:
    """A text with the name of a key for each binding's id in braces."""
    return re.sub(r"\{(\w+)\}", lambda found: key_for(found[1]), text)


def described(bindings: Iterable[BindingType]) -> list[Binding]:
    return [binding for binding in bindings if isinstance(binding, Binding) and binding.description]


def footer(**labels: str) -> tuple[KeyHint, ...]:
    """A footer, from a label for each binding's id."""
    return tuple(
        KeyHint(key_for(id).replace("Ctrl-P", "^p"), label, BY_ID[id].action) for id, label in labels.items()
    )


APP = _table(
    ("interrupt", "ctrl+c", "app.quit", ""),
    ("suspend", "ctrl+z", "app.suspend_process", ""),
    ("palette", "ctrl+p", "app.command_palette", ""),
    priority=True,
)
CURSOR = _table(
    ("up", "up,k", "step(-1, 0)", "Move the cursor"),
    ("down", "down,j", "step(1, 0)", "Move the cursor"),
    ("left", "left,h", "step(0, -1)", "Move the cursor"),
    ("right", "right,l", "step(0, 1)", "Move the cursor"),
    ("left_edge", "home", f"step(0, -{MAX_SIDE})", "Jump to an edge"),
    ("right_edge", "end", f"step(0, {MAX_SIDE})", "Jump to an edge"),
    ("top_edge", "pageup", f"step(-{MAX_SIDE}, 0)", "Jump to an edge"),
    ("bottom_edge", "pagedown", f"step({MAX_SIDE}, 0)", "Jump to an edge"),
    ("next_cell", "tab", "next_cell(1)", "Next covered cell beside a number"),
    ("previous_cell", "shift+tab", "next_cell(-1)", "Next covered cell beside a number"),
)
_MOVES = _table(
    ("open", "space,enter", "play('open')", "Open the cell, or chord on a number"),
    ("flag", "f", "play('flag')", "Set or remove a flag"),
)
_ODDS = _table(("odds", "o", "odds", "Show or hide the odds"))
_CODE = _table(("share_code", "c", "share('code')", "Show the board's share code"))
_FILES = _table(
    ("save_replay", "w", "share('replay')", "Save the replay"),
    ("save_position", "W", "share('position')", "Save the position as .mine"),
)
_BACK = _table(("back", "escape", "back", "Go back"))
_EVERYWHERE = _table(
    ("help", "question_mark", "help", "Help: the keys and the rules"),
    ("quit", "q", "app.quit", "Save and quit"),
)
GAME = _table(("new_game", "n", "new_game", "New game: choose a level, a size or a code")) + _MOVES + CURSOR
GAME += _table(
    ("flag_mode", "t", "flag_mode", "Swap what a left click does: open or flag"),
    ("type_move", "g", "type_move", "Type a move, such as 2 3 F"),
    ("new_board", "r", "new_board", "New board of the same kind"),
    ("restart", "f2", "restart", "New board, without asking"),
    ("retry", "R", "retry", "Retry this board"),
    ("pause", "p", "pause", "Pause, or go on"),
    ("hint", "i", "hint", "Hint: press again for each step"),
    ("undo", "u", "undo", "Undo a move"),
    ("review", "v", "review", "Review the finished game"),
    ("drills", "d", "drills", "Drills"),
    ("statistics", "s", "show('statistics')", "Statistics"),
    ("history", "H", "show('history')", "History"),
    ("settings", "comma", "show('settings')", "Settings"),
    ("cancel", "escape", "cancel", ""),
    ("accept_ordinary", "y", "accept_ordinary", ""),
)
GAME += _ODDS + _CODE + _FILES + _EVERYWHERE
REPLAY = _table(
    ("playback", "space", "playback", "Play or pause"),
    ("step_on", "right,l", "walk(1)", "Step forward"),
    ("step_back", "left,h", "walk(-1)", "Step back"),
    ("faster", "plus,up,k", "speed(1)", "Faster"),
    ("slower", "minus,down,j", "speed(-1)", "Slower"),
    ("leap_on", "pagedown", "leap(0.1)", "A tenth of the game forward"),
    ("leap_back", "pageup", "leap(-0.1)", "A tenth of the game back"),
    ("to_start", "home", "leap(-1)", "To the start, and the summary"),
    ("to_end", "end", "leap(1)", "To the end, and the verdict"),
    ("next_mistake", "m,tab", "mistake(1)", "Next mistake"),
    ("previous_mistake", "M,shift+tab", "mistake(-1)", "Previous mistake"),
    ("try_again", "a", "try_again", "Try again from here, as an assisted game"),
)
REPLAY += _ODDS + _CODE + _FILES + _BACK + _EVERYWHERE
DRILLS = _MOVES + CURSOR
DRILLS += _table(
    ("next_drill", "n", "next", "Next position"),
    ("course", "c", "course", "Take the course from its beginning"),
)
DRILLS += _BACK + _EVERYWHERE
HISTORY = _table(
    ("watch", "v,enter", "watch", "Watch and review the game"),
    ("retry_past", "R", "retry", "Retry its board, as practice"),
    ("play_on", "p", "play_on", "Play on from where it was left"),
    ("delete", "x,delete", "delete", "Delete it"),
    ("sort", "s", "sort", "Sort by the next column"),
    ("reverse", "S", "reverse", "Reverse the order"),
    ("filter_board", "b", "filter(0)", "Filter by board"),
    ("filter_result", "r", "filter(1)", "Filter by result"),
    ("filter_origin", "o", "filter(2)", "Filter by origin"),
    ("next_page", "right_square_bracket", "turn_page(1)", "Next page"),
    ("previous_page", "left_square_bracket", "turn_page(-1)", "Previous page"),
)
HISTORY += _CODE + _BACK + _EVERYWHERE
STATISTICS = _table(("next_table", "t", "next_table", "Next table: boards, imported games, drills"))
STATISTICS += _BACK + _EVERYWHERE

_FORM = _table(
    ("previous_field", "up", "app.focus_previous", ""), ("next_field", "down", "app.focus_next", "")
)
NEW_GAME = _BACK + _FORM + _table(("play", "enter", "play", ""))
SETTINGS = _BACK + _FORM + _table(("close_settings", "enter,comma,q", "back", ""))
HELP = _BACK + _table(("close_help", "question_mark,q,enter", "back", ""), ("more", "down", "read_on", ""))
SHARE_CODE = _BACK + _table(("close_code", "enter,q", "back", ""), ("save_code", "w", "save", ""))

CHOOSER = _table(
    ("previous_choice", "left,h", "turn(-1)", ""), ("next_choice", "right,l,space", "turn(1)", "")
)
NUMBER_FIELD = _table(("decrease", "left,minus", "add(-1)", ""), ("increase", "right,plus", "add(1)", ""))
TABLE = _table(("next_row", "down,j", "cursor_down", ""), ("previous_row", "up,k", "cursor_up", ""))
