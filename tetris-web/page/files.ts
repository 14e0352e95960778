// Files come in by a picker, a drop or a paste, games by a link, and files go out by download
// and text by the clipboard.

import { Page } from "../target/wasm/game.js";
import { describe, element } from "./dom.ts";

const picker = element("#picker", HTMLInputElement);

export function download(name: string, text: string): void {
  const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  // The browser reads it later, perhaps only once the player has said where to put it.
  setTimeout(() => {
    URL.revokeObjectURL(href);
  }, 600_000);
}

/** The page that is told how a copy or a paste went. */
let listener: Page | undefined;

export function copy(text: string): void {
  // A page that is not secure has no clipboard at all, which the `async` makes a rejection too.
  const write = async () => navigator.clipboard.writeText(text);
  write().catch(() => listener?.report(`this browser refused to copy ${text}`));
}

export function paste(): void {
  const read = async () => navigator.clipboard.readText();
  read().then(
    (text) => listener?.openText(text),
    () => listener?.report("this browser refused to paste"),
  );
}

export function pickFile(): void {
  // The picker may take the focus at once, and the game cannot hear of that while it is calling this.
  queueMicrotask(() => {
    picker.click();
  });
}

/** Unlike `File.text`, this goes by the byte-order mark. */
function readText(file: File): Promise<string> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.addEventListener("loadend", () => {
      if (typeof reader.result === "string") resolve(reader.result);
      else reject(new Error("it cannot be read as a file"));
    });
    reader.readAsText(file);
  });
}

async function openFiles(page: Page, files: File[]): Promise<void> {
  for (const file of files) {
    const most = Page.mostMebibytes();
    const text =
      file.size > most * 2 ** 20
        ? new Error(`it is larger than the limit of ${most} MiB`)
        : await readText(file).catch((error: unknown) => error);
    if (typeof text === "string") page.openFile(file.name, text);
    else page.report(`${file.name}: ${describe(text)}`);
  }
}

function receive(page: Page, event: Event, data: DataTransfer | null): void {
  event.preventDefault();
  const text = data?.getData("text/plain");
  if (data?.files.length) void openFiles(page, [...data.files]);
  else if (text) page.openText(text);
}

/** The address is then cleared, so that a reload offers the game under way instead of starting again. */
export function openLink(page: Page): void {
  const text = `${location.search.slice(1)}&${location.hash.slice(1)}`;
  // A plus is one of a fumen's digits, not a space.
  const parts = new URLSearchParams(text.replaceAll("+", "%2B"));
  if (text === "&") return;
  history.replaceState(null, "", location.pathname);
  page.openLink([...parts.keys()], [...parts.values()]);
}

export function listenForFiles(page: Page): void {
  listener = page;
  picker.addEventListener("change", () => {
    void openFiles(page, [...(picker.files ?? [])]).then(() => (picker.value = ""));
  });
  addEventListener("dragover", (event) => {
    event.preventDefault();
  });
  addEventListener("drop", (event) => {
    receive(page, event, event.dataTransfer);
  });
  addEventListener("paste", (event) => {
    receive(page, event, event.clipboardData);
  });
  addEventListener("hashchange", () => {
    openLink(page);
  });
}
