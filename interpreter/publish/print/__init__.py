"""Makes a PDF of a game's cards and rules, with Typst. It needs the `print` extra."""
