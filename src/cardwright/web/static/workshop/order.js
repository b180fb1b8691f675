// The choices of a print run: the size, who prints it, and that printer's own options.

import { el } from "../dom.js";
import { recall, remember } from "../preferences.js";
import { field, select } from "../setup.js";
import { capital } from "../words.js";

const ABOUT = {
  home: "A PDF of whole sheets, with cut marks",
  printer: "A CMYK PDF, a page a side, with bleed",
  gamecrafter: "A picture for each card",
  mpc: "A picture for each card",
  tts: "A deck to play online",
};
const BACKS = { duplex: "On the other side", fold: "Fold over and glue", none: "No backs" };
const OTHER = "other";

/** The choices last from one visit to the next, as a printer's offset does. `read()` gives the server's `order`. */
export function orderForm({ sizes, papers, targets }) {
  const number = (name, min, max, value = 0) => el("input", { name, type: "number", step: "any", min, max, value, required: true });
  const tick = (name, label, help) => field(label, el("input", { name, type: "checkbox" }), help, ".inline");
  const choice = (name, value, ...words) => el("label", el("input", { type: "radio", name, value }), words);
  const shape = (width, height) => el("span.shape", { "--width": width, "--height": height });

  const sizeChoices = sizes.map(({ name, words, width, height }) => choice("size", name, shape(width, height), el("b", capital(name)), el("small", words.replace(" x ", "×").replace(" in", "″"))));
  const unit = select([["in", "inches"], ["mm", "mm"]], "in", { name: "unit" });
  const ownSize = el("fieldset.row", field("Width", number("width", 1, 305, 2)), field("Height", number("height", 1, 305, 2.5)), field("Unit", unit));
  const paper = select(papers.map((name) => [name, capital(name)]), /-(US|CA|MX)$/.test(navigator.language) ? "letter" : "a4", { name: "paper" });
  const sheets = el("fieldset.row", field("Paper", paper), field("Backs", select(Object.entries(BACKS), "duplex", { name: "backs" })));
  const gap = el("fieldset", field("Gap between cards", number("gap", 0, 20), "In mm. With none, one cut serves two cards.", ".inline"));
  const lineUp = el(
    "fieldset.stack",
    tick("test_page", "Add a test page", "It measures how far your printer shifts the backs."),
    field("Move the backs right", number("right", -15, 15), "In mm, or minus for left.", ".inline"),
    field("Move the backs down", number("down", -15, 15), "In mm, or minus for up.", ".inline"),
  );
  const address = el("input", { name: "base_url", required: true, autocomplete: "off", spellcheck: false });
  const online = el("fieldset", field("Where the pictures will be", address, "The web address that you will upload them to. Or, to play alone, the full path of the folder that you will unzip them in."));
  const more = el(
    "details",
    el("summary", "More options"),
    el(".stack", tick("low_ink", "Save ink", "White grounds and no patterns."), tick("proof", "Add a proof", "A PDF that shows the cut and the safe area."), gap, lineUp),
  );
  const element = el(
    "form.stack",
    { id: "choices" },
    el("fieldset", el("legend", el("h2", "Size")), el(".sizes", sizeChoices, choice("size", OTHER, el("span.shape.any"), el("b", "Other"), el("small", "any size")))),
    ownSize,
    el("fieldset", el("legend", el("h2", "Printer")), el(".targets", targets.map(({ name, title }) => choice("target", name, el("b", title), el("small", ABOUT[name]))))),
    sheets,
    online,
    more,
  );
  const inputs = element.elements;
  const values = () => Object.fromEntries(new FormData(element));

  function showWhatApplies() {
    const home = inputs.target.value === "home";
    const applies = [[ownSize, inputs.size.value === OTHER], [sheets, home], [gap, home], [lineUp, home && inputs.backs.value === "duplex"], [online, inputs.target.value === "tts"]];
    for (const [part, on] of applies) part.hidden = part.disabled = !on;
  }

  function read() {
    const { size, width, height, unit, right = 0, down = 0, gap = 0, low_ink, proof, test_page, ...words } = values();
    const ticks = { low_ink: Boolean(low_ink), proof: Boolean(proof), test_page: Boolean(test_page) };
    const mm = (length) => Number(length).toFixed(2);
    return { ...words, ...ticks, size: size === OTHER ? `${width}x${height}${unit}` : size, offset: `${mm(right)},${mm(down)}`, gap: Number(gap) };
  }

  for (const [name, value] of Object.entries({ size: sizes[0].name, target: targets[0].name, ...recall("print.choices", {}) })) {
    if (inputs[name]) inputs[name][inputs[name].type === "checkbox" ? "checked" : "value"] = value;
  }
  showWhatApplies();
  element.addEventListener("change", ({ target }) => {
    showWhatApplies();
    remember("print.choices", { ...recall("print.choices", {}), [target.name]: target.type === "checkbox" ? target.checked : target.value });
  });
  element.addEventListener("invalid", () => more.querySelector(":invalid") && (more.open = true), true);
  return { element, read };
}
