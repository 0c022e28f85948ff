"""Reading and writing files, with errors that name them.

`recognise` is imported only when a file or a code is read. It imports every format, and with it the launch
would miss its limit in docs/benchmarks.md.
"""

from __future__ import annotations

import io
import os
import secrets
import shlex
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO
from urllib.parse import unquote, urlsplit

from minewise.engine.errors import MinewiseError
from minewise.engine.record import Record
from minewise.formats import export
from minewise.formats.contents import Contents
from minewise.formats.errors import FormatError
from minewise.formats.profile import Profile
from minewise.formats.text import encoding_of_json, lines_of

MAX_FILE_BYTES = 32 << 20
STDIO = "-"
_HEAD = 4096


class AlreadyExists(FormatError):
    """A file that would be written over."""


def shown_name(source: str) -> str:
    if source == STDIO:
        return "standard input"
    name = "".join(char if char.isprintable() else " " for char in source)
    return name if len(name) <= 200 else f"{name[:60]}..."


@contextmanager
def prefix_errors(source: str) -> Iterator[None]:
    """Put the file's name in front of whatever goes wrong."""
    try:
        yield
    except BrokenPipeError:
        raise
    except OSError as error:
        raise FormatError(f"{shown_name(source)}: {(error.strerror or str(error)).lower()}") from None
    except MinewiseError as error:
        named = error if isinstance(error, FormatError) else FormatError()
        named.args = (f"{shown_name(source)}: {error}",)
        raise named from None


@contextmanager
def _opened(source: str) -> Iterator[BinaryIO]:
    if source == STDIO:
        yield sys.stdin.buffer
    else:
        with Path(source).open("rb") as stream:
            yield stream


def _all_of(stream: BinaryIO, head: bytes = b"") -> bytes:
    data = head + stream.read(MAX_FILE_BYTES + 1)
    if len(data) > MAX_FILE_BYTES:
        raise FormatError(f"it is larger than the limit of {MAX_FILE_BYTES >> 20} MiB")
    return data


def _code_in_place_of_a_file(source: str) -> Contents | None:
    from minewise.formats import recognise  # noqa: PLC0415

    return None if source == STDIO or os.path.lexists(source) else recognise.read_code(lines_of(source))


def read(source: str, *, positions: bool = False) -> Contents:
    """From a file, from standard input, or from a code that is given in place of a file's name.

    With `positions`, a typed grid is read as a position if it can be one.
    """
    if contents := _code_in_place_of_a_file(source):
        return contents
    with _opened(source) as stream:
        data = _all_of(stream)
    from minewise.formats import recognise  # noqa: PLC0415

    return recognise.read_bytes(data, Path(source).suffix, positions=positions)


def read_games(source: str) -> Iterator[export.Entry]:
    """Yield the game of a replay, or all those of an export, which may be of any size."""
    return export.games_in(read_history(source))


def read_history(source: str) -> Iterator[export.Entry | Profile]:
    """Yield the same as `read_games`, and also an export's profile."""
    if code := _code_in_place_of_a_file(source):
        code.require_record()  # Which says that a code holds no moves.
    with _opened(source) as stream:
        head = stream.read(_HEAD)
        encoding = encoding_of_json(head)
        if not export.recognises(head.decode(encoding, "replace")):
            from minewise.formats import recognise  # noqa: PLC0415

            contents = recognise.read_bytes(_all_of(stream, head), Path(source).suffix)
            yield from map(export.Entry, (*contents.earlier_games, contents.require_record()))
            return
        whole = io.BufferedReader(_Rewound(head, stream))
        yield from export.read(io.TextIOWrapper(whole, encoding, "replace"))


class _Rewound(io.RawIOBase):
    """A stream with its first bytes put back, which a pipe cannot do by seeking."""

    def __init__(self, head: bytes, rest: BinaryIO) -> None:
        self._head = io.BytesIO(head)
        self._rest = rest

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: memoryview) -> int:  # type: ignore[override]
        data = self._head.read(len(buffer)) or self._rest.read(len(buffer))
        buffer[: len(data)] = data
        return len(data)


def typed_path(text: str) -> str:
    """Return what a shell would have made of a name.

    Dropping a file on a terminal puts it in quotes, escapes its spaces or makes it a file: address.
    """
    name = text.strip().strip("'\"")
    if name.startswith("file://"):
        name = unquote(urlsplit(name).path)
    elif sys.platform != "win32" and "\\" in name and not os.path.lexists(name):
        with suppress(ValueError):
            name = " ".join(shlex.split(text))
    return "./-" if name == STDIO else os.path.expanduser(name)  # noqa: PTH111 - Path would spoil a link


def supplied_board(source: str, *, paths: bool = True) -> Record:
    """A game on the board that a file or a code gives. Without `paths`, no file is ever touched."""
    with prefix_errors(source if paths else "that code"):
        from minewise.formats import recognise  # noqa: PLC0415

        is_text = not paths or "\n" in source
        contents = recognise.read_text(source) if is_text else read(source)
        return contents.as_game()


@contextmanager
def writing(target: str, *, force: bool) -> Iterator[BinaryIO]:
    """The file appears whole or not at all."""
    if target == STDIO:
        yield sys.stdout.buffer
        return
    path = Path(target)
    with prefix_errors(target):
        if not force and os.path.lexists(path):
            raise AlreadyExists("it exists already")
        if path.is_dir():
            raise FormatError("it is a folder")
        if path.exists() and not path.is_file():
            # A device or a pipe must be written to, not replaced.
            with path.open("wb") as stream:
                yield stream
            return
        path = path.resolve()
        document = path.with_name(f".minewise-{secrets.token_hex(4)}.part")
        try:
            with document.open("xb") as stream:
                yield stream
                stream.flush()
                os.fsync(stream.fileno())
            document.replace(path)
        finally:
            with suppress(OSError):
                document.unlink()
