// Draws one card from the same description as the browser's card.js, and in the unit of card.css.
// Where the screen would make the card taller, here its picture gives way, and then its text shrinks.

#import "lettering.typ": dark, direction, fitting, isolated, sans, serif

#let width = 63mm
#let height = 88mm
#let u = width / 100
#let paper = rgb("#fffdf6")
// No letter comes nearer than this to a cut.
#let safe = 3.2mm
#let inner = width - 2 * safe

#let tint(face, share) = color.mix((rgb(face.colour), share), (paper, 100% - share), space: rgb)

#let least-contrast = 4.6
#let nearly-enough = 3.5
#let paper-luminance = 0.86

#let contrast(lighter, colour) = {
  let (red, green, blue) = color.linear-rgb(colour).components(alpha: false)
  (lighter + 0.05) / ((0.2126 * red + 0.7152 * green + 0.0722 * blue) / 100% + 0.05)
}

#let darkened(colour, against) = {
  while contrast(against, colour) < least-contrast { colour = colour.darken(4%) }
  colour
}

// The colour that a rulebook names, darkened no more than reading needs.
#let ink(face) = darkened(rgb(face.colour), paper-luminance)

// The colour of the head of a card, and that of the letters on it.
#let band(face) = {
  let colour = rgb(face.colour)
  if contrast(1, colour) > nearly-enough { (darkened(colour, 1), white) } else { (colour, black) }
}

// Leaves the card's name in a `crowded` label if the size is too small to read.
#let sized(face, size, body) = {
  if size < face.smallest [#metadata(face.name)<crowded>]
  text(size, body)
}

#let fit(face, words, size, width, height) = context {
  set text(dir: direction(words))
  block(width: width, sized(face, fitting(words, words, size, width, height), words))
}

// The picture, or else a sign as large as the space allows.
#let art(face, otherwise, largest) = layout(space => {
  let sign = if face.emoji != none { face.emoji } else { otherwise }
  let size = calc.min(largest, space.height * 0.7)
  if face.picture != none {
    image(read(face.picture, encoding: none), width: space.width, height: space.height, fit: "cover")
  } else if size > 8 * u {
    set text(fill: ink(face), font: serif(face.language))
    block(width: 100%, height: space.height, align(center + horizon, fit(face, sign, size, space.width * 0.9, space.height * 0.85)))
  }
})

// ---- Drawn like a playing card

#let indexed(face, bleed) = {
  set text(fill: ink(face), font: serif(face.language))
  let facts = (face.type + face.stats.map(stat => stat.text + " " + stat.name)).join(" · ")
  let foot = {
    text(weight: "bold", fit(face, face.name, 11 * u, inner, if facts == none { 24 * u } else { 15 * u }))
    if facts != none { text(font: sans(face.language), fit(face, facts, 6.5 * u, inner, 9 * u)) }
  }
  grid(
    columns: 1fr,
    rows: (1fr, 28 * u, safe + bleed),
    fill: (_, row) => (none, tint(face, 11%), rgb(face.colour)).at(row),
    align: center + horizon,
    grid.cell(
      inset: if face.picture == none { (top: 26 * u + bleed, left: 10 * u) } else { 0pt },
      art(face, face.corner, 46 * u),
    ),
    foot,
    none,
  )
  let pip(stat) = box(fill: band(face).first(), radius: 7 * u, inset: (x: 3.5 * u, y: 1 * u), {
    text(11 * u, font: sans(face.language), weight: "bold", fill: band(face).last(), stat.text)
  })
  let index = grid(
    align: center,
    row-gutter: 1 * u,
    text(25 * u, weight: "bold", tracking: -0.05em, face.corner),
    ..if face.emoji != none { (fit(face, face.emoji, 17 * u, 22 * u, 20 * u),) },
    ..face.stats.map(pip),
  )
  let backing = if face.picture != none { paper.transparentize(12%) }
  place(top + left, dx: safe + bleed, dy: safe + bleed, block(fill: backing, outset: 1.5 * u, radius: 3 * u, index))
}

// ---- Drawn with its text and numbers

#let cost-badge(face, cost) = context {
  set text(fill: dark, weight: "bold")
  set align(center + horizon)
  let is-named = face.cost.len() > 1 and cost.name != ""
  let needed = calc.max(measure(text(10 * u, cost.text)).width, if is-named { measure(text(4 * u, cost.name)).width } else { 0pt })
  let room = calc.max(14 * u, calc.min(needed + 3 * u, 44 * u / face.cost.len()))
  box(width: room, height: 14 * u, radius: 7 * u, fill: paper, {
    fit(face, cost.text, if is-named { 7.5 * u } else { 10 * u }, room - 2 * u, if is-named { 8 * u } else { 12 * u })
    if is-named { text(weight: "regular", fit(face, cost.name, 4 * u, room - 2 * u, 4 * u)) }
  })
}

#let head(face) = context {
  set text(fill: band(face).last(), weight: "bold")
  let costs = face.cost.map(cost => cost-badge(face, cost))
  let corner = if face.corner == none { () } else {
    (fit(face, face.corner, 10 * u, calc.min(26 * u, measure(text(10 * u, face.corner)).width + 1 * u), 14 * u),)
  }
  let room = calc.max(12 * u, inner - (costs + corner).map(each => measure(each).width + 2.5 * u).sum(default: 0pt))
  let name = text(font: serif(face.language), fit(face, face.name, 9.5 * u, room, 16 * u))
  grid(columns: costs.len() + 1 + corner.len(), rows: 16 * u, column-gutter: 2.5 * u, align: start + horizon, ..costs, name, ..corner)
}

// Each line of a cell is a paragraph, which runs in the direction of its own words.
#let paragraphs(face) = {
  let lines(words, lead: "") = words.split("\n").enumerate().map(((number, line)) => {
    let way = direction(line + words + lead)
    let name = if number == 0 and lead != "" {
      let own = direction(lead)
      text(fill: ink(face), weight: "bold", if own == way { lead } else { isolated(lead, own) }) + " "
    }
    block(width: 100%, above: 0.45em, text(dir: way, align(start, par(name + line))))
  }).join()
  set par(leading: if face.language == none { 0.2em } else { 0.4em })
  for each in face.text { lines(each.text, lead: each.name) }
  if face.text != () and face.flavour != () { block(above: 0.6em, line(length: 100%, stroke: 0.3pt + luma(170))) }
  for words in face.flavour { text(0.95em, font: serif(face.language), style: "italic", lines(words)) }
}

#let stats-row(face, stats) = {
  let each = inner / stats.len()
  grid(
    columns: stats.map(_ => each),
    rows: (12 * u, 6 * u),
    align: center + horizon,
    stroke: (column, _) => if column > 0 { ((if text.dir == rtl { "right" } else { "left" }): 0.5pt + luma(195)) },
    ..stats.map(stat => text(weight: "bold", fit(face, stat.text, 12 * u, each * 0.88, 12 * u))),
    ..stats.map(stat => fit(face, stat.name, 5 * u, each * 0.92, 6 * u)),
  )
}

#let stats(face) = context {
  let rows = calc.min(3, calc.ceil(face.stats.len() / 5))
  stack(spacing: 1.5 * u, ..face.stats.chunks(calc.ceil(face.stats.len() / rows)).map(row => stats-row(face, row)))
}

// The size of the rules text. The picture keeps the room it wants, down to a size that is easy to read.
#let text-size(face, body, room) = {
  let words = (face.text.map(each => each.name + " " + each.text) + face.flavour).join(" ")
  let (wanted, least) = if face.picture != none { (34mm, 14mm) } else if face.emoji != none { (22mm, 9mm) } else { (0mm, 0mm) }
  let size = fitting(words, body, 10pt, inner, calc.max(room - wanted, room / 4))
  if size >= 8pt { size } else { fitting(words, body, 8pt, inner, calc.max(room - least, room / 2)) }
}

#let written(face, bleed) = context {
  set text(dir: direction(face.name))
  let strip(fill, top, bottom, body) = block(width: width + 2 * bleed, fill: fill, inset: (x: safe + bleed, top: top, bottom: bottom), body)
  let (tinted, foot-room) = (tint(face, 11%), safe + bleed)
  let header = strip(band(face).first(), safe + bleed - 1 * u, 2 * u, head(face))
  let kinds = if face.type != () {
    strip(tinted, 1.5 * u, 1.5 * u, align(center, text(style: "italic", fit(face, face.type.join(" · "), 5.8 * u, inner, 13 * u))))
  }
  let foot = if face.stats == () { strip(rgb(face.colour), foot-room, 0pt, none) } else { strip(tinted, 2 * u, foot-room, stats(face)) }
  let room = height + 2 * bleed - (header, kinds, foot).map(each => measure(each).height).sum()
  let rules = if face.text != () or face.flavour != () {
    let body = paragraphs(face)
    let size = text-size(face, body, room - 6 * u)
    // Short texts get boxes of one height, so that the pictures of a deck line up.
    let box-height = calc.max(calc.min(19mm, room / 2), measure(text(size, body), width: inner).height)
    strip(none, 3 * u, 3 * u, block(height: box-height, sized(face, size, body)))
  }
  let picture = block(
    width: 100%,
    height: calc.max(0.1pt, room - measure(rules).height),
    fill: gradient.radial(paper, tint(face, 28%), radius: 70%, space: rgb),
    text(style: if face.emoji == none { "italic" } else { "normal" }, {
      art(face, face.name.clusters().at(0, default: ""), if face.emoji == none { 26 * u } else { 42 * u })
    }),
  )
  stack(..(header, picture, kinds, rules, foot).filter(each => each != none))
}

// With `bleed`, the colours and the picture run on beyond the cut.
#let front(face, bleed, rounded, smallest) = {
  let face = face + (smallest: smallest)
  set text(font: sans(face.language))
  set text(lang: face.language) if face.language != none
  set text(top-edge: 0.8em, bottom-edge: -0.2em)
  set par(leading: 0.1em)
  set block(spacing: 0pt, breakable: false)
  block(
    width: width + 2 * bleed,
    height: height + 2 * bleed,
    radius: if rounded { 3mm } else { 0mm },
    stroke: if rounded { 0.2pt + luma(190) },
    clip: true,
    fill: paper,
    if face.layout == "playing" { indexed(face, bleed) } else { written(face, bleed) },
  )
}

#let back(bleed) = {
  let (wine, gold) = (rgb("#7d1f2e"), rgb("#e2c078"))
  let thread = 0.5pt + wine.lighten(15%)
  let pitch = 12.7 * u
  let lattice = range(-11, 8).map(step => {
    let (near, far) = (step * pitch, step * pitch + height)
    place(line(start: (near, 0pt), end: (far, height), stroke: thread))
    place(line(start: (far, 0pt), end: (near, height), stroke: thread))
  })
  let rings = ((14.5, gold), (12, wine), (4, gold)).map(((radius, fill)) => {
    place(center + horizon, circle(radius: radius * u, fill: fill))
  })
  let field = block(width: 100%, height: 100%, radius: 1 * u, clip: true, fill: wine, (lattice + rings).join())
  // No outline: it would show wherever the two sides are not quite in register.
  block(width: width + 2 * bleed, height: height + 2 * bleed, inset: 5 * u + bleed, fill: rgb("#f6efdc"), field)
}
