// One of a project's files, as this page has it. Every edit is a draft in the browser until the server has it.

const SAVE_AFTER_MS = 350;
const SAVE_WITHIN_MS = 2000; // of the first edit, however fast the typing
const RETRY_MS = 2000;
const MOST_UNDOS = 200;

const newWriter = () => crypto.getRandomValues(new Uint32Array(3)).join("-");

/** Fires "change" when its content does, and "state" when `unsaved`, `trouble` or `conflict` may have. */
export class ProjectDocument extends EventTarget {
  content;
  problem; // why the file could not be read
  warnings;
  trouble = ""; // why the last save failed
  conflict = null;
  atRisk = false; // the draft could not be kept
  #api;
  #drafts;
  #base; // the revision that `content` was made from
  #writer = newWriter();
  #edits = 0;
  #savedEdits = 0;
  #aside;
  #saving = null;
  #timer = 0;
  #due = Infinity;
  #past = [];
  #future = [];
  #group;

  constructor(name, loaded, api, drafts) {
    super();
    this.name = name;
    this.#api = (...given) => api(`documents/${name}`, ...given);
    this.#drafts = drafts;
    this.#take(loaded);
  }

  get unsaved() {
    return this.#edits > this.#savedEdits;
  }

  get canUndo() {
    return this.#past.length > 0;
  }

  get canRedo() {
    return this.#future.length > 0;
  }

  set(content, { by, group } = {}) {
    if (content === this.content) return;
    if (!group || group !== this.#group) this.#past = [...this.#past.slice(-MOST_UNDOS), this.content];
    this.#group = group;
    this.#future = [];
    this.#edit(content, by);
  }

  undo() {
    this.#step(this.#past, this.#future, "undo");
  }

  redo() {
    this.#step(this.#future, this.#past, "redo");
  }

  async saved() {
    while (this.unsaved) {
      await this.#save();
      if (this.conflict) throw new Error(`${this.name} was also changed elsewhere. Choose which changes to keep first.`);
      if (this.trouble) throw new Error(`Your changes are not saved yet. ${this.trouble}`);
    }
  }

  /** Sends what earlier pages left unsaved. One that cannot be saved becomes this page's own. */
  async recover() {
    const drafts = this.#drafts.all();
    for (const draft of drafts) {
      const answer = await this.#api(draft, "PUT").catch(() => null);
      if (!answer || answer.conflict) {
        [this.#base, this.#aside] = [draft.base, draft.aside];
        this.#edit(draft.content, "recovery");
        if (!this.atRisk) this.#drafts.remove(draft);
        return;
      }
      this.#drafts.remove(draft);
    }
    if (drafts.length) this.#take(await this.#api());
  }

  /** Catches up with the disk. With edits of its own, its next save does that by merging. */
  async follow(revision) {
    if (revision === this.#base || this.unsaved) return;
    const edits = this.#edits;
    const loaded = await this.#api();
    if (edits !== this.#edits || loaded.revision === this.#base) return;
    this.#take(loaded);
    this.#changedElsewhere();
  }

  /** Settles the conflict with this content. Both sides of it stay among the versions. */
  settle(content) {
    [this.#base, this.#aside] = [this.conflict.revision, this.content];
    this.conflict = null;
    this.#forgetUndos();
    this.#edit(content, "elsewhere");
  }

  #take({ content, revision, problem, warnings }) {
    Object.assign(this, { content, problem, warnings });
    this.#base = revision;
  }

  #step(from, to, by) {
    if (!from.length) return;
    to.push(this.content);
    this.#group = undefined;
    this.#edit(from.pop(), by);
  }

  #edit(content, by) {
    this.content = content;
    this.conflict = null; // the next save finds it afresh
    this.#edits++;
    this.atRisk = !this.#drafts.put(this.#draft());
    this.#due = Math.min(this.#due, Date.now() + SAVE_WITHIN_MS);
    this.#saveIn(Math.min(SAVE_AFTER_MS, this.#due - Date.now()));
    this.#tell("change", { by });
    this.#tell("state");
  }

  #draft() {
    return { content: this.content, base: this.#base, writer: this.#writer, number: this.#edits, aside: this.#aside };
  }

  #saveIn(delay) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#save(), delay);
  }

  #save() {
    if (this.unsaved && !this.conflict) this.#saving ??= this.#send().finally(() => (this.#saving = null));
    return this.#saving;
  }

  async #send() {
    const draft = this.#draft();
    this.#due = Infinity;
    try {
      this.#hear(draft, await this.#api(draft, "PUT"));
      this.trouble = "";
    } catch (error) {
      this.trouble = error.message;
    }
    if (this.unsaved && !this.conflict) this.#saveIn(this.trouble ? RETRY_MS : SAVE_AFTER_MS);
    this.#tell("state");
  }

  #hear(draft, answer) {
    const isLatest = draft.number === this.#edits;
    if (answer.conflict) {
      if (isLatest) this.conflict = { revision: answer.revision, parts: answer.conflict };
      return;
    }
    [this.#savedEdits, this.#aside, this.problem, this.warnings] = [draft.number, undefined, "", []];
    // What was typed meanwhile was made from what was sent, and knows nothing of a merge.
    this.#base = isLatest ? answer.revision : answer.sent;
    if (!isLatest) return void this.#drafts.put(this.#draft());
    this.#drafts.remove(draft);
    if (answer.merged === null) return;
    this.content = answer.merged;
    this.#changedElsewhere();
  }

  #changedElsewhere() {
    this.#forgetUndos();
    this.#tell("change", { by: "elsewhere" });
    this.#tell("state");
  }

  /** An undo would take away the other side's work too. Versions can go back instead. */
  #forgetUndos() {
    [this.#past, this.#future, this.#group] = [[], [], undefined];
  }

  #tell(type, detail) {
    this.dispatchEvent(new CustomEvent(type, { detail }));
  }
}
