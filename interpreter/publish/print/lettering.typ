// The fonts of every page, and text that shrinks to fit a space.

#let emoji-fonts = ("Noto Color Emoji", "Apple Color Emoji", "Segoe UI Emoji")

// As in a browser, an emoji is drawn in colour, and a suit in the ink of its text.
#let font-list(..families) = (
  ..emoji-fonts.map(name => (name: name, covers: regex("\p{Emoji_Presentation}"))),
  ..families.pos(),
  "Libertinus Serif",
  "DejaVu Sans Mono",
  ..emoji-fonts,
)
#let sans = font-list("Segoe UI", "Helvetica Neue", "Roboto", "Noto Sans", "Liberation Sans", "DejaVu Sans")
#let serif = font-list("Iowan Old Style", "Palatino Linotype", "Palatino", "Georgia", "Liberation Serif")

#let dark = rgb("#23262e")

// A word of this many letters may break anywhere. A shorter one shrinks instead.
#let long-word = 24

#let lettered(body) = {
  set text(font: sans, fill: dark, overhang: false)
  show regex("\S{" + str(long-word) + ",}"): it => it.text.clusters().map(box).join(sym.zws)
  show regex("\p{Emoji}\u{FE0F}"): set text(font: emoji-fonts)
  body
}

// The width of the widest piece of `words` that cannot be broken across lines. Needs context.
#let widest-word(words) = {
  let pieces = words
    .split(regex("[ \p{Han}\p{Hiragana}\p{Katakana}]"))
    .map(word => word.replace("-", "- ").split(" "))
    .flatten()
    .dedup()
    .filter(word => word.clusters().len() < long-word)
  calc.max(1em.to-absolute(), ..pieces.map(word => measure(word).width))
}

// Sets `body`, whose text is `words`, at the largest size up to `size` that fits.
// The size is left in a `fitted` label, so that text that is too small can be reported.
#let fit(words, size, width, height, body: auto) = context {
  let body = if body == auto { words } else { body }
  let size = calc.min(size, text.size * (width / widest-word(words)) * 0.98)
  while measure(text(size, body), width: width).height > height { size *= 0.95 }
  [#metadata(size)<fitted>]
  block(width: width, text(size, body))
}
