import assert from "node:assert/strict";
import { cp, readFile, readdir, writeFile } from "node:fs/promises";
import { test } from "node:test";
import { gzipSync } from "node:zlib";

import { serve } from "../serve.js";
import { SITE, address, choose, keys, newBrowser, notices, open, says, scratch } from "./harness.js";

/** @param {string[]} names */
async function gzipped(names) {
  const files = await Promise.all(names.map((name) => readFile(`${SITE}/${name}`)));
  return files.reduce((sum, file) => sum + gzipSync(file, { level: 9 }).length, 0);
}

test("the title shows, and a game starts, after 500 kB", async (t) => {
  const context = await newBrowser(t);
  /** @type {string[]} */
  const fetched = [];
  await context.route("**", (route) => {
    const name = route.request().url().slice(address.length) || "index.html";
    // A request that blocks would hang the test, so it fails the page.
    if (/^deferred|\.bin$/.test(name)) return route.request().resourceType() === "xhr" ? route.abort() : undefined;
    fetched.push(name);
    return route.continue();
  });
  const page = await open(context);
  await says(page, /^Tetris/);
  const [first, whole] = [await gzipped(fetched), await gzipped(await readdir(SITE))];
  t.diagnostic(`gzipped: ${first} bytes before the menu, and ${whole} in all`);
  assert.ok(first <= 500_000 && whole <= 1_500_000);

  await keys(page, "ArrowDown ArrowRight ArrowLeft ArrowDown ArrowRight ArrowUp ArrowUp Enter");
  await says(page, /Playing/);
  await keys(page, "ArrowLeft x Space c Space p v");
  await notices(page, /Saved/);
});

test("a player who is ahead of the second module waits for it", async (t) => {
  const context = await newBrowser(t);
  await context.route("**/deferred*", (route) =>
    route.request().resourceType() === "xhr" ? route.continue() : undefined,
  );
  const page = await open(context);
  const weights = page.waitForRequest("**/*.bin");
  await choose(page, "Settings");
  await says(page, /^Settings/);
  await weights;
});

test("with no WebAssembly it says so", async (t) => {
  const context = await newBrowser(t);
  await context.addInitScript(() => Reflect.deleteProperty(window, "WebAssembly"));
  const page = await context.newPage();
  await page.goto(address);
  await page.getByText("needs WebAssembly").waitFor();
});

test("after one visit it works offline, and it takes up a new build", async (t) => {
  const folder = `${scratch}/offline`;
  await cp(SITE, folder, { recursive: true });
  const { server, url } = await serve(scratch, 0);
  t.after(() => server.close());
  const page = await (await newBrowser(t, { serviceWorkers: "allow" })).newPage();
  await page.goto(`${url}offline/`);
  await page.waitForFunction(() => navigator.serviceWorker.controller);

  const build = () => page.getAttribute("meta[name=build]", "content");
  const old = (await build()) ?? "";
  for (const file of [`${folder}/index.html`, `${folder}/offline.js`]) {
    await writeFile(file, (await readFile(file, "utf8")).replaceAll(old, "newer"));
  }
  await page.reload();
  assert.equal(await build(), "newer");
  const copies = () => page.evaluate(async () => (await caches.keys()).map((name) => name.split(" ").at(-1)).join());
  while ((await copies()) !== "newer") await page.waitForTimeout(100);

  server.close().closeAllConnections();
  await page.goto(`${url}offline/?mode=zen`);
  await says(page, /Playing/);
  await keys(page, "Space p");
  await says(page, /Paused/);
  assert.equal(await build(), "newer");
});
