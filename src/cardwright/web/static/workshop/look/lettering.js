// What holds for all the text: its fonts, the icons in it, and which columns are printed.

import { button, el, fill, keepingFocus, whenChanged } from "../../dom.js";
import { field, select } from "../../setup.js";
import { glyph } from "./glyphs.js";
import { fileName } from "./naming.js";
import { fontChoices, mark, pickIcon, uploadFont } from "./pickers.js";

const OURS = {
  title: [["", "Vollkorn"], ["Clear Sans", "Clear Sans"]],
  text: [["", "Clear Sans"], ["Vollkorn", "Vollkorn"]],
};

/** The word that stands for an icon in text. A picture is given one: "icons/Iron ore.png" becomes iron-ore. */
export async function wordFor(session, icon) {
  if (!icon.includes(".")) return icon;
  const { icons } = session.view.look;
  const known = icons.find((each) => each.icon === icon);
  if (known) return known.word;
  const stem = fileName(icon).replace(/\.\w+$/, "").toLowerCase().replaceAll(/[^\p{L}\p{N}]+/gu, "-").replaceAll(/^[\d-]+|-$/g, "").slice(0, 36) || "icon";
  let word = stem;
  for (let copy = 2; icons.some((each) => each.word === word); copy++) word = `${stem}-${copy}`;
  await session.setLook(["icons", word], icon);
  return word;
}

export function lettering(session) {
  const element = el(".stack");
  const newWord = el("input", { placeholder: "such as mana", maxLength: 40, pattern: "\\p{L}[\\p{L}\\p{N}_\\-]*", title: "One word, starting with a letter", "data-key": "icon word" });
  const chooseIcon = (word) => pickIcon(session, word ? `The icon for {{${word}}}` : "An icon for text", {}, (icon) => (word ? session.setLook(["icons", word], icon) : wordFor(session, icon)));

  function addIcon(event) {
    event.preventDefault();
    chooseIcon(newWord.value.toLowerCase());
    newWord.value = "";
  }

  function font(role, label, now) {
    const take = (name) => session.setLook(["fonts", role], name);
    const list = select(fontChoices(session, OURS[role], now), now, { "data-key": `font ${role}`, onchange: () => take(list.value) });
    return el(".one-line", field(label, list), uploadFont(session, take));
  }

  function iconRow({ word, icon }) {
    const change = el("button.chooser", { type: "button", "aria-label": `Change the icon for ${word}`, "data-key": `icon ${word}`, onclick: () => chooseIcon(word) }, mark(session, icon));
    return el("li", el("span", el("code", `{{${word}}}`)), change, button(".small.plain", () => session.setLook(["icons", word], null), { "aria-label": `Remove the icon ${word}` }, glyph("bin")));
  }

  const tick = (words, checked, take) => el("label.tick", el("input", { type: "checkbox", checked, "data-key": `tick ${words}`, onchange: ({ target }) => take(target.checked) }), words);

  function figures(names, { hide, headline }) {
    const setHidden = (name, isHidden) => {
      const others = hide.filter((each) => each !== name.toLowerCase());
      session.setLook(["hide"], isHidden ? [...others, name] : others.length ? others : null);
    };
    const list = select([["", "Automatic"], ...names.map((name) => [name, name])], names.find((name) => name.toLowerCase() === headline) ?? "", { "data-key": "headline", onchange: () => session.setLook(["headline"], list.value) });
    return [el("h3", "Columns"), el("fieldset.ticks", el("legend.quiet", "Printed among the figures, unless they have a box"), names.map((name) => tick(name, !hide.includes(name.toLowerCase()), (isOn) => setHidden(name, !isOn)))), field("Headline, shown large", list)];
  }

  const draw = whenChanged((look, names) =>
    keepingFocus(() =>
      fill(element,
        el("h3", "Fonts"),
        font("title", "For names", look.fonts.title),
        font("text", "For rules", look.fonts.text),
        el("p.quiet", "Upload a font's bold and italic files along with it. Players' browsers get a copy, so check its licence."),
        el("h3", "Icons in text"),
        el("p.quiet", "Type ", el("code", "{{fire}}"), " in any card's text for one of ours. Or give a word its own icon."),
        look.icons.length > 0 && el("ul.rows", look.icons.map(iconRow)),
        el("form.one-line", { onsubmit: addIcon }, field("Word", newWord), el("button.button.small", { "data-key": "add icon" }, "Choose its icon")),
        names.length > 0 && figures(names, look),
        el("h3", "Long text"),
        el("div", tick("Continue on the back", look.run_on, (isOn) => session.setLook(["run_on"], isOn || null)), tick("Hyphenate at the ends of lines", look.hyphenate, (isOn) => session.setLook(["hyphenate"], isOn || null))),
      ),
    ),
  );
  session.addEventListener("draw", () => session.view && draw(session.view.look, session.materials.figures, session.materials.fonts));
  return element;
}
