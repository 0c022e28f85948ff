"""The answers to "what is safe here?" and, for any one cell, to "why?"."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import replace
from enum import StrEnum
from typing import NamedTuple

from minewise.coach.annotation import Annotation, Highlight
from minewise.coach.explainer import ProofExplainer
from minewise.coach.hint import Hint, describe_prospect, find_hint, hint_from, pages_of
from minewise.coach.words import counted, join_with_and, percent, place
from minewise.dealing.redraw import redrawn_mines
from minewise.engine.partial_position import PartialPosition, Side
from minewise.engine.view import FLAG, is_open
from minewise.solver.budget import Budget, Checkpoint, OutOfSteps
from minewise.solver.clues import Clue
from minewise.solver.endgame import THOROUGH
from minewise.solver.fifty_fifty import fifty_fifty
from minewise.solver.odds import find_odds
from minewise.solver.proof import prove_in
from minewise.solver.prospects import GuessProspect, prospects
from minewise.solver.solution import IfWalls, Solution, is_possible, proved_if_walls

EXAMPLES = "with a mine there", "without one"
"""What each of an unknown cell's example layouts is."""


class Status(StrEnum):
    """What is known of a cell."""

    OPEN = "open"
    SAFE = "safe"
    MINE = "mine"
    UNKNOWN = "unknown"


class CellExplanation(NamedTuple):
    """The explanation of one cell."""

    status: Status
    steps: list[Annotation]
    examples: tuple[frozenset[int], ...] = ()
    """For an unknown cell, the mines of a layout with one there, and of a layout without."""
    fifty: frozenset[int] = frozenset()
    only_number: int | None = None

    @property
    def text(self) -> str:
        return " ".join(step.text for step in self.steps)


def why(solution: Solution, cell: int, checkpoint: Checkpoint | None = None) -> CellExplanation:
    view = solution.view
    position = solution.position
    at = place(view.board, cell)
    if is_open(face := view.faces[cell]):
        return CellExplanation(
            Status.OPEN, [Annotation(f"{at} is open: it touches {counted(face, 'mine')}.", {}, cell)]
        )
    if position.unknown >> cell & 1:
        return _unknown(solution, cell, checkpoint)
    is_mine = bool(position.mines >> cell & 1)
    lead = f"{at} is {'a mine' if is_mine else 'safe'}."
    lit = {cell: Highlight.MINE if is_mine else Highlight.SAFE}
    if solution.needs_total >> cell & 1:
        steps = [
            Annotation(
                f"{lead} Otherwise there would be more than the "
                f"board's {counted(solution.partial_position.mines or 0, 'mine')}.",
                lit,
                cell,
            )
        ]
    else:
        explainer = ProofExplainer(view, prove_in(view, [cell], cell, [cell] * is_mine, checkpoint))
        given = explainer.given(explainer.steps_to_tell)
        (first, *rest) = pages_of(explainer, explainer.steps_to_tell)
        opening = " ".join(filter(None, [lead, given.text, first.text]))
        steps = [Annotation(opening, given.highlights | first.highlights | lit, cell), *rest]
    whole = " ".join(step.text for step in steps)
    return CellExplanation(
        Status.MINE if is_mine else Status.SAFE, [replace(step, whole=whole) for step in steps]
    )


def _unknown(solution: Solution, cell: int, checkpoint: Checkpoint | None) -> CellExplanation:
    at = place(solution.view.board, cell)
    odds = solution.odds
    budget = Budget(checkpoint=checkpoint)
    lit = {cell: Highlight.GUESS}
    with suppress(OutOfSteps):
        if solution.exact:
            examples = tuple(_example(solution, cell, is_mine, budget) for is_mine in (True, False))
            fifty = (odds and fifty_fifty(odds, cell, budget)) or frozenset()
            only = _only_number(solution, cell, budget)
            parts = [f"{at} could be either{f': its risk is {percent(odds.risk(cell))}' if odds else ''}."]
            if_walls = proved_if_walls(solution, checkpoint)
            if cell in (*if_walls.safe, *if_walls.mines):
                parts.append(
                    f"It is {'safe' if cell in if_walls.safe else 'a mine'} only if the edges are walls."
                )
            parts += ["It is in a 50/50 that no number can ever settle."] * bool(fifty)
            if only is not None:
                parts.append(f"If it is safe it can show only {only}, so its number tells nothing.")
            elif odds and not odds.safe:
                parts.append(describe_prospect(prospects(odds, [cell], checkpoint)[0]))
            annotation = Annotation(
                " ".join(parts).strip(), lit | dict.fromkeys(fifty, Highlight.GUESS), cell
            )
            return CellExplanation(Status.UNKNOWN, [annotation], examples, fifty, only)
    risk = f" Its risk is {'' if odds.exact else 'estimated at '}{percent(odds.risk(cell))}." if odds else ""
    return CellExplanation(
        Status.UNKNOWN,
        [
            Annotation(
                f"The position is too large to work out in full, and no proof for {at} was found.{risk}",
                lit,
                cell,
            )
        ],
    )


def _example(solution: Solution, cell: int, is_mine: bool, budget: Budget) -> frozenset[int]:
    total = solution.total_with(Clue(frozenset([cell]), int(is_mine)), budget=budget) or 0
    odds = solution.odds or find_odds(solution.partial_position.view(total), budget=budget)
    if not odds.exact:
        raise OutOfSteps
    return redrawn_mines(odds, {cell: is_mine}, "example", budget.checkpoint)


def _only_number(solution: Solution, cell: int, budget: Budget) -> int | None:
    position = solution.position
    around = solution.view.board.neighbours(cell)
    unknown = frozenset(one for one in around if position.unknown >> one & 1)
    opened = Clue(frozenset([cell]), 0)
    counts = range(len(unknown) + 1)
    possible = [
        n
        for n in counts
        if not unknown or solution.total_with(opened, Clue(unknown, n), budget=budget) is not None
    ]
    return possible[0] + sum(position.mines >> one & 1 for one in around) if len(possible) == 1 else None


def easiest_move(solution: Solution, checkpoint: Checkpoint | None = None) -> Hint | None:
    """The hint for a sketch. Without odds there is none for a guess."""
    if solution.odds:
        return find_hint(solution.odds, None, checkpoint, limits=THOROUGH)
    view = solution.view
    if by_numbers := [cell for cell in solution.safe if not solution.needs_total >> cell & 1]:
        return hint_from(view, prove_in(view, by_numbers, view.board.centre, (), checkpoint))
    return next((Hint(cell, 0.0, None, why(solution, cell).text, []) for cell in solution.safe), None)


def describe_findings(solution: Solution) -> str:
    """A sentence on how much is proved."""
    if not solution.position.unknown and not solution.safe and not solution.partial_position.cut:
        return "Every safe cell is open."
    safe = (
        f"{counted(len(solution.safe), 'cell is', 'cells are')} safe"
        if solution.safe
        else "No cell is proved safe"
    )
    bound = "" if solution.exact else " The position is too large to work out in full."
    mines = counted(len(solution.mines), "mine is", "mines are") if solution.mines else "no mine is"
    wrong = sum(solution.view.faces[cell] == FLAG for cell in solution.safe)
    flags = f"{counted(wrong, 'flag is', 'flags are')} wrong. " if wrong else ""
    return f"{flags}{safe}, and {mines} certain.{bound}"


def ranking(solution: Solution, guesses: list[GuessProspect]) -> list[str]:
    """A line for each guess."""
    lines = []
    for cell, safety, progress, winning in guesses:
        chances = {"safe": safety, "progress": progress, "win": winning}
        told = ", ".join(
            f"{name} {percent(chance)}" for name, chance in chances.items() if chance is not None
        )
        lines.append(f"{place(solution.view.board, cell)} {told}")
    return lines


def may_extend_past_edges(partial_position: PartialPosition, checkpoint: Checkpoint | None = None) -> bool:
    """Return True if an impossible sketch is possible without its walls.

    No single side is named: one that is enough to explain the numbers need not be the one that was cut.
    """
    return len(partial_position.cut) < len(Side) and is_possible(
        partial_position.with_unknown_edges(), checkpoint
    )


def describe_edges(partial_position: PartialPosition) -> str:
    """Return a sentence that says which sides are walls."""
    if not partial_position.cut:
        return "All four edges are walls."
    if walls := [side for side in Side if side not in partial_position.cut]:
        return f"Walls: {join_with_and(walls)}. The board may go on at the others."
    return "No edge is known to be a wall."


def describe_if_walls(if_walls: IfWalls) -> str:
    """Return a sentence on what more would follow from walls, or "" if nothing would."""
    if not if_walls.possible:
        return "The numbers do not fit a board that ends there."
    parts = [f"{counted(len(if_walls.safe), 'more cell is', 'more cells are')} safe"] if if_walls.safe else []
    if if_walls.mines:
        parts.append(f"{counted(len(if_walls.mines), 'more mine is', 'more mines are')} certain")
    return f"If the edges are walls, {join_with_and(parts)}." if parts else ""
