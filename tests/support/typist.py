"""A scripted keyboard player, who always opens the provably safe cell that takes the fewest presses."""

from functools import cache
from heapq import heappop, heappush
from typing import NamedTuple

from minewise.engine.record import Action, Event, Logic
from minewise.engine.view import is_open
from minewise.solver.odds import find_odds
from tests.support.games import dealt

DIRECTIONS = ((-1, 0), (1, 0), (0, 1), (0, -1))


class Keys(NamedTuple):
    """What a terminal sends for each direction."""

    moves: tuple
    opens: tuple
    edges: tuple


_EDGES = ("\x1b[5~", "\x1b[6~", "\x1b[F", "\x1b[H")
STANDARD = Keys(tuple(f"\x1b[{one}" for one in "ABCD"), tuple(f"\x1b[1;2{one}" for one in "ABCD"), _EDGES)
VIM = Keys(tuple("kjlh"), tuple("KJLH"), (_EDGES[0], "G", "$", "0"))


def _motions(board, start, keys):
    """Yield each cell that one motion reaches, with its presses and those that also open the cell."""
    for (down, right), move, opens, edge in zip(DIRECTIONS, *keys, strict=True):
        cell = start
        count = 0
        while (following := board.step(cell, down, right)) != cell:
            cell = following
            count += 1
            digits = tuple(str(count)) if count > 1 else ()
            yield cell, (*digits, move), (*digits, opens)
        yield cell, (edge,), (edge, " ")


@cache
def ways_to_open(board, start, keys):
    """Return the fewest presses that open each cell, by Dijkstra's algorithm."""
    ways = {start: (" ",)}
    reached = set()
    queue = [(0, start, ())]
    while queue:
        _, cell, presses = heappop(queue)
        if cell in reached:
            continue
        reached.add(cell)
        for other, move, opens in _motions(board, cell, keys):
            if other not in ways or len(presses + opens) < len(ways[other]):
                ways[other] = presses + opens
            if other not in reached:
                heappush(queue, (len(presses + move), other, presses + move))
    return ways


def winning_keys(board, seed, keys):
    """Return the presses that win the first no-guess board of a seed, starting in its centre."""
    game = dealt(board, seed, logic=Logic.ANY)
    cursor = board.centre
    game.apply(Event(0, Action.OPEN, cursor))
    presses = [" "]
    while not game.over:
        ways = ways_to_open(board, cursor, keys)
        safe = set(find_odds(game.view).safe)
        _, _, cursor = min((len(ways[cell]), _tie_break(game, cell, safe), cell) for cell in safe)
        presses += ways[cursor]
        game.apply(Event(0, Action.OPEN, cursor))
    return presses


def _tie_break(game, cell, safe):
    """Prefer a cell from which one press opens another, and then one that would otherwise be left behind."""
    around = game.board.neighbours(cell)
    is_dead_end = not any(other in safe and game.board.distance(cell, other) == 1 for other in around)
    return is_dead_end, sum(not is_open(game.faces[other]) for other in around)
