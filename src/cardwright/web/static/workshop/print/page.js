// The Print page: choose cards, check how they were read, see them, and make the files.

import { button, el, fill, keepingFocus, whenChanged } from "../../dom.js";
import { recall, remember } from "../../preferences.js";
import { field } from "../../setup.js";
import { arrive, jobsAt, upload } from "../jobs.js";
import { counted, heading, notices } from "../parts.js";
import { readingControls } from "../reading.js";
import { printBench } from "./bench.js";
import { acceptDrops, uploadField } from "../files.js";
import { keepAsProject } from "./keeping.js";
import { sheetPicker, sourceChooser } from "./source.js";

const part = (id) => document.getElementById(id);
const complain = (message) => (part("problem").textContent = message);
const firstWord = (name) => name.toLowerCase().match(/\p{L}+/u)?.[0];
const asEarlier = ({ cards, name, title }) => ({ id: cards, name, title: title ?? null });
const kept = { get: (name, usually = null) => recall(`print.${name}`, usually), set: (name, value) => remember(`print.${name}`, value) };

function open(overview) {
  // What is being printed: its `name`, and either a `game` or uploaded `cards` with `corrections` and a `title`.
  // A sheet also knows which of its earlier selves was last `printed`.
  let source = null;
  // A file that has just been sent is on trial, as it may turn out to be errata. This is what it displaced.
  let displaced = null;

  const files = new Map(); // sent on this visit, by their ids
  const leaving = new AbortController();
  const { uploads } = overview;
  const earlier = uploadField({ label: "Earlier sheet", help: "With none, the errata tell what changed.", file: kept.get("earlier"), uploads, onchange: takeEarlier });
  const bench = printBench({ overview, uploads, kept, jobs: jobsAt("studio"), since: el("", earlier.element), source: named, onpreview, onfailure, isCurrent, ondownload });
  const name = heading("");
  const tally = el("p.quiet", { role: "status" });
  const messages = el(".stack.messages");
  const controls = el(".stack");
  const details = el("details", { hidden: true }, el("summary", "How it was read, and how to correct it"), controls);
  const newer = sheetPicker(".small", takeFiles, "Choose a newer sheet");

  function named(changedOnly) {
    const { game, cards, corrections, title } = source ?? {};
    if (!cards) return game ? { game } : null;
    const { id, errata, title: then = title } = (changedOnly && earlier.file()) || {};
    return { cards, corrections, title, ...(id && { earlier: id, earlier_errata: errata, earlier_title: then }) };
  }

  // A game's files may have been edited since an earlier visit.
  function isCurrent(_, resumed) {
    return !(resumed && source?.game);
  }

  function ondownload() {
    if (source.cards) keep({ ...source, printed: { ...asEarlier(source), errata: bench.changes.errata.id() } });
  }

  function takeEarlier(file) {
    kept.set("earlier", file);
    bench.preview(0);
  }

  async function takeFiles([file, ...others]) {
    if (others.length) return complain("Drop one file. To add art, zip the spreadsheet together with the pictures.");
    const before = displaced ?? { source, earlier: earlier.file() };
    begin({ name: file.name }, "Sending…");
    displaced = before;
    const sending = source;
    try {
      const sent = await upload(file);
      files.set(sent.id, file);
      if (source !== sending) return;
      const closed = kept.get("closed");
      const older = [before.source, closed?.name === sent.name && closed].find((each) => each?.cards);
      if (older) setEarlier([older.printed, before.earlier, asEarlier(older)].find((each) => uploads.includes(each?.id) || files.has(each?.id)) ?? null);
      // "Cave v2.csv" is still Cave, and its backs must match those in the box.
      const title = older?.title ?? (older && firstWord(older.name) === firstWord(sent.name) ? older.usualTitle : undefined);
      begin({ corrections: {}, ...older, title, name: sent.name, cards: sent.id });
      displaced = before;
    } catch (error) {
      if (source === sending) giveUp(error.message);
    }
  }

  /** A file that cannot be used costs nothing that was there before it. */
  function giveUp(why) {
    goBackTo(displaced);
    complain(why);
  }

  function goBackTo(before) {
    setEarlier(before?.earlier ?? null);
    begin(before?.source ?? null);
  }

  function setEarlier(file) {
    earlier.set(file);
    kept.set("earlier", file);
  }

  function takeAsErrata(sheet, before) {
    const errata = bench.changes.errata.file();
    bench.changes.set({ errataFile: { id: sheet.cards, name: sheet.name } });
    goBackTo(before);
    const asCards = () => {
      bench.changes.set({ errataFile: errata });
      begin(sheet);
    };
    const what = source ? `so it is applied to ${source.name}.` : "so it needs cards to correct. Drop their spreadsheet, or choose their game.";
    tell(`${sheet.name} is an errata sheet, ${what}`, button(".small", asCards, "Print it as cards"));
  }

  function tellOfReplacement(before) {
    const corrected = Object.keys(source.corrections).length > 0;
    const forget = () => begin({ ...source, corrections: {} });
    const sheet = source;
    if (!before.source && !corrected) return;
    tell(
      [before.source && `${sheet.name} has replaced ${before.source.name === sheet.name ? "the earlier one" : before.source.name}.`, corrected && "Your corrections to the reading are kept."].filter(Boolean).join(" "),
      corrected && button(".small", forget, "Forget the corrections"),
      before.source && [button(".small", () => takeAsErrata(sheet, before), "Use it as errata"), button(".small", () => goBackTo(before), "Undo")],
    );
  }

  function tell(news, ...buttons) {
    fill(part("news"), el("p", news), el(".cluster", buttons));
  }

  function chooseOthers() {
    if (source.cards) kept.set("closed", source);
    bench.changes.set({ changedOnly: false, errataFile: null });
    goBackTo(null);
  }

  function keep(chosen) {
    source = chosen;
    if (!chosen || chosen.game || chosen.cards) kept.set("source", chosen);
  }

  function begin(chosen, doing = "Reading…") {
    bench.clear();
    lay(chosen, doing);
    (chosen ? name : part("pick")).focus({ preventScroll: true });
  }

  function lay(chosen, doing) {
    keep(chosen);
    displaced = null;
    complain("");
    fill(part("news"));
    part("source").hidden = Boolean(chosen);
    part("reading").hidden = !chosen;
    bench.element.hidden = details.hidden = true;
    newer.hidden = earlier.element.hidden = !chosen?.cards;
    details.open = false;
    name.textContent = chosen?.name ?? "";
    tally.textContent = doing;
    showReading(null, []);
    bench.order.offerPaper(Boolean(chosen?.game));
    bench.preview(0);
  }

  function amend(changes) {
    keep(JSON.parse(JSON.stringify({ ...source, ...changes })));
    bench.preview(changes.corrections && 0);
  }

  function onpreview({ result }) {
    const { reading, warnings = [], title, named_by_tab, total, different, is_errata } = result;
    if (displaced && is_errata) return takeAsErrata(source, displaced) ?? true;
    if (displaced) tellOfReplacement(displaced);
    displaced = null;
    if (source.cards) keep({ ...source, usualTitle: named_by_tab ? undefined : title });
    const skipped = reading?.tabs.filter((tab) => tab.used).flatMap((tab) => tab.skipped).length;
    const facts = total && [counted(total, "card"), `${different.toLocaleString("en")} different`, skipped && `${counted(skipped, "row")} skipped`];
    tally.textContent = facts ? facts.filter(Boolean).join(" · ") : "It cannot be printed as it stands.";
    bench.element.hidden = !total;
    showReading(reading, warnings, source.title ?? source.usualTitle, source.corrections, named_by_tab);
    return !total;
  }

  function onfailure(error) {
    if (!bench.element.hidden && error.status !== 410) return false;
    // A newer zip may lack the very sheet that was chosen in the last.
    if (displaced && source.corrections?.sheet) amend({ corrections: {} });
    else giveUp(error.message);
    return true;
  }

  const showReading = whenChanged((reading, warnings, title, corrections, namedByTab) => {
    const doubts = [...warnings, ...(reading?.warnings ?? [])];
    fill(messages, reading?.problem && el("p.notice.bad", { role: "alert" }, reading.problem), notices(doubts));
    details.hidden = !reading || (reading.tabs.length === 0 && reading.sheets.length < 2 && !("encoding" in corrections));
    if (!reading) return;
    details.open ||= Boolean(reading.problem) || reading.in_doubt.length > 0;
    const back = el("input", { value: title ?? "", placeholder: namedByTab ? "Each tab’s name" : "", maxLength: 60, "data-key": "title", onchange: () => amend({ title: back.value }) });
    const scrolled = [...controls.querySelectorAll(".scrolling")].map((table) => table.scrollLeft);
    const corrector = readingControls(reading, corrections, (corrected) => amend({ corrections: corrected }));
    keepingFocus(() => fill(controls, corrector, !reading.problem && field("Title on the backs", back, "For cards with no back of their own.")));
    controls.querySelectorAll(".scrolling").forEach((table, place) => (table.scrollLeft = scrolled[place] ?? 0));
  });

  const actions = el(".cluster", newer, button(".small", chooseOthers, "Choose other cards"), keepAsProject(() => ({ ...source, file: files.get(source.cards) }), () => leaving.abort(), complain));
  fill(part("source"), sourceChooser(overview, takeFiles, (game) => begin({ name: game.title, game: game.id })));
  fill(part("reading"), el(".bar", el("", name, tally), actions), messages, details);
  part("reading").after(bench.element, bench.quote);
  acceptDrops(document.documentElement, takeFiles, leaving.signal);

  const last = kept.get("source");
  const stillThere = last && (last.game ? overview.games.some(({ id }) => id === last.game) : uploads.includes(last.cards));
  lay(stillThere ? last : null, "Reading…");
  if (stillThere) bench.resume(overview.jobs);
  else if (last?.cards) {
    complain(`${last.name} has been cleared away. Choose it again.`);
    kept.set("closed", last);
  }
}

arrive().then(open, (error) => complain(error.message));
