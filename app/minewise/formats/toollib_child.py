"""The child process that runs ms-toollib, which is isolated because it aborts on most damaged files.

A request is a line with the format and the length, followed by the file's bytes. The response is one line of
JSON.
"""

from __future__ import annotations

import json
import sys
import time
from contextlib import suppress
from importlib import import_module
from typing import Any

BASE_MEMORY = 180 << 20
MEMORY_PER_BYTE = 400
BYTES_PER_SECOND = 200_000


def parse(kind: str, data: bytes) -> list[dict[str, Any]]:
    """Return the games in a file. Only an .evfs file has more than one."""
    import ms_toollib  # noqa: PLC0415

    if kind == "evfs":
        games: Any = ms_toollib.Evfs(raw_data=data)
        games.parse()
        return [_game(games[index].evf_video) for index in range(games.len())]
    video = getattr(ms_toollib, f"{kind.title()}Video")(raw_data=data)
    video.parse()
    return [_game(video)]


def _game(video: Any) -> dict[str, Any]:
    events = []
    for step in video.events:
        if step.event.is_mouse() and (mouse := step.event.unwrap_mouse()).mouse != "mv":
            events.append((round(step.time * 1000), mouse.mouse, mouse.x, mouse.y))
    return {
        "rows": ["".join("*" if cell == -1 else "." for cell in row) for row in video.board],
        "events": events,
        "cell_size": video.pix_size,
        "player": video.player_identifier,
        "date": video.start_time // 1000,
        "mode": video.mode,
        "program": video.software,
    }


def limit_resources(size: int) -> None:
    """Limit memory and CPU time to what a valid file of this size needs.

    A damaged file can make ms-toollib use any amount of either.
    """
    if sys.platform != "win32":
        import resource  # noqa: PLC0415

        limits = {
            resource.RLIMIT_AS: BASE_MEMORY + MEMORY_PER_BYTE * size,
            resource.RLIMIT_CPU: int(time.process_time() + 1.7 + size / BYTES_PER_SECOND),
            resource.RLIMIT_CORE: 0,
        }
        for limit, value in limits.items():
            with suppress(ValueError, OSError):
                resource.setrlimit(limit, (value, resource.getrlimit(limit)[1]))


def main() -> None:
    """Answer requests from standard input until it is closed."""
    try:
        import_module("ms_toollib")
    except Exception as error:
        sys.stdin.buffer.read(int(sys.stdin.buffer.readline().split()[1]))
        print("\n" + json.dumps({"cannot_load": f"{type(error).__name__}: {error}"}), flush=True)
        return
    while request := sys.stdin.buffer.readline():
        kind, size = request.decode().split()
        limit_resources(int(size))
        # Any failure ends this process, and the parent starts another for the next file.
        print("\n" + json.dumps({"replay": parse(kind, sys.stdin.buffer.read(int(size)))}), flush=True)


if __name__ == "__main__":
    main()
