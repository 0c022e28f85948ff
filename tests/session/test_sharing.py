"""Sharing a game, and the rule on when its mines may be revealed."""

import io

import pytest

from minewise.engine.record import Action, Origin, Record
from minewise.session import sharing
from minewise.session.active_game import ActiveGame
from minewise.session.new_game import Limits
from minewise.session.policy import Refused, check_may_reveal
from tests.support.games import EXPERT, WALL, game_on


@pytest.mark.parametrize(
    ("origin", "moves", "allowed"),
    [
        (Origin.DAILY, [], False),
        (Origin.DAILY, ["1 1", "2 3"], True),
        (Origin.DAILY, ["1 1", "2 3", Action.UNDO], False),
        (Origin.SUPPLIED, [], True),
        (Origin.SUPPLIED, ["1 1"], False),
    ],
)
def test_the_mines_may_be_shared_only_if_that_spoils_nothing(origin, moves, allowed):
    game = game_on(WALL, *moves, origin=origin)
    if allowed:
        assert check_may_reveal(game, "code") is None
    else:
        with pytest.raises(Refused, match="give the mines away"):
            check_may_reveal(game, "code")


def test_a_supplied_board_may_be_shared_until_it_is_played():
    for moves, given in ((["1 3 F"], 0), (["1 1"], 1)):
        check_may_reveal(game_on(WALL, *moves, origin=Origin.SUPPLIED, given=given), "code")
    with pytest.raises(Refused, match="no board to share yet"):
        check_may_reveal(ActiveGame(Record(EXPERT)).game, "code")


def test_a_link_must_contain_a_share_code_within_the_limits():
    code = sharing.share_code(game_on(WALL).record)
    assert sharing.linked_board(code, Limits(5)).layout.rows == WALL.split()
    for text, words in ((code, "cannot be played"), ("*.\n..", "no share code")):
        with pytest.raises(Refused, match=words):
            sharing.linked_board(text, Limits(4))


def test_sharing_reports_what_a_format_omits_and_what_failed(tmp_path, monkeypatch):
    plain = sharing.replay_file(game_on(WALL, "1 1", "1 5").record)
    puzzle = sharing.replay_file(game_on(WALL, "1 1", "1 5", given=1).record)
    assert plain.note == ""
    assert puzzle.note == "The format rawvf leaves out which cells were open from the start."
    with pytest.raises(Refused, match="no mines yet"):
        sharing.share_code(Record(EXPERT))
    monkeypatch.setattr(sharing, "file_name", lambda suffix, number: "missing/file.txt")
    with pytest.raises(Refused, match="Not saved"):
        sharing.save_to_current_folder(io.BytesIO(), "txt")
