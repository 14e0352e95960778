// Keys, and the unseen field that takes text from any keyboard or input method.

import type { Page } from "../target/wasm/game.js";
import { element } from "./dom.ts";
import { isTouched, setTouched } from "./touch.ts";

/** The field always holds this, since a phone reports no Backspace in an empty one. */
const FILLER = " ";

const typing = element("#typing", HTMLElement);
const field = element("#field", HTMLTextAreaElement);

function resetField(): void {
  field.value = FILLER;
  field.setSelectionRange(FILLER.length, FILLER.length);
}

/** The field has the focus only while text is wanted, since an input method would take the game's keys. */
export function showField(wantsText: boolean): void {
  if (typing.hidden !== wantsText) return;
  typing.hidden = !wantsText;
  resetField();
  // A keyboard on the screen would cover the results, so it waits to be asked for.
  if (!wantsText) field.blur();
  else if (!isTouched()) field.focus();
}

export function listenForKeys(page: Page): void {
  addEventListener("keydown", (event) => {
    // Safari gives the key that ends a composition after its end, and marks it only by this code.
    // eslint-disable-next-line @typescript-eslint/no-deprecated
    if (event.isComposing || (event.keyCode === 229 && event.target === field)) return;
    if (event.target !== field && event.code && !event.repeat) {
      setTouched(page, false);
      if (!typing.hidden) field.focus();
    }
    if (page.keyDown(event)) event.preventDefault();
  });
  addEventListener("keyup", (event) => {
    page.keyUp(event);
  });

  element("#stage", HTMLElement).addEventListener("click", () => {
    if (!typing.hidden) field.focus();
  });

  const typed = () => (field.value.startsWith(FILLER) ? field.value.slice(FILLER.length) : field.value);
  const commit = () => {
    if (field.value === "") page.erase();
    else if (typed()) page.text(typed());
    page.compose("");
    resetField();
  };
  field.addEventListener("input", (event) => {
    if (event instanceof InputEvent && event.isComposing) page.compose(typed());
    else commit();
  });
  field.addEventListener("compositionend", commit);
  field.addEventListener("click", () => {
    field.setSelectionRange(field.value.length, field.value.length);
  });
}
