"""The first screen is sent once, and nothing that differs from it is lost."""

import asyncio

import pytest

from minewise.ui.runtime.first_frame import FirstFrameFilter

FIRST = "\x1b[1;1Hfirst"
OTHER = "\x1b[2;1Hother"
LEAVE = "\x1b[?1049l"


@pytest.mark.parametrize(
    ("written", "sent"),
    [
        ([FIRST, OTHER, FIRST, OTHER], [FIRST, OTHER]),
        ([FIRST, OTHER, OTHER], [FIRST, OTHER, OTHER]),
        ([FIRST, OTHER, LEAVE, FIRST], [FIRST, OTHER, LEAVE, FIRST]),
    ],
)
async def test_only_what_ends_in_the_first_frame_again_is_dropped(written, sent):
    output = []
    frames = FirstFrameFilter(output.append)
    for data in written:
        frames.write(data)
    await asyncio.sleep(0.2)
    assert output == sent
