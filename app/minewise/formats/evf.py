"""Writing version 4 of EVF, the replay format of Metasweeper. Reading is done by ms-toollib."""

from __future__ import annotations

import struct
from collections.abc import Iterator
from dataclasses import replace
from itertools import takewhile

from minewise import __version__
from minewise.engine.game import Game, game_before
from minewise.engine.metrics import measure
from minewise.engine.record import Action, Event, FirstClick, Guessing, Origin, Outcome, Record, Rules
from minewise.engine.view import FLAG
from minewise.formats import bitmap
from minewise.formats.errors import FormatError
from minewise.formats.portable import PortableGame, portable
from minewise.formats.text import plain

_VERSION = 4
_CELL_SIZE = 16
_WON = 0x80
_FAIR = 0x20
_NO_FLAG = 0x10
_MARKS_OFF = 0x80
_TRANSCODED = 0x08
_STANDARD = 0
_KNOWN_BOARD = 1
_CHEAT = 2
_OPENING = 4
_NO_GUESS = 5
_STRICT_NO_GUESS = 6
_STRICT = 7
_FORGIVING = 8
_EVENT_TYPES = {Action.OPEN: (2, 3), Action.FLAG: (4, 5), Action.CHORD: (2, 4, 3, 5)}
_GAP = 255
_MAX_GAP_MS = 0xFFFF
_MAX_STEP_MS = 0xFF
_HEADER = struct.Struct(">BBBBBHBHHI2sQQ")


def write(record: Record, program: str = "") -> tuple[bytes, str]:
    """Return the game as an EVF file, and a note on how the file differs from the game, if it does.

    `program` names the program in which an imported game was played.
    """
    transcoded = record.origin is Origin.IMPORTED
    played = portable(record, "EVF", has_marks=False)
    game = played.game
    board = record.board
    if not game.started or record.layout is None:
        raise FormatError("no cell of this game is open, and EVF cannot store such a game")
    if played.time >= 1 << 32:
        raise FormatError("this game lasts longer than EVF can record")
    mode = _mode(played)
    mine_cells = set(record.layout.mines)
    flagged = any(event.action is Action.FLAG and event.cell in mine_cells for event in played.events)
    summary = 0
    if game.outcome is Outcome.WON:
        summary |= _WON
        if mode in (_STANDARD, _OPENING, _NO_GUESS) and not transcoded:
            summary |= _FAIR
    if transcoded:
        summary |= _TRANSCODED
    if not flagged:
        summary |= _NO_FLAG
    start_time = record.date * 1000
    header = _HEADER.pack(
        *(_VERSION, summary, _MARKS_OFF, board.height, board.width, board.mines, _CELL_SIZE, mode),
        *(measure(game).bbbv, played.time, b"XX", start_time, start_time + played.time * 1000),
    )
    our_name = f"Minewise {__version__}"
    software = [plain(program) or "unknown", our_name, "utf-8"] if transcoded else [our_name]
    names = b"".join(text.encode() + b"\0" for text in (*software, plain(record.player), "", ""))
    no_device = no_statistics = no_checksum = bytes(2)
    mines = bitmap.to_bytes(record.layout.bits)
    clicks = _clicks(played)
    replayed = Game(Record(board, Rules.TOURNAMENT, layout=record.layout, events=tuple(clicks)))
    uncounted = "EVF cannot record some ineffective clicks made before the game started"
    note = played.note or (uncounted if replayed.clicks.total != game.clicks.total else "")
    return b"".join(
        [header, names, no_device, mines, no_statistics, *_events(clicks, board.width), b"\0", no_checksum]
    ), note


def _mode(played: PortableGame) -> int:
    """Return the EVF game mode that best describes the game."""
    header = played.game.header
    if played.game.assisted or header.mode == "Cheat":
        return _CHEAT
    if header.guessing is Guessing.STRICT:
        return _STRICT_NO_GUESS if header.logic else _STRICT
    if header.guessing is Guessing.FAIR:
        return _FORGIVING
    if played.known_layout or header.mode == "UPK":
        return _KNOWN_BOARD
    if header.logic:
        return _NO_GUESS
    return _OPENING if header.first_click is FirstClick.OPENING else _STANDARD


def _clicks(played: PortableGame) -> list[Event]:
    """Return the clicks to write, rearranged so that ms-toollib counts them correctly.

    ms-toollib loses track of the buttons after a click off the board, or after an ineffective click before
    the game starts. So off-board clicks are moved onto the first opened cell, and only flags are placed
    before that cell is opened.
    """
    record = played.game.record
    first_cell = played.game.first_cell
    original = game_before(record, 0)
    shadow = Game(replace(original.header, question_marks=False, rules=Rules.TOURNAMENT))
    for event in takewhile(lambda event: not original.targets(event.action, event.cell), record.events):
        original.apply(event)
    before = takewhile(lambda event: not shadow.targets(event.action, event.cell), played.events)
    start = 0
    for event in before:
        shadow.apply(event)
        start += 1
    flags = [Event(0, Action.FLAG, cell) for cell, face in enumerate(shadow.faces) if face == FLAG]
    idle = [Event(0, Action.OPEN)] * original.clicks.left
    idle += [Event(0, Action.FLAG)] * (original.clicks.right - len(flags))
    idle += [flag._replace(action=Action.CHORD) for flag in flags[:1]] * original.clicks.chord
    clicks = [*flags, played.events[start], *idle, *played.events[start + 1 :]]
    return [event._replace(cell=first_cell) if event.cell is None else event for event in clicks]


def _events(clicks: list[Event], width: int) -> Iterator[bytes]:
    """Yield the encoded mouse events. Each one's time and position are relative to the previous event."""
    time = x = y = 0
    for event in clicks:
        to_y, to_x = (place * _CELL_SIZE + _CELL_SIZE // 2 for place in divmod(event.cell or 0, width))
        while event.time - time > _MAX_STEP_MS:
            gap = min(event.time - time, _MAX_GAP_MS)
            yield struct.pack(">BH", _GAP, gap)
            time += gap
        for kind in _EVENT_TYPES[event.action]:
            yield struct.pack(">BBhh", kind, event.time - time, to_x - x, to_y - y)
            time = event.time
            x = to_x
            y = to_y
