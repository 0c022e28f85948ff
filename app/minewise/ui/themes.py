"""Our colours as Textual's themes."""

from typing import Any

from textual.theme import Theme

from minewise.display.colours import COLOURS, DARK_THEMES

_ROLES = {
    "primary": "accent",
    "accent": "accent",
    "foreground": "ink",
    "background": "page",
    "panel": "panel",
}
_ROLES |= {"surface": "panel", "success": "good", "error": "bad", "warning": "caution"}
_ALIASES = {"block-cursor-background": "accent", "block-cursor-foreground": "page", "scrollbar": "tile"}
_ALIASES |= {"scrollbar-background": "page", "scrollbar-corner-color": "page"}


def _theme(name: str, colours: dict[str, str]) -> Theme:
    variables = {key: colour for key, colour in colours.items() if " " not in colour}
    variables |= {f"number-{n}": colour for n, colour in enumerate(colours["numbers"].split(), 1)}
    variables |= {f"odds-{n}": colour for n, colour in enumerate(colours["odds"].split())}
    variables |= {alias: colours[key] for alias, key in _ALIASES.items()}
    variables |= {"block-cursor-text-style": "bold", "input-selection-background": f"{colours['accent']} 40%"}
    roles: dict[str, Any] = {role: colours[key] for role, key in _ROLES.items()}
    return Theme(name, dark=name in DARK_THEMES, variables=variables, **roles)


def themes_for(colour_system: str | None) -> list[Theme]:
    """The themes as they are designed for a terminal's colours."""
    depth = "standard" if colour_system == "windows" else colour_system or "truecolor"
    return [_theme(name, colours) for name, colours in COLOURS[depth].items()]
