// The large card, with a frame round each box to take hold of.

import { el, fill, keepingFocus } from "../../dom.js";
import { recall } from "../../preferences.js";
import { MM, boxLabel, millimetres } from "./naming.js";
import { printed, settle, surfaceOf } from "./printed.js";
import { dragged, linesFor } from "./snapping.js";

const GRIPS = [-1, 0, 1].flatMap((down) => [-1, 0, 1].map((across) => [across, down])).filter(([across, down]) => across || down);
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const NUDGE = MM / 2;
const REACH_PX = 6;
const SLOP_PX = 3; // a press that wanders no further is not a drag

/** `onfit` hears which boxes' words do not fit. */
export function stage(session, onfit) {
  const paper = el(".stage-paper");
  const frames = el(".frames");
  const guides = ["across", "down"].map((way) => el(`.guide.${way}`, { hidden: true }));
  const readout = el("p.readout", { role: "status" });
  const cut = el(".cut", el(".safe-line"), frames, guides);
  const card = el(".stage-card", { role: "group", "aria-label": "The card's boxes" }, paper, cut);
  const element = el(".stage", { onpointerdown: ({ target }) => target === element && session.select("") }, card, readout);
  let surface;
  let held = null; // while the box in hand is ahead of the server: where it was drawn, and where it is now
  let isDragging = false;

  function draw() {
    if (isDragging || session.isMoving || !session.view) return;
    const { view } = session;
    held = null;
    surface = surfaceOf(view.stage.side, view.cut);
    const lengths = { across: surface.width, down: surface.height, bleed: view.cut.bleed, safe: view.cut.safe };
    for (const [name, points] of Object.entries(lengths)) card.style.setProperty(`--${name}`, points);
    card.dataset.shape = surface.shape ?? "upright";
    const overfull = paint(view.stage.side);
    onfit(overfull);
    const faulty = [...overfull, ...view.stage.faults.filter(([kind]) => kind === "unsafe").map(([, name]) => name)];
    keepingFocus(() => fill(frames, view.stage.boxes.filter((box) => !box.removed).map((box) => frame(box, faulty.includes(box.name)))));
    markSelected();
  }

  function paint(side) {
    return settle(fill(paper, printed(side, session.view.cut, true)).firstChild);
  }

  function frame(box, isFaulty) {
    const grips = GRIPS.map((grip) => Object.assign(el("span.grip", { "--x": grip[0], "--y": grip[1], "data-grip": grip.join(" ") }), { grip }));
    const about = { type: "button", "aria-label": `Box ${boxLabel(box.name)}`, "aria-describedby": "look-keys", "data-key": `frame ${box.name}` };
    const made = el("button.frame", { ...about, onpointerdown: (event) => press(event, box), onclick: () => box.name !== session.selected && session.select(box.name) }, el("span.frame-name", boxLabel(box.name)), grips);
    made.classList.toggle("faulty", isFaulty);
    made.classList.toggle("hollow", !["fill", "pattern", "picture", "icon", "text"].some((key) => box.settings[key]));
    made.classList.toggle("absent", !box.drawn);
    return Object.assign(place(made, box.area), { box });
  }

  function place(made, { x, y, width, height }) {
    const share = (points, whole) => `${(100 * points) / whole}%`;
    Object.assign(made.style, { left: share(x, surface.width), top: share(y, surface.height), width: share(Math.max(0, width), surface.width), height: share(Math.max(0, height), surface.height) });
    return made;
  }

  /** The smaller of two boxes is on top, so that each can be reached. The one in hand wins a near tie. */
  function markSelected() {
    const size = ({ box }) => box.area.width * box.area.height * (box.name === session.selected ? 0.5 : 1);
    [...frames.children].sort((one, other) => size(other) - size(one)).forEach((each, rank) => {
      const isSelected = each.box.name === session.selected;
      Object.assign(each, { ariaPressed: isSelected, tabIndex: isSelected ? 0 : -1, hidden: !isSelected && !each.box.drawn });
      each.style.setProperty("--rank", rank + 1);
    });
  }

  const selectedFrame = () => [...frames.children].find(({ box }) => box.name === session.selected);

  function hold() {
    if (held?.name === session.selected) return held;
    const { side, boxed } = session.view.stage;
    if (!side.drawing) paint(boxed);
    const pieces = [...paper.querySelectorAll(".face-drawing > *")].filter(({ dataset }) => dataset.box === session.selected);
    const { area } = session.box;
    held = { name: session.selected, drawn: area, area, pieces };
    return held;
  }

  /** Shows the box there at once. Its pieces are only stretched, until the server has drawn them properly. */
  function carry(area) {
    const { drawn, pieces } = Object.assign(hold(), { area });
    const length = (points) => `calc(${points} * var(--point))`;
    for (const piece of pieces) {
      piece.at ??= Object.fromEntries(["left", "top", "width", "height"].map((key) => [key, piece.style[key]]));
      const by = { left: area.x - drawn.x, top: area.y - drawn.y, width: area.width - drawn.width, height: area.height - drawn.height };
      for (const [key, points] of Object.entries(by)) piece.style[key] = `calc(${piece.at[key]} + ${length(points)})`;
    }
    place(selectedFrame(), area);
  }

  const say = ({ x, y, width, height }) => (readout.textContent = `${millimetres(width)} × ${millimetres(height)} mm, ${millimetres(x)} from the left, ${millimetres(y)} from the top`);

  function press(down, box) {
    const wasSelected = box.name === session.selected;
    // A finger on any other box may be scrolling the page.
    if (down.button || isDragging || (down.pointerType === "touch" && !wasSelected)) return;
    if (!wasSelected) session.select(box.name);
    const target = down.currentTarget;
    const grip = down.target.grip ?? [0, 0];
    const from = held?.name === box.name ? held.area : box.area;
    const scale = surface.width / cut.getBoundingClientRect().width;
    const others = session.view.stage.boxes.filter((each) => each.drawn && each !== box).map(({ area }) => area);
    const snapping = { lines: linesFor(surface, session.view.cut.safe, others), reach: REACH_PX * scale, step: session.view.stage.unit / 2 };
    const listening = new AbortController();
    let to = null;

    function move(event) {
      const pixels = [event.clientX - down.clientX, event.clientY - down.clientY];
      if (event.pointerId !== down.pointerId || (!to && Math.hypot(...pixels) < SLOP_PX)) return;
      if (event.shiftKey && !down.target.grip) pixels[Number(Math.abs(pixels[0]) > Math.abs(pixels[1]))] = 0;
      const how = { ...(recall("look.snap", true) && !event.altKey && snapping), square: Boolean(box.settings.shape) };
      const found = dragged(from, grip, pixels.map((each) => each * scale), how);
      carry((to = onCard(found.area)));
      showGuides(found.guides);
      say(to);
    }

    function end(isKept) {
      listening.abort();
      isDragging = false;
      showGuides([]);
      if (to && isKept) session.moveBox(to);
      else draw();
    }

    isDragging = true;
    target.setPointerCapture(down.pointerId);
    target.focus({ preventScroll: true });
    const handlers = { pointermove: move, pointerup: () => end(true), pointercancel: () => end(false), keydown: ({ key }) => key === "Escape" && end(false) };
    for (const [type, handler] of Object.entries(handlers)) addEventListener(type, handler, { signal: listening.signal });
  }

  /** Some of a box stays on the card, or it could not be taken hold of again. */
  function onCard(area) {
    const within = (start, extent, whole) => Math.min(Math.max(start, NUDGE - extent), whole - NUDGE);
    return { ...area, x: within(area.x, area.width, surface.width), y: within(area.y, area.height, surface.height) };
  }

  function showGuides(lines) {
    guides.forEach((guide, axis) => {
      guide.hidden = lines[axis] === undefined;
      guide.style.setProperty("--at", `${(100 * lines[axis]) / (axis ? surface.height : surface.width)}%`);
    });
  }

  /** An arrow moves the box in hand, and with Shift sizes it. Returns whether the key was one. */
  function nudge({ key, shiftKey }) {
    if (!ARROWS[key] || !session.box || isDragging) return false;
    const grip = shiftKey ? ARROWS[key].map(Math.abs) : [0, 0];
    const { area } = dragged(hold().area, grip, ARROWS[key].map((way) => way * NUDGE), { square: Boolean(session.box.settings.shape) });
    carry(onCard(area));
    say(held.area);
    session.moveBox(held.area, "nudge");
    return true;
  }

  session.addEventListener("draw", draw);
  session.addEventListener("select", () => {
    readout.textContent = "";
    markSelected();
  });
  document.fonts.addEventListener("loadingdone", () => element.offsetWidth && draw());
  return { element, nudge };
}
