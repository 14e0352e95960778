"""Learns to play versus by imitating the strong bot, and then plays another bot.

The agent scores each drop by a weighted sum of its afterstate's features. In each round it
plays, the bot labels the positions that it met, and it learns from all the labels so far (DAgger).
"""

import argparse
from collections.abc import Iterator
from typing import Any

import gymnasium as gym
import numpy as np
from numpy.typing import NDArray

from tetris_core import FEATURES, Bot, VersusEnv

Floats = NDArray[np.floating[Any]]
# The features of every action, their mask, and the teacher's choice.
Lesson = tuple[Floats, NDArray[np.int8], int]

# A longer match is a draw.
MOST_PIECES = 1000
FITTING_STEPS = 200
MOMENTUM = 0.9
# It keeps the steps small for a feature that is seldom seen.
DAMPING = 0.1


def choose(seen: Floats, info: dict[str, Any], weights: Floats) -> int:
    return int(np.where(info["action_mask"], seen @ weights, -np.inf).argmax())


def collect(env: VersusEnv, teacher: Bot, weights: Floats, moves: int) -> Iterator[Lesson]:
    """The agent plays, and the teacher says what it would have done at each move."""
    seen, info = env.reset()
    for _ in range(moves):
        yield seen, info["action_mask"], env.bot_action(teacher)
        seen, _, terminated, _, info = env.step(choose(seen, info, weights))
        if terminated:
            seen, info = env.reset()


def fit(lessons: list[Lesson]) -> Floats:
    """The weights under which a softmax of the scores most likely makes the teacher's choices."""
    features, masks, choices = (np.array(column) for column in zip(*lessons, strict=True))
    # Each action's features, less those of the teacher's choice.
    gaps = features - features[np.arange(len(choices)), choices][:, None]
    legal = gaps[masks == 1]
    # The features differ in scale and overlap, which this takes out of each step.
    scaling = np.linalg.inv(legal.T @ legal / len(legal) + DAMPING * np.eye(len(FEATURES)))
    weights = speed = np.zeros(len(FEATURES))
    for _ in range(FITTING_STEPS):
        scores = np.where(masks, gaps @ weights, -np.inf)
        chances = np.exp(scores - scores.max(axis=1, keepdims=True))
        chances /= chances.sum(axis=1, keepdims=True) * len(choices)
        speed = MOMENTUM * speed - scaling @ np.tensordot(chances, gaps)
        weights = weights + speed
    return weights


def play(env: gym.Env[Any, Any], weights: Floats, seed: int) -> float:
    """1 for a win, -1 for a loss and 0 for a draw."""
    seen, info = env.reset(seed=seed)
    while True:
        seen, reward, terminated, truncated, info = env.step(choose(seen, info, weights))
        if terminated or truncated:
            return float(reward)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=6)
    parser.add_argument("--moves", type=int, default=500, help="how many it plays in a round")
    parser.add_argument("--nodes", type=int, default=2000, help="the teacher's budget for each")
    parser.add_argument("--opponent", choices=["survive", "attack", "strong"], default="survive")
    parser.add_argument("--matches", type=int, default=100)
    parser.add_argument("--replay", metavar="FILE", help="where to save the last match")
    given = parser.parse_args()
    if min(given.rounds, given.moves, given.nodes, given.matches) < 1:
        parser.error("--rounds, --moves, --nodes and --matches must be 1 or more")

    versus = VersusEnv(opponent=given.opponent, observation="afterstates", record=True)
    versus.reset(seed=0)
    teacher = Bot("strong", nodes=given.nodes)
    weights: Floats = np.zeros(len(FEATURES))
    lessons: list[Lesson] = []
    for number in range(1, given.rounds + 1):
        lessons += collect(versus, teacher, weights, given.moves)
        weights = fit(lessons)
        print(f"Round {number}: learnt from {len(lessons)} moves", flush=True)

    env = gym.wrappers.TimeLimit(versus, MOST_PIECES)
    results = [play(env, weights, seed) for seed in range(1, given.matches + 1)]
    won, lost, drawn = (results.count(result) for result in (1, -1, 0))
    print(f"Against {given.opponent}: won {won}, lost {lost}, drew {drawn}")
    if given.replay:
        versus.save_replay(given.replay)
        print(f"To watch the last match: tetris-cli replay play {given.replay}")


if __name__ == "__main__":
    main()
