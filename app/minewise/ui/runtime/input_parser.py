"""Parses a terminal's input bytes into events.

Textual's parser crashes on a byte that is not UTF-8, on a size report of 0x0 and on a key code that is out of
range. It also passes on an unknown escape sequence as typed keys, which would make moves. This parser drops
all such input.
"""

import codecs
import re
from collections.abc import Callable, Sequence

from textual import constants, events
from textual.message import Message
from textual.messages import TerminalSupportsSynchronizedOutput

from minewise.ui.runtime import keyboard
from minewise.ui.runtime.mouse import MouseDecoder

_SEQUENCE_TIMEOUT_S = 3.0
"""How long the rest of a sequence may take, on a slow connection."""
_ALT_DELAY_S = 0.008
"""A letter this soon after ESC was typed with Alt. VTE sometimes writes the two bytes separately."""
MAX_PASTE_BYTES = 1 << 20
_ESC = b"\x1b"
_PASTE_START = b"\x1b[200~"
_PASTE_END = b"\x1b[201~"
_TOKEN = re.compile(
    rb"""(?P<text>[^\x1b]+)
    | \x1b\[M (?P<legacy>[^\x1b] (?:[\xc2-\xdf][\x80-\xbf]|[^\x1b]){2}+)
    | (?P<unfinished>\x1b (?:\[M[^\x1b]*|\[[ -?]*|\[\[|O\d*|[\]P_^X][^\x07\x1b]*\x1b?)? \Z)
    | \x1b\[\[ (?P<console>[A-E])
    | \x1b(?:\[|O(?!<)) (?P<parameters>[ -?]*) (?P<final>[@-~])
    | \x1b[\]P_^X] [^\x07\x1b]* (?:\x07|\x1b\\)? | \x1b\[[ -?]*
    | \x1b (?P<alt>[\xc2-\xf4][\x80-\xbf]*|[^\x1b])
    | (?P<escape>\x1b)""",
    re.VERBOSE | re.DOTALL,
)
_LATE_REST = re.compile(rb"\[[ -?]*[@-Zmu~]")
_SGR_MOUSE = re.compile(r"<(\d{1,5});(-?\d{1,5});(-?\d{1,5})[Mm]")
_URXVT_MOUSE = re.compile(r"(\d{1,5});(\d{1,5});(\d{1,5})M")
_KEY = re.compile(r"[\d:;]{0,200}\D")


class FocusLost(events.Event):
    """The terminal's window or the browser's tab has lost the focus.

    Textual's AppBlur would not do, since its web driver also posts one at every launch.
    """


class PasteRefused(Message):
    """A paste was longer than the limit, and has been dropped."""


class InputParser:
    """Turns bytes into events. It buffers an incomplete sequence until the rest arrives, or a timeout."""

    def __init__(self, encoding: str, on_legacy_mouse: Callable[[], object]) -> None:
        self._encoding = encoding
        self._on_legacy_mouse = on_legacy_mouse
        self._decode_text = codecs.getincrementaldecoder(encoding)("ignore").decode
        self._mouse = MouseDecoder()
        self._unfinished = b""
        self._deadline = 0.0
        self._last_read = 0.0
        self._after_escape = False
        self._paste: bytearray | None = None
        """The bytes received so far, during a paste."""
        self._paste_refused = False

    def feed(self, data: bytes, now: float) -> list[Message]:
        """Return the events that `data` completes. Call it with no data to check for timeouts."""
        found: list[Message] = []
        is_alt = data[:1].isalpha() and now < self._last_read + _ALT_DELAY_S
        if data:
            self._last_read = now
        continues = is_alt or data[:1] in (b"[", b"O")
        if self._unfinished == _ESC and not continues and (data or now > self._deadline):
            found = [keyboard.from_character("\x1b")]
            self._unfinished = b""
            self._after_escape = True
        elif not data and now > self._deadline:
            self._unfinished = b""
            self._paste = None
        if not data:
            return found
        if self._after_escape and _LATE_REST.match(data):
            data = _ESC + data
        data = self._unfinished + data
        self._unfinished = b""
        self._after_escape = False
        while data:
            if self._paste is None:
                keys, start, data = data.partition(_PASTE_START)
                for token in _TOKEN.finditer(keys):
                    found += self._events(token)
                if start:
                    self._paste = bytearray()
                    self._paste_refused = False
                    self._unfinished = b""
            else:
                messages, data = self._continue_paste(self._paste, data)
                found += messages
        self._deadline = now + (constants.ESCAPE_DELAY if self._unfinished == _ESC else _SEQUENCE_TIMEOUT_S)
        return found

    def _continue_paste(self, paste: bytearray, data: bytes) -> tuple[list[Message], bytes]:
        """Add bytes to a paste. Return what there is to report, and the bytes that follow its end."""
        searched = max(0, len(paste) - len(_PASTE_END))
        paste += data
        end = paste.find(_PASTE_END, searched)
        messages: list[Message] = []
        if not self._paste_refused and (len(paste) - len(_PASTE_END) if end < 0 else end) > MAX_PASTE_BYTES:
            self._paste_refused = True
            messages.append(PasteRefused())
        if end < 0:
            if self._paste_refused:
                del paste[: -len(_PASTE_END)]
            return messages, b""
        self._paste = None
        if not self._paste_refused:
            messages.append(events.Paste(paste[:end].decode(self._encoding, "replace").replace("\0", "")))
        return messages, bytes(paste[end + len(_PASTE_END) :])

    def _events(self, token: re.Match[bytes]) -> Sequence[Message]:
        content = token[token.lastgroup or 0]
        match token.lastgroup:
            case "text" | "escape":
                return [keyboard.from_character(character) for character in self._decode_text(content)]
            case "alt":
                return [keyboard.from_character(one, alt=True) for one in self._decode_text(content)]
            case "legacy":
                code, x, y = content if len(content) == 3 else (0, 0, 0)
                return self._legacy_mouse(code, x - 32, y - 32)
            case "console":
                return keyboard.from_sequence(str(11 + b"ABCDE".index(content)), "~")
            case "final":
                return self._control_sequence(token["parameters"].decode(), content.decode())
            case "unfinished":
                self._unfinished = content
        return []

    def _control_sequence(self, parameters: str, final: str) -> Sequence[Message]:
        sequence = parameters + final
        if report := _SGR_MOUSE.fullmatch(sequence):
            code, x, y = map(int, report.groups())
            return self._mouse.decode(code, x - 1, y - 1, released=final == "m")
        if report := _URXVT_MOUSE.fullmatch(sequence):
            return self._legacy_mouse(*map(int, report.groups()))
        if sequence in ("?2026;1$y", "?2026;2$y"):
            return [TerminalSupportsSynchronizedOutput()]
        if sequence == "O":
            return [*self._mouse.release_all(), FocusLost()]
        return keyboard.from_sequence(parameters, final) if _KEY.fullmatch(sequence) else []

    def _legacy_mouse(self, code: int, x: int, y: int) -> Sequence[Message]:
        self._on_legacy_mouse()
        return self._mouse.decode(code - 32, x - 1, y - 1) if x > 0 and y > 0 else self._mouse.release_all()
