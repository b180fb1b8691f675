// A game's rules, in a dialog.

import { openDialog } from "./dialog.js";
import { el } from "./dom.js";

/** `html` is the server's rendering of a rules page, in which the author's own markup is escaped. */
export function openRules(title, html, ...before) {
  const page = el(".prose");
  page.innerHTML = html;
  page.querySelector("h1")?.remove();
  openDialog(".rules", `How to play ${title}`, before, page);
}
