// Every card that the grid would show, as drawn. Only those in sight are in the page.

import { cardFace } from "../../card.js";
import { el, fill, setChildren } from "../../dom.js";
import { range } from "./parts.js";

const [NARROWEST, GAP, CAPTION] = [150, 16, 26]; // pixels

export function gallery({ sheet, reader, edit }) {
  const wall = el(".gallery-wall", { role: "listbox", tabIndex: 0, "aria-label": "All cards", onkeydown });
  const element = el(".gallery", { onscroll: draw }, wall);
  let tiles = new Map(); // by line
  let [across, height] = [1, 1];

  function tile(y, width) {
    const row = sheet.rowAt(y);
    const [sides, { copies }] = [reader.sides(row), reader.about(row)];
    const onclick = () => sheet.select({ y, x: sheet.cursor.x });
    const found = tiles.get(y) ?? el(".tile", { role: "option", id: `tile-${y}`, "data-line": y, onclick, ondblclick: edit }, el(".no-card"), el("span"));
    const name = sheet.nameOf(row) || `Row ${sheet.placeOf(y) + 1}`;
    const picture = JSON.stringify(sides?.face ?? name);
    if (sides !== undefined && found.picture !== picture) {
      found.firstChild.replaceWith(sides?.face ? cardFace({ ...sides.face, reverse: undefined }) : el(".no-card", el("p", name)));
      found.picture = picture;
    }
    fill(found.lastChild, copies === undefined ? "" : `× ${copies}`);
    found.classList.toggle("left-out", !copies);
    Object.assign(found, { ariaLabel: `${name}, × ${copies ?? 0}`, ariaSelected: y === sheet.cursor.y, ariaPosInSet: y, ariaSetSize: sheet.order.length });
    Object.assign(found.style, { left: `${GAP + ((y - 1) % across) * (width + GAP)}px`, top: `${topOf(y) + GAP}px` });
    return found;
  }

  const topOf = (y) => Math.floor((y - 1) / across) * height;

  function draw() {
    if (!element.clientHeight) return reader.want("gallery", []);
    const cards = sheet.order.length;
    across = Math.max(2, Math.floor((element.clientWidth - GAP) / (NARROWEST + GAP)));
    const width = Math.floor((element.clientWidth - GAP) / across - GAP);
    height = Math.round(width * 1.4) + CAPTION + GAP / 2;
    wall.style.setProperty("--card-width", `${width}px`);
    wall.style.height = `${Math.ceil(cards / across) * height + GAP}px`;
    const first = Math.max(0, Math.floor(element.scrollTop / height) - 1) * across + 1;
    const lines = range(first, Math.min(cards, first - 1 + (Math.ceil(element.clientHeight / height) + 2) * across));
    tiles = new Map(lines.map((y) => [y, tile(y, width)]));
    setChildren(wall, [...tiles.values()]);
    if (tiles.has(sheet.cursor.y)) wall.setAttribute("aria-activedescendant", `tile-${sheet.cursor.y}`);
    else wall.removeAttribute("aria-activedescendant");
    reader.want("gallery", lines.map(sheet.placeOf));
  }

  function reveal() {
    const top = topOf(Math.max(1, sheet.cursor.y));
    element.scrollTop = Math.min(Math.max(element.scrollTop, top + height + GAP - element.clientHeight), top);
    draw();
  }

  function onkeydown(event) {
    const step = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -across, ArrowDown: across, Home: -Infinity, End: Infinity }[event.key];
    if (!step && event.key !== "Enter") return;
    event.preventDefault();
    if (!step) return edit();
    sheet.select({ y: Math.max(1, Math.min(sheet.cursor.y + step, sheet.order.length)), x: sheet.cursor.x });
    reveal();
  }

  new ResizeObserver(draw).observe(element);
  for (const type of ["change", "select"]) sheet.addEventListener(type, draw);
  reader.addEventListener("drawn", () => reader.trouble || draw());
  return {
    element,
    show() {
      draw();
      reveal();
    },
  };
}
