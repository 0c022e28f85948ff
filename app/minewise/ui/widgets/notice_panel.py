"""The rows under the board: results, hints, verdicts and questions."""

from enum import IntEnum, auto

from textual.content import Content
from textual.widget import Widget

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


class NoticePanel(Widget):
    """Holds one notice of each kind, and shows the most urgent headline over the most urgent text."""

    def __init__(self) -> None:
        super().__init__()
        self._notices: dict[Notice, tuple[Content, str]] = {}

    def show(self, kind: Notice, headline: Content = _NOTHING, text: str = "") -> None:
        if self._notices.get(kind, (_NOTHING, "")) != (headline, text):
            self._notices[kind] = headline, text
            self.refresh()

    def append(self, kind: Notice, text: str) -> None:
        _, earlier = self._notices.get(kind, (_NOTHING, ""))
        self.show(kind, text=f"{earlier} {text}".strip())

    def clear(self, *kinds: Notice) -> None:
        for kind in kinds:
            self.show(kind)

    def render(self) -> Content:
        ranked = [self._notices[kind] for kind in sorted(self._notices)]
        headline = next((headline for headline, _ in ranked if headline), _NOTHING)
        text = next((text for _, text in ranked if text), "")
        if (unsaved := self._notices.get(Notice.NOT_SAVING, (_NOTHING, ""))[1]) not in text:
            text = f"{text}\n{unsaved}"
        if self.size.height == 1 and headline:
            return headline
        # With one row only, or much to say, an empty headline gives up its place.
        if not headline and (self.size.height == 1 or len(text) > 2.7 * self.size.width):
            return Content(text)
        return Content("\n").join([headline, Content(text)])
