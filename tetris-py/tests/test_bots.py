import _thread
import pickle
import signal
import threading

import gymnasium as gym
import numpy as np
import pytest

from tetris_core import PRESETS, Bot, Game, Rules, solve

KEYS_V0, DROPS_V0 = "tetris_core/Keys-v0", "tetris_core/Drops-v0"
QUICK = Bot(nodes=300)


@pytest.mark.parametrize(
    ("preset", "style", "options"),
    [
        ("guideline", "survive", {}),
        ("guideline", "attack", {}),
        ("classic", "strong", {}),
        ("league", "strong", {"nodes": 500}),
        ("guideline", "perfect", {"nodes": 500}),
        ("nes", "strong", {"nodes": 500, "hz": 12}),
        ("arcade", "strong", {"nodes": 500, "hz": 15}),
        ("nes", "survive", {"hz": 12}),
        ("arcade", "attack", {"hz": 15}),
    ],
)
def test_a_bot_plays_the_same_game_as_the_command(cli, preset, style, options):
    flags = [word for key, value in options.items() for word in (f"--{key}", value)]
    printed = cli("bot", "--preset", preset, "--seed", 3, "--pieces", 12, "--style", style, *flags)
    game, bot = Game(preset, seed=3), Bot(style, **options)
    for _ in range(12):
        assert [event["kind"] for event in bot.play(game)].count("locked") == 1
    assert game.checksum == int(printed["checksum"], 16)


def test_plans_rank_every_first_move_and_can_be_played():
    game = Game(seed=1)
    plans = QUICK.plans(game)
    assert len(plans) == len(game.placements())
    assert {plan.first for plan in plans} == set(game.placements())
    assert plans[0].first == plans[0].moves[0] == QUICK.choose(game)
    assert plans[0].value >= plans[-1].value
    assert pickle.loads(pickle.dumps((QUICK, plans))) == (QUICK, QUICK.plans(game))
    for move in plans[0].moves:
        game.play(move)
    assert game.pieces == len(plans[0].moves) > 1


def test_a_bot_can_think_for_a_time():
    game = Game(seed=1)
    assert Bot(time=1).choose(game) in game.placements()


def test_there_is_no_move_between_pieces_or_after_the_game():
    waiting, over = Game("arcade", seed=1), Game(seed=1)
    over.end()
    for game in [waiting, over]:
        assert (QUICK.choose(game), QUICK.plans(game), Bot("attack").choose(game)) == (
            None,
            [],
            None,
        )
    assert QUICK.play(over) == []


def test_a_piece_that_cannot_be_placed_ends_the_bots_game():
    game = Game("nes", seed=1, board="GGGGGGGGG.\n" * 20)
    Bot("survive", hz=10).play(game)
    assert game.reason == "block_out"


def test_a_pace_takes_time_and_cannot_reach_everything():
    game = Game(seed=1, level=20, board="..G.......", queue="O")
    beyond = next(placement for placement in game.placements() if placement.column == 0)
    with pytest.raises(ValueError, match="12 Hz cannot reach"):
        game.play(beyond, hz=12)
    game.play(Bot("survive", hz=12).choose(game), hz=12)
    assert (game.pieces, game.tick > 0) == (1, True)


def ask_a_vector(bot):
    envs = gym.make_vec(DROPS_V0, 2)
    envs.reset(seed=0)
    envs.bot_actions(bot)


ENDLESS = Bot(time=10**9)


@pytest.mark.parametrize(
    "work",
    [
        lambda: ENDLESS.choose(Game(Rules(previews=8))),
        lambda: Bot(nodes=2**60).plans(Game(Rules(previews=8))),
        lambda: ask_a_vector(ENDLESS),
        lambda: solve("*p7", "XXXX______\n" * 4, minimal=True, budget=10**9),
    ],
    ids=["choose", "plans", "vector", "solve"],
)
def test_another_thread_runs_during_long_work_and_its_ctrl_c_ends_it(work):
    # A script's background jobs ignore this signal, and Python then has no handler for it.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    threading.Timer(0.1, _thread.interrupt_main).start()
    with pytest.raises(KeyboardInterrupt):
        work()


@pytest.mark.parametrize("name", [KEYS_V0, DROPS_V0])
@pytest.mark.parametrize("rules", PRESETS)
def test_a_bots_actions_clear_rows(name, rules):
    env = gym.make(name, rules=rules).unwrapped
    _, info = env.reset(seed=1)
    while info["pieces"] < 25:
        _, _, terminated, _, info = env.step(env.bot_action("survive"))
        assert not terminated
        assert not info.get("was_masked")
    assert info["lines"] >= 5


@pytest.mark.parametrize(
    ("rules", "bot", "seed"),
    [("guideline", QUICK, 1), ("league", QUICK, 1), ("guideline", "attack", 2)],
    ids=str,
)
def test_a_teacher_of_drops_builds_nothing_that_needs_a_tuck(rules, bot, seed):
    env = gym.make(DROPS_V0, rules=rules, reward="attack").unwrapped
    env.reset(seed=seed)
    steps = [env.step(env.bot_action(bot)) for _ in range(210)]
    assert not env.game.over
    assert sum(reward for _, reward, *_ in steps) > 50


def test_keys_play_the_bots_own_moves_with_their_spins():
    env, spins = gym.make(KEYS_V0, rules=Rules(no_gravity=True), ticks=0).unwrapped, 0
    env.reset(seed=2)
    for pieces in range(1, 31):
        game = env.game
        spins += (move := QUICK.choose(game)).spin != "none"
        game.play(move)
        while env.step(env.bot_action(QUICK))[4]["pieces"] < pieces:
            pass
        assert (env.game.board == game.board).all()
        assert env.game.back_to_back == game.back_to_back
    assert spins > 0


@pytest.mark.parametrize("bot", ["survive", "attack", QUICK], ids=str)
def test_a_teacher_of_drops_takes_the_best_drop_and_not_the_drop_nearest_to_a_tuck(bot):
    game = Game(seed=0, board="GG........\n" + "....GGGGGG\n" * 2, queue="O")
    assert (Bot(bot) if isinstance(bot, str) else bot).choose(game).column in (0, 2)
    env = gym.make(DROPS_V0).unwrapped
    _, info = env.reset(options={"game": game})
    action = env.bot_action(bot)
    assert info["action_mask"][action]
    assert action > 1


@pytest.mark.parametrize("name", [KEYS_V0, DROPS_V0])
def test_a_vectors_teacher_answers_as_each_games_does(name):
    envs, singles = gym.make_vec(name, 3, threads=2), gym.make_vec(name, 3, "sync")
    envs.reset(seed=4), singles.reset(seed=4)
    for step in range(12):
        bot = QUICK if step < 9 else "survive"
        actions = envs.bot_actions(bot)
        assert tuple(actions) == singles.call("bot_action", bot)
        # The teacher must also follow an agent that strays.
        actions = np.where(step % 4 == 3, 1, actions)
        envs.step(actions), singles.step(actions)


@pytest.mark.parametrize(
    ("mistake", "error", "cause"),
    [
        (lambda: Bot("strnog"), ValueError, "did you mean `strong`"),
        (lambda: Bot(nodes=1, time=1), ValueError, "not both"),
        (lambda: Bot(time=0.5), TypeError, "milliseconds"),
        (lambda: Bot(hz=0), ValueError, "hz must be from 1 to 1000"),
        (lambda: Bot("attack", nodes=5), ValueError, "strong or perfect"),
        (lambda: Bot("survive").plans(Game()), ValueError, "strong or perfect"),
        (lambda: gym.make(KEYS_V0).unwrapped.bot_action(Bot(hz=5)), ValueError, "sets the pace"),
        (lambda: gym.make(KEYS_V0).unwrapped.bot_action(3), TypeError, "a Bot or a style"),
    ],
)
def test_a_mistake_is_named(mistake, error, cause):
    with pytest.raises(error, match=cause):
        mistake()
