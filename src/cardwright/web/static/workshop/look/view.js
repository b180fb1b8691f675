// The Look view: a large card whose boxes can be dragged, with their settings beside it.

import { button, el, fill } from "../../dom.js";
import { boxList } from "./boxes.js";
import { Checker } from "./checker.js";
import { colours } from "./colours.js";
import { findings } from "./findings.js";
import { inspector } from "./inspector.js";
import { lettering } from "./lettering.js";
import { Session } from "./session.js";
import { keptSize } from "./size.js";
import { source } from "./source.js";
import { stage } from "./stage.js";
import { strip } from "./strip.js";
import { toolbar } from "./toolbar.js";

const KEYS = "Arrow keys move the chosen box, and with Shift they size it. Delete removes it.";

export function mount(root, project) {
  const session = new Session(project);
  const checker = new Checker(session);
  const card = stage(session, (overfull) => checker.note(session.view, overfull));
  const panels = tabs({ Box: inspector(session), Colours: colours(session), "Fonts & icons": lettering(session), "As text": source(session) });
  const notice = el(".notice", { role: "status" });
  const key = el("p.key", ["bleed", "cut", "safe"].map((line) => el(`span.key-${line}`, line)));
  const [middle, left] = [el(".middle", card.element, key, strip(session)), el(".left", boxList(session), findings(session, checker))];
  let isShown = false;
  let said;

  function draw() {
    const { broken, trouble, materials } = session;
    const isStuck = Boolean(broken) || !session.view;
    for (const part of [middle, left]) part.inert = isStuck;
    panels.limitTo(broken && "As text");
    if (broken) checker.stop();
    else if (isShown && session.view) checker.start();
    const words = trouble || (broken ? "The look cannot be read. Mend its text, or undo." : materials?.why_none && `${materials.why_none} This card is a stand-in.`);
    const remedy = trouble ? button(".link", reload, "Try again") : !broken && button(".link", () => project.go("cards"), "Go to Cards");
    if (words !== said) fill(notice, words && el("p", el("span", words, " ", remedy)));
    said = words;
  }

  async function reload() {
    try {
      await project.cards.saved().catch(() => {}); // the header says so, and the last saved cards will do
      await session.reload();
    } catch (error) {
      session.trouble = error.message;
      draw();
    }
  }

  function onkeydown(event) {
    const { target, key: pressed, shiftKey } = event;
    if (!isShown || target.closest("dialog") || target.matches("textarea, input:not([type=checkbox])")) return;
    const letter = (event.ctrlKey || event.metaKey) && pressed.toLowerCase();
    const isOnBox = session.box && target.matches("body, .frame, .box-name");
    if (letter === "z" || letter === "y") session.step(letter === "y" || shiftKey ? "redo" : "undo");
    else if (!isOnBox) return;
    else if (letter === "d") session.edit({ do: "duplicate", box: session.selected });
    else if (pressed === "Delete" || pressed === "Backspace") session.edit({ do: "delete", box: session.selected });
    else if (pressed === "Escape") session.select("");
    else if (letter || event.altKey || !card.nudge(event)) return;
    event.preventDefault();
  }

  project.look.addEventListener("change", (event) => {
    if (isShown && session.materials && !session.isOwn(event)) session.show();
  });
  project.cards.addEventListener("change", () => isShown && reload());
  project.addEventListener("change", () => isShown && reload());
  session.addEventListener("draw", draw);
  session.addEventListener("select", () => session.selected && panels.open("Box"));
  document.addEventListener("keydown", onkeydown);
  fill(root, toolbar(session, root), notice, left, middle, panels.element, el("p", { id: "look-keys", hidden: true }, KEYS), checker.bench);

  return {
    async show(target) {
      isShown = true;
      session.size = await keptSize(project).catch(() => session.size);
      await reload();
      if (!session.materials) return;
      const wanted = session.materials.names.indexOf(target?.card);
      await session.show(wanted < 0 ? {} : { card: wanted, back: false });
    },
    hide() {
      isShown = false;
      checker.stop();
    },
  };
}

/** `limitTo(name)` opens one panel and shuts the way to the others, and with no name opens it again. */
function tabs(contents) {
  const names = Object.keys(contents);
  const panels = names.map((name, place) => el(".tab-panel", { id: `look-panel-${place}`, role: "tabpanel", "aria-label": name }, contents[name]));
  const buttons = names.map((name, place) => el("button", { type: "button", role: "tab", "aria-controls": panels[place].id, onclick: () => open(name) }, name));

  function open(name) {
    names.forEach((each, place) => {
      panels[place].hidden = each !== name;
      Object.assign(buttons[place], { ariaSelected: each === name, tabIndex: each === name ? 0 : -1 });
    });
  }

  function onkeydown({ key, target }) {
    const by = { ArrowLeft: -1, ArrowRight: 1 }[key];
    const next = by && buttons.at((buttons.indexOf(target) + by) % buttons.length);
    if (!next || next.disabled) return;
    next.focus();
    next.click();
  }

  function limitTo(name) {
    buttons.forEach((each, place) => (each.disabled = Boolean(name) && names[place] !== name));
    if (name) open(name);
  }

  open(names[0]);
  return { element: el("section.panels.paper", { "aria-label": "Settings" }, el(".tabs", { role: "tablist", onkeydown }, buttons), panels), open, limitTo };
}
