// Files dropped anywhere on the view. Pictures are art, and anything else is a sheet to import.

import { toast } from "../../dialog.js";
import { isPicture } from "./art.js";

const MOST_FILES = 2000;

export function listenToDrops(root, { sheet, grid, art, imports, previewed }) {
  const hasFiles = (event) => event.dataTransfer.types.includes("Files");

  /** The line of the card under the pointer, or 0. */
  function lineUnder(event) {
    if (event.target.closest(".preview")) return previewed();
    const y = event.target.closest(".grid-body") ? grid.cellAt(event).y : Number(event.target.closest(".tile")?.dataset.line ?? 0);
    return y <= sheet.order.length ? y : 0;
  }

  function mark(hint, y = -1) {
    root.dataset.dropping = hint;
    grid.aimAt(y);
  }

  root.addEventListener("dragover", (event) => {
    if (!hasFiles(event)) return;
    event.preventDefault();
    const items = [...event.dataTransfer.items];
    const arePictures = items.every((item) => item.type.startsWith("image/"));
    const y = arePictures && items.length === 1 && lineUnder(event);
    if (y) mark(`Art for ${sheet.nameOf(sheet.rowAt(y)) || "this card"}`, y);
    else mark(arePictures ? "Each picture goes to the card of its name" : "Drop a sheet to import, or a folder of art");
  });
  root.addEventListener("dragleave", (event) => root.contains(event.relatedTarget) || mark(""));
  root.addEventListener("drop", async (event) => {
    if (!hasFiles(event)) return;
    event.preventDefault();
    mark("");
    const y = lineUnder(event);
    const loose = [...event.dataTransfer.items].filter((item) => item.kind === "file").map((item) => [item.webkitGetAsEntry(), item.getAsFile()]);
    const files = (await Promise.all(loose.map(([entry, file]) => (entry?.isDirectory ? picturesIn(entry) : file)))).flat();
    const [pictures, others] = [files.filter(isPicture), files.filter((file) => !isPicture(file))];
    if (others.length && files.length > 1) toast("Drop one sheet at a time. To bring its art too, put them in a zip.");
    else if (others.length) imports.fromFile(others[0]);
    else if (pictures.length > MOST_FILES) toast(`That is over the limit of ${MOST_FILES.toLocaleString("en")} pictures at a time.`);
    else if (pictures.length) art.drop(pictures, y);
    else toast("There are no pictures in that folder.");
  });
}

async function picturesIn(folder) {
  const [listing, found] = [folder.createReader(), []];
  for (let entries; found.length <= MOST_FILES && (entries = await new Promise((...settle) => listing.readEntries(...settle))).length; ) {
    for (const entry of entries.filter(({ name }) => !name.startsWith("."))) {
      found.push(...(entry.isDirectory ? await picturesIn(entry) : [await new Promise((...settle) => entry.file(...settle))].filter(isPicture)));
    }
  }
  return found;
}
