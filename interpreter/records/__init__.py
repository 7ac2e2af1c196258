"""What a reader may know of a game: views, the log, explanations, and saved games."""
