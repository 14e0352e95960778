// Serves the built site from a folder of a host, and opens it in Chromium.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { cp, mkdtemp, readFile, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import path from "node:path";
import { after } from "node:test";
import { fileURLToPath } from "node:url";

import { chromium } from "playwright-core";

import { serve } from "../serve.js";

/** @typedef {import("playwright-core").Page} Page */
/** @typedef {import("node:test").TestContext} Test */

export const SITE = fileURLToPath(new URL("../../target/web/site", import.meta.url));
export const UPRIGHT = { viewport: { width: 390, height: 750 }, deviceScaleFactor: 2, hasTouch: true, isMobile: true };
export const SIDEWAYS = { ...UPRIGHT, viewport: { width: 800, height: 360 } };

export const scratch = await mkdtemp(path.join(tmpdir(), "tetris-web-"));
await cp(SITE, `${scratch}/some/folder`, { recursive: true });
const host = await serve(scratch, 0);
export const address = `${host.url}some/folder/`;
const browser = await chromium.launch({ executablePath: process.env.CHROMIUM });

after(async () => {
  await browser.close();
  host.server.close();
  await rm(scratch, { recursive: true });
});

/** @param {string[]} words */
export function cli(...words) {
  return execFileSync(process.env.TETRIS_CLI ?? "tetris-cli", [...words, "--data-dir", `${scratch}/data`], {
    encoding: "utf8",
  });
}

/**
 * Gives a page a clock that a busy machine cannot make jump, since the game pauses at a jump. Each press
 * also takes time on it, so that a test plays no faster than a ranked game allows.
 */
function steadyClock() {
  const request = requestAnimationFrame.bind(window);
  let [now, real] = [0, 0];
  // A search reads the clock until its time is up.
  performance.now = () => (now += 0.1);
  Object.defineProperty(Event.prototype, "timeStamp", { get: () => now });
  for (const type of ["keydown", "pointerdown"]) addEventListener(type, () => (now += 20), true);
  window.requestAnimationFrame = (callback) =>
    request((time) => {
      [now, real] = [now + Math.min(time - real, 34), time];
      callback(now);
    });
}

/**
 * A new player's browser. The test fails if a page of it throws, or asks anything of another site.
 * @param {Test} test @param {import("playwright-core").BrowserContextOptions} [options]
 */
export async function newBrowser(test, options) {
  const context = await browser.newContext({
    viewport: { width: 800, height: 600 },
    serviceWorkers: "block",
    ...options,
  });
  context.setDefaultTimeout(60_000);
  await context.addInitScript(steadyClock);
  /** @type {string[]} */
  const faults = [];
  context.on("weberror", (error) => faults.push(String(error.error().stack)));
  context.on("request", (request) => {
    if (!/^(blob:)?http:\/\/localhost:/.test(request.url())) faults.push(request.url());
  });
  test.after(async () => {
    await context.close();
    assert.deepEqual(faults, []);
  });
  return context;
}

/** @param {import("playwright-core").BrowserContext} context */
export async function open(context, link = "") {
  const page = await context.newPage();
  await page.goto(address + link);
  await says(page, /./);
  return page;
}

/** Waits until a screen reader would say this. @param {Page} page @param {RegExp} text */
export async function says(page, text, selector = "#words") {
  await page
    .locator(selector, { hasText: text })
    .waitFor({ state: "attached" })
    .catch(async () => {
      assert.fail(`expected ${String(text)} in ${JSON.stringify(await page.locator("p").allTextContents())}`);
    });
}

/** @param {Page} page @param {RegExp} text */
export function notices(page, text) {
  return says(page, text, "#notice");
}

/** @param {Page} page @param {string} names */
export async function keys(page, names) {
  for (const name of names.split(" ")) await page.keyboard.press(name);
}

/** @param {Page} page @param {string} name */
export function tap(page, name) {
  return page.getByRole("button", { name, exact: true }).tap();
}

/** Goes down a menu to a row, and opens it. @param {Page} page @param {string} label */
export async function choose(page, label) {
  for (let tries = 0; tries < 20; tries++) {
    await page.evaluate(() => new Promise(requestAnimationFrame));
    if ((await page.textContent("#words"))?.split("\n")[2]?.startsWith(label)) return keys(page, "Enter");
    await keys(page, "ArrowDown");
  }
  assert.fail(`there is no row ${label}`);
}

/** Returns where the file is. @param {Page} page @param {() => Promise<void>} ask */
export async function download(page, ask = () => keys(page, "d")) {
  const [file] = await Promise.all([page.waitForEvent("download"), ask()]);
  const saved = path.join(scratch, file.suggestedFilename());
  await file.saveAs(saved);
  return saved;
}

/** @typedef {{ board: string[], lines: number, seed: string, over: boolean }} State */

/** What tetris-cli finds in a save. @param {string} file */
export function stateOf(file) {
  return /** @type {State} */ (parse(cli("bot", "--load", file, "--pieces", "0", "--json")));
}

/** How many cells are filled in the game that is paused. @param {Page} page */
export async function filledCells(page) {
  const { board } = stateOf(await download(page));
  return board.join("").replaceAll(".", "").length;
}

/** @type {(text: string) => unknown} */
export const parse = JSON.parse;

/** The bot's moves in the first sprint that it plays with no soft drop, since those would depend on time. */
export async function botSprint(lines = 40, firstSeed = 1) {
  for (let seed = firstSeed; ; seed++) {
    const [file, game] = [`${scratch}/bot.json`, ["--preset", "guideline", "--mode", "sprint", "--lines", `${lines}`]];
    const end = /** @type {State} */ (
      parse(cli("bot", ...game, "--seed", `${seed}`, "--pieces", "200", "--record", file, "--json"))
    );
    const inputs = /"inputs":"(.*?)"/.exec(await readFile(file, "utf8"))?.[1] ?? "";
    if (inputs.includes("v")) continue;
    return {
      link: `?preset=guideline&mode=sprint&lines=${lines}&seed=${seed}`,
      moves: Array.from(inputs, moveOf),
      end,
    };
  }
}

/** A replay's sign as a key and a button. @param {string} sign */
function moveOf(sign) {
  const move = {
    "<": { key: "ArrowLeft", action: "left" },
    ">": { key: "ArrowRight", action: "right" },
    ")": { key: "x", action: "rotate_cw" },
    "(": { key: "z", action: "rotate_ccw" },
    "!": { key: "Space", action: "hard_drop" },
  }[sign];
  return move ?? assert.fail(`the bot played ${sign}`);
}

/**
 * Strikes keys together, so that a busy machine cannot hold one down until it repeats.
 * @param {Page} page @param {{ key: string }[]} moves
 */
export async function play(page, moves) {
  for (const { key } of moves) await Promise.all([page.keyboard.down(key), page.keyboard.up(key)]);
}

/** The text of each stored file whose path has this in it. @param {Page} page @param {string} part */
export function stored(page, part) {
  return page.evaluate(
    (it) =>
      Object.keys(localStorage)
        .filter((key) => key.includes(it))
        .map((key) => localStorage.getItem(key) ?? ""),
    part,
  );
}
