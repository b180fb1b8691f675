// The grid's keys and clipboard, as in a spreadsheet.

import { clear, copied, fillAlong, paste } from "./ranges.js";

const STEPS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

/** A key with Ctrl or ⌘, as "z" or "Z" with Shift. AltGr, which types letters, comes as Ctrl and Alt. */
function shortcut({ key, ctrlKey, metaKey, altKey, shiftKey }) {
  if (!(ctrlKey || metaKey) || altKey || key.length > 1) return "";
  return shiftKey ? key.toUpperCase() : key.toLowerCase();
}

export function listenToKeys({ sheet, grid, editor, markup, menus, art }) {
  let tabbedFrom = null; // the column that Enter goes back to
  let typingRow = false; // so a cell that is left empty must move on as a filled one does

  function moveTo(cell, extending) {
    if (extending) sheet.select(sheet.cursor, cell);
    else sheet.select(cell);
    grid.scrollTo(sheet.corner);
  }

  function tab(backwards) {
    const { y, x } = sheet.cursor;
    const from = tabbedFrom ?? x;
    const wraps = !backwards && x === sheet.width - 1;
    moveTo(wraps ? { y: y + 1, x: 0 } : { y, x: x + (backwards ? -1 : 1) });
    tabbedFrom = wraps ? null : from;
  }

  const nextRow = () => moveTo({ y: sheet.cursor.y + 1, x: tabbedFrom ?? sheet.cursor.x });

  function destination({ key, ctrlKey, metaKey, shiftKey }) {
    const { y, x } = shiftKey ? sheet.corner : sheet.cursor;
    const [far, lastCard] = [ctrlKey || metaKey, Math.max(1, sheet.order.length)];
    if (key in STEPS && !far) return { y: y + STEPS[key][0], x: x + STEPS[key][1] };
    return {
      ArrowUp: { y: 1, x },
      ArrowDown: { y: lastCard, x },
      ArrowLeft: { y, x: 0 },
      ArrowRight: { y, x: Infinity },
      Home: { y: far ? 1 : y, x: 0 },
      End: { y: far ? lastCard : y, x: Infinity },
      PageUp: { y: Math.max(1, y - grid.pageOfRows), x },
      PageDown: { y: y + grid.pageOfRows, x },
    }[key];
  }

  const styles = { b: () => markup.style("bold"), i: () => markup.style("italic"), e: markup.chooseIcon };
  const history = { z: () => sheet.undo(), Z: () => sheet.redo(), y: () => sheet.redo() };
  const shortcuts = {
    ...styles,
    ...history,
    a: () => sheet.select({ y: 0, x: 0 }, { y: sheet.order.length, x: Infinity }),
    d: () => fillAlong(sheet, true),
    r: () => fillAlong(sheet, false),
  };

  /** What a key does in the grid, if it is one of ours. */
  function inGrid(event) {
    const { key, shiftKey, ctrlKey, metaKey, altKey } = event;
    const { y, x } = sheet.cursor;
    if (key === "ContextMenu" || (key === "F10" && shiftKey) || (key === "ArrowDown" && altKey)) return () => menus.atCursor();
    // At the end of a row that was only passed through, Tab leaves the grid, so the keyboard is never trapped.
    if (key === "Tab") return (shiftKey ? x > 0 : typingRow || x < sheet.width - 1) && (() => tab(shiftKey));
    if (key === "Enter" && typingRow) return nextRow;
    if (key === " " && shiftKey) return () => sheet.select({ y, x: 0 }, { y: sheet.corner.y, x: Infinity });
    if (key === " " && ctrlKey) return () => sheet.select({ y: 0, x }, { y: sheet.order.length, x: sheet.corner.x });
    if (key === "Enter" || key === "F2") return () => editor.open();
    if (key === "Delete" || key === "Backspace") return () => clear(sheet);
    if (key === "Escape") return () => sheet.select(sheet.cursor);
    if (!altKey && destination(event)) return () => moveTo(destination(event), shiftKey);
    // The letter itself then lands in the editor, as does an accent or the start of a composed word.
    const isTyped = ([...key].length === 1 || ["Dead", "Process"].includes(key)) && !metaKey && (!ctrlKey || altKey);
    if (isTyped) editor.open({ afresh: true });
    return shortcuts[shortcut(event)];
  }

  function inEditor(event) {
    const { key, shiftKey, altKey, ctrlKey, metaKey } = event;
    const leaving = (move) => () => {
      editor.close();
      move();
    };
    if (key === "Escape") return () => editor.cancel();
    if (key === "Enter" && (shiftKey || altKey || ctrlKey || metaKey)) return () => editor.insert("\n");
    if (key === "Enter") return leaving(nextRow);
    if (key === "Tab") return leaving(() => ((typingRow = true), tab(shiftKey)));
    const isOneLine = editor.field.scrollHeight <= grid.cell(sheet.cursor).offsetHeight && !editor.field.value.includes("\n");
    if ((key === "ArrowUp" || key === "ArrowDown") && isOneLine && !shiftKey) return leaving(() => moveTo(destination(event)));
    return styles[shortcut(event)] ?? (history[shortcut(event)] && leaving(history[shortcut(event)]));
  }

  const obeying = (meaning) => (event) => {
    const act = !event.isComposing && meaning(event);
    if (!act) return;
    event.preventDefault();
    act();
  };
  grid.element.addEventListener("keydown", obeying(inGrid));
  editor.field.addEventListener("keydown", obeying(inEditor));
  grid.element.addEventListener("pointerdown", () => (typingRow = false));
  let line = sheet.cursor.y;
  sheet.addEventListener("select", () => {
    if (line !== (line = sheet.cursor.y)) [tabbedFrom, typingRow] = [null, false];
  });

  const whenFocused = (type, act) =>
    document.addEventListener(type, (event) => {
      if (document.activeElement !== grid.element) return;
      event.preventDefault();
      act(event.clipboardData);
    });
  for (const type of ["beforecopy", "beforecut"]) whenFocused(type, () => {}); // or Safari offers neither
  whenFocused("copy", (clipboard) => clipboard.setData("text/plain", copied(sheet)));
  whenFocused("cut", (clipboard) => {
    clipboard.setData("text/plain", copied(sheet));
    clear(sheet);
  });
  // Excel adds a picture of the cells to their text.
  whenFocused("paste", (clipboard) => {
    const text = clipboard.getData("text/plain");
    if (text) paste(sheet, text);
    else if (clipboard.files.length) art.drop([...clipboard.files], sheet.cursor.y);
  });
  editor.field.addEventListener("paste", (event) => {
    const text = event.clipboardData.getData("text/plain");
    if (!text.includes("\t")) return;
    event.preventDefault();
    editor.close();
    paste(sheet, text);
  });
}
