"""`make picture`: the real game on a pty, in the middle of an Expert game, explaining a hint."""

import sys

from screen_picture import save_png, svg

from minewise.coach.hint import find_hint
from minewise.engine.record import Action, Event
from minewise.solver.odds import find_odds
from tests.benchmarks.report import new_home
from tests.support.browser import CHROMIUM
from tests.support.games import EXPERT, dealt
from tests.support.terminal import LEFT, RIGHT, Terminal, click

SIZE = 128, 44
OFF_THE_BOARD = "\x1b[<35;1;1M"


def until_a_pattern(seed):
    """The game, played and flagged by hints until one of them is a 1-2-1 with half the board open."""
    game = dealt(EXPERT, seed)
    game.apply(Event(0, Action.OPEN, last := EXPERT.centre))
    while not game.over and (odds := find_odds(game.view)).safe:
        hint = find_hint(odds, last)
        if (
            hint.text.startswith("A 1-2-1 pattern:")
            and len(hint.steps) == 4
            and 150 < game.faces.count(9) < 260
        ):
            return game
        for cell in {mine for step in hint.proof.steps for mine in step.mines if game.faces[mine] == 9}:
            game.apply(Event(0, Action.FLAG, cell))
        game.apply(Event(0, Action.OPEN, last := hint.cell))
    return None


def main(path):
    seed, game = next((seed, game) for seed in range(1000) if (game := until_a_pattern(seed)))
    with (
        new_home(),
        Terminal("--level", "expert", "--seed", seed, size=SIZE, board=EXPERT).wait_for("quit") as terminal,
    ):
        for _, action, cell, *_ in game.events:
            terminal.send(click(*terminal.at(cell), RIGHT if action is Action.FLAG else LEFT))
            terminal.read(0.15)
        terminal.send("iiii" + OFF_THE_BOARD)
        terminal.wait_for("Hint 3 of 4").read(0.2)
        save_png(CHROMIUM, [svg(terminal.screen)], path)


if __name__ == "__main__":
    main(sys.argv[1])
