"""What is on the analysis board, and the ways in which it gets there and goes on from there."""

from __future__ import annotations

import json
import os
from contextlib import suppress
from dataclasses import replace

from minewise.coach.words import counted
from minewise.dealing.redraw import redraw
from minewise.engine.board import Board
from minewise.engine.custom_board import OPEN, CustomBoard
from minewise.engine.errors import MinewiseError
from minewise.engine.game import Game
from minewise.engine.partial_position import PartialPosition, Side
from minewise.engine.record import Action, Event, Record
from minewise.engine.view import COVERED, FLAG, MINE, is_open
from minewise.formats import files
from minewise.formats.contents import Contents
from minewise.formats.recognise import read_text
from minewise.session.new_game import Limits
from minewise.session.policy import Refused
from minewise.solver.budget import Checkpoint
from minewise.solver.solution import solve

EditorDocument = PartialPosition | CustomBoard


def blank(board: Board) -> PartialPosition:
    """Return a covered position. What is typed on it may be only a part, so its edges are not yet walls."""
    return PartialPosition(
        board.width, board.height, bytes([COVERED]) * board.cells, board.mines
    ).with_unknown_edges()


def marks_of(document: EditorDocument) -> bytes:
    return document.faces if isinstance(document, PartialPosition) else document.marks


def with_marks(document: EditorDocument, marks: bytes) -> EditorDocument:
    if isinstance(document, PartialPosition):
        return replace(document, faces=marks)
    keeps_start = document.start is not None and marks[document.start] != MINE and OPEN not in marks
    return replace(document, marks=marks, start=document.start if keeps_start else None)


def resized(document: EditorDocument, width: int, height: int) -> EditorDocument:
    """With rows and columns added or taken away at the bottom and the right."""
    marks = marks_of(document)
    covered = bytes([COVERED])
    rows = [
        marks[at : at + document.width][:width].ljust(width, covered)
        for at in range(0, len(marks), document.width)
    ]
    marks = b"".join(rows[:height]).ljust(width * height, covered)
    if isinstance(document, PartialPosition):
        return replace(document, width=width, height=height, faces=marks)
    row, column = divmod(document.start or 0, document.width)
    fits = document.start is not None and row < height and column < width
    return CustomBoard(width, height, marks, row * width + column if fits else None)


def open_document(source: str, limits: Limits) -> tuple[EditorDocument, str]:
    """What a file, a code or a pasted text holds, and a note on how it was read. This can be slow."""
    is_text = not limits.files or "\n" in source
    with files.prefix_errors("that text" if is_text else source):
        contents = read_text(source, positions=True) if is_text else files.read(source, positions=True)
        return document_of(contents, limits)


def pasted_source(text: str, limits: Limits) -> tuple[str, Limits]:
    """Return the file that a paste names, as when one is dropped on the terminal, or else the text itself."""
    path = files.typed_path(text) if limits.files and "\n" not in text.strip() else ""
    return (path, limits) if os.path.isfile(path) else (text, limits._replace(files=False))  # noqa: PTH113


def document_of(contents: Contents, limits: Limits) -> tuple[EditorDocument, str]:
    """Return the position in some contents or, if they are only a board, that board."""
    if contents.layout and not contents.record and (contents.opened or not contents.view):
        document: EditorDocument = CustomBoard.of(contents.layout, contents.opened, contents.safe_start)
    else:
        document = contents.require_position()
    limits.check(Board(document.width, document.height, 0))
    return document, contents.note


def dealt_for(partial_position: PartialPosition, checkpoint: Checkpoint | None = None) -> CustomBoard:
    """A puzzle with the sketch's open cells, on a layout that fits them."""
    if not partial_position.has_odds:
        raise Refused("For that, the board needs its mine total and walls all round. Set them under size.")
    odds = solve(partial_position, checkpoint).odds
    if odds is None or not odds.exact:
        raise Refused("This position is too large to find a layout that fits it.")
    opened = frozenset(cell for cell, face in enumerate(partial_position.faces) if is_open(face))
    return CustomBoard.of(redraw(odds, {}, os.urandom(8).hex(), checkpoint), opened, None)


def record_of(document: EditorDocument, checkpoint: Checkpoint | None = None) -> Record:
    """The practice game that goes on from a draft."""
    return (document if isinstance(document, CustomBoard) else dealt_for(document, checkpoint)).record


def as_seen(design: CustomBoard) -> PartialPosition:
    """What a player would see of a design at first."""
    if not design.layout.board.mines:
        return PartialPosition(design.width, design.height, design.faces)
    game = Game(design.record)
    if design.start is not None:
        game.apply(Event(0, Action.OPEN, design.start))
    return PartialPosition.of(game.view)


def describe(document: EditorDocument) -> str:
    """Return a line by which the player can recognise a stored draft."""
    size = f"{document.width}x{document.height}"
    if isinstance(document, CustomBoard):
        kind = "Puzzle" if document.opened else "Board"
        return f"{kind}, {size} with {counted(document.layout.board.mines, 'mine')}"
    numbers = "".join(str(face) for face in document.faces if 0 < face < COVERED)
    begins = f": {' '.join(numbers[:12])}{' ...' * (len(numbers) > 12)}" if numbers else ""
    return f"Position, {size} with {counted(sum(map(is_open, document.faces)), 'open cell')}{begins}"


def to_text(document: EditorDocument) -> str:
    own = (
        {"mines": document.mines, "cut": sorted(document.cut), "maybe_walls": sorted(document.maybe_walls)}
        if isinstance(document, PartialPosition)
        else {"start": document.start}
    )
    return json.dumps({"width": document.width, "marks": marks_of(document).hex(), **own})


def from_text(text: str | None) -> EditorDocument | None:
    """None if there is none, or it is damaged."""
    with suppress(ValueError, TypeError, KeyError, ZeroDivisionError, MinewiseError):
        kept = json.loads(text or "")
        marks = bytes.fromhex(kept["marks"])
        width = int(kept["width"])
        size = width, len(marks) // width
        if Board(*size, 0).cells != len(marks):
            return None
        if (
            "start" in kept
            and set(marks) <= {OPEN, COVERED, MINE}
            and kept["start"] in (None, *range(len(marks)))
        ):
            return CustomBoard(*size, marks, kept["start"])
        if max(marks) <= FLAG:
            mines = None if kept["mines"] is None else abs(int(kept["mines"]))
            cut = frozenset(map(Side, kept["cut"]))
            partial_position = PartialPosition(
                *size, marks, mines, cut, cut & frozenset(map(Side, kept.get("maybe_walls", ())))
            )
            # Up to database version 4, a position without a total had walls that nobody had asked for.
            return (
                partial_position
                if "maybe_walls" in kept or cut or mines is not None
                else partial_position.with_unknown_edges()
            )
    return None
