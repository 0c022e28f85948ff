"""Reading and writing files, with error messages that include the file name.

`recognise` is imported only when a file or a code is read. It imports every format, which would push the
launch time over its limit in docs/benchmarks.md.
"""

from __future__ import annotations

import io
import os
import shlex
import sys
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext, suppress
from pathlib import Path, PureWindowsPath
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
_HEAD_BYTES = 4096


class AlreadyExists(FormatError):
    """Raised instead of overwriting an existing file."""


def display_name(source: str) -> str:
    """Return a file name that is safe to show in a message: printable, and shortened if very long."""
    if source == STDIO:
        return "standard input"
    name = "".join(char if char.isprintable() else " " for char in source)
    return name if len(name) <= 200 else f"{name[:60]}..."


@contextmanager
def prefix_errors(source: str) -> Iterator[None]:
    """Convert errors raised in the block to a FormatError whose message starts with the file name."""
    try:
        yield
    except BrokenPipeError:
        raise
    except OSError as error:
        raise FormatError(f"{display_name(source)}: {(error.strerror or str(error)).lower()}") from None
    except MinewiseError as error:
        named = error if isinstance(error, FormatError) else FormatError()
        named.args = (f"{display_name(source)}: {error}",)
        raise named from None


@contextmanager
def _opened(source: str) -> Iterator[BinaryIO]:
    if source == STDIO:
        yield sys.stdin.buffer
    else:
        with Path(source).open("rb") as stream:
            yield stream


def _read_all(stream: BinaryIO, head: bytes = b"") -> bytes:
    """Return `head` followed by the rest of the stream. Raise FormatError if it exceeds the size limit."""
    data = head + stream.read(MAX_FILE_BYTES + 1)
    if len(data) > MAX_FILE_BYTES:
        raise FormatError(f"it is larger than the limit of {MAX_FILE_BYTES >> 20} MiB")
    return data


def _read_as_code(source: str) -> Contents | None:
    """Read `source` itself as a code or link. Return None if it names a file or is not a code."""
    from minewise.formats import recognise  # noqa: PLC0415

    return None if source == STDIO or os.path.lexists(source) else recognise.read_code(lines_of(source))


def read(source: str, *, positions: bool = False) -> Contents:
    """Read a file, standard input ("-"), or a code given instead of a file name.

    If `positions` is true, a typed grid is read as a position where possible.
    """
    if contents := _read_as_code(source):
        return contents
    with _opened(source) as stream:
        data = _read_all(stream)
    from minewise.formats import recognise  # noqa: PLC0415

    return recognise.read_bytes(data, Path(source).suffix, positions=positions)


def read_games(source: str) -> Iterator[export.Entry]:
    """Yield the games in a replay file or in an export. An export may be of any size."""
    return export.games_in(read_history(source))


def read_history(source: str) -> Iterator[export.Entry | Profile]:
    """Yield the same games as `read_games`, and also the profile of an export."""
    if code := _read_as_code(source):
        code.require_record()  # Raises, explaining that a code contains no moves.
    with _opened(source) as stream:
        head = stream.read(_HEAD_BYTES)
        encoding = encoding_of_json(head)
        if not export.recognises(head.decode(encoding, "replace")):
            from minewise.formats import recognise  # noqa: PLC0415

            contents = recognise.read_bytes(_read_all(stream, head), Path(source).suffix)
            yield from map(export.Entry, (*contents.earlier_games, contents.require_record()))
            return
        whole = io.BufferedReader(_Rewound(head, stream))
        yield from export.read(io.TextIOWrapper(whole, encoding, "replace"))


class _Rewound(io.RawIOBase):
    """A stream that replays its already-read first bytes, because a pipe cannot seek back to them."""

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
    """Return the path that a typed or dropped file name refers to, as a shell would interpret it.

    Dropping a file on a terminal quotes its name, escapes its spaces or turns it into a file: URL.
    """
    name = text.strip().strip("'\"")
    if name.startswith("file://"):
        name = unquote(urlsplit(name).path)
        name = name.lstrip("/") if PureWindowsPath(name[1:]).drive.endswith(":") else name
    elif sys.platform != "win32" and "\\" in name and not os.path.lexists(name):
        with suppress(ValueError):
            name = " ".join(shlex.split(text))
    return "./-" if name == STDIO else os.path.expanduser(name)  # noqa: PTH111 - Path corrupts URLs


def supplied_board(source: str, *, paths: bool = True) -> Record:
    """Return a new game on the board in a file or a code. If `paths` is false, no file is ever accessed."""
    with prefix_errors(source) if paths else nullcontext():
        from minewise.formats import recognise  # noqa: PLC0415

        is_text = not paths or "\n" in source
        contents = recognise.read_text(source) if is_text else read(source)
        return contents.as_game()


@contextmanager
def writing(target: str, *, force: bool) -> Iterator[BinaryIO]:
    """Open a file for writing atomically, so that it is either written completely or left untouched.

    "-" means standard output. Raise AlreadyExists if the file exists and `force` is false.
    """
    if target == STDIO:
        yield sys.stdout.buffer
        return
    path = Path(target)
    with prefix_errors(target):
        if not force and os.path.lexists(path):
            raise AlreadyExists("it already exists")
        if path.is_dir():
            raise FormatError("it is a folder")
        if path.exists() and not path.is_file():
            # A device or a pipe must be written to, not replaced.
            with path.open("wb") as stream:
                yield stream
            return
        path = path.resolve()
        temporary = path.with_name(f".minewise-{os.urandom(4).hex()}.part")
        try:
            with temporary.open("xb") as stream:
                yield stream
                stream.flush()
                os.fsync(stream.fileno())
            temporary.replace(path)
        finally:
            with suppress(OSError):
                temporary.unlink()
