"""The first screen is sent once, and nothing that differs from it is lost."""

import asyncio

import pytest

from minewise.ui.runtime.first_frame import FirstFrameFilter

FIRST = "\x1b[1;1Htop\n\x1b[2;1Hfirst\x1b[1;1H"
CHANGED = FIRST.replace("first", "later")
OTHER = "\x1b[2;1Hother"
LEAVE = "\x1b[?1049l"


@pytest.mark.parametrize(
    ("written", "sent"),
    [
        ([FIRST, OTHER, CHANGED, OTHER], [FIRST, "\x1b[2;1Hlater\x1b[1;1H", OTHER]),
        ([FIRST, OTHER, OTHER], [FIRST, OTHER, OTHER]),
        ([FIRST, OTHER, LEAVE, FIRST], [FIRST, OTHER, LEAVE, FIRST]),
    ],
)
async def test_only_what_is_already_on_the_screen_is_dropped(written, sent):
    output = []
    frames = FirstFrameFilter(output.append)
    for data in written:
        frames.write(data)
    await asyncio.sleep(0.2)
    assert output == sent
