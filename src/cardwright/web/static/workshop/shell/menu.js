// What can be done to a project as a whole: rename, copy, export and delete.

import { api, credentials } from "../../connection.js";
import { openDialog } from "../../dialog.js";
import { button, el, icon } from "../../dom.js";
import { field, form } from "../../setup.js";
import { startProject } from "./starting.js";

export function projectMenu(project) {
  const open = () => openMenu({ id: project.id, ...project.about }, () => project.saved(), () => project.refresh());
  return button(".plain", open, { "aria-label": "Rename, copy, export or delete", title: "Rename, copy, export or delete" }, icon("glyphs/menu"));
}

/** `saved` is awaited before anything is done, and `renamed` afterwards. */
export function openMenu({ id, title, folder }, saved, renamed) {
  const path = `projects/${encodeURIComponent(id)}`;
  const name = el("input", { value: title, required: true, maxLength: 200 });
  const step = (act, words, help, ...fields) =>
    el(".menu-step", form(() => saved().then(act), [fields, help && el("p.quiet", help)], el("button.button", words)));

  async function rename() {
    await api(path, { title: name.value }, "PATCH");
    await renamed();
    dialog.close();
  }

  async function remove() {
    await api(path, undefined, "DELETE");
    location.assign("workshop?deleted");
  }

  const dialog = openDialog(
    ".project-menu",
    title,
    step(rename, "Rename", "", field("Title", name)),
    step(() => startProject({ copy: id, title: `${title.slice(0, 190)} copy` }), "Make a copy", "A new project with these cards, rules and look."),
    step(() => download(`${path}/export/pack`), "Export a pack", "One file that a friend opens in Cardwright, and plays."),
    step(() => download(`${path}/export/zip`), "Export a zip", "Every file in the folder, as it stands."),
    step(remove, "Delete", "You can bring it back from the list of projects."),
    el("p.quiet", "It is an ordinary folder, which other programs may edit too: ", el("code", folder)),
  );
}

/** Saves what a route answers with. A plain link would have no way to show a refusal. */
export async function download(path) {
  const response = await fetch(`api/${path}`, { headers: credentials() });
  if (!response.ok) throw new Error((await response.json().catch(() => null))?.error ?? "It could not be exported.");
  const [, name] = response.headers.get("content-disposition").match(/filename\*?=(?:utf-8''|")([^"]+)/);
  const href = URL.createObjectURL(await response.blob());
  el("a", { href, download: decodeURIComponent(name) }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
