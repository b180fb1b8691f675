// What a finished run found: a playtest's report, or a comparison's table.

import { el, fill, icon } from "../dom.js";
import { figure } from "../words.js";
import { fileOf } from "./jobs.js";
import { counted, heading, notices, scrolling } from "./parts.js";

export function verdictOf({ result }) {
  if (result.verdict) return result.verdict;
  const clear = result.rows.filter((row) => row.clear).length;
  return clear ? `${counted(clear, "difference is", "differences are")} too big to be luck.` : "No difference is big enough to tell from luck.";
}

export function factsOf({ result: { players, games, seed, changes } }) {
  return [counted(players, "player"), counted(games, "game"), `seed ${seed}`, ...changes].join(" · ");
}

export function showOutcome(section, job, focus) {
  section.hidden = !job;
  fill(section, job && (job.kind === "compare" ? comparison(job) : report(job)));
  if (!focus) return;
  section.querySelector("h2").focus({ preventScroll: true });
  section.scrollIntoView({ behavior: matchMedia("(prefers-reduced-motion: reduce)").matches ? "auto" : "smooth" });
}

function report(job) {
  const address = fileOf(job, job.result.report);
  return [
    el(
      ".bar",
      heading(`The report on ${job.title}`),
      el(
        ".cluster",
        el("a.button", { href: address, target: "_blank" }, "Open in a new tab"),
        el("a.button.primary", { href: address, download: `${job.title} playtest.html` }, icon("glyphs/download"), "Download"),
      ),
    ),
    notices(job.result.warnings),
    // The server sandboxes it. Done here instead, some browsers would not send the cookie that fetches it.
    el("iframe.report", { src: address, title: `The playtest report on ${job.title}` }),
  ];
}

function comparison(job) {
  const { rows, changes, games, warnings } = job.result;

  function line({ label, share, first, second, difference, clear }) {
    const number = (value) => figure(share ? (100 * value).toFixed(1) : value.toFixed(2)).replace(/^−([0.]+)$/, "$1");
    const amount = (value) => number(value) + (share ? "%" : "");
    const margin = Math.max(difference.high - difference.value, difference.value - difference.low);
    return el(
      clear ? "tr.clear" : "tr",
      el("th", { scope: "row" }, label),
      el("td", amount(first.value)),
      el("td", amount(second.value)),
      el("td", `${difference.value > 0 ? "+" : ""}${number(difference.value)} `, el("small", `± ${number(margin)}`)),
      el("td", clear && el("span.way", difference.value > 0 ? "higher" : "lower")),
    );
  }

  const top = el("tr", ["Measure", "Before", "After", "Difference", el("span.unseen", "Beyond luck")].map((words) => el("th", { scope: "col" }, words)));
  return el(
    ".paper.panel.stack.comparison",
    heading(`${job.title} before and after`),
    el("p", `Before is the game as it is on the shelf. After has ${changes.join("; ")}. Both played the same ${counted(games, "deal")}.`),
    notices(warnings),
    el("p.verdict", verdictOf(job)),
    el(".ledger", scrolling("The comparison", el("thead", top), el("tbody", rows.map(line)))),
    el("p.quiet", "The true differences all lie within their ± 19 times in 20. Those between shares are in percentage points."),
  );
}
