// Starting a project, and going to it.

import { api } from "../../connection.js";
import { fill } from "../../dom.js";
import { titled } from "../../words.js";

let waiting; // for the Cards view of the project that is about to open

export const addressOf = (id, view = "cards") => `workshop?project=${encodeURIComponent(id)}&view=${view}`;
export const titleFrom = (file) => titled(file.name.replace(/\.\w+$/, "").replace(/[-_\s]+/g, " ").trim()) || "My Game";

export function takeTarget() {
  const target = waiting;
  waiting = undefined;
  return target;
}

/** From a `game` on the shelf, a `copy` of a project, a `file`, a `link` to a sheet, or nothing. */
export async function startProject({ title, game, copy, file, link }) {
  if (file?.name.toLowerCase().endsWith(".cardwright")) return location.assign(addressOf((await api("packs", file)).id));
  title ||= file ? titleFrom(file) : `My ${titled(game ?? "game").replaceAll("-", " ")}`;
  const { id } = await api("projects", { title, game, copy, empty: Boolean(file || link) });
  if (!file && !link) return location.assign(addressOf(id));
  waiting = file ? { file } : { link };
  await openInPlace(id);
}

/** A file cannot be carried to another page, so this one becomes the project's. */
async function openInPlace(id) {
  const { showProject } = await import("./frame.js");
  const styles = new URL("shell.css", import.meta.url).href;
  for (const link of document.querySelectorAll('link[href*="workshop/"]:not([href$="workshop.css"], [href$="shell.css"])')) link.remove();
  if (![...document.styleSheets].some(({ href }) => href === styles)) document.head.append(Object.assign(document.createElement("link"), { rel: "stylesheet", href: styles }));
  for (const dialog of document.querySelectorAll("dialog[open]")) dialog.close();
  const [header, main] = [document.querySelector("header.masthead"), document.createElement("main")];
  document.querySelector("main").replaceWith(main);
  history.pushState(null, "", addressOf(id));
  addEventListener("popstate", () => new URLSearchParams(location.search).has("project") || location.reload());
  await showProject(id, fill(header), main);
}
