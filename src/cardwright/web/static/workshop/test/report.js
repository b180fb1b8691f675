// A playtest's findings, worst first, and what it could not tell.

import { el, icon } from "../../dom.js";
import { capital } from "../../words.js";
import { fixer } from "./fixes.js";
import { linksTo } from "./links.js";
import { attempt } from "./pressing.js";

const LEFT_OVER = [
  ["unchecked", "Not tested", "The lab could not judge these, good or bad."],
  ["unproven", "Looked fine, but not proved", "These were measured, but among players who may miss what better ones would find."],
  ["unsure", "Too few games to tell", "A longer playtest may settle these."],
  ["sound", "Found sound", "A fault big enough to matter is ruled out."],
];

/** `seekFixes()` has the lab run this playtest again, and try changes. `retest()` tries the game as it now is. */
export function report(result, run, { project, seekFixes, retest }) {
  const address = run.fileOf(result.report);
  const fixes = fixer(project, retest);
  const download = (href, name, label) => el("a.button.small", { href, download: name }, icon("glyphs/download"), label);
  const example = (caption, index) => caption && el("a", { href: `${address}#finding-${index + 1}`, target: "_blank" }, `${caption}, in the full report`);

  const finding = (found, index) =>
    el(
      `article.finding.paper.panel.stack.${found.severity}`,
      el("h3", { tabIndex: -1 }, badge(found), " ", found.headline),
      found.sentences.map((sentence) => el("p", sentence)),
      found.chart && chart(found.chart),
      el("p.sureness", el("b", "How sure. "), found.sureness, found.caveat && ` But it may be the bot. ${found.caveat}`),
      el(".try.stack", el("p", el("b", "What to try. "), withCode(found.advice)), project && linksTo(project, found.links)),
      found.fixes.map(fixes.draw),
      example(found.example, index),
    );

  const articles = result.findings.map(finding);
  return {
    lead: [el("p.coverage", result.coverage), articles.length > 1 && contents(result.findings, articles)],
    actions: [
      el("a.button.small", { href: address, target: "_blank" }, icon("glyphs/read"), "Open the full report"),
      download(address, `${result.game} playtest.html`, "Download"),
      result.errata && download(run.fileOf(result.errata), result.errata, "Fixes as errata"),
    ],
    parts: [result.fixable && fixOffer(result, seekFixes), articles, leftOver(result)],
    update: fixes.update,
  };
}

const badge = ({ severity }) => el(`span.badge.${severity}`, capital(severity));

function contents(findings, articles) {
  function goTo(article) {
    article.querySelector("h3").focus({ preventScroll: true });
    article.scrollIntoView();
  }

  const line = (found, index) => {
    const hasFix = found.fixes.some(({ change }) => change);
    return el("li", el("button", { type: "button", onclick: () => goTo(articles[index]) }, badge(found), " ", el("span", found.headline, " ", hasFix && el("span.tag", "Has a fix"))));
  };
  return el("ul.contents", { "aria-label": "Findings, worst first" }, findings.map(line));
}

function fixOffer({ trained, again }, seekFixes) {
  const takes = trained && !again.short_training ? "It takes several minutes, as the bot must also learn the changed game." : "It takes several times as long as the playtest did.";
  const words = `The lab can try other numbers on these cards and options, and check the best on fresh deals. ${takes}`;
  return el(".fix-offer", el("p", words), attempt(".primary", seekFixes, "Look for fixes"));
}

function leftOver(result) {
  const line = (summary) => {
    const [, opening, rest] = summary.match(/^(.*?(?:: |$))(.*)$/s);
    return el("li", el("b", opening), withCode(rest));
  };
  const fold = ([status, title, note]) =>
    result[status]?.length > 0 &&
    el(`details.${status}`, { open: status === "unchecked" }, el("summary", `${title} (${result[status].length})`), el("p.quiet", note), el("ul", result[status].map(line)));
  return el(".left-over.paper.panel", LEFT_OVER.map(fold), el("p.quiet", "Bots show what the rules allow and reward, not what is fun."));
}

const withCode = (text) => text.split("`").map((part, odd) => (odd % 2 ? el("code", part) : part));

function chart({ title, zero, groups }) {
  const mark = (kind, [from, to]) => el(`i.${kind}`, { "--from": `${from}%`, "--to": `${to}%` });
  const row = ({ label, marked, bar, interval, figure, span }) =>
    el(
      marked ? "tr.marked" : "tr",
      el("th", { scope: "row" }, label),
      el("td.plot", { "aria-hidden": true }, el("div", mark("zero", [zero, zero]), mark("amount", bar), mark("interval", interval))),
      el("td.reading", el("b", figure), " ", el("small", span)),
    );
  const group = ([name, rows]) => el("tbody", name && el("tr.group", el("th", { colSpan: 3, scope: "rowgroup" }, name)), rows.map(row));
  return el("table.chart", el("caption", title), groups.map(group));
}
