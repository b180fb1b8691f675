// What both pages are made of: notices, progress bars and file fields.

import { button, el, fill, icon } from "../dom.js";
import { upload } from "./jobs.js";

export const SHEETS = ".csv,.tsv,.txt,.xlsx,.xlsm,.xlsb,.xls,.ods";
const ENOUGH_TO_JUDGE_MS = 3000;

export const counted = (count, one, many = `${one}s`) => `${count.toLocaleString("en")} ${count === 1 ? one : many}`;
export const notices = (sentences) => sentences.length > 0 && el(".notice", sentences.map((sentence) => el("p", icon("warning"), el("span", sentence))));
export const heading = (text) => el("h2", { tabIndex: -1 }, text);

/** A table that may be wider than the screen. */
export const scrolling = (label, ...rows) => el(".scrolling", { tabIndex: 0, role: "group", "aria-label": label }, el("table", rows));

/** A progress bar. `show(job)` moves it, and `preparing` is what it says until the job knows its size. */
export function meter(label, preparing, cancel) {
  const bar = el("progress", { "aria-label": label });
  const words = el("span.quiet", preparing);
  let first;

  function timeLeft({ done, total }) {
    first ??= { done, at: Date.now() };
    const taken = Date.now() - first.at;
    if (taken < ENOUGH_TO_JUDGE_MS || done <= first.done) return "";
    const seconds = ((taken / 1000) * (total - done)) / (done - first.done);
    return seconds < 55 ? `, about ${Math.ceil(seconds / 5) * 5 || 5} seconds left` : `, about ${counted(Math.round(seconds / 60), "minute")} left`;
  }

  function show(job) {
    if (job.total) Object.assign(bar, { max: job.total, value: job.done });
    if (job.state === "waiting") words.textContent = "Waiting for the one before it to finish";
    else words.textContent = job.total ? `${Math.floor((100 * job.done) / job.total)}%${timeLeft(job)}` : preparing;
  }

  return { show, element: el(".meter", bar, words, button(".small", cancel, "Cancel")) };
}

/** An optional file, sent as soon as it is chosen. `id()` waits until it has arrived. */
export function fileField(label, help, onchange = () => {}, accept = SHEETS) {
  const input = el("input", { type: "file", accept, hidden: true, onchange: () => take(input.files[0]) });
  const choose = button(".small", () => input.click(), { "aria-label": `Choose a file: ${label}` }, "Choose a file");
  const chosen = el("span.chosen-file");
  const problem = el("p.problem", { role: "alert" });
  let sent;

  function take(file) {
    sent = file && upload(file);
    problem.textContent = input.value = "";
    sent?.catch((error) => {
      take(null);
      problem.textContent = error.message;
    });
    fill(chosen, file && [el("span", file.name), button(".small.plain", remove, { "aria-label": `Remove ${file.name}` }, icon("glyphs/close"))]);
    onchange(Boolean(file));
  }

  function remove() {
    take(null);
    choose.focus();
  }

  return {
    element: el(".field", el("span", label), el(".cluster", choose, chosen, input), el("small", help), problem),
    id: async () => (await sent)?.id ?? "",
  };
}
