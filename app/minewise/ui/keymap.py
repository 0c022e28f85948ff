"""All key bindings. The footers, the help, the palette and the key names in messages are built from them."""

from typing import NamedTuple

from textual.binding import Binding, BindingType

BY_ID: dict[str, Binding] = {}
_NO_KEY = "no_key_for_"


class KeyHint(NamedTuple):
    """A footer entry: a binding's id, a short label for it, and the action that a click on it runs."""

    id: str
    label: str
    action: str


def textual_keys(binding_id: str, keys: str) -> str:
    """Return `keys`, or if it is empty a name that no key has, since Textual refuses an empty binding."""
    return keys or f"{_NO_KEY}{binding_id}"


def default_keys(binding_id: str, key_set: str = "standard") -> list[str]:
    """Return Textual's names for a command's keys in one of `KEY_SETS`. A rare command has none."""
    keys = KEY_SETS[key_set].get(binding_id, BY_ID[binding_id].key)
    return [] if not keys or keys.startswith(_NO_KEY) else keys.split(",")


def is_doubled(key: str) -> bool:
    """Return True for a key name such as "gg", which stands for a letter pressed twice."""
    return key.isalpha() and key == key[0] * 2


def command_name(binding_id: str) -> str:
    """Return the words with which a command's entry in the palette starts."""
    return BY_ID[binding_id].description.partition(":")[0]


def needs_a_key(binding_id: str) -> bool:
    """Return True if the palette cannot stand in for a command's key, so keys.toml may not take its last."""
    binding = BY_ID[binding_id]
    return not binding.description or binding in (*_BASIC_MOTIONS, *_MOVES, *BASIC)


def _table(*rows: tuple[str, str, str, str], topic: str = "", priority: bool = False) -> list[BindingType]:
    """Create bindings from rows of (id, keys, action, description), and register them in `BY_ID`.

    The help lists the bindings that have a description, grouped by topic. Only bindings that have a topic can
    be changed in keys.toml. A row without keys is a command for the palette, which keys.toml can bind.
    """
    group = Binding.Group(topic) if topic else None
    bindings = {
        id: Binding(textual_keys(id, keys), action, description, id=id, priority=priority, group=group)
        for id, keys, action, description in rows
    }
    BY_ID.update(bindings)
    return list(bindings.values())


def documented_bindings(bindings: list[BindingType]) -> list[Binding]:
    """Return the bindings that have a description, which are those that the help and the palette list."""
    return [binding for binding in bindings if isinstance(binding, Binding) and binding.description]


def footer(**labels: str) -> tuple[KeyHint, ...]:
    """Return footer entries. Each keyword is a binding's id, and its value is the label to show."""
    return tuple(KeyHint(id, label, BY_ID[id].action) for id, label in labels.items())


APP = _table(
    ("interrupt", "ctrl+c", "app.interrupt", ""),
    ("suspend", "ctrl+z", "app.suspend_process", ""),
    ("palette", "ctrl+p", "app.command_palette", ""),
    priority=True,
)
_BASIC_MOTIONS = _table(
    ("up", "up,k", "step(-1, 0)", "Move the cursor"),
    ("down", "down,j", "step(1, 0)", "Move the cursor"),
    ("left", "left,h", "step(0, -1)", "Move the cursor"),
    ("right", "right,l", "step(0, 1)", "Move the cursor"),
    ("left_edge", "home", "edge(0, -1)", "Jump to an edge, or after a count to that column"),
    ("right_edge", "end", "edge(0, 1)", "Jump to an edge, or after a count to that column"),
    ("top_edge", "pageup", "edge(-1, 0)", "Jump to an edge, or after a count to that row"),
    ("bottom_edge", "pagedown", "edge(1, 0)", "Jump to an edge, or after a count to that row"),
    ("next_cell", "tab", "next_cell(1)", "Follow the covered cells beside the numbers"),
    ("previous_cell", "shift+tab", "next_cell(-1)", "Follow the covered cells beside the numbers"),
    topic="The cursor",
)
_ARROWS = {"up": (-1, 0), "down": (1, 0), "left": (0, -1), "right": (0, 1)}
_DIAGONALS = {"up_left": (-1, -1), "up_right": (-1, 1), "down_left": (1, -1), "down_right": (1, 1)}
_OPEN_KEYS = {name: f"shift+{name}" for name in _ARROWS}
# macOS keeps Ctrl with an arrow for itself, and its Terminal sends Option-Left and -Right as Alt-B and -F.
_FLAG_KEYS = {name: f"ctrl+{name},alt+{name}" for name in _ARROWS}
_FLAG_KEYS["left"] += ",alt+b"
_FLAG_KEYS["right"] += ",alt+f"
STEP_AND_PLAY = _table(
    *(
        (f"{move}_{name}", keys.get(name, ""), f"step({down}, {right}, '{move}')", f"Move, then {move}")
        for move, keys in (("open", _OPEN_KEYS), ("flag", _FLAG_KEYS))
        for name, (down, right) in (_ARROWS | _DIAGONALS).items()
    ),
    topic="The cursor",
)
CURSOR = _BASIC_MOTIONS + STEP_AND_PLAY
CURSOR += _table(
    *((name, "", f"step{offset}", "Move diagonally") for name, offset in _DIAGONALS.items()),
    ("next_word", "", "word(1)", "Jump to the next run of such cells, in reading order"),
    ("previous_word", "", "word(-1)", "Jump to the next run of such cells, in reading order"),
    topic="The cursor",
)


def _letter_keys(letters: str) -> dict[str, str]:
    """Return the keys that move, open and flag with four letters, in the order of `_ARROWS`."""
    keys = {}
    for name, letter in zip(_ARROWS, letters, strict=True):
        keys[name] = f"{letter},{name}"
        keys[f"open_{name}"] = f"{letter.upper()},{_OPEN_KEYS[name]}"
        keys[f"flag_{name}"] = f"alt+{letter},{_FLAG_KEYS[name]}"
    return keys


_VIM_JUMPS = {
    "left_edge": "0,home",
    "right_edge": "dollar_sign,end",
    "top_edge": "gg,pageup",
    "bottom_edge": "G,pagedown",
    "next_word": "w",
    "previous_word": "b",
}
KEY_SETS = {"standard": {}, "vim": _letter_keys("kjhl") | _VIM_JUMPS, "wasd": _letter_keys("wsad")}
"""The keys in which each set differs from the tables here. A doubled letter is that key pressed twice."""
_MOVES = _table(
    ("open", "space,enter", "play('open')", "Open the cell, or chord on a number"),
    ("flag", "f", "play('flag')", "Set or remove a flag"),
    topic="Moves",
)
_ODDS = _table(("odds", "o", "odds", "Show or hide the odds"), topic="The coach")
_SHARE = _table(("share", "c", "share", "Share: the result, the board's code or a file"), topic="Sharing")
_CODE = _table(("share_code", "", "share('code')", "Copy the code: it opens this board"), topic="Sharing")
_SHARING = _SHARE + _CODE
_SHARING += _table(("save_replay", "", "share('replay')", "Save the replay"), topic="Sharing")
_POSITION = _table(("save_position", "", "share('position')", "Save the position: as .mine"), topic="Sharing")
_TRAIN = _table(("train", "t", "train", "Train: the course, drills and rush"), topic="Other screens")
_SCREENS = _table(
    ("menu", "m", "menu", "Menu: everything that you can do"),
    ("new_game", "n", "new_game", "New game: choose a level, a size or a code"),
    ("drills", "", "show('drills')", "Drills: practise on your own mistakes"),
    ("statistics", "", "show('statistics')", "Progress: what to work on, and records"),
    ("history", "", "show('history')", "History"),
    ("settings", "comma", "show('settings')", "Settings"),
    topic="Other screens",
)
_SCREENS += _TRAIN
_ANALYSE = _table(
    ("analyse", "e", "analyse", "Analyze: enter any position, and ask why"), topic="Other screens"
)
_BACK = _table(("back", "escape", "back", "Go back"), topic="Other screens")
_EVERYWHERE = _table(
    ("help", "question_mark", "help", "Help: the keys and the rules"),
    ("quit", "q", "app.quit", "Save and quit"),
    topic="Other screens",
)
BASIC = [*_BACK, BY_ID["quit"]]
"""The keys of a screen that has no commands of its own."""
_MORE = _table(
    ("more", "greater_than_sign", "more", "Show more of a text that does not fit"), topic="The coach"
)
GAME = _MOVES + _table(
    ("flag_mode", "", "flag_mode", "Flag mode: switch what a click does"),
    ("type_move", "colon", "type_move", "Type a move, such as 2 3 F"),
    topic="Moves",
)
GAME += CURSOR + _table(
    ("new_board", "r", "new_board", "New board of the same kind"),
    ("restart", "f2", "restart", "New board, without asking"),
    ("retry", "R", "retry", "Retry this board"),
    ("pause", "p", "pause", "Pause or continue"),
    ("cancel", "escape", "cancel", ""),
    ("accept_ordinary", "y", "accept_ordinary", ""),
    topic="The game",
)
GAME += _ODDS + _table(
    ("hint", "i", "hint", "Hint: press again for more detail"),
    ("undo", "u", "undo", "Undo a move"),
    ("review", "v", "review", "Review the finished game"),
    topic="The coach",
)
GAME += _MORE + _SHARING + _POSITION
GAME += _table(("share_result", "", "share('result')", "Copy the result: a line for a chat"), topic="Sharing")
GAME += _SCREENS + _ANALYSE + _EVERYWHERE
HOME = _SCREENS + _ANALYSE + _BACK + _EVERYWHERE
HOME += _table(
    ("choose", "enter,space", "choose", ""),
    ("entry_above", "up,k", "app.focus_previous", ""),
    ("entry_below", "down,j", "app.focus_next", ""),
    ("other_column", "left,right,h,l", "other_column", ""),
)
REPLAY = _table(
    ("playback", "space", "playback", "Play or pause"),
    ("step_on", "right,l", "walk(1)", "Step forward"),
    ("step_back", "left,h", "walk(-1)", "Step back"),
    ("faster", "plus,up,k", "speed(1)", "Faster"),
    ("slower", "minus,down,j", "speed(-1)", "Slower"),
    ("leap_on", "pagedown", "leap(0.1)", "Skip forward a tenth of the game"),
    ("leap_back", "pageup", "leap(-0.1)", "Skip back a tenth of the game"),
    ("to_start", "home", "leap(-1)", "Go to the start and show the summary"),
    ("to_end", "end", "leap(1)", "Go to the end and show the verdict"),
    ("next_mistake", "tab", "moment(1)", "Next key moment: a guess, mistake, pause or wasted click"),
    ("previous_mistake", "shift+tab", "moment(-1)", "Previous key moment"),
    ("zini", "", "zini", "ZiNi: watch it clear this board"),
    ("try_again", "R", "try_again", "Retry from here, as an assisted game"),
    topic="The review",
)
REPLAY += _ODDS + _MORE + _ANALYSE + _SHARING + _POSITION + _BACK + _EVERYWHERE
DRILLS = _MOVES + CURSOR + [BY_ID["hint"], *_MORE]
DRILLS += _table(
    ("next_drill", "n", "next", "Next position"),
    ("course", "", "map('course')", "Lessons: choose one from the course"),
    ("pattern", "", "map('pattern')", "Pattern: choose one to drill"),
    ("rush", "", "rush", "Rush: three minutes against the clock"),
    topic="Drills",
)
DRILLS += _TRAIN + _BACK + _EVERYWHERE
ANALYSIS = _table(
    ("skip", "space", "type('.')", "Type a covered cell"),
    ("mark", "f", "type('*')", "Type a flag, or lay a mine"),
    ("rub_out", "backspace", "type('.', -1)", "Go back a cell, and cover it"),
    ("next_line", "enter", "next_row", "Go to the start of the next row"),
    ("fill", "z", "use('fill')", "Fill a covered area with zeros"),
    ("mark_start", "", "use('start')", "Start: mark where your board begins"),
    ("set_up", "n", "set_up", "Set the size, mine total and edges, or open a file"),
    ("walls", "", "edit('walls')", "Walls: end the board at its edges, or not"),
    ("accept_total", "y", "edit('total')", "Confirm: take the usual mine total for this size"),
    ("paste_picture", "ctrl+v", "paste_picture", "Screenshot: read the picture on the clipboard"),
    ("recent", "", "recent", "Recent: open an earlier position or board"),
    ("undo_edit", "u", "edit('undo')", "Undo"),
    ("redo_edit", "U,ctrl+y", "edit('redo')", "Redo"),
    ("clear", "", "edit('clear')", "Clear: cover every cell"),
    ("lay_mines", "", "lay_mines", "Mines: lay them, or go back to the position"),
    ("play_draft", "p", "play_draft", "Play from here, as practice"),
    topic="The analysis board",
)
ANALYSIS += [BY_ID["hint"], *_MORE, *_SHARE, *_CODE, *CURSOR, *_BACK, *_EVERYWHERE]
HISTORY = _table(
    ("watch", "v,enter", "watch", "Review the game"),
    ("retry_past", "R", "retry", "Retry its board, as practice"),
    ("play_on", "p", "play_on", "Continue the game from where it was left"),
    ("delete", "x,delete", "delete", "Delete the game"),
    ("sort", "s", "sort", "Sort by the next column"),
    ("reverse", "S", "reverse", "Reverse the order"),
    ("filter_board", "b", "filter(0)", "Filter by board"),
    ("filter_result", "", "filter(1)", "Filter by result"),
    ("filter_origin", "", "filter(2)", "Filter by origin"),
    ("next_page", "right_square_bracket", "turn_page(1)", "Next page"),
    ("previous_page", "left_square_bracket", "turn_page(-1)", "Previous page"),
    topic="The history",
)
HISTORY += _MORE + _SHARING + _BACK + _EVERYWHERE
PROGRESS = _table(
    ("next_table", "tab", "turn('page')", "Next page: trends, best times, rivals and more"),
    ("progress_board", "b", "turn('kind')", "Show another kind of board"),
    ("progress_games", "g", "turn('last')", "Include more or fewer games"),
    ("progress_period", "d", "turn('period')", "Plot by day or by week"),
    ("target", "a", "target", "Target: set a time to aim for"),
    ("progress_player", "", "turn('player')", "Imports: choose your player name"),
    *((f"drill_{n}", str(n), f"drill({n})", "Start a drill for a listed weakness") for n in (1, 2, 3)),
    topic="Progress",
)
PROGRESS += [BY_ID["watch"]]
PROGRESS += _BACK + _EVERYWHERE

_FORM = _table(
    ("previous_field", "up", "app.focus_previous", ""),
    ("next_field", "down", "app.focus_next", ""),
    priority=True,  # Otherwise the arrows would only scroll a form that is taller than the window.
) + _table(("field_above", "k", "app.focus_previous", ""), ("field_below", "j", "app.focus_next", ""))
NEW_GAME = _BACK + _FORM + _table(("play", "enter", "play", ""))
SETTINGS = _BACK + _FORM + _table(("close_settings", "enter,comma,q", "back", ""))
HELP = _BACK + _table(
    ("close_help", "question_mark,q,enter", "back", ""),
    ("read_on", "down,j", "read(3)", ""),
    ("read_back", "up,k", "read(-3)", ""),
    ("page_on", "pagedown", "read(15)", ""),
    ("page_back", "pageup", "read(-15)", ""),
)
_LIST = _table(
    ("option_above", "up,k", "move(-1)", ""),
    ("option_below", "down,j", "move(1)", ""),
    ("use_option", "enter,space", "use", ""),
    ("close_list", "q", "back", ""),
)
SHARE = _BACK + _LIST
TRAIN = _BACK + _LIST
MAP = _BACK + _table(("close_map", "q", "back", ""))
CONFIRM = _BACK + _table(("other_button", "left,right", "app.focus_next", ""))

CHOOSER = _table(
    ("previous_choice", "left,h", "turn(-1)", ""), ("next_choice", "right,l,space", "turn(1)", "")
)
NUMBER_FIELD = _table(("decrease", "left,minus", "add(-1)", ""), ("increase", "right,plus", "add(1)", ""))
TABLE = _table(("next_row", "down,j", "cursor_down", ""), ("previous_row", "up,k", "cursor_up", ""))

ACTIVE_TOGETHER = [GAME, HOME, REPLAY, DRILLS, ANALYSIS, HISTORY + TABLE, PROGRESS + TABLE]
ACTIVE_TOGETHER += [NEW_GAME + CHOOSER, SETTINGS + CHOOSER, HELP + CHOOSER, SHARE, TRAIN, MAP, CONFIRM]
"""The sets of bindings that are active at the same time. Within a set, a key may have only one meaning."""
