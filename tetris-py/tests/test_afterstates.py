import itertools
import random

import numpy as np
import pytest

from tetris_core import FEATURES, Game, Rules


def slow_features(board, visible_height):
    """The features of a board, each written as its definition reads."""
    height, width = board.shape

    def filled(x, y):
        return y < 0 or not 0 <= x < width or (y < height and board[y, x] != 0)

    cells = list(itertools.product(range(width), range(height)))
    heights = [max((y + 1 for y in range(height) if filled(x, y)), default=0) for x in range(width)]
    holes = [(x, y) for x, y in cells if not filled(x, y) and y < heights[x]]
    wells = 0
    for x in range(width):
        for is_filled, run in itertools.groupby(range(height), lambda y, x=x: filled(x, y)):
            flanked = [i + 1 for i, y in enumerate(run) if filled(x - 1, y) and filled(x + 1, y)]
            depth = 0 if is_filled else max(flanked, default=0)
            wells += depth * (depth + 1) // 2
    rows = range(max(visible_height, *heights))
    return {
        "row_transitions": sum(
            filled(x, y) != filled(x + 1, y) for y in rows for x in range(-1, width)
        ),
        "column_transitions": sum(
            filled(x, y) != filled(x, y + 1) for x in range(width) for y in range(-1, height)
        ),
        "holes": len(holes),
        "wells": wells,
        "hole_depth": sum(filled(x, y) and not board[:y, x].all() for x, y in cells),
        "rows_with_holes": len({y for _, y in holes}),
        "diversity": len(set(np.diff(heights)) & {-2, -1, 0, 1, 2}),
        "stack_height": max(heights),
        "total_height": sum(heights),
        "bumpiness": np.abs(np.diff(heights)).sum(),
    }


@pytest.mark.parametrize(
    "rules",
    [
        Rules("league", height=24),
        Rules("nes", width=4),
        Rules("classic", width=16),
        Rules(width=5, height=24),
    ],
    ids=["league", "narrow", "wide", "five"],
)
def test_afterstates_are_what_playing_each_placement_gives(rules):
    game, dice = Game(rules, seed=1), random.Random(1)
    while not game.over and game.pieces < 30 and (after := game.afterstates()):
        assert after.placements == game.placements()
        for index in dice.sample(range(len(after)), min(2, len(after))):
            played = game.copy()
            (lock,) = [e for e in played.play(after.placements[index]) if e["kind"] == "locked"]
            assert (after.boards[index] == (played.board != 0)).all()
            rows = [y for _, y in lock["cells"]]
            expected = slow_features(played.board, rules.visible_height) | {
                "landing_height": (min(rows) + max(rows)) / 2,
                "lines": lock["lines"],
                "attack": lock["attack"],
                "lost": played.over,
            }
            found = dict(zip(FEATURES, after.features[index], strict=True))
            assert found == expected | {"eroded_cells": found["eroded_cells"]}
        game.play(dice.choice(after.placements))


def test_eroded_cells_are_the_rows_times_the_pieces_cells_in_them():
    after = Game(board="GGGGGGGGG.\nGGGGGGGGG.", queue="I").afterstates()
    assert after.features[:, FEATURES.index("eroded_cells")].max() == 2 * 2


def test_there_are_none_after_the_game():
    game = Game()
    game.advance(2**40)
    after = game.afterstates()
    assert (after.boards.shape, after.features.shape) == ((0, 40, 10), (0, len(FEATURES)))
