"""Reports as terminal text, one module for each command, and the Markdown page of a game."""
