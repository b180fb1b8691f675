// The host's key: asking for it, and replacing it.

import { api, setHostKey } from "../../connection.js";
import { askFirst, openDialog, toast } from "../../dialog.js";
import { el } from "../../dom.js";
import { field, form } from "../../setup.js";

export function askForKey() {
  const link = el("input", { required: true, autocomplete: "off", spellcheck: false });

  async function enter() {
    setHostKey(link.value.trim().split("#host=").at(-1).replace(/[^\w-]/g, ""));
    await api("projects").catch((error) => {
      throw error.status === 403 ? new Error("That is not the key. It may have been replaced: use the link printed at the last start.") : error;
    });
    location.reload();
  }

  return [
    el("h1", "The Workshop is locked"),
    el("p", "Only whoever started Cardwright gets in. The window where it was started shows a link with ", el("code", "#host="), " in it. Open that link, or paste it here. This browser will remember it."),
    form(enter, field("The link", link), el("button.button.primary", "Unlock")),
  ];
}

export function replaceKey() {
  async function replace() {
    const { key } = await api("host-key", {});
    setHostKey(key);
    const link = el("input", { readOnly: true, value: `${new URL("workshop", location.href)}#host=${key}`, onfocus: () => link.select() });
    openDialog("", "The key is replaced", el("p", "This browser has the new one. To let in another of your own devices, open this link on it."), field("Keep it to yourself", link));
  }

  askFirst("Replace the host's key?", "Every other browser, and every link with the old key, will be shut out of the Workshop. Games in progress go on.", "Replace it", () => replace().catch((error) => toast(error.message)));
}
