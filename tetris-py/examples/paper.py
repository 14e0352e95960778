"""Reproduces a result of Scherrer, Ghavamzadeh, Gabillon, Lesner and Geist, JMLR 16 (2015).

Their policy DT-10 clears 5,000 rows on a board of 10 by 10, as a mean, and DT-20 clears 4,300.
"""

import argparse

import numpy as np
from linear_policy import scores, summary
from tqdm import tqdm

# Each has its published mean, and its weights in the order of the features.
POLICIES = {
    "DT-10": (5000, [-2.18, 2.42, -2.17, -3.31, 0.95, -2.22, -0.81, -9.65, 1.27]),
    "DT-20": (4300, [-2.68, 1.38, -2.41, -6.32, 2.03, -2.71, -0.43, -9.48, 0.89]),
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--policy", choices=POLICIES, default="DT-10")
    parser.add_argument("--games", type=int, default=4096)
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    if options.games < 2 or options.seed < 0:
        parser.error("--games must be at least 2, and --seed at least 0")

    published, weights = POLICIES[options.policy]
    games = scores(np.array(weights), options.games, options.seed)
    rows = list(tqdm(games, total=options.games, unit="game", disable=None))
    print(f"{options.policy}: {summary(rows)}. The paper has {published:,}.")


if __name__ == "__main__":
    main()
