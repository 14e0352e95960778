import copy
import dataclasses
import pickle
import subprocess
import sys

import gymnasium as gym
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env, data_equivalence
from pettingzoo.test import parallel_api_test, parallel_seed_test

from tetris_core import FEATURES, KEYS, PRESETS, Bot, EnvOptions, Game, Match, Rules, VersusEnv
from tetris_core._games import Options
from tetris_core.versus_v0 import parallel_env

VERSUS_V0 = "tetris_core/Versus-v0"
AGENTS = ["player_0", "player_1"]
VIEWS = [("keys", "flat"), ("keys", "heights"), ("drops", "dict"), ("drops", "afterstates")]
# Dropping the first piece in column 3 clears the board, and sends ten rows.
LOADED = {"board": "GGG....GGG", "queue": "IOOOOOOO"}


def both(first, second):
    return dict(zip(AGENTS, [first, second], strict=True))


@pytest.mark.parametrize("rules", PRESETS)
@pytest.mark.parametrize(("actions", "observation"), VIEWS)
def test_each_library_accepts_its_environment(rules, actions, observation):
    options = {"rules": rules, "actions": actions, "observation": observation}
    check_env(gym.make(VERSUS_V0, opponent="survive", **options).unwrapped)
    parallel_api_test(parallel_env(**options), 100)
    parallel_seed_test(lambda: parallel_env(**options), 100)


def test_the_package_needs_no_pettingzoo():
    code = "import sys; sys.modules['pettingzoo'] = None; import tetris_core as t; t.VersusEnv()"
    subprocess.run([sys.executable, "-c", code], check=True)


def test_every_option_is_typed():
    assert list(EnvOptions.__annotations__) == [field.name for field in dataclasses.fields(Options)]


def test_keys_are_a_matchs_inputs_and_each_agent_sees_its_own_game_first():
    env, alone = parallel_env(actions="keys", reward="score"), gym.make("tetris_core/Keys-v0")
    env.reset(seed=5)
    match, dice = Match(Game(seed=5)), np.random.default_rng(0)
    while env.agents:
        keys, scores = dice.integers(len(KEYS), size=2), [match.game(p).score for p in (0, 1)]
        seen, rewards, terminated, _, _ = env.step(both(*keys))
        for player in np.flatnonzero(keys):
            match.input(player, KEYS[keys[player]])
        match.advance(100)
        match.advance(int(match.game(0).over or match.game(1).over))
        assert (env.match, terminated) == (match, both(match.over, match.over))
        assert rewards == both(*(match.game(p).score - scores[p] for p in (0, 1)))
        first, second = (alone.reset(options={"game": match.game(p)})[0] for p in (0, 1))
        assert data_equivalence(seen, both(np.r_[first, second], np.r_[second, first]))


def test_attack_arrives_within_its_step_and_a_win_is_rewarded():
    env = parallel_env(observation="dict", reward={"attack": 1, "won": 100, "lost": -100})
    env.reset(options={"game": Game(**LOADED)})
    seen, rewards, *_ = env.step(both(3, 0))
    assert rewards == both(10, 0)
    assert list(seen["player_0"]["status"][:, 3]) == [0, 10]
    while env.agents:
        _, rewards, terminated, truncated, infos = env.step(
            both(0, 4 - env.match.game(1).pieces % 2)
        )
    assert (rewards, terminated, truncated) == (
        both(100, -100),
        both(True, True),
        both(False, False),
    )
    assert [infos[agent]["won"] for agent in AGENTS] == [True, False]


def test_a_draw_and_a_truncation_reward_nobody():
    for limit, is_terminated in [(None, True), (3, False)]:
        env = parallel_env(max_episode_steps=limit)
        env.reset(seed=0)
        while env.agents:
            _, rewards, terminated, truncated, _ = env.step(both(4, 4))
            assert rewards == both(0, 0)
        assert (terminated["player_0"], truncated["player_0"]) == (is_terminated, not is_terminated)


@pytest.mark.parametrize("observation", ["flat", "heights", "afterstates"])
def test_an_agent_is_not_shown_holes_to_come_or_pieces_past_the_previews(observation):
    def seen(hole, hidden):
        game = Game(seed=0, queue="TSZLJI" + hidden)
        game.receive_garbage(3, hole)
        return VersusEnv(observation=observation).reset(options={"game": game})

    assert data_equivalence(seen(0, "OO"), seen(5, "IT"), exact=True)
    if observation == "afterstates":
        assert seen(5, "IT")[0][0, FEATURES.index("stack_height")] == 5


@pytest.mark.parametrize("rules", PRESETS)
def test_a_turn_of_drops_places_a_piece_on_each_side(rules):
    env = VersusEnv(rules=rules, opponent="survive", ticks=1)
    env.reset(seed=1)
    for turn in range(1, 20):
        action = env.bot_action("survive")
        assert env.action_masks()[action]
        env.step(action)
        assert [env.match.game(player).pieces for player in (0, 1)] == [turn, turn]


def test_the_opponent_of_drops_plays_its_own_moves():
    bot = Bot(nodes=300)
    env, twin = VersusEnv(opponent=bot), Match(Game(Rules(no_gravity=True), seed=2))
    env.reset(seed=2)
    for _ in range(5):
        env.step(env.bot_action("survive"))
        twin.play(1, bot.choose(twin.game(1)))
        twin.advance(200)
        assert env.match.game(1) == twin.game(1)


@pytest.mark.parametrize("actions", ["drops", "keys"])
def test_a_bot_beats_a_random_agent_and_the_match_is_a_replay(cli, tmp_path, actions):
    env = gym.make(VERSUS_V0, actions=actions, record=True)
    env.reset(seed=0), env.action_space.seed(0)
    while not (result := env.step(env.action_space.sample()))[2]:
        assert result[1] == 0
    assert (result[1], env.unwrapped.match.winner) == (-1, 1)
    assert env.step(0)[1:3] == (0, True)
    env.unwrapped.save_replay(tmp_path / "match.json")
    verified = cli("replay", "verify", tmp_path / "match.json")
    assert int(verified["checksum"], 16) == env.unwrapped.match.game(0).checksum


def test_a_recorded_match_keeps_its_attack_and_edits_through_a_pickle(cli, tmp_path):
    match = Match(Game(seed=1, **LOADED), record=True)
    match.input(0, "drop"), match.advance(5)
    with pytest.raises(ValueError, match="column"):
        match.edit(0, "garbage 1 1 garbage 1 99")
    match = pickle.loads(pickle.dumps(match))
    match.edit(0, "garbage 2 3"), match.press(0, "left"), match.advance(400)
    for player in (0, 1):
        match.play(player, match.game(player).placements()[0])
    match.save_replay(tmp_path / "match.json")
    verified = cli("replay", "verify", tmp_path / "match.json")
    assert int(verified["checksum"], 16) == match.game(0).checksum


@pytest.mark.parametrize("clone", [copy.deepcopy, lambda env: pickle.loads(pickle.dumps(env))])
def test_a_match_can_be_copied_in_mid_episode(clone):
    keys = gym.make(VERSUS_V0, actions="keys", opponent=Bot(nodes=300), reward="holes")
    for env, action in [(keys, 1), (parallel_env(record=True), both(3, 50))]:
        env.reset(seed=1), env.step(action)
        twin = clone(env)
        for _ in range(6):
            assert data_equivalence(twin.step(action), env.step(action), exact=True)
        assert data_equivalence(twin.reset(), env.reset(), exact=True)


def test_both_games_are_rendered():
    text, picture = (begun(VersusEnv(render_mode=mode)).render() for mode in ["ansi", "rgb_array"])
    assert text.count("Score 0") == 2
    assert data_equivalence(*np.hsplit(picture, 2))


def begun(env):
    env.reset(seed=0)
    return env


def test_a_wrong_action_moves_neither_side():
    env = begun(parallel_env())
    before = env.match
    with pytest.raises(ValueError, match="action must be from 0 to 79, not 80"):
        env.step(both(0, 80))
    assert env.match == before


@pytest.mark.parametrize(
    ("mistake", "error", "cause"),
    [
        (lambda: VersusEnv(opponent="expert"), ValueError, "style"),
        (lambda: VersusEnv(opponent=None), TypeError, "opponent must be"),
        (lambda: VersusEnv(oponent="attack"), TypeError, "the options are .*opponent"),
        (lambda: VersusEnv(actions="buttons"), ValueError, "'drops' or 'keys'"),
        (lambda: VersusEnv(ticks=0), ValueError, "ticks above 0"),
        (lambda: VersusEnv(mode="dig", observation="afterstates"), ValueError, "rows to come"),
        (lambda: VersusEnv().step(0), gym.error.ResetNeeded, "reset"),
        (lambda: VersusEnv().reset(options={"game": Game("nes")}), ValueError, "other rules"),
        (lambda: begun(VersusEnv()).save_replay("unused"), ValueError, "record=True"),
        (lambda: parallel_env().step(both(0, 0)), gym.error.ResetNeeded, "reset"),
        (lambda: begun(parallel_env()).step({"player_0": 0}), ValueError, "player_1"),
        (lambda: begun(parallel_env()).bot_action("attack", 0), ValueError, "agent must be"),
    ],
)
def test_a_mistake_is_named(mistake, error, cause):
    with pytest.raises(error, match=cause):
        mistake()
