// What several views are made of: notices, tables and progress bars.

import { button, el, icon } from "../dom.js";

export const SHEETS = ".csv,.tsv,.txt,.xlsx,.xlsm,.xlsb,.xls,.ods";
const ENOUGH_TO_JUDGE_MS = 3000;

export const counted = (count, one, many = `${one}s`) => `${count.toLocaleString("en")} ${count === 1 ? one : many}`;
export const notices = (sentences) => sentences.length > 0 && el(".notice", sentences.map((sentence) => el("p", icon("warning"), el("span", sentence))));
export const heading = (text) => el("h2", { tabIndex: -1 }, text);

/** A table that may be wider than the screen. */
export const scrolling = (label, ...rows) => el(".scrolling", { tabIndex: 0, role: "group", "aria-label": label }, el("table", rows));

/** How a job that is not over stands, in a few words. `preparing` is for until it knows its size. */
export function standing(job, preparing) {
  if (job.offline) return "The server cannot be reached. Trying again…";
  if (job.state === "waiting") return "Waiting for the one before it to finish";
  if (!job.total) return job.stage || preparing;
  return [job.stage, `${Math.floor((100 * job.done) / job.total)}%`].filter(Boolean).join(": ");
}

/** A progress bar, which `show(job)` moves. If `cancel()` fails, it says that the job goes on. */
export function meter(label, preparing, cancel) {
  const bar = el("progress", { "aria-label": label });
  const words = el("span.quiet", preparing);
  const problem = el("p.problem", { role: "alert" });
  let first;

  function timeLeft({ done, total, stage }) {
    if (!first || first.stage !== stage || first.total !== total) first = { done, total, stage, at: Date.now() };
    const taken = Date.now() - first.at;
    if (taken < ENOUGH_TO_JUDGE_MS || done <= first.done) return "";
    const seconds = ((taken / 1000) * (total - done)) / (done - first.done);
    const left = seconds < 55 ? `${Math.ceil(seconds / 5) * 5 || 5} seconds` : counted(Math.round(seconds / 60), "minute");
    return `, about ${left} left${stage ? " of this step" : ""}`;
  }

  function show(job) {
    if (job.total) Object.assign(bar, { max: job.total, value: job.done });
    else bar.removeAttribute("value");
    words.textContent = standing(job, preparing) + (job.total && !job.offline ? timeLeft(job) : "");
  }

  async function stop() {
    problem.textContent = "";
    try {
      await cancel();
    } catch (error) {
      problem.textContent = `It was not cancelled, and may still be running. ${error.message}`;
    }
  }

  return { show, element: el(".meter", bar, words, button(".small", stop, "Cancel"), problem) };
}
