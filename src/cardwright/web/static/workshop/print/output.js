// Making the files: the button, the progress, and the download with its warnings.

import { button, el, fill, icon } from "../../dom.js";
import { capital } from "../../words.js";
import { bytes, isOver } from "../jobs.js";
import { counted, meter, notices } from "../parts.js";

const FILES_NAMED = 5;

/** `wanted()` gives the task as the page stands, and `showCard(flagged)` brings a card into view. */
export function outputPanel(host, form, wanted, showCard) {
  const { jobs, kept } = host;
  const make = el("button.button.primary.wide", "Make the files");
  const problem = el("p.problem", { role: "alert" });
  const running = el("");
  const made = el(".stack.made");
  let current = null; // the job, the task that it was given, and how to stop following it
  let isStarting = false;

  make.setAttribute("form", form.id);
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    if (make.hidden || isStarting) return;
    forget();
    make.hidden = isStarting = true;
    try {
      await host.ready?.();
      const task = wanted();
      watch(await jobs.start(task), JSON.stringify(task), true);
    } catch (error) {
      fail(error);
    }
    isStarting = false;
  });

  // As a key is typed. Leaving a field is too late: the button would move from under the press that left it.
  form.addEventListener("input", () => (problem.textContent = ""));
  for (const name of ["input", "change"]) form.addEventListener(name, refresh);

  function fail({ message }) {
    forget();
    problem.textContent = message;
    make.focus({ preventScroll: true });
  }

  async function watch(job, task, focus) {
    const stop = new AbortController();
    current = { job, task, stop };
    kept.set("job", { id: job.id, task });
    const bar = meter("Making the files", "Getting ready", cancel);
    fill(running, bar.element);
    refresh();
    if (focus) bar.element.querySelector("button").focus({ preventScroll: true });
    job = await jobs.follow(job, bar.show, stop.signal);
    if (stop.signal.aborted) return;
    if (job.state === "failed") return fail({ message: job.error });
    current.job = job;
    const hadFocus = running.contains(document.activeElement);
    fill(running);
    fill(made, results(host, job, showCard));
    refresh();
    if (hadFocus) made.querySelector("a").focus();
  }

  async function cancel() {
    await jobs.cancel(current.job);
    fail({ message: "" });
  }

  /** Files are offered only while they are of the cards and choices on show. */
  function refresh() {
    made.hidden = !made.hasChildNodes() || current.task !== JSON.stringify(wanted()) || !host.isCurrent(current.job, false);
    make.hidden = running.hasChildNodes() || !made.hidden;
  }

  function forget() {
    current?.stop.abort();
    if (current) jobs.discard(current.job);
    if (current) kept.set("job", null);
    current = null;
    [running, made, problem].forEach((part) => fill(part));
    refresh();
  }

  function resume(known) {
    const last = kept.get("job");
    const job = known.find(({ id }) => id === last?.id);
    if (job && (!isOver(job) || host.isCurrent(job, true))) watch(job, last.task, false);
  }

  return { element: el(".stack.output", make, running, problem, made), refresh, forget, resume };
}

function results({ jobs, toCard, withLead = String, ondownload }, job, showCard) {
  const { download, holds, cards, size, advice, flagged, general } = job.result;
  const warnings = general.length + flagged.reduce((sum, card) => sum + card.faults.length, 0);
  const others = holds.filter((name) => !name.endsWith(".png"));
  const contents = holds.length <= FILES_NAMED ? holds : [counted(holds.length - others.length, "picture"), ...others];
  const edit = (card) => toCard && button(".small", () => toCard(card.key), { "aria-label": `Edit ${card.key} in Cards` }, "Edit");
  const line = (card) => el("li", el(".bar", el("", button(".link", () => showCard(card), card.card)), edit(card)), card.faults.map((fault) => el("p", capital(fault))));
  return [
    el("a.button.primary.wide", { href: jobs.fileOf(job, download), download, onclick: () => ondownload(job) }, icon("glyphs/download"), `Download the ${download.endsWith(".zip") ? "zip" : "PDF"}`),
    el("p.quiet", `${counted(cards, "card")} at ${size}, ${bytes(job.result.bytes)}${holds.length > 1 ? `: ${contents.join(", ")}` : ""}.`),
    el("p", advice),
    warnings ? el("h3", counted(warnings, "warning")) : cards > 0 && el("p.all-clear", "No warnings. Every card fits."),
    flagged.length > 0 && el("ul.faults", flagged.map(line)),
    notices(general.map(withLead)),
  ];
}
