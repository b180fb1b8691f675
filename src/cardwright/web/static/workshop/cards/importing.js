// Getting a sheet to the server: a file, a Google link, or the game's own cards. review.js shows what it would change.

import { openDialog } from "../../dialog.js";
import { button, el, fill, icon } from "../../dom.js";
import { field, form } from "../../setup.js";
import { SHEETS, counted, notices } from "../parts.js";
import { chooseFiles, glyph } from "./parts.js";
import { review } from "./review.js";

/** `afterwards` is awaited when the project's cards have changed. */
export function importing(project, afterwards) {
  const outcome = el(".import-outcome", { role: "status" });
  const dismiss = () => button(".small.plain", () => fill(outcome), { "aria-label": "Dismiss" }, icon("glyphs/close"));
  const say = (kind, ...content) => fill(outcome, el(`.paper.cards-banner${kind}`, el(".stack", content), kind !== ".busy" && dismiss()));
  let isBusy = false;

  async function ask(step, wish) {
    await project.saved();
    return project.api(`cards/import/${step}`, wish);
  }

  async function accept(wish, shown) {
    const done = await ask("accept", { ...wish, revision: shown.revision });
    await project.refresh();
    await afterwards();
    const doubts = shown.is_harmless ? [...done.notes, ...done.doubts] : [];
    const files = done.files.length ? ` and ${counted(done.files.length, "file")}` : "";
    const check = wish.upload && shown.is_harmless && button(".link", () => begin(done.name, async () => wish, true), "Check how it was read");
    say("", el("p", el("b", `Brought in ${counted(done.cards, "card")}${files} from ${done.name}. `), check || "To go back, see Versions."), notices(doubts));
  }

  /** Where nothing would be overwritten there is nothing to ask. */
  async function begin(name, send, mustShow = false) {
    if (isBusy) return;
    isBusy = true;
    say(".busy", el("p", `Reading ${name}…`), el("progress", { "aria-label": `Reading ${name}` }));
    try {
      const wish = await send();
      const shown = await ask("preview", wish);
      if (shown.is_harmless && !mustShow) return await accept(wish, shown);
      fill(outcome);
      review(wish, shown, { preview: (now) => ask("preview", now), accept, showsReading: mustShow });
    } catch (error) {
      say(".failed", el("p.problem", error.message), el("p", "Your cards are as they were."));
    } finally {
      isBusy = false;
    }
  }

  const fromFile = (file) => begin(file.name, () => project.api(`cards/uploads?name=${encodeURIComponent(file.name)}`, file));
  const fetched = async (link) => ({ ...(await project.api("cards/links", { link })), link });
  const fromLink = (link) => begin("the Google sheet", () => fetched(link));
  const fromFolder = () => begin("the cards", async () => ({}));

  function open({ link, name }) {
    const address = el("input", { value: link, required: true, inputMode: "url", placeholder: "https://docs.google.com/spreadsheets/…" });
    const fetching = el("button.button", link ? "Refresh" : "Fetch");

    function take([file]) {
      dialog.close();
      fromFile(file);
    }

    // A link that fails is answered here, where it can be put right.
    async function fetch() {
      fetching.ariaDisabled = true;
      const wish = await fetched(address.value.trim()).finally(() => (fetching.ariaDisabled = null));
      if (!dialog.open) return;
      dialog.close();
      begin("the Google sheet", async () => wish);
    }

    function ondrop(event) {
      event.preventDefault();
      if (event.dataTransfer.files.length) take(event.dataTransfer.files);
    }

    const zone = el(
      ".import-zone",
      button(".primary", () => chooseFiles(`${SHEETS},.zip`, false, take), glyph("import"), "Choose a file"),
      el("p.quiet", "Or drop it here: CSV, Excel or ODS, or a zip of the sheet and its art."),
    );
    const help = "In Google Sheets, choose File, Share, Publish to web. A link that anyone can view works too.";
    const last = name && el("p.quiet", `Last imported: ${name}.`);
    const dialog = openDialog(".cards-dialog", "Import a sheet", el("p", "You will see what would change before anything does. Your own file is never altered."), zone, form(fetch, field("Google Sheets link", address, help), fetching), last);
    Object.assign(dialog, { ondrop, ondragover: () => false });
  }

  return { outcome, open, fromFile, fromLink, fromFolder };
}
