// What was typed but is not yet on the disk, kept in the browser so that it outlasts the page.

export class Drafts {
  #prefix;

  constructor(project, name) {
    this.#prefix = `cardwright.draft.${location.pathname}.${project}/${name}/`;
  }

  /** Returns whether it is safe. Storage can be full, or switched off. */
  put(draft) {
    try {
      localStorage.setItem(this.#prefix + draft.writer, JSON.stringify(draft));
      return true;
    } catch {
      return false;
    }
  }

  /** Unless its page is still open, and has typed more. */
  remove({ writer, number }) {
    if (this.#get(this.#prefix + writer)?.number <= number) localStorage.removeItem(this.#prefix + writer);
  }

  all() {
    try {
      return Object.keys(localStorage).filter((key) => key.startsWith(this.#prefix)).map((key) => this.#get(key)).filter(Boolean);
    } catch {
      return [];
    }
  }

  #get(key) {
    try {
      return JSON.parse(localStorage.getItem(key));
    } catch {
      return null;
    }
  }
}
