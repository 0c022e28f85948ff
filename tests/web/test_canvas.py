"""How the page draws its canvas in Chromium, at real and at emulated device scale factors."""

import base64
import json
import re
from contextlib import contextmanager
from pathlib import Path

import pytest
from fontTools.ttLib import TTFont
from playwright.sync_api import sync_playwright

from minewise.web import page as page_files
from tests.support.browser import CHROMIUM
from tests.support.server import Server

needs_chromium = pytest.mark.skipif(not CHROMIUM, reason="no Chromium is on PATH or in MINEWISE_CHROMIUM")

RED = "255;0;0"
BLUE = "0;0;255"
PATTERN_ROWS = 8
PATTERN_COLUMNS = 20
READ_RED = """async (png) => {
  const image = await createImageBitmap(new Blob([Uint8Array.from(atob(png), (c) => c.charCodeAt(0))]));
  const context = new OffscreenCanvas(image.width, image.height).getContext("2d");
  context.drawImage(image, 0, 0);
  const isRed = (data, x) => data[4 * x] > 245 && data[4 * x + 2] < 10;
  return Array.from({ length: image.height }, (_, y) => {
    const { data } = context.getImageData(0, y, image.width, 1);
    return Array.from({ length: image.width }, (_, x) => (isRed(data, x) ? "#" : ".")).join("");
  });
}"""


class Canvas:
    """The game's page on a phone, showing what the test writes instead of a game."""

    def __init__(self, context, link):
        self.page = context.new_page()
        self.sent = []
        self.socket = None
        self.page.route_web_socket(re.compile("/ws"), self._connect)
        self.page.goto(link)
        while not self.sent:
            self.page.wait_for_timeout(30)
        self.blank = context.new_page()
        self.page.bring_to_front()

    def _connect(self, socket):
        self.socket = socket
        self.columns, self.rows = (
            int(re.search(rf"{name}=(\d+)", socket.url)[1]) for name in ("width", "height")
        )
        socket.on_message(lambda message: self.sent.append(json.loads(message)))

    @property
    def box(self):
        return self.page.locator(".xterm-screen").bounding_box()

    def write(self, lines):
        """Clear the screen, and write lines from its top left corner."""
        text = "\x1b[?25l\x1b[0m\x1b[2J\x1b[H" + "\r\n".join(lines) + "\x1b[0m" * 30
        self.socket.send(text.encode())
        self.page.wait_for_timeout(300)

    def read_red(self):
        """Return the screenshot's rows of device pixels, with "#" for pure red and "." for anything else."""
        return self.blank.evaluate(READ_RED, base64.b64encode(self.page.screenshot()).decode())


@contextmanager
def phone_canvas(scale, *, real=True):
    with sync_playwright() as playwright, Server() as server:
        arguments = [f"--force-device-scale-factor={scale}"] if real else []
        browser = playwright.chromium.launch(executable_path=CHROMIUM, args=arguments)
        size = {"width": 392, "height": 664}
        context = browser.new_context(
            viewport=size, device_scale_factor=scale, has_touch=True, is_mobile=True
        )
        yield Canvas(context, server.link)


def runs(lines):
    """Return the length of every unbroken run of red pixels."""
    return {len(run) for line in lines for run in re.findall("#+", "".join(line))}


def cells(text, ink, paper):
    return f"\x1b[38;2;{ink};48;2;{paper}m{text * PATTERN_COLUMNS}"


@needs_chromium
@pytest.mark.slow
@pytest.mark.parametrize(("scale", "real"), [(2, True), (1.25, True), (1.5, True), (3, True), (2, False)])
def test_cells_have_the_right_size_and_no_seams_and_taps_land_on_them(scale, real):
    with phone_canvas(scale, real=real) as canvas:
        box = canvas.box
        cell_width = round(box["width"] * scale / canvas.columns)
        cell_height = round(box["height"] * scale / canvas.rows)
        width = PATTERN_COLUMNS * cell_width
        height = PATTERN_ROWS * cell_height
        assert box["width"] <= 392
        assert canvas.columns >= 35

        solid = [cells(" ", BLUE, RED), cells("█", RED, BLUE), cells("▀", RED, RED), cells("▚", RED, RED)]
        canvas.write(solid * 2)
        pixels = canvas.read_red()
        assert runs(pixels) == {width}
        assert runs(zip(*pixels, strict=True)) == {height}

        canvas.write([cells("▄", RED, BLUE), cells("▀", RED, BLUE), cells("━", RED, BLUE)])
        pixels = canvas.read_red()
        assert runs(pixels) == {width}
        assert max(runs(zip(*pixels, strict=True))) >= cell_height - 1

        canvas.write([cells("┃", RED, BLUE)] * PATTERN_ROWS)
        assert runs(zip(*canvas.read_red(), strict=True)) == {height}

        column = canvas.columns - 1
        row = canvas.rows - 1
        canvas.write([f"\x1b[{row};{column}H\x1b[48;2;{RED}m "])
        red = [(x, y) for y, line in enumerate(canvas.read_red()) for x, dot in enumerate(line) if dot == "#"]
        for (x, y), inward in ((red[0], 2), (red[-1], -2)):
            canvas.sent.clear()
            canvas.page.touchscreen.tap(x / scale + inward, y / scale + inward)
            canvas.page.wait_for_timeout(200)
            assert ["stdin", f"\x1b[<0;{column};{row}M\x1b[<0;{column};{row}m"] in canvas.sent


@pytest.mark.parametrize("mark", "⁰¹²³⁴⁵⁶⁷⁸⁹₀₁₂₃₄₅₆₇₈₉‿■●⚑✹✗✓◎★")
def test_the_page_has_its_own_glyph_one_column_wide(mark):
    folder = Path(page_files.__file__).parent
    font = TTFont(folder / "marks.ttf")
    name = font.getBestCmap()[ord(mark)]
    ranges = re.findall(r"U\+(\w+)(?:-(\w+))?", (folder / "page.css").read_text("utf-8"))
    assert any(int(first, 16) <= ord(mark) <= int(last or first, 16) for first, last in ranges)
    assert font["hmtx"][name][0] == 1229
    assert font["glyf"][name].xMin >= 0
    assert font["glyf"][name].xMax <= 1229
