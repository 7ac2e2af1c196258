// The fonts of every page, the direction of a text, and text that shrinks to fit a space.

#let emoji-fonts = ("Noto Color Emoji", "Apple Color Emoji", "Segoe UI Emoji")
#let east-asian-fonts = (
  ja: ("Noto Sans CJK JP", "Hiragino Sans", "Yu Gothic"),
  ko: ("Noto Sans CJK KR", "Apple SD Gothic Neo", "Malgun Gothic"),
  zh: ("Noto Sans CJK SC", "PingFang SC", "Microsoft YaHei"),
)

// As in a browser, an emoji is drawn in colour, and a suit in the ink of its text.
#let font-list(families, language) = (
  ..emoji-fonts.map(name => (name: name, covers: regex("\p{Emoji_Presentation}"))),
  ..families,
  ..("Arabic", "Hebrew", "Devanagari", "Thai").map(script => "Noto Sans " + script),
  "Libertinus Serif",
  "DejaVu Sans",
  "DejaVu Sans Mono",
  ..if language != none { east-asian-fonts.at(language) },
  ..emoji-fonts,
)
#let sans = font-list.with(("Segoe UI", "Helvetica Neue", "Roboto", "Noto Sans", "Liberation Sans"))
#let serif = font-list.with(("Iowan Old Style", "Palatino Linotype", "Palatino", "Georgia", "Liberation Serif", "Libertinus Serif"))

#let dark = rgb("#23262e")

// Scripts that are written without spaces, with their punctuation. Typst knows where they break.
#let unspaced = "\p{Han}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}\u{3000}-\u{30ff}\u{ff00}-\u{ffef}"
#let word-break = regex("[[\s--[\u{a0}\u{202f}]]" + unspaced + "]")
#let any-letter = regex("\p{L}")
#let rtl-letter = regex("[\p{Hebrew}\p{Arabic}\p{Syriac}\p{Thaana}\p{Nko}]")

// A word of this many letters may break anywhere. A shorter one shrinks instead.
#let long-word = 24

#let lettered(body) = {
  set text(font: sans(none), fill: dark, overhang: false)
  show regex("[^\s" + unspaced + "]{" + str(long-word) + ",}"): it => it.text.clusters().map(box).join(sym.zws)
  show regex("\p{Emoji}\u{FE0F}"): set text(font: emoji-fonts)
  body
}

// That of the first letter, as with `dir="auto"` in a browser.
#let direction(words) = {
  let letter = words.find(any-letter)
  if letter != none and letter.contains(rtl-letter) { rtl } else { ltr }
}

// Keeps the words' own order inside a line that runs the other way.
#let isolated(body, way) = if way == rtl { "\u{2067}" } else { "\u{2066}" } + body + "\u{2069}"

// The width of the widest piece of `words` that cannot be broken across lines. Needs context.
#let widest-word(words) = {
  let pieces = words.replace("-", "- ").split(word-break).filter(word => word.clusters().len() < long-word)
  let longest = pieces.dedup().sorted(key: word => -word.len())
  calc.max(1em.to-absolute(), ..longest.slice(0, calc.min(4, longest.len())).map(word => measure(word).width))
}

// The largest size up to `size` at which `body`, whose text is `words`, fits. Needs context.
#let fitting(words, body, size, width, height) = {
  let size = calc.min(size, text.size * (width / widest-word(words)) * 0.98)
  while size > 1pt and measure(text(size, body), width: width).height > height { size *= 0.95 }
  size
}
