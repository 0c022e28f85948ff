"""Choosing a guess by what its number would leave. docs/solver.md says how the weights were found."""

from __future__ import annotations

from contextlib import suppress

from minewise.solver.budget import Budget, OutOfSteps
from minewise.solver.clues import Clue
from minewise.solver.fifty_fifty_risk import FiftyFiftyRisk, dooms
from minewise.solver.layout_counts import LayoutCounts
from minewise.solver.odds import Odds

_SHORTLIST = 0.88
"""A candidate is at least this safe, as a share of the safest cell's safety."""
_INTERIOR_CANDIDATES = 6

_DOOMED = 0.9
_ALSO_DOOMED = 0.6
_TELLING = 0.45
"""How much of its largest 50/50, of its others and of one that it would settle is taken off a cell's risk."""
_RUNNER_UP = 0.2
"""The weight of the second safest next guess: a position with one good guess is worse than one with two."""
_PROGRESS = 1.02
"""The worth of a position with safe cells, where that of one without is the safety of its next guess."""
_STALLING = {1: 0.4, 2: 0.08}
"""By the number of safe cells that can tell something, how much of the next guess's risk still counts."""
_DEAD_END = 0.95
"""The worth of a position whose safe cells can tell nothing."""
_MANY = 5
_MANY_BONUS = 0.02
_ZERO_BONUS = 0.014
_BEST_WORTH = _PROGRESS + _MANY_BONUS + _ZERO_BONUS


class Lookahead:
    """Scores a cell by the chance of surviving it, times the worth of the position that it leaves."""

    def __init__(self, odds: Odds, counts: LayoutCounts, unknown: list[int], budget: Budget) -> None:
        self.odds = odds
        self.counts = counts
        self.budget = budget
        self.board = odds.view.board
        self.unknown = frozenset(unknown)
        self.frontier = frozenset(cell for part in counts.parts for cell in part.cells)

    def choose(self) -> int:
        risk = self.odds.risk
        cells = sorted(self.frontier) + self._interior()
        doom = dooms(self.odds, self.counts, cells, self.budget)
        # A cell that is a mine only as part of a 50/50 must be risked some time; now its number still helps.
        if unavoidable := [cell for cell in cells if doom[cell].shares[0] == risk(cell)]:
            cells = unavoidable
        safety = {cell: 1 - risk(cell) + _credit(doom[cell]) for cell in cells}
        cells.sort(key=lambda cell: -safety[cell])
        top = 0.0
        choice = cells[0]
        floor = 0.0
        with suppress(OutOfSteps):
            for cell in cells:
                if safety[cell] * _BEST_WORTH <= top or safety[cell] < floor:
                    break
                if score := safety[cell] * self._mean_worth(cell, top / safety[cell]):
                    floor = floor or safety[cell] * _SHORTLIST
                    if score > top:
                        top = score
                        choice = cell
        return choice

    def _around(self, cell: int) -> frozenset[int]:
        return self.unknown.intersection(self.board.neighbours(cell))

    def _interior(self) -> list[int]:
        """The interior cells whose number would say most: corners, and those beside the frontier."""
        kinds: dict[tuple[int, frozenset[int]], int] = {}
        for cell in sorted(self.unknown - self.frontier):
            around = self._around(cell)
            kinds.setdefault((len(around - self.frontier), around & self.frontier), cell)
        ranked = sorted(kinds, key=lambda kind: (kind[0], len(kind[1])))
        open_country = [kind for kind in ranked if not kind[1]][:2]
        beside_frontier = [kind for kind in ranked if kind[1]][:_INTERIOR_CANDIDATES]
        return [kinds[kind] for kind in open_country + beside_frontier]

    def _mean_worth(self, cell: int, to_beat: float) -> float:
        """That of the positions which the cell's numbers leave. 0 if it tells nothing or cannot win."""
        around = self._around(cell)
        opened = Clue(frozenset([cell]), 0)
        if not around:
            return 0.0
        survivable = 1 - self.odds.risk(cell)
        expected = sum(map(self.odds.risk, around))
        score = 0.0
        unseen = 1.0
        for number in sorted(range(len(around) + 1), key=lambda number: abs(number - expected)):
            after = self.counts.given(opened, Clue(around, number), budget=self.budget)
            if not after.layouts:
                continue
            share = after.layouts / self.counts.layouts / survivable
            if share > 1 - 1e-12:
                return 0.0
            score += share * (self._worth(after, cell) + (0 if number else _ZERO_BONUS))
            unseen -= share
            if score + unseen * _BEST_WORTH <= to_beat:
                return 0.0
            if unseen < 1e-9:
                break
        return score

    def _worth(self, after: LayoutCounts, opened: int) -> float:
        risks = [chance for cells, chance in after.chances if 0 < chance < 1 for _ in cells[:2]]
        if after.interior and after.interior_chance < 1:
            risks += [after.interior_chance] * min(2, after.interior)
        risks.sort()
        if len(risks) < 2 or not risks[0]:  # The game is won, or the whole interior is safe.
            return _PROGRESS + _MANY_BONUS
        safe = [cell for cells, chance in after.chances if not chance for cell in cells if cell != opened]
        if not safe:
            return 1 - (1 - _RUNNER_UP) * risks[0] - _RUNNER_UP * risks[1]
        if not (telling := self._count_telling(after, safe)):
            return _DEAD_END
        return _PROGRESS - _STALLING.get(telling, 0) * risks[0] + (_MANY_BONUS if telling >= _MANY else 0)

    def _count_telling(self, after: LayoutCounts, safe: list[int]) -> int:
        """The safe cells whose doubtful neighbours are not just those of some clue, or none."""
        proved = frozenset(cell for cells, chance in after.chances if chance in (0, 1) for cell in cells)
        told = {frozenset[int](), *(clue.cells - proved for part in after.parts for clue in part.clues)}
        return sum(self._around(cell) - proved not in told for cell in safe)


def _credit(doom: FiftyFiftyRisk) -> float:
    return _DOOMED * doom.shares[0] + _ALSO_DOOMED * sum(doom.shares[1:]) + _TELLING * doom.telling
