// The run being read: its progress, why it failed, or what it found.

import { el, fill, icon } from "../../dom.js";
import { listed } from "../../words.js";
import { isOver } from "../jobs.js";
import { counted, heading, meter, notices } from "../parts.js";
import { comparison } from "./comparison.js";
import { linksTo } from "./links.js";
import { attempt } from "./pressing.js";
import { report } from "./report.js";
import { PREPARING } from "./runs.js";

const QUESTIONS = [
  ["person", "Is it fair?", "Whether a seat has an edge, at more than one level of skill."],
  ["target", "Do the choices matter?", "Moves that are always right or never right, and what skill is worth."],
  ["card", "Does every card earn its place?", "Cards that are too strong, too weak or never of use."],
  ["hourglass", "Does it end well?", "Stalls, runaway leaders, and players with no way back."],
  ["book", "Do the rules cover it?", "How often play reaches a point on which they are silent."],
];

const AS_QUICK = { games: null, short_training: null }; // left to the lab, as on the form
const ONE_SIDE = { ...AS_QUICK, kind: "playtest", effort: "quick", against: null, players_before: null, bots: "", seed: null };

/** `start(task)` begins another run, and `remove(run)` cancels or forgets a job. */
export function outcomePane({ project, start, remove }) {
  const element = el("section.outcome.stack", { "aria-label": "Result" });
  let showing = { name: null };

  /** Its `parts`, and the way to `update` them while it is the same run in the same state. */
  async function contentOf(run) {
    if (!run) return { parts: introduction() };
    if (run.job && !isOver(run.job)) return progress(run, remove);
    const removal = run.job && attempt(".small", () => remove(run), "Remove");
    const result = await run.result();
    if (run.job?.error) return { parts: failure(run, project, removal) };
    if (!result) throw new Error("That run has been cleared away.");
    const since = el(".since");
    const retest = () => start({ ...result.again, version: null, seed: null, fixes: false, ...(result.again.effort === "quick" && AS_QUICK) });
    const seekFixes = () => start({ ...result.again, version: run.version, fixes: true });
    const playtestAfter = () => start({ ...result.again, ...ONE_SIDE, version: run.version });
    const body = run.kind === "compare" ? comparison(result, run, playtestAfter) : report(result, run, { project, seekFixes, retest });
    const unstored = run.job?.unstored ? [`This could not be stored with its version. ${run.job.unstored}`] : [];
    const top = el(
      "header.paper.panel.stack",
      el("p.kicker", `${run.title} · ${run.of}`),
      heading(result.summary),
      body.lead,
      el("p.quiet.facts", factsOf(result)),
      since,
      notices([...unstored, ...result.warnings]),
      (body.actions || removal) && el(".cluster", body.actions, removal),
    );
    const sayChanged = changeNotice(since, run.version, run.kind === "playtest" && retest);
    return { parts: [top, body.parts], update: ({ changed }) => (sayChanged(changed), body.update?.()) };
  }

  async function draw(run, focus) {
    const name = run ? `${run.key} ${!run.job || isOver(run.job)}` : "";
    const isNew = name !== showing.name;
    if (isNew) showing = { name, content: contentOf(run).catch((error) => ({ parts: el("p.notice.bad", error.message), failed: true })) };
    const mine = showing;
    const content = await mine.content;
    if (mine !== showing) return;
    if (isNew) fill(element, content.parts);
    if (content.failed) showing = { name: null };
    content.update?.(run);
    if (!focus) return;
    element.querySelector("h2")?.focus({ preventScroll: true });
    element.firstElementChild.scrollIntoView({ block: "nearest" });
  }

  return { element, draw };
}

function factsOf({ players, games, among, seed, changes, sources, again }) {
  const from = Object.entries(sources).map(([what, name]) => `${what}: ${name}`);
  const training = again.short_training ? ["short training"] : [];
  const setUp = again.kind === "compare" ? [] : changes; // a comparison has just said them
  return [counted(players, "player"), `${counted(games, "game")} among ${among}`, ...training, `seed ${seed}`, ...from, ...setUp].join(" · ");
}

function changeNotice(element, version, retest) {
  const words = el("span");
  fill(element, icon("clock"), words, retest && attempt(".small", retest, "Playtest it again"));
  return (changed) => {
    element.hidden = !changed.length;
    words.textContent = `The ${listed(changed)} have changed since version ${version}.`;
  };
}

function introduction() {
  const asked = QUESTIONS.map(([mark, question, about]) => el("li", icon(mark), el("b", question), el("span", about)));
  return el(".introduction.stack", heading("What a playtest asks"), el("ul.questions", asked));
}

function progress(run, remove) {
  const bar = meter(`${run.title}: ${run.of}`, PREPARING, () => remove(run));
  const meanwhile = run.version ? "Carry on editing if you like: this run has its own copy of the game." : "";
  const note = el("p.quiet", `${meanwhile} You may close the page, but not Cardwright. The result will be here when you come back.`);
  const doing = run.kind === "compare" ? "Comparing" : "Playtesting";
  return { parts: el(".paper.panel.stack", el("p.kicker", run.of), heading(`${doing}…`), bar.element, note), update: ({ job }) => bar.show(job) };
}

function failure({ job, title, of, fileOf }, project, removal) {
  const records = job.files.filter((name) => name.endsWith(".json"));
  const downloads = records.map((name) => el("a.button.small", { href: fileOf(name), download: name }, icon("glyphs/download"), "Download the record"));
  return el(
    ".paper.panel.stack",
    el("p.kicker", `${title} · ${of}`),
    heading(records.length ? "The rules broke down in play" : "It could not be finished"),
    el("pre.mistake", { tabIndex: 0 }, job.error),
    project && linksTo(project, job.links ?? []),
    el(".cluster", downloads, removal),
  );
}
