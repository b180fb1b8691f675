// A counter on the table: a plain number, stacks of tokens, or a track.

import { el, fill, whenChanged } from "../dom.js";
import { figure, signed } from "../words.js";

const STACK = 5;
const MOST_STACKED = 20;
const MOST_IN_LINE = 7;
const MOST_NOTCHES = 10;

export function counterView(counter) {
  const kind = counter.track ? "track" : counter.tokens.length ? "tokens" : "number";
  const element = el(`.counter.as-${kind}`, { role: "img" });
  element.dataset.counter = counter.id;
  const paint = KINDS[kind](counter, element);

  const draw = whenChanged((value, pull) => {
    element.hidden = counter.fleeting && !value;
    element.ariaLabel = value === null ? `${counter.name}: hidden from you` : spoken(counter, value, pull);
    element.title = element.ariaLabel;
    element.className = `counter as-${value === null ? "number" : kind}`;
    element.classList.toggle("badge", isBadge(counter, value));
    if (value === null) fill(element, el("span.counter-name", counter.name), el("b", "?"));
    else paint(value, pull);
  });
  return { counter, kind, element, draw: (picture) => draw(picture.counters[counter.id] ?? null, picture.pulls[counter.id] ?? 0) };
}

/** The token that stands for one point of this sign. */
export function token(counter, value) {
  const { colour, face } = (value < 0 && counter.tokens[1]) || counter.tokens[0];
  return el("span.token", { "--token": colour }, el("span", face));
}

const tokens = (counter, value, count) => Array.from({ length: count }, () => token(counter, value));

const KINDS = {
  number: (counter, element) => (value) => fill(element, el("span.counter-name", counter.name), !isBadge(counter, value) && el("b", reading(counter, value))),

  tokens: (counter, element) => (value) => {
    const stacks = [];
    for (let left = Math.min(Math.abs(value), MOST_STACKED); left > 0; left -= STACK) {
      stacks.push(el("span.token-stack", tokens(counter, value, Math.min(left, STACK))));
    }
    fill(element, el("span.token-stacks", stacks), el("b", figure(value)), el("span.counter-name", counter.name));
  },

  track(counter, element) {
    const { reach, pull: pullName } = counter.track;
    const along = (value) => (Math.max(-reach, Math.min(reach, value)) + reach) / (2 * reach);
    const legend = el(".track-legend");
    const marker = el("b.track-marker");
    const rail = el(".track-rail", { "--notches": reach <= MOST_NOTCHES ? 2 * reach : 2 }, el("span.track-pull"), marker);
    const whole = el(".track-line", el("span.track-end", signed(-reach)), rail, el("span.track-end", signed(reach)));
    return (value, pull) => {
      if (!whole.parentNode) fill(element, legend, whole);
      const line = counter.tokens.length ? tokens(counter, value, Math.min(Math.abs(value), MOST_IN_LINE)) : [];
      fill(
        legend,
        el("span.track-points", el("span.counter-name", counter.name), el("b", signed(value)), el("span.token-line", line)),
        pull !== 0 && el("span.track-drag", el("span.counter-name", pullName), el("b", signed(-pull))),
      );
      marker.textContent = signed(value - pull);
      marker.dataset.sign = Math.sign(value - pull);
      rail.style.setProperty("--net", along(value - pull));
      rail.style.setProperty("--gross", along(value));
    };
  },
};

/** "Protected" says more than "Protected: yes". */
const isBadge = (counter, value) => counter.fleeting && reading(counter, value) === "yes";

const reading = ({ words }, value) => (words?.length ? (words[value - 1] ?? "none") : figure(value));

function spoken(counter, value, pull) {
  const { name, track } = counter;
  if (!track) return `${name}: ${reading(counter, value)}`;
  const net = pull ? `, ${track.pull.toLowerCase()} ${signed(-pull)}, making ${signed(value - pull)}` : "";
  return `${name}: ${signed(value)}${net}, on a track from ${signed(-track.reach)} to ${signed(track.reach)}`;
}
