"""Rebinding keys in keys.toml."""

import re

import pytest

from minewise.ui import key_file, keymap
from minewise.ui.runtime import keyboard
from tests.support.games import ROOT
from tests.support.player import playing


def read(tmp_path, data):
    (tmp_path / "keys.toml").write_bytes(data.encode() if isinstance(data, str) else data)
    return key_file.read(tmp_path / "keys.toml")


async def test_the_footer_help_and_messages_show_rebound_keys(home):
    home.mkdir()
    (home / "keys.toml").write_text('flag = "x"\nhint = ["[", "F5"]\nodds = "ctrl+c"\n')
    async with playing() as player:
        assert "right click or x." in player.text
        assert "[ hint" in player.text
        assert ["odds keeps its default" in notice.message for notice in player.app._notifications] == [True]
        await player.press("f right x")
        assert player.game.view.rows[1] == "...F."
        await player.press("home space f5")
        assert "Press [ again for a hint" in player.text
        await player.press("? right")
        await player.sees("x Set or remove a flag")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_common_key_spellings_and_file_encodings_are_accepted(tmp_path, encoding):
    text = '# mine\r\nretry = "Shift-X"\r\npause = "Ctrl-E"\r\nundo = ["z", "Backspace"]\r\nhelp = "/"'
    changed = {"retry": "X", "pause": "ctrl+e", "undo": "z,backspace", "help": "slash"}
    assert read(tmp_path, text.encode(encoding)) == (changed, [])


def test_the_spellings_and_examples_in_the_manual_are_accepted(tmp_path):
    text = '[keys]\nup = ["↑", "K"]\nFlag-Mode = "page-up"\ntop_edge = "F3"'
    assert read(tmp_path, text) == ({"up": "up,K", "flag_mode": "pageup", "top_edge": "f3"}, [])
    for example in re.findall(r"```toml\n(.*?)```", (ROOT / "docs/keys.md").read_text(), re.DOTALL):
        assert read(tmp_path, example)[1] == []


def test_f3_is_read_as_a_key_but_a_cursor_position_report_is_not():
    assert [key.key for key in keyboard.from_sequence("", "R")] == ["f3"]
    assert keyboard.from_sequence("1;2", "R") == []


def test_keys_can_be_swapped_or_taken_from_a_command_that_has_another(tmp_path):
    assert read(tmp_path, 'hint = "o"\nodds = "i"\nflag = "j"') == (
        {"hint": "o", "odds": "i", "flag": "j", "down": "down"},
        [],
    )


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("flag = x", "cannot be read"),
        ('flags = "x"', "Unknown command: flags (perhaps flag)"),
        ("flag = 1", "needs a key in quotes"),
        ('flag = "mouse2"', 'Unsupported key: "mouse2"'),
        ('flag = "i"', "i is the only key left for hint"),
        ("[" * 5000, "cannot be read"),
        ("\0\1", "cannot be read"),
    ],
    ids=range(7),
)
def test_an_invalid_entry_is_reported_and_the_default_is_kept(tmp_path, text, expected):
    changed, (message,) = read(tmp_path, text)
    assert changed == {}
    assert expected in message


def test_the_manual_lists_every_command_that_can_be_changed():
    manual = (ROOT / "docs/keys.md").read_text()
    assert [
        name for name, binding in keymap.BY_ID.items() if binding.group and f"`{name}`" not in manual
    ] == []


def test_a_command_can_be_given_by_its_name_on_screen(tmp_path):
    assert read(tmp_path, 'analyze = "E"\nprogress = "P"') == ({"analyse": "E", "statistics": "P"}, [])


async def test_a_key_file_may_take_the_key_of_a_newer_command(home):
    home.mkdir()
    (home / "keys.toml").write_text('fill = "W"')
    async with playing() as player:
        await player.press("e W")
        assert set(player.app.screen.editor.document.faces) == {0}
        assert player.app.screen.editor.document.content.maybe_walls
        assert not player.app._notifications
