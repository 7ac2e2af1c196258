// Lays out cards on sheets, with cut marks.
// The cards are centred, so that both sides of a sheet line up.

#import "card.typ"

#let cut-marks(across, down) = {
  let (gap, length, stroke) = (1mm, 5mm, 0.4pt + black)
  for column in range(across + 1) {
    for y in (-gap - length, down * card.height + gap) {
      place(line(start: (column * card.width, y), angle: 90deg, length: length, stroke: stroke))
    }
  }
  for row in range(down + 1) {
    for x in (-gap - length, across * card.width + gap) {
      place(line(start: (x, row * card.height), length: length, stroke: stroke))
    }
  }
}

// Flipped on its long edge, a sheet's first column lies behind its last.
#let side(cards, across, down, mirrored: false) = page(margin: 0pt, place(
  center + horizon,
  block(width: across * card.width, height: down * card.height, {
    set align(top + left)
    if not mirrored { cut-marks(across, down) }
    for (index, drawn) in cards.enumerate() {
      let (row, column) = (calc.quo(index, across), calc.rem(index, across))
      if mirrored { column = across - 1 - column }
      place(dx: column * card.width, dy: row * card.height, drawn)
    }
  }),
))

// Leaves the name of each card with text below `smallest` in a `crowded` label.
#let report-crowded(smallest) = context {
  let name = none
  for mark in query(selector(<card>).or(<fitted>)) {
    if mark.label == <card> { name = mark.value } else if mark.value < smallest {
      [#metadata(name)<crowded>]
    }
  }
}

#let sheets(job) = {
  let fronts = job.faces.map(face => ([#metadata(face.name)<card>#card.front(face)],) * face.copies)
  let sheets = fronts.join().chunks(job.across * job.down)
  for (index, cards) in sheets.enumerate() {
    if index == 0 { cards.first() += report-crowded(job.smallest * 1pt) }
    side(cards, job.across, job.down)
    if job.backs { side(cards.map(_ => card.back), job.across, job.down, mirrored: true) }
  }
}
