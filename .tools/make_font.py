"""Draws the font that gives a browser the game's marks, one cell wide whatever fonts the machine has."""

import sys
from itertools import pairwise
from math import atan2, cos, dist, pi, sin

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


def moved(shape, right, up):
    return [(x + right, y + up) for x, y in shape]


def arc(x, y, half_width, half_height, start, end):
    """Return points along an ellipse. The angles are in degrees, anticlockwise from the right."""
    angles = [(start + (end - start) * n / 16) * pi / 180 for n in range(17)]
    return [(x + half_width * cos(angle), y + half_height * sin(angle)) for angle in angles]


def stroke(points, half_width):
    """Return the shapes that draw a line through the points, with round ends and corners."""
    shapes = [moved(star(4, half_width, half_width), x, y) for x, y in points]
    for (x1, y1), (x2, y2) in pairwise(points):
        line = turned(bar(half_width, dist((x1, y1), (x2, y2)) / 2), atan2(x2 - x1, y2 - y1) * 4 / pi)
        shapes.append(moved(line, (x1 + x2) / 2, (y1 + y2) / 2))
    return shapes


def small_digit(digit, up):
    """Return the shapes of a superscript or a subscript, whose middle is `up` above that of a digit."""
    return [moved(shape, 0, up) for line in SMALL_DIGITS[digit] for shape in stroke(line, 88)]


# Roboto Mono has only four of the twenty small digits. All are drawn here, so that they match.
SIX = [arc(0, -180, 280, 260, 0, 360), [*arc(150, -100, 430, 540, 90, 180), (-280, -180)]]
SMALL_DIGITS = [
    [arc(0, 0, 280, 440, 0, 360)],
    [[(-230, 280), (30, 440), (30, -440)], [(-220, -440), (260, -440)]],
    [[*arc(0, 200, 260, 240, 165, -35), (-270, -440), (280, -440)]],
    [[*arc(-10, 230, 250, 210, 155, -90), *arc(-10, -210, 280, 230, 90, -155)]],
    [[(150, -440), (150, 440), (-310, -190), (320, -190)]],
    [[(240, 440), (-190, 440), *arc(-10, -160, 280, 280, 140, -150)]],
    SIX,
    [[(-280, 440), (280, 440), (-90, -440)]],
    [arc(0, 235, 240, 205, 0, 360), arc(0, -205, 280, 235, 0, 360)],
    [turned(line, 4) for line in SIX],
]
ARROW = [(0, 560), (430, 80), (95, 80), (95, -560), (-95, -560), (-95, 80), (-430, 80)]
POINTER = [(0, 400), (450, -400), (-450, -400)]
MARKS = {
    "⚑": [[(-500, 780), (-320, 780), (600, 370), (-320, -40), (-320, -730), (-500, -730)]],
    "✹": [star(8, 614, 380), disc(450)],
    "✗": [turned(bar(115, 660), 1), turned(bar(115, 660), 3)],
    "✓": [[(-570, -30), (-400, 110), (-170, -190), (400, 620), (580, 490), (-150, -560)]],
    "■": [bar(470, 470)],
    "●": [disc(520)],
    "◎": [disc(600), disc(440)[::-1], disc(250)],
    "★": [star(5, 640, 270)],
    "‿": stroke(arc(0, -380, 500, 400, 195, 345), 85),
    **{mark: small_digit(digit, 400) for digit, mark in enumerate("⁰¹²³⁴⁵⁶⁷⁸⁹")},
    **{mark: small_digit(digit, -480) for digit, mark in enumerate("₀₁₂₃₄₅₆₇₈₉")},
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
