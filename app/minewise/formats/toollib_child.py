"""The child process that runs ms-toollib, which aborts on most damaged files.

A request is a line of JSON; so is its answer.
"""

from __future__ import annotations

import base64
import json
import sys
from contextlib import suppress
from typing import Any

MEMORY_LIMIT = 2 << 30


def parse(kind: str, data: bytes) -> dict[str, Any]:
    import ms_toollib

    video = getattr(ms_toollib, f"{kind.title()}Video")(raw_data=data)
    video.parse()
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
    }


def main() -> None:
    if sys.platform != "win32":
        import resource

        for limit, value in ((resource.RLIMIT_AS, MEMORY_LIMIT), (resource.RLIMIT_CORE, 0)):
            with suppress(ValueError, OSError):
                resource.setrlimit(limit, (value, value))
    for line in sys.stdin:
        kind, data = json.loads(line)
        # Any failure ends this process, and the parent starts another for the next file.
        print("\n" + json.dumps({"replay": parse(kind, base64.b64decode(data))}), flush=True)


if __name__ == "__main__":
    main()
