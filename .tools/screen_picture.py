"""A terminal's screen as a picture, drawn the way that terminals draw block characters."""

from html import escape

from playwright.sync_api import sync_playwright

_CELL_WIDTH = 10
_CELL_HEIGHT = 20
_BLOCKS = {"▄": 0.5, "▆": 0.75, "▂": 0.25, "█": 1}
_NAMED = {"brown": "#a50", "default": None}


def _colour(name, default):
    return (
        (_NAMED[name] or default)
        if name in _NAMED
        else name
        if name.isalpha() and len(name) != 6
        else f"#{name}"
    )


def svg(screen):
    shapes = []
    glyphs = []
    for y in range(screen.lines):
        runs = []
        for x in range(screen.columns):
            char = screen.buffer[y][x]
            ink = _colour(char.fg, "#ccc")
            paper = _colour(char.bg, "#000")
            if char.reverse:
                ink, paper = paper, ink
            paint = (paper, ink, _BLOCKS[char.data]) if char.data in _BLOCKS else (paper, None, 0)
            if runs and runs[-1][0] == paint:
                runs[-1][2] += 1
            else:
                runs.append([paint, x, 1])
            if char.data.strip() and char.data not in _BLOCKS:
                style = ' font-weight="bold"' * char.bold + ' text-decoration="underline"' * char.underscore
                place = f'x="{x * _CELL_WIDTH + _CELL_WIDTH // 2}" y="{y * _CELL_HEIGHT + 15}"'
                glyphs.append(f'<text {place} fill="{ink}"{style}>{escape(char.data)}</text>')
        for (paper, ink, share), x, length in runs:
            for colour, height in ((paper, _CELL_HEIGHT), (ink, round(share * _CELL_HEIGHT))):
                if colour:
                    place = f'x="{x * _CELL_WIDTH}" y="{(y + 1) * _CELL_HEIGHT - height}"'
                    shapes.append(
                        f'<rect {place} width="{length * _CELL_WIDTH}" height="{height}" fill="{colour}"/>'
                    )
    size = f'width="{screen.columns * _CELL_WIDTH}" height="{screen.lines * _CELL_HEIGHT}"'
    font = 'font-family="DejaVu Sans Mono, monospace" font-size="16.5" text-anchor="middle"'
    return f'<svg xmlns="http://www.w3.org/2000/svg" {size} {font}>{"".join(shapes + glyphs)}</svg>'


def save_png(chromium, pictures, path, columns=1, scale=1):
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=chromium).new_page(device_scale_factor=scale)
        style = f"display:inline-grid;gap:8px;grid-template-columns:repeat({columns},auto)"
        page.set_content(f'<div style="{style}">{"".join(pictures)}</div>')
        page.locator("div").screenshot(path=path)
