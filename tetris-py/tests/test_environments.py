import copy
import itertools
import multiprocessing
import pickle
import sys

import gymnasium as gym
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env, data_equivalence
from gymnasium.vector import AutoresetMode

from tetris_core import (
    FEATURES,
    KEYS,
    PIECES,
    PRESETS,
    DropsEnv,
    Game,
    KeysVectorEnv,
    Rules,
    render_text,
)

KEYS_V0, DROPS_V0 = "tetris_core/Keys-v0", "tetris_core/Drops-v0"
ODD_RULES = [
    Rules(width=4, previews=0),
    Rules("league", width=16, previews=8),
    Rules("nes", width=7),
    Rules("classic", height=6, visible_height=6),
]
EVERY_RULES = [*PRESETS, *ODD_RULES]


def rollout(envs, steps, seed=5):
    dice = np.random.default_rng(0)
    results = [envs.reset(seed=seed)]
    for actions in dice.integers(envs.single_action_space.n, size=(steps, envs.num_envs)):
        results.append(envs.step(actions))
    return results


@pytest.mark.parametrize("name", [KEYS_V0, DROPS_V0])
@pytest.mark.parametrize("rules", EVERY_RULES, ids=str)
def test_gymnasium_accepts_every_observation(name, rules):
    for observation in ["flat", "dict", "heights"] + ["afterstates"] * (name == DROPS_V0):
        env = gym.make(name, rules=rules, observation=observation)
        check_env(env.unwrapped)
        envs = gym.make_vec(name, 3, rules=rules, observation=observation)
        assert all(result[0] in envs.observation_space for result in rollout(envs, 80))


@pytest.mark.parametrize("rules", EVERY_RULES, ids=str)
def test_a_key_is_an_input_and_then_some_ticks(rules):
    env = gym.make(KEYS_V0, rules=rules, ticks=7, observation="dict", reward="score")
    game, _ = Game(rules, seed=9), env.reset(seed=9)
    for action in np.random.default_rng(0).integers(len(KEYS), size=150):
        before = game.score
        if action > 0:
            game.input(KEYS[action])
        game.advance(7)
        seen, reward, terminated, _, info = env.step(action)
        assert (env.unwrapped.game, terminated) == (game, game.over)
        assert (reward, info["pieces"]) == (game.score - before, game.pieces)

        cells = (game.board != 0).astype(int)
        for x, y in game.cells or ():
            cells[y, x] = 2
        assert (seen["board"] == cells[: len(seen["board"])]).all()
        letters = [PIECES[row.argmax()] if row.any() else None for row in seen["pieces"]]
        assert letters[: 2 + len(game.next)] == [game.piece, game.hold, *game.next]
        assert list(seen["status"]) == [game.can_hold, game.back_to_back, game.combo, 0]


@pytest.mark.parametrize("rules", EVERY_RULES, ids=str)
@pytest.mark.parametrize("ticks", [0, 1900])
def test_a_drop_plays_a_placement_in_its_state_and_column(rules, ticks):
    env = gym.make(DROPS_V0, rules=rules, observation="afterstates", ticks=ticks).unwrapped
    (seen, info), dice = env.reset(seed=1), np.random.default_rng(0)
    for _ in range(300):
        game = env.game
        after, width = game.afterstates(), game.rules.width
        actions = np.array([(p.hold * 4 + p.state) * width + p.column for p in after.placements])
        legal = set(np.flatnonzero(info["action_mask"]))
        assert legal <= set(actions) or legal == {0}
        if not game.board[max(0, game.rules.visible_height - 5) :].any():
            assert legal == set(actions)
        assert (env.action_masks() == info["action_mask"]).all()

        action = dice.choice(sorted(legal))
        (alike,) = np.nonzero((actions == action) & (after.features == seen[action]).all(axis=1))
        seen, _, terminated, _, info = env.step(action)
        assert not info["was_masked"]
        assert len(alike) > 0 or len(actions) == 0
        if len(alike) > 0:
            assert any(((env.game.board != 0) == after.boards[index]).all() for index in alike)
            assert env.game.pieces == game.pieces + 1
        if terminated:
            seen, info = env.reset()


def by_keys(game, hold, turns, column):
    """The game after a hold, turns, shifts and a drop, or None if a kick or a cell interferes."""
    game = game.copy()
    if hold and (not game.input("hold") or game.over):
        return None
    for turn in turns:
        if [event.get("kick") for event in game.input(turn)][:1] != [(0, 0)]:
            return None
    while (left := min(x for x, _ in game.cells)) != column:
        if not game.input("left" if left > column else "right"):
            return None
    game.input("drop")
    return game


def test_a_drop_is_legal_if_nothing_stops_its_turns_and_shifts():
    env, dice = gym.make(DROPS_V0).unwrapped, np.random.default_rng(0)
    _, info = env.reset(seed=2)
    turns = [[], ["cw"], ["cw", "cw"], ["ccw"]]
    for _ in range(200):
        game = env.game
        for action in range(80):
            hold, state, column = action // 40, action // 10 % 4, action % 10
            piece = (game.hold or game.next[0]) if hold else game.piece
            if state < {"O": 1, "I": 2, "S": 2, "Z": 2}.get(piece, 4):
                is_open = by_keys(game, hold, turns[state], column) is not None
                assert info["action_mask"][action] == is_open, (render_text(game), action)
        action = dice.choice(np.flatnonzero(info["action_mask"]))
        _, _, terminated, _, info = env.step(action)
        assert env.game == by_keys(game, action // 40, turns[action // 10 % 4], action % 10)
        if terminated:
            _, info = env.reset()


@pytest.mark.parametrize(
    ("queue", "masked", "played"),
    [
        ("OI", 9, 8),  # the nearest column
        ("OI", 33, 3),  # the same shape
        ("IO", 39, 19),
        ("IO", 27, 6),
        ("O", 45, 5),  # hold would bring no piece
        ("OI", 49, 46),
    ],
)
def test_a_masked_action_plays_the_nearest_legal_one(queue, masked, played):
    env, ends = gym.make(DROPS_V0), []
    for action in [masked, played]:
        env.reset(options={"game": Game(seed=0, queue=queue)})
        ends.append((env.step(action)[4]["was_masked"], env.unwrapped.game.checksum))
    assert ends == [(True, ends[1][1]), (False, ends[1][1])]


def test_rewards_are_weighted_sums_of_what_changed():
    weights = {"lines": 1, "attack": 10, "pieces": 100, "holes": -0.5, "stack_height": 0.25}
    env = gym.make(DROPS_V0, reward=weights)
    env.reset(options={"game": Game(board="GGGGGGGGG.\n" * 4 + "G.GGGGGGGG", queue="IO")})
    assert env.step(19)[1] == 4 + 40 + 100 + 0.5 - 1

    env = gym.make(KEYS_V0, reward={"lost": -5, "steps": 1})
    env.reset(seed=0)
    rewards = [env.step(KEYS.index("drop"))[1] for _ in range(30)]
    assert [reward for reward, _ in itertools.groupby(rewards)] == [1, -4, 0]


def test_reaching_a_goal_ends_an_episode_and_is_no_loss():
    env = gym.make(
        DROPS_V0, mode="sprint", goal=4, observation="afterstates", reward={"lost": -1, "won": 2}
    )
    (seen, info), terminated = env.reset(seed=0), False
    while not terminated:
        cost = seen[:, FEATURES.index("landing_height")] + 4 * seen[:, FEATURES.index("holes")]
        seen, reward, terminated, _, info = env.step(
            np.where(info["action_mask"], cost, 99).argmin()
        )
    assert (env.unwrapped.game.reason, reward) == ("goal_reached", 2)


def native_and_sync(name, mode, count=3, threads=1, **options):
    return (
        gym.make_vec(name, count, autoreset_mode=mode, threads=threads, **options),
        gym.make_vec(name, count, "sync", {"autoreset_mode": mode}, **options),
    )


@pytest.mark.parametrize("mode", AutoresetMode)
@pytest.mark.parametrize(
    ("name", "observation", "count", "threads"),
    [
        (KEYS_V0, "dict", 13, 1),
        # Each thread has a whole block of 64 games, and part of another.
        (KEYS_V0, "flat", 135, 2),
        (DROPS_V0, "flat", 70, 1),
        (DROPS_V0, "dict", 13, 5),
        (DROPS_V0, "afterstates", 13, 1),
    ],
)
def test_a_vector_gives_what_gymnasiums_own_gives(mode, name, observation, count, threads):
    limit = 60 if name == KEYS_V0 else 18
    options = {"max_episode_steps": limit, "observation": observation, "reward": "score"}
    ours, theirs = native_and_sync(name, mode, count, threads, **options)
    assert ours.metadata["autoreset_mode"] == mode
    assert data_equivalence(ours.reset(seed=5), theirs.reset(seed=5), exact=True)
    endings = np.zeros(2)
    for actions in np.random.default_rng(0).integers(ours.single_action_space.n, size=(200, count)):
        result = ours.step(actions)
        assert data_equivalence(result, theirs.step(actions), exact=True)
        endings += np.sum(result[2:4], axis=1)
        if mode == AutoresetMode.DISABLED and (ended := result[2] | result[3]).any():
            resets = [envs.reset(options={"reset_mask": ended}) for envs in (ours, theirs)]
            assert data_equivalence(*resets, exact=True)
    assert endings.all()


@pytest.mark.parametrize("name", [KEYS_V0, DROPS_V0])
@pytest.mark.parametrize("mode", ["NextStep", "SameStep"])
def test_a_vector_resets_as_gymnasiums_own_does(name, mode):
    ours, theirs = native_and_sync(name, mode, max_episode_steps=-1)
    some, over = np.array([True, False, False, True, True, False])[::2], Game(seed=1)
    over.advance(2**40)
    for seed, options in [
        (2**64 - 2, {"game": Game(seed=3, board="GG.GGGGGGG")}),
        (7, {"reset_mask": some}),
        ([None, 4, 9], {"reset_mask": ~some, "game": Game(seed=8)}),
        (None, {"reset_mask": some, "game": over}),
        (None, {}),
    ]:
        given = dict(options)
        result = ours.reset(seed=seed, options=given)
        assert given.keys() == options.keys()  # Wrappers read the mask afterwards.
        assert data_equivalence(result, theirs.reset(seed=seed, options=given), exact=True)
        for _ in range(30):
            assert data_equivalence(ours.step([7] * 3), theirs.step([7] * 3), exact=True)


def test_without_autoreset_an_ended_game_must_be_reset():
    envs = begun(gym.make_vec(KEYS_V0, 2, autoreset_mode="Disabled", max_episode_steps=1))
    envs.step([0, 0])
    envs.reset(options={"reset_mask": [True, False]})
    with pytest.raises(gym.error.ResetNeeded, match="game 1 has ended"):
        envs.step([0, 0])
    assert envs.game(0).tick == 0


@pytest.mark.parametrize("dtype", ["i1", "u1", "<i2", ">u2", ">i4", "<i8", ">i8", "<u8", ">u8"])
def test_actions_read_the_same_in_any_layout(dtype):
    def played(actions):
        return begun(gym.make_vec(DROPS_V0, 5)).step(actions)[0]

    actions = np.array([1, 14, 3, 47, 25], dtype)
    packed = np.zeros(5, [("done", "?"), ("action", dtype)])
    packed["action"] = actions
    unaligned = np.frombuffer(b"\0" + actions.tobytes(), dtype, offset=1)
    for view in [packed["action"], unaligned, actions[::-1].copy()[::-1], actions.repeat(2)[::2]]:
        assert (played(view) == played([1, 14, 3, 47, 25])).all()
    assert (played(np.broadcast_to(actions[1], 5)) == played([14] * 5)).all()

    board = np.zeros((2, 10), packed.dtype)["action"]
    board[0, :5] = range(1, 6)
    assert (Game(board=board[::-1, ::-1]).board[:2] == board[::-1, ::-1]).all()


def seeds_of(env):
    env = env.unwrapped
    if isinstance(env, gym.Env):
        return [env.game.seed]
    return [env.game(index).seed for index in range(env.num_envs)]


MAKERS = [lambda: gym.make(KEYS_V0), lambda: gym.make_vec(DROPS_V0, 3)]


@pytest.mark.parametrize("make", MAKERS, ids=["single", "vector"])
@pytest.mark.parametrize("seed", [None, 5, 2**100])
def test_np_random_seed_repeats_the_episodes(make, seed):
    env, twin = make(), make()
    env.reset(seed=seed)
    twin.reset(seed=env.unwrapped.np_random_seed)
    for _ in range(3):
        assert seeds_of(env) == seeds_of(twin)
        env.reset(), twin.reset()
    assert env.unwrapped.np_random_seed == twin.unwrapped.np_random_seed
    assert seed in (None, env.unwrapped.np_random_seed)


def test_np_random_seed_has_each_games_seed_after_a_list_or_a_mask():
    envs = gym.make_vec(KEYS_V0, 3)
    envs.reset(seed=[8, 2, 5])
    assert envs.np_random_seed == (8, 2, 5)
    envs.reset(seed=10, options={"reset_mask": np.array([False, True, False])})
    envs.reset(seed=envs.np_random_seed)
    assert seeds_of(envs) == [8, 11, 5]


@pytest.mark.parametrize("make", MAKERS, ids=["single", "vector"])
def test_an_assigned_generator_decides_the_next_episodes(make):
    def after(seed, generator):
        env = make()
        env.reset(seed=seed)
        env.unwrapped.np_random = np.random.default_rng(generator)
        return [seeds_of(env) for _ in range(2) if env.reset()]

    assert after(1, 7) == after(2, 7) != after(1, 8)


@pytest.mark.parametrize("mode", ["NextStep", "SameStep"])
def test_an_assigned_generator_decides_autoresets(mode):
    def after(seed, generator):
        envs = gym.make_vec(KEYS_V0, 2, autoreset_mode=mode, max_episode_steps=1)
        envs.reset(seed=seed)
        envs.np_random = np.random.default_rng(generator)
        envs.step([0, 0]), envs.step([0, 0])
        return seeds_of(envs)

    assert after(1, 7) == after(2, 7) != after(1, 8)


def test_later_episodes_have_the_seeds_of_the_first_release():
    env = begun(gym.make(KEYS_V0))
    env.reset()
    assert seeds_of(env) == [0xE220A8397B1DCDAF]


def test_a_vector_whose_constructor_failed_can_be_closed():
    envs = KeysVectorEnv.__new__(KeysVectorEnv)
    with pytest.raises(ValueError, match="threads"):
        envs.__init__(threads=0)
    envs.close()  # as Gymnasium 1.1 does in `__del__`
    assert envs.closed


@pytest.mark.parametrize("rules", EVERY_RULES, ids=str)
@pytest.mark.parametrize("ticks", [0, 10**6])
@pytest.mark.parametrize("garbage", [0, 3])
def test_a_drop_locks_one_piece_and_ends_the_episode_if_marked_lost(rules, ticks, garbage):
    env = gym.make(DROPS_V0, rules=rules, observation="afterstates", ticks=ticks).unwrapped
    dice = np.random.default_rng(0)
    for seed in range(3):
        game = Game(rules, seed=seed)
        game.receive_garbage(garbage, 0)
        (seen, info), terminated = env.reset(options={"game": game}), False
        while not terminated:
            action, pieces = dice.choice(np.flatnonzero(info["action_mask"])), info["pieces"]
            expected = dict(zip(FEATURES, seen[action], strict=True))
            seen, _, terminated, _, info = env.step(action)
            assert (terminated, info["pieces"]) == (expected["lost"], pieces + 1)
            assert env.game.board.any(axis=1).nonzero()[0].max() + 1 == expected["stack_height"]


def test_time_between_drops_stops_on_the_tick_before_a_lock():
    env = begun(gym.make(DROPS_V0, ticks=10**6))
    env.step(0)
    assert "locked" in [event["kind"] for event in env.unwrapped.game.advance(1)]

    env = begun(gym.make(DROPS_V0, mode="ultra", ticks=10**6))
    while not env.step(env.unwrapped.game.pieces * 3 % 9)[2]:
        pass
    assert env.unwrapped.game.reason == "time_up"


def test_a_given_games_buttons_are_released():
    game, env = Game(seed=0, queue="OI"), gym.make(DROPS_V0).unwrapped
    game.set_handling(0, 0, None)
    game.press("left")
    env.reset(options={"game": game})
    env.step(7), env.step(3)
    assert list(np.flatnonzero(env.game.board[0])) == [3, 4, 5, 6, 7, 8]


def test_a_given_game_does_not_decide_the_episodes_after_it():
    env, plain, game = gym.make(KEYS_V0).unwrapped, gym.make(KEYS_V0).unwrapped, Game(seed=3)
    for seed in [7, None, None]:
        env.reset(seed=seed, options={"game": game}), plain.reset(seed=seed)
        assert env.game == game
        env.reset(), plain.reset()
        assert env.game == plain.game


def test_a_flattened_dict_is_the_flat_observation():
    flattened = gym.wrappers.FlattenObservation(gym.make(KEYS_V0, observation="dict"))
    assert (flattened.reset(seed=1)[0] == gym.make(KEYS_V0).reset(seed=1)[0]).all()


def test_a_vector_takes_an_array_of_seeds():
    envs = gym.make_vec(KEYS_V0, 3)
    envs.reset(seed=np.arange(3))
    assert [envs.game(index).seed for index in range(3)] == [0, 1, 2]


def test_unseeded_environments_differ():
    first, second = (gym.make_vec(KEYS_V0, 2) for _ in range(2))
    first.reset(), second.reset()
    assert len({envs.game(index).seed for envs in (first, second) for index in (0, 1)}) == 4


@pytest.mark.parametrize("clone", [copy.deepcopy, lambda env: pickle.loads(pickle.dumps(env))])
def test_an_environment_can_be_copied_in_mid_episode(clone):
    env, envs = gym.make(DROPS_V0, reward="holes"), gym.make_vec(DROPS_V0, 2, threads=2)
    for original, action in [(env, 3), (envs, [3, 70])]:
        original.reset(seed=1), original.step(action)
        twin = clone(original)
        for _ in range(30):
            assert data_equivalence(twin.step(action), original.step(action), exact=True)


@pytest.mark.skipif(sys.platform != "linux", reason="it forks")
@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_a_forked_child_can_go_on_with_its_parents_vector():
    envs = gym.make_vec(KEYS_V0, 8, threads=2)
    envs.reset(seed=0)
    child = multiprocessing.get_context("fork").Process(
        target=envs.step, args=([0] * 8,), daemon=True
    )
    child.start()
    child.join(30)
    assert child.exitcode == 0


@pytest.mark.parametrize("name", [KEYS_V0, DROPS_V0])
@pytest.mark.parametrize("preset", ["guideline", "nes", "arcade"])
def test_an_episode_is_recorded_as_a_replay(cli, tmp_path, name, preset):
    envs = gym.make_vec(name, 2, rules=preset, record=True)
    rollout(envs, 70)
    envs.save_replay(tmp_path / "replay.json", 1)
    verified = cli("replay", "verify", tmp_path / "replay.json")
    assert int(verified["checksum"], 16) == envs.game(1).checksum


def test_a_vector_renders_each_game():
    envs = gym.make_vec(KEYS_V0, 2, render_mode="ansi")
    envs.reset(seed=0)
    assert ["Score 0" in text for text in envs.render()] == [True, True]


def begun(env):
    env.reset(seed=0)
    return env


def pair():
    return begun(gym.make_vec(KEYS_V0, 2))


@pytest.mark.parametrize(
    ("mistake", "error", "cause"),
    [
        (lambda: gym.make(KEYS_V0, rule="nes"), TypeError, "unknown option 'rule'"),
        (lambda: gym.make(KEYS_V0, observation="afterstates"), ValueError, "for Drops-v0"),
        (lambda: gym.make(KEYS_V0, observation=3), TypeError, "observation must be a str"),
        (lambda: gym.make(KEYS_V0, reward="line"), ValueError, "did you mean `lines`"),
        (lambda: gym.make(KEYS_V0, reward={"lines": np.nan}), ValueError, "finite"),
        (lambda: gym.make(KEYS_V0, ticks=-1), ValueError, "ticks must be"),
        (lambda: gym.make(KEYS_V0, level=50), ValueError, "level"),
        (lambda: gym.make(DROPS_V0, mode="ultra"), ValueError, "needs ticks"),
        (lambda: gym.make_vec(KEYS_V0, 10**12), ValueError, "num_envs must be"),
        (lambda: gym.make_vec(KEYS_V0, 2, threads=0), ValueError, "threads must be"),
        (lambda: gym.make_vec(KEYS_V0, 2, render_mode="vr"), ValueError, "render_mode"),
        (lambda: begun(gym.make(KEYS_V0)).step(9), ValueError, "action must be from 0 to 8, not 9"),
        (lambda: begun(gym.make(KEYS_V0)).step(1.0), TypeError, "action must be an integer"),
        (lambda: gym.make(KEYS_V0).reset(options={"game": Game("nes")}), ValueError, "other rules"),
        (lambda: gym.make(KEYS_V0).reset(options={"gam": 1}), ValueError, "'gam'"),
        (lambda: gym.make(KEYS_V0).unwrapped.step(0), gym.error.ResetNeeded, "reset"),
        (lambda: gym.make_vec(KEYS_V0, 2, thread=2), TypeError, "the options are .*threads"),
        (lambda: gym.make_vec(KEYS_V0, 2).step([0, 0]), gym.error.ResetNeeded, "reset"),
        (lambda: gym.make_vec(KEYS_V0, 2).reset(seed=[1]), ValueError, "2 seeds, not 1"),
        (lambda: begun(gym.make_vec(KEYS_V0, 2)).step([0, -1]), ValueError, r"actions\[1\]"),
        (lambda: pair().step(np.array([0, 2**64 - 1], "u8")), ValueError, f"not {2**64 - 1}"),
        (lambda: pair().reset(seed=-1), ValueError, "seed must be 0 or more"),
        (lambda: pair().reset(seed=1.5), TypeError, "seed must be an integer"),
        (lambda: pair().reset(options={"mask": 1}), ValueError, "game and reset_mask"),
        (lambda: pair().reset(options={"game": Game("nes")}), ValueError, "other rules"),
        (lambda: pair().reset(options={"reset_mask": [0, 1]}), TypeError, "bools"),
        (lambda: pair().reset(options={"reset_mask": [True]}), ValueError, "shape"),
        (lambda: pair().reset(options={"reset_mask": [False] * 2}), ValueError, "at least one"),
        (lambda: gym.make_vec(KEYS_V0, autoreset_mode="same"), ValueError, "SameStep"),
        (lambda: DropsEnv(max_episode_steps=5), TypeError, "to gym.make"),
        (lambda: gym.make_vec(KEYS_V0, max_episode_steps=-2), ValueError, "max_episode_steps"),
        (lambda: begun(gym.make_vec(KEYS_V0, 2)).step([[0, 0]]), ValueError, "shape"),
        (lambda: begun(gym.make_vec(KEYS_V0, 2)).step([0.0, 1.0]), TypeError, "integers"),
    ],
)
def test_a_mistake_is_named(mistake, error, cause):
    with pytest.raises(error, match=cause):
        mistake()
