// Making the files: the button, the progress, and the download with its warnings.

import { button, el, fill, icon } from "../dom.js";
import { recall, remember } from "../preferences.js";
import { capital } from "../words.js";
import { bytes, discard, fileOf, follow, isOver, start } from "./jobs.js";
import { counted, meter, notices } from "./parts.js";

const FILES_NAMED = 5;

/** `wanted()` gives the task as the page stands, and `showCard(flagged)` brings a card into view. */
export function outputPanel(form, wanted, showCard) {
  const make = el("button.button.primary.wide", "Make the files");
  const problem = el("p.problem", { role: "alert" });
  const running = el("");
  const made = el(".stack.made");
  let current = null; // the job, the task that it was given, and how to stop following it

  make.setAttribute("form", form.id);
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    if (make.hidden) return;
    forget();
    make.hidden = true;
    const task = wanted();
    await start(task).then((job) => watch(job, JSON.stringify(task), true), fail);
  });

  function fail({ message }) {
    forget();
    problem.textContent = message;
    make.focus({ preventScroll: true });
  }

  async function watch(job, task, focus) {
    const stop = new AbortController();
    current = { job, task, stop };
    remember("print.job", { id: job.id, task });
    const bar = meter("Making the files", "Getting ready", () => fail({ message: "" }));
    fill(running, bar.element);
    refresh();
    if (focus) bar.element.querySelector("button").focus({ preventScroll: true });
    job = await follow(job, bar.show, stop.signal);
    if (stop.signal.aborted) return;
    if (job.state === "failed") return fail({ message: job.error });
    const hadFocus = running.contains(document.activeElement);
    fill(running);
    fill(made, results(job, showCard));
    refresh();
    if (hadFocus) made.querySelector("a").focus();
  }

  /** Files are offered only while they are of the cards and choices on show. */
  function refresh() {
    made.hidden = !made.hasChildNodes() || current.task !== JSON.stringify(wanted());
    make.hidden = running.hasChildNodes() || !made.hidden;
    problem.textContent = "";
  }

  function forget() {
    current?.stop.abort();
    if (current) discard(current.job);
    current = null;
    remember("print.job", null);
    [running, made].forEach((part) => fill(part));
    refresh();
  }

  function resume(jobs) {
    const last = recall("print.job", null);
    const job = jobs.find(({ id }) => id === last?.id);
    // A game's files may have been edited since, so its finished job is not offered again.
    if (job && !(wanted().game && isOver(job))) watch(job, last.task, false);
  }

  return { element: el(".stack.output", problem, make, running, made), refresh, forget, resume };
}

function results(job, showCard) {
  const { download, holds, cards, size, advice, flagged, general } = job.result;
  const warnings = general.length + flagged.reduce((sum, card) => sum + card.faults.length, 0);
  const others = holds.filter((name) => !name.endsWith(".png"));
  const contents = holds.length <= FILES_NAMED ? holds : [counted(holds.length - others.length, "picture"), ...others];
  const line = (card) => el("li", button(".link", () => showCard(card), card.card), card.faults.map((fault) => el("p", capital(fault))));
  return [
    el("a.button.primary.wide", { href: fileOf(job, download), download }, icon("glyphs/download"), `Download the ${download.endsWith(".zip") ? "zip" : "PDF"}`),
    el("p.quiet", `${counted(cards, "card")} at ${size}, ${bytes(job.result.bytes)}${holds.length > 1 ? `: ${contents.join(", ")}` : ""}.`),
    el("p", advice),
    warnings ? el("h3", counted(warnings, "warning")) : el("p.all-clear", "No warnings. Every card fits."),
    flagged.length > 0 && el("ul.faults", flagged.map(line)),
    notices(general),
  ];
}
