// What cards are made of. Everything that measures must be called in a context.

#let smallest = 6pt // no text on a card is set smaller

// Tells the preflight something about the side being drawn.
#let report(side, ..facts) = [#metadata((side: side.id, ..facts.named()))<preflight>]

// One of our icons in a colour, or a picture of the designer's, which has a suffix, as it is.
#let shape(name, colour, ..size) = if "." in name {
  let side = size.named().values().first()
  image(name, width: side, height: side, fit: "contain")
} else {
  image(bytes(read("icons/" + name + ".svg").replace("currentColor", colour.to-hex())), format: "svg", ..size)
}

#let icon(name, colour, size: 1.1em) = box(baseline: 0.19 * size, shape(name, colour, height: size))

#let runs(all, icon: icon, colour: black) = for run in all {
  if "icon" in run {
    icon(run.icon, colour)
  } else {
    let words = run.text
    if run.at("italic", default: false) { words = emph(words) }
    if run.at("bold", default: false) { strong(words) } else { words }
  }
}

#let right-to-left = regex("[\u{0590}-\u{08ff}\u{fb1d}-\u{fdff}\u{fe70}-\u{fefc}]")
#let letter = regex("\\p{L}")

// Whether at least a third of the letters are of a script such as Hebrew or Arabic.
#let is-rtl(words) = right-to-left in words and 3 * words.matches(right-to-left).len() >= words.matches(letter).len()

#let plain(runs) = runs.map(run => if "icon" in run { "◆" } else { run.text }).join(default: "")

#let facing(is-rtl, content) = if is-rtl {
  set text(dir: rtl)
  content
} else { content }

#let paragraphs(all, ..style) = all.map(each => {
  let may-be-rtl = each.any(run => right-to-left in run.text) // far quicker to ask
  if may-be-rtl and is-rtl(plain(each)) { facing(true, runs(each, ..style)) } else { runs(each, ..style) }
}).join(parbreak())

// A figure as a paragraph.
#let headed(figure) = ((text: figure.label + ": ", bold: true), ..figure.value)

// A figure's value keeps its own direction, so that -1 is never 1-.
#let chip-text(side, label, value, small, ..style) = {
  if label != "" { text(small, label + " ") }
  let shown = strong(runs(value, ..style))
  if side.rtl and right-to-left not in plain(value) { box(text(dir: ltr, shown)) } else { shown }
}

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
#let breaks = "[-/\u{ad}]|[\u{0e00}-\u{0eff}\u{2e80}-\u{9fff}\u{ac00}-\u{d7af}\u{ff00}-\u{ffef}]+"
#let breakable = regex(breaks)

// A word that is too long overhangs its line without making it any wider, so it is measured alone.
#let widest-word(content) = measure({
  show " ": linebreak()
  show h.where(weak: true): linebreak() // between figures
  show <broken>: linebreak()
  show breakable: it => it.text.first() + linebreak()
  content
}).width

// Lets each word that is wider than `width` break: at its syllables if it has them, and otherwise anywhere.
#let broken(content, width, language) = {
  show regex("[^\\s\u{ad}/-]{4,}"): word => context if breakable in word.text or measure(word).width <= width - 0.8em.to-absolute() {
    word
  } else {
    let letters = word.text.clusters()
    let hyphenated = text(lang: language, hyphenate: true, word)
    let syllables = measure(hyphenated, width: 0pt).height / (measure([x\ x]).height - measure[x].height)
    let has-syllables = letters.len() <= 6 * syllables and regex("\\d") not in word.text
    [#if has-syllables { hyphenated } else { text(letters.join("\u{200b}")) }<broken>]
  }
  content
}

// In bytes, which no letter is narrower than in ems: a cheap bound on a word's width.
// Typst fails past 512 matches of a show rule, so the words of a text with so many go unmeasured.
#let longest-word(words) = if words.len() > 800 and words.matches(regex(" |" + breaks)).len() > 450 { 0 } else {
  calc.max(0, ..words.split().map(str.len))
}

// The first of `tries`, pairs of a text size and a height, at which `draw(size)` fits; failing that, the last.
// Measuring is most of the work of printing. It is spared where the `letters` of the longest word cannot
// fill the width, and if `hasty` at sizes that the last measure shows to be hopeless.
// Given a `language`, a word that would make the text tiny is broken instead.
#let fit(draw, width, tries, letters: 1000, language: none, hasty: true) = {
  let largest = tries.first().first()
  let widest = if 1.05 * letters * largest > width { widest-word(draw(largest)) } else { 0pt }
  let least = calc.max(0.6 * largest, calc.min(8pt, 0.85 * largest), smallest)
  if language != none and widest * (least / largest) > width + 0.01pt and letters > 7 {
    return fit(size => broken(draw(size), width, language), width, tries, hasty: hasty)
  }
  let (measured, height) = (largest, 0pt)
  for (size, room) in tries {
    let last = (size, room) == tries.last()
    if widest * (size / largest) > width + 0.01pt { continue }
    if hasty and not last and height * calc.pow(size / measured, 1.5) > room { continue }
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

#let shrunk(side, part, draw, largest, width, height, centred: true, ..words) = {
  let found = fit(draw, width, sizes(largest).map(size => (size, height)), ..words)
  fitted(side, part, found, width, height, centred: centred)
}

#let is-misshapen(picture, width, height, most-cropped: 1.6) = picture.pixels != none and {
  let stretch = picture.pixels.first() / picture.pixels.last() / (width / height)
  calc.max(stretch, 1 / stretch) > most-cropped
}

// A picture fills its window, unless that would crop too much of it.
#let art(side, width, height) = {
  let whole = side.at("cutout", default: false) or is-misshapen(side.picture, width, height)
  report(side, window: (width.inches(), height.inches()), whole: whole, picture: side.picture)
  image(side.picture.file, width: width, height: height, fit: if whole { "contain" } else { "cover" })
}
