// Files that are dropped or picked, and a field that remembers its file from one visit to the next.

import { button, el, fill, icon } from "../dom.js";
import { upload } from "./jobs.js";
import { SHEETS } from "./parts.js";

/** The innermost zone takes the drop. Left to itself, a browser would leave the page to show the file. */
export function acceptDrops(zone, onfiles, signal) {
  function handle(event) {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    event.stopPropagation();
    zone.classList.toggle("dragging", event.type === "dragover");
    if (event.type === "drop") onfiles([...event.dataTransfer.files]);
  }

  for (const name of ["dragover", "dragleave", "drop"]) zone.addEventListener(name, handle, { signal });
}

/**
 * Its file is `{ id, name }` once the server has it, or null. `onchange` is told of the user's changes, but not of `set`.
 * `uploads` lists the files that the server still has.
 */
export function uploadField({ label, help, file = null, uploads = [], onchange = () => {}, accept = SHEETS }) {
  const input = el("input", { type: "file", accept, hidden: true, onchange: () => input.files.length && take([...input.files]) });
  const choose = button(".small", () => input.click(), { "aria-label": `Choose a file: ${label}` }, "Choose a file");
  const chosen = el("span.chosen-file", { role: "status" });
  const problem = el("p.problem", { role: "alert" });
  const element = el(".field.upload", el("span", label), el(".cluster", choose, chosen, input), el("small", help), problem);
  let sending = null;

  function set(next) {
    file = next;
    sending = null;
    problem.textContent = "";
    fill(chosen, file && [el("span", file.name), button(".small.plain", remove, { "aria-label": `Remove ${file.name}` }, icon("glyphs/close"))]);
  }

  function take([picked, ...others]) {
    input.value = "";
    if (others.length) return refuse("Drop one file here.");
    fill(chosen, el("span.quiet", `Sending ${picked.name}…`));
    const mine = (sending = upload(picked).then(
      (sent) => sending === mine && change(sent),
      (error) => sending === mine && refuse(error.message),
    ));
  }

  function change(next) {
    set(next);
    onchange(next);
  }

  function refuse(why) {
    set(file);
    problem.textContent = why;
  }

  function remove() {
    change(null);
    choose.focus();
  }

  const lost = file && !uploads.includes(file.id) && file.name;
  set(lost ? null : file);
  if (lost) refuse(`${lost} has been cleared away. Choose it again.`);
  acceptDrops(element, take);
  return { element, set, take, file: () => file, id: () => file?.id ?? "", arrived: async () => sending };
}
