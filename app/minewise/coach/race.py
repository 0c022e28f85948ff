"""Racing another player's pace on the same board: who may challenge, who won, and where."""

from __future__ import annotations

from typing import NamedTuple

from minewise.engine.game import game_before
from minewise.engine.pace import STEPS, Pace
from minewise.engine.record import HELP, Origin, Outcome, Record
from minewise.engine.view import is_open

ANONYMOUS = "A friend"
_KNOWN_BOARD_MODES = ("upk", "cheat")
_MOVING_MINES_MODES = (
    "lucky",
    "to be solvable",
    "strong solvable",
    "weak solvable",
    "strong guessable",
    "weak guessable",
)
_QUARTERS = ("first", "second", "third", "last")


class Score(NamedTuple):
    """The player's races against one name."""

    name: str
    won: int
    lost: int
    drawn: int

    @property
    def sentence(self) -> str:
        return f"Your score against {self.name}: {self.won} to {self.lost}."


def pace_of(record: Record, name: str) -> Pace:
    """Return a game's pace up to its end, its first loss or the first help."""
    game = game_before(record, 0)
    safe_cells = max(1, record.board.cells - record.board.mines)
    opened = 0
    splits: list[int] = []
    for event in record.events:
        if game.over or event.action in HELP:
            break
        opened += sum(is_open(game.faces[cell]) for cell in game.apply(event))
        splits += [event.time] * (STEPS * opened // safe_cells - len(splits))
    # A chord can open the last safe cell and a mine at once.
    return Pace(name, game.time, tuple(splits if game.outcome is Outcome.WON else splits[: STEPS - 1]))


def why_no_challenge(record: Record) -> str:
    """Return why a game cannot be made into a challenge, as far as its record tells, or else ""."""
    game = game_before(record, len(record.events))
    mode = record.mode.lower()
    reasons = {
        "only a win makes a challenge": game.outcome is not Outcome.WON,
        "a win with help makes no challenge": game.assisted,
        "only a first try makes a challenge": record.origin is Origin.RETRIED or mode in _KNOWN_BOARD_MODES,
        "a puzzle makes no challenge, as it has no first cell": record.given,
        "fair guessing saved this win but would not save a friend, so it is no challenge": record.forgiven,
        "mines may have been moved to save this win, so it makes no challenge": mode in _MOVING_MINES_MODES,
        "a win by the first click has no time to beat": not game.time,
    }
    return next((reason for reason, applies in reasons.items() if applies), "")


def seconds(time: int) -> str:
    return f"{time / 1000:.2f} s"


def describe_race(own: Pace, rival: Pace) -> str:
    """Return sentences that say who won a race, by how much, and where it was decided."""
    name = rival.name
    if not own.won:
        share = f"{len(own.splits) / STEPS:.0%}"
        if not rival.won:
            return (
                f"A draw: you stopped at {share} of the board, and {name} at {len(rival.splits) / STEPS:.0%}."
            )
        gap = own.splits[-1] - rival.splits[len(own.splits) - 1] if own.splits else 0
        standing = f", {seconds(abs(gap))} {'behind' if gap > 0 else 'ahead'}" if abs(gap) >= 10 else ""
        return f"{name} wins the race: you stopped at {share} of the board{standing}."
    if not rival.won:
        return f"You win the race: {name} stopped at {len(rival.splits) / STEPS:.0%} of the board."
    if own.time == rival.time:
        return f"A dead heat with {name}."
    margin = abs(own.time - rival.time)
    by = seconds(margin) if margin >= 10 else f"{margin} ms"
    if own.time < rival.time:
        return f"You beat {name} by {by}. You {_where_decided(own, rival)}."
    return f"{name} beat you by {by}. {name} {_where_decided(rival, own)}."


def _where_decided(winner: Pace, loser: Pace) -> str:
    leads = [behind - ahead for ahead, behind in zip(winner.splits, loser.splits, strict=True)]
    # A code rounds each split to a 255th of its time, so a smaller gap is no lead.
    behind = [step for step, lead in enumerate(leads, 1) if lead < -loser.time / 255]
    if behind:
        return f"took the lead for good after {behind[-1] / STEPS:.0%} of the board"
    ends = [0, *leads[STEPS // 4 - 1 :: STEPS // 4]]
    quarter = max(range(4), key=lambda index: ends[index + 1] - ends[index])
    return f"led all the way, and gained most in the {_QUARTERS[quarter]} quarter of the board"
