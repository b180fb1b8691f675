// Measures how far a printer puts the back of a sheet from its front.
// The front has two scales and the back a cross; held to the light, the cross reads off the offset.

#let reach = 10 // millimetres each way

#let test-page(data) = {
  let (width, height) = data.paper.map(points => points * 1pt)
  set document(title: "Test page")
  set page(width: width, height: height, margin: 0pt)
  set text(font: data.fonts.text, size: 10pt, number-type: "lining")
  let centred(x, y, content) = place(center + horizon, dx: x, dy: y, content)
  let stroke(x, y, wide, tall) = centred(x, y, rect(width: wide, height: tall, fill: black))
  let scale-at = 22mm

  // Seen from the front, a back that must move right (as you face it) lies to the right. One that
  // must move down lies above.
  for step in range(-reach, reach + 1) {
    let long = calc.rem(step, 5) == 0
    let tick = if long { 6mm } else { 3mm }
    stroke(step * 1mm, -scale-at, 0.4pt, tick)
    stroke(-scale-at, -step * 1mm, tick, 0.4pt)
    if long {
      centred(step * 1mm, -scale-at - 5mm, text(7pt, str(step)))
      centred(-scale-at - 6mm, -step * 1mm, text(7pt, str(step)))
    }
  }
  centred(0mm, -scale-at - 10mm, [*X*])
  centred(-scale-at - 13mm, 0mm, [*Y*])
  place(top + center, dy: 14mm, block(width: 118mm, align(left)[
    #text(20pt, font: data.fonts.title, weight: "bold")[Line up your printer]

    + Print both pages on one sheet, at actual size, flipping on the #data.edge edge.
    + Hold the sheet up to a light, with this side towards you.
    + Read where the cross on the back meets the X scale and the Y scale.
    + Add those numbers to the offset that this page was printed with, #data.offset, and print with the
      result, as in #box(strong("--offset 2,-1")).
  ]))
  stroke(0mm, 55mm, 100mm, 0.8pt)
  for end in (-50mm, 50mm) { stroke(end, 55mm, 0.4pt, 4mm) }
  centred(0mm, 61mm, [This line is 100 mm long. If not, turn off “fit to page”.])

  pagebreak()
  let (x, y) = data.shift.map(points => points * 1pt)
  stroke(x, y, 0.8pt, 70mm)
  stroke(x, y, 70mm, 0.8pt)
}
