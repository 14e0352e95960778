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
  return new Uint8Array(await response.arrayBuffer());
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
