// The runs that the server has, newest first: waiting, running and finished.

import { button, el, fill, icon } from "../dom.js";
import { ago } from "../words.js";
import { discard, fileOf, follow, isOver } from "./jobs.js";
import { factsOf, verdictOf } from "./outcome.js";
import { heading, meter } from "./parts.js";

const QUESTIONS = [
  ["person", "Is it fair?", "Whether a seat has an edge, at more than one level of skill."],
  ["target", "Do the choices matter?", "Moves that are always right or never right, and what skill is worth."],
  ["card", "Does every card earn its place?", "Cards that are too strong, too weak or never of use."],
  ["hourglass", "Does it end well?", "Stalls, runaway leaders, and players with no way back."],
  ["book", "Do the rules cover it?", "How often play reaches a point on which they are silent."],
];

/** `show(job, focus)` is given the run to read, or null. */
export function runList(section, show) {
  const list = el("ul.runs");
  const title = heading("Your runs");
  const yours = el(".stack", { hidden: true }, title, list, el("p.quiet", "Runs last until Cardwright is closed. Download a report to keep it."));
  const asked = QUESTIONS.map(([mark, question, about]) => el("li", icon(mark), el("b", question), el("span", about)));
  const introduction = el(".stack", el("h2", "What a playtest asks"), el("ul.questions", asked));
  const announcer = el("p.unseen", { role: "status" });
  let shown = null;
  fill(section, yours, introduction, announcer);

  function arrange() {
    yours.hidden = !list.hasChildNodes();
    introduction.hidden = list.childElementCount > 1;
  }

  function read(job, focus) {
    shown = job?.id;
    for (const row of list.children) row.classList.toggle("shown", row.dataset.id === shown);
    show(job, focus);
  }

  async function watch(job, { open, focus }) {
    const stop = new AbortController();
    const kind = job.kind === "compare" ? "Comparison" : "Playtest";
    const top = el(".run-top", el("h3", job.title), el("span.tag", kind));
    const bar = meter(`${kind} of ${job.title}`, "Getting to know the game", remove);
    const row = el("li.run", { "data-id": job.id }, top, bar.element);

    function remove() {
      stop.abort();
      discard(job);
      row.remove();
      if (shown === job.id) read(null);
      arrange();
      (yours.hidden ? document.querySelector("#plan .primary") : title).focus({ preventScroll: true });
    }

    list.prepend(row);
    arrange();
    if (focus) title.focus();
    const wasOver = isOver(job);
    job = await follow(job, bar.show, stop.signal);
    if (stop.signal.aborted) return;
    const hadFocus = row.contains(document.activeElement) || document.activeElement === title;
    top.append(el("span.quiet", ago(job.asked)), button(".small.plain", remove, { "aria-label": `Remove this ${kind.toLowerCase()}` }, icon("glyphs/close")));
    fill(row, top, job.state === "done" ? success(job) : failure(job));
    if (!wasOver) announcer.textContent = job.error ?? verdictOf(job);
    if (job.state === "done" && (open || !wasOver)) read(job, hadFocus);
  }

  const success = (job) => [el("p.verdict", verdictOf(job)), el(".bar", el("p.quiet", factsOf(job)), button(".small", () => read(job, true), "Read"))];
  const failure = (job) => [
    el("p.problem", job.error),
    job.files.map((name) => el("a.button.small", { href: fileOf(job, name), download: name }, icon("glyphs/download"), "Download the record")),
  ];

  return {
    add: (job) => watch(job, { open: true, focus: true }),
    restore(jobs) {
      const newest = jobs.find(({ state }) => state === "done");
      for (const job of [...jobs].reverse()) watch(job, { open: job === newest });
    },
  };
}
