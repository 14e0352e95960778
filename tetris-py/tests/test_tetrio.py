from pathlib import Path

import pytest

from tetris_core import Game, import_tetrio

MATCH = Path(__file__).parents[2] / "tetris-formats/tests/fixtures/tetrio.ttrm"


def test_a_match_is_imported_and_its_replays_verify(cli, tmp_path):
    game = import_tetrio(MATCH)[2]
    assert (game.round, game.player, game.won, game.differences) == (2, "bob", True, [])
    assert (game.end.pieces, game.end.lines, game.attack) == (3, 4, 5)
    assert (game.at_piece(2).tick, game.at_piece(2).piece) == (1000, "I")
    game.save_replay(tmp_path / "game.json")
    verified = cli("replay", "verify", tmp_path / "game.json")
    assert int(verified["checksum"], 16) == game.end.checksum


def test_a_game_that_differs_warns_and_a_cut_file_raises(tmp_path):
    path, text = tmp_path / "edited.ttrm", MATCH.read_text()
    path.write_text(text.replace('"lines": 4', '"lines": 5', 1))
    with pytest.warns(UserWarning, match="round 1: the game of ann differs in lines: 4"):
        assert import_tetrio(path)[0].differences == ["lines: 4, but the file has 5"]
    path.write_text(text[:500])
    with pytest.raises(ValueError, match="cut short"):
        import_tetrio(path)


def test_the_cut_delay_holds_a_new_piece_back_from_the_wall():
    game = Game("league", 1, queue="OO")
    game.set_handling(0, 0, 6, dcd=50, soft_drop_floor=3, keep_charge=True)
    game.press("left")
    game.input("drop")
    assert next(event["tick"] for event in game.advance(100) if event["kind"] == "shifted") == 50
