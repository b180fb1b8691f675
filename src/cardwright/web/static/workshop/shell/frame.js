// What stands round a project's views: its title, the tabs, and whether all is saved.

import { el, fill, icon } from "../../dom.js";
import { capital } from "../../words.js";
import { projectMenu } from "./menu.js";
import { Project } from "./project.js";
import { savingState } from "./saving.js";
import { addressOf, takeTarget } from "./starting.js";

const VIEWS = { cards: "card", look: "eye", rules: "book", play: "die", test: "target", print: "glyphs/print", versions: "clock" };

const viewInAddress = () => Object.keys(VIEWS).find((name) => name === new URLSearchParams(location.search).get("view")) ?? "cards";

export async function showProject(id, header, main) {
  const views = new Map();
  let shown;

  const loaded = { [viewInAddress()]: load(viewInAddress()) }; // while the project arrives
  const project = await Project.open(id, go);
  const title = el("h1");
  const tabs = Object.entries(VIEWS).map(([name, picture]) =>
    el("a", { href: addressOf(id, name), "data-view": name, onclick: follow }, icon(picture), el("span", capital(name))),
  );
  const { status, banner } = savingState(project);

  function follow(event) {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    go(event.currentTarget.dataset.view);
  }

  function go(name, target) {
    if (name !== shown) history.pushState(null, "", addressOf(id, name));
    return show(name, target);
  }

  async function show(name, target) {
    const before = shown !== name && views.get(shown);
    const hadFocus = before && before.root.contains(document.activeElement);
    shown = name;
    if (!views.has(name)) views.set(name, mount(name));
    for (const [each, { root }] of views) root.hidden = each !== name;
    for (const tab of tabs) tab.ariaCurrent = tab.dataset.view === name ? "page" : null;
    if (hadFocus) views.get(name).root.focus({ preventScroll: true });
    if (before) scrollTo(0, 0);
    retitle();
    if (before) before.ready.then((view) => view?.hide?.());
    const view = await views.get(name).ready;
    if (shown === name) await view?.show?.(target);
  }

  function mount(name) {
    const root = el(`section.view.${name}-view`, { "aria-label": capital(name), tabIndex: -1 });
    main.append(root);
    const ready = (loaded[name] ?? load(name)).then((module) => module.mount(root, project));
    return { root, ready: ready.catch((error) => failed(root, error)) };
  }

  function retitle() {
    title.textContent = project.about.title;
    document.title = `${capital(shown)} · ${project.about.title}`;
  }

  header.classList.add("project-bar");
  fill(header, el("a.brand", { href: "workshop", "aria-label": "All projects", title: "All projects" }), el(".project-name", title, status), el("nav", { "aria-label": "Views" }, tabs), projectMenu(project));
  fill(main, banner);
  const measure = () => main.style.setProperty("--above", `${header.offsetHeight + banner.offsetHeight}px`);
  for (const part of [header, banner]) new ResizeObserver(measure).observe(part);
  project.addEventListener("change", retitle);
  addEventListener("popstate", () => show(viewInAddress()));
  await show(viewInAddress(), takeTarget());
}

/** A view's code and its styles, so that it is never seen without them. */
async function load(name) {
  const styles = el("link", { rel: "stylesheet", href: new URL(`../${name}/view.css`, import.meta.url) });
  const styled = new Promise((resolve) => (styles.onload = styles.onerror = resolve));
  document.head.append(styles);
  return (await Promise.all([import(`../${name}/view.js`), styled]))[0];
}

function failed(root, error) {
  fill(root, el(".paper.panel.stack.alone", el("h2", "This view could not be opened"), el("p.problem", error.message), el("p", "Reload the page to try again. Nothing that you typed is lost.")));
  console.error(error);
}
