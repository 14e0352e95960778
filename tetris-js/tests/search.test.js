import assert from "node:assert/strict";
import { test } from "node:test";

import { Game } from "tetris-core";
import { Bot, Search, Solver, init } from "tetris-core/search";

import { PRESETS } from "./common.js";

await init();

test("bots clear lines under every preset", () => {
  for (const preset of PRESETS) {
    for (const style of ["survivor", "attacker"]) {
      const [game, bot] = [new Game(preset, { seed: 1 }), new Bot(style)];
      game.advance(game.ticksUntilEntry);
      while (game.pieces < 50) game.play(bot.choose(game));
      assert.ok(game.lines >= 8, `${style} under ${preset}`);
    }
  }
});

test("a search by nodes is repeatable, and one by time ends", () => {
  const game = new Game("league", { seed: 1 });
  const searches = Array.from({ length: 6 }, () => new Search(game));
  for (const search of searches) search.think({ nodes: 3000 });
  assert.deepEqual(searches[0].plans, searches[5].plans);
  const { nodes } = searches[5];
  searches[5].think({ time: 5 });
  assert.ok(searches[5].nodes > nodes && !searches[5].finished);
  game.play(searches[0].think({ time: 0 }));
  game.end();
  assert.deepEqual([new Search(game).think({ nodes: 10 }), new Bot().choose(game)], [null, null]);
});

test("a search plays for the goal that it is given", () => {
  const game = new Game("guideline", { seed: 1 });
  const turn = () => game.play(new Search(game, { goal: "perfect" }).think({ nodes: 20_000 }));
  const events = Array.from({ length: 10 }, turn).flat();
  assert.ok(events.some((event) => event.perfectClear));
  assert.throws(() => new Search(game, { goal: "win" }), /unknown goal "win"/);
});

test("the solver's counts are the known ones, and its moves clear the board", () => {
  const board = "####....##\n####...###\n####..####\n####...###";
  const solver = new Solver(board);
  const { solved, total, failed } = solver.chance("*p4");
  assert.deepEqual([solver.pieces, solved, total, failed.length], [3, 514, 840, 326]);
  assert.equal(solver.first(failed[0]), null);
  assert.equal(new Solver("######....\n######....", { height: 2 }).all("**").length, 4);
  const game = new Game("guideline", { queue: "TIOLJSZTIOL" });
  const events = new Solver(game.board).first("TIOLJSZTIOL").moves.flatMap((move) => game.play(move));
  assert.ok(events.findLast((event) => event.kind === "locked").perfectClear);
});
