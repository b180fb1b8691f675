// All that the Print page and a project's Print view share: what to print, the proofs, the choices, the files and the quote.

import { el } from "../../dom.js";
import { changesPanel } from "./changes.js";
import { orderForm } from "./order.js";
import { outputPanel } from "./output.js";
import { proofSheet } from "./proofs.js";
import { quotePanel } from "./quote.js";

/**
 * `host` is the page or the view. It has:
 * - `overview`: the server's sizes, papers and so on; `uploads`: the files that it has; `jobs`: where work is sent.
 * - `kept.get(name, usually)` and `kept.set(name, value)`, for choices that last.
 * - `since`: a control that chooses the earlier cards.
 * - `source(changedOnly)`: the part of a task that names the cards, or null.
 * - `onpreview(job)` and `onfailure(error)`, either of which returns true if it has seen to everything.
 * - `isCurrent(job, resumed)`: whether files that were made are still of these cards; `ondownload(job)`.
 * - perhaps `ready()`, which settles once `source` is up to date.
 * - perhaps `toCard(key)`, which opens a card for editing, and `withLead(message)`, which adds a way to its cause.
 */
export function printBench(host) {
  const draw = host.jobs.latestOnly();
  const changes = changesPanel(host, () => preview(0));
  const order = orderForm(host);
  const proofs = proofSheet(host, (number) => preview(number));
  const output = outputPanel(host, order.element, () => task("print"), (card) => preview(card.page, card.place));
  const quote = quotePanel(host);
  let page = 0;
  let drawn;

  function task(kind) {
    const scope = changes.read();
    const source = host.source(scope.changed_only);
    return source && { kind, ...source, ...scope, order: kind === "print" ? order.read() : looks() };
  }

  /** The choices that change a proof, or the errata slip and what is on it. */
  function looks() {
    const { size, target, low_ink, paper, backs } = order.read();
    const { changed_only, errata } = changes.read();
    return { size, target, low_ink, ...((changed_only || errata) && { paper, ...(backs === "none" && { backs }) }) };
  }

  /** `opened` is the place in the deck of a card to show large. */
  async function preview(number = page, opened) {
    const wanted = task("preview");
    page = number;
    drawn = JSON.stringify(looks());
    output.refresh();
    if (wanted) proofs.wait();
    try {
      const job = await draw(wanted && { ...wanted, page });
      if (job && !host.onpreview(job)) show(job, opened);
    } catch (error) {
      if (!host.onfailure(error)) fail(error.message);
    }
  }

  function show(job, opened) {
    const { extras, total, changes: found } = job.result;
    order.offerPaper(extras || Boolean(found));
    changes.show(job);
    proofs.show(job, opened);
    quote.suggestCards(total);
    output.refresh();
  }

  function fail(message) {
    changes.show(null);
    proofs.fail(message);
  }

  function clear() {
    output.forget();
    changes.show(null);
    proofs.clear();
  }

  order.element.addEventListener("change", () => JSON.stringify(looks()) === drawn || preview());
  const choices = el("section.order.paper.panel.stack", { "aria-label": "How to print" }, order.element, output.element);
  const element = el(".bench", el(".stack.cards", changes.element, proofs.element), choices);
  return { element, quote: quote.element, changes, order, preview, fail, clear, resume: output.resume };
}
