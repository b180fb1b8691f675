// The Test view: playtests and comparisons of a project, whose findings lead to its cards and rules.

import { button, el, whenChanged } from "../../dom.js";
import { jobsAt } from "../jobs.js";
import { openBench } from "./bench.js";
import { linksTo } from "./links.js";
import { planner } from "./plan.js";
import { runOfJob, runOfReport } from "./runs.js";

const KINDS = ["playtest", "compare"];
const LACKING = {
  rules: ["No rules to test yet", "Bots can play a game once its rulebook says what happens on a turn, and who wins. Until then, people can try the cards at the free table."],
  ending: ["The game has no ending yet", "Bots play each game to its end, so the rulebook must say when that is, and who wins: “The game ends when…”."],
};

export function mount(root, project) {
  const jobs = jobsAt(`projects/${encodeURIComponent(project.id)}`);
  const bench = openBench(root, { jobs, runs, project });
  const plan = planner(bench.start, { ofProject: true });
  let reports = [];
  let isShown = false;

  async function runs() {
    // In this order, so that a job which ends meanwhile is in one list or both.
    const listed = await jobs.list();
    ({ reports } = await project.api("test/reports"));
    const unstored = listed.filter((job) => KINDS.includes(job.kind) && !job.report);
    return [...unstored.map((job) => runOfJob(job, jobs)), ...reports.map((report) => runOfReport(report, project))];
  }

  const drawPlan = whenChanged(({ game, lacks, problem, links }) => {
    if (game) plan.setGame(game);
    bench.setPlan(game ? plan.element : lacks ? unfinished(project, lacks) : unplayable(project, problem, links));
  });

  async function refresh() {
    await project.saved().catch(() => {}); // the header says why not, and the last saved version is still there
    const [choices, { versions }] = await Promise.all([project.api("test/choices"), project.api("versions"), bench.refresh()]);
    drawPlan(choices);
    plan.setVersions(versions, reports.find(({ changed }) => changed.length)?.version);
  }

  async function show(target) {
    isShown = true;
    await refresh();
    if (target?.compare) plan.compare(...target.compare);
    if (target?.report) bench.read(`report-${target.report}`);
  }

  project.addEventListener("change", () => isShown && refresh().catch(bench.complain));
  return { show: (target) => show(target).catch(bench.complain), hide: () => (isShown = false) };
}

function unfinished(project, lacks) {
  const [title, why] = LACKING[lacks];
  return [el("h2", title), el("p", why), el(".cluster", button(".primary", () => project.go("rules"), "Write the rules"), button("", () => project.go("play"), "Play it as it is"))];
}

function unplayable(project, problem, links) {
  const mend = links.length ? linksTo(project, links) : el(".cluster", ["Rules", "Cards"].map((view) => button("", () => project.go(view.toLowerCase()), `Go to ${view}`)));
  return [el("h2", "It cannot be played just now"), el("pre.mistake", { tabIndex: 0 }, problem), mend];
}
