// The browser's end of the protocol in docs/protocol.md.

const BASE = new URL("../", import.meta.url);
const HEARTBEAT = 10_000;
const PATIENCE = 5_000; // for any sign of life, once something has been sent
const [FIRST_RETRY, LONGEST_RETRY] = [250, 4_000];

// Storage can be switched off. Then a seat lasts as long as the page does.
const unsaved = new Map();

function recall(name) {
  try {
    return localStorage.getItem(`cardwright.${name}`) ?? unsaved.get(name) ?? "";
  } catch {
    return unsaved.get(name) ?? "";
  }
}

function remember(name, value) {
  try {
    if (value) localStorage.setItem(`cardwright.${name}`, value);
    else localStorage.removeItem(`cardwright.${name}`);
    unsaved.delete(name);
  } catch {
    unsaved.set(name, value);
  }
}

/** The secret that stands for this browser at every table. */
function key() {
  if (!recall("key")) {
    const bytes = crypto.getRandomValues(new Uint8Array(24));
    remember("key", Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join(""));
  }
  return recall("key");
}

/** Moves a link's secret out of the address bar, where it would be copied or seen. */
function takeSecret() {
  const [, kind, secret] = location.hash.match(/^#(invite|claim|host)=([\w-]+)/) ?? [];
  if (!kind) return false;
  const table = new URLSearchParams(location.search).get("id");
  remember(kind === "host" ? kind : `${kind}.${table}`, secret);
  history.replaceState(history.state, "", location.pathname + location.search);
  return true;
}

takeSecret();
addEventListener("hashchange", () => takeSecret() && location.reload());

export const setHostKey = (secret) => remember("host", secret);

export function credentials() {
  return { Authorization: `Bearer ${key()}`, ...(recall("host") && { "X-Host-Key": recall("host") }) };
}

/** GET, or POST if there is a body. Throws an Error whose message is fit to show. */
export async function api(path, body, method = body === undefined ? "GET" : "POST") {
  const headers = credentials();
  if (body !== undefined && !(body instanceof Blob)) {
    headers["Content-Type"] = "application/json";
    body = JSON.stringify(body);
  }
  const response = await fetch(new URL(`api/${path}`, BASE), { method, headers, body }).catch(() => {
    throw new Error("The server cannot be reached. Is it still running?");
  });
  const answer = await response.json().catch(() => null);
  if (response.ok && answer) return answer;
  const error = new Error(answer?.error ?? `The server could not do that (error ${response.status}).`);
  throw Object.assign(error, { status: response.status });
}

/** Joins a table, and keeps coming back to it until it is closed. */
export function connect(table, listeners) {
  return new Line(table, listeners);
}

const isFor = (move, question) => move?.number === question?.number && move?.asked === question?.asked;

class Line {
  #table;
  #listeners;
  #socket = null;
  #status = "";
  #seat = null;
  #retryIn = FIRST_RETRY;
  #timer = 0;
  #expecting = false;
  #pings = []; // for each that is unanswered, the request that it follows, if any
  #watching = new AbortController();

  constructor(table, listeners) {
    this.#table = table;
    this.#listeners = listeners;
    // A phone that wakes, or changes network, may hold a socket that is dead and does not know it.
    const { signal } = this.#watching;
    for (const event of ["online", "pageshow"]) addEventListener(event, () => this.#check(), { signal });
    document.addEventListener("visibilitychange", () => document.hidden || this.#check(), { signal });
    addEventListener("offline", () => this.#lose(), { signal });
    this.#dial();
    queueMicrotask(() => this.#report("connecting"));
  }

  /** Whether a move is still waiting to be acknowledged. */
  get pending() {
    return this.#unacknowledged() !== null;
  }

  move(question, move) {
    if (isFor(this.#unacknowledged(), question)) return;
    remember(`move.${this.#table}`, JSON.stringify({ seat: this.#seat, number: question.number, asked: question.asked, move }));
    this.#resend();
  }

  send(message) {
    if (this.#status !== "open") return false;
    this.#socket.send(JSON.stringify(message));
    if (message.type === "ping") this.#pings.push(null);
    if (message.type === "move" || message.type === "ping") this.#expectAnswer();
    return true;
  }

  /** Like `send`, but it settles once the server has done this or refused it. A pong follows either. */
  request(message) {
    return new Promise((resolve, reject) => {
      if (!this.send(message)) return reject(new Error("There is no connection just now. Try again in a moment."));
      this.#socket.send(JSON.stringify({ type: "ping" }));
      this.#pings.push({ type: message.type, resolve, reject });
    });
  }

  close() {
    this.#watching.abort();
    this.#hangUp();
    this.#report("closed");
  }

  #unacknowledged() {
    try {
      return JSON.parse(recall(`move.${this.#table}`));
    } catch {
      return null;
    }
  }

  #resend(waiting = this.#unacknowledged()) {
    const { number, move, asked } = waiting ?? {};
    if (number) this.send({ type: "move", number, move, asked });
  }

  #dial() {
    this.#hangUp();
    const address = new URL(`api/tables/${encodeURIComponent(this.#table)}/socket`, BASE);
    const socket = (this.#socket = new WebSocket(address.href.replace(/^http/, "ws")));
    const [invite, claim] = ["invite", "claim"].map((kind) => recall(`${kind}.${this.#table}`));
    socket.onopen = () => socket.send(JSON.stringify({ type: "hello", key: key(), invite, claim, base: BASE }));
    socket.onmessage = (event) => this.#hear(JSON.parse(event.data));
    socket.onclose = () => this.#lose();
    this.#expectAnswer(3 * PATIENCE);
  }

  #hear(message) {
    this.#expecting = false;
    this.#after(HEARTBEAT, () => this.#check());
    const overtaken = this.#settle(message);
    if (message.type === "pong") this.#pings.shift()?.resolve();
    const asker = message.type === "refused" && this.#pings.find((request) => request?.type === message.of);
    if (asker) return asker.reject(new Error(message.reason));
    const arriving = message.type === "welcome" && this.#status !== "open";
    if (arriving) {
      this.#retryIn = FIRST_RETRY;
      remember(`claim.${this.#table}`, "");
      this.#report("open");
      this.#resend();
      // It can have no effect now, but the answer says whether it was this move that was made.
      if (overtaken) this.#resend(overtaken);
    }
    if (message.type === "end") this.close();
    if (message.type !== "pong") this.#listeners.message(message);
  }

  /** Forgets the waiting move once the server has taken it, refused it or gone past it. In the last case, returns it. */
  #settle(message) {
    if (message.you) this.#seat = message.you.seat;
    const waiting = this.#unacknowledged();
    if (!waiting) return;
    const answered = ["ack", "refused"].includes(message.type) && message.number === waiting.number;
    const passed = message.picture !== undefined && !isFor(waiting, message.picture?.question);
    const unseated = message.you && this.#seat !== waiting.seat;
    if (answered || passed || unseated) remember(`move.${this.#table}`, "");
    return passed && !unseated ? waiting : undefined;
  }

  #check() {
    if (this.#socket) this.send({ type: "ping" });
    else this.#dial();
  }

  #expectAnswer(within = PATIENCE) {
    if (!this.#expecting) this.#after(within, () => this.#lose());
    this.#expecting = true;
  }

  #lose() {
    this.#hangUp();
    this.#after(this.#retryIn * (0.5 + Math.random()), () => this.#dial());
    this.#retryIn = Math.min(2 * this.#retryIn, LONGEST_RETRY);
    this.#report("lost");
  }

  #hangUp() {
    clearTimeout(this.#timer);
    this.#expecting = false;
    for (const request of this.#pings.splice(0)) request?.reject(new Error("The connection was lost. Try again in a moment."));
    if (!this.#socket) return;
    this.#socket.onopen = this.#socket.onmessage = this.#socket.onclose = null;
    this.#socket.close();
    this.#socket = null;
  }

  #after(delay, action) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(action, delay);
  }

  #report(status) {
    if (status === this.#status) return;
    this.#status = status;
    this.#listeners.status?.(status);
  }
}
