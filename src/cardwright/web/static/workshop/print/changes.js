// Whether to print everything or only what changed, with any errata, and the list of what has.

import { button, el, fill, icon } from "../../dom.js";
import { segments } from "../../setup.js";
import { listed } from "../../words.js";
import { counted } from "../parts.js";
import { uploadField } from "../files.js";
import { edited } from "../shell/differences.js";

const MOST_LISTED = 300;
const KINDS = { added: "New", changed: "Changed", copies: "Copies" };
const SHEETS = { rules: "the rules sheet", tokens: "the tokens" };

/** `since` is the control that chooses the earlier cards. `read()` gives the task's `changed_only`, `ignore_look` and `errata`. */
export function changesPanel({ kept, uploads, jobs, since, toCard }, onchange) {
  let only = kept.get("changed_only", false);
  const errata = uploadField({ label: "Errata sheet", help: "Optional. It changes, adds or bans cards, in print only.", file: kept.get("errata"), uploads, onchange: changed });
  const scope = segments("What to print", [[false, "Everything"], [true, "Only what changed"]], only, (chosen) => {
    only = chosen;
    changed();
  });
  const ignoreLook = el("input", { type: "checkbox", checked: kept.get("ignore_look", false), onchange: changed });
  const lookChoice = el("label.tick", ignoreLook, "Keep cards that differ only in their look or back");
  const summary = el("p.verdict", { role: "status" });
  const slip = el("");
  const lists = el(".change-lists");
  const found = el(".stack.found", { hidden: true }, el(".bar", summary, slip), lookChoice, lists);

  function keep() {
    since.hidden = !only;
    kept.set("changed_only", only);
    kept.set("ignore_look", ignoreLook.checked);
    kept.set("errata", errata.file());
  }

  function changed() {
    keep();
    onchange();
  }

  /** Either may be left as it is. */
  function set({ changedOnly = only, errataFile = errata.file() }) {
    scope.querySelectorAll("input")[Number((only = changedOnly))].checked = true;
    errata.set(errataFile);
    keep();
  }

  /** `job` is a finished preview, or null. */
  function show(job) {
    const changes = job?.result.changes;
    found.hidden = !changes;
    if (!changes) return;
    summary.textContent = summaryOf(changes);
    const isRestyled = ({ differences }) => differences.length > 0 && differences.every(({ part }) => ["Look", "Back"].includes(part));
    lookChoice.hidden = !ignoreLook.checked && !changes.cards.some(isRestyled);
    const link = { href: jobs.fileOf(job, "errata.pdf"), download: "errata.pdf" };
    fill(slip, job.files.includes("errata.pdf") && el("a.button.small", link, icon("glyphs/download"), "Errata slip"));
    fill(lists, listsOf(changes, toCard));
  }

  since.hidden = !only;
  return {
    element: el("section.paper.panel.stack.changes", { "aria-label": "What to print" }, el(".scope", el(".stack", scope, since), errata.element), found),
    read: () => ({ changed_only: only, ignore_look: ignoreLook.checked, errata: errata.id() }),
    errata,
    set,
    show,
  };
}

function summaryOf({ since, to_print, to_remove, sheets }) {
  const fresh = [to_print && counted(to_print, "card"), ...sheets.map((name) => SHEETS[name])].filter(Boolean);
  const todo = [fresh.length && `${listed(fresh)} to print`, to_remove && `${counted(to_remove, "card")} to take out`].filter(Boolean);
  return todo.length ? `Since ${since}: ${todo.join("; ")}.` : `Nothing has changed since ${since}.`;
}

function listsOf({ cards, rules }, toCard) {
  const copies = (count) => el("span.quiet", ` ×${count.toLocaleString("en")}`);
  const difference = ({ part, was, now }) => el("p", el("span.quiet", was || now ? `${part}: ` : `New ${part.toLowerCase()}`), edited(was ?? "", now ?? ""));
  const name = (card) => (toCard ? button(".link", () => toCard(card.name), card.name) : el("b", card.name));
  const fresh = (card) => el("li", name(card), copies(card.to_print), " ", el("span.tag", KINDS[card.kind]), card.differences.map(difference));
  const stale = (card) => el("li", el("b", card.old_name), copies(card.to_remove), card.kind !== "changed" && [" ", el("span.tag", card.kind === "removed" ? "Gone" : "Fewer")]);

  function list(title, items, line) {
    const more = items.length > MOST_LISTED && el("li.quiet", `and ${(items.length - MOST_LISTED).toLocaleString("en")} more, on the errata slip`);
    return items.length > 0 && el("", el("h3", title), el("ul", { tabIndex: 0, "aria-label": title }, items.slice(0, MOST_LISTED).map(line), more));
  }

  return [
    list("Cards to print", cards.filter((card) => card.to_print), fresh),
    list("Take out of the box", cards.filter((card) => card.to_remove), stale),
    list("Rules", rules, (change) => el("li", difference(change))),
  ];
}
