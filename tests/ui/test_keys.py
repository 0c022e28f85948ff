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
        assert "point and press x." in player.text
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
    for example in re.findall(r"```toml\n(.*?)```", (ROOT / "docs/keys.md").read_text("utf-8"), re.DOTALL):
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
        ('hint = "f"', "f is the only key left for flag"),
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
    manual = (ROOT / "docs/keys.md").read_text("utf-8")
    manual += " ".join(
        f"`{move}_{name}`" for move in ("open", "flag") for name in re.findall(r"`(\w+)`", manual)
    )
    assert [
        name for name, binding in keymap.BY_ID.items() if binding.group and f"`{name}`" not in manual
    ] == []


def test_a_command_can_be_given_by_its_name_on_screen(tmp_path):
    assert read(tmp_path, 'analyze = "E"\nprogress = "P"') == ({"analyse": "E", "statistics": "P"}, [])


async def test_a_key_file_may_take_a_key_that_a_newer_command_uses(home):
    home.mkdir()
    (home / "keys.toml").write_text('flag = "c"\nhistory = "t"')
    async with playing() as player:
        assert not player.app._notifications
        assert "new    train " in player.lines[-1]
        assert player.app.controls.plain("Press {train}.") == "Press Ctrl-P ▸ Train."
        await player.press("c")
        assert player.game.view.rows[1] == "..F.."
        await player.press("t")
        await player.sees("No game here yet")


async def test_the_help_lists_commands_without_a_key_apart():
    async with playing(size=(80, 120)) as player:
        await player.press("? right pagedown")
        await player.sees("Without a key: find these with Ctrl-P")
        assert "Flag mode, Copy the code" in player.text
        assert "no_key" not in player.text.lower()


async def test_a_command_without_a_key_asks_in_a_dialog(home):
    home.mkdir()
    (home / "keys.toml").write_text('flag = "i"')
    async with playing() as player:
        await player.click(1, 1)
        await player.click_on("hint")
        await player.sees("Choose Yes for a hint")


MEANINGS = {
    "a": {"target"},
    "d": {"progress_period"},
    "b": {"filter_board", "progress_board"},
    "c": {"share"},
    "e": {"analyse"},
    "f": {"flag", "mark"},
    "g": {"progress_games"},
    "h": {"left", "step_back", "other_column", "previous_choice"},
    "i": {"hint"},
    "j": {"down", "slower", "entry_below", "field_below", "read_on", "next_row", "option_below"},
    "k": {"up", "faster", "entry_above", "field_above", "read_back", "previous_row", "option_above"},
    "l": {"right", "step_on", "other_column", "next_choice"},
    "m": {"menu"},
    "n": {"new_game", "next_drill", "set_up"},
    "o": {"odds"},
    "p": {"pause", "play_on", "play_draft"},
    "q": {"quit", "close_help", "close_list", "close_map", "close_settings"},
    "r": {"new_board"},
    "R": {"retry", "retry_past", "try_again"},
    "s": {"sort"},
    "S": {"reverse"},
    "t": {"train"},
    "u": {"undo", "undo_edit"},
    "U": {"redo_edit"},
    "v": {"review", "watch"},
    "x": {"delete"},
    "y": {"accept_ordinary", "accept_total"},
    "z": {"fill"},
}
"""The commands of each letter. Those of one letter are the same thing on different screens."""


def test_each_letter_has_one_meaning_on_all_screens():
    commands = {}
    for name in keymap.BY_ID:
        for key in keymap.default_keys(name):
            if len(key) == 1 and key.isalpha():
                commands.setdefault(key, set()).add(name)
    assert commands == MEANINGS


@pytest.mark.parametrize("table", [keymap.GAME, keymap.DRILLS, keymap.ANALYSIS, keymap.REPLAY])
def test_screens_with_a_board_leave_keys_free_for_vim_and_wasd(table):
    used = {key for binding in table for key in keymap.default_keys(binding.id)}
    assert not used & {*"0123456789gGwasdbHJKL", "dollar_sign"}


def test_a_command_without_a_key_is_in_the_palette_and_can_be_bound():
    keyless = [binding for name, binding in keymap.BY_ID.items() if not keymap.default_keys(name)]
    assert [binding.id for binding in keyless if not binding.description] == []
    assert [binding.id for binding in keyless if not binding.group] == []


def test_the_old_keys_can_be_had_back_as_the_changelog_says(tmp_path):
    (example,) = re.findall(r"```toml\n(.*?)```", (ROOT / "docs/changelog.md").read_text("utf-8"), re.DOTALL)
    changed, mistakes = read(tmp_path, example)
    assert mistakes == []
    assert changed["history"] == "H"


def test_a_key_file_for_the_previous_release_still_loads(tmp_path):
    moves = 'up = ["up", "w"]\nleft = ["left", "a"]\ndown = ["down", "s"]\nright = ["right", "d"]\n'
    others = 'statistics = "S"\ndrills = "D"\nsave_replay = "x"\nmark_start = "S"'
    assert read(tmp_path, moves + others)[1] == []
