"""A whole game and every screen behind it, with the installed command on a real pty."""

from minewise.engine.board import LEVELS
from minewise.engine.game import Game
from minewise.engine.record import Action, Event, Logic
from tests.support.games import dealt, is_safe_and_covered
from tests.support.terminal import ESCAPE, F2, Terminal, click

BOARD = LEVELS["beginner"]


def visit(terminal, key, *words):
    """Open a screen, see it filled, and come back."""
    terminal.send(key)
    for wanted in words:
        terminal.wait_for(wanted)
    terminal.send(ESCAPE)
    terminal.wait_for(lambda: words[0] not in terminal.text and "q quit" in terminal.text)


def visit_from_menu(terminal, steps, *words):
    """Open a screen from the menu, with the keys in `steps`, and come back through the menu."""
    terminal.send(f"m{steps}")
    for wanted in words:
        terminal.wait_for(wanted)
    terminal.send(ESCAPE)
    terminal.wait_for("All commands").send(ESCAPE)
    terminal.wait_for(lambda: "All commands" not in terminal.text)


def clicks_to_win(terminal, game: Game):
    burst = ""
    for cell in (BOARD.centre, *range(BOARD.cells)):
        if is_safe_and_covered(game, cell):
            game.apply(Event(0, Action.OPEN, cell))
            burst += click(*terminal.at(cell))
    return burst


def test_every_screen():
    with Terminal("--seed", 2, "--no-guess").wait_for("quit") as terminal:
        terminal.send(" ")
        terminal.wait_for("Numbers and flags").send("ii")
        terminal.wait_for("Hint 1 of").send("o")
        terminal.wait_for("✓ safe").send("p")
        terminal.wait_for("Paused").send("p")
        terminal.send(clicks_to_win(terminal, dealt(BOARD, 2, logic=Logic.ANY)))
        terminal.wait_for("You won").wait_for("You survived 1 guess")
        visit(terminal, "v", "speed", "Moment")
        visit_from_menu(terminal, "jjj\r", "Progress", "Too few games")
        visit_from_menu(terminal, "jjjj\r", "History", "games 1 to 1")
        visit(terminal, "tjj\r", "Drills", "Open a cell that")
        visit(terminal, "tjjjj\r", "Rush", "starts")
        visit(terminal, "e", "fill", "Every safe cell is open")
        visit(terminal, ",", "Settings", "Theme")
        visit(terminal, "?", "Statistics", "Keys")
        visit(terminal, "m", "Your games", "1 game")
        visit(terminal, "c", "Copy the result", "Copy the code")
        visit(terminal, "\x10", "Set or remove a flag")
        visit(terminal, "n", "Level", "Or play")
        terminal.send(F2)
        terminal.wait_for("i hint").send("q")
        assert terminal.exit_code() == 0


def test_wins_that_count_are_plotted():
    with Terminal("--width", 2, "--height", 1, "--mines", 1).wait_for("quit") as terminal:
        terminal.send(f" {F2} ")
        terminal.wait_for("You won")
        visit_from_menu(terminal, "jjj\r\t", "Progress", "Median time (s) by day")
