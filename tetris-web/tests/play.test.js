import assert from "node:assert/strict";
import { test } from "node:test";

import {
  SIDEWAYS,
  UPRIGHT,
  botSprint,
  choose,
  cli,
  download,
  filledCells,
  keys,
  newBrowser,
  open,
  parse,
  play,
  says,
  stateOf,
  tap,
} from "./harness.js";

/** @typedef {import("./harness.js").Page} Page */

/** @param {string} replay @param {import("./harness.js").State} end */
function assertEnds(replay, end) {
  const found = /** @type {typeof end} */ (parse(cli("replay", "verify", replay, "--json")));
  assert.deepEqual([found.over, found.lines, found.seed], [true, end.lines, end.seed]);
}

/** Taps until it is heard, since the end of a game ignores what was meant for play. @param {Page} page */
async function skipNaming(page, skip = () => keys(page, "Escape")) {
  await says(page, /Name/);
  while (await page.locator("#typing").isVisible()) {
    await page.waitForTimeout(600);
    await skip();
    await page.evaluate(() => new Promise(requestAnimationFrame));
  }
}

test("a sprint by keys survives a reload, and tetris-cli verifies its replay", async (t) => {
  const { link, moves, end } = await botSprint();
  const page = await open(await newBrowser(t), link);
  await says(page, /Playing/);
  await play(page, moves.slice(0, 150));
  await page.reload();
  await says(page, /Continue.*sprint/);
  await keys(page, "Enter");
  await says(page, /Paused/);
  await keys(page, "Enter");
  await says(page, /Playing/);
  await play(page, moves.slice(150));
  await skipNaming(page);
  assertEnds(await download(page), end);
});

for (const [held, phone, lines] of /** @type {const} */ ([
  ["upright", UPRIGHT, 10],
  ["sideways", SIDEWAYS, 4],
])) {
  test(`a sprint by touch, on a phone held ${held}`, async (t) => {
    const { link, moves, end } = await botSprint(lines);
    const page = await open(await newBrowser(t, { ...phone, deviceScaleFactor: 1 }), link);
    await says(page, /Playing/);
    /** @type {Map<string, [number, number]>} */
    const places = new Map();
    for (const action of new Set(moves.map((move) => move.action))) {
      const box = (await page.locator(`[data-action=${action}]`).boundingBox()) ?? assert.fail(action);
      assert.ok(Math.min(box.width, box.height) >= 44, `${action} is too small for a finger`);
      places.set(action, [box.x + box.width / 2, box.y + box.height / 2]);
    }
    for (const { action } of moves) await page.touchscreen.tap(...(places.get(action) ?? assert.fail(action)));
    await skipNaming(page, () => tap(page, "Skip naming"));
    assertEnds(await download(page, () => tap(page, "Download replay")), end);

    await tap(page, "Change name");
    await page.locator("#field").tap();
    await page.keyboard.insertText("<b>Zoë");
    await tap(page, "Use this name");
    await says(page, /Name <b>Zoë/);
    await tap(page, "Title menu");
    await tap(page, "↑ Choose");
    await tap(page, "Select");
    await says(page, /^Settings/);
    await tap(page, "→ Change");
    await tap(page, "Back");
    await says(page, /^Tetris/);
  });
}

test("taps on Drop that go on past the end of a game press none of the results' buttons", async (t) => {
  const page = await open(await newBrowser(t, { ...UPRIGHT, deviceScaleFactor: 1 }), "?seed=1");
  await says(page, /Playing/);
  const box = (await page.locator("[data-action=hard_drop]").boundingBox()) ?? assert.fail("there is no Drop");
  const [x, y] = [box.x + box.width / 2, box.y + box.height / 2];
  // The page's own frames set the pace, since a busy machine could put a real tap off for long enough to count.
  const lastTapped = await page.evaluate(
    async (place) => {
      let tapped;
      for (let late = 0; late < 12; late += Number(!document.body.classList.contains("playing"))) {
        tapped = document.elementFromPoint(place.x, place.y);
        const tap = { bubbles: true, pointerType: "touch", clientX: place.x, clientY: place.y, detail: 1 };
        for (const type of ["pointerdown", "pointerup", "click"]) {
          tapped?.dispatchEvent(new PointerEvent(type, tap));
        }
        const next = performance.now() + 80;
        while (performance.now() < next) await new Promise(requestAnimationFrame);
      }
      return tapped?.textContent;
    },
    { x, y },
  );
  assert.equal(lastTapped, "Skip naming");
  assert.ok(await page.locator("#typing").isVisible());
  await skipNaming(page, () => page.touchscreen.tap(x, y));
});

test("a key is held for as long as its events say, however late they come", async (t) => {
  const context = await newBrowser(t);
  /** The column of an O that was dropped after Left was held. No frame is drawn meanwhile. @param {number} held */
  const columnAfter = async (held) => {
    const page = await open(context, "?fumen=" + encodeURIComponent("v115@vhAAgH") + "&seed=1");
    await page.evaluate((length) => {
      const start = performance.now();
      /** @type {[string, string, number][]} */
      const strokes = [
        ["keydown", "ArrowLeft", 0],
        ["keyup", "ArrowLeft", length],
        ["keydown", " ", 600],
        ["keyup", " ", 601],
      ];
      for (const [type, key, time] of strokes) {
        dispatchEvent(
          Object.defineProperty(new KeyboardEvent(type, { key, code: key }), "timeStamp", { value: start + time }),
        );
      }
    }, held);
    await keys(page, "p");
    const floor = stateOf(await download(page)).board.at(-1) ?? "";
    await page.close();
    return floor.search(/[^.]/);
  };
  assert.deepEqual([await columnAfter(100), await columnAfter(190), await columnAfter(500)], [2, 1, 0]);
});

test("a gamepad works the menus and plays, and losing focus pauses", async (t) => {
  const context = await newBrowser(t);
  await context.addInitScript(() => {
    const buttons = Array.from({ length: 17 }, () => ({ pressed: false, value: 0 }));
    const state = () => [{ index: 0, buttons, axes: [0, 0], timestamp: performance.now() }];
    Object.defineProperty(navigator, "getGamepads", { value: state });
    addEventListener("message", (event) =>
      Object.assign(buttons[Math.abs(Number(event.data)) - 1] ?? {}, { pressed: event.data > 0 }),
    );
  });
  const page = await open(context);
  /** @param {number} button */
  const press = async (button) => {
    for (const sign of [1, -1]) {
      await page.evaluate(
        async (change) => {
          dispatchEvent(new MessageEvent("message", { data: change }));
          await new Promise((resolve) => setTimeout(resolve, 60));
          await new Promise(requestAnimationFrame);
        },
        sign * (button + 1),
      );
    }
  };
  await press(0);
  await says(page, /Playing/);
  await press(12);
  await page.evaluate(() => dispatchEvent(new Event("blur")));
  await says(page, /Paused/);
  assert.equal(await filledCells(page), 4);
});

test("the expert bot and hints wait for their weights, and then think", async (t) => {
  const context = await newBrowser(t);
  /** @type {() => void} */
  let release = () => undefined;
  const released = new Promise(
    (resolve) =>
      (release = () => {
        resolve(undefined);
      }),
  );
  await context.route("**/*.bin", (route) => released.then(() => route.continue()));
  const page = await open(context, "?versus=expert&seed=1");
  await says(page, /Loading the bot/, "#notice");
  release();
  // The game is saved every ten seconds, and only the bot can have played ten pieces.
  await page.waitForFunction(() => /"pieces":\d\d/.test(Object.values(localStorage).join()));
  await page.close();

  const zen = await open(context, "?mode=zen&seed=1");
  await keys(zen, "h");
  await says(zen, /Place the|Hold|clear/);
});

test("music plays in a game, with no gap between its buffers", async (t) => {
  const context = await newBrowser(t);
  await context.addInitScript(() => {
    // eslint-disable-next-line @typescript-eslint/unbound-method
    const { start } = AudioBufferSourceNode.prototype;
    let end = 0;
    AudioBufferSourceNode.prototype.start = function (when = 0) {
      const isHeard = this.buffer?.getChannelData(0).some((sample) => Math.abs(sample) > 0.001);
      if (isHeard && Math.abs(when - end) < 1e-6) document.title = "heard";
      end = when + (this.buffer?.duration ?? 0);
      start.call(this, when);
    };
  });
  const page = await open(context);
  await choose(page, "Play");
  await page.waitForFunction(() => document.title === "heard");
});

test("the canvas has one pixel for each of the screen's, and a click opens a row", async (t) => {
  const page = await open(await newBrowser(t, { deviceScaleFactor: 1.5 }));
  for (const [width, height] of /** @type {const} */ ([
    [400, 700],
    [800, 600],
  ])) {
    await page.setViewportSize({ width, height });
    await page.locator(`canvas[width="${width * 1.5}"][height="${height * 1.5}"]`).waitFor();
  }
  for (let y = 100; y < 600 && !(await page.textContent("#words"))?.includes("Settings"); y += 10) {
    await page.mouse.move(250, y);
    await page.evaluate(() => new Promise(requestAnimationFrame));
  }
  await page.mouse.down();
  await page.mouse.up();
  await says(page, /^Settings/);
});
