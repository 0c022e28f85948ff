"""The best guess, where nothing is safe. The bot, the hint and the coach all take this choice."""

from __future__ import annotations

from contextlib import suppress

from minewise.solver.bits import cells_of
from minewise.solver.budget import Budget, Checkpoint, OutOfSteps
from minewise.solver.clues import Clue
from minewise.solver.endgame import best_play
from minewise.solver.fifty import doomed_share
from minewise.solver.layout_counts import LayoutCounts
from minewise.solver.odds import Odds

_ENDGAME_LAYOUTS = 2000
_ENDGAME_CELLS = 80
ENDGAME_STEPS = 150_000
_LOOKAHEAD_STEPS = 300_000
_SHORTLIST = 0.88
"""A candidate is at least this safe, as a share of the safest cell's safety."""
_INTERIOR_CANDIDATES = 6
_RUNNER_UP = 0.2
"""The weight of the second safest next guess: a position with one good guess is worse than one with two."""
_PROGRESS = 0.02
_DOOMED = 0.9


def best_guess(odds: Odds, checkpoint: Checkpoint | None = None) -> int:
    return weigh_guesses(odds, checkpoint)[0]


def weigh_guesses(odds: Odds, checkpoint: Checkpoint | None = None) -> tuple[int, float | None]:
    """The best guess, and in an endgame that could be searched, the chance of winning from here."""
    position, board = odds.position, odds.view.board
    unknown = cells_of(position.unknown)
    if odds.exact and not odds.view.untouched:
        with suppress(OutOfSteps):
            budget = Budget(_LOOKAHEAD_STEPS, checkpoint)
            # Counted again without the proved cells, the components are smaller.
            counts = LayoutCounts.of(position.clues(), len(unknown), position.mines_left, budget)
            if is_endgame(counts, unknown):
                with suppress(OutOfSteps):
                    return best_play(board, counts, unknown, Budget(ENDGAME_STEPS, checkpoint))
            return _Lookahead(odds, counts, unknown, budget).choose(), None
    return safest_cell(odds), None


def is_endgame(counts: LayoutCounts, unknown: list[int]) -> bool:
    return counts.layouts <= _ENDGAME_LAYOUTS and len(unknown) <= _ENDGAME_CELLS


def safest_cell(odds: Odds) -> int:
    return min(cells_of(odds.position.unknown), key=odds.risk)


class _Lookahead:
    """Scores a cell by the chance of surviving it and the next move as well."""

    def __init__(self, odds: Odds, counts: LayoutCounts, unknown: list[int], budget: Budget) -> None:
        self.odds, self.counts, self.budget = odds, counts, budget
        self.board = odds.view.board
        self.unknown = frozenset(unknown)
        self.frontier = frozenset(cell for part in counts.parts for cell in part.cells)

    def choose(self) -> int:
        risk = self.odds.risk
        cells = sorted(self.frontier) + self._interior()
        doomed = {cell: doomed_share(self.odds, self.counts, cell, self.budget) for cell in cells}
        # A cell that is a mine only as part of a 50/50 must be risked some time; now its number still helps.
        if unavoidable := [cell for cell in cells if doomed[cell] == risk(cell)]:
            cells = unavoidable
        safety = {cell: 1 - risk(cell) + _DOOMED * doomed[cell] for cell in cells}
        cells.sort(key=lambda cell: -safety[cell])
        top, choice, floor = 0.0, cells[0], None
        with suppress(OutOfSteps):
            for cell in cells:
                if safety[cell] * (1 + _PROGRESS) <= top or (floor and safety[cell] < floor):
                    break
                if score := safety[cell] * self._prospects(cell, top / safety[cell]):
                    floor = floor or safety[cell] * _SHORTLIST
                    if score > top:
                        top, choice = score, cell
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

    def _prospects(self, cell: int, to_beat: float) -> float:
        """How safe the next move would be, on average. 0 if the cell tells nothing or cannot win."""
        around, opened = self._around(cell), Clue(frozenset([cell]), 0)
        if not around:
            return 0.0
        survivable = 1 - self.odds.risk(cell)
        expected = sum(map(self.odds.risk, around))
        score, unseen = 0.0, 1.0
        for number in sorted(range(len(around) + 1), key=lambda number: abs(number - expected)):
            after = self.counts.given(opened, Clue(around, number), budget=self.budget)
            if not after.layouts:
                continue
            share = after.layouts / self.counts.layouts / survivable
            if share > 1 - 1e-12:
                return 0.0
            score += share * _next_safety(after, cell)
            unseen -= share
            if score + unseen * (1 + _PROGRESS) <= to_beat:
                return 0.0
            if unseen < 1e-9:
                break
        return score


def _next_safety(counts: LayoutCounts, opened: int) -> float:
    risks = [chance for cells, chance in counts.chances for cell in cells[:3] if cell != opened]
    risks += [counts.interior_chance] * min(2, counts.interior)
    risks.sort()
    if risks[0] in (0, 1):
        return 1 + _PROGRESS
    return 1 - (1 - _RUNNER_UP) * risks[0] - _RUNNER_UP * risks[1]
