// What surrounds a table, live or replayed: the header's buttons, and a notice in its place when there is none.

import { el, fill } from "../dom.js";
import { openRules } from "../rules.js";
import { FREE_TABLE } from "../setup.js";
import { titled } from "../words.js";

export function wireHeader(kit, scene) {
  document.querySelector("h1").textContent = kit.title;
  Object.assign(document.querySelector("#rules"), { hidden: false, onclick: () => openRules(kit.title, kit.rules, tableNotes(kit)) });
  Object.assign(document.querySelector("#log"), { hidden: !scene, onclick: () => scene.openLog() });
}

export function showNotice(title, text) {
  const home = el("a.button.primary", { href: "./" }, "All games");
  fill(document.querySelector("main"), el(".notice.paper.panel.stack", { role: "alert" }, el("h2", title), el("p", text), home));
}

export function optionTags(options) {
  const words = ([name, value]) => (value === true ? titled(name) : `${titled(name)}: ${String(value).replaceAll("_", " ")}`);
  return Object.entries(options).filter(([, value]) => value !== false).map((option) => el("span.tag", words(option)));
}

function tableNotes({ options, legend, layout }) {
  const tags = optionTags(options);
  const standIns = legend.map(({ name, stands_for: original }) => el("span.tag", `${name} stands for ${original}`));
  return [
    layout.free && el("p", FREE_TABLE),
    tags.length > 0 && el(".cluster", el("b", "At this table:"), tags),
    standIns.length > 0 && el("details", el("summary", "What the cards stand for"), el(".cluster", standIns)),
  ];
}
