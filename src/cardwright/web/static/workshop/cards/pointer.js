// The mouse and the finger in the grid. A finger scrolls, so it selects by a tap and edits by a second.

import { extend } from "./ranges.js";

const HANDLE = 10; // pixels, at the selection's corner
const SCROLL_MS = 50;

export function listenToPointer({ sheet, grid, editor, menus }) {
  let isTouch = false;

  function selectLine({ y, x }, extending) {
    const from = extending ? sheet.cursor : { y, x };
    if (x < 0 && y === 0) sheet.select({ y: 0, x: 0 }, { y: sheet.order.length, x: Infinity });
    else if (x < 0) sheet.select({ y: from.y, x: 0 }, { y, x: Infinity });
    else if (y === 0) sheet.select({ y: 0, x: from.x }, { y: sheet.order.length, x });
    else sheet.select(from, { y, x });
  }

  /** Calls `move` as the pointer moves, and scrolls while it is past an edge. */
  function drag(start, move, done = () => {}) {
    const { scroller } = grid;
    const ended = new AbortController();
    let last = start;
    const timer = setInterval(() => {
      const frame = scroller.getBoundingClientRect();
      const past = (at, low, high) => Math.min(0, at - low) + Math.max(0, at - high);
      const by = [past(last.clientX, frame.left, frame.right), past(last.clientY, frame.top, frame.bottom)];
      if (!by.some(Boolean)) return;
      scroller.scrollBy(...by);
      move(last);
    }, SCROLL_MS);
    addEventListener("pointermove", (event) => move((last = event)), { signal: ended.signal });
    const end = () => {
      ended.abort();
      clearInterval(timer);
      done();
    };
    for (const type of ["pointerup", "pointercancel"]) addEventListener(type, end, { signal: ended.signal });
  }

  /** Above the rows, the first that is in sight. */
  function amongRows({ clientX, clientY }) {
    const below = grid.cell({ y: 0, x: 0 }).getBoundingClientRect().bottom + 1;
    return grid.cellAt({ clientX, clientY: Math.max(clientY, below) });
  }

  function isOnHandle({ target, clientX, clientY }) {
    const corner = target.closest(".fill-corner")?.getBoundingClientRect();
    return corner && clientX > corner.right - HANDLE && clientY > corner.bottom - HANDLE;
  }

  function dragHandle(event) {
    const source = sheet.selection;
    let last = source.bottom;
    const move = (now) => {
      last = Math.min(sheet.lastLine + grid.pageOfRows, Math.max(source.bottom, amongRows(now).y));
      sheet.select({ y: source.top, x: source.left }, { y: last, x: source.right });
    };
    drag(event, move, () => extend(sheet, source, last));
  }

  function dragEdge(event, column) {
    const [x, width] = [[...column.parentNode.children].indexOf(column) - 1, column.offsetWidth];
    drag(event, (now) => grid.resize(x, width + now.clientX - event.clientX));
  }

  grid.element.addEventListener("pointerdown", (event) => {
    const cell = event.target.closest(".cell");
    isTouch = event.pointerType === "touch";
    if (!cell || event.button !== 0) return;
    if (event.target.matches(".column-edge")) return dragEdge(event, cell);
    if (isTouch || event.target.closest(".column-menu")) return;
    if (isOnHandle(event)) return dragHandle(event);
    const start = grid.cellAt(event);
    editor.close();
    selectLine(start, event.shiftKey);
    drag(event, (now) => {
      const { y, x } = amongRows(now);
      if (start.x >= 0 || start.y > 0) selectLine({ y: start.y && y, x: start.x < 0 ? -1 : Math.max(0, x) }, true);
    });
  });

  grid.element.addEventListener("click", (event) => {
    const cell = event.target.closest(".cell");
    if (!cell || !event.detail) return;
    const at = grid.cellAt(event);
    if (event.target.closest(".column-menu") || (isTouch && at.y === 0 && at.x >= 0)) {
      sheet.select(at);
      menus.atCursor();
    } else if (isTouch && at.x >= 0 && (cell.matches(".cursor") || at.y > sheet.order.length)) {
      sheet.select(at);
      editor.open();
    } else if (isTouch) {
      selectLine(at, at.x < 0 && sheet.selection.right - sheet.selection.left === sheet.width - 1 && sheet.corner.y === sheet.cursor.y);
    }
  });

  grid.element.addEventListener("dblclick", (event) => isTouch || grid.cellAt(event).x < 0 || editor.open());

  grid.element.addEventListener("contextmenu", (event) => {
    event.preventDefault();
    if (!event.target.closest(".cell")) return; // the keyboard has already opened it
    const at = grid.cellAt(event);
    const { top, bottom, left, right } = sheet.selection;
    if (at.y < top || at.y > bottom || at.x < left || at.x > right || !at.y !== !sheet.cursor.y) selectLine(at);
    menus.atCursor(event);
  });
}
