// A run is a job or a stored report. This is the list of them, newest first.

import { el, fill, setChildren, whenChanged } from "../../dom.js";
import { ago } from "../../words.js";
import { isOver } from "../jobs.js";
import { standing } from "../parts.js";

export const PREPARING = "Getting to know the game";

export function runOfJob(job, jobs) {
  const kind = job.kind === "compare" ? "Comparison" : "Playtest";
  return {
    key: `job-${job.id}`,
    kind: job.kind,
    title: job.result?.title ?? kind,
    summary: job.result?.summary,
    of: job.version ? `Version ${job.version}` : job.title,
    version: job.version,
    when: job.asked,
    changed: [],
    job,
    result: async () => (await jobs.follow(job)).result, // asking brings the cookie that fetches its files
    fileOf: (name) => jobs.fileOf(job, name),
  };
}

export function runOfReport({ id, kind, title, summary, version, made, changed }, project) {
  const result = () => project.api(`test/reports/${id}`);
  const fileOf = (name) => project.url(`reports/${id}/${encodeURIComponent(name)}`);
  return { key: `report-${id}`, kind, title, summary, of: `Version ${version}`, version, when: made, changed, result, fileOf };
}

/** `read(key)` is told which run was chosen. */
export function runList(read) {
  const list = el("ul.runs");
  const element = el("section.history.stack", { hidden: true, "aria-label": "Runs" }, el("h2", "Your runs"), list);
  const rows = new Map();

  function rowOf(key) {
    const press = el("button.run", { type: "button", onclick: () => read(key) });
    const draw = whenChanged((title, about, line, isShown) => {
      press.setAttribute("aria-current", isShown);
      fill(press, el("b", title), el("span.quiet", about), el("span.line", line));
    });
    return { draw, element: el("li", press) };
  }

  function draw(runs, shown) {
    for (const run of runs) {
      if (!rows.has(run.key)) rows.set(run.key, rowOf(run.key));
      const line = run.summary ?? (isOver(run.job) ? "It could not be finished." : standing(run.job, PREPARING));
      rows.get(run.key).draw(run.title, `${run.of} · ${ago(run.when)}`, line, run === shown);
    }
    setChildren(list, runs.map(({ key }) => rows.get(key).element));
    element.hidden = !runs.length;
  }

  return { element, draw };
}
