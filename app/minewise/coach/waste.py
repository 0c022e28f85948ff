"""Finds the wasted clicks of a game: those that brought it no nearer to a win."""

from __future__ import annotations

from dataclasses import dataclass
from enum import StrEnum
from itertools import pairwise
from statistics import median_low

from minewise.engine.game import Game, game_before
from minewise.engine.record import CLICKS, Action, Record
from minewise.engine.view import FLAG, is_open


class Waste(StrEnum):
    """The kinds of wasted click."""

    IDLE_CLICK = "idle clicks"
    IDLE_CHORD = "idle chords"
    WRONG_FLAG = "wrong flags"
    LIFTED_FLAG = "lifted flags"
    UNUSED_FLAG = "unused flags"
    """A correct flag that no chord used."""


@dataclass(frozen=True)
class WastedClick:
    """A click that brought the game no nearer to a win."""

    index: int
    """The index of the click among the record's events."""
    kind: Waste
    cost_ms: int
    """The time since the previous event, capped at the game's median.

    Any time beyond that was spent thinking.
    """


def wasted_clicks(record: Record) -> list[WastedClick]:
    """Return the game's wasted clicks, in the order in which they were made."""
    game = game_before(record, 0)
    kinds = dict[int, Waste]()
    unused = dict[int, int]()
    for index, event in enumerate(record.events):
        is_counted = (
            (game.started or event.action is Action.FLAG) and not game.over and event.action in CLICKS
        )
        changed = game.apply(event)
        cell = event.cell
        if not is_counted:
            continue
        if event.action is Action.FLAG:
            if not changed or cell is None:
                kinds[index] = Waste.IDLE_CLICK
            elif game.faces[cell] == FLAG and game.layout and game.layout.is_mine[cell]:
                unused[cell] = index
            else:
                kinds[index] = Waste.WRONG_FLAG if game.faces[cell] == FLAG else Waste.LIFTED_FLAG
        elif not changed or cell is None:
            is_chord = event.action is Action.CHORD and (cell is None or game.faces[cell] > 0)
            kinds[index] = Waste.IDLE_CHORD if is_chord else Waste.IDLE_CLICK
        elif event.action is Action.CHORD:
            for neighbour in record.board.neighbours(cell):
                unused.pop(neighbour, None)
    kinds |= {index: Waste.UNUSED_FLAG for cell, index in unused.items() if _is_of_no_further_use(game, cell)}
    gaps = [0, *(later.time - earlier.time for earlier, later in pairwise(record.events))]
    median = median_low(gaps[1:] or gaps)
    return [WastedClick(index, kinds[index], min(gaps[index], median)) for index in sorted(kinds)]


def _is_of_no_further_use(game: Game, flag: int) -> bool:
    """Return True if no chord could have used the flag, even if the game had continued."""
    neighbours = game.board.neighbours
    layout = game.layout
    reach = (far for near in neighbours(flag) for far in (near, *neighbours(near)))
    return layout is not None and all(is_open(game.faces[cell]) or layout.is_mine[cell] for cell in reach)
