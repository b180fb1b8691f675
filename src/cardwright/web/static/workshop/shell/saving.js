// Saying whether all is saved, and what to do when it is not.

import { button, el, fill, icon, whenChanged } from "../../dom.js";
import { openConflict } from "./conflict.js";

export function savingState(project) {
  const status = el("p.saving", { "aria-live": "off" });
  const banner = el(".banner", { role: "alert" });
  const offered = new WeakSet();

  const drawBanner = whenChanged((lines) => fill(banner, lines.map(([text, name]) => el("p", icon("warning"), el("span", text), name && button(".small", () => choose(name), "See both sides")))));
  const choose = (name) => openConflict(project.documents.find((each) => each.name === name));

  function draw() {
    const { documents } = project;
    const stuck = documents.some((each) => each.trouble || each.conflict);
    const state = stuck ? "Not saved" : documents.some((each) => each.unsaved) ? "Saving…" : "Saved";
    status.textContent = status.dataset.state = state;
    drawBanner(documents.flatMap(linesFor));
    for (const each of documents) {
      if (!each.conflict || offered.has(each.conflict) || document.querySelector("dialog[open]")) continue;
      offered.add(each.conflict);
      openConflict(each);
    }
  }

  for (const each of project.documents) each.addEventListener("state", draw);
  addEventListener("beforeunload", (event) => project.documents.some((each) => each.unsaved && each.atRisk) && event.preventDefault());
  addEventListener("keydown", (event) => {
    if (event.key !== "s" || !(event.ctrlKey || event.metaKey)) return;
    event.preventDefault();
    project.saved().catch(draw);
  });
  draw();
  return { status, banner };
}

function linesFor({ name, conflict, trouble, atRisk, problem, warnings }) {
  if (conflict) return [[`${name} was changed here and somewhere else, in the same place.`, name]];
  const meanwhile = atRisk ? "Keep this page open: it will keep trying." : "What you type is kept in this browser, and will be saved as soon as it can be.";
  if (trouble) return [[`${trouble} ${meanwhile}`]];
  return [problem, ...warnings].filter(Boolean).map((text) => [text]);
}
