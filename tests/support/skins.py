"""Boards drawn in random skins, to train the screenshot reader's network and to test the reader."""

import colorsys
import io
from functools import cache
from itertools import pairwise

import numpy as np
from PIL import Image, ImageDraw, ImageFilter, ImageFont

SIDE = 64
"""Tiles are drawn at this size, and then scaled."""
_CLASSIC_INKS = ["#0000ff", "#008000", "#ff0000", "#000080", "#800000", "#008080", "#000000", "#808080"]
# Digits as strokes through the points of a 3 by 3 grid, which are numbered like a telephone's keys.
_STROKES = {
    "1": [["28"], ["28", "2a"], ["28", "2a", "79"], ["28", "2a", "79"]],
    "2": [["136479"], ["b136479"], ["b13679"]],
    "3": [["1397", "56"], ["1397", "46"]],
    "4": [["146", "39"], ["246", "39"], ["24e", "cd"], ["c4e", "cd"]],
    "5": [["314697"]],
    "6": [["317964"], ["217964"]],
    "7": [["139"], ["138"], ["1368"], ["b138"]],
    "8": [["13971", "46"]],
}
_POINTS = {str(n + 1): (n % 3 / 2, n // 3 / 2) for n in range(9)}
_POINTS |= {"a": (0.15, 0.25), "b": (0, 0.2), "c": (0.75, 0), "d": (0.75, 1), "e": (1, 0.5)}


def random_colour(rng, low=0.0, high=1.0):
    saturation = rng.choice([0, rng.uniform(0, 0.3), rng.random()])
    return tuple(
        round(255 * part) for part in colorsys.hls_to_rgb(rng.random(), rng.uniform(low, high), saturation)
    )


def shaded(colour, levels):
    return tuple(max(0, min(255, part + levels)) for part in colour)


def difference(one, other):
    return (sum((a - b) ** 2 for a, b in zip(one, other, strict=True)) / 3) ** 0.5


def colour_unlike(rng, other, least):
    """Return a colour whose brightness differs from another's, as that of legible text does."""
    while (
        difference(colour := random_colour(rng), other) < least or abs(sum(colour) - sum(other)) < 1.8 * least
    ):
        pass
    return colour


@cache
def _glyph_mask(font_file, text):
    font = ImageFont.truetype(font_file, 64) if font_file else ImageFont.load_default(64)
    mask = Image.new("L", (64 * len(text) + 64, 128))
    ImageDraw.Draw(mask).text((16, 16), text, 255, font)
    return mask.crop(mask.getbbox())


def _stroked_digit(rng, digit, weight):
    mask = Image.new("L", (50, 60))
    draw = ImageDraw.Draw(mask)
    across = round(weight * rng.uniform(1, 1.5))
    for stroke in rng.choice(_STROKES[digit]):
        points = [(_POINTS[name][0] * (50 - across), _POINTS[name][1] * (60 - weight)) for name in stroke]
        for (x0, y0), (x1, y1) in pairwise(points):
            for step in range(13):
                x = x0 + (x1 - x0) * step / 12
                y = y0 + (y1 - y0) * step / 12
                draw.rounded_rectangle((x, y, x + across, y + weight), weight * 0.15, 255)
    if rng.random() < 0.6:
        corners = Image.new("L", mask.size)
        ImageDraw.Draw(corners).rounded_rectangle((0, 0, 49, 59), rng.uniform(6, 16), 255)
        mask = Image.composite(mask, corners, corners) if digit in "235689" else mask
    return mask.crop(mask.getbbox())


def _random_shading(rng, most):
    """Return levels to add to a flat tile: nothing, or some of a slope, a glow, a gloss and a shadow."""
    y, x = np.mgrid[-1 : 1 : SIDE * 1j, -1 : 1 : SIDE * 1j]
    angle = rng.uniform(0, 6.3)
    slope = np.cos(angle) * x + np.sin(angle) * y
    gloss = np.hypot(x - rng.uniform(-1.5, 0.5), y + rng.uniform(0.6, 1.8)) < rng.uniform(1.3, 2.2)
    shadow = np.minimum(x, y) < -rng.uniform(0.65, 0.85)
    effects = [slope / 2, (x**2 + y**2) ** rng.choice([0.5, 1, 2]) / 2, gloss / 2.5, shadow * 1.0]
    chosen = rng.sample(effects, rng.choice([0, 0, 1, 1, 2]))
    levels = sum((effect * rng.uniform(-most, most) for effect in chosen), np.zeros_like(x))
    return levels - levels[SIDE // 2, SIDE // 2]


def draw_pointer(picture, x, y, size, rng):
    """Draw a mouse pointer with its tip at a point."""
    outline = [(0, 0), (0, 0.85), (0.2, 0.66), (0.35, 1), (0.48, 0.94), (0.33, 0.6), (0.6, 0.6)]
    fill, line = rng.choice([("white", "black"), ("black", "white")])
    points = [(x + size * across, y + size * down) for across, down in outline]
    ImageDraw.Draw(picture).polygon(points, fill, line, max(1, round(size / 18)))


class Skin:
    """A random look: raised buttons, a chequerboard or tiles with gaps, in any colours and lettering."""

    def __init__(self, rng, fonts=(None,), *, dims=False):
        """`fonts` are font files, or None for Pillow's own. With `dims`, some digits may be faint."""
        self._rng = rng
        self._font = rng.choice(fonts)
        self._fonts = fonts
        self.style = rng.choice(["bevel", "bevel", "chequer", "gaps", "gaps"])
        self._floor = random_colour(rng, *rng.choice([(0.65, 0.97), (0.65, 0.97), (0.1, 0.35)]))
        is_plain = self.style == "bevel" and rng.random() < 0.7
        self._cover = (
            shaded(self._floor, rng.choice([0, 0, 12])) if is_plain else colour_unlike(rng, self._floor, 35)
        )
        self.page = colour_unlike(rng, self._floor, 20)
        while self.style != "bevel" and difference(self.page, self._cover) < 20:
            self.page = colour_unlike(rng, self._floor, 20)
        self._line = shaded(self._floor, rng.randint(20, 65) * (-1 if sum(self._floor) > 200 else 1))
        self._edge = rng.randint(3, 8) if self.style == "bevel" else rng.randint(1, 5)
        self._radius = rng.choice([0, 0, 4, 9])
        self._shading = {is_open: _random_shading(rng, 45 if is_open else 70) for is_open in (False, True)}
        self._stroke = rng.randint(7, 16) if rng.random() < 0.35 else 0
        self._bold = rng.choice([1, 1, 1, 3, 5])
        self._height = rng.uniform(0.3, 0.8)
        self._stretch = rng.uniform(1, 1.35) if self._stroke else rng.choice([1, 1, rng.uniform(0.8, 1.4)])
        self._fade = rng.uniform(0.3, 1) if dims and rng.random() < 0.2 else 1
        self._offset = rng.uniform(-3, 3), rng.uniform(-3, 3)
        self._inks = [
            colour_unlike(rng, self._floor, 18 if dims and rng.random() < 0.15 else 60) for _ in range(8)
        ]
        if sum(self._floor) > 540 and rng.random() < 0.4:
            self._inks = _CLASSIC_INKS
        self._tiles = {}

    def tile(self, mark, *, alternate=False):
        """Return the tile for one of `0`-`8`, `.`, `F`, `?`, or `x` for something that is none of these."""
        if mark not in self._tiles or mark == "x":
            self._tiles[mark] = self._content(mark)
        is_open = mark.isdigit() or (mark == "x" and self._rng.random() < 0.5)
        return Image.alpha_composite(self._ground(is_open, alternate), self._tiles[mark]).convert("RGB")

    def _ground(self, is_open, alternate):
        key = is_open, alternate and self.style == "chequer"
        if key in self._tiles:
            return self._tiles[key]
        colour = self._floor if is_open else self._cover
        colour = shaded(colour, (-10 if sum(colour) > 200 else 10) * key[1])
        pixels = np.add(colour, self._shading[is_open][..., None] * (self.style != "chequer"))
        tile = Image.fromarray(pixels.clip(0, 255).astype(np.uint8)).convert("RGBA")
        draw = ImageDraw.Draw(tile)
        edge = self._edge
        last = SIDE - 1
        if self.style == "gaps":
            mask = Image.new("L", tile.size)
            ImageDraw.Draw(mask).rounded_rectangle((edge, edge, last - edge, last - edge), self._radius, 255)
            tile = Image.composite(tile, Image.new("RGBA", tile.size, self.page), mask)
        elif self.style == "bevel" and is_open:
            draw.line((0, last, 0, 0, last, 0), self._line, edge + 1)
        elif self.style == "bevel":
            inner = last - edge
            draw.polygon(
                [(0, 0), (last, 0), (inner, edge), (edge, edge), (edge, inner), (0, last)], shaded(colour, 60)
            )
            dark = [(last, last), (last, 0), (inner, edge), (inner, inner), (edge, inner), (0, last)]
            draw.polygon(dark, shaded(colour, -60))
        self._tiles[key] = tile
        return tile

    def _content(self, mark):
        rng = self._rng
        layer = Image.new("RGBA", (SIDE, SIDE))
        if mark in "12345678":
            mask = _stroked_digit(rng, mark, self._stroke) if self._stroke else self._lettering(mark)
            self._stamp(layer, mask, self._inks[int(mark) - 1])
        elif mark == "?":
            self._stamp(layer, self._lettering(mark), colour_unlike(rng, self._cover, 60))
        elif mark == "F":
            self._draw_flag(layer)
        elif mark == "x":
            self._draw_something_else(layer)
        return layer

    def _lettering(self, text):
        mask = _glyph_mask(self._font, text)
        mask = mask.crop((-3, -3, mask.width + 3, mask.height + 3))
        mask = mask.filter(ImageFilter.MaxFilter(self._bold)) if self._bold > 1 else mask
        return mask.crop(mask.getbbox())

    def _stamp(self, layer, mask, colour, height=None):
        height = round(SIDE * (height or self._height))
        width = max(2, min(SIDE - 12, round(mask.width * height / mask.height * self._stretch)))
        x, y = self._offset
        corner = round((SIDE - width) / 2 + x), round((SIDE - height) / 2 + y)
        glyph = Image.new("RGBA", (width, height), colour)
        fade = np.linspace(1, self._fade, height)[:: 1 if self._bold == 1 else -1, None]
        glyph.putalpha(Image.fromarray((np.asarray(mask.resize((width, height))) * fade).astype(np.uint8)))
        layer.alpha_composite(glyph, corner)

    def _draw_flag(self, layer):
        rng = self._rng
        flag = Image.new("RGBA", (100, 100))
        draw = ImageDraw.Draw(flag)
        cloth = (220, 20, 20) if difference(self._cover, (220, 20, 20)) > 60 and rng.random() < 0.6 else None
        cloth = cloth or colour_unlike(rng, self._cover, 60)
        pole = rng.choice([cloth, "black", colour_unlike(rng, self._cover, 30), "gray"])
        x = rng.uniform(12, 45)
        has_foot = rng.random() < 0.6
        thickness = rng.uniform(4, 12)
        low = rng.uniform(45, rng.choice([58, 72]))
        tip = rng.uniform(x + 42, 99)
        wave = rng.uniform(5, 16)
        shapes = [
            [(x, 0), (tip, low * rng.uniform(0.35, 0.7)), (x, low)],
            [(x, 0), (tip, low * 0.5), (x, low)],
            [(x, 4), (tip, 4), (tip, low), (x, low)],
            [(x, 4), (tip, 4), (tip - 18, low / 2), (tip, low), (x, low)],
            [
                (x, 0),
                (60, 0),
                (64, wave),
                (tip, wave),
                (tip, low + wave),
                (58, low + wave),
                (54, low),
                (x, low),
            ],
        ]
        draw.rectangle((x - thickness, 0 if rng.random() < 0.6 else low - 4, x, 99), pole)
        outline = rng.choice([cloth, cloth, cloth, "black"])
        draw.polygon(
            [(max(x, px) - thickness * (px == x and has_foot), py) for px, py in rng.choice(shapes)],
            cloth,
            outline,
            4,
        )
        if has_foot:
            foot = rng.uniform(12, 45)
            draw.rectangle((x - foot, rng.uniform(78, 92), x + foot, 99), pole)
            draw.rectangle((x - foot / 2, rng.uniform(66, 88), x + foot / 2, 99), pole)
        if rng.random() < 0.25:
            flag = flag.crop((-4, -4, 104, 104))
            border = Image.new("RGBA", flag.size, colour_unlike(rng, self._cover, 60))
            border.putalpha(flag.getchannel("A").filter(ImageFilter.MaxFilter(7)))
            flag = Image.alpha_composite(border, flag)
        if rng.random() < 0.5:
            flag = flag.transpose(Image.Transpose.FLIP_LEFT_RIGHT)
        flag = flag.rotate(rng.choice([0, 0, rng.uniform(-20, 20)]), expand=True)
        flag = flag.crop(flag.getbbox())
        height = round(SIDE * rng.uniform(0.42, 0.9))
        flag = flag.resize(
            (min(SIDE - 8, round(flag.width * height / flag.height * rng.uniform(0.9, 1.3))), height)
        )
        corner = (SIDE - flag.width) // 2 + rng.randint(-4, 4), (SIDE - height) // 2 + rng.randint(-3, 3)
        layer.alpha_composite(flag, corner)

    def _draw_something_else(self, layer):
        """Draw a mine, a cross, dots, text, or a pointer that may hide a digit."""
        rng = self._rng
        draw = ImageDraw.Draw(layer)
        colour = colour_unlike(rng, self._floor, 60)
        kind = rng.choice(["mine", "cross", "dots", "text", "text", "lines", "pointer", "pointer", "pointer"])
        radius = rng.uniform(11, 19)
        if kind == "mine":
            draw.ellipse((32 - radius, 32 - radius, 32 + radius, 32 + radius), colour)
            for x, y in [(1.4, 0), (0, 1.4), (1, 1), (1, -1)][: rng.choice([0, 4, 4])]:
                draw.line((32 - x * radius, 32 - y * radius, 32 + x * radius, 32 + y * radius), colour, 4)
        elif kind == "cross":
            for y in (radius, -radius):
                draw.line((32 - radius, 32 - y, 32 + radius, 32 + y), colour, rng.randint(3, 9))
        elif kind in ("dots", "lines"):
            for _ in range(rng.randint(1, 4)):
                x = rng.randint(14, 38)
                y = rng.randint(14, 38)
                if kind == "dots":
                    draw.ellipse((x, y, x + radius, y + radius), colour)
                else:
                    draw.line(
                        rng.choice([(x + 6, 0, y + 6, SIDE), (0, y + 6, SIDE, x + 6)]),
                        colour,
                        rng.randint(2, 6),
                    )
        elif kind == "text":
            text = rng.choice(
                [*"0AEHKMNORUVWXYaemnw%#+=@", *(f"{rng.randint(10, 99)}{end}" for end in ["", "%"] * 9)]
            )
            self._stamp(layer, self._lettering(text), colour, rng.uniform(0.25, 0.5))
        else:
            if rng.random() < 0.7:
                layer.alpha_composite(self._content(rng.choice("12345678")))
            draw_pointer(layer, rng.uniform(10, 28), rng.uniform(0, 20), rng.uniform(42, 90), rng)

    def board(self, rows, pitch):
        """Return a picture of a position, whose cells are `pitch` pixels wide."""
        picture = Image.new("RGB", (len(rows[0]) * pitch, len(rows) * pitch))
        scaled = {}
        for y, row in enumerate(rows):
            for x, mark in enumerate(row):
                key = mark, (x + y) % 2 == 1
                if key not in scaled:
                    scaled[key] = self.tile(mark, alternate=key[1]).resize(
                        (pitch, pitch), Image.Resampling.LANCZOS
                    )
                picture.paste(scaled[key], (x * pitch, y * pitch))
        return picture


def degraded(picture, rng, scale):
    """Return a picture as it might be after scaling and compression."""
    size = round(picture.width * scale), round(picture.height * scale)
    methods = [Image.Resampling.BILINEAR, Image.Resampling.BICUBIC] + [Image.Resampling.NEAREST] * (
        scale >= 1
    )
    picture = picture.resize(size, rng.choice(methods))
    if rng.random() < 0.5:
        return picture
    file = io.BytesIO()
    picture.save(file, "JPEG", quality=rng.randint(55, 95))
    return Image.open(file).convert("RGB")
