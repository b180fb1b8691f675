// From the Print page to the Workshop.

import { openDialog } from "../../dialog.js";
import { button, el } from "../../dom.js";
import { startProject } from "../shell/starting.js";
import { sheetPicker } from "./source.js";

const LOCKED = "Projects are only for whoever has the host's key. Open the link that Cardwright showed when it started, and try again.";

/** `chosen()` gives a `game`, or else a `name` and perhaps its `file`, which a reload loses. */
export function keepAsProject(chosen, onstarted, complain) {
  const start = (from) => startProject(from).then(onstarted, (error) => complain(error.status === 403 ? LOCKED : error.message));

  function keep() {
    const { game, file, name } = chosen();
    if (game || file) return start({ game, file });
    const take = (files) => {
      dialog.close();
      start({ file: files[0] });
    };
    const dialog = openDialog("", "Keep as a project", el("p", `Choose ${name} once more, and the project will start from it as it is now.`), sheetPicker(".primary", take, "Choose the file"));
  }

  return button(".small", keep, "Keep as a project");
}
