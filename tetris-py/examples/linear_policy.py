"""Plays the 10 by 10 game by the greatest weighted sum of a placement's features."""

from collections.abc import Iterator
from pathlib import Path

import gymnasium as gym
import numpy as np
from numpy.typing import NDArray

import tetris_core

RULES = Path(__file__).with_name("ten-by-ten.toml")
# The paper's features come first.
FEATURES = tetris_core.FEATURES[:9]
LOST = tetris_core.FEATURES.index("lost")
# More than any difference between two weighted sums, so losing moves come last.
LOSS = 1e5


def play(
    weights: NDArray[np.float64], seed: int, threads: int = 1
) -> Iterator[tuple[NDArray[np.float64], NDArray[np.bool_]]]:
    """Plays for ever with each row of weights, at a board of its own.

    After each piece it yields the rows that each board cleared, and whether its game ended.
    """
    envs = gym.make_vec(
        "tetris_core/Drops-v0",
        len(weights),
        rules=RULES,
        observation="afterstates",
        threads=threads,
    )
    every_weight = np.zeros((len(weights), len(tetris_core.FEATURES), 1), np.float32)
    every_weight[:, : len(FEATURES), 0] = weights
    every_weight[:, LOST] = -LOSS
    afterstates, info = envs.reset(seed=seed)
    while True:
        sums = np.where(info["action_mask"], (afterstates @ every_weight)[..., 0], -np.inf)
        afterstates, rows, lost, _, info = envs.step(sums.argmax(axis=1))
        # In the paper, a losing piece clears nothing.
        yield rows * ~lost, lost


def scores(
    weights: NDArray[np.float64], games: int, seed: int, threads: int = 1
) -> Iterator[float]:
    """Yields the rows of each game, as it ends.

    Each board plays a fixed number of games. Taking the first to end would favour short ones.
    """
    boards = min(games, 32)
    left = np.bincount(np.arange(games) % boards)
    rows = np.zeros(boards)
    for cleared, lost in play(np.tile(weights, (boards, 1)), seed, threads):
        rows += cleared
        if lost.any():
            yield from rows[lost & (left > 0)]
            left -= lost
            rows[lost] = 0
            if (left <= 0).all():
                return


def summary(rows: list[float]) -> str:
    error = np.std(rows, ddof=1) / np.sqrt(len(rows))
    return f"{np.mean(rows):,.0f} ± {error:,.0f} rows (mean and standard error, {len(rows)} games)"
