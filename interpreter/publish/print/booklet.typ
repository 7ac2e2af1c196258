// Lays out the pages of the rules booklet. The job is a part of a Booklet, with its `paper` and first `page`.

#import "lettering.typ": direction, font-list, lettered, widest-word

#let accent = rgb("#7d1f2e")
#let muted = luma(95)
#let padding = 4pt

// A trait's text stands for every card that bears it, so its numbers are left as names.
#let prose(words) = {
  let hole = regex("\{[^{}]+\}")
  let names = words.matches(hole).map(found => emph(found.text.slice(1, -1).replace("_", " ")))
  words.split(hole).zip(names + (none,)).flatten().join()
}

// A paragraph or a cell runs in the direction of its own words.
#let directed(words, body) = text(dir: direction(words), align(start, body))

#let ruled(headings, rows, widths) = table(
  columns: widths,
  inset: (x: padding, y: 3.5pt),
  stroke: (_, row) => (bottom: if row == 0 { 0.6pt + accent } else { 0.3pt + luma(205) }),
  table.header(..headings.map(heading => text(fill: accent, strong(heading)))),
  ..rows.flatten().map(cell => table.cell(breakable: cell.len() > 1000, directed(cell, prose(cell)))),
)

// Each column gets room for its widest word, and the rest goes to those with most to say.
// A table that is still too wide shrinks. A long, narrow one is set in two halves.
#let fitted-table(headings, rows) = layout(space => {
  let columns = array.zip(headings, ..rows, exact: true)
  let least = columns.map(column => widest-word(column.join(" ")) * 1.15 + 2 * padding)
  let most = columns.zip(least).map(((column, least)) => {
    let cells = (strong(column.first()), ..column.dedup())
    calc.max(least, ..cells.map(cell => measure(cell).width * 1.05 + 2 * padding))
  })
  if least.sum() > space.width {
    let paddings = 2 * padding * columns.len()
    let scale = calc.max(0.1, (space.width - paddings) / (least.sum() - paddings))
    set text(size: scale * 1em)
    ruled(headings, rows, least.map(width => (width - 2 * padding) * scale + 2 * padding))
  } else if most.sum() > space.width {
    let wants = columns.zip(least).map(((column, least)) => {
      column.map(cell => calc.max(0.01, (measure(cell).width + 2 * padding - least).pt())).sum()
    })
    let spare = (space.width - least.sum()) / wants.sum()
    ruled(headings, rows, least.zip(wants).map(((least, want)) => least + want * spare))
  } else if rows.len() > 16 and most.sum() < space.width * 0.48 {
    let halves = rows.chunks(calc.ceil(rows.len() / 2))
    grid(columns: (1fr, 1fr), ..halves.map(half => ruled(headings, half, most)))
  } else {
    ruled(headings, rows, most)
  }
})

#let entry(entry) = {
  let title = if entry.title != "" { strong(entry.title + ". ") }
  if title != none or entry.text != "" {
    block(width: 100%, sticky: entry.rows != (), directed(entry.text + entry.title, par[#title#prose(entry.text)]))
  }
  if entry.rows != () {
    block(breakable: entry.rows.len() > 8 or entry.rows.flatten().join().len() > 1500, below: 1.4em, {
      set text(9.5pt)
      fitted-table(entry.headings, entry.rows)
    })
  }
}

#let job = json("job.json")

#show: lettered
#set text(11pt, font: font-list(("Libertinus Serif",), job.language))
#set text(lang: if job.language == none { job.lang } else { job.language })
#set par(spacing: 0.9em)
#set page(width: job.paper.first() * 1mm, height: job.paper.last() * 1mm, margin: (x: 22mm, y: 24mm))
#set page(footer: context {
  let number = str(job.page + here().page() - 1)
  text(9pt, fill: muted, grid(columns: (1fr, auto), gutter: 1em, directed(job.title, job.title), number))
})
#show heading: set text(15pt, fill: accent)
#show heading: set block(above: 1.5em, below: 0.8em)

#if job.subtitle != "" {
  block(width: 100%, below: 1em, directed(job.title, text(28pt, fill: accent, strong(job.title))))
  block(below: 1.4em, text(fill: muted, job.subtitle))
}
#for paragraph in job.opening { directed(paragraph, par(text(12pt, paragraph))) }
#for (name, entries) in job.sections {
  if name != "" { heading(name) }
  entries.map(entry).join()
}
