// A mouse or a finger on the canvas.

import type { Page } from "../target/wasm/game.js";
import { canvas, pixelAt } from "./canvas.ts";

/** In CSS pixels: how far a finger is dragged, and how far a wheel scrolls, for each row. */
const DRAG = 28;
const SCROLL = 50;

export function listenForMouse(page: Page): void {
  /** The finger that is down, and where it was when it last moved a row. */
  let finger: { id: number; y: number; hasDragged: boolean } | undefined;
  let scrolled = 0;

  canvas.addEventListener("pointerdown", (event) => {
    if (event.pointerType !== "mouse") finger = { id: event.pointerId, y: event.clientY, hasDragged: false };
    if (event.button === 0 || event.button === 2) page.mouseDown(...pixelAt(event), event.button === 2);
  });
  canvas.addEventListener("pointermove", (event) => {
    const isPainting = finger?.id === event.pointerId && page.isDragging();
    if (event.pointerType === "mouse" || isPainting) page.mouseMoved(...pixelAt(event));
    if (finger?.id !== event.pointerId || isPainting) return;
    const rows = Math.trunc((finger.y - event.clientY) / DRAG);
    if (rows === 0) return;
    finger.y -= rows * DRAG;
    finger.hasDragged = true;
    page.wheel(rows);
  });
  canvas.addEventListener("pointerup", (event) => {
    const isRight = event.button === 2;
    if ((event.button === 0 || isRight) && !finger?.hasDragged) page.mouseUp(...pixelAt(event), isRight);
  });
  canvas.addEventListener("pointerleave", () => {
    finger = undefined;
    page.mouseGone();
  });
  canvas.addEventListener(
    "wheel",
    (event) => {
      // With Ctrl it zooms.
      if (event.ctrlKey) return;
      // A wheel's notch is one row, and a touchpad's small steps add up to one.
      const step = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? event.deltaY / SCROLL : event.deltaY;
      scrolled += Math.max(-1, Math.min(1, step));
      const rows = Math.trunc(scrolled);
      scrolled -= rows;
      if (rows !== 0) page.wheel(rows);
    },
    { passive: true },
  );
  addEventListener("contextmenu", (event) => {
    if (!(event.target instanceof HTMLTextAreaElement)) event.preventDefault();
  });
}
