import * as wasm from "../wasm/engine.js";
import { Arena, SOLO } from "./arena.js";
import * as check from "./arguments.js";
import { Editor } from "./edits.js";
import { board, cells, flag, list, optional, piece, placement, take } from "./output.js";
import { Rules, rulesState } from "./rules.js";
import { ADOPT, gameSlot, rulesSlot } from "./slot.js";

const OPTIONS = ["seed", "mode", "goal", "level", "board", "queue", "hold", "handling", "record"];

const batch = () => ({ rows: take(), hole: take(), ticksLeft: take() });

function handling() {
  const [das, arr, sdf] = [take(), take(), take()];
  const options = Object.entries({ dcd: take(), softDropFloor: take(), keepCharge: take() === 1 });
  return { das, arr, sdf: sdf < 0 ? null : sdf, ...Object.fromEntries(options.filter(([, value]) => value)) };
}

function checkHandling(name, given) {
  const { das, arr, sdf, ...options } = check.options(given, ["das", "arr", "sdf", ...check.HANDLING_OPTIONS], name);
  return check.handling(das, arr, sdf, options);
}

function start(rules, options) {
  const state = rulesState(rules);
  // A short seed is easier to type again.
  const { seed = Math.floor(Math.random() * 2 ** 32), mode = "endless", record = false, ...given } = options;
  const setup = [
    check.u64("seed", seed),
    check.mode(mode),
    check.ifGiven(check.u32, "goal", given.goal, 1),
    check.ifGiven(check.u32, "level", given.level),
    check.ifGiven(check.board, "board", given.board) || undefined,
    check.ifGiven(check.string, "queue", given.queue),
    check.ifGiven(check.piece, "hold", given.hold ?? undefined),
    check.ifGiven(checkHandling, "handling", given.handling),
  ];
  check.boolean("record", record);
  return new Arena(gameSlot, gameSlot.fill(() => rulesSlot.use(state).start(...setup)), record);
}

export const gameFrom = (state) => new Game(ADOPT, new Arena(gameSlot, state));

/** The arena of an argument that must be a game. */
export let arenaOf;

export class Game extends Editor {
  #arena;

  static {
    arenaOf = (name, game) => {
      if (check.isRecord(game) && #arena in game) return game.#arena;
      throw check.mistake(name, "a Game", game);
    };
  }

  constructor(rules = undefined, options = undefined) {
    const arena = rules === ADOPT ? options : start(rules, check.options(options, OPTIONS));
    super(arena, SOLO);
    this.#arena = arena;
  }

  static load(text) {
    return new Game(ADOPT, new Arena(gameSlot).load(text));
  }

  save() {
    return (this.#arena.records ? this.#arena : this.#arena.copy(true)).write("save");
  }

  saveReplay() {
    return this.#arena.write("save_replay");
  }

  undo() {
    this.#arena.load(this.#arena.write("undo"));
  }

  copy() {
    return new Game(ADOPT, this.#arena.copy());
  }

  input(action) {
    wasm.input(this.#arena.begin(SOLO), check.action(action));
    return this.#arena.finish(SOLO);
  }

  press(action) {
    wasm.press(this.#arena.begin(SOLO), check.action(action));
    return this.#arena.finish(SOLO);
  }

  release(action) {
    wasm.release(this.#arena.begin(SOLO), check.action(action));
    return this.#arena.finish(SOLO);
  }

  step() {
    return this.#arena.change(SOLO, wasm.step);
  }

  advance(ticks, options) {
    return this.#arena.advance(SOLO, ticks, options);
  }

  placements(options) {
    const { hold = true, straight = false } = check.options(options, ["hold", "straight"]);
    this.#arena.engine.placements(check.boolean("hold", hold), check.boolean("straight", straight));
    return list(placement);
  }

  play(placement, options) {
    const { wait = true } = check.options(options, ["wait"]);
    check.boolean("wait", wait);
    const events = this.#arena.change(SOLO, wasm.play, ...check.placement(placement));
    return wait ? events.concat(this.#arena.change(SOLO, wasm.await_entry)) : events;
  }

  #get(name, read = take) {
    this.#arena.engine[name]();
    return optional(read);
  }

  get rules() {
    return new Rules(ADOPT, rulesSlot.fill(() => this.#arena.engine.take_rules()));
  }

  get seed() {
    return BigInt(this.#get("seed"));
  }

  get checksum() {
    return this.#get("checksum");
  }

  get mode() {
    return this.#get("mode");
  }

  get goal() {
    return this.#get("goal");
  }

  get score() {
    return this.#get("score");
  }

  get lines() {
    return this.#get("lines");
  }

  get level() {
    return this.#get("level");
  }

  get pieces() {
    return this.#get("pieces");
  }

  get tick() {
    return this.#get("tick");
  }

  get ticksUntilEntry() {
    return this.#get("ticks_until_entry");
  }

  get over() {
    return this.#get("over", flag);
  }

  get reason() {
    return this.#get("reason");
  }

  get ending() {
    return this.#get("ending");
  }

  get board() {
    return this.#get("board", board);
  }

  get piece() {
    return this.#get("piece", piece);
  }

  get cells() {
    return this.#get("cells", cells);
  }

  get ghost() {
    return this.#get("ghost", cells);
  }

  get hold() {
    return this.#get("hold", piece);
  }

  get canHold() {
    return this.#get("can_hold", flag);
  }

  get next() {
    return this.#get("next", () => list(piece).join(""));
  }

  get combo() {
    return this.#get("combo");
  }

  get backToBack() {
    return this.#get("back_to_back", flag);
  }

  get garbage() {
    return this.#get("garbage");
  }

  get garbageBatches() {
    return this.#get("garbage_batches", () => list(batch));
  }

  get handling() {
    return this.#get("handling", handling);
  }
}
