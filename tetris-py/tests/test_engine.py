import copy
import pickle
import random
from pathlib import Path

import numpy as np
import pytest

from tetris_core import FEATURES, KEYS, PRESETS, Game, Match, Rules, render_picture, render_text

ROOT = Path(__file__).parents[2]
T_SLOT = "GGGG......\nGGG...GGGG\nGGGG.GGGGG"


def wander(game, seed, moves=300):
    """Gives random inputs, and returns them as a script."""
    dice, script = random.Random(seed), []
    for _ in range(moves):
        word, ticks = dice.choice(KEYS[1:]), dice.randrange(40)
        match dice.randrange(20):
            case 0:
                game.step()
                script.append("step")
            case 1:
                game.receive_garbage(1, ticks % 10)
                script.append(f"garbage 1 {ticks % 10}")
            case 2 | 3:
                game.press(word), game.advance(10 * ticks), game.release(word)
                script.append(f"buttons {word} wait {10 * ticks} buttons none")
            case _:
                game.input(word), game.advance(ticks)
                script.append(f"{word} wait {ticks}")
    return " ".join(script)


@pytest.mark.parametrize("preset", PRESETS)
@pytest.mark.parametrize("moves", [20, 300])
def test_the_same_inputs_give_the_same_game_as_in_rust(cli, preset, moves):
    game = Game(preset, seed=42)
    rust = cli("run", "--preset", preset, "--seed", 42, "-", script=wander(game, 1, moves))
    assert game.checksum == int(rust["checksum"], 16)
    assert (game.score, game.lines, game.over) == (rust["score"], rust["lines"], rust["over"])
    rows = ["".join(".IJLOSTZG"[code] for code in row) for row in game.board if row.any()]
    assert rows[::-1] == [row for row in rust["board"] if row.strip(".")]


@pytest.mark.parametrize("preset", PRESETS)
def test_placements_can_be_played_one_after_another_and_replayed(cli, tmp_path, preset):
    game = Game(preset, seed=1, record=True)
    game.advance(game.ticks_until_entry)
    for count in range(1, 9):
        placement = min(game.placements(), key=lambda placement: placement.cells[-1][1])
        locks = [event for event in game.play(placement) if event["kind"] == "locked"]
        assert ([lock["cells"] for lock in locks], game.pieces) == ([placement.cells], count)
    game.save_replay(tmp_path / "a replay")
    assert int(cli("replay", "verify", tmp_path / "a replay")["checksum"], 16) == game.checksum


@pytest.mark.parametrize("preset", PRESETS)
def test_there_is_a_placement_until_the_one_that_was_marked_lost(cli, tmp_path, preset):
    for seed in range(10):
        game, dice = Game(preset, seed=seed, record=True), random.Random(seed)
        game.advance(game.ticks_until_entry)
        while not game.over:
            after = game.afterstates()
            index = dice.randrange(len(after))
            game.play(after.placements[index])
            assert after.features[index, FEATURES.index("lost")] == game.over
    game.save_replay(tmp_path / "lost.json")
    assert int(cli("replay", "verify", tmp_path / "lost.json")["checksum"], 16) == game.checksum


def test_a_game_starts_from_another_games_board():
    game = Game(board=T_SLOT)
    for code in range(16):
        game.set_tile(code % 8, 4 + code // 8, code)
    assert (Game(board=game.board).board == game.board).all()
    assert Game(seed=1, board=Game().board).checksum == Game(seed=1).checksum


def test_afterstates_can_be_pickled():
    after = Game(seed=1).afterstates()
    twin = pickle.loads(pickle.dumps(after))
    assert twin.placements == after.placements
    assert (twin.boards == after.boards).all()
    assert (twin.features == after.features).all()


def test_holes_in_events_are_columns():
    assert [event["holes"] for event in Game().rise(1, 3)[:1]] == [(3,)]


def test_events_say_what_a_spin_did():
    game = Game(board=T_SLOT, queue="TI")
    game.receive_garbage(1, 0)
    (spin,) = [p for p in game.placements() if p.spin == "full" and p.state == 2]
    assert spin not in game.placements(straight=True)
    events = {event["kind"]: event for event in game.play(spin)}
    assert (events["locked"]["lines"], events["locked"]["attack"]) == (2, 4)
    assert (events["garbage_cancelled"]["rows"], events["attack_sent"]["rows"]) == (1, 3)
    assert events["entered"]["piece"] == game.piece == "I"
    assert game.back_to_back


def test_every_kind_of_event_has_a_name():
    game, kinds = Game("league", seed=1), set()
    for events in [game.rise(1, 0), game.set_tile(0, 5, 9), game.advance(2**64 - 1)]:
        kinds |= {event["kind"] for event in events}
    assert {"rows_rose", "tile_set", "fell", "landed", "game_over"} <= kinds
    assert "other" not in kinds
    assert (game.over, game.reason, game.placements()) == (True, "block_out", [])


@pytest.mark.parametrize(
    "clone", [copy.copy, copy.deepcopy, Game.copy, lambda game: pickle.loads(pickle.dumps(game))]
)
def test_a_copy_is_the_same_and_goes_its_own_way(cli, tmp_path, clone):
    game = Game(Rules("league", previews=2), seed=3, record=True)
    wander(game, 1, 20)
    twin, checksum = clone(game), game.checksum
    wander(twin, 2, 20)
    assert game.checksum == checksum != twin.checksum
    wander(game, 2, 20)
    assert game == twin
    twin.save_replay(tmp_path / "twin.json")
    assert int(cli("replay", "verify", tmp_path / "twin.json")["checksum"], 16) == game.checksum


def test_pickles_of_the_first_release_load():
    game, rules, placement, versus = pickle.loads((Path(__file__).parent / "1.pickle").read_bytes())
    assert (game, rules) == (Game(seed=1, record=True), Rules("nes", width=8))
    assert placement in game.placements()
    assert versus == Match(game)


def test_rules_come_from_names_keywords_and_files(tmp_path):
    narrow = Rules("Guideline", width=6, turns=["cw", "half"], pieces={"O": {"entries": [(1, 20)]}})
    path = tmp_path / "narrow"
    path.write_bytes(narrow.to_toml().replace("\n", "\r\n").encode("utf-16"))
    assert Rules.from_file(path) == Game(path).rules == pickle.loads(pickle.dumps(narrow)) == narrow
    assert (narrow.preset, Rules("nes").preset) == (None, "nes")
    assert Game(narrow, queue="O").cells[0][0] == 1
    assert Game(narrow).board.shape == (40, 6)


def test_attack_goes_to_the_other_player_and_decides_a_match():
    versus = Match(Game(seed=1, board="GGG....GGG", queue="I" * 30))
    versus.input(0, "drop")
    arrivals = [(event["player"], event["rows"]) for event in versus.advance(1)]
    assert arrivals == [(1, 10)]
    assert pickle.loads(pickle.dumps(versus)).checksum == versus.copy().checksum
    while not versus.over:
        versus.play(
            1, max(versus.game(1).placements(), key=lambda placement: placement.cells[0][1])
        )
        versus.advance(1)
    assert versus.winner == 0


def test_a_game_is_drawn_as_text_and_as_a_picture():
    game = Game(board="GG........", queue="OT")
    lines = render_text(game).splitlines()
    assert (lines[3], lines[-3], lines[-1]) == (
        "....oo....",
        "GG..::....",
        "Next T, hold -, garbage 0",
    )
    picture = render_picture(game)
    assert (picture.shape, picture.dtype) == ((416, 352, 3), np.uint8)
    game.input("left")
    assert (render_picture(game) != picture).any()


CIRCLE = []
CIRCLE.append(CIRCLE)


@pytest.mark.parametrize(
    ("mistake", "error", "cause"),
    [
        (lambda: Game("gideline"), ValueError, "did you mean `guideline`"),
        (lambda: Game("missing.toml"), FileNotFoundError, "missing.toml"),
        (lambda: Game(7), TypeError, "rules must be"),
        (lambda: Game(seed=-1), ValueError, "seed must be from 0"),
        (lambda: Game(seed=1.5), TypeError, "seed must be an integer"),
        (lambda: Game(mode="sprnt"), ValueError, "unknown mode"),
        (lambda: Game(goal=5), ValueError, "goal needs"),
        (lambda: Game(level=99), ValueError, "level"),
        (lambda: Game(board="GG"), ValueError, "board"),
        (lambda: Game(board=np.ones(10)), TypeError, "board must be"),
        (lambda: Game(board=np.full((1, 10), 16)), ValueError, "a cell of board must be"),
        (lambda: Game(board=np.eye(99, dtype=int)), ValueError, "board"),
        (lambda: Game(hold=False), TypeError, "hold must be a string"),
        (lambda: Game().input(1), TypeError, "action must be a string"),
        (lambda: Rules(base="nes", width=2**70), ValueError, "width is far out of range"),
        (lambda: Game(queue="TX"), ValueError, "queue: `X`"),
        (lambda: Game().input("\x1b[2J"), ValueError, r"^unknown action [^\x1b]*$"),
        (lambda: Game().input("harddrop"), ValueError, "a hard drop is `drop`"),
        (lambda: Game().advance(-1), ValueError, "ticks must be from 0"),
        (lambda: Game().receive_garbage(1, 10), ValueError, "hole must be from 0 to 9"),
        (lambda: Game().set_tile(0, 0, 16), ValueError, "tile must be"),
        (lambda: Game().supply("T"), ValueError, "queue"),
        (
            lambda: Game(queue="T").play(Game(queue="I").placements()[0]),
            ValueError,
            "cannot be played",
        ),
        (lambda: Game().save_replay("unwritten"), ValueError, "record=True"),
        (lambda: Rules(widht=6), ValueError, "did you mean `width`"),
        (lambda: Rules(width=99), ValueError, "width"),
        (lambda: Rules(gravity=CIRCLE), TypeError, "gravity must be"),
        (lambda: Rules.from_toml("\nwidth = 'wide'"), ValueError, "line 2"),
        (lambda: Match(Game()).input(2, "left"), ValueError, "player must be from 0 to 1"),
        (lambda: Game._load("{}"), ValueError, "damaged"),
    ],
)
def test_a_mistake_is_named(mistake, error, cause):
    with pytest.raises(error, match=cause):
        mistake()


def test_a_quiz_gives_a_game_its_hold_and_pieces(cli):
    quiz = (ROOT / "tetris-formats/tests/fixtures/fumen-quiz.txt").read_text().strip()
    game = Game("guideline", seed=1, board=quiz)
    # The quiz is [](T)IOL, and its first page locks the I.
    assert (game.hold, game.piece, game.next[0]) == ("T", "O", "L")
    same = cli("run", "-", "--preset", "guideline", "--seed", 1, "--board", quiz, script="")
    assert f"{game.checksum:016x}" == same["checksum"]
    given = Game("guideline", seed=1, board=quiz, queue="LZ")
    assert (given.hold, given.piece, given.next) == (None, "L", "Z")


def test_save_replay_replaces_another_file_only_by_force(cli, tmp_path):
    game, path = Game(seed=1, record=True), tmp_path / "new" / "game.json"
    game.save_replay(path)
    game.input("drop")
    game.save_replay(path)
    replay = path.read_bytes()
    assert cli("replay", "verify", path)["checksum"] == f"{game.checksum:016x}"
    for other in (b"notes", b'{"format": "tetris-scores", "version": 1}', b"\xff"):
        path.write_bytes(other)
        with pytest.raises(FileExistsError, match="force=True"):
            game.save_replay(path)
        assert path.read_bytes() == other
        game.save_replay(path, force=True)
        assert path.read_bytes() == replay
    for replaceable in (b"", (ROOT / "tetris-formats/tests/fixtures/save-1.json").read_bytes()):
        path.write_bytes(replaceable)
        game.save_replay(path)
        assert path.read_bytes() == replay
    assert list(path.parent.iterdir()) == [path]
