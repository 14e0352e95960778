// Usage: node run-wasm.mjs TESTS.wasm. Runs placements.rs, and fails unless its last test is reached.
import { readFileSync } from "node:fs";

let finished = false;
const host = {
    print(text, length) {
        console.error(Buffer.from(instance.exports.memory.buffer, text, length).toString());
    },
    finish() {
        finished = true;
    },
};
const { instance } = await WebAssembly.instantiate(readFileSync(process.argv[2]), { host });

// A failed test traps, and the exception's stack names it.
Error.stackTraceLimit = 40;
if (instance.exports.main(0, 0) !== 0 || !finished) {
    throw new Error("the tests did not run to their end");
}
