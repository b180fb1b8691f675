// The errata slip, from what printing/changes.py found: what to take out of the box, and what is new.

#let errata(data) = {
  let colour = rgb(data.colour)
  let (width, height) = data.paper.map(points => points * 1pt)
  let title = if data.title == "" { "Errata" } else { data.title + ": errata" }
  set document(title: title)
  set text(font: data.fonts.text, size: 9.5pt, number-type: "lining")
  set page(width: width, height: height, margin: calc.min(17mm, width / 12), footer: context {
    text(8pt, title + h(1fr) + counter(page).display())
  })
  set table(stroke: (_, row) => (bottom: if row == 0 { 0.8pt + colour } else { 0.3pt + luma(170) }), inset: 5pt)
  show table.cell.where(y: 0): strong
  show heading: set text(font: data.fonts.title, 14pt)
  show heading: set block(above: 1.5em, below: 0.7em)

  let copies(name, count) = name + if count > 1 { "\u{a0}×" + str(count) }
  let checklist(heading, lines) = if lines != () [
    = #heading
    #let tick = box(width: 0.8em, height: 0.8em, baseline: 0.1em, stroke: 0.5pt)
    #grid(columns: (auto, 1fr) * if width > 7in { 3 } else { 2 }, gutter: 0.7em, ..lines.map(line => (tick, line)).flatten())
  ]
  let was-and-now(change) = if change.was == "" and change.now == "" {
    (table.cell(colspan: 2, emph[New]),)
  } else {
    (text(luma(90), if change.was == "" [—] else { change.was }), if change.now == "" [—] else { change.now })
  }

  block(width: 100%, inset: (bottom: 4mm), stroke: (bottom: 2.5pt + colour), {
    stack(spacing: 4mm, text(24pt, font: data.fonts.title, weight: "bold", title), text(11pt, "Changes since " + data.since))
  })

  checklist("Take out of the box", data.cards.filter(card => card.to_remove > 0).map(card => copies(card.old_name, card.to_remove)))
  checklist("Put in", {
    data.cards.filter(card => card.to_print > 0).map(card => copies(card.name, card.to_print) + if card.kind == "added" { " (new)" })
    data.sheets.map(sheet => (rules: "The new rules sheet", tokens: "The new tokens").at(sheet))
  })

  // A new look for the whole deck is told once, and not card by card.
  let plays-differently(card) = card.differences.any(change => change.was != "" or change.now != "")
  let reworded = data.cards.filter(plays-differently)
  let restyled = data.cards.filter(card => card.kind == "changed" and not plays-differently(card))
  if reworded + restyled != () [= Changes to cards]
  if reworded != () {
    table(columns: (2fr, 1.3fr, 4fr, 4fr), table.header[Card][What][Was][Now], ..for card in reworded {
      (table.cell(rowspan: card.differences.len(), strong(card.name)),)
      for change in card.differences { (change.part, ..was-and-now(change)) }
    })
  }
  if restyled != () [These read as before, with a new picture, look or back: #restyled.map(card => card.name).join(", ").]

  if data.rules != () [
    = Changes to the rules
    #table(columns: (3.3fr, 4fr, 4fr), table.header[Where][Was][Now], ..for change in data.rules {
      (strong(change.part), ..was-and-now(change))
    })
  ]
}
