"""What is on the analysis board, and the ways in which it gets there and goes on from there."""

from __future__ import annotations

import json
import os
from contextlib import suppress
from dataclasses import replace

from minewise.coach.words import counted
from minewise.dealing.redraw import redraw
from minewise.engine.board import Board
from minewise.engine.design import OPEN, Design
from minewise.engine.errors import MinewiseError
from minewise.engine.game import Game
from minewise.engine.record import Action, Event, Record
from minewise.engine.sketch import Side, Sketch
from minewise.engine.view import COVERED, FLAG, MINE, is_open
from minewise.formats import files
from minewise.formats.contents import Contents
from minewise.formats.recognise import read_text
from minewise.session.new_game import Limits
from minewise.session.policy import Refused
from minewise.solver.budget import Checkpoint
from minewise.solver.solution import solve

Draft = Sketch | Design


def blank(board: Board) -> Sketch:
    """Return a covered position. What is typed on it may be only a part, so its edges are not yet walls."""
    return Sketch(board.width, board.height, bytes([COVERED]) * board.cells, board.mines).with_unknown_edges()


def marks_of(draft: Draft) -> bytes:
    return draft.faces if isinstance(draft, Sketch) else draft.marks


def with_marks(draft: Draft, marks: bytes) -> Draft:
    if isinstance(draft, Sketch):
        return replace(draft, faces=marks)
    keeps_start = draft.start is not None and marks[draft.start] != MINE and OPEN not in marks
    return replace(draft, marks=marks, start=draft.start if keeps_start else None)


def resized(draft: Draft, width: int, height: int) -> Draft:
    """With rows and columns added or taken away at the bottom and the right."""
    marks, covered = marks_of(draft), bytes([COVERED])
    rows = [
        marks[at : at + draft.width][:width].ljust(width, covered) for at in range(0, len(marks), draft.width)
    ]
    marks = b"".join(rows[:height]).ljust(width * height, covered)
    if isinstance(draft, Sketch):
        return replace(draft, width=width, height=height, faces=marks)
    row, column = divmod(draft.start or 0, draft.width)
    fits = draft.start is not None and row < height and column < width
    return Design(width, height, marks, row * width + column if fits else None)


def open_draft(source: str, limits: Limits) -> tuple[Draft, str]:
    """What a file, a code or a pasted text holds, and a note on how it was read. This can be slow."""
    is_text = not limits.files or "\n" in source
    with files.naming("that text" if is_text else source):
        contents = read_text(source, positions=True) if is_text else files.read(source, positions=True)
        return draft_of(contents, limits)


def pasted_source(text: str, limits: Limits) -> tuple[str, Limits]:
    """Return the file that a paste names, as when one is dropped on the terminal, or else the text itself."""
    path = files.typed_path(text) if limits.files and "\n" not in text.strip() else ""
    return (path, limits) if os.path.isfile(path) else (text, limits._replace(files=False))  # noqa: PTH113


def draft_of(contents: Contents, limits: Limits) -> tuple[Draft, str]:
    """Return the position in some contents or, if they are only a board, that board."""
    if contents.layout and not contents.record and (contents.opened or not contents.view):
        draft: Draft = Design.of(contents.layout, contents.opened, contents.safe_start)
    else:
        draft = contents.need_sketch()
    limits.check(Board(draft.width, draft.height, 0))
    return draft, contents.note


def dealt_for(sketch: Sketch, checkpoint: Checkpoint | None = None) -> Design:
    """A puzzle with the sketch's open cells, on a layout that fits them."""
    if not sketch.has_odds:
        raise Refused("For that, the board needs its mine total and walls all round. Set them under size.")
    odds = solve(sketch, checkpoint).odds
    if odds is None or not odds.exact:
        raise Refused("This position is too large to find a layout that fits it.")
    opened = frozenset(cell for cell, face in enumerate(sketch.faces) if is_open(face))
    return Design.of(redraw(odds, {}, os.urandom(8).hex(), checkpoint), opened, None)


def record_of(draft: Draft, checkpoint: Checkpoint | None = None) -> Record:
    """The practice game that goes on from a draft."""
    return (draft if isinstance(draft, Design) else dealt_for(draft, checkpoint)).record


def as_seen(design: Design) -> Sketch:
    """What a player would see of a design at first."""
    if not design.layout.board.mines:
        return Sketch(design.width, design.height, design.faces)
    game = Game(design.record)
    if design.start is not None:
        game.apply(Event(0, Action.OPEN, design.start))
    return Sketch.of(game.view)


def describe(draft: Draft) -> str:
    """Return a line by which the player can recognise a stored draft."""
    size = f"{draft.width}x{draft.height}"
    if isinstance(draft, Design):
        kind = "Puzzle" if draft.opened else "Board"
        return f"{kind}, {size} with {counted(draft.layout.board.mines, 'mine')}"
    numbers = "".join(str(face) for face in draft.faces if 0 < face < COVERED)
    begins = f": {' '.join(numbers[:12])}{' ...' * (len(numbers) > 12)}" if numbers else ""
    return f"Position, {size} with {counted(sum(map(is_open, draft.faces)), 'open cell')}{begins}"


def to_text(draft: Draft) -> str:
    own = (
        {"mines": draft.mines, "cut": sorted(draft.cut), "maybe_walls": sorted(draft.maybe_walls)}
        if isinstance(draft, Sketch)
        else {"start": draft.start}
    )
    return json.dumps({"width": draft.width, "marks": marks_of(draft).hex(), **own})


def from_text(text: str | None) -> Draft | None:
    """None if there is none, or it is damaged."""
    with suppress(ValueError, TypeError, KeyError, ZeroDivisionError, MinewiseError):
        kept = json.loads(text or "")
        marks, width = bytes.fromhex(kept["marks"]), int(kept["width"])
        size = width, len(marks) // width
        if Board(*size, 0).cells != len(marks):
            return None
        if (
            "start" in kept
            and set(marks) <= {OPEN, COVERED, MINE}
            and kept["start"] in (None, *range(len(marks)))
        ):
            return Design(*size, marks, kept["start"])
        if max(marks) <= FLAG:
            mines = None if kept["mines"] is None else abs(int(kept["mines"]))
            cut = frozenset(map(Side, kept["cut"]))
            sketch = Sketch(*size, marks, mines, cut, cut & frozenset(map(Side, kept.get("maybe_walls", ()))))
            # Up to database version 4, a position without a total had walls that nobody had asked for.
            return (
                sketch if "maybe_walls" in kept or cut or mines is not None else sketch.with_unknown_edges()
            )
    return None
