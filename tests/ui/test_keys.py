import re

import pytest

from minewise.ui import key_file, keymap
from minewise.ui.runtime import keyboard
from tests.support.games import ROOT
from tests.support.player import playing


def read(tmp_path, data):
    (tmp_path / "keys.toml").write_bytes(data.encode() if isinstance(data, str) else data)
    return key_file.read(tmp_path / "keys.toml")


async def test_the_footer_the_help_and_sentences_follow_the_file(home):
    home.mkdir()
    (home / "keys.toml").write_text('flag = "x"\nhint = ["[", "F5"]\nodds = "ctrl+c"\n')
    async with playing() as player:
        assert "right click or x." in player.text
        assert "[ hint" in player.text
        assert ["odds keeps its default" in one.message for one in player.app._notifications] == [True]
        await player.press("f right x")
        assert player.game.view.rows[1] == "...F."
        await player.press("home space f5")
        assert "Press [ again for a hint" in player.text
        await player.press("? right")
        await player.sees("x Set or remove a flag")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_keys_as_people_write_them(tmp_path, encoding):
    text = '# mine\r\nretry = "Shift-X"\r\npause = "Ctrl-E"\r\nundo = ["z", "Backspace"]\r\nhelp = "/"'
    changed = {"retry": "X", "pause": "ctrl+e", "undo": "z,backspace", "help": "slash"}
    assert read(tmp_path, text.encode(encoding)) == (changed, [])


def test_the_manuals_own_spellings_and_examples_work(tmp_path):
    text = '[keys]\nup = ["↑", "K"]\nFlag-Mode = "page-up"\ntop_edge = "F3"'
    assert read(tmp_path, text) == ({"up": "up,K", "flag_mode": "pageup", "top_edge": "f3"}, [])
    for example in re.findall(r"```toml\n(.*?)```", (ROOT / "docs/keys.md").read_text(), re.DOTALL):
        assert read(tmp_path, example)[1] == []


def test_f3_is_a_key_and_a_cursor_report_is_none():
    assert [key.key for key in keyboard.from_sequence("", "R")] == ["f3"]
    assert keyboard.from_sequence("1;2", "R") == []


def test_keys_can_be_swapped_and_a_spare_one_taken(tmp_path):
    assert read(tmp_path, 'hint = "o"\nodds = "i"\nflag = "j"') == (
        {"hint": "o", "odds": "i", "flag": "j", "down": "down"},
        [],
    )


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("flag = x", "cannot be read"),
        ('flags = "x"', "no command (perhaps flag)"),
        ("flag = 1", "needs a key in quotes"),
        ('flag = "mouse2"', '"mouse2" is no key'),
        ('flag = "i"', "i is the last key of hint"),
        ("[" * 5000, "cannot be read"),
        ("\0\1", "cannot be read"),
    ],
    ids=range(7),
)
def test_a_mistake_is_named_and_the_default_stays(tmp_path, text, words):
    changed, (mistake,) = read(tmp_path, text)
    assert changed == {}
    assert words in mistake


def test_the_manual_lists_every_command_that_can_be_changed():
    manual = (ROOT / "docs/keys.md").read_text()
    assert [name for name, one in keymap.BY_ID.items() if one.group and f"`{name}`" not in manual] == []


def test_a_command_may_be_named_as_the_screen_names_it(tmp_path):
    assert read(tmp_path, 'analyze = "E"\nprogress = "P"') == ({"analyse": "E", "statistics": "P"}, [])


async def test_a_key_file_may_take_the_key_of_a_newer_command(home):
    home.mkdir()
    (home / "keys.toml").write_text('fill = "W"')
    async with playing() as player:
        await player.press("e W")
        assert set(player.app.screen.editor.document.faces) == {0}
        assert player.app.screen.editor.document.content.maybe_walls
        assert not player.app._notifications
