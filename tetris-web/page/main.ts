// Loads the game, and runs its frames.

import init, { Page } from "../target/wasm/game.js";
import wasm from "../target/wasm/first.wasm";
import { canvas, fit, font, forgetStyles } from "./canvas.ts";
import { compileDeferred, fetchDeferred, joinDeferred, setFirstModule } from "./deferred.ts";
import { describe, element } from "./dom.ts";
import { listenForFiles, openLink } from "./files.ts";
import { listenForGamepads, readGamepads } from "./gamepads.ts";
import { listenForKeys } from "./keyboard.ts";
import { listenForMouse } from "./mouse.ts";
import { showScene } from "./scene.ts";
import { feedSpeaker, listenForSound } from "./speaker.ts";
import { isForbidden, paths, tryLock } from "./storage.ts";
import { listenForTouch } from "./touch.ts";
import { fetchWeights } from "./weights.ts";

const message = element("#message", HTMLElement);

function fail(text: string): void {
  message.textContent = text;
  message.hidden = false;
}

function listenForLeaving(page: Page): void {
  addEventListener("blur", () => {
    page.loseFocus();
  });
  addEventListener("pagehide", () => {
    page.suspend();
  });
  // A phone may end a hidden page with no further event.
  document.addEventListener("visibilitychange", () => {
    if (document.hidden) page.suspend();
  });
  // The lock is taken early, so that a score seldom has to wait for it.
  addEventListener("focus", tryLock);
  addEventListener("lockgained", () => {
    page.advanceTo(performance.now());
  });
}

function draw(page: Page): void {
  fit();
  const scene = page.draw(canvas.width, canvas.height);
  if (scene) showScene(page, scene);
}

function run(page: Page): void {
  const frame = (time: number) => {
    // The frame's own time is earlier than the present, so the input up to it has all arrived.
    readGamepads(page);
    page.advanceTo(time);
    feedSpeaker(page);
    draw(page);
    requestAnimationFrame(frame);
  };
  const refresh = () => {
    forgetStyles();
    page.forgetImages();
  };
  document.fonts.addEventListener("loadingdone", refresh);
  canvas.addEventListener("contextrestored", refresh);
  requestAnimationFrame(frame);
}

async function start(): Promise<void> {
  tryLock();
  // If the font does not come, the browser's own is used.
  const fonts = Promise.allSettled([false, true].map((bold) => document.fonts.load(font(16, bold))));
  // Only the second module can read a link, or the files that the title lists.
  const needsAll = location.search + location.hash !== "" || paths().some((path) => path.startsWith("tetris/"));
  const [first, second] = await Promise.all([init({ module_or_path: wasm }), needsAll && compileDeferred(), fonts]);
  setFirstModule(first);
  if (second) await joinDeferred(second);

  const page = new Page(performance.now());
  listenForTouch(page);
  listenForKeys(page);
  listenForMouse(page);
  listenForGamepads(page);
  listenForSound(page);
  listenForFiles(page);
  listenForLeaving(page);
  if (isForbidden)
    page.report("This browser forbids storage, so saves, scores and settings last only until you leave.");
  // The first frame is slow, so a link's game starts after it.
  draw(page);
  page.advanceTo(performance.now());
  openLink(page);
  if (document.hidden) page.loseFocus();
  draw(page);
  message.hidden = true;
  run(page);
  await fetchDeferred(page);
  await fetchWeights(page);

  if ("serviceWorker" in navigator && !isForbidden) {
    await navigator.serviceWorker.register("offline.js").catch((error: unknown) => {
      if (navigator.onLine) page.report(`the game will not work offline: ${describe(error)}`);
    });
  }
}

addEventListener("error", (event) => {
  fail(`The game has stopped (${event.message}). Reload the page to go on from its last save.`);
});
if ("WebAssembly" in window) {
  start().catch((error: unknown) => {
    fail(`The game cannot start: ${describe(error)}`);
  });
} else {
  fail("This game needs WebAssembly, which this browser lacks or has turned off.");
}
