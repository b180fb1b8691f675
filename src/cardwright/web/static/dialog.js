// Dialogs and passing notices.

import { button, el, icon } from "./dom.js";

const TOAST_MS = 5000;
let opened = 0;
const onTop = new Map(); // each with its own place in the page

/** Opens at once, and leaves the page when it is closed. `kind` is a class such as ".wide", or "". */
export function openDialog(kind, title, ...content) {
  const heading = el("h2", { id: `dialog-${++opened}` }, title);
  const close = button(".plain", () => dialog.close(), { "aria-label": "Close" }, icon("glyphs/close"));
  const body = el(".dialog-body.stack", { tabIndex: 0, role: "group", "aria-labelledby": heading.id }, content);
  const dialog = el(`dialog${kind}`, { "aria-labelledby": heading.id }, el("header", heading, close), body);
  dialog.addEventListener("close", () => {
    raise();
    dialog.remove();
  });
  dialog.addEventListener("mousedown", (event) => event.target === dialog && dialog.close());
  document.body.append(dialog);
  dialog.showModal();
  raise();
  return dialog;
}

/** Asks before something that cannot be undone. */
export function askFirst(question, consequence, yes, act) {
  const agree = () => {
    dialog.close();
    act();
  };
  const dialog = openDialog("", question, el("p", consequence), el(".cluster", button(".primary", agree, yes), button("", () => dialog.close(), "Cancel")));
}

/** Nothing outside a modal dialog can be seen or heard clearly, so this element moves into the topmost. */
export function keepOnTop(element) {
  onTop.set(element, element.parentElement);
}

function raise() {
  const top = [...document.querySelectorAll("dialog[open]")].at(-1);
  for (const [element, home] of onTop) if (element.parentElement !== (top ?? home)) (top ?? home).append(element);
}

const toasts = el(".toasts", { role: "status" });
document.body.append(toasts);
keepOnTop(toasts);

export function toast(text) {
  const notice = el("p.paper.passing-notice", text);
  toasts.querySelector(".passing-notice")?.remove();
  toasts.append(notice);
  setTimeout(() => notice.remove(), TOAST_MS);
}

/** A notice that waits to be read, in place of the last such. With no text, that one just goes. */
export function lastingNotice(text) {
  toasts.querySelector(".lasting-notice")?.remove();
  if (text) toasts.prepend(el("p.paper.lasting-notice", el("span", text), button(".small", () => lastingNotice(""), "OK")));
}
