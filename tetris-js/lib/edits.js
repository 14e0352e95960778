import * as wasm from "../wasm/engine.js";
import * as check from "./arguments.js";
import { pair } from "./output.js";
import { layOut } from "./values.js";

/** Changes what no player could, in a game or in one game of a match. */
export class Editor {
  #arena;
  #seat;

  constructor(arena, seat) {
    this.#arena = arena;
    this.#seat = seat;
  }

  #edit(call, a, b) {
    return this.#arena.change(this.#seat, call, a, b);
  }

  #size() {
    this.#arena.engine.size(this.#seat);
    return pair();
  }

  #rows(call, rows, hole) {
    return this.#edit(call, check.integer("rows", rows, 0, 255), check.integer("hole", hole, 0, this.#size()[0] - 1));
  }

  receiveGarbage(rows, hole) {
    return this.#rows(wasm.receive_garbage, rows, hole);
  }

  rise(rows, hole) {
    return this.#rows(wasm.rise, rows, hole);
  }

  setTile(x, y, tile) {
    return this.setTiles([[x, y, tile]]);
  }

  setTiles(cells) {
    const [width, height] = this.#size();
    const bytes = check.list("cells", cells, 64).flatMap((cell) => {
      const [x, y, tile] = check.list("each of cells", cell, 3, 3);
      const letter = check.tile("tile", tile).charCodeAt(0);
      return [check.integer("x", x, 0, width - 1), check.integer("y", y, 0, height - 1), letter];
    });
    return this.#edit(wasm.set_tiles, bytes);
  }

  setRule(key, value) {
    if (value === undefined) throw check.mistake("value", "a rule's value", value);
    layOut({ [check.string("key", key)]: value });
    return this.#edit(wasm.set_rule);
  }

  addPoints(points) {
    return this.#edit(wasm.add_points, check.u64("points", points));
  }

  addLines(lines) {
    return this.#edit(wasm.add_lines, check.u32("lines", lines));
  }

  setLevel(level) {
    return this.#edit(wasm.set_level, check.u32("level", level));
  }

  setPiece(piece) {
    return this.#edit(wasm.set_piece, check.piece("piece", piece));
  }

  setHold(piece) {
    return this.#edit(wasm.set_hold, piece === null ? undefined : check.piece("piece", piece));
  }

  setNext(pieces) {
    return this.#edit(wasm.set_next, check.string("pieces", pieces));
  }

  cancelGarbage(rows) {
    return this.#edit(wasm.cancel_garbage, check.u32("rows", rows));
  }

  end(ending = 0) {
    return this.#edit(wasm.end, check.u32("ending", ending));
  }

  revive() {
    return this.#edit(wasm.revive);
  }

  supply(piece) {
    return this.#edit(wasm.supply, check.piece("piece", piece));
  }

  setHandling(das, arr, sdf, options) {
    return this.#edit(wasm.set_handling, check.handling(das, arr, sdf, options));
  }
}
