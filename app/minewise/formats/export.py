"""Game records as JSON, used both for the lines of an export and for the games stored in the database."""

import json
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any, NamedTuple, TextIO, TypeVar

from minewise.engine.board import Board
from minewise.engine.game import Game, game_before
from minewise.engine.pace import Pace
from minewise.engine.record import (
    CLICKS,
    LAST_DATE,
    Action,
    Event,
    FirstClick,
    Guessing,
    Logic,
    Move,
    Origin,
    QueuedMove,
    Record,
    Rules,
)
from minewise.formats import bitmap, challenge
from minewise.formats.errors import MAX_EVENTS, FormatError, too_many_events
from minewise.formats.profile import Profile
from minewise.formats.text import is_empty, plain

VERSION = 3
_MAX_LINE_CHARS = 50 * MAX_EVENTS
_PROFILE_FIRST = rf'\{{\s*"({"|".join(Profile._fields)})"\s*:'
"""Matches the start of a header whose keys were sorted by another program."""
_CHUNK = 250
_MAX_BLANK_LINES = 10_000
_MAX_GAME_MS = 10**13

T = TypeVar("T")


class Entry(NamedTuple):
    """One game in an export."""

    record: Record
    abandoned: bool = False
    play_order: int | None = None
    """The key that orders this game among the player's games. None means that its date is used."""


def header(profile: Profile | None = None) -> str:
    """Return the first line of an export. Only an export of the whole history includes a profile."""
    keys = {name: value for name, value in profile._asdict().items() if value} if profile else {}
    return json.dumps({"format": "minewise", "version": VERSION, **keys})


def write(entries: Sequence[Entry]) -> str:
    """Return a complete export of the games: a header line, then one line per game."""
    return "".join(f"{line}\n" for line in (header(), *map(to_line, entries)))


def to_line(entry: Entry) -> str:
    """Encode a game as one line of JSON."""
    record = entry.record
    board = record.board
    game = {
        "id": record.id,
        "date": record.date,
        "width": board.width,
        "height": board.height,
        "mines": board.mines,
        "rules": record.rules,
        "question_marks": record.question_marks,
        "origin": record.origin,
        "first_click": record.first_click,
        "logic": record.logic,
        "seed": record.seed,
        "layout": record.layout and bitmap.to_hex(record.layout),
        "start": None if record.start is None else board.place(record.start),
        "player": record.player,
        "mode": record.mode,
        "abandoned": entry.abandoned,
        "events": [],
    }
    if record.guessing is not Guessing.CLASSIC:
        game |= {"guessing": record.guessing, "forgiven": record.forgiven, "punished": record.punished}
    keyed = [(index, one.presses, one.travel) for index, one in enumerate(record.events) if one.presses]
    if keyed:
        game["keyboard"] = keyed
    if record.rival:
        game["rival"] = record.rival._asdict()
    if record.given:
        game["given"] = record.given
    if record.queued:
        game["queued"] = [
            (move, *(() if cell is None else board.place(cell))) for move, cell in record.queued
        ]
    if entry.play_order not in (None, record.date):
        game["play_order"] = entry.play_order
    before, after = _compact(game).rsplit('"events":[]', 1)
    return f'{before}"events":[{",".join(_event_chunks(record))}]{after}'


def _event_chunks(record: Record) -> Iterator[str]:
    """Yield the events as JSON in chunks.

    Encoding a long game in one call would delay a click in another thread by 60 ms.
    """
    for first in range(0, len(record.events), _CHUNK):
        events = [
            (time, action) if cell is None else (time, action, *record.board.place(cell))
            for time, action, cell, *_ in record.events[first : first + _CHUNK]
        ]
        yield _compact(events)[1:-1]


def _compact(value: object) -> str:
    return json.dumps(value, separators=(",", ":"))


def from_line(line: str | bytes) -> Entry:
    """Decode a game from one line of JSON. Raise FormatError if it is invalid."""
    with _reported_as_format_error():
        return _entry(_typed(json.loads(line), dict, "a game"))


@contextmanager
def _reported_as_format_error() -> Iterator[None]:
    try:
        yield
    except json.JSONDecodeError as error:
        raise FormatError(f"not valid JSON at character {error.pos + 1}: {error.msg}") from None
    except KeyError as error:
        raise FormatError(f"the game has no {error}") from None
    except (ValueError, RecursionError) as error:
        raise FormatError(str(error)[:200]) from None


def _typed(value: object, kind: type[T], name: str) -> T:
    """Return the value if it has exactly the given type. Otherwise raise FormatError."""
    if type(value) is not kind:
        raise FormatError(f"{name} cannot be {json.dumps(value)[:40]}")
    return value


def _entry(game: dict[str, Any]) -> Entry:
    """Validate a decoded JSON object and convert it to an Entry."""

    def get(name: str, kind: type[T]) -> T:
        return _typed(game[name], kind, name)

    def cell(place: list[Any]) -> int:
        if len(place) != 2:
            raise FormatError(f"a cell must be a row and a column, not {json.dumps(place)[:40]}")
        return board.cell_at(_typed(place[0], int, "a row"), _typed(place[1], int, "a column"))

    def openings(name: str, allowed: bool) -> tuple[int, ...]:
        indexes = [
            _typed(index, int, f"an entry of {name}") for index in _typed(game.get(name, []), list, name)
        ]
        if indexes and not allowed:
            raise FormatError(f"with {guessing} guessing, no move can be {name}")
        for index in indexes:
            if not 0 <= index < len(events) or events[index].action not in (Action.OPEN, Action.CHORD):
                raise FormatError(f"{name} contains {index}, which is not the index of an opening move")
        return tuple(indexes)

    def queued_move(move: object) -> QueuedMove:
        name, *place = _typed(move, list, "a queued move")
        return QueuedMove(Move(name), cell(place) if place else None)

    guessing = Guessing(game.get("guessing", Guessing.CLASSIC))
    board = Board(get("width", int), get("height", int), get("mines", int))
    layout = (
        None if game["layout"] is None else bitmap.from_hex(get("layout", str), board.width, board.height)
    )
    if layout and layout.board != board:
        raise FormatError(f"the layout has {layout.board.mines} mines, not {board.mines}")
    events = list[Event]()
    clock = 0
    for event in get("events", list):
        if len(_typed(event, list, "an event")) < 2:
            raise FormatError(f"an event must be a time and an action, not {json.dumps(event)[:40]}")
        time, name, *place = event
        if not clock <= _typed(time, int, "a time") < _MAX_GAME_MS:
            raise FormatError(f"the time {time} of an event is out of order")
        clock = time
        action = Action(name)
        events.append(Event(time, action, cell(place) if place and action in CLICKS else None))
    for entry in _typed(game.get("keyboard", []), list, "keyboard"):
        numbers = [_typed(number, int, "keyboard") for number in _typed(entry, list, "an entry of keyboard")]
        if len(numbers) != 3 or min(numbers) < 0 or numbers[0] >= len(events) or max(numbers) > _MAX_GAME_MS:
            raise FormatError(f"keyboard cannot contain {json.dumps(entry)[:40]}")
        index, presses, travel = numbers
        events[index] = events[index]._replace(presses=presses, travel=travel)
    if not re.fullmatch(r"[\w-]{1,64}", get("id", str), re.ASCII) or not 0 <= get("date", int) < LAST_DATE:
        raise FormatError("the game's id or date is not valid")
    record = Record(
        board,
        Rules(game["rules"]),
        get("question_marks", bool),
        Origin(game["origin"]),
        FirstClick(game["first_click"]),
        None if game["logic"] is None else Logic(game["logic"]),
        plain(get("seed", str)),
        layout,
        None if game["start"] is None else cell(get("start", list)),
        tuple(events),
        game["id"],
        game["date"],
        plain(get("player", str)),
        plain(get("mode", str)),
        guessing,
        openings("forgiven", guessing is not Guessing.CLASSIC),
        openings("punished", guessing is Guessing.STRICT),
        _typed(game.get("given", 0), int, "given"),
        tuple(map(queued_move, _typed(game.get("queued", []), list, "queued"))),
        _rival(get("rival", dict)) if "rival" in game else None,
    )
    if record.given and not (0 < record.given <= len(events) and not game_before(record, record.given).over):
        raise FormatError(f"{record.given} of its events cannot have been given")
    if layout is None:
        Game(record)  # Raises if an event opens a cell even though there is no layout.
    play_order = get("play_order", int) if "play_order" in game else None
    if not 0 <= (play_order or 0) <= LAST_DATE:
        raise FormatError(f"play_order cannot be {str(play_order)[:40]}")
    return Entry(record, get("abandoned", bool), play_order)


def _rival(fields: dict[str, Any]) -> Pace:
    splits = tuple(_typed(split, int, "a split") for split in _typed(fields["splits"], list, "splits"))
    return challenge.checked(
        Pace(_typed(fields["name"], str, "a name"), _typed(fields["time"], int, "a time"), splits)
    )


def recognises(text: str) -> bool:
    """Return True if the text starts with an export header, possibly inside a Markdown code fence."""
    start = r"[\s\ufeff]*((```|~~~)\w*\s+)?"
    return re.match(rf'{start}(\{{.{{0,200}}"minewise"|{_PROFILE_FIRST})', text[:2000], re.DOTALL) is not None


def read(stream: TextIO) -> Iterator[Entry | Profile]:
    """Yield the profile and the games one at a time, so that an export of any length takes little memory."""
    number = last_game = 0
    while whole_line := stream.readline(_MAX_LINE_CHARS):
        number += 1
        line = whole_line.strip().strip("\x1a\ufeff")
        try:
            # Check the size before parsing, because parsing a huge line could exhaust the memory.
            too_long = len(whole_line) == _MAX_LINE_CHARS or line.count(",") > 4 * MAX_EVENTS + 200
            if too_long or line.count("[") + line.count("{") > MAX_EVENTS + 200:
                raise _header_too_long() if _is_header(line) else too_many_events()
            if number - last_game > _MAX_BLANK_LINES:
                raise FormatError(f"the {_MAX_BLANK_LINES:,} lines before it contain no game")
            if _is_header(line):
                yield _read_header(line)
            elif not is_empty(line):
                last_game = number
                entry = from_line(line)
                if len(entry.record.events) > MAX_EVENTS:
                    raise too_many_events()
                yield entry
        except FormatError as error:
            raise FormatError.at(number, error) from None


def games_in(contents: Iterable[Entry | Profile]) -> Iterator[Entry]:
    """Yield only the games from the output of `read`."""
    return (item for item in contents if isinstance(item, Entry))


def _is_header(line: str) -> bool:
    """Return True if the line is a header. Any line may be one, so that exports can be concatenated."""
    return re.search(rf'"format"\s*:|^{_PROFILE_FIRST}', line[:200]) is not None


def _read_header(line: str) -> Profile:
    try:
        keys = json.loads(line)
        version = keys["version"]
    except (ValueError, KeyError, TypeError, RecursionError):
        raise FormatError("the export's header is damaged") from None
    if version not in range(1, VERSION + 1):
        raise FormatError(
            f"this export is of version {version!r}, and this Minewise reads versions 1 to {VERSION}"
        )
    return Profile.from_header(keys)


def _header_too_long() -> FormatError:
    return FormatError("the header has more drills and answers than the limit of 150,000")
