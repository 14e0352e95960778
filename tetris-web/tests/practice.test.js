import assert from "node:assert/strict";
import { test } from "node:test";
import { fileURLToPath } from "node:url";

import { UPRIGHT, choose, filledCells, keys, newBrowser, notices, open, says, tap } from "./harness.js";

/** @typedef {import("./harness.js").Page} Page */

const PHONE = { ...UPRIGHT, deviceScaleFactor: 1 };

/** @param {Page} page @param {number} count */
async function frames(page, count) {
  for (let frame = 0; frame < count; frame++) await page.evaluate(() => new Promise(requestAnimationFrame));
}

/**
 * Taps until the button has gone, since the first taps after play are not taken as commands.
 * @param {Page} page @param {string} name
 */
async function tapUntilHeard(page, name) {
  const button = page.getByRole("button", { name, exact: true });
  const box = (await button.boundingBox()) ?? assert.fail(`there is no ${name}`);
  for (let taps = 0; await button.isVisible(); taps++) {
    assert.ok(taps < 30, `${name} is never heard`);
    await page.touchscreen.tap(box.x + box.width / 2, box.y + box.height / 2);
    await frames(page, 6);
  }
}

test("a lost sprint is reviewed, and its worst move is tried again", async (t) => {
  const page = await open(await newBrowser(t), "?mode=sprint&seed=1");
  await says(page, /Playing/);
  for (let drops = 0; drops < 40 && (await page.textContent("#words"))?.startsWith("Playing"); drops++) {
    await keys(page, "Space");
    await frames(page, 6);
  }
  await says(page, /Game over/);
  // The results ignore keys for a moment.
  await frames(page, 90);
  await keys(page, "r");
  await says(page, /Mistake Loss/);
  await keys(page, "Enter");
  await says(page, /Playing/);
  await keys(page, "p t");
  await says(page, /Replay/);
});

test("each drill tells a finger of a miss, and goes on", async (t) => {
  const context = await newBrowser(t, PHONE);
  const finesse = await open(context, "?drill=finesse&seed=1");
  await tap(finesse, "Hard drop");
  await says(finesse, /Wrong place Tap left Hard drop$/);
  await finesse.close();
  for (const [link, miss] of /** @type {const} */ ([
    ["perfect&level=4", /No clear is left/],
    ["opener&opener=dt&mirror=yes", /Not part of the setup/],
  ])) {
    const page = await open(context, `?seed=1&drill=${link}`);
    await tap(page, "Hard drop");
    await says(page, miss);
    await tapUntilHeard(page, "Next");
    await tap(page, "Pause");
    await says(page, /Paused/);
    await page.close();
  }
});

test("a finger paints a stroke in zen, and copies and pastes its fumen", async (t) => {
  const context = await newBrowser(t, { ...PHONE, permissions: ["clipboard-read", "clipboard-write"] });
  const page = await open(context, "?mode=zen&seed=1");
  await tap(page, "Hard drop");
  await tap(page, "Undo");
  const redo = await page.getByRole("button", { name: "Redo" }).boundingBox();
  assert.ok(redo && Math.min(redo.width, redo.height) >= 40, "Redo is too small for a finger");

  await tap(page, "Edit");
  await says(page, /Editor/);
  const session = await context.newCDPSession(page);
  await session.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: [{ x: 150, y: 300 }] });
  await session.send("Input.dispatchTouchEvent", { type: "touchMove", touchPoints: [{ x: 230, y: 300 }] });
  await session.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  await tap(page, "Copy fumen");
  await notices(page, /Fumen copied/);
  await tap(page, "Clear");
  await tap(page, "Paste fumen");
  await says(page, /Playing/);
  await keys(page, "p");
  assert.ok((await filledCells(page)) >= 4);
});

test("a match from TETR.IO opens by the picker, and its rounds play", async (t) => {
  const page = await open(await newBrowser(t));
  const [picker] = await Promise.all([page.waitForEvent("filechooser"), choose(page, "Open a file")]);
  await picker.setFiles(fileURLToPath(new URL("../../tetris-formats/tests/fixtures/tetrio.ttrm", import.meta.url)));
  await says(page, /TETR.IO match\sann 1, bob 1/);
  await keys(page, "Enter");
  await says(page, /Replay: ann Tetris/);
});
