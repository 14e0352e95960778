// The second entry point: bots and the solver.

import * as glue from "../wasm/search.js";
import * as check from "./arguments.js";
import { Cache } from "./cache.js";
import { arenaOf } from "./game.js";
import { load } from "./init.js";
import { Module } from "./module.js";
import { board, cells, flag, list, optional, piece, placement, take } from "./output.js";
import { rulesState } from "./rules.js";
import { rulesSlot } from "./slot.js";

const url = () => new URL("./search_bg.wasm", import.meta.url);
const search = new Module("search", glue, url, 'the init() of "tetris-core/search"');

export const init = (options) => load(options, search);

export class Bot {
  #attacks;
  #hold;

  constructor(style = "survivor", options = undefined) {
    const { hold = true } = check.options(options, ["hold"]);
    this.#attacks = check.choice("style", style, ["survivor", "attacker"]) === 1;
    this.#hold = check.boolean("hold", hold);
  }

  choose(game) {
    arenaOf("game", game).send(search).choose(this.#attacks, this.#hold);
    return optional(placement);
  }
}

/** Each may take 80 MB. */
const searches = new Cache(4);

const GOALS = ["attack", "score", "dig", "grade", "sprint", "survival", "perfect"];

export class Search {
  #game;
  #goal;
  #nodes = 0;
  #finished = false;
  #plans = [];

  constructor(game, options = undefined) {
    this.#goal = check.ifGiven(check.choice, "goal", check.options(options, ["goal"]).goal, GOALS);
    this.#game = arenaOf("game", game).copy();
  }

  think(budget) {
    const { time, nodes } = check.options(budget, ["time", "nodes"], "budget");
    if ((time === undefined) === (nodes === undefined)) {
      throw new TypeError("budget must have either time, in milliseconds, or nodes");
    }
    if (time !== undefined && !(Number.isFinite(time) && time >= 0)) {
      throw check.mistake("time", "a number of milliseconds, from 0 up", time);
    }
    const amount = time ?? check.integer("nodes", nodes);
    const place = searches.place(this, (place) => this.#game.send(search).open_search(place, this.#goal));
    search.call().think(place, amount, time !== undefined);
    this.#nodes = take();
    this.#finished = flag();
    this.#plans = list(() => ({ moves: list(placement), value: take() }));
    return this.#plans[0]?.moves[0] ?? null;
  }

  get plans() {
    return this.#plans;
  }

  get nodes() {
    return this.#nodes;
  }

  get finished() {
    return this.#finished;
  }
}

const solution = () => ({ moves: list(() => ({ piece: piece(), cells: cells() })), board: board() });

export class Solver {
  #rules;
  #problem;
  #pieces;

  constructor(board, options = undefined) {
    const { rules, height, hold } = check.options(options, ["rules", "height", "hold"]);
    this.#rules = rulesState(rules);
    this.#problem = [
      check.board("board", board),
      check.ifGiven(check.integer, "height", height, 1, 255),
      check.ifGiven(check.boolean, "hold", hold),
    ];
    this.#ask("pieces", "");
    this.#pieces = take();
  }

  #ask(question, queues) {
    rulesSlot.send(this.#rules, search).solve(question, queues, ...this.#problem);
  }

  get pieces() {
    return this.#pieces;
  }

  first(queue) {
    this.#ask("first", check.string("queue", queue));
    return list(solution)[0] ?? null;
  }

  chance(pattern) {
    this.#ask("chance", check.string("pattern", pattern));
    return { solved: take(), total: take(), failed: list(take), example: list(solution)[0] ?? null };
  }

  all(pattern) {
    this.#ask("all", check.string("pattern", pattern));
    return list(solution);
  }
}
