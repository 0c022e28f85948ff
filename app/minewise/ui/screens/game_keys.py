"""The keys of the game screen, and what its help says."""

from __future__ import annotations

from textual.binding import Binding, BindingType

from minewise.ui.screens.board_page import MOVE_COMMANDS, SHARE_COMMANDS
from minewise.ui.screens.page import HELP, QUIT, command
from minewise.ui.widgets.key_bar import Key

BINDINGS: list[BindingType] = [
    command("n", "new_game", "New game: choose a level, a size or a code"),
    *MOVE_COMMANDS,
    command("t", "flag_mode", "Swap what a left click does: open or flag"),
    command("g", "type_move", "Type a move, such as 2 3 F"),
    command("r", "new_board", "New board of the same kind"),
    command("f2", "restart", "New board, without asking", "F2"),
    command("R", "retry", "Retry this board"),
    command("p", "pause", "Pause, or go on"),
    command("i", "hint", "Hint: press again for each step"),
    command("o", "odds", "Show or hide the odds"),
    command("u", "undo", "Undo a move"),
    command("v", "review", "Review the finished game"),
    command("d", "visit('drills')", "Drills"),
    command("s", "visit('statistics')", "Statistics"),
    command("H", "visit('history')", "History"),
    command("comma", "visit('settings')", "Settings", ","),
    *SHARE_COMMANDS,
    HELP,
    QUIT,
    Binding("escape", "cancel"),
    Binding("y", "accept_ordinary"),
]

_NEW, _HELP = Key("n", "new", "new_game"), Key("?", "help", "help")
_MENU, _QUIT = Key("^p", "menu", "app.command_palette"), Key("q", "quit", "app.quit")

WHILE_PLAYING = (
    _NEW,
    Key("r", "restart", "new_board"),
    Key("i", "hint", "hint"),
    Key("o", "odds", "odds"),
    Key("u", "undo", "undo"),
    Key("p", "pause", "pause"),
    _HELP,
    _QUIT,
    _MENU,
)
AFTER_A_GAME = (
    _NEW,
    Key("r", "next", "new_board"),
    Key("v", "review", "review"),
    Key("R", "retry", "retry"),
    Key("d", "drills", "visit('drills')"),
    Key("s", "stats", "visit('statistics')"),
    _HELP,
    _QUIT,
    _MENU,
)
AFTER_A_FAILED_DEAL = (Key("y", "ordinary board", "accept_ordinary"), _NEW, Key("Esc", "cancel", "cancel"))

START_TIP = "This board is meant to start at the cell marked ◎."
FIRST_TIP = (
    "Open a cell with a click or Space. Flag a mine with a right click or f.\n"
    "New to the game? Press d for a short course."
)

ABOUT = """\
[b $accent]The rules[/]
Open every cell that is not a mine. A number counts the mines in the eight cells around it. Flags are your \
notes on where the mines are. When a number has all its flags, a [b]chord[/] opens its other neighbours.

[b $accent]The mouse[/]
The left button opens on release, so drag away to change your mind. The right button flags, and so does \
Ctrl-click. To chord, click a number with the left button, the middle one or both. The face starts a new \
board.

[b $accent]Help from the coach[/]
A hint, the odds or an undo mark the game as assisted: winning it sets no record. In a started game those \
keys, r and R ask for a second press. Ctrl-P lists every action."""
