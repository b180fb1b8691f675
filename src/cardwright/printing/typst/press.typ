// The documents that Cardwright typesets. Their data comes as JSON, so it can only ever be text.

#import "card.typ"
#import "drawing.typ": drawing
#import "errata.typ": errata
#import "own.typ": for-template, checked
#import "parts.typ": report
#import "rules.typ": rules
#import "tokens.typ": tokens
#import "test-page.typ": test-page

// One page a side, bleed included. `own` holds the functions of the designer's template, if any.
#let cards(data, own: (:)) = {
  let cut = data.cut.pairs().map(((name, points)) => (name, points * 1pt)).to-dict()
  set page(width: cut.width + 2 * cut.bleed, height: cut.height + 2 * cut.bleed, margin: cut.bleed)
  set text(font: data.fonts.text, number-type: "lining", overhang: false)
  for side in data.sides {
    let kind = if "mark" in side { "face" } else { "back" }
    let side = side + cut + data.style + (fonts: data.fonts)
    page(if kind in own {
      if "drawing" in side { report(side, templated: true) }
      checked(side, own.at(kind)(for-template(side)))
    } else {
      set text(lang: side.language, hyphenate: true) if side.hyphenate
      context if "drawing" in side { drawing(side) } else if kind == "face" { card.face(side) } else { card.back(side) }
    })
  }
}

// Fails if Typst cannot draw this picture.
#let trial(data) = image(data.file, width: 1in)
