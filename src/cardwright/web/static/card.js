// Draws a card from the data of cards/face.py. printing/typst/card.typ draws the same card on paper.

const SMALLEST_FIT = 0.55;
const MOST_CROPPED = 1.6; // a picture further than this from its window's shape is shown whole

export function cardFace(face) {
  const card = blank("card-face", face);
  const band = part("div", "face-band", icon(face.mark), part("span", "face-type", face.type));
  const body = part("div", "face-body");
  if (face.figures.length) body.append(part("div", "face-figures", ...face.figures.map(figure)));
  if (face.text.length) body.append(prose("face-text", face.text));
  if (face.flavour.length) body.append(prose("face-flavour", face.flavour));
  card.classList.toggle("has-art", Boolean(face.art));
  card.classList.toggle("has-headline", Boolean(face.headline));
  card.append(part("div", "face-sheet", part("div", "face-title", face.name), picture(face), band, body));
  return card;
}

export function cardBack(back) {
  const card = blank("card-back", back);
  const sheet = part("div", "face-sheet");
  if (back.art) {
    sheet.append(image(back.art, back.name));
  } else {
    sheet.append(part("div", "back-field", pattern(back)), seal(back));
    if (back.name) sheet.append(part("div", "face-title", back.name));
  }
  card.append(sheet);
  return card;
}

function blank(className, side) {
  const card = part("div", className);
  for (const [name, colour] of Object.entries(side.colours)) card.style.setProperty(`--face-${name}`, colour);
  for (const [role, family] of Object.entries(side.fonts)) {
    card.style.setProperty(`--face-${role}-font`, JSON.stringify(family));
  }
  sizes.observe(card);
  return card;
}

function picture(face) {
  const frame = part("div", "face-picture", pattern(face));
  if (face.art) {
    const art = image(face.art, "");
    art.classList.toggle("whole", face.cutout);
    art.addEventListener("load", () => {
      const stretch = art.naturalWidth / art.naturalHeight / (art.clientWidth / art.clientHeight);
      if (Math.max(stretch, 1 / stretch) > MOST_CROPPED) art.classList.add("whole");
    });
    art.addEventListener("error", () => {
      frame.closest(".card-face").classList.remove("has-art");
      frame.replaceWith(picture({ ...face, art: "" }));
    });
    frame.append(art);
  }
  if (!face.art || face.headline) frame.append(seal(face));
  return frame;
}

function seal(side) {
  const layers = ["rim", "gap", "centre"].map((layer) => shape(`seal-${layer}`, `seals/${side.seal}`));
  if (!side.headline) return part("div", "face-seal", ...layers, shape("seal-emblem", side.emblem));
  const headline = part("div", "seal-headline", side.headline);
  headline.style.setProperty("--letters", side.headline.length);
  if (side.headline_label) headline.append(part("small", "", side.headline_label));
  return part("div", "face-seal", ...layers, headline);
}

const pattern = (side) => shape("face-pattern", `fields/${side.pattern}`);
const icon = (name) => shape("face-icon", name);
const prose = (className, paragraphs) => part("div", className, ...paragraphs.map(paragraph));
const paragraph = (runs) => part("p", "", ...runs.map(run));
const figure = ({ label, value }) => part("span", "", part("small", "", label), " ", part("b", "", ...value.map(run)));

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

function image(src, alt) {
  return Object.assign(part("img", "face-art"), { src, alt, draggable: false });
}

function shape(className, name) {
  const element = part("span", `face-shape ${className}`);
  element.style.setProperty("--shape", `url("${new URL(`icons/${name}.svg`, import.meta.url)}")`);
  return element;
}

function part(tag, className, ...children) {
  const element = document.createElement(tag);
  if (className) element.className = className;
  element.append(...children); // a string becomes a text node, never markup
  return element;
}

// Text shrinks to fit whenever a card gets a size, and again once the fonts arrive.
const sizes = new ResizeObserver((entries) => entries.forEach(({ target }) => fit(target)));
document.fonts.addEventListener("loadingdone", () => {
  document.querySelectorAll(".card-face, .card-back").forEach(fit);
});

function fit(card) {
  for (const box of card.querySelectorAll(".face-title, .face-body")) {
    const spills = () => box.scrollHeight > box.clientHeight + 1 || box.scrollWidth > box.clientWidth;
    box.style.removeProperty("--fit");
    box.classList.remove("squeezed");
    for (let scale = 0.95; scale >= SMALLEST_FIT && spills(); scale -= 0.05) box.style.setProperty("--fit", scale);
    box.classList.toggle("squeezed", spills());
  }
}
