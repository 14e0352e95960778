import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { test } from "node:test";

import { Game, Match, Replay, Rules, decodeFumen, importTetrio, init } from "tetris-core";

import { PRESETS, cli, file, fixture, read, run } from "./common.js";

await init({ files: true });

function play(game, pieces) {
  for (let piece = 0; piece < pieces && !game.over; piece++) {
    game.advance(game.ticksUntilEntry + 3);
    const height = ({ cells }) => cells.reduce((sum, [, y]) => sum + y, 0);
    game.play(game.placements().sort((a, b) => height(a) - height(b))[0]);
  }
  return game;
}

test("tetris-cli loads our saves and verifies our replays, and we its", () => {
  for (const preset of PRESETS) {
    const game = play(new Game(preset, { seed: 9, record: true }), 12);
    game.setRule("lockDelay", 40);
    game.press("left");
    game.advance(30);
    cli(["replay", "verify", file("replay.json", game.saveReplay())]);
    const args = ["--load", file("save.json", game.save()), "--save", file("next.json"), "--record", file("all.json")];
    const { checksum } = run(args, "step wait 5");
    game.step();
    game.advance(5);
    assert.equal(game.checksum, checksum, preset);
    assert.equal(Game.load(read(file("next.json"))).checksum, checksum);
    assert.equal(new Replay(read(file("all.json"))).verify().checksum, checksum);
  }
});

test("the files of every release open", () => {
  const names = readdirSync(`${process.env.REPOSITORY}/tetris-formats/tests/fixtures`);
  const named = (start) => names.filter((name) => name.startsWith(start)).map(fixture);
  assert.ok(named("save").length >= 6);
  for (const text of named("save")) {
    const Kind = text.includes('"versus"') ? Match : Game;
    assert.throws(() => (Kind === Game ? Match : Game).load(text), new RegExp(`use ${Kind.name}.load`));
    const loaded = Kind.load(text);
    loaded.advance(100);
    assert.equal(Kind.load(loaded.save()).checksum, loaded.checksum);
    new Replay(loaded.saveReplay()).verify();
  }
  for (const text of named("replay")) assert.ok(new Replay(text).verify().pieces > 0);
  for (const text of named("rules")) {
    const rules = Rules.fromToml(text);
    assert.equal(Rules.fromToml(rules.toToml()).toToml(), rules.toToml());
  }
});

test("every rule that is read can be given back", () => {
  for (const preset of PRESETS) {
    const rules = new Rules(preset);
    const keys = Array.from(rules.toToml().split("\n[")[0].matchAll(/^(?:# )?([a-z_]+) = /gm), ([, key]) => key);
    const values = [...keys.slice(1), "pieces", "stages"].map((key) => [key, rules.get(key)]);
    assert.equal(new Rules(preset, Object.fromEntries(values)).preset, preset);
  }
  assert.deepEqual(new Rules("nes", { gravity: [7, 6] }).get("gravity"), [7, 6]);
});

test("undo takes back a piece, and a copy records apart", () => {
  const game = play(new Game("guideline", { seed: 1, record: true }), 3);
  const [copy, board] = [game.copy(), game.board];
  play(game, 1).undo();
  assert.deepEqual([game.pieces, game.board], [3, board]);
  assert.equal(new Replay(play(game, 2).saveReplay()).verify().checksum, game.checksum);
  assert.equal(new Replay(copy.saveReplay()).verify().checksum, copy.checksum);
});

test("a game that does not record can be saved", () => {
  const game = play(new Game("league", { seed: 1 }), 3);
  assert.equal(Game.load(game.save()).checksum, game.checksum);
  assert.throws(() => game.saveReplay(), /record: true/);
});

test("a save's long queue is played to its end", () => {
  const rules = file("wide.toml", 'base = "guideline"\nhold = false');
  run(["--rules", rules, "--queue", "O".repeat(150), "--save", file("queue.json")], "wait 1");
  const game = play(Game.load(read(file("queue.json"))), 90);
  game.undo();
  const resumed = play(Game.load(game.save()), 1000);
  assert.deepEqual([resumed.pieces, resumed.reason], [150, "queue_empty"]);
});

test("a match's replay verifies", () => {
  const game = new Game("league", { seed: 4, board: "XXXXXXXXX.\n".repeat(4), queue: "IOOOOOOOOOOOOOOOO" });
  const match = new Match(game, game, { record: true });
  match.play(1, { piece: "I", cells: [[9, 0], [9, 1], [9, 2], [9, 3]] });
  while (!match.over) {
    match.input(0, "drop");
    match.advance(400);
  }
  cli(["replay", "verify", file("match.json", match.saveReplay())]);
  const replay = new Replay(match.saveReplay());
  assert.deepEqual([replay.players, replay.atTick(replay.lastTick, 1).lines], [2, 4]);
  assert.equal(Match.load(match.save()).checksum, match.checksum);
});

test("many replays seek in turns", () => {
  const games = Array.from({ length: 12 }, (_, seed) => play(new Game("guideline", { seed, record: true }), 5));
  const replays = games.map((game) => new Replay(game.saveReplay()));
  for (const pieces of [4, 2]) replays.forEach((replay) => assert.equal(replay.atPiece(pieces).pieces, pieces));
  replays.forEach((replay, seed) => assert.equal(replay.atTick(replay.lastTick).checksum, games[seed].checksum));
  assert.equal(decodeFumen(replays[0].toFumen()).length, 6);
});

test("a match of TETR.IO's is imported as tetris-cli imports it", () => {
  const text = fixture("tetrio.ttrm");
  const { replay, ...third } = importTetrio(text)[2];
  assert.deepEqual(third, { round: 2, player: "bob", won: true, pieces: 3, lines: 4, attack: 5, differences: [] });
  assert.equal(new Replay(replay).verify().lines, 4);
  const { games } = JSON.parse(cli(["replay", "import", "--json", file("match.ttrm", text)]));
  assert.equal(replay, read(games[2].replay));
  const [edited] = importTetrio(text.replace('"lines": 4', '"lines": 5'));
  assert.deepEqual(edited.differences, ["lines: 4, but the file has 5"]);
  assert.throws(() => importTetrio(text.slice(0, 500)), /cut short/);
});

test("every option of the handling is kept in a save and its replay", () => {
  const game = new Game("league", { seed: 1, record: true, handling: { das: 50, arr: 0, sdf: 6, dcd: 17 } });
  assert.deepEqual(game.handling, { das: 50, arr: 0, sdf: 6, dcd: 17 });
  game.setHandling(60, 1, null, { softDropFloor: 3, keepCharge: true });
  const handling = { das: 60, arr: 1, sdf: null, softDropFloor: 3, keepCharge: true };
  assert.deepEqual(Game.load(game.save()).handling, handling);
  assert.deepEqual(new Replay(game.saveReplay()).verify().handling, handling);
});
