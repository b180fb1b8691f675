// The Workshop's one page: the list of projects, or the project that the address names.

import { el, fill } from "../../dom.js";
import { askForKey } from "./key.js";

const id = new URLSearchParams(location.search).get("project");
const [header, main] = ["header", "main"].map((part) => document.querySelector(part));

try {
  if (id) await (await import("./frame.js")).showProject(id, header, main);
  else await (await import("./projects.js")).showProjects(header, main);
} catch (error) {
  const trouble = [el("h1", "That could not be opened"), el("p.problem", error.message), el("a", { href: "workshop" }, "See all projects")];
  fill(main, el(".paper.panel.stack.alone", error.status === 403 ? askForKey() : trouble));
}
