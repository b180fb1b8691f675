// The settings of the box in hand.

import { shape } from "../../card-parts.js";
import { button, el, icon } from "../../dom.js";
import { capital } from "../../words.js";
import { conditions } from "./conditions.js";
import { chooser, menu, number, oneOf, toggle } from "./controls.js";
import { glyph } from "./glyphs.js";
import { MM, boxLabel, conditionWords, fileName, millimetres, rounded } from "./naming.js";
import { boxColour, colourName, fontChoices, mark, pickColour, pickIcon, pickPicture, pickShape, swatch, uploadFont } from "./pickers.js";
import { wording } from "./wording.js";

const USUAL_TEXT = 5.4; // in a layout's units
const FONTS = [["title", "Font for names"], ["text", "Font for rules"]];
const FITS = [["", "Automatic"], ["fill", "Fill, cropped"], ["whole", "Whole"], ["stretch", "Stretch"]];
const ALIGNS = { center: "centre", start: "left", end: "right" };

export function inspector(session) {
  const bound = []; // each control, with how it reads its value from a box
  const set = (key, group) => (value) => session.setBox({ [key]: value }, group && key);

  function bind(control, key, read = (box) => box.settings[key]) {
    bound.push({ control, key, read });
    return control.element;
  }

  const fixed = (choices) => (now) => (choices.some(([value]) => value === now) ? choices : [...choices, [now, now]]);
  const pick = (label, key, choices, take = set(key)) => bind(menu(label, fixed(choices), take), key, (box) => String(box.settings[key]));
  const flag = (name, key, picture) => bind(toggle(name, picture, set(key)), key);
  const inUnits = (points) => String(Math.round((100 * points) / session.view.stage.unit) / 100); // so that it suits any size of card

  function edge(label, key) {
    const isSize = key === "width" || key === "height";
    function take(mm) {
      const both = isSize && session.box.settings.shape ? { width: mm * MM, height: mm * MM } : {};
      session.moveBox({ ...session.box.area, [key]: mm * MM, ...both }, key);
    }
    return bind(number(label, { unit: "mm", min: isSize ? 0.1 : -300, max: 300 }, take), "", (box) => millimetres(box.area[key]));
  }

  const length = (label, key) => bind(number(label, { unit: "mm", min: 0, max: 100 }, (mm) => set(key, true)(inUnits(mm * MM))), key, (box) => millimetres(box.points[key] ?? 0));

  function colour(label, key, none) {
    const describe = (value) => [swatch(boxColour(session, value)), value ? colourName(value) : none];
    return bind(chooser(label, describe, (now) => pickColour(session, label, { now, none, ofBox: true }, set(key))), key);
  }

  function drawnThing(label, key, picker, options, picture) {
    const describe = (value) => (value.includes("{") ? [null, fieldWords(value)] : [value && picture(value), capital(fileName(value)) || options.none]);
    return bind(chooser(label, describe, () => picker(session, label, { ofBox: true, ...options }, set(key))), key);
  }

  const size = number("Size", { unit: "pt", min: 6, max: 300 }, (points) => set("size", true)(inUnits(points)));
  const aligned = (label, key, values) => bind(oneOf(label, values.map((value) => [value, `Align ${value}`, glyph(value)]), set(key)), key, (box) => ALIGNS[box.settings[key]] ?? box.settings[key]);
  const repeats = () => [["", "Once"], ...session.materials.fields.filter(({ sample }) => /^\d+$/.test(sample)).map(({ field, label }) => [`{${field}}`, `As many as ${label}`]), ...["2", "3", "4", "5"].map((count) => [count, `${count} times`])];

  const section = (title, isUsed, ...content) => Object.assign(el("details.group", el("summary", title), el(".settings", content)), { isUsed });
  const sections = [
    section("Place", () => true, el(".row.four", edge("Left", "x"), edge("Top", "y"), edge("Width", "width"), edge("Height", "height"))),
    section("Text", ({ text: has }) => has,
      bind(wording(session), "text"),
      el(".row.font", bind(menu("Font", (now) => fontChoices(session, FONTS, now), set("font")), "font"), bind(size, "size", (box) => rounded(Math.max(6, box.points.size ?? USUAL_TEXT * session.view.stage.unit)))),
      el(".row.loose", el(".toggles", flag("Bold", "bold", el("b", "B")), flag("Italic", "italic", el("i", "I")), flag("Capitals", "capitals", "AA")), aligned("Across", "align", ["left", "centre", "right"]), aligned("Down", "valign", ["top", "middle", "bottom"])),
      el(".row.ends", colour("Text colour", "colour", "Black or white"), uploadFont(session, set("font"))),
    ),
    section("Picture", ({ picture }) => picture, el(".row", drawnThing("Picture", "picture", pickPicture, { none: "No picture" }, () => null), pick("Fit", "fit", FITS))),
    section("Icon", ({ icon: has }) => has,
      el(".row", drawnThing("Icon", "icon", pickIcon, { none: "No icon" }, (name) => /^[a-z]+$|\./.test(name) && mark(session, name)), colour("Icon colour", "colour", "Black or white")),
      el(".row", bind(menu("Repeat", (now) => fixed(repeats())(now), set("repeat")), "repeat"), pick("Arrange", "arrange", [["row", "In a row"], ["column", "In a column"], ["pips", "As pips"]])),
    ),
    section("Fill and border", ({ fill, border, pattern }) => fill || border || pattern,
      el(".row", colour("Fill", "fill", "None"), colour("Border", "border", "None")),
      el(".row", drawnThing("Pattern", "pattern", pickShape, { kind: "patterns", none: "No pattern", own: "{pattern}" }, (name) => shape("mark patterns", `fields/${name}`)), drawnThing("Shape", "shape", pickShape, { kind: "seals", none: "Rectangle", own: "{seal}" }, (name) => shape("mark", `seals/${name}`))),
      el(".row.four", bind(number("Opacity", { unit: "%", min: 0, max: 100 }, (percent) => set("opacity", true)(percent / 100)), "opacity", (box) => Math.round(100 * box.settings.opacity)), length("Line", "border_width"), length("Corners", "radius"), length("Padding", "padding")),
    ),
    section("Turn", ({ turn }) => turn, pick("Turned", "turn", [["0", "Upright"], ["90", "A quarter right"], ["180", "Upside down"], ["270", "A quarter left"]], (degrees) => set("turn")(Number(degrees)))),
  ];

  const which = conditions(session);
  const title = el("h3");
  const note = el("p.advice");
  const tools = [["Duplicate", "copy", "duplicate"], ["Delete", "bin", "delete"]].map(([name, picture, what]) => button(".small.plain", () => session.edit({ do: what, box: session.selected }), { title: name, "aria-label": `${name} this box` }, glyph(picture)));
  const form = el(".box-form", el(".box-title", title, tools), which.scope, note, sections, which.element);
  const nothing = el(".stack.nothing", icon("target"), el("p", el("b", "Press any part of the card"), " to move it, size it or change what it shows."), el("p.quiet", "A change applies to every card that has this layout."));
  let shown;

  function show() {
    const { box } = session;
    [form.hidden, nothing.hidden] = [!box, Boolean(box)];
    const identity = box && `${session.view.stage.layout} ${box.name} ${session.view.card}`;
    const isAnother = identity !== shown;
    shown = identity;
    if (!box) return;
    title.textContent = boxLabel(box.name);
    if (isAnother && !form.contains(document.activeElement)) for (const each of sections) each.open = Boolean(each.isUsed(box.settings));
    for (const { control, key, read } of bound) {
      control.show(read(box), isAnother);
      control.element.classList.toggle("varies", key in box.deciding);
    }
    which.show();
    note.textContent = noteOn(box);
    note.hidden = !note.textContent;
  }

  function noteOn({ drawn, deciding, settings }) {
    if (!drawn) return conditionWords(settings) ? `Not on this card. It shows when ${conditionWords(settings)}.` : "Not on this card, which has nothing for it to show.";
    if (session.view.stage.layout === "classic" && !session.view.stage.side.drawing) return "The classic card moves its band up for long rules. Once you change a box, the band stays where you put it.";
    const varying = new Set(bound.filter(({ key }) => key in deciding).map(({ key }) => deciding[key]));
    if (session.style !== null || !varying.size) return "";
    return `Settings marked ◆ change only when ${[...varying].map((style) => conditionWords(settings.styles[style])).join(", or when ")}.`;
  }

  for (const event of ["draw", "select"]) session.addEventListener(event, () => session.view && show());
  return el("div", nothing, form);
}

function fieldWords(value) {
  const field = value.replaceAll(/[{}]/g, "");
  return { art: "Card's art", emblem: "Card's own", pattern: "Card's own", seal: "Type's own", mark: "Type's own" }[field] ?? `From ${field.replaceAll("|", " or ")}`;
}
