"""The rows of a form: a label beside one of Textual's input widgets.

A choice among several values is a `Chooser`, which has a module of its own because screens use it too.
"""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Generic, TypeVar, cast

from textual import events, on
from textual.containers import HorizontalGroup, VerticalGroup
from textual.message import Message
from textual.widget import Widget
from textual.widgets import Button, Checkbox, Input, Static

from minewise.ui import keymap
from minewise.ui.controls import controls_of
from minewise.ui.widgets.chooser import Chooser, format_label

T = TypeVar("T")

_MAX_DIGITS = 5
_MAX_NUMBER = 10**_MAX_DIGITS - 1
_STEPS = (-10, -1, 1, 10)
_LINE_BREAK = "↵"


class FormRow(HorizontalGroup):
    """A label followed by a control. The label lines up with those of `Chooser` rows."""

    def __init__(self, title: str, control: Widget, *extras: Widget) -> None:
        self._title = title
        self._control = control
        self._label = Static(classes="label", markup=False)
        super().__init__(self._label, control, *extras)

    @on(events.Mount)
    @on(events.Resize)
    @on(events.DescendantFocus)
    @on(events.DescendantBlur)
    def _update_label(self) -> None:
        width = self.size.width or self.app.size.width
        focused = self.screen.focused is self._control
        self._label.update(format_label(self._title, width, focused=focused))
        self._label.set_class(focused, "focused")

    def on_click(self) -> None:
        self.screen.set_focus(self._control)


class _NumberInput(Input):
    """An input for digits, in which the left and right arrows, `-` and `+` step the number."""

    BINDINGS = keymap.NUMBER_FIELD
    KEYBOARD = "numeric"
    """The on-screen keyboard that a phone shows while this input has the focus."""

    def __init__(self) -> None:
        super().__init__(restrict="[0-9]*", max_length=_MAX_DIGITS, compact=True)

    def action_add(self, step: int) -> None:
        """Add `step` to the number, and select the result so that typing replaces it."""
        number = int(self.value or 0) + step
        self.value = str(max(1, min(number, _MAX_NUMBER)))
        self.select_all()

    def restricted(self) -> None:
        """Ignore a character that is not a digit. Textual would ring the terminal's bell."""

    def on_key(self, event: events.Key) -> None:
        """Let `-` and `+` reach their bindings. Textual would treat them as text."""
        if event.key in ("minus", "plus"):
            event.prevent_default()

    def on_click(self) -> None:
        self.select_all()

    def on_paste(self, event: events.Paste) -> None:
        """Take a pasted number. Leave any other text to the dialog, as a share code or a file name."""
        event.prevent_default()
        text = event.text.strip()
        if text.isdecimal() and len(text) <= _MAX_DIGITS:
            event.stop()
            self.replace(str(int(text)), 0, len(self.value))

    def replace(self, text: str, start: int, end: int) -> None:
        """Report an edit even if it types the same number again, which Textual does not."""
        before = self.value
        super().replace(text, start, end)
        if text and text == before == self.value:
            self.post_message(self.Changed(self, self.value))


class _StepButton(Button, can_focus=False):
    """A button that steps a number by mouse or touch. It takes no focus, so the arrow keys skip it."""

    def __init__(self, step: int) -> None:
        super().__init__(f"{step:+}", compact=True)
        self.step = step
        self.active_effect_duration = 0  # Textual ignores clicks during the effect, which loses quick taps.


class NumberField(FormRow):
    """A labelled input for a whole number, with buttons that step it."""

    @dataclass
    class Changed(Message):
        """Posted when the player changes the number."""

        field: NumberField

    def __init__(self, title: str, value: int | None) -> None:
        self._input = _NumberInput()
        super().__init__(title, self._input, *map(_StepButton, _STEPS))
        self.value = value

    @property
    def value(self) -> int | None:
        """The number, or None if the input is empty. Setting it posts no message."""
        return int(self._input.value) if self._input.value else None

    @value.setter
    def value(self, value: int | None) -> None:
        with self._input.prevent(Input.Changed):
            self._input.value = "" if value is None else str(value)

    def on_input_changed(self, message: Input.Changed) -> None:
        message.stop()
        self.post_message(self.Changed(self))

    def on_button_pressed(self, message: Button.Pressed) -> None:
        message.stop()
        self._input.action_add(cast(_StepButton, message.button).step)
        if not controls_of(self).touch:  # On a phone, the keyboard would come up and cover the form.
            self.screen.set_focus(self._input)


class _SourceInput(Input):
    """An input that leaves pasting to the dialog."""

    KEYBOARD = "url"

    def on_paste(self, event: events.Paste) -> None:
        """Let the paste bubble up to the dialog. Textual would keep only its first line."""
        event.prevent_default()

    def action_paste(self) -> None:
        """Tell the player to use the terminal's paste key. Textual cannot read the system's clipboard."""
        self.notify("Paste with your terminal's own key, often Ctrl-Shift-V.")


class SourceField(FormRow):
    """A labelled input for a share code, a link or a file name. It accepts a paste of several lines."""

    def __init__(self, title: str, placeholder: str) -> None:
        self.input = _SourceInput(placeholder=placeholder, compact=True, select_on_focus=False)
        super().__init__(title, self.input)

    @property
    def text(self) -> str:
        """The text that was entered, with the line breaks of a paste restored."""
        return self.input.value.replace(_LINE_BREAK, "\n").strip()

    def paste(self, text: str) -> None:
        """Replace the input's text, showing line breaks as `↵`, and focus the input."""
        lines = ("".join(c if c.isprintable() else " " for c in line) for line in text.strip().splitlines())
        self.input.value = _LINE_BREAK.join(lines)
        self.input.action_end()
        self.screen.set_focus(self.input)


class OnOffCheckbox(Checkbox, inherit_bindings=False):
    """A checkbox that can be read without colour, and has the same keys as a `Chooser`.

    Textual's draws an X in both states and changes only its colour. It also toggles on Enter, which in a
    dialog has to play or close.
    """

    BINDINGS = keymap.CHOOSER
    BUTTON_LEFT = ""
    BUTTON_RIGHT = ""

    def __init__(self, value: bool) -> None:
        super().__init__(value=value, compact=True)
        self._show_state()

    def on_checkbox_changed(self) -> None:
        self._show_state()

    def _show_state(self) -> None:
        self.BUTTON_INNER = "[x]" if self.value else "[ ]"
        self.label = "on" if self.value else "off"

    def action_turn(self, direction: int) -> None:
        """Toggle the value. With two states, both directions lead to the other one."""
        self.toggle()


class ExplainedField(VerticalGroup, Generic[T]):
    """A setting above a line that explains its current value.

    `meanings` maps each possible value to its explanation. A bool gets a checkbox, which posts
    `Checkbox.Changed`. Any other value gets a chooser, which posts `Chooser.Changed`.
    """

    def __init__(self, title: str, meanings: Mapping[T, str], value: T) -> None:
        self._meanings = meanings
        self._explanation = Static(classes="meaning", markup=False)
        self._control: OnOffCheckbox | Chooser[T]
        row: Widget
        if isinstance(value, bool):
            self._control = OnOffCheckbox(value)
            row = FormRow(title, self._control)
        else:
            self._control = Chooser(title, {str(choice): choice for choice in meanings}, value)
            row = self._control
        super().__init__(row, self._explanation)
        self._update_explanation()

    @property
    def value(self) -> T:
        return cast(T, self._control.value)

    @on(Chooser.Changed)
    @on(Checkbox.Changed)
    def _update_explanation(self) -> None:
        self._explanation.update(controls_of(self).plain(self._meanings[self.value]))
