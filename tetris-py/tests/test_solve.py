import pytest

from tetris_core import cover, solve

OPENER = "XXX_____XX\nXXX____XXX\nXXX___XXXX\nXXX____XXX"


def test_solve_gives_what_the_command_does(cli, tmp_path):
    (tmp_path / "board").write_text(OPENER)
    asked = ["--board", tmp_path / "board", "--pattern", "I,*p4", "--all", "--minimal", "--saves"]
    printed = cli("solve", *asked)
    answer = solve("I,*p4", OPENER, all=True, minimal=True, saves=True)
    boards, fewest = answer.pop("boards"), answer.pop("minimal_boards")
    assert answer == {key: value for key, value in printed.items() if "fumen" not in key}
    assert cover("I,*p4", boards)["each"] == answer["coverage"]
    assert cover("I,*p4", fewest)["covered"] == answer["solved"] == 711


def test_cover_takes_a_mirror_and_other_rules():
    setup = "LLL.....SS\nLOO....SST\nJOO...ZZTT\nJJJ....ZZT"
    assert cover("*p7", setup, mirror=True)["each"] == [2780]
    assert cover("*p7", setup, rules="nes")["covered"] < cover("*p7", setup)["covered"]
    assert cover("OI", "IIII......", hold=False)["failed"] == ["OI"]


def test_bad_input_names_its_cause():
    with pytest.raises(ValueError, match="character 2: 'X' is not a piece"):
        solve("TX")
    with pytest.raises(ValueError, match="takes 10 pieces"):
        solve("T")
    with pytest.raises(ValueError, match="setup 2: no whole T pieces"):
        cover("*p7", ["IIII......", "TTT......."])
    with pytest.raises(TypeError, match="setups must be"):
        cover("*p7", 3)
