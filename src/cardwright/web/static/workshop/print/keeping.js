// From the Print page to the Workshop.

import { api } from "../../connection.js";
import { openDialog } from "../../dialog.js";
import { button, el } from "../../dom.js";
import { addressOf, startProject, titleFrom } from "../shell/starting.js";
import { sheetPicker } from "./source.js";

const LOCKED = "Projects are only for whoever has the host's key. Open the link that Cardwright showed when it started, and try again.";

/** `chosen()` gives a `game`, or else a `name` with its `corrections`, and perhaps its `file`, which a reload loses. */
export function keepAsProject(chosen, onstarted, complain) {
  const start = (from) => (from.file && Object.keys(from.corrections ?? {}).length ? startCorrected(from) : startProject(from)).then(onstarted, (error) => complain(error.status === 403 ? LOCKED : error.message));

  function keep() {
    const { game, file, name, corrections } = chosen();
    if (game || file) return start({ game, file, corrections });
    const take = (files) => {
      dialog.close();
      start({ file: files[0], corrections });
    };
    const dialog = openDialog("", "Keep as a project", el("p", `Choose ${name} once more, and the project will start from it as it is now.`), sheetPicker(".primary", take, "Choose the file"));
  }

  return button(".small", keep, "Keep as a project");
}

/** The corrections go in with the import, so the project keeps them for the sheet's next one too. */
async function startCorrected({ file, corrections }) {
  const { id } = await api("projects", { title: titleFrom(file), empty: true });
  const project = `projects/${encodeURIComponent(id)}`;
  try {
    const { upload } = await api(`${project}/cards/uploads?name=${encodeURIComponent(file.name)}`, file);
    const { revision } = await api(`${project}/cards/import/preview`, { upload, corrections });
    await api(`${project}/cards/import/accept`, { upload, corrections, revision });
  } catch (error) {
    await api(project, undefined, "DELETE").catch(() => {});
    throw error;
  }
  location.assign(addressOf(id));
}
