// Lays out cards on pages. The job has their `faces`, and the fields of a Sheet from sheets.py.
// The cards are centred, so that both sides of a sheet line up.

#import "card.typ"
#import "lettering.typ": lettered

#let job = json("job.json")
#let bleed = job.bleed * 1mm
#let (wide, high) = if job.turned { (card.height, card.width) } else { (card.width, card.height) }
#let (step-x, step-y) = (wide + 2 * bleed, high + 2 * bleed)
#let left-edge = (job.width * 1mm - job.across * step-x) / 2
#let top-edge = (job.height * 1mm - job.down * step-y) / 2

#let mark(x, y, dx, dy) = place(line(start: (x + dx, y + dy), end: (x, y), stroke: 0.4pt + black))

// Marks stop short of the edge that a printer leaves blank.
// Cards that touch also get a cross between their rounded corners, since that may leave little room.
#let cut-marks = {
  let cuts(edge, count, step) = if bleed == 0mm { range(count + 1).map(n => edge + n * step) } else {
    range(count).map(n => (edge + n * step + bleed, edge + (n + 1) * step - bleed)).flatten()
  }
  let (xs, ys) = (cuts(left-edge, job.across, step-x), cuts(top-edge, job.down, step-y))
  let gap = if bleed == 0mm { 0mm } else { 0.5mm }
  let length(edge) = calc.min(6mm, edge - job.margin * 1mm - gap)
  for x in xs {
    mark(x, top-edge - gap, 0mm, -length(top-edge))
    mark(x, top-edge + job.down * step-y + gap, 0mm, length(top-edge))
  }
  for y in ys {
    mark(left-edge - gap, y, -length(left-edge), 0mm)
    mark(left-edge + job.across * step-x + gap, y, length(left-edge), 0mm)
  }
  if bleed == 0mm {
    for x in xs {
      for y in ys {
        let (up, down) = (if y == ys.first() { 0mm } else { 2mm }, if y == ys.last() { 0mm } else { 2mm })
        mark(x - 2mm, y, 4mm, 0mm)
        mark(x, y - up, 0mm, up + down)
      }
    }
  }
}

// Flipped on its long edge, a sheet's first column lies behind its last.
#let side(cards, mirrored: false) = page({
  for (index, drawn) in cards.enumerate() {
    let (row, column) = (calc.quo(index, job.across), calc.rem(index, job.across))
    if mirrored { column = job.across - 1 - column }
    if job.turned { drawn = rotate(if mirrored { 90deg } else { -90deg }, reflow: true, drawn) }
    place(dx: left-edge + column * step-x, dy: top-edge + row * step-y, drawn)
  }
  if job.marks and not mirrored { cut-marks }
})

#set page(width: job.width * 1mm, height: job.height * 1mm, margin: 0pt)
#show: lettered
#set text(lang: job.lang)

#for faces in job.faces.chunks(job.across * job.down) {
  let rounded = job.marks and bleed == 0mm
  if job.fronts { side(faces.map(face => card.front(face, bleed, rounded, job.smallest * 1pt))) }
  if job.backs { side(faces.map(_ => card.back(bleed)), mirrored: true) }
}
