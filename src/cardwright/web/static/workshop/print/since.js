// Which of a project's versions is in the box already: by default, the one last printed.

import { el, fill } from "../../dom.js";
import { field } from "../../setup.js";
import { upload } from "../jobs.js";
import { versionName, when } from "../shell/versions.js";

const ON_A_SCREEN = ["tts", "png"]; // these put nothing in a box

export function sinceField(project, kept, onchange) {
  const list = el("select", { onchange: () => choose(list.value) });
  const note = el("small");
  const uploaded = new Map(); // the errata of past printings, by report
  let choices = [];

  const chosen = () => choices.find(({ value }) => value === list.value);

  function choose(value) {
    kept.set("since", value);
    onchange();
  }

  /** `wanted` is the number of a version to choose. */
  function offer(versions, wanted) {
    const printings = versions.flatMap((version) => version.reports.filter(({ kind }) => kind === "print").map((report) => ({ version, report })));
    printings.sort((one, other) => other.report.id - one.report.id);
    const printed = printings.map((each) => ({ ...each, value: `printing ${each.report.id}`, words: `${versionName(each.version)}, printed ${when(each.report.made)}` }));
    const saved = versions.map((version) => ({ version, value: `version ${version.number}`, words: `${versionName(version)}, ${when(version.saved)}` }));
    const group = (label, members) => members.length > 0 && el("optgroup", { label }, members.map(({ value, words }) => el("option", { value }, words)));
    choices = [...printed, ...saved];
    if (wanted) kept.set("since", choices.find(({ version }) => version.number === wanted)?.value ?? null);
    fill(list, group("Printed", printed), group("All versions", saved));
    const usual = printed.find(({ report }) => !ON_A_SCREEN.includes(report.target)) ?? saved[1] ?? saved[0];
    list.value = (choices.find(({ value }) => value === kept.get("since")) ?? usual).value;
  }

  /** A box that was printed with errata holds the corrected cards, so the server needs that sheet again. */
  async function prepare() {
    const { id, errata } = chosen().report ?? {};
    if (!errata || uploaded.has(id)) return;
    const response = await fetch(project.url(`reports/${id}/${encodeURIComponent(errata)}`));
    if (!response.ok) throw new Error(`${errata}, which that printing was made with, cannot be read.`);
    uploaded.set(id, (await upload(new File([await response.blob()], errata))).id);
  }

  function remark(size) {
    const { report } = chosen();
    if (!report) note.textContent = choices.some((each) => each.report) ? "" : "Once you download files, their version is offered here first.";
    else note.textContent = size && size !== report.size ? `Those cards are ${report.size}, and these are ${size}. They will not match.` : report.summary;
    note.classList.toggle("problem", Boolean(report && size && size !== report.size));
  }

  return {
    element: el(".stack.since", field("Since", list), note),
    read: () => ({ against: chosen().version.number, earlier_errata: uploaded.get(chosen().report?.id) }),
    offer,
    prepare,
    remark,
  };
}
