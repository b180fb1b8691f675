// The Print page: choose cards, check how they were read, see them, and make the files.

import { button, el, fill, keepingFocus, whenChanged } from "../dom.js";
import { recall, remember } from "../preferences.js";
import { field } from "../setup.js";
import { arrive, latestOnly, upload } from "./jobs.js";
import { orderForm } from "./order.js";
import { outputPanel } from "./output.js";
import { counted, heading, notices } from "./parts.js";
import { proofSheet } from "./proofs.js";
import { quotePanel } from "./quote.js";
import { readingControls } from "./reading.js";
import { sourceChooser } from "./source.js";

const part = (id) => document.getElementById(id);
const complain = (message) => (part("problem").textContent = message);

function open(workshop) {
  // What is being printed: its `name`, and either a `game` or uploaded `cards` with `corrections` and a `title`.
  let source = null;
  let page = 0;
  const wanted = (kind, { name, ...what } = source ?? {}) => ({ kind, ...what, order: order.read() });

  const draw = latestOnly();
  const order = orderForm(workshop);
  const proofs = proofSheet(part("proofs"), (number) => preview(number));
  const output = outputPanel(order.element, () => wanted("print"), (card) => preview(card.page, card.place));
  const suggestCards = quotePanel(part("quote"));
  const name = heading("");
  const tally = el("p.quiet", { role: "status" });
  const messages = el(".stack.messages");
  const controls = el(".stack");
  const details = el("details", { hidden: true }, el("summary", "How it was read, and how to correct it"), controls);

  async function takeFiles(files) {
    if (files.length > 1) return complain("Drop one file. To add art, zip the spreadsheet together with the pictures.");
    choose({ name: files[0].name }, "Sending…");
    const sending = source;
    try {
      const sent = await upload(files[0]);
      if (source === sending) choose({ name: sent.name, cards: sent.id, corrections: {} });
    } catch (error) {
      if (source === sending) choose(null);
      complain(error.message);
    }
  }

  function choose(chosen, doing = "Reading…") {
    output.forget();
    proofs.clear();
    complain("");
    begin(chosen, doing);
    (chosen ? name : part("pick")).focus({ preventScroll: true });
  }

  function begin(chosen, doing) {
    source = chosen;
    part("source").hidden = Boolean(chosen);
    part("reading").hidden = !chosen;
    part("bench").hidden = details.hidden = true;
    details.open = false;
    name.textContent = chosen?.name ?? "";
    tally.textContent = doing;
    showReading(null, []);
    order.offerPaper(Boolean(chosen?.game));
    preview(0);
  }

  function amend(changes) {
    source = JSON.parse(JSON.stringify({ ...source, ...changes }));
    preview(changes.corrections ? 0 : page);
  }

  async function preview(number, opened) {
    const ready = source?.game || source?.cards;
    remember("print.source", ready ? source : null);
    output.refresh();
    proofs.wait();
    try {
      const job = await draw(ready && { ...wanted("preview"), order: looks(order.read()), page: (page = number) });
      if (job) show(job, opened);
    } catch (error) {
      if (!part("bench").hidden && error.status !== 410) return proofs.fail(error.message);
      choose(null);
      complain(error.message);
    }
  }

  function show(job, opened) {
    const { reading, warnings = [], title, total, different } = job.result;
    const skipped = reading?.tabs.filter((tab) => tab.used).flatMap((tab) => tab.skipped).length;
    const facts = total && [counted(total, "card"), `${different.toLocaleString("en")} different`, skipped && `${counted(skipped, "row")} skipped`];
    tally.textContent = facts ? facts.filter(Boolean).join(" · ") : "It cannot be printed as it stands.";
    part("bench").hidden = !total;
    showReading(reading, warnings, title, source.corrections);
    if (!total) return;
    proofs.show(job, opened);
    suggestCards(total);
  }

  const showReading = whenChanged((reading, warnings, title, corrections) => {
    const doubts = [...warnings, ...(reading?.warnings ?? [])];
    fill(messages, reading?.problem && el("p.notice.bad", { role: "alert" }, reading.problem), notices(doubts));
    details.hidden = !reading || (reading.tabs.length === 0 && reading.sheets.length < 2 && !("encoding" in corrections));
    if (!reading) return;
    details.open ||= Boolean(reading.problem) || reading.in_doubt.length > 0;
    const back = el("input", { value: title ?? "", maxLength: 60, "data-key": "title", onchange: () => amend({ title: back.value }) });
    const scrolled = [...controls.querySelectorAll(".scrolling")].map((table) => table.scrollLeft);
    const corrector = readingControls(reading, corrections, (corrected) => amend({ corrections: corrected }));
    keepingFocus(() => fill(controls, corrector, !reading.problem && field("Title on the backs", back, "For cards with no back of their own.")));
    controls.querySelectorAll(".scrolling").forEach((table, place) => (table.scrollLeft = scrolled[place] ?? 0));
  });

  let drawn = JSON.stringify(looks(order.read()));
  order.element.addEventListener("change", () => {
    output.refresh();
    const now = JSON.stringify(looks(order.read()));
    if (now !== drawn) preview(page);
    drawn = now;
  });

  fill(part("source"), sourceChooser(workshop, takeFiles, (game) => choose({ name: game.title, game: game.id })));
  fill(part("reading"), el(".bar", el("", name, tally), button(".small", () => choose(null), "Choose other cards")), messages, details);
  fill(part("order"), order.element, output.element);
  const last = recall("print.source", null);
  const stillThere = last && (last.game ? workshop.games.some(({ id }) => id === last.game) : workshop.uploads.includes(last.cards));
  begin(stillThere ? last : null, "Reading…");
  if (stillThere) output.resume(workshop.jobs);
}

/** The choices that change how a card is drawn. */
const looks = ({ size, target, low_ink }) => ({ size, target, low_ink });

arrive().then(open, (error) => complain(error.message));
