"""Learns weights for the 10 by 10 game from nothing, by the cross-entropy method.

Each round draws candidates around the current weights, plays them all, and moves to the mean of
the best tenth. The curve is written as a picture after every round.
"""

import argparse
import time
from pathlib import Path

import numpy as np
from linear_policy import FEATURES, play, scores, summary
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator
from numpy.typing import NDArray
from tqdm import tqdm

FIRST_VARIANCE = 100
# Added to the variance, so that the search does not settle too soon.
NOISE = 4
# A round ends when the best tenth of the candidates have each lost this many games, as a mean.
GAMES = 4
# Or else after this many pieces each, which tells apart policies of up to some thousands of rows.
MOST_PIECES = 40_000
CURVE_GAMES = 64
GOAL = 3000


def judge(candidates: NDArray[np.float64], seed: int, threads: int) -> NDArray[np.float64]:
    """Each candidate's rows for a game. All play the same number of pieces."""
    rows, losses = np.zeros(len(candidates)), np.zeros(len(candidates))
    for pieces, (cleared, lost) in enumerate(play(candidates, seed, threads), start=1):
        rows += cleared
        losses += lost
        if pieces % 100 == 0 and np.sort(losses)[: len(losses) // 10].mean() >= GAMES:
            break
        if pieces == MOST_PIECES:
            break
    # The game that is still going on counts too.
    return rows / (losses + 1)


def plot(means: list[float], path: Path) -> None:
    figure = Figure(figsize=(6, 4), layout="constrained")
    axes = figure.subplots()
    axes.plot(means, marker="o")
    axes.axhline(GOAL, color="grey", linestyle="--", label=f"{GOAL:,} rows")
    axes.set(xlabel="Round", ylabel="Rows a game", title="The cross-entropy method, 10 by 10")
    axes.xaxis.set_major_locator(MaxNLocator(integer=True))
    axes.legend(loc="lower right")
    figure.savefig(path)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=5)
    parser.add_argument("--candidates", type=int, default=200)
    parser.add_argument("--games", type=int, default=256, help="of the last test")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--threads", type=int, default=1)
    parser.add_argument("--plot", type=Path, default=Path("cross-entropy.png"))
    options = parser.parse_args()
    for name, least in {"rounds": 1, "candidates": 20, "games": 2, "seed": 0, "threads": 1}.items():
        if getattr(options, name) < least:
            parser.error(f"--{name} must be at least {least}")

    random, start = np.random.default_rng(options.seed), time.monotonic()
    weights, variance = np.zeros(len(FEATURES)), np.full(len(FEATURES), float(FIRST_VARIANCE))

    # The best candidates were partly lucky, so the curve comes from fresh games.
    def test(games: int) -> list[float]:
        return list(scores(weights, games, int(random.integers(2**62)), options.threads))

    means = [float(np.mean(test(CURVE_GAMES)))]
    for number in tqdm(range(1, options.rounds + 1), unit="round", disable=None):
        candidates = random.normal(weights, np.sqrt(variance), (options.candidates, len(FEATURES)))
        fitness = judge(candidates, int(random.integers(2**62)), options.threads)
        best = candidates[np.argsort(fitness)[-len(candidates) // 10 :]]
        weights, variance = best.mean(axis=0), best.var(axis=0) + NOISE
        means.append(float(np.mean(test(CURVE_GAMES))))
        tqdm.write(f"Round {number}, {time.monotonic() - start:.0f} s: {means[-1]:,.0f} rows")
        plot(means, options.plot)

    for name, weight in zip(FEATURES, weights, strict=True):
        print(f"{name:>20} {weight:7.2f}")
    print(summary(test(options.games)))
    print(f"The curve is in {options.plot}.")


if __name__ == "__main__":
    main()
