// Dialogs and passing notices.

import { button, el, icon } from "./dom.js";

const TOAST_MS = 5000;
let opened = 0;

/** Opens at once, and leaves the page when it is closed. `kind` is a class such as ".wide", or "". */
export function openDialog(kind, title, ...content) {
  const heading = el("h2", { id: `dialog-${++opened}` }, title);
  const close = button(".plain", () => dialog.close(), { "aria-label": "Close" }, icon("glyphs/close"));
  const body = el(".dialog-body.stack", { tabIndex: 0, role: "group", "aria-labelledby": heading.id }, content);
  const dialog = el(`dialog${kind}`, { "aria-labelledby": heading.id }, el("header", heading, close), body);
  dialog.addEventListener("close", () => dialog.remove());
  dialog.addEventListener("mousedown", (event) => event.target === dialog && dialog.close());
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

const toasts = el(".toasts", { role: "status" });
document.body.append(toasts);

export function toast(text) {
  const notice = el("p.paper", text);
  toasts.replaceChildren(notice);
  setTimeout(() => notice.remove(), TOAST_MS);
}
