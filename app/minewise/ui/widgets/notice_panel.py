"""The panel of text beside or below the board: results, hints, verdicts and questions."""

from __future__ import annotations

from collections.abc import Sequence
from enum import IntEnum, auto
from typing import NamedTuple

from textual.content import Content

from minewise.display.game_statistics import Statistic
from minewise.ui.widgets.text_panel import TextPanel, wrapped

_EMPTY = Content()


class Notice(IntEnum):
    """The kinds of notice, ordered from most to least urgent."""

    QUESTION = auto()
    REPLY = auto()
    PROMPT = auto()
    STORAGE = auto()
    STATE = auto()
    ODDS_HEADLINE = auto()
    """The odds, on screens where they replace the coach's headline."""
    COACH = auto()
    NOT_SAVING = auto()
    ODDS = auto()
    GHOST = auto()
    TIP = auto()
    BEFORE_PLAY = auto()


_ALWAYS_SHOWN = (Notice.NOT_SAVING, Notice.BEFORE_PLAY)
"""The notices whose text follows that of a more urgent one, instead of being hidden by it."""


class _NoticeContent(NamedTuple):
    headline: Content = _EMPTY
    text: Content = _EMPTY
    figures: Sequence[Statistic] = ()


class NoticePanel(TextPanel):
    """A panel that holds one notice of each kind, and shows the most urgent headline and text."""

    def __init__(self) -> None:
        super().__init__()
        self.is_beside_board = False
        self._notices: dict[Notice, _NoticeContent] = {}

    def show(
        self,
        kind: Notice,
        headline: Content = _EMPTY,
        text: Content | str = "",
        figures: Sequence[Statistic] = (),
    ) -> None:
        """Replace the notice of this kind. The panel is redrawn only if its text or styling has changed."""
        new = _NoticeContent(headline, Content(text) if isinstance(text, str) else text, tuple(figures))
        old = self._get(kind)
        if old != new or not (old.headline.is_same(new.headline) and old.text.is_same(new.text)):
            self._notices[kind] = new
            self.refresh_from_top()

    def append(self, kind: Notice, text: str) -> None:
        """Add a sentence to the text of the notice of this kind."""
        self.show(kind, text=f"{self._get(kind).text.plain} {text}".strip())

    def clear(self, *kinds: Notice) -> None:
        for kind in kinds:
            self.show(kind)

    def lines(self, width: int) -> list[Content]:
        """Lay out the most urgent notices. Statistics form a table beside the board, and a line below it."""
        beside_board = self.is_beside_board
        height = self.size.height
        ranked = [self._notices[kind] for kind in sorted(self._notices)]
        headline, _, figures = next((notice for notice in ranked if notice.headline), _NoticeContent())
        texts = [next((notice.text for notice in ranked if notice.text), _EMPTY)]
        if self._get(Notice.REPLY).text and headline is self._get(Notice.ODDS).headline:
            headline = _EMPTY
        texts += [text for kind in _ALWAYS_SHOWN if (text := self._get(kind).text) not in texts]
        if not beside_board:
            inline = (
                Content.assemble((f"  {name}\xa0", "$faint"), (value, "bold")) for name, value, _ in figures
            )
            headline = Content("").join([headline, *inline])
            figures = ()
        parts = [part for part in (headline, format_statistics(figures), *texts) if part]
        if beside_board and not self._get(Notice.PROMPT).text:
            spaced = list(wrapped(Content("\n\n").join(parts), width))
            if len(spaced) <= height:
                return spaced
        lines = list(wrapped(Content("\n").join(parts), width))
        if self._get(Notice.PROMPT).text:
            lines.insert(0, _EMPTY)  # The prompt's field covers this line.
        return lines

    def _get(self, kind: Notice) -> _NoticeContent:
        return self._notices.get(kind, _NoticeContent())


def format_statistics(figures: Sequence[Statistic]) -> Content:
    """Return one aligned line for each statistic: its name, its value and its meaning."""
    return Content("\n").join(
        Content.assemble(f"{name:<7}", (f"{value:>7}", "bold"), (f"  {meaning}", "$faint"))
        for name, value, meaning in figures
    )
