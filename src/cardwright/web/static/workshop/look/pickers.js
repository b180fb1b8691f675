// Choosing a colour, an icon, a pattern, a picture or a font. Each picker calls `take` with the setting, or "" for none.

import { shape } from "../../card-parts.js";
import { openDialog, toast } from "../../dialog.js";
import { button, el } from "../../dom.js";
import { field, form, select } from "../../setup.js";
import { capital } from "../../words.js";
import { fileName } from "./naming.js";

const PICTURES = ".png,.jpg,.jpeg,.webp,.svg";
const FONTS = ".ttf,.otf,.ttc,.otc";
const MOST_PICTURES = 120; // shown at once
const INKS = { main: "Type's colour", deep: "Dark shade", wash: "Pale shade", weave: "Pattern shade", paper: "Paper", ink: "Ink on colour", strong: "Ink on paper" };
const PLAIN = { white: "#ffffff", black: "#000000" }; // in a box. A type's white and black are softer.

export const colourName = (value) => INKS[value] ?? capital(value);
export const swatch = (colour) => el(`span.swatch${colour ? "" : ".empty"}`, { "--colour": colour });

/** What a box's colour setting comes to on the card in hand, if that can be told here. */
export function boxColour({ view, materials }, value) {
  const inks = view.stage.side.colours;
  return { ...materials.colours, ...PLAIN, strong: inks.deep, ...inks }[value] ?? (value.startsWith("#") ? value : "");
}

/** One of ours by its name, or the designer's by its path. */
export const mark = ({ project }, name) => shape("mark", name.includes(".") ? project.fileUrl(name) : name);

function picker(title, take, content) {
  const chosen = (value) => {
    dialog.close();
    take(value);
  };
  const choice = (value, picture, words) => el("button.choice", { type: "button", title: words, onclick: () => chosen(value) }, picture, el("span", words));
  const group = (heading, choices) => choices.flat().some(Boolean) && el("section", el("h3", heading), el(".choices", choices));
  const dialog = openDialog(".look-dialog.picker", title, content({ chosen, choice, group }));
}

/** For a box, `ofBox` adds the card's own colours, which follow its type, and those in a column. */
export function pickColour(session, title, { now, none, ofBox }, take) {
  const { colours, inks } = session.materials;
  const code = (name) => (ofBox ? boxColour(session, name) : (colours[name] ?? name));
  const start = /^#[\da-f]{6}$/i.test(code(now)) ? code(now) : "#1f5fa8";
  const typed = el("input", { value: start, pattern: "#([0-9a-fA-F]{3}){1,2}", title: "Such as #1f5fa8", required: true, spellcheck: false, oninput: () => typed.value.length === 7 && (well.value = typed.value) });
  const well = el("input", { type: "color", value: start, "aria-label": "Mix a colour", oninput: () => (typed.value = well.value) });
  picker(title, take, ({ chosen, choice, group }) => [
    ofBox && group("Changing with each card's type", inks.map((ink) => choice(ink, swatch(code(ink)), colourName(ink)))),
    group(ofBox ? "The same on every card" : "Colours", [choice("", swatch(""), none), Object.keys(colours).map((name) => choice(name, swatch(code(name)), capital(name)))]),
    form(() => chosen(typed.value.toLowerCase()), el(".one-line", field("Your own", typed), well, el("button.button", "Use it"))),
    ofBox && fromColumn(session, "Or the colour that a column names", chosen),
  ]);
}

export function pickIcon(session, title, { none, ofBox }, take) {
  const own = [["{emblem}", "The card's own"], ["{mark}", "Its type's"]];
  const { emblem, mark: ofType = emblem } = session.view.stage.side;
  picker(title, take, ({ chosen, choice, group }) => [
    el(".cluster", upload(session, "Upload a picture", "icons", PICTURES, chosen), none && button("", () => chosen(""), none)),
    ofBox && group("Changing with each card", own.map(([value, words], place) => choice(value, shape("mark", place ? ofType : emblem), words))),
    group("Ours", session.materials.icons.map((name) => choice(name, mark(session, name), name))),
    pictures(session, choice, group, "icons/"),
    ofBox && fromColumn(session, "Or the icon that a column names", chosen),
  ]);
}

export function pickPicture(session, title, { none, ofBox }, take) {
  picker(title, take, ({ chosen, choice, group }) => [
    el(".cluster", upload(session, "Upload a picture", "art", PICTURES, chosen), ofBox && button("", () => chosen("{art}"), "Each card's own art"), button("", () => chosen(""), none)),
    pictures(session, choice, group, "art/"),
    ofBox && fromColumn(session, "Or the picture that a column names", chosen),
  ]);
}

/** `kind` is "patterns" or "seals". */
export function pickShape(session, title, { kind, none, own }, take) {
  const folder = kind === "seals" ? "seals" : "fields";
  picker(title, take, ({ chosen, choice, group }) => [
    group("Ours", session.materials[kind].map((name) => choice(name, shape(`mark ${kind}`, `${folder}/${name}`), name))),
    el(".cluster", own && button("", () => chosen(own), "Each card's own"), button("", () => chosen(""), none)),
  ]);
}

/** A list of the fonts to be had, which ends with the offer to upload one. */
export function fontChoices({ materials }, usual, now) {
  const files = materials.fonts.map((path) => [path, fileName(path).replace(/\.\w+$/, "")]);
  const choices = [...usual, ...files];
  return choices.some(([value]) => value === now) ? choices : [...choices, [now, now]];
}

/** A family's bold and italic files may be chosen with it. The plainest is the one taken. */
export function uploadFont(session, take) {
  return upload(session, "Upload a font", "fonts", FONTS, (path) => {
    if (session.materials.fonts.includes(path)) take(path);
    else toast(`${fileName(path)} is damaged, or is not a TrueType or OpenType font.`);
  });
}

function upload(session, words, folder, accept, take) {
  async function send() {
    const isStyled = ({ name }) => /bold|italic|oblique|light|black/i.test(name);
    const files = [...input.files].sort((one, other) => isStyled(one) - isStyled(other));
    input.value = "";
    const paths = [];
    for (const file of files) paths.push(await session.project.addFile(`${folder}/${file.name}`, file));
    await session.reload();
    if (paths.length) take(paths[0]);
  }
  const input = el("input", { type: "file", accept, multiple: accept === FONTS, hidden: true, onchange: () => send().catch((error) => toast(error.message)) });
  return el("span", button(accept === FONTS ? ".small" : ".primary", () => input.click(), words), input);
}

function pictures(session, choice, group, first) {
  const all = [...session.materials.pictures].sort((one, other) => other.startsWith(first) - one.startsWith(first));
  const thumbnail = (path) => el("img", { src: session.project.fileUrl(path), alt: "", loading: "lazy" });
  const matching = (typed) => all.filter((path) => path.toLowerCase().includes(typed.toLowerCase())).slice(0, MOST_PICTURES).map((path) => choice(path, thumbnail(path), fileName(path)));
  const section = group("Your pictures", matching(""));
  const search = el("input", { type: "search", oninput: () => section.lastChild.replaceChildren(...matching(search.value)) });
  if (all.length > MOST_PICTURES) section.firstChild.after(field(`Find among ${all.length}`, search));
  return section;
}

function fromColumn({ materials }, label, chosen) {
  const columns = select(materials.fields.map(({ field: name, label: header }) => [`{${name}}`, header]));
  return el(".one-line", field(label, columns), button("", () => chosen(columns.value), { "aria-label": "Use this column" }, "Use it"));
}
