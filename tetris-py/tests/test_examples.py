import re
import subprocess
import sys
from pathlib import Path

import pytest

from tetris_core import Game

PACKAGE = Path(__file__).parents[1]


def run(script, *arguments):
    command = [sys.executable, PACKAGE / "examples" / script, *map(str, arguments)]
    return subprocess.run(command, capture_output=True, text=True, check=True).stdout


def rows(output):
    return int(re.search(r"([\d,]+) ±", output)[1].replace(",", ""))


def test_the_papers_board_has_ten_rows_and_every_drop_is_open():
    rules = PACKAGE / "examples" / "ten-by-ten.toml"
    for height, is_over in [(8, False), (9, True)]:
        game = Game(rules, board="GG........\n" * height, queue="OI")
        game.play(next(p for p in game.placements() if p.column == 0))
        assert game.over == is_over
    full = "GGGGGGGGG.\n" * 10
    counts = [len(Game(rules, board=full, queue=p).placements(straight=True)) for p in "IJLOSTZ"]
    assert counts == [17, 34, 34, 9, 17, 34, 17]


def test_the_papers_policy_clears_thousands_of_rows():
    assert 2500 < rows(run("paper.py", "--games", 16)) < 10_000


def test_the_cross_entropy_method_learns_and_plots(tmp_path):
    sizes = ["--rounds", 1, "--candidates", 60, "--games", 8]
    output = run("cross_entropy.py", *sizes, "--plot", tmp_path / "curve.png")
    assert rows(output) > 20
    assert (tmp_path / "curve.png").read_bytes().startswith(b"\x89PNG")


def test_an_imitator_of_the_strong_bot_learns_to_clear_rows(cli, tmp_path):
    sizes = ["--rounds", 2, "--moves", 150, "--nodes", 300, "--matches", 1]
    assert "Against survive" in run("imitate.py", *sizes, "--replay", tmp_path / "match.json")
    assert cli("replay", "verify", tmp_path / "match.json")["lines"] >= 3


MANUAL = (PACKAGE.parent / "docs" / "python.md").read_text(encoding="utf-8")


@pytest.mark.parametrize("code", re.findall(r"```python\n(.*?)```", MANUAL, re.S), ids=lambda _: "")
def test_the_manuals_snippets_run(code, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    exec(code, {})
