// What the view is showing, and its one line to the server: edits go in order, each on the text that the last one gave.

import { toast } from "../../dialog.js";

const BY = "look";

/** Fires "draw" when there is a new `view`, and "select" when another box or style is in hand. */
export class Session extends EventTarget {
  materials; // the cards' names and columns, and the pictures, fonts and icons to be had
  view; // the last that could be drawn
  broken = null; // { message, line } while the look cannot be read
  trouble = ""; // why the server gave no answer
  size = "poker";
  card = 0;
  back = false;
  selected = ""; // a box's name
  style = null; // which of its styles takes the changes, if just one does
  #queue = [];
  #running = null;
  #shows; // the draft that was last answered

  constructor(project) {
    super();
    this.project = project;
  }

  get box() {
    return this.view?.stage.boxes.find(({ name, removed }) => name === this.selected && !removed);
  }

  /** Whether a box is on its way somewhere, so that `view` has it where it no longer is. */
  get isMoving() {
    return this.#queue.some(({ edit }) => edit?.do === "move");
  }

  get draft() {
    return { text: this.project.look.content, size: this.size };
  }

  /** When the cards or the files may have changed. Saving the look is one such time, and needs no new drawing. */
  async reload() {
    const materials = await this.project.api("look/materials");
    if (materials.stamp === this.materials?.stamp && !this.trouble && this.#shows === JSON.stringify(this.draft)) return;
    const [name, { names }] = [this.materials?.names[this.card], materials];
    if (materials.stamp !== this.materials?.stamp) this.materials = materials;
    if (names[this.card] !== name && names.includes(name)) this.card = names.indexOf(name);
    return this.show({ card: Math.min(this.card, names.length - 1) });
  }

  /** With another `card`, `back` or `size`, or just afresh. */
  show(changes = {}) {
    Object.assign(this, changes);
    return this.#ask({ group: "show" });
  }

  select(name, style = null) {
    [this.selected, this.style] = [name, style];
    this.dispatchEvent(new Event("select"));
  }

  /** Edits of one `group` in a row are one step to undo. Resolves to whether it was made. */
  edit(edit, group) {
    return this.#ask({ edit, group, card: this.card, back: this.back });
  }

  setLook(place, value) {
    return this.edit({ do: "set_look", place, value: value === "" ? null : value });
  }

  setBox(settings, group) {
    const { selected: box, style } = this;
    return this.edit({ do: "set", box, settings, style }, group && `${box} ${style} ${group}`);
  }

  moveBox({ x, y, width, height }, group) {
    const { selected: box, style } = this;
    return this.edit({ do: "move", box, to: [x, y, width, height], style }, group && `${box} ${style} ${group}`);
  }

  setText(text) {
    this.project.look.set(text, { by: BY, group: "typing" });
    return this.show();
  }

  /** An edit that is on its way is made first, so that it is the one undone. */
  async step(way) {
    await this.#running;
    this.project.look[way]();
  }

  isOwn({ detail }) {
    return detail.by === BY;
  }

  #ask(request) {
    const last = this.#queue.at(-1);
    if (request.group && last?.group === request.group) return Object.assign(last, request).done;
    request.done = new Promise((resolve) => (request.resolve = resolve));
    this.#queue.push(request);
    this.#running ??= this.#run();
    return request.done;
  }

  async #run() {
    while (this.#queue.length) {
      const request = this.#queue.shift();
      const done = await this.#send(request).catch((error) => this.#failed(request, error));
      this.dispatchEvent(new Event("draw"));
      request.resolve(done);
    }
    this.#running = null;
  }

  async #send(request) {
    const { edit, group, card = this.card, back = this.back } = request;
    const { draft, project: { look } } = this;
    if (look.problem && !look.unsaved) {
      this.broken = { message: look.problem }; // its text never arrived, so an edit would replace it
      return false;
    }
    const answer = await this.project.api("look/preview", { ...draft, card, back, edit });
    if (edit && draft.text !== look.content) return this.#send(request); // it was changed meanwhile
    [this.trouble, this.#shows] = ["", JSON.stringify({ ...draft, text: answer.text })];
    this.broken = answer.broken ? { message: answer.broken, line: answer.line } : null;
    if (this.broken) return false;
    this.view = { ...answer, card, back };
    if (edit) look.set(answer.text, { by: BY, group });
    if (answer.made) [this.selected, this.style] = [answer.made, null];
    if (!this.box?.met.includes(this.style)) this.style = null;
    return true;
  }

  #failed({ edit }, error) {
    if (edit) toast(`That was not changed. ${error.message}`);
    else this.trouble = error.message;
    return false;
  }
}
