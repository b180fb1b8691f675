// Draws the pieces that faces/layouts/drawing.py makes of a layout. web/static/card-drawing.js does the same.

#import "parts.typ": *

// Content that hangs from a point, for Typst to turn or scale about. A frame would be cut to the page's size.
#let pinned(x, y, width, height, content) = block(width: 0pt, height: 0pt, {
  at(x, y, block(width: width, height: height, content))
})

#let panel(piece, width, height) = if "fill" in piece {
  rect(width: width, height: height, radius: piece.radius * 1pt, fill: rgb(piece.fill).transparentize(100% - piece.opacity * 100%))
} else {
  let line = piece.line * 1pt // a border lies inside its box
  let radius = calc.max(0pt, piece.radius * 1pt - line / 2)
  pad(line / 2, rect(width: width - line, height: height - line, radius: radius, stroke: line + rgb(piece.border)))
}

// A picture that reaches the card's edge is reflected into the bleed, so none of it is lost to the cut.
#let picture(side, piece, width, height) = {
  let found = piece.picture
  if found == none { return }
  let whole = piece.fit == "whole" or (piece.fit == "auto" and is-misshapen(found, width, height))
  report(side, window: (width.inches(), height.inches()), whole: whole, picture: found)
  let fit = if whole { "contain" } else if piece.fit == "stretch" { "stretch" } else { "cover" }
  let shown = image(found.file, width: width, height: height, fit: fit)
  let (left, top, right, bottom) = piece.mirror.map(wanted => wanted and not whole)
  let (past, seam) = (side.bleed + 1pt, 0.2pt)
  // Each strip: where it starts, its size, and where in it the picture's first edge lies, and which way the picture runs.
  let strips(before, after, size) = (
    if before { (-past, past + seam, past + seam, -100%) },
    if after { (size - seam, past + seam, size, -100%) },
    (0pt, size, 0pt, 100%),
  ).filter(strip => strip != none)
  for (x, across, dx, x-scale) in strips(left, right, width) {
    for (y, down, dy, y-scale) in strips(top, bottom, height) {
      let radius = piece.radius * 1pt
      at(x, y, block(width: across, height: down, radius: radius, clip: true, {
        at(dx, dy, scale(x: x-scale, y: y-scale, pinned(0pt, 0pt, width, height, shown)))
      }))
    }
  }
}

// An icon in a line of text leaves the line's height alone.
#let mark(name, colour) = box(width: 1.1em, height: 0.7em, {
  place(dy: -0.2em, shape(name, colour, width: 1.1em, height: 1.1em))
})

#let words(side, piece, size) = {
  let colour = rgb(piece.colour)
  let small = calc.max(0.84 * size, smallest)
  let chip((label, value, ..)) = box(fill: rgb(side.colours.wash), radius: 0.3em, inset: (x: 0.4em, y: 0.35em), {
    set text(black)
    chip-text(side, label, value, small, icon: mark)
  })
  set text(
    font: side.fonts.at(piece.font),
    size: size,
    fill: colour,
    weight: if piece.bold { "bold" } else { "regular" },
    style: if piece.italic { "italic" } else { "normal" },
    top-edge: 0.7em,
    bottom-edge: 0em,
  )
  set par(leading: if piece.font == "title" { 0.35em } else { 0.5em }, spacing: 0.85em)
  set align((left: left, right: right, center: center, start: start, end: end).at(piece.align))
  show: if piece.capitals { upper } else { it => it }
  v(0.25 * size)
  for (place, each) in piece.blocks.enumerate() {
    if place > 0 { v(if each.kind == "label" { 0.14 } else { 1 } * size, weak: true) }
    if each.kind == "figures" {
      facing(side.rtl, par(leading: 0.25em, each.figures.map(chip).join(h(0.25em, weak: true))))
    } else if each.kind == "text" {
      paragraphs(each.paragraphs, icon: mark, colour: colour)
    } else if each.kind == "label" {
      set text(calc.max(0.22 * size, smallest), font: side.fonts.text, weight: "bold")
      upper(paragraphs(each.paragraphs, icon: mark, colour: colour))
    } else {
      if place > 0 { facing(side.rtl, block(below: 0.8 * size, rect(width: 2.6 * size, height: 0.5pt, fill: colour))) }
      set text(small, style: "italic")
      paragraphs(each.paragraphs, icon: mark, colour: colour)
    }
    parbreak()
  }
  v(0.25 * size)
}

#let text-piece(side, piece, width, height) = {
  let tries = sizes(piece.size * 1pt).map(size => (size, height))
  let lines = piece.blocks.map(each => each.at("paragraphs", default: ()) + each.at("figures", default: ()).map(headed))
  let letters = longest-word(lines.join().map(plain).join(" "))
  let found = fit(words.with(side, piece), width, tries, letters: letters, language: side.language, hasty: false)
  if not found.fits { report(side, overflow: "box", box: piece.box) }
  let above = if found.fits { (height - found.height) * (top: 0, middle: 0.5, bottom: 1).at(piece.valign) } else { 0pt }
  block(width: width, height: height, clip: not found.fits, at(0pt, above, block(width: width, found.content)))
}

// Content of this size, turned about its middle, which is put at x and y.
#let turned(degrees, x, y, width, height, content) = {
  at(x, y, rotate(degrees * 1deg, pinned(-width / 2, -height / 2, width, height, content)))
}

#let draw(side, piece) = {
  let (width, height) = (piece.width * 1pt, piece.height * 1pt)
  let content = if piece.kind == "panel" {
    panel(piece, width, height)
  } else if piece.kind == "icon" {
    shape(piece.icon, rgb(piece.colour), width: width, height: height)
  } else if piece.kind == "pattern" {
    let weave = shape("fields/" + piece.name, rgb(piece.colour), width: width, height: height)
    block(width: width, height: height, radius: piece.radius * 1pt, clip: true, weave)
  } else if piece.kind == "picture" {
    picture(side, piece, width, height)
  } else {
    text-piece(side, piece, width, height)
  }
  let (x, y) = (piece.x * 1pt, piece.y * 1pt)
  if piece.turn == 0 { return at(x, y, block(width: width, height: height, content)) }
  turned(piece.turn, x + width / 2, y + height / 2, width, height, content)
}

#let drawing(side) = {
  let (width, height) = (side.drawing.width * 1pt, side.drawing.height * 1pt)
  let pieces = for piece in side.drawing.pieces { draw(side, piece) }
  turned(if side.turned { 90 } else { 0 }, side.width / 2, side.height / 2, width, height, pieces)
}
