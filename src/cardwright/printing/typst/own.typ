// What a designer's template is given. Templates are stored by users: add to this, but change nothing.

#import "parts.typ": *

#let for-template(side) = {
  let get(name, otherwise) = side.at(name, default: otherwise)
  (
    name: side.name,
    type: get("type", ""),
    text: paragraphs(get("text", ())),
    flavour: paragraphs(get("flavour", ())),
    headline: get("headline", ""),
    figures: get("figures", ()).map(figure => (figure.at("header", default: figure.label), runs(figure.value))).to-dict(),
    cells: get("cells", (:)),
    colour: rgb(side.colours.main),
    ink: rgb(side.colours.ink),
    width: side.width,
    height: side.height,
    bleed: side.bleed,
    safe: side.safe,
    title-font: side.fonts.title,
    mark: (colour: black, size: 1.1em) => icon(get("mark", side.emblem), rgb(colour), size: size),
    art: (width, height) => if side.picture != none { art(side, width, height) },
    ground: fill => ground(side, fill),
    fit: (content, width, height, size: 10pt) => context {
      shrunk(side, "text", size => text(size, content), size, width, height, centred: false)
    },
  )
}

// Keeps what a template drew to one page, and reports it if it is taller than the card.
#let checked(side, content) = context {
  if measure(content, width: side.width).height > side.height + 0.01pt { report(side, overflow: "text") }
  at(0pt, 0pt, block(width: side.width, height: side.height, breakable: false, content))
}
