// The buttons for fingers: a pad that moves the piece, and a button for each of the screen's commands.

import type { Page } from "../target/wasm/game.js";
import { element } from "./dom.ts";
import type { Button, Scene } from "./scene.ts";

/** In milliseconds: a held arrow's wait and its pace, and the time in which a tap was still meant for play. */
const REPEAT_DELAY = 350;
const REPEAT_INTERVAL = 80;
const QUIET = 500;

const left = element("#left .commands", HTMLElement);
const right = element("#right .commands", HTMLElement);
const pad = [...document.querySelectorAll<HTMLButtonElement>("[data-action]")];
/** The button of the pad that each finger is on. A finger may slide from one to another. */
const fingers = new Map<number, HTMLButtonElement | undefined>();
let shown = "";
let lastPlayed = -Infinity;
/** Where the pad's latest button was. */
let lastPlace = new DOMRect();
let repeating: number | undefined;

export function isTouched(): boolean {
  return document.body.classList.contains("touched");
}

export function setTouched(page: Page, touched: boolean): void {
  if (touched !== isTouched()) page.setTouched(document.body.classList.toggle("touched", touched));
}

function moveFinger(page: Page, event: PointerEvent, to: HTMLButtonElement | undefined): void {
  const from = fingers.get(event.pointerId);
  if (from === to) return;
  fingers.set(event.pointerId, to);
  lastPlayed = event.timeStamp;
  lastPlace = to?.getBoundingClientRect() ?? lastPlace;
  for (const button of [from, to]) {
    const isDown = [...fingers.values()].includes(button);
    if (button && isDown !== button.classList.contains("down")) {
      page.touch(event.timeStamp, button.dataset.action ?? "", button.classList.toggle("down", isDown));
    }
  }
}

export function listenForTouch(page: Page): void {
  setTouched(page, matchMedia("(pointer: coarse)").matches);
  const under = (event: PointerEvent) => document.elementFromPoint(event.clientX, event.clientY);
  addEventListener("pointerdown", (event) => {
    const button = pad.find((it) => it === event.target);
    if (button) moveFinger(page, event, button);
  });
  addEventListener("pointermove", (event) => {
    // Only the arrows are slid onto. A piece that was dropped by a brush could not be taken back.
    const isArrow = (it: HTMLElement) => ["left", "right", "soft_drop"].includes(it.dataset.action ?? "");
    const button = fingers.has(event.pointerId) ? pad.find((it) => isArrow(it) && it === under(event)) : undefined;
    if (button) moveFinger(page, event, button);
  });
  for (const type of ["pointerup", "pointercancel"] as const) {
    addEventListener(type, (event) => {
      clearTimeout(repeating);
      moveFinger(page, event, undefined);
      fingers.delete(event.pointerId);
    });
  }
  addEventListener("pointerup", (event) => {
    if (event.pointerType === "touch") setTouched(page, true);
  });
}

function isWithin(event: MouseEvent, { left, right, top, bottom }: DOMRect): boolean {
  return left <= event.clientX && event.clientX <= right && top <= event.clientY && event.clientY <= bottom;
}

/** A screen reader clicks with no pointer. */
function onSpokenClick(button: HTMLElement, press: () => void): void {
  button.addEventListener("click", (event) => {
    if (event.detail === 0) press();
  });
}

function commandButton(page: Page, label: string): HTMLElement {
  const button = Object.assign(document.createElement("button"), { textContent: label });
  let isDown = false;
  button.addEventListener("pointerdown", () => (isDown = true));
  // A browser sends no click for a second finger, or soon after a quick stroke.
  button.addEventListener("pointerup", (event) => {
    const isTap = isDown && isWithin(event, button.getBoundingClientRect());
    isDown = false;
    if (!isTap) return;
    if (!document.body.classList.contains("playing") && event.timeStamp - lastPlayed < QUIET) {
      // A finger that taps on in the same place is still playing, so the wait starts again.
      if (isWithin(event, lastPlace)) lastPlayed = event.timeStamp;
      return;
    }
    lastPlayed = -Infinity;
    page.advanceTo(event.timeStamp);
    page.press(label, 0);
  });
  onSpokenClick(button, () => {
    page.press(label, 0);
  });
  return button;
}

function arrowButton(page: Page, label: string, arrow: string, by: number): HTMLElement {
  const button = Object.assign(document.createElement("button"), { textContent: `${arrow} ${label}` });
  const press = (wait: number) => {
    clearTimeout(repeating);
    repeating = window.setTimeout(press, wait, REPEAT_INTERVAL);
    page.press(label, by);
  };
  button.addEventListener("pointerdown", () => {
    press(REPEAT_DELAY);
  });
  onSpokenClick(button, () => {
    page.press(label, by);
  });
  return button;
}

/** The left thumb has the arrows, and the right one the rest, but for what does not fit there. */
export function showButtons(page: Page, { actions, buttons }: Scene): void {
  const wanted = JSON.stringify([actions, buttons]);
  if (wanted === shown) return;
  shown = wanted;
  const isInPlay = document.body.classList.toggle("playing", actions.length > 0);
  for (const button of pad) button.disabled = !actions.includes(button.dataset.action ?? "");

  const pair = ({ label, arrows }: Button) =>
    (arrows ?? []).map((arrow, index) => arrowButton(page, label, arrow, 2 * index - 1));
  const arrows = buttons.flatMap(pair);
  const commands = buttons.filter((it) => !it.arrows).map((it) => commandButton(page, it.label));
  const spilt = commands.splice(isInPlay ? 2 : 6);
  // A few commands have a row each.
  const isRoomy = !isInPlay && commands.length <= 3;
  for (const button of commands) button.classList.toggle("alone", isRoomy);
  if (!isInPlay && spilt.length % 2 === 1) spilt[0]?.classList.add("alone");
  left.replaceChildren(...spilt, ...arrows);
  right.replaceChildren(...commands);
}
