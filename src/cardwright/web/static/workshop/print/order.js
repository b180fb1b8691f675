// The choices of a print run: the size, who prints it, and that printer's own options.

import { el } from "../../dom.js";
import { field, select } from "../../setup.js";
import { capital } from "../../words.js";
import { uploadField } from "../files.js";

const ABOUT = {
  home: "A PDF of whole sheets, with cut marks",
  printer: "A PDF/X-1a file, a page a side, with bleed",
  gamecrafter: "A picture for each card",
  mpc: "A picture for each card",
  tts: "A deck to play online",
  png: "Cut out, with clear round corners",
};
const BACKS = { duplex: "On the other side", fold: "Fold over and glue", none: "No backs", only: "Backs alone" };
const FLIPS = { long: "Long edge", short: "Short edge" };
const OTHER = "other";

/** The choices last from one visit to the next, as a printer's offset does. `read()` gives the server's `order`. */
export function orderForm({ overview: { sizes, products, papers, profiles, targets }, kept, uploads }) {
  const number = (name, min, max, value = 0) => el("input", { name, type: "number", step: "any", min, max, value, required: true });
  const tick = (name, label, help) => field(label, el("input", { name, type: "checkbox" }), help, ".inline");
  const choice = (name, value, ...words) => el("label", el("input", { type: "radio", name, value }), words);
  const shape = (width, height) => el("span.shape", { "--width": width, "--height": height });

  const sizeChoices = sizes.map(({ name, words, width, height }) => choice("size", name, shape(width, height), el("b", capital(name)), el("small", words.replace(" x ", "×").replace(" in", "″"))));
  const units = (name) => field("Unit", select([["in", "inches"], ["mm", "mm"]], "in", { name }));
  const product = select([["", "Choose one, or type your own"], ...products.map(({ name, size }) => [size, `${name}, ${size.replace("x", " × ").replace(/[a-z]+$/, " $&")}`])], "", { onchange: takeProduct });
  const ownSize = el("fieldset.stack", field("Sizes that shops make", product), el(".row", field("Width", number("width", 1, 305, 2)), field("Height", number("height", 1, 305, 2.5)), units("unit")));
  const paper = select([...papers.map((name) => [name, capital(name)]), [OTHER, "Other"]], /-(US|CA|MX)$/.test(navigator.language) ? "letter" : "a4", { name: "paper" });
  const backs = el("fieldset", field("Backs", select(Object.entries(BACKS), "duplex", { name: "backs" })));
  const forExtras = el("small.quiet", "For rules, tokens and errata.");
  const sheets = el("fieldset.row", el("", field("Paper", paper), forExtras), backs);
  const ownPaper = el("fieldset.row", field("Paper width", number("paper_width", 3, 1219, 13)), field("Paper height", number("paper_height", 3, 1219, 19)), units("paper_unit"));
  const presses = select([...profiles.map(({ name, title }) => [name, title]), ["own", "My shop’s own profile"]], profiles[0].name, { name: "profile" });
  const press = el("fieldset", field("Colours for", presses, "Ask your shop. DriveThruCards uses SWOP."));
  const profileFile = uploadField({ label: "The shop’s profile", help: "An .icc or .icm file, for a CMYK press.", file: kept.get("profile"), uploads, onchange: takeProfile, accept: ".icc,.icm" });
  const ownPress = el("fieldset", profileFile.element);
  const gap = el("fieldset", field("Gap between cards", number("gap", 0, 20), "In mm. With none, one cut serves two cards.", ".inline"));
  const lineUp = el(
    "fieldset.stack",
    field("The printer flips on the", select(Object.entries(FLIPS), "long", { name: "flip" }), "Match its two-sided setting.", ".inline"),
    tick("back_marks", "Cut marks on the backs", "To cut from that side, or to see if the sides line up."),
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
    { id: "print-choices" },
    el("fieldset", el("legend", el("h2", "Size")), el(".sizes", sizeChoices, choice("size", OTHER, el("span.shape.any"), el("b", "Other"), el("small", "any size")))),
    ownSize,
    el("fieldset", el("legend", el("h2", "Printer")), el(".targets", targets.map(({ name, title }) => choice("target", name, el("b", title), el("small", ABOUT[name]))))),
    press,
    ownPress,
    sheets,
    ownPaper,
    online,
    more,
  );
  const inputs = element.elements;
  const values = () => Object.fromEntries(new FormData(element));
  let hasExtras = false;

  function showWhatApplies() {
    const [home, shop] = ["home", "printer"].map((name) => inputs.target.value === name);
    const applies = [
      [ownSize, inputs.size.value === OTHER],
      [press, shop],
      [ownPress, shop && presses.value === "own"],
      [sheets, home || hasExtras],
      [ownPaper, (home || hasExtras) && paper.value === OTHER],
      [forExtras, !home],
      [backs, home],
      [gap, home],
      [lineUp, home && ["duplex", "only"].includes(inputs.backs.value)],
      [online, inputs.target.value === "tts"],
    ];
    for (const [part, on] of applies) part.hidden = part.disabled = !on;
  }

  /** Rules, tokens and an errata slip go on ordinary paper, wherever the cards go. */
  function offerPaper(always) {
    hasExtras = always;
    showWhatApplies();
  }

  function takeProduct() {
    const [, width, height, unit] = product.value.match(/(.+)x([\d.]+)(.+)/) ?? [];
    if (!unit) return;
    for (const [name, value] of Object.entries({ width, height, unit })) keep(Object.assign(inputs[name], { value }));
  }

  function takeProfile(file) {
    kept.set("profile", file);
    element.dispatchEvent(new Event("change"));
  }

  function keep({ name, type, checked, value }) {
    if (name) kept.set("choices", { ...kept.get("choices", {}), [name]: type === "checkbox" ? checked : value });
  }

  function read() {
    const { width, height, unit, paper_width, paper_height, paper_unit, right = 0, down = 0, gap = 0, ...chosen } = values();
    const mm = (length) => Number(length).toFixed(2);
    for (const name of ["low_ink", "proof", "test_page", "back_marks"]) chosen[name] = name in chosen;
    if (chosen.size === OTHER) chosen.size = `${width}x${height}${unit}`;
    if (chosen.paper === OTHER) chosen.paper = `${paper_width}x${paper_height}${paper_unit}`;
    if (chosen.profile === "own") chosen.own_profile = profileFile.id();
    return { ...chosen, offset: `${mm(right)},${mm(down)}`, gap: Number(gap) };
  }

  function showKept() {
    for (const [name, value] of Object.entries({ size: sizes[0].name, target: targets[0].name, ...kept.get("choices", {}) })) {
      if (inputs[name]) inputs[name][inputs[name].type === "checkbox" ? "checked" : "value"] = value;
    }
    showWhatApplies();
  }

  showKept();
  element.addEventListener("change", ({ target }) => {
    showWhatApplies();
    keep(target);
    if (ownSize.contains(target) && target !== product) product.value = "";
  });
  element.addEventListener("invalid", () => more.querySelector(":invalid") && (more.open = true), true);
  return { element, read, offerPaper, showKept };
}
