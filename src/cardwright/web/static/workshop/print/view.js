// A project's Print view.

import { api } from "../../connection.js";
import { toast } from "../../dialog.js";
import { button, el, fill } from "../../dom.js";
import { recall } from "../../preferences.js";
import { jobsAt } from "../jobs.js";
import { notices } from "../parts.js";
import { printBench } from "./bench.js";
import { acceptDrops } from "../files.js";
import { sinceField } from "./since.js";

const SETTING = "print";
const FORMAT = 1;
const LEADS = [
  [/look\.toml|^The back\b/, "look"],
  [/rules\.txt|^The rules\b/, "rules"],
  [/cards\.\w+|no cards yet|^Rows? \d+\b(?! of )/, "cards"],
];

export async function mount(root, project) {
  const jobs = jobsAt(`projects/${encodeURIComponent(project.id)}`);
  const [overview, setting, earlierJobs] = await Promise.all([api("studio"), project.setting(SETTING), jobs.list()]);
  const kept = keptIn(project, setting);
  const since = sinceField(project, kept, compare);
  const messages = el(".stack.messages");
  const bench = printBench({ overview, uploads: overview.uploads, kept, jobs, since: since.element, source, ready: () => prepared, onpreview, onfailure, isCurrent, ondownload, toCard, withLead });
  let newest = null; // the version that the folder now is
  let stamp = null; // of the files that the proofs show
  let shown = false;
  let prepared;

  function source(changedOnly) {
    return newest && (changedOnly ? since.read() : {});
  }

  function isCurrent(job) {
    return job.version === newest;
  }

  function toCard(card) {
    project.go("cards", { card });
  }

  /** A message, and a way to the view where its cause can be mended. */
  function withLead(message) {
    const [, view] = LEADS.find(([pattern]) => pattern.test(message)) ?? [];
    const row = Number(message.match(/^Rows? (\d+)\b(?! of )/)?.[1]);
    return view ? [message, " ", button(".link", () => project.go(view, row ? { row } : undefined), `Open the ${view}`)] : message;
  }

  function onpreview({ result: { warnings, size } }) {
    fill(messages, notices(warnings.map(withLead)));
    since.remark(size?.words);
  }

  function onfailure() {
    fill(messages);
  }

  /** Only now is it a printing: files that were made and never fetched put nothing in the box. */
  async function ondownload(job) {
    kept.set("since", null);
    await project.api("print/printings", { job: job.id }).catch((error) => toast(`This printing was not recorded. ${error.message}`));
  }

  async function compare() {
    await since.prepare().then(() => bench.preview(0), (error) => bench.fail(error.message));
  }

  /** `version` is one to tell the changes since. */
  async function prepare(version) {
    // The Look view chooses the size too.
    const stored = await project.setting(SETTING);
    if (stored?.choices && !kept.isSending()) kept.set("choices", stored.choices);
    bench.order.showKept();
    await project.saved();
    await project.refresh();
    stamp = project.about.stamp;
    const { versions } = await project.api("versions");
    const isFirst = newest === null;
    since.offer(versions, version);
    await since.prepare();
    newest = versions[0].number;
    if (isFirst) bench.resume(earlierJobs);
  }

  function catchUp(version) {
    prepared = prepare(version);
    prepared.then(() => bench.preview(), (error) => bench.fail(error.message));
  }

  // `catchUp` itself may be what noticed the change.
  project.addEventListener("change", () => setTimeout(() => shown && stamp !== project.about.stamp && catchUp()));
  acceptDrops(root, bench.changes.errata.take);
  bench.changes.element.after(messages);
  fill(root, el(".page.workshop", bench.element, bench.quote));
  return {
    show(target) {
      shown = true;
      if (target?.since) bench.changes.set({ changedOnly: true });
      catchUp(target?.since);
    },
    hide: () => (shown = false),
  };
}

/** A project that has never been printed starts from this browser's choices, since a printer's habits do not change. */
function keptIn(project, stored) {
  const values = stored?.format === FORMAT ? stored : { format: FORMAT, choices: withoutSize(recall("print.choices", {})) };
  let sending = false;
  let stale = false;

  async function send() {
    for (sending = true; stale; ) {
      stale = false;
      await project.setSetting(SETTING, values).catch((error) => toast(`Your print choices were not saved. ${error.message}`));
    }
    sending = false;
  }

  function set(name, value) {
    if (JSON.stringify(value) === JSON.stringify(values[name] ?? null)) return;
    values[name] = value;
    stale = true;
    if (!sending) send();
  }

  return { get: (name, usually = null) => values[name] ?? usually, set, isSending: () => sending };
}

const withoutSize = ({ size, target, ...rest }) => rest;
