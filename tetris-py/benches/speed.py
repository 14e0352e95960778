"""Steps a second with random actions, beside any peers that are installed.

Run it on one core: `taskset -c 0 python speed.py`. The workloads take turns, and each figure is the
best of its turns, in processor time.
Actions are drawn beforehand, and resets are counted.
"""

import importlib.util
import time
from collections.abc import Callable
from typing import Any

import gymnasium as gym
import numpy as np

import tetris_core  # noqa: F401

GAMES = 1024
TURNS = 5

# It plays for a moment, and returns how many steps that was.
Workload = Callable[[], int]


def single(env: gym.Env[Any, Any], steps: int) -> Workload:
    env.action_space.seed(0)
    actions = [int(env.action_space.sample()) for _ in range(steps)]
    env.reset(seed=0)

    def run() -> int:
        for action in actions:
            if env.step(action)[2]:
                env.reset()
        return steps

    return run


def vector(name: str, steps: int, **options: Any) -> Workload:
    envs = gym.make_vec(f"tetris_core/{name}", GAMES, **options)
    envs.action_space.seed(0)
    actions = [envs.action_space.sample() for _ in range(steps)]
    envs.reset(seed=0)

    def run() -> int:
        for action in actions:
            envs.step(action)
        return steps * GAMES

    return run


def tetris_gymnasium() -> Workload:
    from tetris_gymnasium.envs import Tetris  # noqa: F401

    return single(gym.make("tetris_gymnasium/Tetris"), 2000)


def jumanji(steps: int = 100) -> Workload:
    """The whole loop is compiled, with its choice among the legal actions."""
    import jax
    from jumanji.environments import Tetris
    from jumanji.wrappers import VmapAutoResetWrapper

    envs = VmapAutoResetWrapper(Tetris(num_rows=20, num_cols=10))
    start = envs.reset(jax.random.split(jax.random.PRNGKey(0), GAMES))
    noise = jax.random.uniform(jax.random.PRNGKey(1), (steps, GAMES, 40))

    def step(carried: Any, noise: Any) -> tuple[Any, None]:
        state, seen = carried
        choice = (noise * seen.observation.action_mask.reshape(GAMES, -1)).argmax(axis=1)
        return envs.step(state, jax.numpy.stack([choice // 10, choice % 10], axis=1)), None

    loop = jax.jit(lambda start: jax.lax.scan(step, start, noise)[0])

    def run() -> int:
        jax.block_until_ready(loop(start))
        return steps * GAMES

    return run


def main() -> None:
    workloads = {
        "One Keys-v0": single(gym.make("tetris_core/Keys-v0"), 200_000),
        "One Drops-v0": single(gym.make("tetris_core/Drops-v0"), 100_000),
        "One Versus-v0": single(gym.make("tetris_core/Versus-v0", opponent="survive"), 10_000),
        "1,024 of Keys-v0": vector("Keys-v0", 2000),
        "1,024 of Drops-v0": vector("Drops-v0", 1000),
        "1,024 of Drops-v0, afterstates": vector("Drops-v0", 50, observation="afterstates"),
    }
    if importlib.util.find_spec("tetris_gymnasium"):
        workloads["One Tetris-Gymnasium"] = tetris_gymnasium()
    if importlib.util.find_spec("jumanji"):
        workloads["1,024 of Jumanji"] = jumanji()

    rates: dict[str, list[float]] = {name: [] for name in workloads}
    for _ in range(TURNS):
        for name, run in workloads.items():
            start = time.process_time()
            rates[name].append(run() / (time.process_time() - start))
    for name, turns in rates.items():
        print(f"{name:32}{np.max(turns):14,.0f} steps a second")


if __name__ == "__main__":
    main()
