// A template as the first release's manual describes it. It must keep working.
#let face(card) = {
  let inner = card.width - 2 * card.safe
  (card.ground)(card.colour)
  set text(fill: card.ink)
  pad(card.safe, stack(
    spacing: 4pt,
    text(font: card.title-font, size: 14pt)[#(card.mark)(colour: card.ink) #card.name],
    [#card.type #card.headline #card.figures.values().join() #card.cells.at("rarity", default: "") #card.flavour],
    (card.art)(inner, 1in),
    (card.fit)(card.text, inner, 1in, size: 11pt),
  ))
  place(bottom, dy: card.bleed, rect(width: 100%, height: 2 * card.bleed, fill: gradient.linear(red, blue)))
}
