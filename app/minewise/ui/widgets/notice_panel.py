"""The text beside or under the board: results, hints, verdicts and questions."""

from __future__ import annotations

from collections.abc import Sequence
from enum import IntEnum, auto
from typing import NamedTuple

from textual.content import Content

from minewise.display.figures import Statistic
from minewise.ui.widgets.text_panel import TextPanel, wrapped

_NOTHING = Content()


class Notice(IntEnum):
    """The kinds of notice, the most urgent first."""

    QUESTION = auto()
    REPLY = auto()
    PROMPT = auto()
    TROUBLE = auto()
    STATE = auto()
    ODDS_ALONE = auto()
    """The odds, where they take the place of the coach's headline."""
    COACH = auto()
    NOT_SAVING = auto()
    ODDS = auto()
    TIP = auto()
    IDLE = auto()
    """What a side panel says while there is nothing else."""


class _Shown(NamedTuple):
    headline: Content = _NOTHING
    text: Content = _NOTHING
    figures: Sequence[Statistic] = ()


class NoticePanel(TextPanel):
    """Holds one notice of each kind, and shows the most urgent headline over the most urgent text."""

    def __init__(self) -> None:
        super().__init__()
        self.border_title = "Coach"
        self._notices: dict[Notice, _Shown] = {}

    def show(
        self,
        kind: Notice,
        headline: Content = _NOTHING,
        text: Content | str = "",
        figures: Sequence[Statistic] = (),
    ) -> None:
        new = _Shown(headline, Content(text) if isinstance(text, str) else text, tuple(figures))
        old = self._notices.get(kind, _Shown())
        if old != new or not (old.headline.is_same(new.headline) and old.text.is_same(new.text)):
            self._notices[kind] = new
            self.show_afresh()

    def append(self, kind: Notice, text: str) -> None:
        self.show(kind, text=f"{self._notices.get(kind, _Shown()).text.plain} {text}".strip())

    def clear(self, *kinds: Notice) -> None:
        for kind in kinds:
            self.show(kind)

    def lines(self, width: int) -> list[Content]:
        beside = self.has_class("pane")
        height = self.size.height
        ranked = [self._notices[kind] for kind in sorted(self._notices) if kind is not Notice.IDLE]
        headline, _, figures = next((one for one in ranked if one.headline), _Shown())
        texts = [next((one.text for one in ranked if one.text), _NOTHING)]
        if (
            self._notices.get(Notice.REPLY, _Shown()).text
            and headline is self._notices.get(Notice.ODDS, _Shown()).headline
        ):
            headline = _NOTHING
        if (unsaved := self._notices.get(Notice.NOT_SAVING, _Shown()).text) not in texts:
            texts.append(unsaved)
        if beside and not (headline or any(texts)):
            texts = [self._notices.get(Notice.IDLE, _Shown()).text.stylize("$faint")]
        if not beside:
            inline = (
                Content.assemble((f"  {name}\xa0", "$faint"), (value, "bold")) for name, value, _ in figures
            )
            headline = Content("").join([headline, *inline])
            figures = ()
        parts = [part for part in (headline, figure_table(figures), *texts) if part]
        if beside and len(spaced := list(wrapped(Content("\n\n").join(parts), width))) <= height:
            return spaced
        lines = list(wrapped(Content("\n").join(parts), width))
        return [_NOTHING, *lines] if len(lines) < height and not beside else lines  # Clear of the board.


def figure_table(figures: Sequence[Statistic]) -> Content:
    return Content("\n").join(
        Content.assemble(f"{name:<7}", (f"{value:>7}", "bold"), (f"  {meaning}", "$faint"))
        for name, value, meaning in figures
    )
