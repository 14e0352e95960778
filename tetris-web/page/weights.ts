// The strong bot's weights are half of the site, so they are fetched once the title shows.

import arcade from "../../tetris-search/weights/arcade.bin";
import dig from "../../tetris-search/weights/dig.bin";
import guideline from "../../tetris-search/weights/guideline.bin";
import league from "../../tetris-search/weights/league.bin";
import nes from "../../tetris-search/weights/nes.bin";
import { type Page, setWeights } from "../target/wasm/game.js";
import { describe } from "./dom.ts";

/** In milliseconds. */
const RETRY = 5000;

async function bytes(address: string): Promise<Uint8Array> {
  const response = await fetch(address);
  if (!response.ok) throw new Error(`${address}: status ${response.status}`);
  // build.js has put the even bytes before the odd.
  const sorted = new DataView(await response.arrayBuffer());
  const odd = Math.ceil(sorted.byteLength / 2);
  return new Uint8Array(sorted.byteLength).map((_, at) => sorted.getUint8((at % 2) * odd + (at >> 1)));
}

/** It tries until it has them, and tells of the first failure. */
export async function fetchWeights(page: Page): Promise<void> {
  for (let attempt = 1; ; attempt++) {
    try {
      setWeights(...(await Promise.all([bytes(guideline), bytes(league), bytes(nes), bytes(arcade), bytes(dig)])));
      return;
    } catch (error) {
      if (attempt === 1) page.report(`hints and the expert bot have not loaded yet: ${describe(error)}`);
      await new Promise((resolve) => setTimeout(resolve, RETRY));
    }
  }
}
