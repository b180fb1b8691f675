// The Test view: playtests and comparisons of a project, whose findings lead to its cards and rules.

import { button, el, whenChanged } from "../../dom.js";
import { field, select } from "../../setup.js";
import { jobsAt } from "../jobs.js";
import { openBench } from "./bench.js";
import { linksTo } from "./links.js";
import { planner, versionChoices } from "./plan.js";
import { runOfJob, runOfReport } from "./runs.js";

const KINDS = ["playtest", "compare"];
const LACKING = {
  rules: ["No rules to test yet", "Bots can play a game once its rulebook says what happens on a turn, and who wins. Until then, people can try the cards at the free table."],
  ending: ["The game has no ending yet", "Bots play each game to its end, so the rulebook must say when that is, and who wins: “The game ends when…”."],
};

export function mount(root, project) {
  const jobs = jobsAt(`projects/${encodeURIComponent(project.id)}`);
  const bench = openBench(root, { jobs, runs, project });
  const plan = planner(bench.start, { onversion });
  let reports = [];
  let isShown = false;
  let version = ""; // that is to be played, if not the game as it is now

  async function runs() {
    // In this order, so that a job which ends meanwhile is in one list or both.
    const listed = await jobs.list();
    ({ reports } = await project.api("test/reports"));
    const unstored = listed.filter((job) => KINDS.includes(job.kind) && !job.report);
    return [...unstored.map((job) => runOfJob(job, jobs)), ...reports.map((report) => runOfReport(report, project))];
  }

  function onversion(chosen) {
    version = chosen;
    refresh().catch(bench.complain);
  }

  const drawPlan = whenChanged(({ game, ...obstacle }, versions, chosen) => {
    if (game) plan.setGame(game);
    if (game) return plan.element.isConnected || bench.setPlan(plan.element);
    const others = select(versionChoices(versions), chosen, { onchange: () => onversion(others.value) });
    const why = chosen ? unplayableThen(chosen, obstacle) : obstacle.lacks ? unfinished(project, obstacle) : unplayable(project, obstacle);
    bench.setPlan(why, versions.length > 1 && field("Test another version", others));
  });

  async function refresh() {
    await project.saved().catch(() => {}); // the header says why not, and the last saved version is still there
    const asked = version;
    const [choices, { versions }] = await Promise.all([project.api(`test/choices${asked && `/${asked}`}`), project.api("versions"), bench.refresh()]);
    if (asked !== version) return;
    if (choices.game) drawPlan(choices); // a new version must not clear the form
    else drawPlan(choices, versions, version);
    plan.setVersions(versions, reports.find(({ changed }) => changed.length)?.version, version);
  }

  async function show(target) {
    isShown = true;
    version = String(target?.compare?.[1] ?? ""); // whoever comes back from editing means the game as it now is
    await refresh();
    if (target?.compare && plan.element.isConnected) plan.compareWith(target.compare[0]);
    if (target?.report) bench.read(`report-${target.report}`);
  }

  project.addEventListener("change", () => isShown && refresh().catch(bench.complain));
  return { show: (target) => show(target).catch(bench.complain), hide: () => (isShown = false) };
}

function unplayableThen(version, { lacks, problem }) {
  return [el("h2", `Version ${version} cannot be tested`), lacks ? el("p", `It had no ${lacks} yet.`) : el("pre.mistake", { tabIndex: 0 }, problem)];
}

function unfinished(project, { lacks }) {
  const [title, why] = LACKING[lacks];
  return [el("h2", title), el("p", why), el(".cluster", button(".primary", () => project.go("rules"), "Write the rules"), button("", () => project.go("play"), "Play it as it is"))];
}

function unplayable(project, { problem, links }) {
  const mend = links.length ? linksTo(project, links) : el(".cluster", ["Rules", "Cards"].map((view) => button("", () => project.go(view.toLowerCase()), `Go to ${view}`)));
  return [el("h2", "It cannot be played just now"), el("pre.mistake", { tabIndex: 0 }, problem), mend];
}
