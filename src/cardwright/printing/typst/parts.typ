// What cards are made of. Everything that measures must be called in a context.

#let smallest = 6pt // no text on a card is set smaller

// Tells the preflight something about the side being drawn.
#let report(side, ..facts) = [#metadata((side: side.id, ..facts.named()))<preflight>]

#let shape(name, colour, ..size) = {
  image(bytes(read("icons/" + name + ".svg").replace("currentColor", colour.to-hex())), format: "svg", ..size)
}

#let icon(name, colour, size: 1.1em) = box(baseline: 0.19 * size, shape(name, colour, height: size))

#let runs(all) = for run in all {
  if "icon" in run {
    icon(run.icon, black)
  } else {
    let words = run.text
    if run.at("italic", default: false) { words = emph(words) }
    if run.at("bold", default: false) { strong(words) } else { words }
  }
}

#let paragraphs(all) = all.map(runs).join(parbreak())

// Places content by its distance from the top left corner of the cut card.
#let at(x, y, content) = place(top + left, dx: x, dy: y, content)

// Paints a little past the bleed, so that no other colour shows at the page's edge.
#let ground(side, fill, right-of: none, below: none) = {
  let past = side.bleed + 1pt
  let (x, y) = (right-of, below).map(edge => if edge == none { -past } else { edge })
  at(x, y, rect(width: side.width + past - x, height: side.height + past - y, fill: fill))
}

// Sizes to try, from `largest` down to `floor`.
#let sizes(largest, floor: smallest) = {
  let size = largest
  while size > floor {
    (size,)
    size *= 0.94
  }
  (floor,)
}

// Lines may break after these, with no space: hyphens, and the scripts of East Asia.
#let breakable = regex("[-/\u{0e00}-\u{0eff}\u{2e80}-\u{9fff}\u{ac00}-\u{d7af}\u{ff00}-\u{ffef}]")

// A word that is too long overhangs its line without making it any wider, so it is measured alone.
#let widest-word(content) = measure({
  show " ": linebreak()
  show breakable: it => it + linebreak()
  content
}).width

#let longest-word(words) = calc.max(0, ..words.split().map(str.len))

// The first of `tries`, pairs of a text size and a height, at which `draw(size)` fits; failing that, the last.
// Measuring is most of the work of printing. It is spared where the `letters` of the longest word cannot
// fill the width, and at sizes that the last measure shows to be hopeless.
#let fit(draw, width, tries, letters: 1000) = {
  let largest = tries.first().first()
  let widest = if 1.05 * letters * largest > width { widest-word(draw(largest)) } else { 0pt }
  let (measured, height) = (largest, 0pt)
  for (size, room) in tries {
    let last = (size, room) == tries.last()
    if widest * (size / largest) > width + 0.01pt { continue }
    if not last and height * calc.pow(size / measured, 1.5) > room { continue }
    let content = draw(size)
    if size != measured or height == 0pt { (measured, height) = (size, measure(content, width: width).height) }
    if height <= room { return (content: content, height: height, fits: true) }
  }
  let (size, room) = tries.last()
  (content: draw(size), height: room, fits: false)
}

// Shows what `fit` found in a box. What does not fit is cut off there, and reported.
#let fitted(side, part, found, width, height, centred: true) = {
  if found.fits {
    let spare = if centred { (height - found.height) / 2 } else { 0pt }
    block(width: width, height: height, inset: (top: spare), found.content)
  } else {
    report(side, overflow: part)
    block(width: width, height: height, clip: true, place(top + left, block(width: width, found.content)))
  }
}

#let shrunk(side, part, draw, largest, width, height, centred: true, ..letters) = {
  let found = fit(draw, width, sizes(largest).map(size => (size, height)), ..letters)
  fitted(side, part, found, width, height, centred: centred)
}

// A picture fills its window, unless that would crop too much of it.
#let art(side, width, height, most-cropped: 1.6) = {
  let stretch = if side.picture.pixels == none { 1 } else {
    side.picture.pixels.first() / side.picture.pixels.last() / (width / height)
  }
  let whole = side.at("cutout", default: false) or calc.max(stretch, 1 / stretch) > most-cropped
  report(side, window: (width.inches(), height.inches()), whole: whole)
  image(side.picture.file, width: width, height: height, fit: if whole { "contain" } else { "cover" })
}
