export { decodeFumen, encodeFumen, parseBoard } from "./boards.js";
export { init } from "./init.js";
export { Game } from "./game.js";
export { Match } from "./match.js";
export { PIECES } from "./output.js";
export { Replay } from "./replay.js";
export { Rules } from "./rules.js";
export { importTetrio } from "./tetrio.js";
