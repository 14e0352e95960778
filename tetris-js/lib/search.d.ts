import type { Board, Game, InitOptions, Move, Placement, Preset, Rules } from "./index.js";

/** Loads the bots and the solver, and the engine if it is not there yet. */
export function init(options?: InitOptions): Promise<void>;

/** A quick bot, which answers at once. */
export class Bot {
  #private;
  constructor(style?: "survivor" | "attacker", options?: { hold?: boolean });
  /** It is null if no piece can be placed. */
  choose(game: Game): Placement | null;
}

export interface Plan {
  /** The move to play now, and those that the bot means to play after it. */
  moves: Placement[];
  /** More is better. Compare it only between plans of the same length. */
  value: number;
}

/** The strong bot's thinking about a game as it is now. */
export class Search {
  #private;
  /** With no `goal` it plays for what the rules and the mode reward. */
  constructor(game: Game, options?: { goal?: "attack" | "score" | "dig" | "grade" | "sprint" | "survival" | "perfect" });
  /**
   * Thinks on for about `time` milliseconds, or tries about `nodes` more placements, which gives the same
   * result on every run. It returns the best move so far, or null if no piece can be placed.
   */
  think(budget: { time: number } | { nodes: number }): Placement | null;
  /** The best plan for each first move, best first. */
  readonly plans: Plan[];
  /** How many placements have been tried. */
  readonly nodes: number;
  /** Whether more thinking would change nothing. */
  readonly finished: boolean;
}

export interface Solution {
  /** In the order of play, each on the board as it is by then. */
  moves: Move[];
  /** Every piece on the board, as if no row had been cleared on the way. */
  board: Board;
}

/** Finds perfect clears of a board's lowest rows. Hold starts empty. */
export class Solver {
  #private;
  constructor(board: string | Board, options?: { rules?: Preset | Rules; height?: number; hold?: boolean });
  /** How many a solution has. */
  readonly pieces: number;
  /** A solution for one queue, such as "TIOL". */
  first(queue: string): Solution | null;
  /** Which queues of a pattern, such as "*p4", have a solution. */
  chance(pattern: string): { solved: number; total: number; failed: string[]; example: Solution | null };
  /** Every way to fill the rows that some queue of the pattern can play. */
  all(pattern: string): Solution[];
}
