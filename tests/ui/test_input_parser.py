"""From a terminal's bytes to events."""

import pytest
from hypothesis import given
from hypothesis import strategies as st
from textual import events

from minewise.ui.runtime.input_parser import MAX_PASTE_BYTES, FocusLost, InputParser, PasteRefused


def describe(event):
    if isinstance(event, events.MouseEvent):
        return f"{type(event).__name__[5:]} {event.button} {event.x},{event.y}"
    if isinstance(event, FocusLost):
        return "focus lost"
    return event.key if isinstance(event, events.Key) else event.text


def parse(*reads, pace=0.01):
    parser = InputParser("utf-8", lambda: None)
    found = []
    for number, data in enumerate(reads):
        found += parser.feed(b"", number * pace) + parser.feed(data, number * pace)
    return [describe(event) for event in found + parser.feed(b"", 1000)]


KNOWN = {
    b"f ?,\r\t\x7f\x10": ["f", "space", "question_mark", "comma", "enter", "tab", "backspace", "ctrl+p"],
    b"\x1b[A\x1bOB\x1b[1;5C\x1b[Z\x1b[5~\x1b[1~": ["up", "down", "ctrl+right", "shift+tab", "pageup", "home"],
    b"\x1bOQ\x1b[12~\x1b[[B\x1b[Q": ["f2"] * 4,
    "фé".encode(): ["ф", "é"],
    b"\x1b[200~2 3\x1b[A\r\x1b[201~f": ["2 3\x1b[A\r", "f"],
    b"\x1b[<0;5;6M\x1b[<32;6;6M\x1b[<0;6;6m": ["Down 1 4,5", "Move 1 5,5", "Up 1 5,5"],
    b"\x1b[<65;1;1M": ["ScrollDown 0 0,0"],
    # The legacy protocols.
    b"\x1b[M\x22\x25\x26\x1b[M\x23\x25\x26": ["Down 3 4,5", "Up 3 4,5"],
    b"\x1b[MC\x8f+f": ["Move 0 110,10", "f"],
    b"\x1b[32;5;6M\x1b[35;5;6M": ["Down 1 4,5", "Up 1 4,5"],
    # A release outside the window, or none at all.
    b"\x1b[<0;5;6M\x1b[<0;-3;0m": ["Down 1 4,5", "Up 1 -4,-1"],
    b"\x1b[<0;5;6M\x1b[<35;5;6M": ["Down 1 4,5", "Up 1 -1,-1", "Move 0 4,5"],
    b"\x1b[<0;5;6M\x1b[O\x1b[<0;5;6m": ["Down 1 4,5", "Up 1 -1,-1", "focus lost"],
    # kitty's keys: with Shift, Caps Lock, both, a Greek layout, Num Lock.
    b"\x1b[114:82;2;82u\x1b[114;65;82u\x1b[114:82;66;114u": ["R", "r", "R"],
    b"\x1b[966::102;;966u\x1b[968::99;5u\x1b[47:63;2;63u": ["f", "ctrl+c", "question_mark"],
    b"\x1b[27u\x1b[13;129u\x1b[9;2u\x1b[32;;32u\x1b[102u": ["escape", "enter", "shift+tab", "space", "f"],
    b"\x1b[57414u\x1b[57419u\x1b[57400;129;49u": ["enter", "up", "1"],
}
MEANINGLESS = [
    b"\x1b[<128;5;6M\x1b[<128;5;6m\x1b[<129;5;6M\x1b[<161;5;6M\x1b[<129;5;6m",
    b"\xff\x8f\xc3",
    b"\x1b[57441;2u\x1b[57358;65u\x1b[102;1:3u",
    b"\x1b[?2048;2$y\x1b[48;0;0;0;0t\x1b[?62;4c\x1b[5;1R\x1b[99999999u\x1b[1;2 q\x1b[I",
    b"\x1bP>|some terminal 1.0\x1b\\\x1b]11;rgb:ff/ff/ff\x07",
    b"\x1b[MC\xc2\x8ff",
    b"\x1b[<0;5;6m",
]


@pytest.mark.parametrize("data", KNOWN)
def test_known_input_whole_and_byte_by_byte(data):
    assert parse(data) == parse(*(bytes([byte]) for byte in data)) == KNOWN[data]


@pytest.mark.parametrize("data", MEANINGLESS)
def test_meaningless_input_is_dropped_and_the_next_key_is_not(data):
    assert parse(data + b"x") == ["x"]


def test_escape_is_told_from_alt():
    assert parse(b"\x1b") == ["escape"]
    assert parse(b"\x1b", b"f") == ["escape", "f"]
    assert parse(b"\x1b\x1b[A") == ["escape", "up"]
    assert parse(b"\x1bf\x1b ") == ["alt+f", "alt+space"]


def test_a_sequence_cut_by_a_slow_connection_types_nothing():
    assert parse(b"\x1b[", b"F", pace=1) == ["end"]
    assert parse(b"\x1b", b"[F", pace=1) == ["escape", "end"]
    assert parse(b"\x1b[200~never ends", b"q", pace=5) == ["q"]


PIECES = st.sampled_from(
    [b"\x1b", b"\x1b[", b"\x1b[M", b"\x1b[<", b"200~", b";", b":", b"-", b"u", b"~", b"m"]
)
NUMBERS = st.integers(0, 2**40).map(lambda number: str(number).encode())


@given(st.lists(st.lists(PIECES | NUMBERS | st.binary(max_size=3)).map(b"".join)))
def test_after_any_bytes_a_key_still_arrives(reads):
    assert parse(*reads, b"", b"x", pace=5)[-1] == "x"


@pytest.mark.parametrize("extra", [0, 1, 4_000_000])
def test_a_paste_past_the_limit_is_refused_once_and_types_no_key(extra):
    data = b"\x1b[200~" + b"q" * (MAX_PASTE_BYTES + extra) + b"\x1b[201~f"
    parser = InputParser("utf-8", lambda: None)
    found = [
        event for start in range(0, len(data), 4096) for event in parser.feed(data[start : start + 4096], 0)
    ]
    assert list(map(type, found)) == [PasteRefused if extra else events.Paste, events.Key]
    assert found[1].key == "f"


@pytest.mark.parametrize(("delay", "keys"), [(0.005, ["alt+j"]), (0.05, ["escape", "j"])])
def test_a_letter_just_after_escape_was_typed_with_alt(delay, keys):
    parser = InputParser("utf-8", lambda: None)
    assert [event.key for event in parser.feed(b"\x1b", 1) + parser.feed(b"j", 1 + delay)] == keys
