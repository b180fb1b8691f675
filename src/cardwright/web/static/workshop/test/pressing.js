// A button for something that takes a moment, and may fail.

import { lastingNotice } from "../../dialog.js";
import { button } from "../../dom.js";

/** Further presses are ignored until `act()` is over. If it fails, the reason waits to be read. */
export function attempt(kind, act, ...label) {
  async function press() {
    if (pressed.ariaDisabled === "true") return;
    pressed.ariaDisabled = "true";
    try {
      await act();
    } catch (error) {
      lastingNotice(error.message);
    }
    pressed.ariaDisabled = null;
  }

  const pressed = button(kind, press, ...label);
  return pressed;
}
