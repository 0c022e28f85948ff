"""Draws the font that gives a browser the game's marks, one cell wide whatever fonts the machine has."""

import sys
from math import cos, pi, sin

from fontTools.fontBuilder import FontBuilder
from fontTools.pens.ttGlyphPen import TTGlyphPen

# Roboto Mono's own measures. Shapes are drawn around (0, 0), the middle of a digit.
EM = 2048
ADVANCE = 1229
ASCENT = 2146
DESCENT = -555
MIDDLE = 730


def star(points, outer, inner):
    corners = range(2 * points)
    radii = [inner if n % 2 else outer for n in corners]
    return [(radii[n] * sin(n * pi / points), radii[n] * cos(n * pi / points)) for n in corners]


def disc(radius):
    return star(12, radius, radius)


def turned(shape, eighths):
    c = cos(eighths * pi / 4)
    s = sin(eighths * pi / 4)
    return [(x * c + y * s, y * c - x * s) for x, y in shape]


def bar(half_width, half_height):
    return [(x * half_width, y * half_height) for x, y in ((-1, 1), (1, 1), (1, -1), (-1, -1))]


ARROW = [(0, 560), (430, 80), (95, 80), (95, -560), (-95, -560), (-95, 80), (-430, 80)]
POINTER = [(0, 400), (450, -400), (-450, -400)]
MARKS = {
    "⚑": [[(-500, 780), (-320, 780), (600, 370), (-320, -40), (-320, -730), (-500, -730)]],
    "✹": [star(8, 614, 380), disc(450)],
    "✗": [turned(bar(115, 660), 1), turned(bar(115, 660), 3)],
    "✓": [[(-570, -30), (-400, 110), (-170, -190), (400, 620), (580, 490), (-150, -560)]],
    "■": [bar(470, 470)],
    "◎": [disc(600), disc(440)[::-1], disc(250)],
    "★": [star(5, 640, 270)],
    **{mark: [turned(ARROW, 2 * n)] for n, mark in enumerate("↑→↓←")},
    **{mark: [turned(POINTER, 2 * n)] for n, mark in enumerate("▲▸▼◂")},
}


def glyph(shapes):
    pen = TTGlyphPen(None)
    for shape in shapes:
        first, *rest = [(round(x + ADVANCE / 2), round(y + MIDDLE)) for x, y in shape]
        pen.moveTo(first)
        for point in rest:
            pen.lineTo(point)
        pen.closePath()
    return pen.glyph()


def build(path):
    names = {mark: f"uni{ord(mark):04X}" for mark in MARKS}
    glyphs = {".notdef": glyph([])} | {names[mark]: glyph(shapes) for mark, shapes in MARKS.items()}
    font = FontBuilder(EM)
    font.setupGlyphOrder(list(glyphs))
    font.setupCharacterMap({ord(mark): name for mark, name in names.items()})
    font.setupGlyf(glyphs)
    font.setupHorizontalMetrics({name: (ADVANCE, getattr(one, "xMin", 0)) for name, one in glyphs.items()})
    font.setupHorizontalHeader(ascent=ASCENT, descent=DESCENT)
    font.setupNameTable({"familyName": "Minewise Marks", "styleName": "Regular"})
    font.setupOS2(sTypoAscender=ASCENT, sTypoDescender=DESCENT, usWinAscent=ASCENT, usWinDescent=-DESCENT)
    font.setupPost()
    font.save(path)


if __name__ == "__main__":
    build(sys.argv[1])
