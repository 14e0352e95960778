// Checks arguments, with errors that name them. WebAssembly is given nothing that has not passed here.

import { engine } from "./engine.js";
import { PIECES, SPINS, list as takeList, take } from "./output.js";

/** The games' limits in MiB: for rules and boards, and for saves and replays. */
export const [SMALL, LARGE] = [1, 64];

export function shown(value) {
  if (typeof value === "string") return JSON.stringify(value.length > 40 ? `${value.slice(0, 40)}…` : value);
  if (typeof value === "function") return "a function";
  if (Array.isArray(value)) return `an array of ${value.length}`;
  return value && typeof value === "object" ? "an object" : String(value);
}

export const mistake = (name, wanted, value, Kind = TypeError) =>
  new Kind(`${name} must be ${wanted}, not ${shown(value)}`);

export function integer(name, value, least = 0, most = Number.MAX_SAFE_INTEGER) {
  const isWhole = Number.isInteger(value) || typeof value === "bigint";
  if (isWhole && value >= least && value <= most) return Number(value);
  throw mistake(name, `a whole number from ${least} to ${most}`, value, isWhole ? RangeError : TypeError);
}

export const u32 = (name, value, least = 0) => integer(name, value, least, 2 ** 32 - 1);

/** A larger number than the safe ones has lost digits already. */
export function u64(name, value) {
  if (typeof value === "bigint" && value === BigInt.asUintN(64, value)) return value;
  if (Number.isSafeInteger(value) && value >= 0) return BigInt(value);
  const Kind = typeof value === "bigint" || Number.isInteger(value) ? RangeError : TypeError;
  throw mistake(name, "a whole number from 0 to 2^53 - 1, or a BigInt from 0 to 2^64 - 1", value, Kind);
}

export function boolean(name, value) {
  if (typeof value !== "boolean") throw mistake(name, "true or false", value);
  return value;
}

export function string(name, value, mebibytes = SMALL) {
  if (typeof value !== "string") throw mistake(name, "a string", value);
  if (value.length > mebibytes << 20) throw new RangeError(`${name} is larger than the limit of ${mebibytes} MiB`);
  return value;
}

/** A copy of an array, with any gaps as `undefined`. */
export function list(name, value, most, least = 0) {
  const isList = Array.isArray(value) || ArrayBuffer.isView(value);
  if (isList && value.length >= least && value.length <= most) return Array.from(value);
  throw mistake(name, `an array of ${least === most ? "" : "up to "}${most}`, value);
}

/** Checks a value unless it is left out. */
export const ifGiven = (check, name, value, ...rest) => (value === undefined ? value : check(name, value, ...rest));

export const isRecord = (value) => Object.prototype.toString.call(value) === "[object Object]";

export function record(name, value) {
  if (!isRecord(value)) throw mistake(name, "an object", value);
  return value;
}

/** Says which known words have most of an unknown one's letters, or lists them if they are few. */
export function unknown(kind, word, known) {
  const typed = word.slice(0, 40).toLowerCase();
  const shared = (name) => [...name.toLowerCase()].filter((letter) => typed.includes(letter)).length;
  const isNear = (name) => shared(name) >= 0.8 * Math.max(name.length, typed.length);
  const advised = known.length > 12 ? known.filter(isNear) : known;
  const advice = advised.join(", ").replace(/, (\w+)$/, " or $1");
  return `unknown ${kind} ${shown(word)}${advice && `; use ${advice}`}`;
}

/** An object with no keys but the known ones, so that a misspelt one is not passed over. */
export function options(given, known, name = "options") {
  if (given === undefined) return {};
  for (const key of Object.keys(record(name, given))) {
    if (!known.includes(key)) throw new RangeError(unknown("option", key, known));
  }
  return given;
}

/** The place of a word among the known ones, in any letter case. */
export function choice(kind, word, known) {
  let index = known.indexOf(word);
  if (index < 0) index = known.indexOf(string(kind, word).trim().toLowerCase());
  if (index < 0) throw new RangeError(unknown(kind, word, known));
  return index;
}

/** In the order of the core's `Action::ALL`. */
const ACTIONS = ["left", "right", "cw", "ccw", "flip", "down", "drop", "hold"];
export const action = (word) => choice("action", word, ACTIONS);

let names;

function named(kind, word) {
  if (!names) {
    engine().names();
    names = { preset: takeList(take), mode: takeList(take) };
  }
  return choice(kind, word, names[kind]);
}

export const preset = (word) => named("preset", word);
export const mode = (word) => named("mode", word);

const LOWER_CASE = PIECES.toLowerCase();

/** Its place in `PIECES`. */
export function piece(name, value) {
  const letter = string(name, value).length === 1 ? value : "?";
  const index = Math.max(PIECES.indexOf(letter), LOWER_CASE.indexOf(letter));
  if (index < 0) throw mistake(name, `one of the letters ${PIECES}`, value, RangeError);
  return index;
}

/** As x, y, x, y and so on. */
export const cells = (value) =>
  list("cells", value, 4, 4).flatMap((cell) =>
    list("each of cells", cell, 2, 2).map((number) => integer("a cell's x or y", number, -99, 99)),
  );

/** The arguments of the engine's `play`. */
export function placement(value) {
  const given = record("placement", value);
  const spin = ifGiven(choice, "spin", given.spin, SPINS);
  return [piece("piece", given.piece), cells(given.cells), spin, ifGiven(boolean, "hold", given.hold)];
}

export const HANDLING_OPTIONS = ["dcd", "softDropFloor", "keepCharge"];

export function handling(das, arr, sdf, given) {
  const { dcd = 0, softDropFloor = 0, keepCharge = false } = options(given, HANDLING_OPTIONS);
  const factor = sdf === null || sdf === Infinity ? -1 : integer("sdf", sdf, 0, 1000);
  return [
    integer("das", das, 0, 2000),
    integer("arr", arr, 0, 2000),
    factor,
    integer("dcd", dcd, 0, 2000),
    integer("softDropFloor", softDropFloor, 0, 60),
    Number(boolean("keepCharge", keepCharge)),
  ];
}

let tileLetters;

/** The letter for one of the numbers that a board holds. */
export function tile(name, value) {
  tileLetters ??= engine().tile_letters();
  return tileLetters[integer(name, value, 0, tileLetters.length - 1)];
}

/** Text or a fumen as it is, and an array like `Game.board` drawn as text. */
export function board(name, value) {
  if (typeof value === "string") return string(name, value);
  if (!Array.isArray(value)) throw mistake(name, "a string, or an array of rows", value);
  const draw = (row) => list(`a row of ${name}`, row, 64).map((cell) => tile(`a cell of ${name}`, cell));
  const rows = list(name, value, 256).map((row) => draw(row).join(""));
  return rows.reverse().join("\n");
}
