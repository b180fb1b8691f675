// What the Test view and the Playtest page share: the plan, the run being read, and the list of runs.

import { el, fill } from "../../dom.js";
import { isOver } from "../jobs.js";
import { outcomePane } from "./outcome.js";
import { runList } from "./runs.js";

/** `runs()` lists what there is to read. With a `project`, findings lead to it and fixes can be applied. */
export function openBench(root, { jobs, runs: listRuns, project = null }) {
  const problem = el("p.notice.bad", { role: "alert" });
  const announcer = el("p.unseen", { role: "status" });
  const plan = el("section.plan.paper.panel.stack", { "aria-label": "Set up a playtest" }, el("p.quiet", "Reading the game…"));
  const list = runList(read);
  const pane = outcomePane({ project, start, remove });
  const followed = new Map(); // the way to stop following each job
  let runs = [];
  let chosen = "";
  let asked = 0;

  const complain = (error) => (problem.textContent = error.message);
  const shown = () => runs.find(({ key }) => key === chosen) ?? runs[0];

  async function draw(focus = false) {
    list.draw(runs, shown());
    await pane.draw(shown(), focus);
  }

  function read(key) {
    chosen = key;
    return draw(true);
  }

  async function refresh(focus = false) {
    const mine = ++asked;
    const found = await listRuns();
    if (mine !== asked) return;
    problem.textContent = "";
    runs = found.sort((one, other) => other.when - one.when);
    for (const { job } of runs) if (job && !isOver(job) && !followed.has(job.id)) watch(job);
    await draw(focus);
  }

  async function watch(job) {
    const stop = new AbortController();
    followed.set(job.id, stop);
    const ended = await jobs.follow(job, advance, stop.signal);
    followed.delete(job.id);
    if (stop.signal.aborted) return;
    if (ended.report && shown()?.job?.id === job.id) chosen = `report-${ended.report}`;
    announcer.textContent = ended.error ?? ended.result.summary;
    await refresh(pane.element.contains(document.activeElement)).catch(complain);
  }

  function advance(job) {
    const run = runs.find((each) => each.job?.id === job.id);
    if (!run || isOver(job)) return;
    run.job = job;
    draw();
  }

  async function start(task) {
    await project?.saved();
    chosen = `job-${(await jobs.start(task)).id}`;
    await refresh(true);
  }

  async function remove({ job }) {
    await jobs.cancel(job);
    followed.get(job.id)?.abort();
    runs = runs.filter((run) => run.job?.id !== job.id);
    await draw(true);
  }

  fill(root, problem, el(".bench", plan, pane.element, list.element), announcer);
  return { refresh, read, start, complain, setPlan: (...content) => fill(plan, content) };
}
