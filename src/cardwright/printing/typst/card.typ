// The classic card, whose band moves to suit its text. web/static/card.css draws the same one in the browser.

#import "parts.typ": *

// Every measure follows from `unit`, a hundredth of the width of a poker-shaped card.
#let dressed(side) = {
  let inks = side.colours.pairs().map(((name, code)) => (name, rgb(code))).to-dict()
  let saved = (main: white, ink: black, weave: none, paper: white, band: inks.wash, band-ink: black)
  let (short, long) = (side.width, side.height).sorted()
  side + inks + (band: inks.deep, band-ink: white) + (if side.low-ink { saved }) + (
    unit: calc.min(short, long / 1.35) / 100,
  )
}

#let display(side, size, colour, words) = {
  set text(font: side.fonts.title, weight: "bold", size: size, fill: colour, top-edge: 0.7em, bottom-edge: -0.04em)
  set par(leading: 0.3em)
  set align(center)
  words
}

#let title(side, colour, width, height) = {
  // A short last word takes the one before it along, rather than end up on a line alone.
  let words = side.name.split(" ")
  let name = if words.len() > 2 and words.last().len() < 5 and side.name.len() > 16 {
    words.slice(0, -2).join(" ") + " " + box(words.slice(-2).join(" "))
  } else { side.name }
  let draw(size) = v(0.2 * size) + display(side, size, colour, facing(is-rtl(side.name), name)) + v(0.2 * size)
  shrunk(side, "name", draw, calc.max(9.5 * side.unit, 8pt), width, height, letters: longest-word(side.name), language: side.language)
}

#let pattern(side, width, height) = if side.weave != none {
  place(center + horizon, shape("fields/" + side.pattern, side.weave, width: width, height: height))
}

#let headline(side, size) = {
  let colour = if side.plain-black { black } else { side.deep }
  let figure(size) = display(side, size, colour, side.headline)
  let figure-size = calc.min(0.54 * size, 20pt * (0.66 * size / measure(figure(20pt)).width))
  let label = text(calc.max(0.1 * size, smallest), weight: "bold", upper(side.headline_label))
  if side.headline_label == "" {
    if figure-size < smallest { report(side, overflow: "headline") }
    return figure(figure-size)
  }
  if measure(label).width > 0.8 * size { report(side, overflow: "headline") }
  stack(spacing: 0.05 * size, figure(calc.min(figure-size, 0.44 * size)), align(center, box(label)))
}

#let rims(outline, paper, deep, size) = for (share, colour) in ((1, paper), (0.93, deep), (0.88, paper)) {
  at((1 - share) * size / 2, (1 - share) * size / 2, shape("seals/" + outline, colour, width: share * size))
}

#let seal(side, size) = block(width: size, height: size, {
  rims(side.seal, side.paper, side.deep, size)
  place(center + horizon, if side.at("headline", default: "") == "" {
    shape(side.emblem, side.deep, width: 0.52 * size)
  } else {
    headline(side, size)
  })
})

#let picture(side, width, height) = {
  let u = side.unit
  let edge = 0.5 * u + side.deep
  block(width: width, height: height, radius: (top: 3 * u), stroke: edge, clip: true, {
    pattern(side, width, height)
    if side.picture == none {
      place(center + horizon, seal(side, calc.min(0.86 * height, 0.62 * width)))
    } else {
      place(art(side, width, height))
      let corner = calc.min(0.86 * height, calc.max(26 * u, 40pt))
      if side.headline != "" { place(bottom + left, dx: 2 * u, dy: -2 * u, seal(side, corner)) }
    }
  })
}

#let band-text(side) = calc.max(4.8 * side.unit, smallest)
#let band-height(side) = 1.8 * band-text(side)
#let title-height(side) = calc.max(21 * side.unit, 17pt)

#let band(side, width) = {
  let draw(size) = {
    set text(size, weight: "bold", fill: side.band-ink, tracking: 0.08em)
    set align(center)
    set text(dir: rtl, tracking: 0em) if is-rtl(side.type)
    box(baseline: 0.27em, shape(side.mark, side.band-ink, height: 1.25em))
    if side.type != "" { h(0.45em) + upper(side.type) }
  }
  let size = band-text(side)
  if (side.type.len() + 2) * 1.05 * size < width { // too short to be worth measuring
    return block(width: width, height: band-height(side), align(horizon, draw(size)))
  }
  shrunk(side, "type", draw, size, width, band-height(side), letters: longest-word(side.type) + 2)
}

// The title, the picture and the band, from the top left corner. The band ends at `height`.
#let head(side, width, height, band-runs: 0pt) = {
  let inner = width - 2 * side.safe
  let picture-top = side.safe + title-height(side)
  let band-top = height - band-height(side)
  at(side.safe + side.unit, side.safe, title(side, side.ink, inner - 2 * side.unit, title-height(side) - side.unit))
  if band-top - picture-top > 10 * side.unit {
    at(side.safe, picture-top, picture(side, inner, band-top - picture-top))
  } else if side.picture != none or side.headline != "" {
    report(side, overflow: "picture")
  }
  let stripe = rect(width: width + 2 * side.bleed, height: band-height(side) + band-runs, fill: side.band)
  at(-side.bleed, band-top, stripe)
  at(side.safe, band-top, band(side, inner))
}

#let body(side, size) = {
  let small = calc.max(0.84 * size, smallest)
  set text(size)
  set par(leading: 0.5em, spacing: 0.8em)
  set align(center)
  let figure((label, value, ..)) = box(fill: side.wash, radius: 0.3em, inset: (x: 0.4em, y: 0.3em), {
    chip-text(side, label, value, small)
  })
  let (chips, prose) = (false, true).map(wanted => side.figures.filter(each => ("prose" in each) == wanted))
  let parts = (
    if chips != () { facing(side.rtl, par(leading: 0.25em, chips.map(figure).join(h(0.25em, weak: true)))) },
    paragraphs(side.text + prose.map(headed)),
  ).filter(part => part != none)
  if side.flavour != () {
    if parts != () { parts.push(line(length: 14 * side.unit, stroke: 0.5pt + side.deep)) }
    parts.push(text(small, style: "italic", paragraphs(side.flavour)))
  }
  set block(spacing: 0.95em)
  v(0.1em) + parts.join(parbreak()) + v(0.25em)
}

#let text-size(side) = calc.max(calc.min(0.039 * calc.max(side.width, side.height), 6.2 * side.unit), 7.5pt)

#let body-letters(side) = {
  let lines = side.text + side.flavour + side.figures.map(figure => ((text: figure.label + " "), ..figure.value))
  longest-word(lines.map(runs => runs.map(run => run.text).join()).join(" ", default: ""))
}

// Bands line up across a deck where they can: text gives up a little size before the picture gives up room.
#let upright(side) = {
  let (width, height, safe, unit) = side
  let inner = width - 2 * safe - 2 * unit
  let gap = 2.5 * unit
  let room = height - 2 * safe - title-height(side) - band-height(side) - gap
  let largest = text-size(side)
  let usual = calc.min(0.41 * height - safe - gap, room - 38 * unit)
  let tries = sizes(largest, floor: calc.max(0.85 * largest, 7pt)).map(size => (size, usual))
  tries.push((tries.last().first(), room - 38 * unit))
  tries += sizes(tries.last().first()).map(size => (size, room - 22 * unit))
  if side.picture == none and side.headline == "" { tries.push((smallest, room)) }
  let found = fit(body.with(side), inner, tries, letters: body-letters(side), language: side.language)
  let text-height = calc.max(found.height, usual, 0pt)
  let split = height - safe - text-height - gap
  ground(side, side.paper, below: split)
  head(side, width, split)
  at(safe + unit, split + gap, fitted(side, "text", found, inner, text-height))
}

#let sideways(side) = {
  let (width, height, safe, bleed) = side
  let split = 0.45 * width
  head(side, split, height - safe, band-runs: safe + bleed)
  ground(side, side.paper, right-of: split)
  let room = (width - split - 2 * safe, height - 2 * safe)
  at(split + safe, safe, shrunk(side, "text", body.with(side), text-size(side), ..room, letters: body-letters(side), language: side.language))
}

#let face(side) = {
  let side = dressed(side)
  ground(side, side.main)
  if side.figures + side.text + side.flavour == () {
    head(side, side.width, side.height - side.safe, band-runs: side.safe + side.bleed)
  } else if side.width > 1.1 * side.height {
    sideways(side)
  } else {
    upright(side)
  }
}

#let back(side) = {
  let side = dressed(side)
  let (width, height, bleed, unit) = side
  if side.picture != none {
    ground(side, side.main)
    return at(-bleed, -bleed, art(side, width + 2 * bleed, height + 2 * bleed))
  }
  // A wide plain margin, so that a back printed a little off still looks centred.
  let margin = calc.max(side.safe + unit, 6 * unit)
  let field = (width: width - 2 * margin, height: height - 2 * margin)
  if not side.low-ink { ground(side, side.deep) }
  at(margin, margin, block(..field, fill: side.main, radius: 3 * unit, stroke: 0.8 * unit + side.paper, clip: true, {
    pattern(side, field.width, field.height)
  }))
  let size = calc.min(50 * unit, 0.5 * field.height)
  let plate = (width: calc.min(72 * unit, field.width - 4 * unit), height: calc.max(20 * unit, 16pt))
  let lift = if side.name == "" { 0pt } else { calc.max(0pt, size / 2 + 9 * unit + plate.height - field.height / 2) }
  at((width - size) / 2, (height - size) / 2 - lift, seal(side, size))
  if side.name != "" {
    at((width - plate.width) / 2, (height + size) / 2 + 5 * unit - lift, {
      block(..plate, fill: side.band, radius: 2 * unit, inset: (x: 2 * unit), {
        title(side, side.band-ink, plate.width - 4 * unit, plate.height)
      })
    })
  }
}
