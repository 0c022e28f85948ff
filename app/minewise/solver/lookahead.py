"""Choosing a guess by looking one move ahead. docs/solver.md explains how the weights were tuned."""

from __future__ import annotations

from contextlib import suppress

from minewise.solver.budget import Budget, OutOfSteps
from minewise.solver.clues import Clue
from minewise.solver.fifty_fifty_risk import FiftyFiftyRisk, fifty_fifty_risks
from minewise.solver.layout_counts import LayoutCounts
from minewise.solver.odds import Odds

_SHORTLIST = 0.88
"""A candidate must have at least this fraction of the safety of the safest useful cell."""
_INTERIOR_CANDIDATES = 6

_MAIN_FIFTY_FIFTY_CREDIT = 0.9
"""The fraction of a cell's largest 50/50 share that is subtracted from its risk."""
_OTHER_FIFTY_FIFTY_CREDIT = 0.6
"""The fraction of its other 50/50 shares that is subtracted."""
_RESOLVING_CREDIT = 0.45
"""The fraction subtracted for a 50/50 that the cell's number would resolve."""
_RUNNER_UP = 0.2
"""The weight of the second safest next guess, because two good guesses are better than one."""
_PROGRESS = 1.02
"""The value of a position with safe cells.

A position without any is valued at the safety of its next guess.
"""
_STALLING = {1: 0.4, 2: 0.08}
"""The fraction of the next guess's risk that still counts, by the number of informative safe cells."""
_DEAD_END = 0.95
"""The value of a position whose safe cells give no information."""
_MANY_SAFE_CELLS = 5
_MANY_BONUS = 0.02
_ZERO_BONUS = 0.014
_MAX_VALUE = _PROGRESS + _MANY_BONUS + _ZERO_BONUS


class Lookahead:
    """Scores a guess as the chance of surviving it times the expected value of the resulting position."""

    def __init__(self, odds: Odds, counts: LayoutCounts, unknown: list[int], budget: Budget) -> None:
        self.odds = odds
        self.counts = counts
        self.budget = budget
        self.board = odds.view.board
        self.unknown = frozenset(unknown)
        self.frontier = frozenset(cell for part in counts.parts for cell in part.cells)

    def choose(self) -> int:
        """Return the cell with the highest score, or the best found so far if the budget runs out."""
        risk = self.odds.risk
        cells = sorted(self.frontier) + self._interior_candidates()
        fifty_fifties = fifty_fifty_risks(self.odds, self.counts, cells, self.budget)
        # A cell that can be a mine only as part of a 50/50 must be guessed eventually. Guess it now, while
        # its number can still help.
        if unavoidable := [cell for cell in cells if fifty_fifties[cell].shares[0] == risk(cell)]:
            cells = unavoidable
        safety = {cell: 1 - risk(cell) + _fifty_fifty_credit(fifty_fifties[cell]) for cell in cells}
        cells.sort(key=lambda cell: -safety[cell])
        best_score = 0.0
        choice = cells[0]
        floor = 0.0
        with suppress(OutOfSteps):
            for cell in cells:
                if safety[cell] * _MAX_VALUE <= best_score or safety[cell] < floor:
                    break
                if score := safety[cell] * self._expected_value(cell, best_score / safety[cell]):
                    floor = floor or safety[cell] * _SHORTLIST
                    if score > best_score:
                        best_score = score
                        choice = cell
        return choice

    def _unknown_neighbours(self, cell: int) -> frozenset[int]:
        return self.unknown.intersection(self.board.neighbours(cell))

    def _interior_candidates(self) -> list[int]:
        """Return the most promising interior cells: corners, and cells next to the frontier."""
        kinds: dict[tuple[int, frozenset[int]], int] = {}
        for cell in sorted(self.unknown - self.frontier):
            around = self._unknown_neighbours(cell)
            kinds.setdefault((len(around - self.frontier), around & self.frontier), cell)
        ranked = sorted(kinds, key=lambda kind: (kind[0], len(kind[1])))
        far_from_frontier = [kind for kind in ranked if not kind[1]][:2]
        beside_frontier = [kind for kind in ranked if kind[1]][:_INTERIOR_CANDIDATES]
        return [kinds[kind] for kind in far_from_frontier + beside_frontier]

    def _expected_value(self, cell: int, to_beat: float) -> float:
        """Return the value of the position after opening `cell`, averaged over the numbers it may show.

        Return 0 if the cell gives no information, or if the result cannot exceed `to_beat`.
        """
        around = self._unknown_neighbours(cell)
        opened = Clue(frozenset([cell]), 0)
        if not around:
            return 0.0
        survivable = 1 - self.odds.risk(cell)
        expected = sum(map(self.odds.risk, around))
        score = 0.0
        remaining_share = 1.0
        for number in sorted(range(len(around) + 1), key=lambda number: abs(number - expected)):
            after = self.counts.given(opened, Clue(around, number), budget=self.budget)
            if not after.layouts:
                continue
            share = after.layouts / self.counts.layouts / survivable
            if share > 1 - 1e-12:
                return 0.0
            score += share * (self._position_value(after, cell) + (0 if number else _ZERO_BONUS))
            remaining_share -= share
            if score + remaining_share * _MAX_VALUE <= to_beat:
                return 0.0
            if remaining_share < 1e-9:
                break
        return score

    def _position_value(self, after: LayoutCounts, opened: int) -> float:
        """Return a heuristic value for the position `after`, which results from opening `opened`."""
        risks = [chance for cells, chance in after.chances if 0 < chance < 1 for _ in cells[:2]]
        if after.interior and after.interior_chance < 1:
            risks += [after.interior_chance] * min(2, after.interior)
        risks.sort()
        if len(risks) < 2 or not risks[0]:  # The game is won, or the whole interior is safe.
            return _PROGRESS + _MANY_BONUS
        safe = [cell for cells, chance in after.chances if not chance for cell in cells if cell != opened]
        if not safe:
            return 1 - (1 - _RUNNER_UP) * risks[0] - _RUNNER_UP * risks[1]
        informative = self._count_informative(after, safe)
        if not informative:
            return _DEAD_END
        return (
            _PROGRESS
            - _STALLING.get(informative, 0) * risks[0]
            + (_MANY_BONUS if informative >= _MANY_SAFE_CELLS else 0)
        )

    def _count_informative(self, after: LayoutCounts, safe: list[int]) -> int:
        """Count the safe cells whose number could give new information.

        It gives none if the cell's undecided neighbours are exactly those of an existing clue, or if it has
        none.
        """
        proved = frozenset(cell for cells, chance in after.chances if chance in (0, 1) for cell in cells)
        already_known = {
            frozenset[int](),
            *(clue.cells - proved for part in after.parts for clue in part.clues),
        }
        return sum(self._unknown_neighbours(cell) - proved not in already_known for cell in safe)


def _fifty_fifty_credit(risk: FiftyFiftyRisk) -> float:
    """Return how much to subtract from a cell's risk for the 50/50s that it is involved in."""
    return (
        _MAIN_FIFTY_FIFTY_CREDIT * risk.shares[0]
        + _OTHER_FIFTY_FIFTY_CREDIT * sum(risk.shares[1:])
        + _RESOLVING_CREDIT * risk.resolving
    )
