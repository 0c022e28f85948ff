"""The pages of text on the analysis screen. These functions run the solver, so they can be slow."""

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
    describe_location,
    easiest_move,
    may_extend_past_edges,
    why,
)
from minewise.coach.words import counted, percent, sentence
from minewise.engine.custom_board import CustomBoard
from minewise.engine.partial_position import PartialPosition
from minewise.engine.view import MINE, is_open
from minewise.features.analysis.board_survey import survey
from minewise.features.analysis.documents import DocumentContent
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
_HOW_TO_CORRECT = (
    "<<{next_cell} goes to each highlighted ?: type its number, {skip} if it is covered "
    "or {mark} for a flag.|Pick a brush above, and tap each highlighted ?.>>"
)
_INSTRUCTIONS = (
    "<<Type the numbers along a row, with 0 for an empty cell and {skip} for a covered one. "
    "Or pick a brush above and paint, or paste a position or a screenshot."
    "|Pick a brush above, and tap cells.>>"
)


class Page(NamedTuple):
    """One page of text: a headline in markup, and an annotation."""

    headline: str
    annotation: Annotation
    faces: bytes | None = None
    """The faces of an example layout to show in place of the position, if any."""


class Findings(NamedTuple):
    """The analysis of a whole document: its overview page, and what the solver found."""

    page: Page
    solution: Solution | None = None
    chances: Sequence[float | None] = ()
    """Each cell's chance of a mine. If the solution has no odds, only the proved cells have one."""
    if_walls: IfWalls = IfWalls([], [])


def findings(document: DocumentContent, checkpoint: Checkpoint | None = None) -> Findings:
    """Analyse a position or a custom board, and return its overview."""
    if isinstance(document, CustomBoard):
        return Findings(Page("[b $accent]Your board", survey(document, checkpoint)))
    if not is_open(min(document.faces)):
        return Findings(
            Page("[b $accent]Enter a position", Annotation(f"{_INSTRUCTIONS} {describe_edges(document)}"))
        )
    try:
        solution = solve(document, checkpoint)
    except ImpossiblePosition as error:
        return Findings(_impossible_page(document, error, checkpoint))
    proved = dict.fromkeys(solution.safe, 0.0) | dict.fromkeys(solution.mines, 1.0)
    chances = (
        solution.odds.chances if solution.odds else list(map(proved.get, range(solution.view.board.cells)))
    )
    if_walls = proved_if_walls(solution, checkpoint)
    return Findings(_overview_page(solution, if_walls, checkpoint), solution, chances, if_walls)


def _impossible_page(
    partial_position: PartialPosition, error: ImpossiblePosition, checkpoint: Checkpoint | None
) -> Page:
    """Return a page that says why no layout fits the position."""
    numbers = clashing_numbers(partial_position.view(), checkpoint)
    if len(numbers) > 1:
        words = "The lit numbers cannot all be right."
    elif numbers:
        words = "The lit number has too few covered cells."
    elif partial_position.most_mines is not None:
        words = f"The numbers cannot be met with a mine total of {partial_position.mines}."
    else:
        words = sentence(error.reason)
    if may_extend_past_edges(partial_position, checkpoint):
        words += " If this is only part of a board, <<press {walls}|tap walls>>."
    return Page("[b $error]Impossible", Annotation(words, dict.fromkeys(numbers, Highlight.MINE)))


def _overview_page(solution: Solution, if_walls: IfWalls, checkpoint: Checkpoint | None) -> Page:
    """Return a page that lists the best guesses if nothing is safe, or else says what is proved."""
    odds = solution.odds
    position = solution.partial_position
    text = describe_findings(solution)
    if position.unsure:
        headline = f"[b $warning]{counted(len(position.unsure), 'cell')} could not be read"
        return Page(headline, Annotation(f"{_HOW_TO_CORRECT} Meanwhile: {text}"))
    if odds and (guesses := best_guesses(odds, checkpoint)):
        lit = dict.fromkeys((guess.cell for guess in guesses), Highlight.GUESS)
        title = "Nothing is safe. The best guesses" if odds.exact else "Too large to work out. By estimate"
        lines = join_phrases("\n", (describe_guess(solution.view.board, guess) for guess in guesses))
        return Page(f"[b $accent]{title}", Annotation(lines, lit, ranked=True))
    if position.usual_total and not position.maybe_walls:
        text += f" {_suggest_total(position)}"
    elif position.maybe_walls:
        parts = [text, describe_edges(solution.partial_position), describe_if_walls(if_walls, marked=True)]
        if if_walls.possible:
            parts.append(_suggest_total(position) if position.usual_total else _ACCEPT_WALLS)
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


def _suggest_total(position: PartialPosition) -> str:
    size = f"{position.width}x{position.height}"
    how = "<<Press {accept_total}|Tap confirm>>"
    return f"Is this a whole {size} board with {position.usual_total} mines? {how} if so."


def explanation(solution: Solution, cell: int, checkpoint: Checkpoint | None = None) -> list[Page]:
    """Return the pages that explain a covered cell.

    For an open cell, return the hint for the easiest move instead.
    """
    if is_open(solution.view.faces[cell]):
        hint = easiest_move(solution, checkpoint)
        if hint is None:
            return []
        steps = hint.steps or [Annotation(hint.explanation)]
        return _numbered([Page("[b $accent]Hint", step) for step in steps])
    found = why(solution, cell, checkpoint)
    location = describe_location(solution.partial_position, *solution.view.board.place(cell))
    headline = f"{_STATUS[found.status]}[/][$faint]: {location}"
    pages = [Page(headline, step) for step in found.steps]
    for words, mines in zip(EXAMPLES, found.examples, strict=False):
        faces = bytes(MINE if one in mines else face for one, face in enumerate(solution.view.faces))
        lit = {cell: Highlight.MINE if cell in mines else Highlight.SAFE}
        pages.append(
            Page(
                headline,
                Annotation(f"This layout fits every number, {words}.", lit, cell),
                faces,
            )
        )
    return _numbered(pages)


def _numbered(pages: list[Page]) -> list[Page]:
    """Add "1 of 3" and the key for the next page to each headline, if there are several pages."""
    if len(pages) == 1:
        return pages
    counter = "[/][$faint]   {} of {}: <<{{hint}}|why>> goes on"
    return [
        page._replace(headline=page.headline + counter.format(number, len(pages)))
        for number, page in enumerate(pages, 1)
    ]
