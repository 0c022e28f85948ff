"""What the analysis board says. Each function is slow, and gives a page for each step."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from minewise.coach.annotation import Annotation, Highlight
from minewise.coach.phrase import (
    join_phrases,
)
from minewise.coach.why import (
    EXAMPLES,
    Status,
    describe_edges,
    describe_findings,
    describe_guess,
    describe_if_walls,
    easiest_move,
    may_extend_past_edges,
    why,
)
from minewise.coach.words import percent, sentence
from minewise.engine.custom_board import CustomBoard
from minewise.engine.partial_position import PartialPosition
from minewise.engine.view import MINE, is_open
from minewise.features.analysis.board_survey import survey
from minewise.features.analysis.documents import EditorDocument
from minewise.solver.budget import Checkpoint
from minewise.solver.clues import ImpossiblePosition
from minewise.solver.contradictions import clashing_numbers
from minewise.solver.prospects import best_guesses
from minewise.solver.solution import IfWalls, Solution, proved_if_walls, solve

_STATUS = {
    Status.SAFE: "[b $success]Safe",
    Status.MINE: "[b $error]A mine",
    Status.UNKNOWN: "[b $warning]Unknown",
}
_ACCEPT_WALLS = "<<Press {walls}|Tap walls>> if the board ends there."
_HOW = (
    "<<Type the numbers along a row, with 0 for an empty cell and {skip} for a covered one. "
    "Or pick a brush above and paint, or paste a position.|Pick a brush above, and tap cells.>>"
)


class Page(NamedTuple):
    """A headline in markup, a remark, and perhaps the faces of an example to show."""

    headline: str
    annotation: Annotation
    faces: bytes | None = None


class Findings(NamedTuple):
    """What there is to say of a whole draft."""

    page: Page
    solution: Solution | None = None
    chances: Sequence[float | None] = ()
    """Without odds, only those of the proved cells."""
    if_walls: IfWalls = IfWalls([], [])


def findings(document: EditorDocument, checkpoint: Checkpoint | None = None) -> Findings:
    if isinstance(document, CustomBoard):
        return Findings(Page("[b $accent]Your board", survey(document, checkpoint)))
    if not is_open(min(document.faces)):
        return Findings(Page("[b $accent]Enter a position", Annotation(f"{_HOW} {describe_edges(document)}")))
    try:
        solution = solve(document, checkpoint)
    except ImpossiblePosition as error:
        return Findings(_on_a_clash(document, error, checkpoint))
    proved = dict.fromkeys(solution.safe, 0.0) | dict.fromkeys(solution.mines, 1.0)
    chances = (
        solution.odds.chances if solution.odds else list(map(proved.get, range(solution.view.board.cells)))
    )
    if_walls = proved_if_walls(solution, checkpoint)
    return Findings(_on_a_solution(solution, if_walls, checkpoint), solution, chances, if_walls)


def _on_a_clash(
    partial_position: PartialPosition, error: ImpossiblePosition, checkpoint: Checkpoint | None
) -> Page:
    numbers = clashing_numbers(partial_position.view(), checkpoint)
    text = {0: sentence(str(error).partition(": ")[2]), 1: "The lit number has too few covered cells."}
    if not numbers and partial_position.most_mines is not None:
        text[0] = f"The numbers cannot be met with a mine total of {partial_position.mines}."
    advice = " If this is only part of a board, <<press {walls}|tap walls>>." * may_extend_past_edges(
        partial_position, checkpoint
    )
    words = text.get(len(numbers), "The lit numbers cannot all be right.") + advice
    return Page("[b $error]Impossible", Annotation(words, dict.fromkeys(numbers, Highlight.MINE)))


def _on_a_solution(solution: Solution, if_walls: IfWalls, checkpoint: Checkpoint | None) -> Page:
    odds = solution.odds
    text = describe_findings(solution)
    if odds and (guesses := best_guesses(odds, checkpoint)):
        lit = dict.fromkeys((guess.cell for guess in guesses), Highlight.GUESS)
        title = "Nothing is safe. The best guesses" if odds.exact else "Too large to work out. By estimate"
        lines = join_phrases("\n", (describe_guess(solution.view.board, guess) for guess in guesses))
        return Page(f"[b $accent]{title}", Annotation(lines, lit, ranked=True))
    if solution.partial_position.maybe_walls:
        parts = [text, describe_edges(solution.partial_position), describe_if_walls(if_walls, marked=True)]
        if if_walls.possible:
            parts.append(_ACCEPT_WALLS)
        text = " ".join(filter(None, parts))
    elif odds is None:
        no_odds = (
            "With a cut side there are no odds."
            if solution.partial_position.cut
            else "Odds need the mine total."
        )
        text += f" {describe_edges(solution.partial_position)} {no_odds}"
    elif (interior := odds.interior_chance) is not None:
        text += f" The chance of a mine away from the numbers is {percent(interior)}."
    return Page(
        "[b $accent]Analysis[/][$faint]   <<point at a cell to ask why|tap why, then a cell>>",
        Annotation(text),
    )


def explanation(solution: Solution, cell: int, checkpoint: Checkpoint | None = None) -> list[Page]:
    """Why a covered cell is what it is. For an open one, the easiest move."""
    if is_open(solution.view.faces[cell]):
        hint = easiest_move(solution, checkpoint)
        if hint is None:
            return []
        steps = hint.steps or [Annotation(hint.explanation)]
        return _numbered([Page("[b $accent]Hint", step) for step in steps])
    found = why(solution, cell, checkpoint)
    pages = [Page(_STATUS[found.status], step) for step in found.steps]
    for words, mines in zip(EXAMPLES, found.examples, strict=False):
        faces = bytes(MINE if one in mines else face for one, face in enumerate(solution.view.faces))
        lit = {cell: Highlight.MINE if cell in mines else Highlight.SAFE}
        pages.append(
            Page(
                _STATUS[found.status],
                Annotation(f"This layout fits every number, {words}.", lit, cell),
                faces,
            )
        )
    return _numbered(pages)


def _numbered(pages: list[Page]) -> list[Page]:
    more = "[/][$faint]   {} of {}: <<{{hint}}|why>> goes on"
    return [
        Page(page.headline + more.format(number, len(pages)) * (len(pages) > 1), page.annotation, page.faces)
        for number, page in enumerate(pages, 1)
    ]
