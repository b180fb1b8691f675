// What every card is made of: words, icons and pictures, in the designer's own fonts.

const MOST_CROPPED = 1.6; // a picture further than this from its window's shape is shown whole
const OUR_SHAPE = /^(?:seals\/|fields\/)?[a-z]+$/; // any other icon is the address of the designer's picture
const RIGHT_TO_LEFT = /[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]/g;

export function part(tag, className, ...children) {
  const element = document.createElement(tag);
  if (className) element.className = className;
  element.append(...children); // a string becomes a text node, never markup
  return element;
}

export function shape(className, name) {
  const ours = OUR_SHAPE.test(name);
  const element = part("span", `face-shape ${className}${ours ? "" : " own"}`);
  const address = ours ? new URL(`icons/${name}.svg`, import.meta.url) : new URL(name, document.baseURI);
  element.style.setProperty("--shape", `url(${JSON.stringify(address)})`);
  return element;
}

export const icon = (name) => shape("face-icon", name);
export const prose = (className, paragraphs) => part("div", className, ...paragraphs.map(paragraph));

export function image(src, alt) {
  return Object.assign(part("img", "face-art"), { src, alt, draggable: false });
}

/** Shows a picture whole if filling its window would crop too much of it. */
export function cropLittle(art) {
  art.addEventListener("load", () => {
    const stretch = art.naturalWidth / art.naturalHeight / (art.clientWidth / art.clientHeight);
    if (Math.max(stretch, 1 / stretch) > MOST_CROPPED) art.classList.add("whole");
  });
}

/** Right to left if at least a third of the letters are of a script such as Hebrew or Arabic. */
export function facing(element) {
  const words = element.textContent;
  const found = words.match(RIGHT_TO_LEFT)?.length;
  element.dir = found && 3 * found >= (words.match(/\p{L}/gu)?.length ?? 0) ? "rtl" : "ltr";
  return element;
}

export function figures(all, rtl) {
  const figure = ({ label, value }) => part("span", "", part("small", "", label), " ", facing(part("b", "", ...value.map(run))));
  return Object.assign(part("div", "face-figures", ...all.map(figure)), { dir: rtl ? "rtl" : "ltr" });
}

// A row of icons may break between any two.
const spaced = (each, place, runs) => (each.icon && runs[place - 1]?.icon ? [part("wbr"), run(each)] : run(each));
const paragraph = (runs) => facing(part("p", "", ...runs.flatMap(spaced)));

function run({ text, bold, italic, icon: name }) {
  if (name) {
    const mark = icon(name);
    mark.setAttribute("role", "img");
    mark.setAttribute("aria-label", text);
    return mark;
  }
  const slanted = italic ? part("i", "", text) : text;
  return bold ? part("b", "", slanted) : slanted;
}

const families = new Map();

/** The CSS name of a font that a side names. One that comes as files is loaded the first time. */
export function family(side, role) {
  const files = side.font_files?.[role];
  if (!files) return side.fonts[role] && JSON.stringify(side.fonts[role]);
  const key = JSON.stringify(files);
  if (!families.has(key)) {
    families.set(key, `designer-${families.size}`);
    for (const { file, bold, italic } of files) {
      const variant = { weight: bold ? "700" : "400", style: italic ? "italic" : "normal", display: "swap" };
      document.fonts.add(new FontFace(families.get(key), `url(${JSON.stringify(file)})`, variant));
    }
  }
  return families.get(key);
}
