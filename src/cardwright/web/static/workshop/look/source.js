// The look as text, for what the other panels cannot say, and for mending one that cannot be read.

import { button, el, fill } from "../../dom.js";

export function source(session) {
  const { look } = session.project;
  const text = el("textarea.source", { spellcheck: false, wrap: "off", autocapitalize: "off", "aria-label": "look.toml", placeholder: "Nothing yet. Whatever you change is written here.", oninput: take });
  const problem = el(".notice.bad", { role: "alert" });
  const plain = (content) => content.replaceAll(/\r\n?/g, "\n"); // as a textarea has it
  let said;

  function take() {
    session.setText(look.content.includes("\r\n") ? text.value.replaceAll("\n", "\r\n") : text.value);
  }

  function goTo(line) {
    const lines = text.value.split("\n");
    const start = lines.slice(0, line - 1).reduce((length, each) => length + each.length + 1, 0);
    text.focus();
    text.setSelectionRange(start, start + (lines[line - 1] ?? "").length);
    text.scrollTop = (text.scrollHeight * (line - 4)) / lines.length;
  }

  function show() {
    if (text.value !== plain(look.content)) text.value = look.content;
    const { message, line } = session.broken ?? {};
    text.ariaInvalid = Boolean(message);
    if (message !== said) fill(problem, message && [el("p", message), line && button(".link", () => goTo(line), `Go to line ${line}`)]);
    said = message;
  }

  session.addEventListener("draw", show);
  return el(".source-panel", problem, text);
}
