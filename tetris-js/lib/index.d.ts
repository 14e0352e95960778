export type Piece = "I" | "J" | "L" | "O" | "S" | "T" | "Z";
export type Action = "left" | "right" | "cw" | "ccw" | "flip" | "down" | "drop" | "hold";
export type Preset = "classic" | "swing" | "guideline" | "nes" | "arcade" | "league";
export type Mode = "endless" | "sprint" | "ultra" | "marathon" | "dig" | "zen";
export type Spin = "none" | "mini" | "full";
export type Player = 0 | 1;
export type Loss = "block_out" | "lock_out" | "top_out" | "garbage_out";
export type Reason = Loss | "goal_reached" | "time_up" | "last_level" | "queue_empty" | "ended" | "unattended";

/** From the bottom left. */
export type Cell = [x: number, y: number];
export type Cells = [Cell, Cell, Cell, Cell];

/** `board[y][x]`, floor first: 0 for empty, 1 to 7 for `PIECES`, 8 for garbage, and 9 to 15 for an item. */
export type Board = number[][];

/** A value in a rules file. */
export type RuleValue = number | boolean | string | readonly RuleValue[] | { readonly [key: string]: RuleValue };

/** The pieces' letters, in the order of a board's numbers. */
export const PIECES: "IJLOSTZ";

/** Later releases may add kinds and fields. */
export type GameEvent = { tick: number } & (
  | { kind: "entered"; piece: Piece; cells: Cells }
  | { kind: "shifted"; columns: number }
  | { kind: "turned"; turn: "cw" | "ccw" | "half"; kick: Cell }
  | { kind: "fell"; rows: number }
  | { kind: "soft_dropped"; rows: number }
  | { kind: "hard_dropped"; rows: number; cells: Cells }
  | { kind: "landed"; cells: Cells }
  | { kind: "frozen" }
  | { kind: "held"; piece: Piece }
  | {
      kind: "locked";
      piece: Piece;
      cells: Cells;
      lines: number;
      spin: Spin;
      /** The clears in a row before this one. */
      combo: number;
      backToBack: boolean;
      perfectClear: boolean;
      points: number;
      attack: number;
      /** The game's score, with these points. */
      score: number;
    }
  | { kind: "row_destroyed"; y: number }
  | { kind: "level_reached"; level: number }
  | { kind: "attack_sent"; rows: number }
  | { kind: "garbage_cancelled"; rows: number }
  | { kind: "garbage_incoming"; rows: number; hole: number }
  | { kind: "garbage_arrived"; rows: number; hole: number }
  | { kind: "garbage_received"; rows: number; hole: number }
  | { kind: "garbage_rose"; rows: number; hole: number }
  | { kind: "rows_rose"; rows: number; holes: number[] }
  | { kind: "tile_set"; x: number; y: number; tile: number }
  | { kind: "revived" }
  | { kind: "game_over"; reason: Reason }
);
export type MatchEvent = GameEvent & { player: Player };
export type EventKind = GameEvent["kind"];

/** A piece and where it is to lock. With no `spin` or `hold`, the first way to get there is taken. */
export interface Move {
  piece: Piece;
  cells: Cells;
  spin?: Spin;
  /** Whether hold is pressed first. */
  hold?: boolean;
}

/** A place where a piece can rest. */
export interface Placement extends Required<Move> {
  /** How it is turned, from 0 to 3. Of states that cover the same cells, it is the first. */
  state: number;
  /** The column of its leftmost cell. */
  column: number;
}

/** Each is off unless it is given, and a game's `handling` has only those that are on. */
export interface HandlingOptions {
  /** The milliseconds for which a shift that is held against a wall waits after a turn, a hold or a lock. */
  dcd?: number;
  /** The least gravity that `sdf` multiplies, in rows a second. */
  softDropFloor?: number;
  /** Whether a held shift stays charged while the other direction is tapped. */
  keepCharge?: boolean;
}

/** How held buttons repeat. */
export interface Handling extends HandlingOptions {
  /** The milliseconds before a shift repeats. */
  das: number;
  /** The milliseconds between repeats. */
  arr: number;
  /** How many times as fast as gravity a soft drop is, or null for instant. */
  sdf: number | null;
}

export type Source = string | URL | Response | BufferSource | WebAssembly.Module;

export interface InitOptions {
  /** Also load what reads and writes saves, replays and rules files. */
  files?: boolean;
  /** Where a module is, if it is not beside the script. */
  locate?: (name: "engine" | "files" | "search") => Source | undefined | Promise<Source | undefined>;
}

/** Loads the engine. Await it before anything else. A later call loads only what is still missing. */
export function init(options?: InitOptions): Promise<void>;

/** A complete, valid set of rules. */
export class Rules {
  #private;
  /** A preset, with changes. Their keys are those of a rules file, as `lockDelay` or `lock_delay`. */
  constructor(base?: Preset, changes?: { readonly [key: string]: RuleValue | undefined });
  /** Reads the text of a rules file. It needs `files`. */
  static fromToml(text: string): Rules;
  /** The text of a rules file with every key. It needs `files`. */
  toToml(): string;
  /** A rule's value, as the constructor and `setRule` take it. It needs `files`. */
  get(key: string): RuleValue;
  /** A piece's cells in its first state, from (0, 0), for drawing hold and the previews. */
  shape(piece: Piece): Cells;
  /** The preset that these rules equal. */
  readonly preset: Preset | null;
  readonly width: number;
  /** The number of rows, hidden ones included. */
  readonly height: number;
  readonly visibleHeight: number;
  readonly previews: number;
  readonly hold: boolean;
  readonly ticksPerSecond: number;
}

export interface GameOptions {
  /** With none, a fresh one is drawn. */
  seed?: number | bigint;
  mode?: Mode;
  /** The lines of a sprint, marathon or dig. */
  goal?: number;
  level?: number;
  /** Rows of text from the top down, a fumen, or another game's `board`. */
  board?: string | Board;
  /** The only pieces to play, such as "TIOL". */
  queue?: string;
  hold?: Piece | null;
  handling?: Handling;
  /** Whether to keep a replay. */
  record?: boolean;
}

export interface AdvanceOptions {
  /** Time stops at the end of the first tick that has such an event. */
  until?: EventKind | readonly EventKind[];
}

/** Changes what no player could. An edit that is not valid throws, and changes nothing. */
declare class Editor<Event> {
  #private;
  /** Garbage arrives. It rises at the next lock that clears nothing, unless attack has cancelled it. */
  receiveGarbage(rows: number, hole: number): Event[];
  /** Takes back rows of waiting garbage, oldest first. */
  cancelGarbage(rows: number): Event[];
  /** Garbage rises at once. */
  rise(rows: number, hole: number): Event[];
  /** `tile` is one of the numbers that a board holds. */
  setTile(x: number, y: number, tile: number): Event[];
  /** Sets up to 64 cells. Rows are judged only after the last. */
  setTiles(cells: readonly (readonly [x: number, y: number, tile: number])[]): Event[];
  /** Changes a rule from now on. One that cannot change in play, such as the width, is refused. */
  setRule(key: string, value: RuleValue): Event[];
  addPoints(points: number | bigint): Event[];
  /** They count towards the level and the goal. */
  addLines(lines: number): Event[];
  setLevel(level: number): Event[];
  /** Replaces the piece in play. */
  setPiece(piece: Piece): Event[];
  setHold(piece: Piece | null): Event[];
  /** Sets up to 32 next pieces, as in "SZ". */
  setNext(pieces: string): Event[];
  /** Adds a piece to the end of the `queue` that the game was given. */
  supply(piece: Piece): Event[];
  setHandling(das: number, arr: number, sdf: number | null, options?: HandlingOptions): Event[];
  /** Ends the game. The number is your own, and `ending` gives it back. */
  end(ending?: number): Event[];
  /** Goes on after a loss. The game resumes between pieces, so edits can make room before the next tick. */
  revive(): Event[];
}
export type { Editor };

/** One game. Each method that changes it returns the events that it caused. Nothing needs to be freed. */
export class Game extends Editor<GameEvent> {
  constructor(rules?: Preset | Rules, options?: GameOptions);
  /** Goes on from the text of a save, and records. It needs `files`. */
  static load(text: string): Game;

  /** One action now. A move that the game refuses, as at a wall, gives no events. */
  input(action: Action): GameEvent[];
  /** The button stays down, and repeats as time passes, until it is released. */
  press(action: Action): GameEvent[];
  release(action: Action): GameEvent[];
  /** One step of gravity, with no time passing: the piece falls a row, or locks. */
  step(): GameEvent[];
  /** Lets a whole number of ticks pass. One long call gives the same game as many short ones. */
  advance(ticks: number | bigint, options?: AdvanceOptions): GameEvent[];
  /** Every place that the piece can reach, with those after hold last. `straight` leaves out any under a filled cell. */
  placements(options?: { hold?: boolean; straight?: boolean }): Placement[];
  /** Steers the piece there and locks it. Unless `wait` is false, it then waits for the next piece. */
  play(move: Move, options?: { wait?: boolean }): GameEvent[];

  /** An independent game in the same state, which will get the same pieces. */
  copy(): Game;
  /** The text of a save. It needs `files`. */
  save(): string;
  /** The text of a replay. It needs `files` and `record`. */
  saveReplay(): string;
  /** Takes back the last piece that locked. It needs `files` and `record`. */
  undo(): void;

  /** Those in force, after any stages and edits. */
  readonly rules: Rules;
  readonly seed: bigint;
  /** Sixteen hexadecimal digits that differ, all but certainly, between any two states. */
  readonly checksum: string;
  readonly mode: Mode;
  readonly goal: number | null;
  readonly handling: Handling;
  readonly score: number;
  readonly lines: number;
  readonly level: number;
  /** How many have locked. */
  readonly pieces: number;
  readonly tick: number;
  /** It is 0 unless the game is between pieces. */
  readonly ticksUntilEntry: number;
  readonly over: boolean;
  readonly reason: Reason | null;
  /** The number that was given to `end`. */
  readonly ending: number | null;
  /** A new array of the stack, with the hidden rows and without the piece in play. */
  readonly board: Board;
  /** The piece in play. */
  readonly piece: Piece | null;
  readonly cells: Cells | null;
  /** Where a drop would put it. */
  readonly ghost: Cells | null;
  readonly hold: Piece | null;
  readonly canHold: boolean;
  /** The letters of the previews. */
  readonly next: string;
  /** How many locks in a row have cleared rows. */
  readonly combo: number;
  /** Whether four rows or a spin clear would be back-to-back now. */
  readonly backToBack: boolean;
  /** How many rows wait. */
  readonly garbage: number;
  /** The garbage that waits, oldest first. */
  readonly garbageBatches: { rows: number; hole: number; ticksLeft: number }[];
}

/** Two games on one clock. Attack arrives, and the winner is decided, on the next tick. */
export class Match {
  #private;
  /** Each player starts from a copy of `game`, unless `other` is given for player 1. */
  constructor(game: Game, other?: Game, options?: { record?: boolean });
  /** Goes on from the text of a match's save, and records. It needs `files`. */
  static load(text: string): Match;
  /** A copy of a player's game. Changing it does not change the match. */
  game(player: Player): Game;
  /** The edits of a player's game, as in `match.edit(1).rise(2, 0)`. */
  edit(player: Player): Editor<MatchEvent>;
  input(player: Player, action: Action): MatchEvent[];
  press(player: Player, action: Action): MatchEvent[];
  release(player: Player, action: Action): MatchEvent[];
  step(player: Player): MatchEvent[];
  /** No time passes. */
  play(player: Player, move: Move): MatchEvent[];
  advance(ticks: number | bigint, options?: AdvanceOptions): MatchEvent[];
  copy(): Match;
  /** It needs `files` and `record`. */
  save(): string;
  /** It needs `files` and `record`. */
  saveReplay(): string;
  readonly over: boolean;
  /** It is null while the match goes on, and after a draw. */
  readonly winner: Player | null;
  readonly checksum: string;
}

/** A replay file, of a game or of a match. It needs `files`. */
export class Replay {
  #private;
  constructor(text: string);
  /** The first player's game as it ends. It throws unless every side plays as it was recorded. */
  verify(): Game;
  /** The game after every input of that tick. */
  atTick(tick: number | bigint, player?: Player): Game;
  /** The game when that many pieces have locked. */
  atPiece(pieces: number, player?: Player): Game;
  /** A page for each lock. */
  toFumen(player?: Player): string;
  readonly players: 1 | 2;
  readonly lastTick: number;
}

/** One player's game of one round. */
export interface ImportedGame {
  /** Counted from 1. */
  round: number;
  player: string;
  won: boolean;
  pieces: number;
  lines: number;
  attack: number;
  /** Each result that is not the one that the file stores. It is empty if the import is exact. */
  differences: string[];
  /** The text of a replay file, for `new Replay` or the games. */
  replay: string;
}

/** Plays each game of a .ttr or .ttrm file of TETR.IO's, in the file's order. It needs `files`. */
export function importTetrio(text: string): ImportedGame[];

export interface FumenPage {
  /** The rows up to the highest that is not empty. */
  board: Board;
  piece: Piece | null;
  cells: Cells | null;
  /** Whether the piece locks before the next page. */
  locks: boolean;
  comment: string;
}

/** Reads rows of text, or a fumen with the hold and first pieces of its quiz. */
export function parseBoard(text: string): { board: Board; hold: Piece | null; queue: string };
export function decodeFumen(text: string): FumenPage[];
export function encodeFumen(
  pages: readonly { board: string | Board; piece?: Piece | null; cells?: Cells | null; comment?: string }[],
): string;
