import itertools
import random

import numpy as np
import pytest

from tetris_core import FEATURES, PRESETS, Game, Match, Rules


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


def check_every_afterstate(game):
    after = game.afterstates()
    for placement, board, row in zip(after.placements, after.boards, after.features, strict=True):
        played = game.copy()
        played.play(placement)
        assert (board == (played.board != 0)).all()
        is_lost = played.over and played.reason.endswith("_out")
        assert row[FEATURES.index("lost")] == is_lost, played.reason
    return after


def test_garbage_that_ends_the_game_is_a_loss():
    game = Game(seed=1)
    game.receive_garbage(20, 0)
    assert check_every_afterstate(game).features[:, FEATURES.index("lost")].any()


@pytest.mark.parametrize(
    "rules",
    [
        *PRESETS,
        Rules(previews=0),
        Rules("league", previews=1, garbage_cap=2, width=4),
        Rules("nes", previews=0),
        Rules("nes", hold=True),
    ],
    ids=str,
)
@pytest.mark.parametrize(
    ("mode", "garbage"), [("endless", 0), ("endless", 3), ("endless", 255), ("dig", 0), ("zen", 1)]
)
def test_afterstates_show_what_rises_and_what_ends_the_game(rules, mode, garbage):
    for seed in range(3):
        game, dice = Game(rules, seed=seed, mode=mode), random.Random(seed)
        game.advance(game.ticks_until_entry)
        while not game.over:
            if game.pieces % 2:
                game.receive_garbage(garbage, dice.randrange(game.rules.width))
            game.play(dice.choice(check_every_afterstate(game).placements))


def test_garbage_that_still_travels_does_not_rise():
    versus = Match(Game("league", seed=1, board="GGG....GGG", queue="I" * 30))
    versus.input(0, "drop")
    heights = []
    for ticks in [1, 1000]:
        versus.advance(ticks)
        after = check_every_afterstate(versus.game(1))
        heights.append(after.features[:, FEATURES.index("stack_height")].max())
    assert heights[0] == 5 < heights[1]


def test_reaching_the_goal_is_no_loss_though_the_next_piece_is_blocked():
    board = "...GGGG...\n" * 21 + ".GGGGGGGGG"
    lost = []
    for goal in [1, 2]:
        rules = Rules(pieces={"I": {"entries": [(4, 30)]}}, hold=False)
        after = check_every_afterstate(
            Game(rules, mode="sprint", goal=goal, board=board, queue="IO")
        )
        lost.append(after.features[after.features[:, FEATURES.index("lines")] > 0, -1].tolist())
    assert lost == [[0], [1]]


def test_eroded_cells_are_the_rows_times_the_pieces_cells_in_them():
    after = Game(board="GGGGGGGGG.\nGGGGGGGGG.", queue="I").afterstates()
    assert after.features[:, FEATURES.index("eroded_cells")].max() == 2 * 2


def test_there_are_none_after_the_game():
    game = Game()
    game.advance(2**40)
    after = game.afterstates()
    assert (after.boards.shape, after.features.shape) == ((0, 40, 10), (0, len(FEATURES)))
