// Tokens to cut out: squares that share their edges, so that a few straight cuts part them all.

#import "parts.typ": shape

#let side = 22mm

#let token(kind, fonts) = {
  let (main, ink, deep) = ("main", "ink", "deep").map(name => rgb(kind.colours.at(name)))
  let centred = place.with(center + horizon)
  centred(shape("seals/" + kind.seal, deep, width: 0.88 * side))
  centred(shape("seals/" + kind.seal, main, width: 0.8 * side))
  centred(if kind.label == "" { shape(kind.mark, ink, width: 0.46 * side) } else {
    context {
      let label(size) = text(size, font: fonts.title, weight: "bold", fill: ink, top-edge: 0.66em, kind.label)
      label(calc.min(26pt, 10pt * (0.58 * side / measure(label(10pt)).width)))
    }
  })
}

#let tokens(data) = {
  let (width, height) = data.paper.map(points => points * 1pt)
  set document(title: data.title + ": tokens")
  set page(width: width, height: height, margin: 12mm)
  set text(font: data.fonts.text, size: 10pt, number-type: "lining")
  show heading: set text(font: data.fonts.title)
  [= #data.title: tokens]
  [Glue this sheet to card, then cut along the lines.]
  for kind in data.tokens {
    heading(level: 2, kind.name + " × " + str(kind.count))
    let cell = grid.cell(stroke: 0.3pt + luma(150), block(width: side, height: side, token(kind, data.fonts)))
    grid(columns: (side,) * calc.floor((width - 24mm) / side), ..(cell,) * kind.count)
  }
}
