import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { test } from "node:test";

import {
  address,
  botSprint,
  choose,
  cli,
  download,
  filledCells,
  keys,
  newBrowser,
  notices,
  open,
  play,
  says,
  scratch,
  stateOf,
  stored,
} from "./harness.js";

/** @typedef {import("./harness.js").Page} Page */

/** @param {Page} page @param {"drop" | "paste"} how @param {string} text @param {string} [name] of a file that holds the text */
function give(page, how, text, name) {
  return page.evaluate(
    (given) => {
      const data = new DataTransfer();
      if (given.name) data.items.add(new File([given.text], given.name));
      else data.setData("text/plain", given.text);
      dispatchEvent(
        given.how === "drop"
          ? new DragEvent("drop", { dataTransfer: data })
          : new ClipboardEvent("paste", { clipboardData: data }),
      );
    },
    { how, text, name },
  );
}

test("a closed tab's game and settings are there in the next", async (t) => {
  const context = await newBrowser(t);
  const first = await open(context, "?mode=zen&seed=7");
  await keys(first, "Space m ArrowLeft Space");
  await notices(first, /Sound off/);
  await Promise.all([first.waitForEvent("close"), first.close({ runBeforeUnload: true })]);
  const page = await open(context);
  await says(page, /Continue.*zen/);
  await keys(page, "Enter");
  await says(page, /Seed 7\b/);
  assert.equal(await filledCells(page), 8);
  await keys(page, "o");
  assert.match(await readFile(await download(page), "utf8"), /muted = true/);
});

test("two tabs that finish at once both keep their scores", async (t) => {
  const context = await newBrowser(t);
  const tabs = [];
  for (const firstSeed of [1, 100]) {
    const { link, moves } = await botSprint(1, firstSeed);
    tabs.push({ page: await open(context, link), moves });
  }
  await Promise.all(tabs.map(({ page, moves }) => says(page, /Playing/).then(() => play(page, moves.slice(0, -1)))));
  await Promise.all(tabs.map(({ page, moves }) => play(page, moves.slice(-1))));
  for (const { page } of tabs) {
    await says(page, /Name/);
    const count = () =>
      ["scores.json", "history.jsonl"].every(
        (name) => localStorage.getItem(`tetris/${name}`)?.match(/"checksum"/g)?.length === 2,
      );
    await page.waitForFunction(count);
  }
});

test("full storage is said, and the game plays on and can be downloaded", async (t) => {
  const page = await open(await newBrowser(t), "?mode=zen");
  await page.evaluate(() => {
    for (let size = 1 << 22, count = 0; size >= 1; count++) {
      try {
        localStorage.setItem(`filler ${count}`, "x".repeat(size));
      } catch {
        size /= 2;
      }
    }
  });
  await keys(page, "Space p v");
  await notices(page, /storage is full/);
  await keys(page, "c Space p");
  assert.equal(await filledCells(page), 8);
});

test("forbidden storage is said, and files last for the visit", async (t) => {
  const context = await newBrowser(t);
  await context.addInitScript(() => {
    Object.defineProperty(window, "localStorage", {
      get() {
        throw new DOMException("Access is denied", "SecurityError");
      },
    });
  });
  const page = await open(context, "?mode=zen");
  await notices(page, /forbids storage/);
  await keys(page, "Space p t");
  await says(page, /Continue.*zen/);
});

test("the desktop's files come in by the picker, a drop and a paste", async (t) => {
  const [save, replay] = [`${scratch}/desktop save.json`, `${scratch}/desktop replay.json`];
  cli("bot", "--preset", "league", "--seed", "5", "--pieces", "9", "--save", save, "--record", replay);
  const page = await open(await newBrowser(t));
  const [picker] = await Promise.all([page.waitForEvent("filechooser"), choose(page, "Open a file")]);
  const inUtf16 = Buffer.from(`\ufeff${await readFile(save, "utf8")}\r\n`, "utf16le");
  await picker.setFiles({ name: "save.json", mimeType: "text/plain", buffer: inUtf16 });
  await says(page, /Paused\sSeed 5/);
  assert.deepEqual(stateOf(await download(page)), stateOf(save));

  await give(page, "paste", await readFile(replay, "utf8"));
  await says(page, /Replay: league/);
  assert.equal(await readFile(await download(page), "utf8"), await readFile(replay, "utf8"));
  await give(page, "drop", "XXXX..XXXX");
  await says(page, /Playing.*zen/);
  await give(page, "drop", '{"format": "<img src=x>"', "broken.json");
  await notices(page, /broken\.json: it is damaged/);

  await give(page, "drop", cli("rules", "nes"), "mine.toml");
  await says(page, /Paused/);
  assert.equal((await stored(page, "rules/mine.toml")).length, 1);
  await give(page, "drop", 'name = "Ann"', "settings (1).toml");
  await notices(page, /now your settings/);
  await give(page, "drop", '[well]\ncolour = "red!"', "own.toml");
  await notices(page, /own\.toml: .*expected a colour/);
  await give(page, "drop", '[well]\ncolour = "#200"', "own.toml");
  await page.waitForFunction(() =>
    /name = "Ann"[^]*theme = "own"/.test(localStorage.getItem("tetris/settings.toml") ?? ""),
  );
});

test("a link carries a game, and its mistakes are named as text", async (t) => {
  const page = await open(
    await newBrowser(t),
    "?preset=League&seed=18446744073709551615&board=X........./XXXX..XXXX&utm_source=a",
  );
  await says(page, /Playing: league zen/);
  await keys(page, "p");
  const { seed, board } = stateOf(await download(page));
  assert.deepEqual([seed, board], ["18446744073709551615", ["G.........", "GGGG..GGGG"]]);
  assert.equal(page.url(), address);

  await page.goto(`${address}#fumen=v115@bhI8KeAgH`);
  await says(page, /Playing: guideline zen/);
  for (const [link, mistake] of /** @type {const} */ ([
    ["preset=leage", /unknown preset `leage`; did you mean `league`/],
    ["seed=-1", /seed `-1` is not a whole number/],
    ["mode=<img src=x>", /unknown mode `<img src=x>`/],
    ["fumen=hello", /`hello` is not a fumen/],
    ["sed=1", /unknown part `sed`/],
  ])) {
    await page.goto(`${address}#${link}`);
    await notices(page, mistake);
  }
  assert.equal(await page.locator("img").count(), 0);
});
