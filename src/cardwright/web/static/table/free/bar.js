// The bar above the hand: what is picked, and what can be done with it.

import { openDialog } from "../../dialog.js";
import { button, el, fill, icon, whenChanged } from "../../dom.js";
import { commandsFor } from "./commands.js";
import { pickedName } from "./selection.js";

const roomy = matchMedia("(width >= 760px) and (height >= 520px)");
const IN_THE_BAR = { roomy: 7, narrow: 6 };

export function barView(scene) {
  const words = el(".prompt-words");
  const tools = el(".free-tools", { role: "group", "aria-label": "What you can do" });
  const bar = el(".prompt-bar.paper", words, tools);
  const element = el(".prompt.free-bar", bar);

  // A button finds its command when pressed, since the table may have changed under it.
  const run = (name) => commandsFor(scene).find((each) => each.words === name)?.run();

  function tool({ words: name, help, icon: picture, key, idle }, press = () => run(name)) {
    const described = { type: "button", onclick: press, title: [help, key && `Key: ${key.toUpperCase()}`].filter(Boolean).join(". ") || null };
    return el("button.free-tool", { ...described, "aria-label": help, "aria-keyshortcuts": key, "aria-disabled": idle || null, "data-key": `tool ${name}` }, icon(picture), name);
  }

  function openMore(commands, title) {
    const choose = (name) => {
      dialog.close();
      run(name);
    };
    const dialog = openDialog(".free-more", title, commands.map((each) => button("", () => choose(each.words), icon(each.icon), each.help ?? each.words)));
  }

  function putDown() {
    const { pile } = scene.picked;
    scene.pick(null);
    scene.board.focus(pile);
  }

  const drawTools = whenChanged((commands, isPicked, lead, room) => {
    const usual = commands.filter(({ seldom }) => !seldom);
    const shown = usual.length === commands.length && usual.length <= room ? usual : usual.slice(0, room - (isPicked ? 1 : 0));
    const rest = commands.filter((each) => !shown.includes(each));
    const more = rest.length > 0 && tool({ words: "More", icon: "table/free/more" }, () => openMore(rest, lead));
    fill(tools, shown.map((each) => tool(each)), more, isPicked && tool({ words: "Cancel", icon: "glyphs/close" }, putDown));
  });

  const drawWords = whenChanged((lead, text) => fill(words, el("strong", lead), text && el("span", text)));
  let hadStatus;

  function draw() {
    const status = scene.actions.status(scene.picture);
    const { picked } = scene;
    element.dataset.mood = picked ? "asking" : "over";
    element.classList.toggle("told", Boolean(status));
    if (status) {
      drawWords(status.lead, status.text);
      const said = status.buttons?.map((each) => each.textContent).join();
      if (!hadStatus || said !== hadStatus.said) fill(tools, status.buttons);
      hadStatus = { said };
      return;
    }
    const lead = picked ? pickedName(scene) : "Free table";
    const hasCards = picked && scene.piles.get(picked.pile).count > 0;
    drawWords(lead, hasCards ? "Press a lit name to move there." : picked ? "" : "Drag a card, or press it.");
    drawTools(commandsFor(scene), Boolean(picked), lead, IN_THE_BAR[roomy.matches ? "roomy" : "narrow"], Boolean(hadStatus));
    hadStatus = undefined;
  }

  roomy.addEventListener("change", () => draw(), { signal: scene.closing });
  return { element, draw, keep: (controls) => bar.append(controls), focus: () => tools.firstChild?.focus() };
}
