// The rules as players will read them.

import { el, fill } from "../../dom.js";

/** `html` is the server's rendering of Markdown, in which any markup of the author's is escaped. */
export const prose = (html, kind = "") => Object.assign(el(`.prose${kind}`), { innerHTML: html });

export function pageView(project) {
  const element = el(".players-page.stack", { tabIndex: 0, role: "group", "aria-label": "The rules as players read them" });
  let asked = 0;

  function source(own) {
    if (own) return "This page is the project's rules.md, which is edited outside the browser.";
    if (project.about.rules === "python") return "";
    return "Players see this at the table, and it is printed with the cards. It is made from your rulebook: add to it with lines that start “About:” or “Note:”.";
  }

  async function refresh() {
    const mine = ++asked;
    const content = await project
      .saved()
      .then(() => project.api("rules/page"))
      .then(({ html, own }) => [el("p.quiet", source(own)), prose(html)], (error) => el("p.problem", error.message));
    if (mine === asked) fill(element, content);
  }

  return { element, refresh };
}
