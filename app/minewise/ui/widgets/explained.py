"""A row of a form, over a line that says what its choice means."""

from collections.abc import Mapping
from typing import Generic, TypeVar

from textual.containers import VerticalGroup
from textual.widgets import Static

from minewise.ui.controls import controls_of
from minewise.ui.widgets.chooser import OFF_ON, Chooser

T = TypeVar("T")


class ExplainedField(VerticalGroup, Generic[T]):
    """A chooser among the keys of `meanings`, with the meaning of the chosen one."""

    def __init__(self, title: str, meanings: Mapping[T, str], value: T) -> None:
        names: Mapping[str, object] = (
            OFF_ON if isinstance(value, bool) else {str(one): one for one in meanings}
        )
        self.chooser = Chooser(title, names, value)
        self._meanings = meanings
        self._line = Static(classes="meaning", markup=False)
        super().__init__(self.chooser, self._line)
        self.on_chooser_changed()

    @property
    def value(self) -> T:
        return next(one for one in self._meanings if one == self.chooser.value)

    def on_chooser_changed(self) -> None:
        self._line.update(controls_of(self).plain(self._meanings[self.value]))
