// The second module, which has the code that deferred.txt lists. It works in the first one's memory.

import address from "../target/wasm/deferred.wasm";
import type { Page } from "../target/wasm/game.js";
import { describe } from "./dom.ts";

/** In milliseconds. */
const RETRY = 5000;

/** The first module's exports, until the second module has been joined to it. */
let first: WebAssembly.Exports | undefined;
const fetching = new AbortController();

export function setFirstModule(exports: object): void {
  first = exports as WebAssembly.Exports;
}

export async function compileDeferred(): Promise<WebAssembly.Module> {
  const response = await fetch(address, { signal: fetching.signal });
  if (!response.ok) throw new Error(`${address}: status ${response.status}`);
  return WebAssembly.compile(await response.arrayBuffer());
}

export async function joinDeferred(module: WebAssembly.Module): Promise<void> {
  if (first) await WebAssembly.instantiate(module, { first });
  first = undefined;
}

/** It tries until the module is there, and tells of the first failure. */
export async function fetchDeferred(page: Page): Promise<void> {
  for (let attempt = 1; first; attempt++) {
    try {
      await joinDeferred(await compileDeferred());
    } catch (error) {
      if (fetching.signal.aborted) return;
      if (attempt === 1) page.report(`a part of the game has not loaded yet: ${describe(error)}`);
      await new Promise((resolve) => setTimeout(resolve, RETRY));
    }
  }
}

/** For a player who is ahead of the download. A call in WebAssembly cannot be put off, so this blocks. */
export function waitForDeferred(): void {
  if (!first) return;
  fetching.abort();
  const request = new XMLHttpRequest();
  request.open("GET", address, false);
  // A request that blocks can give only text. In this encoding each character's low byte is the file's.
  request.overrideMimeType("text/plain; charset=x-user-defined");
  request.send();
  if (request.status !== 200) throw new Error(`${address}: status ${request.status}`);
  const bytes = Uint8Array.from(request.responseText, (character) => character.charCodeAt(0));
  new WebAssembly.Instance(new WebAssembly.Module(bytes), { first });
  first = undefined;
}
