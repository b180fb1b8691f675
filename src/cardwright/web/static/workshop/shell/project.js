// An open project: what every view is given.

import { api } from "../../connection.js";
import { ProjectDocument } from "./document.js";
import { Drafts } from "./drafts.js";

const DOCUMENTS = { cards: "cards.csv", rules: "rules.txt", look: "look.toml" };
const LOOK_AGAIN_MS = 1500;

const encoded = (path) => path.split("/").map(encodeURIComponent).join("/");

/** Fires "change" when any of its files has changed on the disk. */
export class Project extends EventTarget {
  #settingsSent = Promise.resolve();

  /** `go(view, target)` shows another view. */
  static async open(id, go) {
    const project = new Project(id, go);
    const { about, documents } = await project.api("");
    project.about = about;
    for (const [part, name] of Object.entries(DOCUMENTS)) {
      project[part] = new ProjectDocument(name, documents[name], project.api, new Drafts(id, name));
    }
    await Promise.all(project.documents.map((each) => each.recover()));
    project.#watch();
    return project;
  }

  constructor(id, go) {
    super();
    Object.assign(this, { id, go });
  }

  get documents() {
    return Object.keys(DOCUMENTS).map((part) => this[part]);
  }

  #path = (path) => `projects/${encodeURIComponent(this.id)}${path && "/"}${path}`;
  api = (path, ...rest) => api(this.#path(path), ...rest);
  url = (path) => `api/${this.#path(path)}`;
  fileUrl = (path) => this.url(`files/${encoded(path)}`);

  async addFile(path, blob) {
    return (await this.api(`files/${encoded(path)}`, blob, "PUT")).path;
  }

  async setting(name) {
    await this.#settingsSent;
    return (await this.api(`settings/${name}`)).value;
  }

  /** In the order given, so that the last stands. */
  setSetting(name, value) {
    const sent = this.#settingsSent.then(() => this.api(`settings/${name}`, { value }, "PUT"));
    this.#settingsSent = sent.catch(() => {});
    return sent;
  }

  async saved() {
    await Promise.all(this.documents.map((each) => each.saved()));
  }

  async refresh() {
    const { about, revisions } = await this.api(`about?stamp=${this.about.stamp}`);
    if (!about) return;
    const busy = this.documents.some((each) => each.unsaved);
    await Promise.all(this.documents.map((each) => each.follow(revisions[each.name])));
    const isNew = about.stamp !== this.#lastStamp;
    // A document with edits of its own was passed over, so it must be asked about again.
    this.about = { ...about, stamp: busy ? "" : about.stamp };
    this.#lastStamp = about.stamp;
    if (isNew) this.dispatchEvent(new Event("change"));
  }

  #lastStamp;

  async #watch() {
    this.#lastStamp = this.about.stamp;
    for (;;) {
      await new Promise((resolve) => setTimeout(resolve, LOOK_AGAIN_MS));
      // A save says what is wrong, if there is ever anything to lose by it.
      if (!document.hidden) await this.refresh().catch(() => {});
    }
  }
}
