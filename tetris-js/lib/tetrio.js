import * as check from "./arguments.js";
import { files } from "./engine.js";
import { flag, list, take } from "./output.js";

export function importTetrio(text) {
  files().import_tetrio(check.string("text", text, check.LARGE));
  return list(() => ({
    round: take(),
    player: take(),
    won: flag(),
    pieces: take(),
    lines: take(),
    attack: take(),
    differences: list(take),
    replay: take(),
  }));
}
