// Makes the static site from page/, worker/ and the module in target/wasm. Usage: node build.js FOLDER

import { createHash } from "node:crypto";
import { copyFile, mkdir, readFile, rm, writeFile } from "node:fs/promises";
import path from "node:path";

import { build } from "esbuild";
import subsetFont from "subset-font";

/**
 * The window's font, in two parts: what the game itself writes, and the accented letters of names.
 * The second is fetched only when it is used. The browser's own fonts have every other character.
 * @type {Record<string, [number, number][]>}
 */
const PARTS = {
  names: [[0xa0, 0x17f]],
  game: [[0x20, 0x7e], ...Array.from("°·×–—‘’“”…‹›←↑→↓↺↻−∞★", (sign) => only(sign.charCodeAt(0)))],
};
const WEIGHTS = { normal: "DejaVuSans.ttf", bold: "DejaVuSans-Bold.ttf" };
const FONTS = "node_modules/dejavu-fonts-ttf";

/** @type {(code: number) => [number, number]} */
function only(code) {
  return [code, code];
}

async function cutFonts() {
  await mkdir("target/fonts", { recursive: true });
  let css = "";
  for (const [weight, file] of Object.entries(WEIGHTS)) {
    const whole = await readFile(`${FONTS}/ttf/${file}`);
    for (const [part, ranges] of Object.entries(PARTS)) {
      const codes = ranges.flatMap(([first, last]) => Array.from({ length: last - first + 1 }, (_, at) => first + at));
      const name = `${part}-${weight}.woff2`;
      // As in the window, there is no kerning, and there are no ligatures.
      const options = { targetFormat: /** @type {const} */ ("woff2"), noHinting: true, keepFeatures: [] };
      await writeFile(`target/fonts/${name}`, await subsetFont(whole, String.fromCodePoint(...codes), options));
      const range = ranges.map((ends) => `U+${ends.map((code) => code.toString(16)).join("-")}`).join();
      css += `@font-face { font-family: "Game Sans"; font-weight: ${weight}; src: url(${name}); unicode-range: ${range}; }\n`;
    }
  }
  await writeFile("target/fonts/fonts.css", css);
}

if (!process.argv[2]) throw new Error("usage: node build.js FOLDER");
const site = path.resolve(process.argv[2]);
process.chdir(path.dirname(process.argv[1] ?? "."));
await cutFonts();

// Every address in the site is relative, so it works from any folder.
const { outputFiles } = await build({
  absWorkingDir: process.cwd(),
  entryPoints: ["page/main.ts", "page/style.css", "page/icon.svg"],
  loader: { ".wasm": "file", ".bin": "file", ".woff2": "file", ".svg": "copy" },
  // wasm-bindgen lists a module once for each function that it imports.
  logOverride: { "duplicate-object-key": "silent" },
  entryNames: "[name]-[hash]",
  outdir: site,
  bundle: true,
  minify: true,
  format: "esm",
  target: "es2022",
  write: false,
});
const names = outputFiles.map((file) => path.basename(file.path)).sort();
const template = await readFile("page/index.html", "utf8");
const version = createHash("sha256")
  .update(template + names.join())
  .digest("hex")
  .slice(0, 16);
const page = template.replace("{build}", version).replace(/\{(\w+)(\.\w+)\}/g, (whole, stem, extension) => {
  const name = names.find((it) => it.startsWith(`${String(stem)}-`) && path.extname(it) === extension);
  if (!name) throw new Error(`index.html names ${whole}, which was not built`);
  return name;
});

await rm(site, { recursive: true, force: true });
await mkdir(site, { recursive: true });
for (const file of outputFiles) await writeFile(file.path, file.contents);
await writeFile(`${site}/index.html`, page);
await copyFile(`${FONTS}/LICENSE`, `${site}/FONT-LICENSE.txt`);
await build({
  absWorkingDir: process.cwd(),
  entryPoints: ["worker/offline.ts"],
  define: { FILES: JSON.stringify(names), BUILD: JSON.stringify(version) },
  outdir: site,
  bundle: true,
  minify: true,
});
