"""Running the command within the test's own process."""

import gc
import io
import json
import signal
import sys
from contextlib import redirect_stderr, redirect_stdout
from typing import NamedTuple
from unittest.mock import patch

import pytest

from minewise.cli.main import main


class Result(NamedTuple):
    code: int
    out: str
    err: str

    @property
    def objects(self):
        return [json.loads(line) for line in self.out.splitlines()]


def _stream(data=b""):
    return io.TextIOWrapper(io.BytesIO(data), "utf-8")


def run(*arguments, stdin=""):
    out = _stream()
    err = _stream()
    with (
        patch.object(sys, "argv", ["minewise", *map(str, arguments)]),
        patch.object(sys, "stdin", _stream(stdin if isinstance(stdin, bytes) else stdin.encode())),
        patch.object(signal, "signal"),
        redirect_stdout(out),
        redirect_stderr(err),
        pytest.raises(SystemExit) as ended,
    ):
        main()
    gc.enable()
    out.seek(0), err.seek(0)
    return Result(ended.value.code or 0, out.read(), err.read())


def last_events():
    """Return the events of the game played last, without their times."""
    return [event[1:] for event in last_game()["events"]]


def last_game():
    return run("export", "--game", "last", "-").objects[1]


def take_error_log(home):
    log = home / "errors.log"
    text = log.read_text("utf-8")
    log.unlink()
    return text
