"""Textual themes built from the palettes in `display.colours`."""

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
"""The name of the palette colour for each of a Textual theme's standard colours."""
_ALIASES = {"block-cursor-background": "accent", "block-cursor-foreground": "page", "scrollbar": "faded"}
_ALIASES |= {"scrollbar-background": "page", "scrollbar-corner-color": "page"}
"""The name of the palette colour for each CSS variable that Textual's own widgets use."""


def _theme(name: str, colours: dict[str, str]) -> Theme:
    """Build a theme with a CSS variable for each colour. Lists of colours become numbered variables."""
    variables = {key: colour for key, colour in colours.items() if " " not in colour}
    variables |= {f"number-{n}": colour for n, colour in enumerate(colours["numbers"].split(), 1)}
    variables |= {f"odds-{n}": colour for n, colour in enumerate(colours["odds"].split())}
    variables |= {alias: colours[key] for alias, key in _ALIASES.items()}
    variables |= {"block-cursor-text-style": "bold", "input-selection-background": f"{colours['accent']} 40%"}
    roles: dict[str, Any] = {role: colours[key] for role, key in _ROLES.items()}
    return Theme(name, dark=name in DARK_THEMES, variables=variables, **roles)


def themes_for(colour_system: str | None) -> list[Theme]:
    """Return every theme, in the variant for a Rich colour system such as "256" or "truecolor"."""
    depth = "standard" if colour_system == "windows" else colour_system or "truecolor"
    return [_theme(name, colours) for name, colours in COLOURS[depth].items()]
