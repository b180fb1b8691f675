// The rules sheet, from the tree that printing/extras.py makes of a Markdown page.

#let letters(node) = if type(node) == str { node.len() } else { node.children.map(letters).sum(default: 0) }

// Short columns take what they need, and the wordy ones share the rest.
#let column-widths(rows) = array.zip(..rows).map(cells => {
  let longest = calc.max(..cells.map(letters))
  if longest <= 16 { auto } else { calc.sqrt(longest) * 1fr }
})

#let draw(node) = {
  if type(node) == str { return node }
  let inside = node.children.map(draw)
  let all = inside.join()
  let kind = node.kind
  if kind == "heading" { heading(level: node.level, all) }
  else if kind in ("paragraph", "code_block", "fence") { parbreak() + all + parbreak() }
  else if kind == "strong" { strong(all) }
  else if kind == "em" { emph(all) }
  else if kind == "code_inline" { highlight(fill: luma(235), extent: 1pt, all) }
  else if kind == "hardbreak" { linebreak() }
  else if kind == "bullet_list" { list(..inside) }
  else if kind == "ordered_list" { enum(start: node.start, ..inside) }
  else if kind == "blockquote" { pad(left: 1em, emph(all)) }
  else if kind == "hr" { line(length: 100%, stroke: 0.4pt) }
  else if kind == "table" {
    let rows = node.children.map(section => section.children).join().map(row => row.children)
    let (head, ..rest) = rows.map(row => row.map(cell => table.cell(breakable: letters(cell) > 500)[#draw(cell)]))
    table(columns: column-widths(rows), table.header(..head), ..rest.flatten())
  } else { all }
}

#let rules(data) = {
  let colour = rgb(data.colour)
  let (width, height) = data.paper.map(points => points * 1pt)
  set document(title: data.title)
  set text(font: data.fonts.text, size: 9.5pt, number-type: "lining")
  set page(width: width, height: height, margin: 17mm, columns: if width > 7in { 2 } else { 1 }, footer: context {
    text(8pt, data.title + h(1fr) + counter(page).display())
  })
  set columns(gutter: 8mm)
  set par(leading: 0.56em, spacing: 0.95em)
  set list(spacing: 0.7em)
  set enum(spacing: 0.7em)
  set table(stroke: (_, row) => (bottom: if row == 0 { 0.8pt + colour } else { 0.3pt + luma(170) }), inset: 4pt)
  show table: set text(8.5pt)
  show table.cell.where(y: 0): strong
  show heading: set text(font: data.fonts.title)
  show heading.where(level: 1): it => place(top, float: true, scope: "parent", clearance: 7mm, {
    block(width: 100%, inset: (bottom: 5mm), stroke: (bottom: 2.5pt + colour), text(30pt, it.body))
  })
  show heading.where(level: 2): set text(14pt)
  show heading.where(level: 2): set block(above: 1.3em, below: 0.6em)
  draw(data.page)
}
