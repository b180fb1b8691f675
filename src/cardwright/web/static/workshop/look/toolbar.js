// Above the card: its layout, which side and size is shown, and undoing.

import { openDialog, toast } from "../../dialog.js";
import { button, el, icon } from "../../dom.js";
import { recall, remember } from "../../preferences.js";
import { field, form } from "../../setup.js";
import { capital } from "../../words.js";
import { menu, oneOf, toggle } from "./controls.js";
import { layoutLabel, openGallery } from "./gallery.js";
import { glyph } from "./glyphs.js";
import { keepSize } from "./size.js";

const OTHER = "other";

export function toolbar(session, root) {
  const layoutName = el("span");
  const layout = button(".primary.small", () => openGallery(session), icon("card"), layoutName);
  const side = oneOf("Side", [["front", "Front", "Front"], ["back", "Back", "Back"]], (value) => {
    session.select("");
    session.show({ back: value === "back" });
  });
  const size = menu("Card size", sizes, (value) => (value === OTHER ? askSize() : resize(value)));
  const steps = ["undo", "redo"].map((way) => button(".small", () => session.step(way), { "aria-label": capital(way), title: capital(way) }, glyph(way)));

  function sizes(now) {
    const named = Object.entries(session.materials.sizes).map(([name, words]) => [name, `${capital(name)}, ${words.replace("x", "×")}`]);
    return [...named, ...(now in session.materials.sizes ? [] : [[now, now.replace("x", " × ")]]), [OTHER, "Another size…"]];
  }

  function resize(value) {
    keepSize(session.project, value).catch((error) => toast(`The size was not saved. ${error.message}`));
    session.show({ size: value });
  }

  function askSize() {
    const sides = [63, 88].map((value) => el("input", { type: "number", step: "any", min: 0, required: true, value }));
    const unit = el("select", el("option", "mm"), el("option", "in"));
    async function submit() {
      const value = `${sides.map((each) => each.valueAsNumber).join("x")}${unit.value}`;
      await session.project.api("look/preview", { text: "", size: value }); // it refuses a size that cannot be printed
      dialog.close();
      resize(value);
    }
    size.show(session.size);
    const dialog = openDialog(".look-dialog", "Another size", form(submit, el(".row", field("Width", sides[0]), field("Height", sides[1]), field("In", unit)), el("button.button.primary", "Use this size")));
  }

  function preference(name, words) {
    const control = toggle(words, words, (isOn) => {
      remember(`look.${name}`, isOn);
      apply();
    });
    function apply() {
      control.show(recall(`look.${name}`, true));
      root.classList.toggle(`with-${name}`, recall(`look.${name}`, true));
    }
    apply();
    return el(".toggles", control.element);
  }

  function show() {
    const { look } = session.project;
    [steps[0].ariaDisabled, steps[1].ariaDisabled] = [!look.canUndo, !look.canRedo];
    layoutName.textContent = `Layout: ${layoutLabel(session.view?.stage.layout ?? "")}`;
    layout.disabled = !session.view || Boolean(session.broken);
    side.show(session.back ? "back" : "front");
    if (session.materials) size.show(session.size);
  }

  session.addEventListener("draw", show);
  show();
  return el(".toolbar", layout, side.element, size.element, preference("lines", "Lines"), preference("snap", "Snap"), el(".cluster.steps", steps));
}
