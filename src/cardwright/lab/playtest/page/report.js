// Steps through the example games. Whatever came from a game goes in as text, never as markup.

const { game, examples, texts } = JSON.parse(document.getElementById("data").textContent);

function element(tag, className, ...children) {
  const made = Object.assign(document.createElement(tag), { className });
  made.append(...children);
  return made;
}

function chip(name) {
  const made = element("span", "chip", name);
  if (Object.hasOwn(texts, name)) made.title = texts[name];
  return made;
}

function panel(example, owner, table, at) {
  const frame = example.frames[at];
  const rows = example.places
    .filter((place) => place.owner === owner && table.has(place.id) && table.get(place.id) !== null)
    .map((place) => {
      const shown = table.get(place.id);
      const contents = Array.isArray(shown) ? shown.map(chip) : [shown];
      const changed = at > 0 && Object.hasOwn(frame.changes, place.id);
      return element("div", changed ? "changed" : "", element("dt", "", place.name), element("dd", "", ...contents));
    });
  if (owner === null) return rows.length ? element("div", "seat middle", element("dl", "", ...rows)) : "";
  const notes = [example.bots[owner], owner === example.watch && "the one to watch", frame.waiting.includes(owner) && "to move"];
  const title = element("h3", "", example.names[owner], " ", element("small", "", notes.filter(Boolean).join(" · ")));
  return element("div", owner === example.watch ? "seat watched" : "seat", title, element("dl", "", ...rows));
}

function build(details) {
  const example = examples[details.dataset.example];
  const last = example.frames.length - 1;
  details.append(document.getElementById("stepper").content.cloneNode(true));
  const slider = Object.assign(details.querySelector("input"), { max: last });

  function show(wanted) {
    const at = Math.max(0, Math.min(last, wanted));
    const frame = example.frames[at];
    const table = new Map(example.frames.slice(0, at + 1).flatMap((each) => Object.entries(each.changes)));
    slider.value = at;
    details.querySelector(".where").textContent = `${at ? `Move ${at} of ${last}` : "The deal"} · turn ${frame.turn}`;
    details.querySelector(".said").replaceChildren(...frame.lines.map((line) => element("p", "", line)));
    const owners = [null, ...example.names.keys()];
    details.querySelector(".seats").replaceChildren(...owners.map((owner) => panel(example, owner, table, at)));
  }

  slider.addEventListener("input", () => show(slider.valueAsNumber));
  for (const button of details.querySelectorAll("button")) {
    button.addEventListener("click", () => show(slider.valueAsNumber + Number(button.dataset.step)));
  }
  Object.assign(details.querySelector(".save a"), {
    download: `${game}-example-${Number(details.dataset.example) + 1}.json`,
    href: `data:application/json;charset=utf-8,${encodeURIComponent(JSON.stringify(example.record, null, 1))}`,
  });
  show(example.opensAt);
}

for (const details of document.querySelectorAll(".example")) {
  details.addEventListener("toggle", () => build(details), { once: true });
}

addEventListener("beforeprint", () => document.querySelector(".deck")?.setAttribute("open", ""));
